# What the command line, the designer and the language server share.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(noisec_tools_common STATIC
    block_palette.cpp
    exr_reader.cpp
    input_file.cpp
    npy_reader.cpp
    numbers.cpp
    output_file.cpp
    pixel_file.cpp
    png_reader.cpp
    raster.cpp
    stable_hash.cpp
    text_encoding.cpp
    tiff_reader.cpp)
foreach(part browser console interrupts machine sockets temporary_file)
    target_sources(noisec_tools_common PRIVATE ${noisec_platform_dir}/${part}.cpp)
endforeach()
noisec_configure_target(noisec_tools_common)
target_include_directories(noisec_tools_common SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(noisec_tools_common PUBLIC noisec_compiler fmt::fmt
    PRIVATE nlohmann_json::nlohmann_json OpenEXR::OpenEXR PNG::PNG TIFF::TIFF)
if(WIN32)
    # A static libtiff does not say what it needs.
    find_package(JPEG REQUIRED)
    find_library(ZSTD_LIBRARY zstd REQUIRED)
    target_link_libraries(noisec_tools_common PRIVATE JPEG::JPEG ${ZSTD_LIBRARY} bcrypt)
endif()
