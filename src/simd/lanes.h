/* Vectors of LANES pixels, whatever the width. Only the files of this folder know it.
 *
 * vf holds floats, vi 32-bit words (or twice as many 16-bit halves) and vd half as many doubles.
 * V(add_ps) is the SSE operation of that name at this width. Only operations that SIMDe gives
 * exactly on every CPU are used, but for vf_mad, which may or may not be fused. */
#ifndef SCONCE_SIMD_LANES_H
#define SCONCE_SIMD_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A file that is not built for an instruction set gets the narrowest vectors. */
#ifdef SIMD_LANES
#define LANES SIMD_LANES
#else
#define LANES 4
#ifdef __clang__ /* SIMDe's plain C asks for vectorized loops, which such a CPU may not have */
#pragma clang diagnostic ignored "-Wpass-failed"
#define SIMDE_NO_CHECK_IMMEDIATE_CONSTANT
#endif
#endif

#define INLINE static inline __attribute__((always_inline))

#if LANES == 16 /* SIMDe's AVX-512 lacks conversions, gathers and masked stores */
#include <immintrin.h>
#define V(name) _mm512_##name
#define V_BITS(name) _mm512_##name##_si512
typedef __m512 vf;
typedef __m512i vi;
typedef __m512d vd;
#elif LANES == 8
#include <simde/x86/avx2.h>
#include <simde/x86/fma.h>
#define V(name) simde_mm256_##name
#define V_BITS(name) simde_mm256_##name##_si256
typedef simde__m256 vf;
typedef simde__m256i vi;
typedef simde__m256d vd;
#else
#ifdef __wasm_simd128__
/* WebAssembly has one type of vector, of integers, on which + and * would not be those of floats.
 * So SIMDe is made to take floats for SSE's type, and doubles for SSE2's two. */
#include <wasm_simd128.h>
#define v128_t __f32x4
#include <simde/x86/sse.h>
#undef v128_t
#define v128_t __f64x2
#include <simde/x86/sse2.h>
#undef v128_t
typedef __i64x2 vi;
#endif
#include <simde/x86/sse4.1.h>
#define V(name) simde_mm_##name
#define V_BITS(name) simde_mm_##name##_si128
typedef simde__m128 vf;
typedef simde__m128d vd;
#ifndef __wasm_simd128__
typedef simde__m128i vi;
#endif
#endif

enum { ALL_LANES = (1 << LANES) - 1 };

/* --- The same at every width --- */

INLINE vf vf_all(float value) {
    return V(set1_ps)(value);
}

INLINE vd vd_all(double value) {
    return V(set1_pd)(value);
}

INLINE vi vi_all(uint32_t word) {
    return V(set1_epi32)((int32_t)word);
}

INLINE vi vi_halves(int32_t low, int32_t high) {
    return vi_all((uint32_t)low | (uint32_t)high << 16);
}

INLINE vi vi_load(const void *words) {
    vi v;
    memcpy(&v, words, sizeof v);
    return v;
}

INLINE void vi_store(void *words, vi v) {
    memcpy(words, &v, sizeof v);
}

INLINE vi vi_and(vi a, vi b) {
    return V_BITS(and)(a, b);
}

INLINE vi vi_or(vi a, vi b) {
    return V_BITS(or)(a, b);
}

typedef uint32_t vi_words __attribute__((vector_size(sizeof(vi))));

INLINE vi vi_left(vi v, int32_t bits) {
    return (vi)((vi_words)v << bits);
}

INLINE vi vi_right(vi v, int32_t bits) {
    return (vi)((vi_words)v >> bits);
}

INLINE vi bits_of(vf v) {
    return V_BITS(castps)(v);
}

INLINE vf vf_of_bits(vi bits) {
    vf v;
    memcpy(&v, &bits, sizeof v);
    return v;
}

INLINE vf vf_load(const float *values) {
    return vf_of_bits(vi_load(values));
}

INLINE void vf_store(float *values, vf v) {
    vi_store(values, bits_of(v));
}

INLINE vi lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(numbers);
}

