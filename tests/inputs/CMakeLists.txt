if(WIN32)
    return()
endif()

# A locale with a decimal comma, which few machines have compiled.
find_program(NOISEC_LOCALEDEF localedef REQUIRED)
add_custom_command(OUTPUT comma/LC_NUMERIC
    COMMAND ${NOISEC_LOCALEDEF} -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/comma
    COMMENT "Compiling a German locale"
    VERBATIM)
add_custom_target(noisec_test_locale DEPENDS comma/LC_NUMERIC)
add_dependencies(inputs_tests noisec_test_locale)
set_source_files_properties(locale_test.cpp TARGET_DIRECTORY inputs_tests PROPERTIES
    COMPILE_DEFINITIONS NOISEC_LOCALES="${CMAKE_CURRENT_BINARY_DIR}")
