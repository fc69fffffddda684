/* The C side of Bench.cs. */
#include <noisec/noisec.h>
#include <stdlib.h>

static void check(noisec_status status) {
    if (status != NOISEC_OK) {
        abort();
    }
}

/* NOLINTNEXTLINE(misc-use-internal-linkage): C# calls it */
noisec_generator* load_script(const char* script) {
    const noisec_load_options options = {.struct_size = sizeof options,
                                         .backend = NOISEC_BACKEND_JIT};
    noisec_jit* jit = NULL;
    noisec_engine* engine = NULL;
    noisec_program* program = NULL;
    noisec_generator* generator = NULL;
    check(noisec_jit_create(NOISEC_SIMD_BEST, &jit));
    check(noisec_engine_create(jit, NULL, &engine));
    check(noisec_compile(script, NOISEC_ZERO_TERMINATED, NULL, &program, NULL));
    check(noisec_engine_load(engine, program, &options, &generator));
    noisec_program_destroy(program);
    noisec_engine_destroy(engine);
    noisec_jit_destroy(jit);
    return generator;
}

/* NOLINTNEXTLINE(misc-use-internal-linkage): C# calls it */
void fill_chunks(const noisec_generator* generator, int count, int has_parameter, float* values) {
    const noisec_value gain = {"gain", 0.6};
    const noisec_fill_options options = {.struct_size = sizeof options,
                                         .threads = 1,
                                         .seed = 42,
                                         .parameters = &gain,
                                         .parameter_count = (uint64_t)has_parameter};
    noisec_grid grid = {.struct_size = sizeof grid, .dims = 3, .size = {16, 16, 16}};
    for (int64_t i = 0; i < count; ++i) {
        grid.start[0] = 16 * i;
        check(noisec_generator_fill(generator, &grid, &options, values, 4096));
    }
}
