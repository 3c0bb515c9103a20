/* The texels that one column of a light's picture reads. */
#ifndef SCONCE_LIGHT_PICTURE_TEXELS_H
#define SCONCE_LIGHT_PICTURE_TEXELS_H

#include "light/column.h"
#include "light/factors/picture.h"

/* For each pixel of a real, the two texels that it mixes along the picture's x. The first is in the
 * low half. */
typedef real_bits texel_pairs;

typedef struct column_texels {
    texel_pairs pairs[2 * SPAN_LENGTH];
    span_row across_weight, down_weight, left;
    int32_t pair_count;
    bool is_whole; /* the picture's sides take nothing away, and `left` is not filled in */
} column_texels;

/* mixed(first, second, weight) in one channel. A byte becomes a number by being put into the
 * fraction of a power of two, at the place where its last bit is worth 1. */
INLINE real mixed_pair(texel_pairs pairs, int32_t channel, real weight) {
    const uint64_t byte = UINT64_C(255) << 8 * channel;
    const real power = real_of((double)(INT64_C(1) << (FRACTION_BITS - 8 * channel)));
    const real first = real_of_bits((pairs & byte) | bits_of_real(power));
    const real second = real_of_bits((pairs >> 32 & byte) | bits_of_real(power));
    return (first - power) + (second - first) * weight;
}

/* Most pictures have far less in them than four channels: one colour with an alpha, or greys. A mix
 * of equal numbers is that number, so such channels need no filter. */
typedef struct texel_summary {
    vi changes;     /* the bits in which others differ from the first */
    uint32_t first; /* one of the texels */
    bool is_grey;
} texel_summary;

enum { COLOR_BITS = 0xffffff };
#define ALPHA_BITS 0xff000000U

INLINE bool has_none_of(vi words, uint32_t bits) {
    return lanes_equal(vi_and(words, vi_all(bits)), vi_all(0)) == ALL_LANES;
}

INLINE bool is_constant(const texel_summary *texels, uint32_t bits) {
    return has_none_of(texels->changes, bits);
}

INLINE bool is_zero(const texel_summary *texels, uint32_t bits) {
    return !(texels->first & bits) && is_constant(texels, bits);
}

INLINE texel_summary summary_of(const column_texels *texels) {
    const texel_pairs *const pairs = texels->pairs;
    const int32_t count = texels->pair_count;
    texel_summary summary = {.first = (uint32_t)pairs[0][0]};
    const texel_pairs first = (texel_pairs)vi_all(summary.first);
    texel_pairs changes = {0}, tints = {0};
    for (int32_t i = 0; i < count; i += 2)
        changes |= (pairs[i] ^ first) | (pairs[i + 1] ^ first);
    summary.changes = (vi)changes;
    for (int32_t i = 0, end = is_constant(&summary, COLOR_BITS) ? 1 : count; i < end; i++)
        tints |= pairs[i] ^ pairs[i] >> 8;
    summary.is_grey = has_none_of((vi)tints, COLOR_BITS >> 8);
    return summary;
}

#endif
