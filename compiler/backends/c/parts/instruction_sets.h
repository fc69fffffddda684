#pragma once

#include "scalars.h"

#if LANES > 1
typedef u32 vu32 __attribute__((vector_size(4 * LANES)));
typedef i32 vi32 __attribute__((vector_size(4 * LANES)));
typedef f32 vf32 __attribute__((vector_size(4 * LANES)));
/* A register holds half as many f64. */
typedef f64 hf64 __attribute__((vector_size(4 * LANES)));
typedef struct {
    hf64 low, high;
} vf64;
DEFINE_MEMORY(vu32)
DEFINE_MEMORY(vf32)
DEFINE_MEMORY(hf64)

OPERATION vf64 joined(hf64 low, hf64 high) {
    const vf64 both = {low, high};
    return both;
}
OPERATION vu32 lane_index(void) {
    static const u32 numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_vu32((const char*)numbers);
}

/* What differs by CPU. `words` takes the low or the high half of each f64, and `paired` undoes it.
 */
#if LANES == 16
#include <immintrin.h>
#define X86(name) _mm512_##name
typedef __m512i x86_integers;
typedef __mmask16 vmask;
#define PERMUTED(table, index) ((vu32)_mm512_permutexvar_epi32((__m512i)(index), (__m512i)(table)))
#define PICKED(a, b, index) _mm512_permutex2var_epi32((__m512i)(a), (__m512i)(index), (__m512i)(b))
OPERATION vu32 words(vf64 a, u32 which) {
    return (vu32)PICKED(a.low, a.high, lane_index() * 2u + which);
}
OPERATION vf64 paired(vu32 low, vu32 high) {
    const vu32 index = (lane_index() >> 1) + (lane_index() & 1u) * 16u;
    return joined((hf64)PICKED(low, high, index), (hf64)PICKED(low, high, index + 8u));
}
#elif LANES == 8
#include <immintrin.h>
#define X86(name) _mm256_##name
typedef __m256i x86_integers;
#define PERMUTED(table, index) ((vu32)_mm256_permutevar8x32_ps((vf32)(table), (__m256i)(index)))
#define SWAPPED(a) ((vf32)_mm256_permute4x64_epi64((__m256i)(a), 0xd8))
OPERATION vu32 words(vf64 a, u32 which) {
    const vf32 low = (vf32)a.low;
    const vf32 high = (vf32)a.high;
    return (vu32)SWAPPED(which ? _mm256_shuffle_ps(low, high, 0xdd)
                               : _mm256_shuffle_ps(low, high, 0x88));
}
OPERATION vf64 paired(vu32 low, vu32 high) {
    return joined((hf64)_mm256_unpacklo_ps(SWAPPED(low), SWAPPED(high)),
                  (hf64)_mm256_unpackhi_ps(SWAPPED(low), SWAPPED(high)));
}
#elif defined(__SSE2__)
#include <immintrin.h>
#define X86(name) _mm_##name
typedef __m128i x86_integers;
OPERATION vu32 words(vf64 a, u32 which) {
    const vf32 low = (vf32)a.low;
    const vf32 high = (vf32)a.high;
    return (vu32)(which ? _mm_shuffle_ps(low, high, 0xdd) : _mm_shuffle_ps(low, high, 0x88));
}
OPERATION vf64 paired(vu32 low, vu32 high) {
    return joined((hf64)_mm_unpacklo_ps((vf32)low, (vf32)high),
                  (hf64)_mm_unpackhi_ps((vf32)low, (vf32)high));
}
#else
#include <arm_neon.h>
OPERATION vu32 words(vf64 a, u32 which) {
    return which ? vuzp2q_u32((vu32)a.low, (vu32)a.high) : vuzp1q_u32((vu32)a.low, (vu32)a.high);
}
OPERATION vf64 paired(vu32 low, vu32 high) {
    return joined((hf64)vzip1q_u32(low, high), (hf64)vzip2q_u32(low, high));
}
#endif