/* --- Each width in its own way ---
 *
 * vf_mad(a, b, c)           a * b + c
 * vf_where_positive(t, v)   v where t > 0, else 0
 * vi_less(a, b)             all ones where a < b
 * vd_low, vd_high           half of the words, as doubles
 * vi_truncated(low, high)   the reverse
 * vi_reversed               the lanes in the opposite order
 * vf_look_up                a table's lanes, by the low bits of each index; not at 128 bits
 * vf_each_quarter           four floats, in each 128-bit part
 * vi_gather                 words at byte offsets
 * vi_load_first, vi_store_first   the first `count` words, touching no memory past them */

#if LANES == 16

INLINE vf vf_mad(vf a, vf b, vf c) {
    return _mm512_fmadd_ps(a, b, c);
}

INLINE vf vf_where_positive(vf test, vf v) {
    return _mm512_maskz_mov_ps(_mm512_cmp_ps_mask(test, vf_all(0), _CMP_GT_OQ), v);
}

INLINE vi vi_less(vi a, vi b) {
    return _mm512_movm_epi32(_mm512_cmplt_epi32_mask(a, b));
}

INLINE vd vd_floor(vd v) {
    return _mm512_floor_pd(v);
}

INLINE vd vd_low(vi v) {
    return _mm512_cvtepi32_pd(_mm512_castsi512_si256(v));
}

INLINE vd vd_high(vi v) {
    return _mm512_cvtepi32_pd(_mm512_extracti64x4_epi64(v, 1));
}

INLINE vi vi_truncated(vd low, vd high) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvttpd_epi32(low)),
                              _mm512_cvttpd_epi32(high), 1);
}

INLINE vi vi_reversed(vi v) {
    return _mm512_permutexvar_epi32(V(sub_epi32)(vi_all(LANES - 1), lane_numbers()), v);
}

INLINE vf vf_look_up(vf table, vi indices) {
    return _mm512_permutexvar_ps(indices, table);
}

INLINE vf vf_each_quarter(const float four[4]) {
    return _mm512_broadcast_f32x4(_mm_loadu_ps(four));
}

INLINE vi vi_load_first(const uint8_t *words, int32_t count) {
    return _mm512_maskz_loadu_epi32((__mmask16)((1 << count) - 1), words);
}

INLINE void vi_store_first(uint8_t *words, int32_t count, vi v) {
    if (__builtin_expect(count == LANES, 1)) /* a masked store is slow across cache lines */
        vi_store(words, v);
    else
        _mm512_mask_storeu_epi32(words, (__mmask16)((1 << count) - 1), v);
}

#else

INLINE vf vf_where_positive(vf test, vf v) {
    return vf_of_bits(vi_and(V(cmpgt_epi32)(bits_of(test), vi_all(0)), bits_of(v)));
}

INLINE vi vi_less(vi a, vi b) {
    return V(cmpgt_epi32)(b, a);
}

INLINE vi vi_load_first(const uint8_t *words, int32_t count) {
    if (count == LANES)
        return vi_load(words);
    uint32_t padded[LANES] = {0};
    memcpy(padded, words, 4 * (size_t)count);
    return vi_load(padded);
}

INLINE void vi_store_first(uint8_t *words, int32_t count, vi v) {
    uint32_t all[LANES];
    vi_store(count == LANES ? (void *)words : all, v);
    if (count < LANES)
        memcpy(words, all, 4 * (size_t)count);
}

#endif
#if LANES == 8

INLINE vf vf_mad(vf a, vf b, vf c) {
    return simde_mm256_fmadd_ps(a, b, c);
}

INLINE vd vd_floor(vd v) {
    return simde_mm256_floor_pd(v);
}

INLINE vd vd_low(vi v) {
    return simde_mm256_cvtepi32_pd(simde_mm256_castsi256_si128(v));
}

INLINE vd vd_high(vi v) {
    return simde_mm256_cvtepi32_pd(simde_mm256_extracti128_si256(v, 1));
}

INLINE vi vi_truncated(vd low, vd high) {
    return simde_mm256_set_m128i(simde_mm256_cvttpd_epi32(high), simde_mm256_cvttpd_epi32(low));
}

INLINE vi vi_reversed(vi v) {
    return simde_mm256_permutevar8x32_epi32(v, V(sub_epi32)(vi_all(LANES - 1), lane_numbers()));
}

INLINE vf vf_look_up(vf table, vi indices) {
    return simde_mm256_permutevar8x32_ps(table, indices);
}

