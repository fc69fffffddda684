/* Calls the 3D kernel of world.noise, wrongly and then rightly, and writes a large grid of its
 * first output to standard output: calls LOD_SPACING */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "world.h"

enum {
    columns = 83,
    rows = 37,
    planes = 19,
    samples = columns * rows * planes,
    point_count = 1100
};

static char scratch[WORLD_SCRATCH_BYTES + 64];
static float first[samples + 1];
static float second[samples + 1];
static double points[point_count][3];
static int failures;

static void expect(int32_t status, const char* cause) {
    if (strstr(world_status_text(status), cause) == NULL) {
        (void)fprintf(stderr, "expected '%s', not '%s'\n", cause, world_status_text(status));
        ++failures;
    }
}

static void expect_true(int holds, const char* claim) {
    if (!holds) {
        (void)fprintf(stderr, "expected that %s\n", claim);
        ++failures;
    }
}

static void expect_of_options(world_options options, const char* cause) {
    const world_grid grid = {.size = {1, 1, 1}};
    expect(world_fill(&options, &grid, first, second, scratch), cause);
    expect(world_sample_points(&options, points[0], 1, first, second, scratch), cause);
    expect(world_sample(&options, 0, 0, 0, first, second), cause);
}

static void expect_of_grid(world_grid grid, const char* cause) {
    const world_options options = world_default_options();
    expect(world_fill(&options, &grid, first, second, scratch), cause);
}

static void call_wrongly(void) {
    const world_options good = world_default_options();
    const world_grid grid = {.size = {1, 1, 1}};
    expect(world_fill(NULL, &grid, first, second, scratch), "NULL");
    expect(world_fill(&good, NULL, first, second, scratch), "NULL");
    expect(world_fill(&good, &grid, first, NULL, scratch), "NULL");
    expect(world_fill(&good, &grid, first, second, NULL), "NULL");
    expect(world_sample_points(&good, NULL, 1, first, second, scratch), "NULL");
    expect(world_sample(&good, 0, 0, 0, NULL, second), "NULL");

    expect_of_grid((world_grid){.size = {4, -1, -1}}, "negative");
    expect_of_grid((world_grid){.size = {2048, 1024, 1024}}, "2^31");
    expect_of_grid((world_grid){.size = {((int64_t)1 << 32) + 1, 1, 1}}, "2^31");
    expect_of_grid((world_grid){.size = {1, 1, 1}, .origin = {0, 0, NAN}}, "not finite");
    expect_of_grid((world_grid){.size = {1, 1, 1}, .step = {INFINITY}}, "not finite");
    expect_of_grid((world_grid){.size = {9, 0, 9}}, "no error");
    expect(world_sample_points(&good, points[0], -1, first, second, scratch), "negative");
    expect(world_sample_points(&good, points[0], 0, first, second, scratch), "no error");
    expect(world_sample(&good, 0, -INFINITY, 0, first, second), "not finite");
    points[4][2] = NAN;
    expect(world_sample_points(&good, points[0], 5, first, second, scratch), "not finite");

    world_options bad = good;
    bad.default_ = 9.5;
    expect_of_options(bad, "parameter 'default' must be from 0 to 9");
    bad = good, bad.N_ = 2.5;
    expect_of_options(bad, "parameter 'N' must be a whole number, from 1 to 8");
    bad = good, bad.is_deep = 2;
    expect_of_options(bad, "parameter 'is_deep' must be 0 (false) or 1 (true)");
    bad = good, bad.lod_spacing_ = NAN;
    expect_of_options(bad, "parameter 'lod_spacing' must be finite");
    bad = good, bad.lod_spacing_ = 9;
    expect_of_options(bad, "the parameters must keep 'gain' of fbm at ");
#if !defined(BAKED)
    bad = good, bad.lod_spacing = -1;
    expect_of_options(bad, "lod_spacing must be finite and at least 0");
#endif
    expect_true(first[0] == 0 && second[0] == 0, "a wrong call writes nothing");
}

static void leave_out_steps(void) {
    const world_options options = world_default_options();
    const world_grid grid = {.size = {2, 3, 2}, .origin = {0.5, 0, 0}};
    float filled[2][12];
    float last[2];
    expect(world_fill(&options, &grid, filled[0], filled[1], scratch), "no error");
    expect(world_sample(&options, 1.5, 2, 1, &last[0], &last[1]), "no error");
    expect_true(filled[0][11] == last[0] && filled[0][0] != last[0], "steps are 1 by default");
}

int main(int argc, char** argv) {
    call_wrongly();
    leave_out_steps();

    world_options options = world_default_options();
    options.seed = 18446744073709551557U;
    options.default_ = 3;
    options.N_ = 8;
    const double spacing = strtod(argv[argc - 1], NULL);
#if !defined(BAKED)
    options.lod_spacing = spacing;
#endif
    const world_grid grid = {
        {columns, rows, planes}, {0.5, 0, -3}, {0.25, 1, 2}, {-9, 0, 5000000000}};
    memset(scratch + WORLD_SCRATCH_BYTES, 7, 64);
    expect(world_fill(&options, &grid, first, second, scratch), "no error");
    expect_true(first[samples] == 0 && second[samples] == 0, "a fill keeps within its buffers");
    expect_true(fwrite(first, sizeof *first, samples, stdout) == samples && spacing >= 0,
                "the grid is written");

    static float listed[2][point_count + 1];
    for (int i = 0; i < point_count; ++i) {
        const int row = i / columns;
        points[i][0] = 0.5 + 0.25 * (i % columns - 9);
        points[i][1] = row;
        points[i][2] = 9999999997.0;
    }
    expect(world_sample_points(&options, points[0], point_count, listed[0], listed[1], scratch),
           "no error");
    for (int i = 0; i < point_count; ++i) {
        expect_true(listed[0][i] == first[i] && listed[1][i] == second[i],
                    "a list equals the grid");
    }
    expect_true(listed[0][point_count] == 0 && listed[1][point_count] == 0,
                "a list keeps within its buffers");
    for (int i = 0; i < 64; ++i) {
        expect_true(scratch[WORLD_SCRATCH_BYTES + i] == 7, "calls keep within their scratch");
    }
    return failures != 0;
}
