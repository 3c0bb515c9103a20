/* An upright picture, filtered in binary32 down a column of vectors. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_FILTER_H
#define SCONCE_RASTER_FAST_COLUMNS_FILTER_H

#include "light/picture_column.h"
#include "simd/floats.h"

/* In one filtered channel, as a part of its largest value. columns.h derives it. */
#define CHANNEL_ERROR (16 * 0x1p-24F)

/* What all the columns of one light in one strip share. The arrays go by y % STRIP_ROWS. */
typedef struct picture_rows {
    sconce_image picture;
    picture_reader reader;
    footprint space;
    point pixel; /* the size on screen of one of the light buffer's */
    int32_t upper[STRIP_ROWS], lower[STRIP_ROWS]; /* the rows of texels that each mixes */
    float lower_weight[STRIP_ROWS], inside[STRIP_ROWS];
} picture_rows;

static void find_picture_rows(const prepared_light *light, point pixel, pixel_box box,
                              picture_rows *rows) {
    rows->picture = light->shape->picture;
    rows->reader = reader_of(light->shape, light->shape->filter);
    rows->space = footprint_of(light);
    rows->pixel = pixel;
    for (int32_t y = box.top & -REAL_LANES; y < box.bottom; y += REAL_LANES) {
        const int32_t row = y % STRIP_ROWS;
        const axis_taps down =
            taps_along(&rows->reader, rows->reader.down, u_of_rows(&rows->space, pixel, y).y);
        store_words((uint8_t *)(rows->upper + row), REAL_LANES, truncated(down.between.first));
        store_words((uint8_t *)(rows->lower + row), REAL_LANES, truncated(down.between.second));
        store_as_floats(rows->lower_weight + row, down.between.weight);
        store_as_floats(rows->inside + row, down.left);
    }
}

/* Which texels of a row each lane mixes. */
typedef struct texel_taps {
    vi first, second; /* in bytes */
    vf weight, inside;
} texel_taps;

/* For the column that starts at pixel x. */
INLINE texel_taps texel_taps_of(const picture_rows *rows, int32_t x) {
    axis_taps halves[2];
    for (int32_t i = 0; i < 2; i++)
        halves[i] = taps_along(&rows->reader, rows->reader.across,
                               u_of_columns(&rows->space, rows->pixel, x + i * REAL_LANES).x);
    const taps low = halves[0].between, high = halves[1].between;
    return (texel_taps){vi_left(vi_truncated((vd)low.first, (vd)high.first), 2),
                        vi_left(vi_truncated((vd)low.second, (vd)high.second), 2),
                        vf_of_reals(low.weight, high.weight),
                        vf_of_reals(halves[0].left, halves[1].left)};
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

/* It gives each colour from 0 to its gain, and alpha from 0 to 1. Each is raised by its error, so
 * that it is never too low. */
INLINE column_filter filter_for(const picture_rows *rows, int32_t x, const vf gain[3]) {
    column_filter filter = {
        .picture = rows->picture, .across = texel_taps_of(rows, x), .upper_y = -1, .lower.y = -1};
#pragma GCC unroll 4
    for (int32_t c = 0; c < 4; c++) {
        filter.scale[c] = (c < 3 ? gain[c] : filter.across.inside) * (1.0F / 255);
        filter.lift[c] = (c < 3 ? gain[c] : vf_all(1)) * CHANNEL_ERROR;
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

INLINE void filter_row(column_filter *filter, const picture_rows *rows, uint32_t row,
                       vf channels[4]) {
    if (filter->upper_y != rows->upper[row] || filter->lower.y != rows->lower[row])
        move_filter(filter, rows->upper[row], rows->lower[row]);
#pragma GCC unroll 4
    for (int32_t c = 0; c < 4; c++)
        channels[c] = vf_mad(filter->slope[c], vf_all(rows->lower_weight[row]), filter->top[c]);
    channels[3] *= rows->inside[row];
}

#endif
