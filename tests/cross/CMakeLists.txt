add_executable(kernel_hashes kernel_hashes.cpp)
noisec_configure_target(kernel_hashes)
target_link_libraries(kernel_hashes PRIVATE noisec_runtime)
add_test(NAME cross.EveryLevelGivesTheBitsOfScalar COMMAND kernel_hashes)

add_executable(terrain_bits terrain_bits.cpp)
noisec_configure_target(terrain_bits)
target_link_libraries(terrain_bits PRIVATE $<IF:$<PLATFORM_ID:Windows>,noisec_runtime,noisec::runtime>)
add_test(NAME cross.ErosionAndMapsKeepTheirBits COMMAND terrain_bits)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    foreach(level avx2 avx512)
        add_test(NAME cross.NoSharedCodeIsBuiltFor.${level}
            COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLEVEL=${level}
                "-DOBJECT=$<FILTER:$<TARGET_OBJECTS:noisec_runtime>,INCLUDE,/${level}[.]cpp>"
                -P ${CMAKE_CURRENT_SOURCE_DIR}/check_weak_symbols.cmake)
    endforeach()
endif()
