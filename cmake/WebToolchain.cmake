# WebAssembly with SIMD, by Emscripten. The variable names the folder that `./dev web` has filled.
set(web_tools $ENV{NOISEC_WEB_TOOLS})
set(CMAKE_FIND_ROOT_PATH ${web_tools}/libraries)
include(${web_tools}/emscripten/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake)

set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
