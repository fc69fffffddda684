# These link the shared library, as hosts do, since only it can guard the LLVM that it carries.
# They use the C++ API, which a DLL lacks.
if(NOISEC_SHARED AND NOISEC_JIT AND NOT WIN32)
    add_executable(host_shared_tests
        failing_allocations.cpp shared/late_calls_test.cpp shared/llvm_memory_test.cpp)
    noisec_configure_tests(host_shared_tests O0)
    target_link_libraries(host_shared_tests PRIVATE noisec::jit GTest::gtest_main)
    gtest_discover_tests(host_shared_tests TEST_PREFIX host. DISCOVERY_MODE PRE_TEST
        DISCOVERY_TIMEOUT 60)
endif()
