/* Lets JavaScript call an exported kernel, on a square or a cube with its default options. */
#include "kernel.h"

static float values[1 << 18];
static double scratch[KERNEL_SCRATCH_BYTES / sizeof(double) + 1];

/* NOLINTNEXTLINE(misc-use-internal-linkage): the linker exports it */
const float* fill(int32_t side) {
    const kernel_options options = kernel_default_options();
    kernel_grid grid = {0};
    for (int axis = 0; axis < KERNEL_DIMS; ++axis) {
        grid.size[axis] = side;
    }
    return kernel_fill(&options, &grid, values, scratch) == 0 ? values : 0;
}
