/* Powers and trigonometry of our own. C libraries differ in their last bits, and the picture must
 * not. These are plain series, good to about 15 digits, which is far inside the margin for ties. */
#ifndef SCONCE_CORE_ELEMENTARY_H
#define SCONCE_CORE_ELEMENTARY_H

#include "simd/real.h"

#define PI 3.14159265358979323846
#define LN_2 0.69314718055994530942
#define LOG2_E 1.44269504088896340736

/* Adding this to a number under 2^51 leaves its nearest whole number in the low bits. */
#define ROUNDER 0x1.8p52

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

/* terms[0] + terms[1] * x + ..., for an even count. The even and the odd terms are summed apart, so
 * that the CPU can work on both at once. */
REAL_INLINE real series(real x, const double *terms, int32_t count) {
    const real squared = x * x;
    real even = real_of(terms[count - 2]), odd = real_of(terms[count - 1]);
#pragma GCC unroll 16
    for (int32_t i = count - 4; i >= 0; i -= 2) {
        even = even * squared + terms[i];
        odd = odd * squared + terms[i + 1];
    }
    return even + odd * x;
}

/* 1, 1/3, 1/5 and so on: atanh(s) / s in powers of s^2, and atan(s) / s in powers of -s^2. */
static const double ODD_RECIPROCALS[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,
                                         1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19,
                                         1.0 / 21, 1.0 / 23, 1.0 / 25, 1.0 / 27, 1.0 / 29,
                                         1.0 / 31, 1.0 / 33, 1.0 / 35, 1.0 / 37, 1.0 / 39};

/* log2 and exp2 each have three steps: they split their argument, sum a series, and put the parts
 * together. A caller with many arguments can give each step a loop of its own, which is faster. */

typedef struct split_number {
    real outer;  /* the logarithm's whole part, or half the power of two */
    real within; /* what the series takes */
} split_number;

REAL_INLINE split_number split_for_log2(real x) {
    const uint64_t one = (uint64_t)EXPONENT_BIAS << FRACTION_BITS, root_half = 0x3fe6a09e667f3bcd;
    const real_bits exponent = (bits_of_real(x) + (one - root_half)) >> FRACTION_BITS;
    const real m = real_of_bits(bits_of_real(x) - (exponent << FRACTION_BITS) + one);
    return (split_number){real_of_bits(exponent + bits_of_real(real_of(ROUNDER))) -
                              (ROUNDER + EXPONENT_BIAS),
                          (m - 1.0) / (m + 1.0)}; /* m is from 0.71 to 1.41 */
}

REAL_INLINE real log2_series(real s) {
    return s * (2 * LOG2_E) * series(s * s, ODD_RECIPROCALS, 10);
}

/* For a normal x above 0. Infinity gives 1024. */
REAL_INLINE real real_log2(real x) {
    const split_number parts = split_for_log2(x);
    return parts.outer + log2_series(parts.within);
}

/* Half the power of two is 0 at the bottom and infinite at the top. */
REAL_INLINE split_number split_for_exp2(real y) {
    y = limited(y, real_of(-1022), real_of(1025));
    const real rounded = y + ROUNDER;
    return (split_number){
        real_of_bits((bits_of_real(rounded) + (uint64_t)(EXPONENT_BIAS - 1)) << FRACTION_BITS),
        (y - (rounded - ROUNDER)) * LN_2};
}

/* Twice e^x. */
REAL_INLINE real exp2_series(real x) {
    static const double terms[] = {1,
                                   1,
                                   1.0 / 2,
                                   1.0 / 6,
                                   1.0 / 24,
                                   1.0 / 120,
                                   1.0 / 720,
                                   1.0 / 5040,
                                   1.0 / 40320,
                                   1.0 / 362880,
                                   1.0 / 3628800,
                                   1.0 / 39916800,
                                   1.0 / 479001600,
                                   1.0 / 6227020800};
    return 2.0 * series(x, terms, 14);
}

/* A result under 2^-1022 is 0: subnormals are slow, and no light is that faint. */
REAL_INLINE real real_exp2(real y) {
    const split_number parts = split_for_exp2(y);
    return exp2_series(parts.within) * parts.outer;
}

/* For a finite, normal x above 0 and a finite y. */
REAL_INLINE real real_power(real x, real y) {
    return real_exp2(y * real_log2(x));
}

/* sin(x - half_turns * pi), which lies within pi / 2 of 0, negated if `count` is odd. */
REAL_INLINE real reduced_sine(real x, real half_turns, real count) {
    static const double terms[] = {1,
                                   1.0 / 6,
                                   1.0 / 120,
                                   1.0 / 5040,
                                   1.0 / 362880,
                                   1.0 / 39916800,
                                   1.0 / 6227020800,
                                   1.0 / 1307674368000,
                                   1.0 / 355687428096000,
                                   1.0 / 121645100408832000.0,
                                   1.0 / 51090942171709440000.0,
                                   1.0 / 25852016738884976640000.0};
    /* Pi in parts so short that their products are exact, for x up to 10^9. */
    const real rest = x - half_turns * 0x1.921fbp1 - half_turns * 0x1.5110bp-21 -
                      half_turns * 0x1.18469898cc517p-43;
    const real angle = limited(rest, real_of(-1.6), real_of(1.6));
    const real sign = 1.0 - 2.0 * (count - 2.0 * real_floor(count * 0.5));
    return limited(sign * angle * series(-angle * angle, terms, 12), real_of(-1), real_of(1));
}

REAL_INLINE real real_sin(real x) {
    const real half_turns = real_floor(x * (1 / PI) + 0.5);
    return reduced_sine(x, half_turns, half_turns);
}

REAL_INLINE real real_cos(real x) {
    const real half_turns = real_floor(x * (1 / PI));
    return -reduced_sine(x, half_turns + 0.5, half_turns);
}

/* For a y of 0 or more. It is 0 at the origin. */
REAL_INLINE real real_atan2(real y, real x) {
    const real low = real_min(y, real_abs(x)), high = real_max(y, real_abs(x));
    /* Past an angle of pi / 8, go back from pi / 4. */
    const real_test is_wide = is_less(high * 0.41421356, low);
    const real t = choose(is_wide, low - high, low) /
                   choose(is_wide, low + high, real_max(high, real_of(0x1p-1022)));
    const real narrow =
        choose(is_wide, real_of(PI / 4), real_of(0)) + t * series(-t * t, ODD_RECIPROCALS, 20);
    const real acute = choose(is_less(real_abs(x), y), PI / 2 - narrow, narrow);
    return choose(is_less(x, real_of(0)), PI - acute, acute);
}

#endif
