file(GLOB sources CONFIGURE_DEPENDS runner/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(noisec_random_runner STATIC ${sources})
noisec_configure_tests(noisec_random_runner O1)
target_link_libraries(noisec_random_runner PUBLIC noisec_random_cases ${CMAKE_DL_LIBS})
target_link_libraries(random_tests PRIVATE noisec_random_runner)

add_executable(random_scripts runner/main.cpp)
noisec_configure_target(random_scripts)
target_link_libraries(random_scripts PRIVATE noisec_random_runner)

add_test(NAME random.QuickRun COMMAND random_scripts 150)
add_test(NAME random.LongerRun_slow CONFIGURATIONS full COMMAND random_scripts 850 150)
