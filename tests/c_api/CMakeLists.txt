target_sources(c_api_tests PRIVATE layout.c)
set_target_properties(c_api_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_api_tests PRIVATE $<$<COMPILE_LANGUAGE:C>:-pedantic-errors>)
