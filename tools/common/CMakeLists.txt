# What the command line, the designer and the language server share.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(noisec_tools_common STATIC
    block_palette.cpp
    input_file.cpp
    kernel_defaults.cpp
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
    PRIVATE nlohmann_json::nlohmann_json PNG::PNG TIFF::TIFF)
if(EMSCRIPTEN)
    target_sources(noisec_tools_common PRIVATE no_exr_reader.cpp)
    find_path(IMATH_INCLUDE_DIR half.h PATH_SUFFIXES Imath REQUIRED)
    target_include_directories(noisec_tools_common SYSTEM PRIVATE ${IMATH_INCLUDE_DIR})
    target_compile_definitions(noisec_tools_common PRIVATE IMATH_HALF_NO_LOOKUP_TABLE)
else()
    find_package(OpenEXR 3 REQUIRED)
    target_sources(noisec_tools_common PRIVATE exr_reader.cpp)
    target_link_libraries(noisec_tools_common PRIVATE OpenEXR::OpenEXR)
endif()
if(WIN32)
    # A static libtiff does not say what it needs.
    find_package(JPEG REQUIRED)
    find_library(ZSTD_LIBRARY zstd REQUIRED)
    target_link_libraries(noisec_tools_common PRIVATE JPEG::JPEG ${ZSTD_LIBRARY} bcrypt)
endif()
