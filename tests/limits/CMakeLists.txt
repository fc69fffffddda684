if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitize AND NOT WIN32)
    add_test(NAME limits.ten_thousand_cycles_slow CONFIGURATIONS full
        COMMAND limits_tests --gtest_also_run_disabled_tests --gtest_filter=*TenThousand*)
endif()
