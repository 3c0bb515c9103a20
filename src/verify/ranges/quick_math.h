/* Binary32 arithmetic without branches or calls, for loops that a compiler makes vectors of. */
#ifndef SCONCE_VERIFY_RANGES_QUICK_MATH_H
#define SCONCE_VERIFY_RANGES_QUICK_MATH_H

#include "core/geometry.h"

#include <string.h>

/* For a function that is called only on a CPU with these instructions. */
#ifdef SCONCE_HAS_AVX2
#define BUILT_FOR(instructions) __attribute__((target(instructions), flatten))
#else
#define BUILT_FOR(instructions)
#endif

enum { WIDEST = 16 }; /* lanes */

static inline int32_t in_whole_vectors(int32_t count) {
    return (count + WIDEST - 1) / WIDEST * WIDEST;
}

/* About here binary32 has only whole numbers, so adding to it rounds. */
#define WHOLE 0x1.8p23F

static inline float float_of_bits(int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int32_t bits_of_float(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* By its bits, since a choice between floats keeps a loop scalar. */
static inline float zero_unless(bool condition, float value) {
    return float_of_bits(bits_of_float(value) & -(int32_t)condition);
}

/* For a limit above 0. */
static inline float at_most(float value, float limit) {
    return float_of_bits(lesser_int(bits_of_float(value), bits_of_float(limit)));
}

/* No less, and at most an eighth more. */
static inline float about_reciprocal(float value) {
    return float_of_bits((254 << 23) - bits_of_float(value));
}

/* By the series of atanh, about the nearest power of two. */
static inline float quick_log2(float value) {
    enum { ROOT_OF_HALF = 0x3f3504f3, ONE = 127 << 23 };
    const int32_t bits = bits_of_float(value) + (ONE - ROOT_OF_HALF);
    const float near_one = float_of_bits((bits & 0x7fffff) + ROOT_OF_HALF);
    const float t = (near_one - 1) / (near_one + 1), tt = t * t;
    return (float)((bits >> 23) - 127) +
           t * (2.88539008F + tt * (0.961796694F + tt * (0.577078016F + tt * 0.412198583F)));
}

/* By Taylor's series, about the nearest whole number. Below -60 it is 0. */
static inline float quick_exp2(float value) {
    const float shifted = value + WHOLE, f = value - (shifted - WHOLE);
    const uint32_t exponent = (uint32_t)bits_of_float(shifted) + 127;
    const float part =
        1 +
        f * (0.693147181F +
             f * (0.240226507F + f * (0.0555041087F + f * (0.00961812911F + f * 0.00133335581F))));
    return zero_unless(value > -60, part * float_of_bits((int32_t)(exponent << 23)));
}

#endif