INLINE vf vf_each_quarter(const float four[4]) {
    return simde_mm256_set_m128(simde_mm_loadu_ps(four), simde_mm_loadu_ps(four));
}

#elif LANES == 4

INLINE vf vf_mad(vf a, vf b, vf c) {
    return simde_mm_add_ps(simde_mm_mul_ps(a, b), c);
}

INLINE vd vd_low(vi v) {
    return simde_mm_cvtepi32_pd(v);
}

INLINE vd vd_high(vi v) {
    return simde_mm_cvtepi32_pd(simde_mm_unpackhi_epi64(v, v));
}

/* SSE2 has no floor. This one is for values that fit a word. */
INLINE vd vd_floor(vd v) {
    const vd whole = vd_low(simde_mm_cvttpd_epi32(v));
    return simde_mm_sub_pd(whole, simde_mm_and_pd(simde_mm_cmpgt_pd(whole, v), vd_all(1)));
}

INLINE vi vi_truncated(vd low, vd high) {
    return simde_mm_unpacklo_epi64(simde_mm_cvttpd_epi32(low), simde_mm_cvttpd_epi32(high));
}

INLINE vi vi_reversed(vi v) {
    return simde_mm_shuffle_epi32(v, 0x1b);
}

INLINE vf vf_each_quarter(const float four[4]) {
    return vf_load(four);
}

#endif

/* Plain loads: gather instructions are slower on AMD's CPUs and on many of Intel's. */
INLINE vi vi_gather(const uint8_t *base, vi offsets) {
    int32_t at[LANES];
    uint32_t words[LANES];
    vi_store(at, offsets);
    for (int32_t lane = 0; lane < LANES; lane++)
        memcpy(&words[lane], base + at[lane], 4);
    return vi_load(words);
}

/* Reads words at the same byte offsets from many rows. */
typedef struct word_picker {
    vi offsets;
    int32_t start; /* if not negative, they all lie in the vector from this byte */
} word_picker;

/* For rows of `count` words. `least` and `most` are the offsets' extremes. */
INLINE word_picker picker_for(vi offsets, int32_t least, int32_t most, int32_t count) {
    const int32_t last_start = 4 * (count - LANES), start = least < last_start ? least : last_start;
    return (word_picker){offsets, most - start < 4 * LANES ? start : -1};
}

INLINE vi pick_words(word_picker picker, const uint8_t *row) {
#if LANES > 4 /* near neighbours are one load and a permute */
    if (picker.start >= 0)
        return bits_of(
            vf_look_up(vf_of_bits(vi_load(row + picker.start)),
                       vi_right(V(sub_epi32)(picker.offsets, vi_all((uint32_t)picker.start)), 2)));
#endif
    return vi_gather(row, picker.offsets);
}

/* Makes the compiler work an address or a word out once, and keep it in an ordinary register. Left
 * alone, it adds a base and an index in each load, which is slower. */
#define KEEP_IN_REGISTER(value) __asm__("" : "+r"(value))

INLINE vf channel_of(vi pixels, int32_t channel) {
    return V(cvtepi32_ps)(vi_and(vi_right(pixels, 8 * channel), vi_all(255)));
}

INLINE vd vd_clamp(vd v, double low, double high) {
    return V(min_pd)(V(max_pd)(v, vd_all(low)), vd_all(high));
}

/* round(n / 255) in each half, for n up to 255 * 255 + 255. */
INLINE vi halves_over_255(vi n) {
    return V(mulhi_epu16)(V(add_epi16)(n, vi_halves(128, 128)), vi_halves(257, 257));
}

/* The smaller of each pair of unsigned halves. */
INLINE vi halves_min(vi a, vi b) {
#if LANES == 4
    return V(sub_epi16)(a, V(subs_epu16)(a, b));
#else
    return V(min_epu16)(a, b);
#endif
}

/* A pixel's channels as halves: red with blue, and green with alpha. */

INLINE vi red_and_blue(vi pixels) {
    return vi_and(pixels, vi_halves(255, 255));
}

INLINE vi green_and_alpha(vi pixels) {
    return V(srli_epi16)(pixels, 8);
}

INLINE vi opaque_pixels(vi red_blue, vi green_alpha) {
    return vi_or(vi_or(red_blue, V(slli_epi16)(green_alpha, 8)), vi_all(0xff000000));
}

#endif
