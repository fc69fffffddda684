/* The calls behind each golden hash. It needs no library, so that it also builds for wasm32. */
#ifndef NOISEC_TESTS_GOLDEN_PROBES_H
#define NOISEC_TESTS_GOLDEN_PROBES_H

#include <stdint.h>

enum { most_outputs = 64, most_words = 4096, point_count = 19, single_count = 3, most_sites = 512 };

typedef struct {
    uint64_t seed;
    double lod_spacing;
    int64_t size[3];
    double origin[3];
    double step[3];
    int64_t start[3];
} probe;

/* Memory for an output of any type. A call writes its first words, and the rest keep this mark. */
static union {
    uint32_t words[most_words];
    double alignment;
} memories[most_outputs];
static const uint32_t unwritten = 0xffdeadbeU;

/* The data of every image and volume. An image has only the first layer. */
static const struct {
    int64_t size[3];
    int64_t origin[3];
    uint8_t values[24];
} picture = {{4, 3, 2}, {-2, -1, 20}, {9,  200, 41,  255, 0,   77, 130, 18, 240, 63,  5,  171,
                                       88, 1,   222, 35,  150, 99, 254, 12, 47,  190, 70, 128}};

/* Each of these writes to `memories`, and returns 0 if it can. A list puts the positions of a
 * scatter in the first memory, and its ids in the second. */
typedef int fill_call(const probe* call);
typedef int points_call(const probe* call, const double* points, int count);
typedef int sample_call(const probe* call, const double* point);
typedef int list_call(const probe* call, const double* min, const double* max);

static const probe probes[] = {
    /* Samples that share cells, with ragged edges. */
    {0x0123456789abcdefU, 0, {21, 10, 3}, {-7.3, -4.1, 20.5}, {1, 1, 1}, {0, 0, 0}},
    /* Samples that share none, in rows of whole vectors. */
    {1, 0, {32, 5, 2}, {0.1, 0.2, 0.3}, {1503.7, -977.1, 2011.3}, {-16, 3, -5000000000}},
    {0xffffffffffffffffU, 0, {5, 3, 2}, {1e12, -1e12, 3e10}, {0.7, 13.1, 5}, {0, 0, 0}},
    /* Level of detail, over more than one tile. */
    {42, 24, {70, 2, 2}, {100, 30, -200}, {24, 24, 24}, {7, 0, 1}},
};

static void clear_memories(int count) {
    for (int i = 0; i < count * most_words; ++i) {
        ((volatile uint32_t*)memories[i / most_words].words)[i % most_words] = unwritten;
    }
}

static void add_to_hashes(uint64_t* hashes, int outputs) {
    for (int output = 0; output < outputs; ++output) {
        const uint32_t* const words = memories[output].words;
        int count = most_words;
        while (count > 0 && words[count - 1] == unwritten) {
            --count;
        }
        for (int i = 0; i < count; ++i) {
            const uint64_t mixed = (hashes[output] ^ words[i]) * 0x9e3779b97f4a7c15U;
            hashes[output] = (mixed ^ mixed >> 32) + 1;
        }
    }
    clear_memories(outputs);
}

/* `hashes` starts as zeros, one for each output. Returns 0 if every call succeeds. */
static inline int hash_fields(int outputs, fill_call* fill_grid, points_call* fill_list,
                              sample_call* sample, uint64_t* hashes) {
    static double points[3 * point_count];
    for (int i = 0; i < 3 * point_count; ++i) {
        points[i] = (i * i * 7919 % 60013 - 30000) / 16.0;
    }
    int failed = 0;
    clear_memories(outputs);
    for (const probe* call = probes; call < probes + sizeof probes / sizeof *probes; ++call) {
        failed |= fill_grid(call);
        add_to_hashes(hashes, outputs);
        failed |= fill_list(call, points, point_count);
        add_to_hashes(hashes, outputs);
        for (int i = 0; i < single_count; ++i) {
            failed |= sample(call, points + i);
            add_to_hashes(hashes, outputs);
        }
    }
    return failed;
}

static inline int hash_scatter(int dims, list_call* list_box, uint64_t* hash) {
    const double side = dims == 2 ? 110 : 30;
    uint64_t hashes[2] = {0, 0};
    int failed = 0;
    clear_memories(2);
    for (const probe* call = probes; call < probes + sizeof probes / sizeof *probes; ++call) {
        const double* const min = call->origin;
        const double max[3] = {min[0] + side, min[1] + side, min[2] + side};
        failed |= list_box(call, min, max);
        add_to_hashes(hashes, 2);
    }
    *hash = hashes[0] ^ hashes[1];
    return failed;
}

#endif
