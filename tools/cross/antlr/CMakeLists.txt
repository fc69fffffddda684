# Builds ANTLR's runtime from the folder SOURCE. Its own CMake files refuse clang for other systems.
cmake_minimum_required(VERSION 3.25)
project(antlr CXX)

set(source ${SOURCE}/runtime/src)
file(GLOB_RECURSE files ${source}/*.cpp)
add_library(antlr4-runtime STATIC ${files})
set_target_properties(antlr4-runtime PROPERTIES CXX_STANDARD 14)
target_compile_definitions(antlr4-runtime PRIVATE ANTLR4CPP_STATIC)
target_include_directories(antlr4-runtime PRIVATE
    ${source} ${CMAKE_INSTALL_PREFIX}/include ${CMAKE_INSTALL_PREFIX}/include/utf8cpp)
target_precompile_headers(antlr4-runtime PRIVATE ${source}/antlr4-common.h)
# Its code for Windows narrows numbers in braces.
set_source_files_properties(${source}/support/guid.cpp PROPERTIES
    COMPILE_OPTIONS -Wno-c++11-narrowing)

install(TARGETS antlr4-runtime)
install(DIRECTORY ${source}/ DESTINATION include/antlr4-runtime FILES_MATCHING PATTERN *.h)
