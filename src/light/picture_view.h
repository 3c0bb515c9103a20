/* Where the light buffer's pixels lie in a light's picture. */
#ifndef SCONCE_LIGHT_PICTURE_VIEW_H
#define SCONCE_LIGHT_PICTURE_VIEW_H

#include "light/column.h"
#include "light/factors/picture.h"

typedef struct picture_view {
    picture_reader reader;
    footprint space;
    point pixel; /* the size on screen of one of the light buffer's */
} picture_view;

static inline picture_view view_of_picture(const prepared_light *light, point pixel) {
    return (picture_view){reader_of(light->shape, light->shape->filter), footprint_of(light),
                          pixel};
}

/* u is the sum of these two, to the bit: its part from the pixels' x, and its part from their y. */

INLINE real_point u_of_columns(const picture_view *placed, int32_t x) {
    return in_own_space(&placed->space, (counting_reals(x) + 0.5) * placed->pixel.x + NUDGE_X,
                        real_of(placed->space.centre.y));
}

INLINE real_point u_of_rows(const picture_view *placed, int32_t y) {
    return in_own_space(&placed->space, real_of(placed->space.centre.x),
                        (counting_reals(y) + 0.5) * placed->pixel.y + NUDGE_Y);
}

/* --- In an upright picture, the place along each axis does not depend on the other. --- */

INLINE axis_taps taps_of_columns(const picture_view *placed, int32_t x) {
    return taps_along(&placed->reader, placed->reader.across, u_of_columns(placed, x).x);
}

/* What all the columns of a strip share. Arrays of STRIP_ROWS go by y % STRIP_ROWS. */
typedef struct upright_rows {
    const uint8_t *texels[2 * STRIP_ROWS];        /* the rows that are read, in the order of use */
    int32_t upper[STRIP_ROWS], lower[STRIP_ROWS]; /* each pixel's two, as places in that list */
    double lower_weight[STRIP_ROWS], left[STRIP_ROWS];
} upright_rows;

/* The list only ever rises or falls, so a row that it has is one of its last two. */
INLINE int32_t list_texel_row(upright_rows *rows, int32_t *count, const uint8_t *texels) {
    for (int32_t place = greater_int(*count - 2, 0); place < *count; place++)
        if (rows->texels[place] == texels)
            return place;
    rows->texels[*count] = texels;
    return (*count)++;
}

static inline void find_upright_rows(const picture_view *placed, pixel_box box,
                                     upright_rows *rows) {
    const picture_reader *reader = &placed->reader;
    for (int32_t y = box.top & -REAL_LANES; y < box.bottom; y += REAL_LANES) {
        const int32_t row = row_in_strip(y);
        const axis_taps down = taps_along(reader, reader->down, u_of_rows(placed, y).y);
        store_words((uint8_t *)(rows->upper + row), REAL_LANES, truncated(down.between.first));
        store_words((uint8_t *)(rows->lower + row), REAL_LANES, truncated(down.between.second));
        store_reals(rows->lower_weight + row, down.between.weight);
        store_reals(rows->left + row, down.left);
    }
    const bool is_flipped = placed->space.y_axis.y < 0;
    int32_t *const in_order[2] = {is_flipped ? rows->lower : rows->upper,
                                  is_flipped ? rows->upper : rows->lower};
    for (int32_t y = box.top, count = 0; y < box.bottom; y++)
        for (int32_t i = 0; i < 2; i++) {
            int32_t *tap = in_order[i] + row_in_strip(y);
            *tap = list_texel_row(rows, &count, reader->first + reader->stride * (size_t)*tap);
        }
}

/* The places in the list that some rows of pixels read. */
INLINE row_range texel_rows_under(const upright_rows *rows, row_range pixels) {
    const int32_t top = pixels.first, bottom = pixels.end - 1;
    return (row_range){lesser_int(rows->upper[top], rows->lower[top]),
                       greater_int(rows->upper[bottom], rows->lower[bottom]) + 1};
}

#endif
