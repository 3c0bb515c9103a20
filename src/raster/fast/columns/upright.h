/* An upright picture, filtered in binary32. Each row of texels is mixed along x once, for all the
 * pixels of the column that read it.
 *
 * Proof. Let u = 2^-24. Which texels are mixed, and their weights, come from the definition's own
 * binary64 steps. As a part of its largest value, a channel then takes at most 3u from mixing along
 * x, 3u from its gain, and 4u from mixing along y. With e = 14u it is raised by e, and is then too
 * high by more than 3u and by less than 2e - 3u. The product of a colour and alpha is too high by
 * less than 4e - 3u. So each has the 3u to spare that codes.h needs. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_UPRIGHT_H
#define SCONCE_RASTER_FAST_COLUMNS_UPRIGHT_H

#include "light/picture_texels.h"
#include "light/picture_view.h"
#include "raster/fast/codes.h"

#define CHANNEL_ERROR (14 * 0x1p-24F)

typedef struct upright_filter {
    vf across[2 * STRIP_ROWS][4]; /* for the column in hand, by a row of texels' place in `rows` */
    picture_view placed;
    upright_rows rows;
    float lower_weight[STRIP_ROWS];
    row_set inside;
} upright_filter;

static inline void open_upright_filter(upright_filter *filter, picture_view placed, pixel_box box) {
    filter->placed = placed;
    filter->inside = 0;
    find_upright_rows(&placed, box, &filter->rows);
    for (int32_t y = box.top; y < box.bottom; y++) {
        const int32_t row = row_in_strip(y);
        filter->lower_weight[row] = (float)filter->rows.lower_weight[row];
        filter->inside |= (row_set)(filter->rows.left[row] > 0) << row;
    }
}

/* Which texels of a row each lane mixes. */
typedef struct texel_taps {
    word_picker first, second;
    vf weight, inside;
} texel_taps;

INLINE word_picker picker_of_texels(real low, real high, int32_t width) {
    const int32_t a = (int32_t)low[0], b = (int32_t)high[REAL_LANES - 1];
    return picker_for(vi_left(vi_truncated((vd)low, (vd)high), 2), 4 * lesser_int(a, b),
                      4 * greater_int(a, b), width);
}

INLINE texel_taps texel_taps_of(const picture_view *placed, int32_t x) {
    const axis_taps low = taps_of_columns(placed, x),
                    high = taps_of_columns(placed, x + REAL_LANES);
    const int32_t width = placed->reader.across.readable;
    return (texel_taps){picker_of_texels(low.between.first, high.between.first, width),
                        picker_of_texels(low.between.second, high.between.second, width),
                        vf_of_reals(low.between.weight, high.between.weight),
                        vf_of_reals(low.left, high.left)};
}

/* Mixes `count` channels from `channel` on, along x, for some rows of the column from x. Each goes
 * from 0 to its gain, and is raised by its error. False if the last is 0 in all their texels. */
INLINE bool mix_across(upright_filter *filter, int32_t x, row_range rows, int32_t channel,
                       int32_t count, const double gain[]) {
    const texel_taps mix = texel_taps_of(&filter->placed, x);
    vf scale[4], lift[4];
    for (int32_t c = 0; c < count; c++) {
        scale[c] = mix.inside * (float)(gain[c] * (1.0 / 255));
        lift[c] = vf_all((float)gain[c] * CHANNEL_ERROR);
    }
    const row_range places = texel_rows_under(&filter->rows, rows);
    vi seen = vi_all(0);
    for (int32_t place = places.first; place < places.end; place++) {
        const vi first = pick_words(mix.first, filter->rows.texels[place]);
        const vi second = pick_words(mix.second, filter->rows.texels[place]);
        seen = vi_or(seen, vi_or(first, second));
#pragma GCC unroll 4
        for (int32_t c = 0; c < count; c++) {
            const vf a = channel_of(first, channel + c), b = channel_of(second, channel + c);
            filter->across[place][c] = vf_mad(vf_mad(b - a, mix.weight, a), scale[c], lift[c]);
        }
    }
    return !has_none_of(seen, 255U << 8 * (channel + count - 1));
}

/* The one numbered c of those channels, in a row of the column. */
INLINE vf mix_down(const upright_filter *filter, int32_t c, int32_t row) {
    const vf upper = filter->across[filter->rows.upper[row]][c];
    return vf_mad(filter->across[filter->rows.lower[row]][c] - upper,
                  vf_all(filter->lower_weight[row]), upper);
}

#endif
