find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

add_executable(noisec
    bench.cpp
    check.cpp
    command_line.cpp
    explain.cpp
    grey_range.cpp
    input_file.cpp
    job.cpp
    main.cpp
    numbers.cpp
    output_file.cpp
    png_writer.cpp
    points_file.cpp
    render.cpp
    sample.cpp
    script.cpp
    settings.cpp)
noisec_configure_target(noisec)
target_link_libraries(noisec PRIVATE
    noisec::jit CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PNG::PNG)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS NOISEC_VERSION="${PROJECT_VERSION}"
    # CLI11 is large, and runs once.
    COMPILE_OPTIONS -O0)
