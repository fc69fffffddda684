#pragma once

#include "one_lane.h"
#include "vectors.h"

/* ---- Narrow values, and values that do not lie side by side -----------------------------------
 */

OPERATION char* load_pointer(const char* from) {
    char* pointer = NULL;
    memcpy((void*)&pointer, from, sizeof pointer);
    return pointer;
}

OPERATION void store_pointer(char* to, const char* pointer) {
    memcpy(to, (const void*)&pointer, sizeof pointer);
}

OPERATION u32 load_u8(const char* from) { return *(const unsigned char*)from; }

OPERATION u32 load_u16(const char* from) {
    uint16_t narrow = 0;
    memcpy(&narrow, from, sizeof narrow);
    return narrow;
}

OPERATION void store_u8(char* to, u32 a) { *(unsigned char*)to = (unsigned char)a; }

OPERATION void store_u16(char* to, u32 a) {
    const uint16_t narrow = (uint16_t)a;
    memcpy(to, &narrow, sizeof narrow);
}

/* The address may lie outside of any object, so it is worked out as an integer. */
OPERATION void prefetch(const char* start, u32 bytes) {
#if defined(__GNUC__)
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void*)((uintptr_t)start + bytes));
#else
    (void)start;
    (void)bytes;
#endif
}

/* By way of arrays, which serves any number of lanes. */
#define DEFINE_GATHER(name, Held, bytes)                                      \
    OPERATION v##Held gather_v##name(const char* from, vu32 index) {          \
        u32 places[LANES];                                                    \
        Held found[LANES];                                                    \
        store_vu32((char*)places, index);                                     \
        for (u32 lane = 0; lane < LANES; ++lane) {                            \
            found[lane] = load_##name(from + (size_t)(bytes) * places[lane]); \
        }                                                                     \
        return load_v##Held((const char*)found);                              \
    }
DEFINE_GATHER(u8, u32, 1)
DEFINE_GATHER(u16, u32, 2)
DEFINE_GATHER(u32, u32, 4)
DEFINE_GATHER(f32, f32, 4)
DEFINE_GATHER(f64, f64, 8)

OPERATION vu32 load_vu8(const char* from) { return gather_vu8(from, lane_index()); }
OPERATION vu32 load_vu16(const char* from) { return gather_vu16(from, lane_index()); }

OPERATION vu32 permute_vu32(vu32 a, vu32 index) {
#if defined(PERMUTED)
    return PERMUTED(a, index);
#else
    return gather_vu32((const char*)&a, index);
#endif
}

OPERATION void store_first_vu32(char* to, vu32 a, u32 count) {
    store_first_vf32(to, vf32_from_bits(a), count);
}

OPERATION void store_first_vf64(char* to, vf64 a, u32 count) {
    if (count >= LANES) {
        store_vf64(to, a);
    } else {
        const vf64 copy = a;
        memcpy(to, &copy, count * sizeof(f64));
    }
}
