/* The numbers that the definition is written in. In an ordinary file a `real` is one binary64
 * number. In a file that is built for an instruction set it has a number in each of REAL_LANES
 * lanes, so both compile the very same arithmetic. Each operation is exact or correctly rounded, so
 * every CPU gets the same bits.
 *
 * Code written in these may use + - * / and, on words, the bit operators. It has `choose` in place
 * of a branch. */
#ifndef SCONCE_SIMD_REAL_H
#define SCONCE_SIMD_REAL_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define REAL_INLINE static inline __attribute__((always_inline))

#ifdef SIMD_LANES
#include "simd/real_vector.h"
#else
#define REAL_LANES 1

typedef double real;
typedef bool real_test;
typedef uint64_t real_bits;
typedef uint32_t real_word;

REAL_INLINE real real_of(double value) {
    return value;
}

/* A test is false where either side is a NaN. */

REAL_INLINE real_test is_less(real a, real b) {
    return a < b;
}

REAL_INLINE real_test is_at_most(real a, real b) {
    return a <= b;
}

REAL_INLINE real_test is_equal(real a, real b) {
    return a == b;
}

REAL_INLINE real choose(real_test test, real if_so, real if_not) {
    return test ? if_so : if_not;
}

/* These two are not for NaNs. */

REAL_INLINE real real_min(real a, real b) {
    return a < b ? a : b;
}

REAL_INLINE real real_max(real a, real b) {
    return a > b ? a : b;
}

REAL_INLINE real real_sqrt(real a) {
    return sqrt(a);
}

REAL_INLINE real real_floor(real a) {
    return floor(a);
}

/* Words hold whole numbers from 0 to 2^31 - 1, or pixels. */

REAL_INLINE real real_of_word(real_word word) {
    return (int32_t)word;
}

REAL_INLINE real_word truncated(real a) {
    return (real_word)(int32_t)a;
}

REAL_INLINE real_word word_min(real_word word, int32_t most) {
    return (int32_t)word < most ? word : (real_word)most;
}

/* For a real that is the same in every lane. */
REAL_INLINE double first_lane(real a) {
    return a;
}

/* What lies so many bytes on from `base`. */

REAL_INLINE real_word gather_words(const void *base, real offset) {
    real_word word;
    memcpy(&word, (const char *)base + (size_t)offset, sizeof word);
    return word;
}

REAL_INLINE real gather_floats(const void *base, real offset) {
    float value;
    memcpy(&value, (const char *)base + (size_t)offset, sizeof value);
    return value;
}

REAL_INLINE real gather_reals(const void *base, real offset) {
    real value;
    memcpy(&value, (const char *)base + (size_t)offset, sizeof value);
    return value;
}

/* A bit for each lane. */
REAL_INLINE uint32_t lanes_passing(real_test test) {
    return test;
}

/* `first` in the first lane, one more in the next, and so on. */
REAL_INLINE real counting_reals(int32_t first) {
    return first;
}

/* These move a number for each lane, from or to memory that need not be aligned. */

REAL_INLINE real load_reals(const double *values) {
    return *values;
}

REAL_INLINE void store_reals(double *values, real reals) {
    *values = reals;
}

REAL_INLINE real load_floats(const float *values) {
    return *values;
}

REAL_INLINE void store_as_floats(float *values, real reals) {
    *values = (float)reals;
}

/* These touch no more than `count` words, which is 1 or more. */

REAL_INLINE real_word load_words(const uint8_t *row, int32_t count) {
    (void)count;
    return gather_words(row, 0);
}

REAL_INLINE void store_words(uint8_t *row, int32_t count, real_word words) {
    (void)count;
    memcpy(row, &words, sizeof words);
}

#endif

/* These two take an array of reals as one row of numbers. */

REAL_INLINE void set_lane(real *reals, int32_t n, double value) {
    memcpy((char *)reals + sizeof value * (uint32_t)n, &value, sizeof value);
}

REAL_INLINE double lane_of(const real *reals, int32_t n) {
    double value;
    memcpy(&value, (const char *)reals + sizeof value * (uint32_t)n, sizeof value);
    return value;
}

typedef struct real_point {
    real x, y;
} real_point;

REAL_INLINE real mixed(real a, real b, real share_of_b) {
    return a + (b - a) * share_of_b;
}

REAL_INLINE real_bits bits_of_real(real a) {
    real_bits bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

REAL_INLINE real real_of_bits(real_bits bits) {
    real a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

REAL_INLINE real real_abs(real a) {
    return real_of_bits(bits_of_real(a) & (UINT64_MAX >> 1));
}

/* Not for NaNs. */
REAL_INLINE real real_clamp(real a, double low, double high) {
    return real_min(real_max(a, real_of(low)), real_of(high));
}

/* The same, but a NaN stays one. */
REAL_INLINE real limited(real a, real low, real high) {
    a = choose(is_less(a, low), low, a);
    return choose(is_less(high, a), high, a);
}

#endif