/* Masks are a bit for each lane, or all the bits of each lane. */
#if LANES == 16
#define DEFINE_COMPARISON(name, sign, floats, integers)                                      \
    OPERATION vmask name##_vf32(vf32 a, vf32 b) { return _mm512_cmp_ps_mask(a, b, floats); } \
    OPERATION vmask name##_vi32(vu32 a, vu32 b) {                                            \
        return _mm512_##integers##_epi32_mask((__m512i)a, (__m512i)b);                       \
    }                                                                                        \
    OPERATION vmask name##_vu32(vu32 a, vu32 b) {                                            \
        return _mm512_##integers##_epu32_mask((__m512i)a, (__m512i)b);                       \
    }                                                                                        \
    OPERATION vmask name##_vf64(vf64 a, vf64 b) {                                            \
        return _mm512_kunpackb(_mm512_cmp_pd_mask(a.high, b.high, floats),                   \
                               _mm512_cmp_pd_mask(a.low, b.low, floats));                    \
    }
#ifdef __clang__
/* Clang 19 can loop for ever over a mask that is made from an integer. */
OPERATION vmask splat_vmask(int a) {
    return _mm512_cmpneq_epi32_mask(_mm512_set1_epi32(a), _mm512_setzero_si512());
}
#else
OPERATION vmask splat_vmask(int a) { return (vmask)(a ? 0xffff : 0); }
#endif
OPERATION u32 lane_bits(vmask mask) { return mask; }
OPERATION vu32 select_vu32(vmask mask, vu32 a, vu32 b) {
    return (vu32)_mm512_mask_blend_epi32(mask, (__m512i)b, (__m512i)a);
}
OPERATION vf64 select_vf64(vmask mask, vf64 a, vf64 b) {
    return joined(_mm512_mask_blend_pd((__mmask8)mask, b.low, a.low),
                  _mm512_mask_blend_pd((__mmask8)(mask >> 8), b.high, a.high));
}
#else
typedef vu32 vmask;
#define DEFINE_COMPARISON(name, sign, floats, integers)                                   \
    OPERATION vmask name##_vf32(vf32 a, vf32 b) { return (vmask)(a sign b); }             \
    OPERATION vmask name##_vi32(vu32 a, vu32 b) { return (vmask)((vi32)a sign(vi32) b); } \
    OPERATION vmask name##_vu32(vu32 a, vu32 b) { return (vmask)(a sign b); }             \
    OPERATION vmask name##_vf64(vf64 a, vf64 b) {                                         \
        return words(joined((hf64)(a.low sign b.low), (hf64)(a.high sign b.high)), 0);    \
    }
OPERATION vmask splat_vmask(int a) {
    const vmask none = {0};
    return none - (u32)a;
}
OPERATION u32 lane_bits(vmask mask) {
#if defined(X86)
    return (u32)X86(movemask_ps)((vf32)mask);
#else
    const vu32 places = {1, 2, 4, 8};
    return vaddvq_u32(mask & places);
#endif
}
OPERATION vu32 select_vu32(vmask mask, vu32 a, vu32 b) {
#if defined(__SSE4_1__)
    return (vu32)X86(blendv_ps)((vf32)b, (vf32)a, (vf32)mask);
#else
    return (mask & a) | (~mask & b);
#endif
}
OPERATION vf64 select_vf64(vmask mask, vf64 a, vf64 b) {
    const vf64 wide = paired(mask, mask);
    return joined((hf64)select_vu32((vmask)wide.low, (vu32)a.low, (vu32)b.low),
                  (hf64)select_vu32((vmask)wide.high, (vu32)a.high, (vu32)b.high));
}
#endif
DEFINE_COMPARISON(less, <, _CMP_LT_OQ, cmplt)
DEFINE_COMPARISON(less_equal, <=, _CMP_LE_OQ, cmple)
DEFINE_COMPARISON(equal, ==, _CMP_EQ_OQ, cmpeq)
#endif
