if(NOT NOISEC_TOOLS OR NOT NOISEC_JIT)
    return()
endif()

# These need what `./dev test windows` packs and installs first.
foreach(check TheZipNeedsNothingElse TheDllsExportTheCApi AProgramOfMsvcUsesTheDll
        AProgramOfMinGwEndsInMidCompile PathsMayBeInAnyScript TheWheelRunsTheReadmesExample)
    add_test(NAME windows.${check}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packed.sh ${PROJECT_BINARY_DIR} ${check})
endforeach()

add_test(NAME windows.servers
    COMMAND ${CMAKE_COMMAND} -E env NOISEC=${runnable_build}/bin/noisec
        ${NOISEC_READERS_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
