/* Comparing vectors of words, and acting on some of their lanes.
 *
 * vi_is_less(a, b)            the signed comparison as a lane_test, for vi_choose and lanes_of
 * lanes_equal, lanes_less     a mask: a bit for each lane in which it holds
 * any_low_half_at_most(a, b)  whether a <= b in any word's unsigned low half
 * zero_bytes                  a bit for each byte that is 0
 * store_lanes                 a mask's lanes, packed; it may write LANES, and returns the count */
#ifndef SCONCE_SIMD_MASKS_H
#define SCONCE_SIMD_MASKS_H

#include "simd/lanes.h"

#if LANES == 16

typedef __mmask16 lane_test;

INLINE lane_test vi_is_less(vi a, vi b) {
    return _mm512_cmplt_epi32_mask(a, b);
}

INLINE uint32_t lanes_of(lane_test test) {
    return test;
}

INLINE vi vi_choose(lane_test test, vi if_so, vi if_not) {
    return _mm512_mask_blend_epi32(test, if_not, if_so);
}

INLINE uint32_t lanes_equal(vi a, vi b) {
    return _mm512_cmpeq_epi32_mask(a, b);
}

INLINE uint64_t zero_bytes(vi v) {
    return _mm512_cmpeq_epi8_mask(v, vi_all(0));
}

INLINE bool any_low_half_at_most(vi a, vi b) {
    const __mmask32 found = _mm512_mask_cmple_epu16_mask(0x55555555, a, b);
    return !_kortestz_mask32_u8(found, found);
}

INLINE int32_t store_lanes(uint32_t *words, uint32_t mask, vi v) {
    vi_store(words, _mm512_mask_compress_epi32(v, (__mmask16)mask, v));
    return __builtin_popcount(mask);
}

#else

typedef vi lane_test;

INLINE lane_test vi_is_less(vi a, vi b) {
    return vi_less(a, b);
}

INLINE uint32_t lanes_of(lane_test test) {
    return (uint32_t)V(movemask_ps)(vf_of_bits(test));
}

INLINE vi vi_choose(lane_test test, vi if_so, vi if_not) {
    return vi_or(vi_and(test, if_so), V_BITS(andnot)(test, if_not));
}

INLINE uint32_t lanes_equal(vi a, vi b) {
    return lanes_of(V(cmpeq_epi32)(a, b));
}

INLINE uint64_t zero_bytes(vi v) {
    return (uint32_t)V(movemask_epi8)(V(cmpeq_epi8)(v, vi_all(0)));
}

INLINE bool any_low_half_at_most(vi a, vi b) {
    return (V(movemask_epi8)(V(cmpeq_epi16)(V(subs_epu16)(a, b), vi_all(0))) & 0x11111111) != 0;
}

#endif
#if LANES == 8

/* A table of each mask's lanes, a byte each. The lowest bit's lane goes first, if it is set. */
#define LISTS_0(list) list
#define LISTS_1(list) LISTS_0(list), LISTS_0((list) << 8)
#define LISTS_2(list) LISTS_1(list), LISTS_1((list) << 8 | 1)
#define LISTS_3(list) LISTS_2(list), LISTS_2((list) << 8 | 2)
#define LISTS_4(list) LISTS_3(list), LISTS_3((list) << 8 | 3)
#define LISTS_5(list) LISTS_4(list), LISTS_4((list) << 8 | 4)
#define LISTS_6(list) LISTS_5(list), LISTS_5((list) << 8 | 5)
#define LISTS_7(list) LISTS_6(list), LISTS_6((list) << 8 | 6)

INLINE int32_t store_lanes(uint32_t *words, uint32_t mask, vi v) {
    static const uint64_t lists[] = {LISTS_7(UINT64_C(0)), LISTS_7(UINT64_C(7))};
    const vi lanes = simde_mm256_cvtepu8_epi32(simde_mm_loadl_epi64((const void *)&lists[mask]));
    vi_store(words, simde_mm256_permutevar8x32_epi32(v, lanes));
    return __builtin_popcount(mask);
}

#elif LANES == 4

INLINE int32_t store_lanes(uint32_t *words, uint32_t mask, vi v) {
    uint32_t all[LANES];
    vi_store(all, v);
    int32_t count = 0;
    for (int32_t lane = 0; lane < LANES; count += (int32_t)(mask >> lane++ & 1))
        words[count] = all[lane];
    return count;
}

#endif

INLINE uint32_t lanes_less(vi a, vi b) {
    return lanes_of(vi_is_less(a, b));
}

#endif
