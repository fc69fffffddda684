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
file(GLOB_RECURSE parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/backends
    backends/c/*.h backends/c/*.in backends/exporting/*.in backends/opencl/*.in backends/shader/*.in)
foreach(part IN LISTS parts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS backends/${part})
    file(READ backends/${part} text)
    string(APPEND embedded_files "{\"${part}\", R\"noisec(${text})noisec\"}, ")
endforeach()
configure_file(backends/printer/embedded_files.cpp.in
    ${PROJECT_BINARY_DIR}/generated/embedded_files.cpp @ONLY)

noisec_add_library(compiler
    $<TARGET_OBJECTS:noisec_parser>
    ${PROJECT_BINARY_DIR}/generated/embedded_files.cpp
    ${PROJECT_BINARY_DIR}/generated/modules.cpp
    ${noisec_platform_dir}/paths.cpp
    backends/c/c_dialect.cpp
    backends/c/export_c.cpp
    backends/c/self_test.cpp
    backends/exporting/entries.cpp
    backends/exporting/entry.cpp
    backends/exporting/interface.cpp
    backends/exporting/scatter_entry.cpp
    backends/exporting/traced_options.cpp
    backends/printer/identifiers.cpp
    backends/printer/language.cpp
    backends/printer/printer.cpp
    backends/printer/sample_dialect.cpp
    backends/printer/text_template.cpp
    backends/shader/export_shader.cpp
    backends/shader/long_tables.cpp
    backends/shader/narrowing.cpp
    backends/shader/peepholes.cpp
    backends/shader/shader_dialect.cpp
    backends/shader/shader_math.cpp
    backends/shader/simplify.cpp
    compile.cpp
    frontend/builtins/call.cpp
    frontend/builtins/cells.cpp
    frontend/builtins/detail.cpp
    frontend/builtins/field_region.cpp
    frontend/builtins/domain.cpp
    frontend/builtins/fractals.cpp
    frontend/builtins/gradient.cpp
    frontend/builtins/lattices.cpp
    frontend/builtins/listed_octaves.cpp
    frontend/builtins/math.cpp
    frontend/builtins/octave_mean.cpp
    frontend/builtins/octave_shape.cpp
    frontend/builtins/octaves.cpp
    frontend/builtins/registry.cpp
    frontend/builtins/shaping.cpp
    frontend/builtins/sources.cpp
    frontend/builtins/stack.cpp
    frontend/builtins/surface.cpp
    frontend/builtins/types.cpp
    frontend/builtins/warps.cpp
    frontend/derivatives/differentiator.cpp
    frontend/derivatives/loop_rule.cpp
    frontend/derivatives/pointwise_rules.cpp
    frontend/derivatives/region_rules.cpp
    frontend/derivatives/source_rules.cpp
    frontend/format/code_tokens.cpp
    frontend/format/format.cpp
    frontend/format/line_breaker.cpp
    frontend/imports/import_folders.cpp
    frontend/outline/accepted_values.cpp
    frontend/outline/linking.cpp
    frontend/outline/node_tree.cpp
    frontend/outline/outline.cpp
    frontend/outline/type_notes.cpp
    frontend/outline/outline_builder.cpp
    frontend/outline/recovery.cpp
    frontend/outline/words.cpp
    frontend/sema/arguments.cpp
    frontend/sema/assemble.cpp
    frontend/sema/budget.cpp
    frontend/sema/elements.cpp
    frontend/sema/expressions.cpp
    frontend/sema/functions.cpp
    frontend/sema/loops.cpp
    frontend/sema/lowering.cpp
    frontend/sema/modules.cpp
    frontend/sema/operators.cpp
    frontend/sema/outputs.cpp
    frontend/sema/pitfalls.cpp
    frontend/sema/place.cpp
    frontend/sema/probe.cpp
    frontend/sema/reporter.cpp
    frontend/sema/scope.cpp
    frontend/sema/size_profile.cpp
    frontend/sema/typing.cpp
    frontend/sema/value.cpp
    frontend/syntax/decode_text.cpp
    frontend/syntax/parse.cpp
    frontend/syntax/recognizers.cpp
    frontend/syntax/source_file.cpp
    frontend/syntax/syntax_errors.cpp
    frontend/syntax/tree_builder.cpp
    loop_ir/ir.cpp
    loop_ir/linear_scan.cpp
    loop_ir/liveness.cpp
    loop_ir/pieces.cpp
    loop_ir/pointwise.cpp
    loop_ir/recorder.cpp
    loop_ir/tracer.cpp
    schedule/buffers.cpp
    schedule/fusion.cpp
    schedule/print_schedule.cpp
    schedule/schedule.cpp
    schedule/sharing.cpp
    schedule/stages.cpp
    schedule/tracing/source_call.cpp
    schedule/tracing/sweep.cpp
    schedule/tracing/tile_kernel.cpp
    schedule/tracing/trace_nest.cpp
    schedule/tracing/trace_schedule.cpp
    schedule/traversal.cpp
    schedule/traversals/sink.cpp)
noisec_precompile_headers(noisec_compiler)
target_link_libraries(noisec_compiler
    PUBLIC noisec_runtime
    PRIVATE $<BUILD_INTERFACE:noisec_parser> ${antlr_library})

if(EMSCRIPTEN)
    find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
    noisec_source_options(FILES frontend/syntax/tree_builder.cpp OPTIONS -isystem${FAST_FLOAT_INCLUDE_DIR})
endif()

# Only its headers: the library is looked for when it is first needed, so users need not have it.
if(NOISEC_OPENCL)
    find_path(OPENCL_INCLUDE_DIR CL/cl.h)
endif()
if(NOISEC_OPENCL AND OPENCL_INCLUDE_DIR)
    target_sources(noisec_compiler PRIVATE
        backends/opencl/accelerator.cpp backends/opencl/api.cpp backends/opencl/device.cpp
        backends/opencl/kernel.cpp backends/opencl/kernel_source.cpp
        ${noisec_platform_dir}/opencl_library.cpp)
    target_include_directories(noisec_compiler SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
    target_link_libraries(noisec_compiler PRIVATE ${CMAKE_DL_LIBS})
    set(NOISEC_HAS_OPENCL ON CACHE INTERNAL "")
else()
    message(STATUS "noisec will have no OpenCL: NOISEC_OPENCL is OFF, or CL/cl.h was not found")
    target_sources(noisec_compiler PRIVATE backends/opencl/unavailable.cpp)
    set(NOISEC_HAS_OPENCL OFF CACHE INTERNAL "")
endif()

if(NOISEC_JIT AND EMSCRIPTEN)
    noisec_add_library(jit
        backends/wasm/function.cpp
        backends/wasm/jit.cpp
        backends/wasm/locals.cpp
        backends/wasm/module.cpp
        backends/wasm/primitives.cpp)
    set(linking ${CMAKE_CURRENT_SOURCE_DIR}/backends/wasm/linking.js)
    target_link_options(noisec_jit INTERFACE --js-library=${linking} -sALLOW_TABLE_GROWTH)
    set_property(TARGET noisec_jit PROPERTY INTERFACE_LINK_DEPENDS ${linking})
elseif(NOISEC_JIT)
    include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
    noisec_add_library(jit
        backends/llvm/codegen.cpp
        backends/llvm/emit.cpp
        backends/llvm/export_object.cpp
        backends/llvm/jit.cpp
        backends/llvm/linked_code.cpp
        backends/llvm/object_target.cpp
        backends/llvm/values.cpp
        backends/llvm/wasm_frames.cpp
        backends/llvm/wrappers.cpp)
    noisec_precompile_headers(noisec_jit <llvm/IR/IRBuilder.h> <llvm/Target/TargetMachine.h>)
    target_include_directories(noisec_jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
    target_link_libraries(noisec_jit PRIVATE ${llvm_libraries})
else()
    noisec_add_library(jit backends/llvm/unavailable.cpp)
endif()
target_link_libraries(noisec_jit PUBLIC noisec_compiler)
