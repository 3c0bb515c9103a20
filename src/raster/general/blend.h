/* The definition's blends, for vectors of a light buffer's words. */
#ifndef SCONCE_RASTER_GENERAL_BLEND_H
#define SCONCE_RASTER_GENERAL_BLEND_H

#include "light/blend.h"
#include "raster/canvas.h"

/* Words of a light buffer with codes added to them, each from 0 to M. */
INLINE vi with_codes(const light_coding *coding, bool in_bytes, vi words, const vi codes[3]) {
    if (in_bytes)
        return V(adds_epu8)(words,
                            vi_or(codes[0], vi_or(vi_left(codes[1], 8), vi_left(codes[2], 16))));
    vi sums = vi_all(UINT32_MAX << 30);
    for (int32_t c = 0; c < 3; c++) {
        const vi sum = V(add_epi32)(vi_and(vi_right(words, 10 * c), vi_all(1023)), codes[c]);
        sums = vi_or(sums, vi_left(halves_min(sum, vi_all((uint32_t)coding->largest[c])), 10 * c));
    }
    return sums;
}

INLINE real_word blended_words(const light_coding *coding, real_word before, const real shares[3],
                               real weight, real offset) {
    const uint32_t bits = (uint32_t)field_bits(coding);
    real_word after = before & spare_bits(coding);
#pragma GCC unroll 3
    for (uint32_t c = 0; c < 3; c++)
        after |= blended_code(coding->blend, coding->largest[c],
                              before >> c * bits & ((1U << bits) - 1), shares[c], weight, offset)
                 << c * bits;
    return after;
}

#endif
