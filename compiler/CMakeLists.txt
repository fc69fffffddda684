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
    loops/fusion.cpp
    loops/ir.cpp
    loops/pointwise.cpp
    loops/recorder.cpp
    loops/schedule.cpp
    loops/source_call.cpp
    loops/sweep.cpp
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

if(NOISEC_JIT)
    # Debian installs each version of LLVM apart, where CMake does not look by itself.
    find_package(LLVM 19.1 CONFIG HINTS /usr/lib/llvm-19)
    if(NOT LLVM_FOUND)
        message(FATAL_ERROR "The JIT needs LLVM 19. Install it, or set -DNOISEC_JIT=OFF.")
    endif()
    noisec_add_library(jit llvm/codegen.cpp llvm/emit.cpp llvm/jit.cpp llvm/values.cpp)
    target_include_directories(noisec_jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
    target_link_libraries(noisec_jit PRIVATE LLVM)
else()
    noisec_add_library(jit no_jit.cpp)
endif()
target_link_libraries(noisec_jit PUBLIC noisec::compiler)
