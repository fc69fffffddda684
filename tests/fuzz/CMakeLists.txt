# Every build compiles the entries, but only one for libFuzzer can link them.
function(noisec_add_fuzzer entry library)
    if(CMAKE_CXX_FLAGS_SANITIZE MATCHES fuzzer)
        add_executable(fuzz_${entry} entries/${entry}.cpp ${ARGN})
        target_link_options(fuzz_${entry} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${entry} OBJECT entries/${entry}.cpp)
    endif()
    noisec_configure_target(fuzz_${entry})
    target_link_libraries(fuzz_${entry} PRIVATE ${library})
endfunction()

noisec_add_fuzzer(front_end noisec_compiler targets.cpp)
noisec_add_fuzzer(loader noisec_compiler targets.cpp)

if(NOISEC_TOOLS AND NOT WIN32)
    find_package(nlohmann_json REQUIRED)
    add_library(noisec_fuzzed_editing STATIC editing/editor.cpp editing/target.cpp)
    noisec_configure_target(noisec_fuzzed_editing)
    target_compile_options(noisec_fuzzed_editing PRIVATE -O1)
    target_compile_definitions(noisec_fuzzed_editing PRIVATE
        NOISEC_FUZZ_WORKSPACE="${CMAKE_CURRENT_SOURCE_DIR}/editing/workspace")
    target_link_libraries(noisec_fuzzed_editing PRIVATE noisec_lsp nlohmann_json::nlohmann_json)

    noisec_add_fuzzer(editing noisec_fuzzed_editing)
    target_sources(fuzz_tests PRIVATE editing/target_test.cpp)
    target_link_libraries(fuzz_tests PRIVATE noisec_fuzzed_editing)
endif()
