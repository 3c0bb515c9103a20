/* Down a column of an upright picture, each pixel mixes the same columns of texels with the same
 * weights. So each row of texels is mixed along x once, for all the pixels that read it. */
#ifndef SCONCE_LIGHT_PICTURE_UPRIGHT_H
#define SCONCE_LIGHT_PICTURE_UPRIGHT_H

#include "light/picture_texels.h"
#include "light/picture_view.h"

INLINE word_picker picker_of_pairs(taps across, int32_t width) {
    const double least = lesser(across.first[0], across.first[REAL_LANES - 1]);
    const double most = greater(across.second[0], across.second[REAL_LANES - 1]);
    const real_bits texels = whole_numbers(across.first) | whole_numbers(across.second) << 32;
    return picker_for(vi_left((vi)texels, 2), 4 * (int32_t)least, 4 * (int32_t)most, width);
}

/* It gives pairs for each row of texels, and weights for just one row of pixels. */
INLINE void fetch_upright(const picture_view *placed, const upright_rows *down, int32_t x,
                          row_range rows, column_texels *out) {
    word_picker pickers[COLUMN_REALS];
    real left[COLUMN_REALS];
#pragma GCC unroll 2
    for (int32_t k = 0; k < COLUMN_REALS; k++) {
        const axis_taps across = taps_of_columns(placed, x + k * REAL_LANES);
        pickers[k] = picker_of_pairs(across.between, placed->reader.across.readable);
        out->across_weight[k] = across.between.weight;
        left[k] = across.left;
    }
    const row_range places = texel_rows_under(down, rows);
    texel_pairs *pairs = out->pairs;
    for (int32_t place = places.first; place < places.end; place++) {
        const uint8_t *const texels = down->texels[place];
        *pairs++ = (texel_pairs)pick_words(pickers[0], texels);
        *pairs++ = (texel_pairs)pick_words(pickers[1], texels);
    }
    out->pair_count = reals_in(places);
    out->is_whole = down->left[rows.first] == 1 && down->left[rows.end - 1] == 1 &&
                    !lanes_passing(is_less(real_min(left[0], left[1]), real_of(1)));
    for (int32_t i = 0; !out->is_whole && i < reals_in(rows); i++)
        out->left[i] = left[i % COLUMN_REALS] * down->left[rows.first + i / COLUMN_REALS];
}

INLINE void filter_upright(const upright_rows *down, row_range rows, const column_texels *texels,
                           int32_t channel, real *restrict out) {
    const row_range places = texel_rows_under(down, rows);
    const real weights[COLUMN_REALS] = {texels->across_weight[0], texels->across_weight[1]};
    real across[2 * STRIP_ROWS][COLUMN_REALS];
    const texel_pairs *pairs = texels->pairs;
    for (int32_t place = places.first; place < places.end; place++)
        for (int32_t k = 0; k < COLUMN_REALS; k++)
            across[place][k] = mixed_pair(*pairs++, channel, weights[k]);
    for (int32_t row = rows.first; row < rows.end; row++)
        for (int32_t k = 0; k < COLUMN_REALS; k++)
            *out++ = mixed(across[down->upper[row]][k], across[down->lower[row]][k],
                           real_of(down->lower_weight[row]));
}

#endif
