/* The operations of real.h with a number in each lane. Include that file, which picks this one. */
#ifndef SCONCE_SIMD_REAL_VECTOR_H
#define SCONCE_SIMD_REAL_VECTOR_H

#include "simd/lanes.h"

#define REAL_LANES (LANES / 2)

typedef double real __attribute__((vector_size(8 * REAL_LANES)));
typedef uint64_t real_bits __attribute__((vector_size(8 * REAL_LANES)));
typedef uint32_t real_word __attribute__((vector_size(4 * REAL_LANES)));
typedef float narrow_real __attribute__((vector_size(4 * REAL_LANES)));
typedef int32_t signed_word __attribute__((vector_size(4 * REAL_LANES)));

INLINE real real_of(double value) {
    return (real)vd_all(value);
}

#if LANES == 16

typedef __mmask8 real_test;
#define COMPARE(a, b, test) _mm512_cmp_pd_mask((vd)(a), (vd)(b), _CMP_##test##_OQ)

INLINE real choose(real_test test, real if_so, real if_not) {
    return (real)_mm512_mask_blend_pd(test, (vd)if_not, (vd)if_so);
}

INLINE real real_of_word(real_word word) {
    return (real)_mm512_cvtepi32_pd((__m256i)word);
}

#elif LANES == 8

typedef vd real_test;
#define COMPARE(a, b, test) simde_mm256_cmp_pd((vd)(a), (vd)(b), SIMDE_CMP_##test##_OQ)

INLINE real choose(real_test test, real if_so, real if_not) {
    return (real)simde_mm256_blendv_pd((vd)if_not, (vd)if_so, test);
}

INLINE real real_of_word(real_word word) {
    return (real)simde_mm256_cvtepi32_pd((simde__m128i)word);
}

#else

typedef vd real_test;
#define COMPARE_LT simde_mm_cmplt_pd
#define COMPARE_LE simde_mm_cmple_pd
#define COMPARE_EQ simde_mm_cmpeq_pd
#define COMPARE(a, b, test) COMPARE_##test((vd)(a), (vd)(b))

INLINE real choose(real_test test, real if_so, real if_not) {
    return (real)simde_mm_or_pd(simde_mm_and_pd(test, (vd)if_so),
                                simde_mm_andnot_pd(test, (vd)if_not));
}

INLINE real real_of_word(real_word word) {
    return (real)simde_mm_cvtepi32_pd(simde_mm_cvtsi64_si128((int64_t)word));
}

#endif

INLINE real_test is_less(real a, real b) {
    return COMPARE(a, b, LT);
}

INLINE real_test is_at_most(real a, real b) {
    return COMPARE(a, b, LE);
}

INLINE real_test is_equal(real a, real b) {
    return COMPARE(a, b, EQ);
}

INLINE real real_min(real a, real b) {
    return (real)V(min_pd)((vd)a, (vd)b);
}

INLINE real real_max(real a, real b) {
    return (real)V(max_pd)((vd)a, (vd)b);
}

/* It may or may not be fused, so it is not for the definition. */
INLINE real real_mad(real a, real b, real c) {
#if LANES > 4
    return (real)V(fmadd_pd)((vd)a, (vd)b, (vd)c);
#else
    return a * b + c;
#endif
}

/* A bit for each lane. */
INLINE uint32_t lanes_passing(real_test test) {
#if LANES == 16
    return test;
#else
    return (uint32_t)V(movemask_pd)(test);
#endif
}

INLINE real real_sqrt(real a) {
    return (real)V(sqrt_pd)((vd)a);
}

INLINE real real_floor(real a) {
#if LANES > 4
    return (real)vd_floor((vd)a);
#else /* SSE2 has no floor. From 2^52 up, every number is whole. */
    const real_bits sign = (real_bits)a & (UINT64_C(1) << 63);
    const real rounder = (real)((real_bits)real_of(0x1p52) | sign), nearest = a + rounder - rounder;
    return choose(is_less((real)((real_bits)a ^ sign), real_of(0x1p52)),
                  choose(is_less(a, nearest), nearest - 1.0, nearest), a);
#endif
}

INLINE real_word truncated(real a) {
    return (real_word) __builtin_convertvector(a, signed_word);
}

INLINE real_word word_min(real_word word, int32_t most) {
    const signed_word excess = (signed_word)word - most;
    return (real_word)((excess & excess >> 31) + most);
}

INLINE double first_lane(real a) {
    return a[0];
}

/* Whole numbers from 0 to 2^52, as integers. */
INLINE real_bits whole_numbers(real a) {
    return (real_bits)(a + 0x1p52) - (real_bits)real_of(0x1p52);
}

INLINE real_word gather_words(const void *base, real offsets) {
    const real_bits at = whole_numbers(offsets);
    real_word words = {0};
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < REAL_LANES; lane++) {
        uint32_t word;
        memcpy(&word, (const char *)base + at[lane], sizeof word);
        words[lane] = word;
    }
    return words;
}

INLINE real gather_floats(const void *base, real offsets) {
    return __builtin_convertvector((narrow_real)gather_words(base, offsets), real);
}

INLINE real gather_reals(const void *base, real offsets) {
    const real_bits at = whole_numbers(offsets);
    double values[REAL_LANES];
    for (int32_t lane = 0; lane < REAL_LANES; lane++)
        memcpy(&values[lane], (const char *)base + at[lane], sizeof *values);
    real reals;
    memcpy(&reals, values, sizeof reals);
    return reals;
}

/* The pixel of each lane, from `first`. */
INLINE real counting_reals(int32_t first) {
    static const double numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    real lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes + (double)first;
}

/* The first `count` words of a row, or all that fit, touching no memory past them. */

INLINE real_word load_words(const uint8_t *row, int32_t count) {
    real_word words = {0};
    if (count >= REAL_LANES)
        memcpy(&words, row, sizeof words);
    else
        memcpy(&words, row, 4 * (size_t)count);
    return words;
}

INLINE void store_words(uint8_t *row, int32_t count, real_word words) {
    if (count >= REAL_LANES)
        memcpy(row, &words, sizeof words);
    else
        memcpy(row, &words, 4 * (size_t)count);
}

INLINE real load_reals(const double *values) {
    real reals;
    memcpy(&reals, values, sizeof reals);
    return reals;
}

INLINE void store_reals(double *values, real reals) {
    memcpy(values, &reals, sizeof reals);
}

INLINE void store_as_floats(float *values, real reals) {
    const narrow_real floats = __builtin_convertvector(reals, narrow_real);
    memcpy(values, &floats, sizeof floats);
}

INLINE vf vf_of_reals(real low, real high) {
#if LANES == 16
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps((vd)low)),
                              _mm512_cvtpd_ps((vd)high), 1);
#elif LANES == 8
    return simde_mm256_set_m128(simde_mm256_cvtpd_ps((vd)high), simde_mm256_cvtpd_ps((vd)low));
#else
    return simde_mm_movelh_ps(simde_mm_cvtpd_ps((vd)low), simde_mm_cvtpd_ps((vd)high));
#endif
}

INLINE real load_floats(const float *values) {
    narrow_real floats;
    memcpy(&floats, values, sizeof floats);
#if LANES == 16
    return (real)_mm512_cvtps_pd((__m256)floats);
#elif LANES == 8
    return (real)simde_mm256_cvtps_pd((simde__m128)floats);
#else
    return __builtin_convertvector(floats, real);
#endif
}

#endif
