find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
find_library(ISAL_LIBRARY isal REQUIRED)

add_executable(noisec
    bench.cpp
    check.cpp
    command_line.cpp
    designer.cpp
    explain.cpp
    export.cpp
    format.cpp
    formats/exr_writer.cpp
    formats/fast_deflate.cpp
    formats/depfile.cpp
    formats/png_writer.cpp
    formats/tiff_writer.cpp
    formats/vox.cpp
    job.cpp
    lsp.cpp
    main.cpp
    points/cells.cpp
    points/heading.cpp
    points/number_style.cpp
    points/points_file.cpp
    points/table.cpp
    points/text_lines.cpp
    render/canvas.cpp
    render/description.cpp
    render/encoder.cpp
    render/eroded_map.cpp
    render/options.cpp
    render/progress.cpp
    render/render.cpp
    render/request.cpp
    render/scales.cpp
    render/tally.cpp
    sample.cpp
    scatter.cpp
    script.cpp
    settings.cpp
    shared_options.cpp
    values.cpp)
add_executable(noisec::cli ALIAS noisec)
set_target_properties(noisec PROPERTIES EXPORT_NAME cli)
noisec_configure_target(noisec)
noisec_suit_program_to_system(noisec)
noisec_precompile_headers(noisec <filesystem> <fmt/format.h>)
if(NOISEC_SHARED)
    noisec_make_self_contained(noisec)
endif()
target_link_libraries(noisec PRIVATE
    noisec_lsp noisec_tools_common noisec_jit CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json
    OpenEXR::OpenEXR PNG::PNG TIFF::TIFF Threads::Threads ${ISAL_LIBRARY})
target_include_directories(noisec SYSTEM PRIVATE ${ISAL_INCLUDE_DIR})
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS NOISEC_VERSION="${PROJECT_VERSION}")
# CLI11 is large, and runs once.
noisec_source_options(FILES command_line.cpp OPTIONS -O0)
# These only compare and move bytes, so the vectoriser can change no bit.
noisec_source_options(FILES formats/fast_deflate.cpp render/encoder.cpp render/tally.cpp
    OPTIONS -ftree-vectorize)
# std::async shares thread-local variables with MinGW's C++ library, which emulates them.
noisec_source_options(FILES render/encoder.cpp OPTIONS $<$<PLATFORM_ID:Windows>:-femulated-tls>)
