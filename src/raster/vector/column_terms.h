/* A column of vectors under one light, and the terms that all of a strip's columns share. */
#ifndef SCONCE_RASTER_VECTOR_COLUMN_TERMS_H
#define SCONCE_RASTER_VECTOR_COLUMN_TERMS_H

#include "raster/vector/formula_estimate.h"
#include "raster/vector/rows.h"

/* The parts of a light that are the same along each row of its strip. */
typedef struct row_terms {
    const lit_strip *strip;
    own_space space;
    float distance_error;
    float u_x[STRIP_ROWS], u_y[STRIP_ROWS], to_centre[STRIP_ROWS]; /* by y % STRIP_ROWS */
    int32_t upper_texel[STRIP_ROWS], lower_texel[STRIP_ROWS];
    float lower_weight[STRIP_ROWS], inside[STRIP_ROWS];
} row_terms;

/* The vectors at one x that the light reaches, from the top down. */
typedef struct light_column {
    estimate distance[STRIP_ROWS], n_dot_l[STRIP_ROWS];
    estimate product[STRIP_ROWS]; /* of all factors but the picture */
    vf picture[STRIP_ROWS][3];
    vf u_x, u_y, to_centre; /* the parts that are the same down the column */
    int32_t x, count;
    uint32_t reached; /* a bit for each y % STRIP_ROWS, hidden or not */
    int32_t y[STRIP_ROWS];
} light_column;

#define FOR_COLUMN(column) for (int32_t i = 0, length = (column)->count; i < length; i++)

INLINE uint32_t row_at(const light_column *column, int32_t i) {
    return (uint32_t)column->y[i] % STRIP_ROWS;
}

/* How much a turned light's two parts of u may cancel. It is 0 for one that is not turned. */
static double cancellation_in(const prepared_light *light, const own_space *space) {
    const point extent = sconce_light_extent(light);
    return fabs(space->x_axis.y) * (extent.y + 1) + fabs(space->y_axis.x) * (extent.x + 1);
}

/* A picture's place along one axis, by the definition's own steps. */
INLINE real picture_place(real at, double nudge, double centre, double per_pixel) {
    return (per_pixel * (at + nudge - centre) + 1.0) * 0.5;
}

static void find_rows(const lit_strip *strip, row_terms *rows) {
    const light_shape *shape = shape_of(strip->light);
    const own_space space = rows->space = own_space_of(strip->light);
    rows->strip = strip;
    rows->distance_error =
        (float)((shape->picture.pixels ? 10 : 7) + 2 * cancellation_in(strip->light, &space)) *
        ROUNDING;
    for (int32_t y = strip->box.top & -REAL_LANES; y < strip->box.bottom; y += REAL_LANES) {
        const int32_t row = y % STRIP_ROWS;
        const real at = (counting_reals(y) + 0.5) * strip->prepared->light_pixel.y;
        store_as_floats(rows->u_x + row, space.x_axis.y * (at - space.centre.y));
        store_as_floats(rows->u_y + row, space.y_axis.y * (at - space.centre.y));
        store_as_floats(rows->to_centre + row, space.centre.y - at);
        if (!shape->picture.pixels)
            continue;
        const real t = picture_place(at, NUDGE_Y, space.centre.y, space.y_axis.y);
        const taps down =
            taps_at(t * (double)shape->picture.height, shape->picture.height, shape->filter);
        store_words((uint8_t *)(rows->upper_texel + row), REAL_LANES, truncated(down.first));
        store_words((uint8_t *)(rows->lower_texel + row), REAL_LANES, truncated(down.second));
        store_as_floats(rows->lower_weight + row, down.weight);
        store_as_floats(rows->inside + row, within_unit(t));
    }
}

INLINE real column_points(const row_terms *rows, const light_column *column, int32_t half) {
    return (counting_reals(column->x + half * REAL_LANES) + 0.5) *
           rows->strip->prepared->light_pixel.x;
}

#endif
