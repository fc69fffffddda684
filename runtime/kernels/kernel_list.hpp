#pragma once

// Every noise kernel, one to a row. The `Kernel` enum, `kernel_rows` and the cases of `with_kernel`
// are all made from this list, and the order of the rows means nothing. The columns are:
//
//   name       Its enumerator, and its name in dumps.
//   number     Stands for it in program files and fingerprints, so it is permanent. It is 0 for
//              a kernel that only noisec's own drivers use.
//   key        Goes into its hashes, so it is permanent too. Kernels with one key share a lattice.
//   class      The template, over a lane family and the dimensions, that computes it.
//   results    The type and number of its values.
//   lattice    The shape of its lattice, which decides the frequencies that can tile.
//   settings   Which fields of a SourceSpec it reads.
//   costs      Roughly the additions that take as long as a sample, in 2D, 3D and so on. A kernel
//              exists in the dimensions that have a cost. A released cost may never rise.
//   bounds     How the range analysis bounds its values.
//   symmetry   Whether -v is as likely as v, so that a dropped octave has a mean of 0.
//
// kernel.hpp defines the words that the columns use.

// clang-format off
#define NOISEC_KERNELS(ROW)                                                                      \
    ROW(simplex, 1, 1, SimplexCrisp, one_f32, simplex_lattice, no_settings,                      \
        costs(50, 100, 200), smooth(-1, 1, 520), symmetric)                                      \
    ROW(simplex_smooth, 2, 2, SimplexSmooth, one_f32, simplex_lattice, no_settings,              \
        costs(50, 100), smooth(-1, 1, 300), symmetric)                                           \
    ROW(perlin, 3, 3, Perlin, one_f32, cubic_lattice, no_settings,                               \
        costs(50, 100, 200), smooth(-1, 1, 13), symmetric)                                       \
    ROW(value, 4, 4, ValueNoise, one_f32, cubic_lattice, no_settings,                            \
        costs(50, 100, 200), smooth(-1, 1, 12), symmetric)                                       \
    ROW(value_cubic, 5, 5, ValueCubic, one_f32, cubic_lattice, no_settings,                      \
        costs(250, 1000), smooth(-1, 1, 9.6), symmetric)                                         \
    ROW(white, 6, 6, White, one_f32, cubic_lattice, no_settings,                                 \
        costs(50, 100, 200), within(-1, 1), symmetric)                                           \
    ROW(cellular, 7, 7, Cellular, one_f32, cubic_lattice, points_and_returns,                    \
        costs(250, 1000, 4000), by_worley_distance, symmetric_for_cell_value)                    \
    ROW(cell_center, 8, 7, CellCenter, f64_per_axis, cubic_lattice, points_and_rank,             \
        costs(250, 1000, 4000), near_the_sample, asymmetric)                                     \
    ROW(cell_id, 12, 7, CellId, one_u32, cubic_lattice, points_and_rank,                         \
        costs(250, 1000, 4000), within(0, 0x1p32 - 1), asymmetric)                               \
    ROW(cell_offset, 13, 7, CellOffset, f32_per_axis, cubic_lattice, points_and_returns,         \
        costs(500, 2000, 8000), within(-8, 8), symmetric)                                        \
    ROW(cell_site, 0, 7, CellSite, point_and_id, cubic_lattice, no_settings,                     \
        costs(30, 40), near_the_sample, asymmetric)                                              \
    ROW(warp_simplex, 9, 9, WarpSimplex, f32_per_axis, simplex_lattice, no_settings,             \
        costs(50, 100, 200), smooth(-1, 1, 520), symmetric)                                      \
    ROW(warp_simplex_reduced, 10, 10, WarpSimplexReduced, f32_per_axis, simplex_lattice,         \
        no_settings, costs(50, 100, 200), smooth(-1, 1, 172), symmetric)                         \
    ROW(warp_grid, 11, 11, WarpGrid, f32_per_axis, cubic_lattice, no_settings,                   \
        costs(50, 100, 200), smooth(-1, 1, 12), symmetric)
// clang-format on
