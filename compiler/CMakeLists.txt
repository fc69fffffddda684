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

# So are the fixed parts of exported code.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    export/*.h export/*.in opencl/*.in shaders/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
foreach(part IN LISTS parts)
    file(READ ${part} text)
    string(APPEND embedded_files "{\"${part}\", R\"noisec(${text})noisec\"}, ")
endforeach()
configure_file(source/embedded_files.cpp.in ${PROJECT_BINARY_DIR}/generated/embedded_files.cpp @ONLY)

noisec_add_library(compiler
    $<TARGET_OBJECTS:noisec_parser>
    ${PROJECT_BINARY_DIR}/generated/embedded_files.cpp
    ${PROJECT_BINARY_DIR}/generated/modules.cpp
    compile.cpp
    import_folders.cpp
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
    export/c_dialect.cpp
    export/entries.cpp
    export/export_c.cpp
    export/interface.cpp
    export/traced_options.cpp
    loops/fusion.cpp
    loops/ir.cpp
    loops/pointwise.cpp
    loops/recorder.cpp
    loops/schedule.cpp
    loops/shader_math.cpp
    loops/source_call.cpp
    loops/sweep.cpp
    loops/tile_kernel.cpp
    outline/draft.cpp
    outline/outline.cpp
    outline/recovery.cpp
    outline/words.cpp
    sema/arguments.cpp
    sema/assemble.cpp
    sema/budget.cpp
    sema/expressions.cpp
    sema/functions.cpp
    sema/modules.cpp
    sema/operators.cpp
    sema/place.cpp
    sema/reporter.cpp
    sema/scope.cpp
    sema/typing.cpp
    sema/value.cpp
    shaders/export_shader.cpp
    shaders/narrowing.cpp
    shaders/peepholes.cpp
    shaders/shader_dialect.cpp
    shaders/simplify.cpp
    source/identifiers.cpp
    source/language.cpp
    source/liveness.cpp
    source/printer.cpp
    source/sample_dialect.cpp
    source/text_template.cpp
    syntax/decode_text.cpp
    syntax/parse.cpp
    syntax/source_file.cpp
    syntax/syntax_errors.cpp
    syntax/tree_builder.cpp)
target_link_libraries(noisec_compiler
    PUBLIC noisec_runtime
    PRIVATE $<BUILD_INTERFACE:noisec_parser> ${antlr_library})

# Only its headers: the library is looked for when it is first needed, so users need not have it.
if(NOISEC_OPENCL)
    find_path(OPENCL_INCLUDE_DIR CL/cl.h)
endif()
if(NOISEC_OPENCL AND OPENCL_INCLUDE_DIR)
    target_sources(noisec_compiler PRIVATE
        opencl/accelerator.cpp opencl/api.cpp opencl/device.cpp opencl/kernel.cpp
        opencl/kernel_source.cpp)
    target_include_directories(noisec_compiler SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
    target_link_libraries(noisec_compiler PRIVATE ${CMAKE_DL_LIBS})
    set(NOISEC_HAS_OPENCL ON CACHE INTERNAL "")
else()
    message(STATUS "noisec will have no OpenCL: NOISEC_OPENCL is OFF, or CL/cl.h was not found")
    target_sources(noisec_compiler PRIVATE no_opencl.cpp)
    set(NOISEC_HAS_OPENCL OFF CACHE INTERNAL "")
endif()

if(NOISEC_JIT)
    include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
    noisec_add_library(jit
        llvm/codegen.cpp
        llvm/emit.cpp
        llvm/pieces.cpp
        llvm/export_object.cpp
        llvm/jit.cpp
        llvm/object_target.cpp
        llvm/values.cpp
        llvm/wrappers.cpp)
    target_include_directories(noisec_jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
    target_link_libraries(noisec_jit PRIVATE ${llvm_libraries})
else()
    noisec_add_library(jit no_jit.cpp)
endif()
target_link_libraries(noisec_jit PUBLIC noisec_compiler)
