/* Writes a fill to standard output. It is built for MSVC's ABI, whose C library cannot be had
 * here, so it calls only noisec and Windows itself. */
#include <noisec/noisec.h>
#include <stddef.h>

/* NOLINTBEGIN: these names are not ours to choose. */
void ExitProcess(unsigned status);
void* GetStdHandle(int which);
int WriteFile(void* file, const void* bytes, unsigned count, unsigned* written, void* overlapped);
int _fltused;
void start(void);
/* NOLINTEND */

enum { side = 512, standard_output = -11 };
static float heights[side * side];

static void check(noisec_status status) {
    if (status != NOISEC_OK) {
        ExitProcess(1);
    }
}

void start(void) {
    static const noisec_load_options load = {.struct_size = sizeof load,
                                             .backend = NOISEC_BACKEND_JIT};
    static const noisec_fill_options fill = {.struct_size = sizeof fill, .seed = 42};
    static const noisec_grid grid = {
        .struct_size = sizeof grid, .dims = 2, .size = {side, side}, .step = {0.5, 0.5}};
    noisec_jit* jit = NULL;
    noisec_engine* engine = NULL;
    noisec_program* program = NULL;
    noisec_generator* generator = NULL;
    /* The exception behind this must not reach a caller that has another runtime. */
    if (noisec_compile("1 +", NOISEC_ZERO_TERMINATED, NULL, &program, NULL) !=
        NOISEC_ERROR_SCRIPT) {
        ExitProcess(2);
    }
    check(noisec_jit_create(NOISEC_SIMD_BEST, &jit));
    check(noisec_engine_create(jit, NULL, &engine));
    check(noisec_compile("fbm(simplex(0.05), octaves: 5)", NOISEC_ZERO_TERMINATED, NULL, &program,
                         NULL));
    check(noisec_engine_load(engine, program, &load, &generator));
    check(
        noisec_generator_fill(generator, &grid, &fill, heights, sizeof heights / sizeof *heights));
    unsigned written = 0;
    WriteFile(GetStdHandle(standard_output), heights, sizeof heights, &written, NULL);
    ExitProcess(0);
}
