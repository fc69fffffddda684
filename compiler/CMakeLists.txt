include(${PROJECT_SOURCE_DIR}/cmake/Antlr.cmake)

# The standard modules are embedded, so that the library needs no files beside it.
file(GLOB modules CONFIGURE_DEPENDS std/*.noise)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
foreach(module IN LISTS modules)
    cmake_path(GET module STEM name)
    file(READ ${module} text)
    string(APPEND module_names "\"${name}\", ")
    string(APPEND module_texts "R\"noise(${text})noise\", ")
endforeach()
configure_file(std/modules.cpp.in ${PROJECT_BINARY_DIR}/generated/modules.cpp @ONLY)

noisec_add_library(compiler
    $<TARGET_OBJECTS:noisec_parser>
    ${PROJECT_BINARY_DIR}/generated/modules.cpp
    compile.cpp
    builtins/call.cpp
    builtins/domain.cpp
    builtins/fractals.cpp
    builtins/math.cpp
    builtins/octave_mean.cpp
    builtins/octaves.cpp
    builtins/registry.cpp
    builtins/shaping.cpp
    builtins/sources.cpp
    builtins/stack.cpp
    builtins/types.cpp
    builtins/warps.cpp
    sema/arguments.cpp
    sema/assemble.cpp
    sema/expressions.cpp
    sema/functions.cpp
    sema/modules.cpp
    sema/operators.cpp
    sema/place.cpp
    sema/reporter.cpp
    sema/scope.cpp
    sema/typing.cpp
    sema/value.cpp
    syntax/parse.cpp
    syntax/source_file.cpp
    syntax/syntax_errors.cpp
    syntax/tree_builder.cpp)
target_link_libraries(noisec_compiler
    PUBLIC noisec::runtime
    PRIVATE $<BUILD_INTERFACE:noisec_parser> antlr4_shared)

if(NOISEC_JIT AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/llvm/CMakeLists.txt)
    add_subdirectory(llvm)
else()
    noisec_add_library(jit no_jit.cpp)
endif()
target_link_libraries(noisec_jit PUBLIC noisec::compiler)
