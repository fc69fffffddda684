/* Prints the golden hashes of program files: run_programs BACKEND FILE...
 * BACKEND may also be the name of a SIMD level. It needs only the runtime, unless
 * WITH_JIT is defined, so it is easy to build for another CPU. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "noisec/noisec.h"
#include "probes.h"

static int dims;
static int output_count;
static noisec_generator* together;
static noisec_generator* alone[most_outputs];
static noisec_buffer buffers[most_outputs];

static void check(noisec_status status) {
    if (status != NOISEC_OK) {
        (void)fprintf(stderr, "%s\n", noisec_last_error());
        _Exit(1);
    }
}

static noisec_fill_options options_of(const probe* call) {
    noisec_fill_options options = {.struct_size = sizeof options, .seed = call->seed, .threads = 1};
    if (call->lod_spacing > 0) {
        options.lod = (noisec_lod){.mode = NOISEC_LOD_SPACING, .spacing = call->lod_spacing};
    }
    return options;
}

static int fill(const probe* call) {
    const noisec_fill_options options = options_of(call);
    noisec_grid grid = {.struct_size = sizeof grid, .dims = dims};
    for (int axis = 0; axis < dims; ++axis) {
        grid.size[axis] = call->size[axis];
        grid.origin[axis] = call->origin[axis];
        grid.step[axis] = call->step[axis];
        grid.start[axis] = call->start[axis];
    }
    return noisec_generator_fill_many(together, &grid, &options, buffers, (uint64_t)output_count);
}

static int sample_points(const probe* call, const double* points, int count) {
    const noisec_fill_options options = options_of(call);
    return noisec_generator_sample_points_many(together, dims, points, (uint64_t)count, &options,
                                               buffers, (uint64_t)output_count);
}

static int sample_one(const probe* call, const double* point) {
    const noisec_fill_options options = options_of(call);
    int failed = 0;
    for (int i = 0; i < output_count; ++i) {
        failed |= dims == 2 ? noisec_generator_sample_2d(alone[i], point[0], point[1], &options,
                                                         values[i])
                            : noisec_generator_sample_3d(alone[i], point[0], point[1], point[2],
                                                         &options, values[i]);
    }
    return failed;
}

static void print_hashes(const noisec_engine* engine, const noisec_program* program,
                         noisec_load_options load, const char* name) {
    const char* names[most_outputs] = {0};
    uint64_t count = 0;
    check(noisec_program_output_count(program, &count));
    output_count = 0;
    for (uint64_t i = 0; i < count && output_count < most_outputs; ++i) {
        noisec_output output = {.struct_size = sizeof output};
        check(noisec_program_output(program, i, &output));
        if (dims == 2 ? output.has_2d : output.has_3d) {
            names[output_count] = output.name;
            buffers[output_count] = (noisec_buffer){values[output_count], most_samples};
            load.outputs = &names[output_count];
            load.output_count = 1;
            check(noisec_engine_load(engine, program, &load, &alone[output_count++]));
        }
    }
    if (output_count == 0) {
        return;
    }
    load.outputs = names;
    load.output_count = (uint64_t)output_count;
    check(noisec_engine_load(engine, program, &load, &together));
    uint64_t hashes[most_outputs] = {0};
    check(hash_probes(dims, output_count, hashes));
    for (int i = 0; i < output_count; ++i) {
        printf("%.*s %d %s %016" PRIx64 "\n", (int)strcspn(name, "."), name, dims, names[i],
               hashes[i]);
        noisec_generator_destroy(alone[i]);
    }
    noisec_accelerator_report report = {.struct_size = sizeof report};
    noisec_blob* reason = NULL;
    const char* text = NULL;
    check(noisec_generator_accelerator_report(together, &report, &reason));
    check(noisec_blob_data(reason, &text, NULL));
    if (load.backend == NOISEC_BACKEND_GPU &&
        (report.cpu_fills > 0 || report.accelerated_fills == 0)) {
        printf("%s fell back to the CPU: %s\n", name, text);
    }
    noisec_blob_destroy(reason);
    noisec_generator_destroy(together);
}

static noisec_program* load_file(const char* name) {
    static char bytes[1 << 22];
    size_t size = 0;
    FILE* const file = fopen(name, "rb");
    if (file != NULL) {
        size = fread(bytes, 1, sizeof bytes, file);
        (void)fclose(file);
    }
    noisec_program* program = NULL;
    check(noisec_program_load(bytes, size, NULL, &program));
    return program;
}

int main(int argc, char** argv) {
    noisec_load_options load = {.struct_size = sizeof load, .backend = -1};
    for (int32_t i = 1; argc > 1 && i <= NOISEC_SIMD_NEON; ++i) {
        if (strcmp(argv[1], noisec_backend_name(i)) == 0) {
            load.backend = i;
        } else if (strcmp(argv[1], noisec_simd_level_name(i)) == 0) {
            load.backend = NOISEC_BACKEND_SIMD;
            load.simd_level = i;
        }
    }
    noisec_jit* jit = NULL;
    noisec_accelerator* opencl = NULL;
#if defined(WITH_JIT)
    if (load.backend == NOISEC_BACKEND_GPU) {
        check(noisec_opencl_create(NULL, &opencl));
    } else {
        check(noisec_jit_create(NOISEC_SIMD_BEST, &jit));
    }
#endif
    noisec_engine* engine = NULL;
    const noisec_engine_options options = {.struct_size = sizeof options, .accelerator = opencl};
    check(noisec_engine_create(jit, &options, &engine));
    noisec_accelerator_destroy(opencl);
    for (int i = 2; i < argc; ++i) {
        noisec_program* const program = load_file(argv[i]);
        for (dims = 2; dims <= 3; ++dims) {
            print_hashes(engine, program, load, argv[i]);
        }
        noisec_program_destroy(program);
    }
    noisec_engine_destroy(engine);
#if defined(WITH_JIT)
    noisec_jit_destroy(jit);
#endif
    return 0;
}
