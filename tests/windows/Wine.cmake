# Makes the tests run under Wine, and gives scripts stand-ins that they can start as Linux programs.
set(wine ${PROJECT_SOURCE_DIR}/tests/windows/wine.sh)
set(CMAKE_CROSSCOMPILING_EMULATOR ${wine})
set(runnable_build ${PROJECT_BINARY_DIR}/under_wine)
foreach(program noisec run_programs)
    file(GENERATE OUTPUT ${runnable_build}/bin/${program}
        CONTENT "#!/bin/sh\nexec '${wine}' '$<TARGET_FILE:${program}>' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
