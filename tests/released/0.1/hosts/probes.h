/* The calls behind each golden hash. It needs no library, so that it also builds for wasm32. */
#ifndef NOISEC_TESTS_GOLDEN_PROBES_H
#define NOISEC_TESTS_GOLDEN_PROBES_H

#include <stdint.h>

enum { most_outputs = 64, most_samples = 1024, point_count = 19, single_count = 3 };

typedef struct {
    uint64_t seed;
    double lod_spacing;
    int64_t size[3];
    double origin[3];
    double step[3];
    int64_t start[3];
} probe;

/* The file that includes this defines these. Each writes to `values`, and returns 0 if it can. */
static float values[most_outputs][most_samples];
static int fill(const probe* call);
static int sample_points(const probe* call, const double* points, int count);
static int sample_one(const probe* call, const double* point);

static const probe probes[] = {
    /* Samples that share cells, with ragged edges. */
    {0x0123456789abcdefU, 0, {21, 10, 3}, {-7.3, -4.1, 20.5}, {1, 1, 1}, {0, 0, 0}},
    /* Samples that share none, in rows of whole vectors. */
    {1, 0, {32, 5, 2}, {0.1, 0.2, 0.3}, {1503.7, -977.1, 2011.3}, {-16, 3, -5000000000}},
    {0xffffffffffffffffU, 0, {5, 3, 2}, {1e12, -1e12, 3e10}, {0.7, 13.1, 5}, {0, 0, 0}},
    /* Level of detail, over more than one tile. */
    {42, 24, {70, 2, 2}, {100, 30, -200}, {24, 24, 24}, {7, 0, 1}},
};

static void add_to_hashes(uint64_t* hashes, int outputs, int64_t count) {
    for (int output = 0; output < outputs; ++output) {
        for (int64_t i = 0; i < count; ++i) {
            const union {
                float value;
                uint32_t bits;
            } sample = {values[output][i]};
            const uint64_t mixed = (hashes[output] ^ sample.bits) * 0x9e3779b97f4a7c15U;
            hashes[output] = (mixed ^ mixed >> 32) + 1;
        }
    }
}

/* `hashes` starts as zeros, one for each output. Returns 0 if every call succeeds. */
static int hash_probes(int dims, int outputs, uint64_t* hashes) {
    static double points[3 * point_count];
    for (int i = 0; i < 3 * point_count; ++i) {
        points[i] = (i * i * 7919 % 60013 - 30000) / 16.0;
    }
    int failed = 0;
    for (const probe* call = probes; call < probes + sizeof probes / sizeof *probes; ++call) {
        failed |= fill(call);
        add_to_hashes(hashes, outputs,
                      call->size[0] * call->size[1] * (dims == 3 ? call->size[2] : 1));
        failed |= sample_points(call, points, point_count);
        add_to_hashes(hashes, outputs, point_count);
        for (int i = 0; i < single_count; ++i) {
            failed |= sample_one(call, points + i);
            add_to_hashes(hashes, outputs, 1);
        }
    }
    return failed;
}

#endif
