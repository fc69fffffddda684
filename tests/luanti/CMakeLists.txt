# A sanitized library cannot be loaded into the server.
if(NOISEC_TOOLS AND NOISEC_SHARED AND NOT CMAKE_BUILD_TYPE STREQUAL Sanitize)
    foreach(check MakesTheBlocksThatRenderGives SaysWhatItLacks)
        add_test(NAME luanti.${check}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/luanti.sh ${PROJECT_BINARY_DIR} ${check})
        set_tests_properties(luanti.${check} PROPERTIES TIMEOUT 300)
    endforeach()
endif()
