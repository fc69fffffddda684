if(NOT (NOISEC_SHARED AND NOISEC_INSTALL AND NOISEC_TOOLS AND NOISEC_JIT))
    return()
endif()

function(noisec_add_release_test release check)
    add_test(NAME released.${release}.${check} ${ARGN}
        COMMAND ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
            PYTHON=${NOISEC_READERS_PYTHON}
            ${CMAKE_CURRENT_SOURCE_DIR}/released.sh ${PROJECT_BINARY_DIR} ${release} ${check})
endfunction()

foreach(release 0.1)
    foreach(check ScriptsGiveTheSameBits ScriptsFitTheLimitsThatTheyDid ProgramFilesGiveTheSameBits
            ABinaryOfACHostRuns ACppHostBuildsAndRuns)
        noisec_add_release_test(${release} ${check})
    endforeach()
    foreach(check ItsPythonTestsPass_slow ItsCAndCppTestsPass_slow)
        noisec_add_release_test(${release} ${check} CONFIGURATIONS full)
    endforeach()
endforeach()
