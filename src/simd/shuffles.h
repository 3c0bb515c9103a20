/* Moving bytes and words about.
 *
 * third_bytes          the third bytes of three words, as a pixel with any alpha
 * transpose_quarters   LANES / 4 vectors, as a matrix of 128-bit parts
 * transpose_lanes      LANES vectors, as a matrix of words */
#ifndef SCONCE_SIMD_SHUFFLES_H
#define SCONCE_SIMD_SHUFFLES_H

#include "simd/lanes.h"

#if LANES == 16

INLINE vi third_bytes(const vi words[3]) {
    const vi thirds = _mm512_set4_epi32(0x0e0e0e0e, 0x0a0a0a0a, 0x06060606, 0x02020202);
    const vi red_blue = _mm512_mask_shuffle_epi8(words[2], 0x1111111111111111, words[0], thirds);
    return _mm512_mask_shuffle_epi8(red_blue, 0x2222222222222222, words[1], thirds);
}

INLINE void transpose_quarters(vi v[4]) {
    const vi top_left = _mm512_shuffle_i32x4(v[0], v[1], 0x44);
    const vi top_right = _mm512_shuffle_i32x4(v[2], v[3], 0x44);
    const vi bottom_left = _mm512_shuffle_i32x4(v[0], v[1], 0xee);
    const vi bottom_right = _mm512_shuffle_i32x4(v[2], v[3], 0xee);
    v[0] = _mm512_shuffle_i32x4(top_left, top_right, 0x88);
    v[1] = _mm512_shuffle_i32x4(top_left, top_right, 0xdd);
    v[2] = _mm512_shuffle_i32x4(bottom_left, bottom_right, 0x88);
    v[3] = _mm512_shuffle_i32x4(bottom_left, bottom_right, 0xdd);
}

#elif LANES == 8

INLINE vi third_bytes(const vi words[3]) {
    const vi order = simde_mm256_setr_epi32(0x200, 0x604, 0xa08, 0xe0c, 0x200, 0x604, 0xa08, 0xe0c);
    const vi red_green = simde_mm256_shuffle_epi8(
        simde_mm256_blend_epi16(vi_right(words[0], 16), words[1], 0xaa), order);
    return simde_mm256_blend_epi16(red_green, words[2], 0xaa);
}

INLINE void transpose_quarters(vi v[2]) {
    const vi top = simde_mm256_permute2x128_si256(v[0], v[1], 0x20);
    v[1] = simde_mm256_permute2x128_si256(v[0], v[1], 0x31);
    v[0] = top;
}

#else

INLINE vi third_bytes(const vi words[3]) {
    const vi red_green = vi_or(vi_and(vi_right(words[0], 16), vi_all(0xff)),
                               vi_and(vi_right(words[1], 8), vi_all(0xff00)));
    return vi_or(red_green, vi_and(words[2], vi_all(0xff0000)));
}

INLINE void transpose_quarters(const vi v[1]) {
    (void)v;
}

#endif

INLINE void transpose_lanes(vi v[LANES]) {
    vi parts[4][LANES / 4];
#pragma GCC unroll 4
    for (int32_t i = 0; i < LANES / 4; i++) {
        const vi *four = v + 4 * i;
        const vi low[2] = {V(unpacklo_epi32)(four[0], four[1]),
                           V(unpacklo_epi32)(four[2], four[3])};
        const vi high[2] = {V(unpackhi_epi32)(four[0], four[1]),
                            V(unpackhi_epi32)(four[2], four[3])};
        parts[0][i] = V(unpacklo_epi64)(low[0], low[1]);
        parts[1][i] = V(unpackhi_epi64)(low[0], low[1]);
        parts[2][i] = V(unpacklo_epi64)(high[0], high[1]);
        parts[3][i] = V(unpackhi_epi64)(high[0], high[1]);
    }
#pragma GCC unroll 4
    for (int32_t k = 0; k < 4; k++) {
        transpose_quarters(parts[k]);
        for (int32_t i = 0; i < LANES / 4; i++)
            v[4 * i + k] = parts[k][i];
    }
}

#endif
