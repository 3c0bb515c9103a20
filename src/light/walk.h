/* A light's shares over a box of the light buffer, a span at a time:
 *
 *     open_walk(&walk, &around, light, box, &scratch);
 *     while (next_span(&walk))
 *         FOR_SPAN(&walk.span)
 *             use walk.span.product[c][i] for the REAL_LANES pixels from (walk.x[i], walk.y[i]) on;
 *
 * It leaves out vectors that the light cannot reach or that are wholly in its shadow. Each vector
 * starts at a multiple of REAL_LANES, so it may stick out of the box at either side. */
#ifndef SCONCE_LIGHT_WALK_H
#define SCONCE_LIGHT_WALK_H

#include "light/span.h"

#if REAL_LANES > 1
#include "light/shadow_map.h"
#endif

typedef struct light_walk {
    lit_span span;
    int32_t x[SPAN_LENGTH], y[SPAN_LENGTH]; /* the first pixel of each of its reals */

    const prepared_light *light;
    pixel_box box;
    int32_t left[STRIP_ROWS], right[STRIP_ROWS]; /* its part of each row, by y % STRIP_ROWS */
    int32_t next_x, next_y;
#if REAL_LANES > 1
    shadow_map shadows; /* drawn if span.has_hidden */
#endif
} light_walk;

REAL_INLINE void find_lit_parts(light_walk *walk, point pixel) {
    const pixel_box box = walk->box;
    const double per_pixel = 1 / pixel.x;
    memset(walk->left, 0, sizeof walk->left);
    memset(walk->right, 0, sizeof walk->right);
    for (int32_t top = box.top & -REAL_LANES; top < box.bottom; top += REAL_LANES) {
        const real y = counting_reals(top);
        const row_crossing lit = cross_footprint(walk->light, (y + 0.5) * pixel.y);
        const real left = real_clamp(lit.left * per_pixel, box.left, box.right);
        const real right = real_clamp(lit.right * per_pixel + 0.5, box.left, box.right);
        const real_test in_box = is_equal(real_clamp(y, box.top, box.bottom - 1), y);
        store_words((uint8_t *)(walk->left + top % STRIP_ROWS), REAL_LANES, truncated(left));
        store_words((uint8_t *)(walk->right + top % STRIP_ROWS), REAL_LANES,
                    truncated(choose(in_box, right, real_of(0))));
    }
}

/* `box` is not empty, lies within one strip, and is part of the light's own box. The walk borrows
 * the rest until it ends. */
static inline void open_walk(light_walk *walk, const light_surroundings *around,
                             const prepared_light *light, pixel_box box, light_scratch *scratch) {
    open_span(&walk->span, around, scratch->formula_stack);
    walk->light = light;
    walk->box = box;
    walk->next_x = 0;
    walk->next_y = box.top;
    find_lit_parts(walk, around->pixel);
#if REAL_LANES > 1
    walk->span.has_hidden = has_factor(light, FACTOR_SHADOW);
    if (walk->span.has_hidden)
        walk->shadows = draw_shadow_map(around, light->shape->source, box, scratch);
#endif
}

/* Puts the shadow map's values from (x, y) on into place i of the span. False if they leave no
 * light. */
REAL_INLINE bool take_shadows(light_walk *walk, int32_t i, int32_t x, int32_t y) {
#if REAL_LANES > 1
    const real hidden = (real)vd_low(hidden_points(&walk->shadows, x, y)) * (1.0 / SOURCE_POINTS);
    walk->span.hidden[i] = hidden;
    const light_shape *shape = walk->light->shape;
    return shape->shadow < 1 || shape->shadow_opacity > 0 ||
           lanes_passing(is_less(hidden, real_of(1)));
#else
    (void)walk, (void)i, (void)x, (void)y;
    return true;
#endif
}

/* Finds the shares of the next span. False once there is none. */
static inline bool next_span(light_walk *walk) {
    lit_span *span = &walk->span;
    const point pixel = span->around->pixel;
    const bool has_map = span->has_hidden;
    int32_t count = 0, x = walk->next_x, y = walk->next_y;
    for (; y < walk->box.bottom; y++, x = 0) {
        const int32_t right = walk->right[y % STRIP_ROWS];
        const real screen_y = real_of(centre_of_pixel(pixel, 0, y).y);
        x = greater_int(x, walk->left[y % STRIP_ROWS] & -REAL_LANES);
        for (; x < right && count < SPAN_LENGTH; x += REAL_LANES) {
            if (has_map && !take_shadows(walk, count, x, y))
                continue;
            walk->x[count] = x;
            walk->y[count] = y;
            span->x[count] = (counting_reals(x) + 0.5) * pixel.x;
            span->y[count++] = screen_y;
        }
        if (count == SPAN_LENGTH)
            break;
    }
    walk->next_x = x;
    walk->next_y = y;
    span->count = count;
    if (count > 0)
        light_shares(walk->light, span);
    return count > 0;
}

#endif
