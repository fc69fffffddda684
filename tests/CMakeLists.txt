# The other tests run scripts, so they need the compiler.
if(NOT NOISEC_COMPILER)
    add_subdirectory(cross)
    add_subdirectory(golden)
    return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Each folder's *_test.cpp files make one program. A folder with a CMakeLists.txt adds more.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
if(NOT NOISEC_TOOLS)
    list(REMOVE_ITEM folders cli designer)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(noisec_test_support STATIC ${support_sources})
noisec_configure_target(noisec_test_support)
target_link_libraries(noisec_test_support PUBLIC noisec_jit GTest::gmock rapidcheck)
target_compile_definitions(noisec_test_support PUBLIC
    NOISEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" NOISEC_JIT=$<BOOL:${NOISEC_JIT}>)

foreach(folder IN LISTS folders)
    file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(tests)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        add_executable(${folder}_tests ${sources})
        noisec_configure_target(${folder}_tests)
        target_link_libraries(${folder}_tests PRIVATE noisec_test_support GTest::gtest_main)
        gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST
            DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
    endif()
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
