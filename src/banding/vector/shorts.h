/* Vectors of 16-bit numbers, for codes and outputs. They take C's operators, which wrap. */
#ifndef SCONCE_BANDING_VECTOR_SHORTS_H
#define SCONCE_BANDING_VECTOR_SHORTS_H

#include "simd/lanes.h"

enum { SHORT_LANES = 2 * LANES };

typedef uint16_t shorts __attribute__((vector_size(2 * SHORT_LANES)));
typedef int16_t signed_shorts __attribute__((vector_size(2 * SHORT_LANES)));

INLINE shorts shorts_of(int32_t value) {
    return (shorts)V(set1_epi16)((int16_t)value);
}

INLINE shorts load_shorts(const uint16_t *values) {
    return (shorts)vi_load(values);
}

INLINE void store_shorts(uint16_t *values, shorts stored) {
    vi_store(values, (vi)stored);
}

/* a * b / 2^16, rounded down. */
INLINE shorts high_product(shorts a, shorts b) {
    return (shorts)V(mulhi_epu16)((vi)a, (vi)b);
}

/* --- The rest are for numbers below 2^15 --- */

INLINE shorts shorts_min(shorts a, shorts b) {
    return (shorts)V(min_epi16)((vi)a, (vi)b);
}

INLINE shorts shorts_max(shorts a, shorts b) {
    return (shorts)V(max_epi16)((vi)a, (vi)b);
}

INLINE shorts distance_between(shorts a, shorts b) {
    return (shorts)V(abs_epi16)((vi)(a - b));
}

/* It stops at 2^15 - 1. In any other type, gcc would copy a running sum at each step. */
INLINE signed_shorts limited_sum(signed_shorts a, shorts b) {
    return (signed_shorts)V(adds_epi16)((vi)a, (vi)b);
}

/* a / 2^bits, with ties rounded up. */
INLINE shorts rounded_shift(shorts a, int32_t bits) {
#if LANES > 4
    return (shorts)V(mulhrs_epi16)((vi)a, (vi)shorts_of(1 << (15 - bits)));
#else
    return (a + shorts_of(1 << (bits - 1))) >> bits;
#endif
}

typedef struct divisor {
    int32_t reciprocal, shift;
} divisor;

/* For 2 or more. */
INLINE divisor divisor_of(int32_t number) {
    const int32_t shift = 31 - __builtin_clz((uint32_t)number - 1);
    return (divisor){((1 << (16 + shift)) + number - 1) / number, shift};
}

/* Rounded down. The reciprocal is too high by under 2^-15 of itself, which no quotient shows. */
INLINE shorts divided(shorts a, divisor by) {
    return high_product(a, shorts_of(by.reciprocal)) >> by.shift;
}

/* All ones where a < b, and 0 elsewhere. */
INLINE shorts where_less(shorts a, shorts b) {
    return (shorts)((signed_shorts)a < (signed_shorts)b);
}

INLINE int32_t sum_of_words(vi words) {
    int32_t lanes[LANES], sum = 0;
    vi_store(lanes, words);
    for (int32_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

INLINE int32_t sum_of_shorts(shorts a) {
    return sum_of_words(V(madd_epi16)((vi)a, (vi)shorts_of(1)));
}

INLINE int32_t greatest_short(shorts a) {
    uint16_t lanes[SHORT_LANES], most = 0;
    store_shorts(lanes, a);
    for (int32_t lane = 0; lane < SHORT_LANES; lane++)
        most = lanes[lane] > most ? lanes[lane] : most;
    return most;
}

/* BITS_PER_LANE bits for each lane, of which the first says whether a < b. */
#if LANES == 16
enum { BITS_PER_LANE = 1 };

INLINE uint32_t short_lanes_less(shorts a, shorts b) {
    return _mm512_cmplt_epi16_mask((vi)a, (vi)b);
}

INLINE bool any_is_all_ones(shorts a) {
    return _mm512_cmpeq_epi16_mask((vi)a, vi_all(UINT32_MAX));
}
#else
enum { BITS_PER_LANE = 2 };

INLINE uint32_t short_lanes_less(shorts a, shorts b) {
    return (uint32_t)V(movemask_epi8)((vi)where_less(a, b)) & 0x55555555;
}

INLINE bool any_is_all_ones(shorts a) {
    return V(movemask_epi8)((vi)(a == UINT16_MAX));
}
#endif

#endif
