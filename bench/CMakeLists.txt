find_package(benchmark REQUIRED)

add_executable(noisec_bench
    exports.cpp fastnoise2.cpp gradients.cpp kernels.cpp latency.cpp limits.cpp main.cpp
    matches.cpp modules.cpp scaling.cpp terrain.cpp versus.cpp workload.cpp worlds.cpp)
noisec_configure_target(noisec_bench)
noisec_precompile_headers(noisec_bench <benchmark/benchmark.h>)
# It stands in for a host that blends by hand, whose compiler would vectorise that.
noisec_source_options(FILES worlds.cpp OPTIONS -ftree-vectorize)
target_link_libraries(noisec_bench PRIVATE noisec_jit benchmark::benchmark ${CMAKE_DL_LIBS})
target_compile_definitions(noisec_bench PRIVATE NOISEC_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

if(NOISEC_SHARED)
    add_subdirectory(python)
endif()
