/* Vectors of 16-bit numbers, for codes and outputs. They take C's operators, which wrap around. */
#ifndef SCONCE_BANDING_VECTOR_SHORTS_H
#define SCONCE_BANDING_VECTOR_SHORTS_H

#include "simd/lanes.h"
#include "simd/real.h"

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

/* These two move REAL_LANES whole numbers between a real and a plane of shorts. */

REAL_INLINE real load_as_reals(const uint16_t *values) {
    uint32_t wide[REAL_LANES];
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        wide[lane] = values[lane];
    return real_of_word(load_words((const uint8_t *)wide, REAL_LANES));
}

REAL_INLINE void store_as_shorts(uint16_t *values, real whole) {
#if REAL_LANES > 1
    typedef uint16_t narrow_word __attribute__((vector_size(2 * REAL_LANES)));
    const narrow_word narrow = __builtin_convertvector(truncated(whole), narrow_word);
    memcpy(values, &narrow, sizeof narrow);
#else
    *values = (uint16_t)whole;
#endif
}

/* The low or the high half of each of SHORT_LANES words. */
INLINE shorts halves_of_words(const uint32_t *words, bool high) {
    typedef uint32_t wide __attribute__((vector_size(4 * SHORT_LANES)));
    wide loaded;
    memcpy(&loaded, words, sizeof loaded);
    return __builtin_convertvector(loaded >> (high ? 16 : 0), shorts);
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

/* a / 2^bits, with ties rounded up. */
INLINE shorts rounded_shift(shorts a, int32_t bits) {
    return (a + shorts_of(1 << (bits - 1))) >> bits;
}

/* Vectors cannot divide, so they multiply by a reciprocal and shift. */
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

INLINE int32_t greatest_short(shorts a) {
    uint16_t lanes[SHORT_LANES], most = 0;
    store_shorts(lanes, a);
    for (int32_t lane = 0; lane < SHORT_LANES; lane++)
        most = lanes[lane] > most ? lanes[lane] : most;
    return most;
}

/* Two vectors of numbers below 256 as one of bytes, in an order that depends on the width. */
INLINE vi packed_bytes(shorts a, shorts b) {
    return V(packus_epi16)((vi)a, (vi)b);
}

/* A bit for each byte that is above `least`. */
INLINE uint64_t bytes_above(vi bytes, int8_t least) {
    const vi raised = V(adds_epu8)(bytes, V(set1_epi8)((int8_t)(127 - least)));
#if LANES == 16
    return _mm512_movepi8_mask(raised);
#else
    return (uint32_t)V(movemask_epi8)(raised);
#endif
}

#endif
