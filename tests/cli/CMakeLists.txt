find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

target_link_libraries(cli_tests PRIVATE noisec_tools_common nlohmann_json::nlohmann_json PNG::PNG)
target_compile_definitions(cli_tests PRIVATE NOISEC_VERSION="${PROJECT_VERSION}")
set_source_files_properties(cli_fixture.cpp TARGET_DIRECTORY cli_tests PROPERTIES
    COMPILE_DEFINITIONS NOISEC_BINARY="$<TARGET_FILE:noisec>")
add_dependencies(cli_tests noisec)

# Files are read back by NumPy, Pillow, tiffinfo and OpenEXR's tools. The first Python on the path
# may lack the first two.
function(noisec_has_readers result python)
    execute_process(COMMAND ${python} -c "import numpy, PIL, pytest"
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(NOISEC_READERS_PYTHON python3 VALIDATOR noisec_has_readers REQUIRED)

function(noisec_add_reader_test area)
    add_test(NAME cli.readers.${area} ${ARGN}
        COMMAND ${CMAKE_COMMAND} -E env NOISEC=${runnable_build}/bin/noisec
            ${NOISEC_READERS_PYTHON} -B -m pytest -q -p no:cacheprovider
            ${CMAKE_CURRENT_SOURCE_DIR}/readers/test_${area}.py)
endfunction()
noisec_add_reader_test(engines)
noisec_add_reader_test(formats)
noisec_add_reader_test(maps)
noisec_add_reader_test(pixel_files)
noisec_add_reader_test(scatter)
noisec_add_reader_test(types)
noisec_add_reader_test(volumes)
# Only with `ctest -C full`.
noisec_add_reader_test(huge CONFIGURATIONS full)
