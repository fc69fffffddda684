if(EMSCRIPTEN)
    # Its package is for machines of 64 bits, though its headers suit any.
    find_path(xsimd_INCLUDE_DIRS xsimd/xsimd.hpp REQUIRED)
else()
    find_package(xsimd REQUIRED)
endif()
find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

if(EMSCRIPTEN)
    set(levels scalar wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(levels scalar sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(levels scalar neon)
else()
    set(levels scalar)
endif()
list(TRANSFORM levels REPLACE "(.+)" "interpreter/levels/\\1.cpp")

noisec_add_library(runtime
    ${levels}
    ${noisec_platform_dir}/exit_hooks.cpp
    fill/accelerator_dispatch.cpp
    fill/background.cpp
    fill/channels.cpp
    fill/engine.cpp
    fill/generator.cpp
    fill/generator_state.cpp
    fill/grid.cpp
    fill/kernel_cache.cpp
    fill/list_scatter.cpp
    fill/list_tiles.cpp
    fill/margin.cpp
    fill/progress.cpp
    fill/sample_time.cpp
    fill/threads.cpp
    fill/tiles.cpp
    graph/builder.cpp
    graph/field_regions.cpp
    graph/graph.cpp
    graph/regions.cpp
    graph/verify.cpp
    graph/verify_flow.cpp
    interpreter/evaluate_source.cpp
    interpreter/interpreter.cpp
    interpreter/nested_steps.cpp
    interpreter/self_check.cpp
    interpreter/simd_levels.cpp
    nested/write_out.cpp
    plan/guards.cpp
    plan/order_steps.cpp
    plan/plan.cpp
    platform/exit.cpp
    platform/fork.cpp
    program/cost.cpp
    program/digest.cpp
    program/extract.cpp
    program/file_numbers.cpp
    program/field_groups.cpp
    program/fingerprint.cpp
    program/inputs.cpp
    program/nest_regions.cpp
    program/passes.cpp
    program/pixel_inputs.cpp
    program/program.cpp
    program/program_data.cpp
    program/program_file.cpp
    program/read_body.cpp
    program/share_derivatives.cpp
    program/verify_program.cpp
    program/write_body.cpp
    ranges/analysis.cpp
    ranges/demands.cpp
    ranges/envelopes.cpp
    ranges/interval.cpp
    ranges/node_facts.cpp
    ranges/region_bounds.cpp
    ranges/settled_sums.cpp
    ranges/settling.cpp
    ranges/skipping.cpp
    ranges/source_bounds.cpp
    ranges/tile_bounds.cpp
    ranges/windows.cpp
    support/error.cpp
    support/limits.cpp
    support/printable.cpp
    support/text.cpp
    support/unicode.cpp
    terrain/checks.cpp
    terrain/colours.cpp
    terrain/erosion.cpp
    terrain/ground.cpp
    terrain/map.cpp
    terrain/scale.cpp
    terrain/survey.cpp
    terrain/voxels.cpp)
noisec_precompile_headers(noisec_runtime)
# Not xsimd's own target: Debian's links a library, xtl, that does not exist.
target_include_directories(noisec_runtime SYSTEM PRIVATE
    ${xsimd_INCLUDE_DIRS} ${XXHASH_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})
target_link_libraries(noisec_runtime PRIVATE Threads::Threads)
if(WIN32)
    # For platform/windows/exit_hooks.cpp.
    target_link_libraries(noisec_runtime PRIVATE ntdll)
    target_link_options(noisec_runtime INTERFACE LINKER:--wrap=atexit)
endif()

# Always optimised: only inlining keeps one level's instructions out of the code that all share.
noisec_source_options(FILES ${levels} OPTIONS -O2 -g0 -fno-sanitize=all)
# Or gcc leaves a kernel's arrays of vectors in memory.
noisec_source_options(FILES ${levels} OPTIONS
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096>)
# Untuned, gcc copies vectors in 128-bit halves, and a load of such a copy then stalls.
noisec_source_options(FILES interpreter/levels/avx2.cpp OPTIONS -mavx2 -mtune=skylake-avx512)
noisec_source_options(FILES interpreter/levels/avx512.cpp OPTIONS
    -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl
    # gcc 12 warns about its own header's way to say "undefined vector".
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# These only check and copy values, so the vectoriser has no rotation to fuse.
noisec_source_options(FILES fill/channels.cpp fill/generator.cpp fill/tiles.cpp OPTIONS -ftree-vectorize)

if(NOISEC_TBB)
    find_package(TBB REQUIRED)
    target_link_libraries(noisec_runtime PRIVATE TBB::tbb)
endif()
set_source_files_properties(fill/threads.cpp PROPERTIES
    COMPILE_DEFINITIONS NOISEC_TBB=$<BOOL:${NOISEC_TBB}>)
