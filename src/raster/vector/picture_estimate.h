/* A light's upright picture, filtered in binary32 down a column. */
#ifndef SCONCE_RASTER_VECTOR_PICTURE_ESTIMATE_H
#define SCONCE_RASTER_VECTOR_PICTURE_ESTIMATE_H

#include "raster/vector/column_terms.h"

/* Absolute, in a channel times alpha, each from 0 to 1. */
#define PICTURE_ERROR (16 * ROUNDING)

/* The same in one channel, of its gain. */
#define CHANNEL_ERROR (12 * ROUNDING)

/* Which texels of a row each lane mixes. */
typedef struct texel_taps {
    vi first, second; /* in bytes */
    vf weight, inside;
} texel_taps;

INLINE texel_taps texel_taps_of(const row_terms *rows, const light_column *column) {
    const light_shape *shape = rows->strip->light->shape;
    real t[2];
    taps across[2];
    for (int32_t half = 0; half < 2; half++) {
        t[half] = picture_place(column_points(rows, column, half), NUDGE_X, rows->space.centre.x,
                                rows->space.x_axis.x);
        across[half] =
            taps_at(t[half] * (double)shape->picture.width, shape->picture.width, shape->filter);
    }
    const vi first = vi_truncated((vd)across[0].first, (vd)across[1].first);
    const vi second = vi_truncated((vd)across[0].second, (vd)across[1].second);
    return (texel_taps){vi_left(first, 2), vi_left(second, 2),
                        vf_of_reals(across[0].weight, across[1].weight),
                        vf_of_reals(within_unit(t[0]), within_unit(t[1]))};
}

/* One row of the picture, filtered along the screen's x. */
typedef struct texel_row {
    vf channels[4];
    int32_t y;
} texel_row;

INLINE texel_row texel_row_at(const sconce_image *picture, const texel_taps *across, int32_t y) {
    const vi first = vi_look_up(sconce_image_at(picture, 0, y), picture->width, across->first);
    const vi second = vi_look_up(sconce_image_at(picture, 0, y), picture->width, across->second);
    texel_row row;
    row.y = y;
#pragma GCC unroll 4
    for (int32_t c = 0; c < 4; c++)
        row.channels[c] = vf_mad(channel_of(second, c) - channel_of(first, c), across->weight,
                                 channel_of(first, c));
    return row;
}

/* A row of texels is filtered once for all the pixels that read it. */
typedef struct column_filter {
    texel_taps across;
    vf scale[4], lift[4];
    vf top[4], slope[4]; /* from the upper row to the lower */
    texel_row lower;
    sconce_image picture;
    int32_t upper_y;
} column_filter;

/* It gives each channel from 0 to 1, plus `lift`, and each colour times its gain. */
INLINE column_filter filter_for(const row_terms *rows, const light_column *column, const vf gain[3],
                                float lift) {
    column_filter filter = {.picture = rows->strip->light->shape->picture,
                            .across = texel_taps_of(rows, column),
                            .upper_y = -1,
                            .lower.y = -1};
#pragma GCC unroll 4
    for (int32_t c = 0; c < 4; c++) {
        filter.scale[c] = (c < 3 ? gain[c] : filter.across.inside) * (1.0F / 255);
        filter.lift[c] = (c < 3 ? gain[c] : vf_all(1)) * lift;
    }
    return filter;
}

INLINE void move_filter(column_filter *filter, int32_t upper_y, int32_t lower_y) {
    const texel_row upper = filter->lower.y == upper_y
                                ? filter->lower
                                : texel_row_at(&filter->picture, &filter->across, upper_y);
    filter->upper_y = upper_y;
    filter->lower =
        lower_y == upper_y ? upper : texel_row_at(&filter->picture, &filter->across, lower_y);
#pragma GCC unroll 4
    for (int32_t c = 0; c < 4; c++) {
        filter->top[c] = vf_mad(upper.channels[c], filter->scale[c], filter->lift[c]);
        filter->slope[c] = (filter->lower.channels[c] - upper.channels[c]) * filter->scale[c];
    }
}

INLINE void filter_row(column_filter *filter, const row_terms *rows, uint32_t row, vf channels[4]) {
    if (filter->upper_y != rows->upper_texel[row] || filter->lower.y != rows->lower_texel[row])
        move_filter(filter, rows->upper_texel[row], rows->lower_texel[row]);
#pragma GCC unroll 4
    for (int32_t c = 0; c < 4; c++)
        channels[c] = vf_mad(filter->slope[c], vf_all(rows->lower_weight[row]), filter->top[c]);
    channels[3] *= rows->inside[row];
}

INLINE void estimate_picture(const row_terms *rows, light_column *column) {
    const vf no_gain[3] = {vf_all(1), vf_all(1), vf_all(1)};
    column_filter filter = filter_for(rows, column, no_gain, 0);
    FOR_COLUMN(column) {
        vf channels[4];
        filter_row(&filter, rows, row_at(column, i), channels);
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++)
            column->picture[i][c] = channels[c] * channels[3];
    }
}

#endif
