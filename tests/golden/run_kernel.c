/* Prints the golden hashes of an exported kernel named `kernel`, one a line. OUTPUTS is the list
 * `OUTPUT(0), OUTPUT(1)` and so on, and PICTURES has a `BIND(name)` for each image and volume. For
 * wasm32 it has no `main`, and the host calls `hashes`. */
#include "kernel.h"
#include "probes.h"

#define OUTPUT(index) (void*)memories[index].words
#define BIND(name)                                        \
    options.name.values = picture.values;                 \
    options.name.type = KERNEL_U8;                        \
    options.name.length = sizeof picture.values;          \
    for (int axis = 0; axis < 3; ++axis) {                \
        options.name.size[axis] = picture.size[axis];     \
        options.name.origin[axis] = picture.origin[axis]; \
    }

/* One byte in, so that it is badly aligned. */
static char memory[KERNEL_SCRATCH_BYTES + 1];
static void* const scratch = memory + 1;

static kernel_options options_of(const probe* call) {
    kernel_options options = kernel_default_options();
    options.seed = call->seed;
    options.lod_spacing = call->lod_spacing;
    (void)picture;
    PICTURES
    return options;
}

#if IS_SCATTER
static int list(const probe* call, const double* min, const double* max) {
    const kernel_options options = options_of(call);
    kernel_box box;
    for (int axis = 0; axis < KERNEL_DIMS; ++axis) {
        box.min[axis] = min[axis];
        box.max[axis] = max[axis];
    }
    int32_t count = 0;
    return kernel_scatter(&options, &box, OUTPUT(0), OUTPUT(1), most_sites, &count, scratch);
}

static int hash_kernel(uint64_t* all) {
    return hash_scatter(KERNEL_DIMS, list, all);
}
#else
static int fill(const probe* call) {
    const kernel_options options = options_of(call);
    kernel_grid grid;
    for (int axis = 0; axis < KERNEL_DIMS; ++axis) {
        grid.size[axis] = call->size[axis];
        grid.origin[axis] = call->origin[axis];
        grid.step[axis] = call->step[axis];
        grid.start[axis] = call->start[axis];
    }
    return kernel_fill(&options, &grid, OUTPUTS, scratch);
}

static int sample_points(const probe* call, const double* points, int count) {
    const kernel_options options = options_of(call);
    return kernel_sample_points(&options, points, count, OUTPUTS, scratch);
}

static int sample_one(const probe* call, const double* point) {
    const kernel_options options = options_of(call);
#if KERNEL_DIMS == 2
    return kernel_sample(&options, point[0], point[1], OUTPUTS);
#else
    return kernel_sample(&options, point[0], point[1], point[2], OUTPUTS);
#endif
}

static int hash_kernel(uint64_t* all) {
    return hash_fields(KERNEL_OUTPUTS, fill, sample_points, sample_one, all);
}
#endif

/* NULL if a call fails. */
const uint64_t* hashes(void); /* NOLINT(misc-use-internal-linkage): wasm hosts call it */
const uint64_t* hashes(void) {
    static uint64_t all[KERNEL_OUTPUTS];
    for (int32_t i = 0; i <= KERNEL_SCRATCH_BYTES; ++i) {
        ((volatile char*)memory)[i] = (char)(i * 131 + 127);
    }
#if defined(HAS_SELF_TEST)
    if (kernel_self_test(scratch) != 0) {
        return 0;
    }
#endif
    return hash_kernel(all) == 0 ? all : 0;
}

#if !defined(__wasm__)
#include <fenv.h>
#include <inttypes.h>
#include <stdio.h>

int main(void) {
    /* The kernel must neither follow this mode nor lose it. */
    fesetround(FE_UPWARD);
    const uint64_t* const all = hashes();
    const volatile float tiny = 1e-20F;
    if (all == NULL || 1 + tiny == 1) {
        puts(all == NULL ? "a call failed" : "the rounding mode was lost");
        return 1;
    }
    for (int i = 0; i < KERNEL_OUTPUTS; ++i) {
        printf("%016" PRIx64 "\n", all[i]);
    }
    return 0;
}
#endif
