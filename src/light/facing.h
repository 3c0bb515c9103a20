/* What N.L and highlights both start from: a surface's normal, and the way to the light. */
#ifndef SCONCE_LIGHT_FACING_H
#define SCONCE_LIGHT_FACING_H

#include "light/factors/factor.h"

/* --- Values. Here y runs down, as on screen. --- */

/* z points out of the screen. */
typedef struct real_triple {
    real x, y, z;
} real_triple;

REAL_INLINE real triple_dot(real_triple a, real_triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* v at the point x is `from` - `per_pixel` * x, and then the height. */
typedef struct light_way {
    point from;
    double per_pixel, height;
} light_way;

static inline light_way way_of(const prepared_light *light) {
    const light_shape *shape = shape_of(light);
    return is_placed_sun(light) ? (light_way){shape->to_source, 0, shape->height}
                                : (light_way){source_on_screen(light), 1, shape->height};
}

REAL_INLINE real_triple toward_light(const light_way *way, real x, real y) {
    return (real_triple){way->from.x - way->per_pixel * x, way->from.y - way->per_pixel * y,
                         real_of(way->height)};
}

/* From -1 to 1. */
REAL_INLINE real normal_part(real_word pixel, uint32_t channel) {
    return (real_of_word(pixel >> 8 * channel & 255) - 127.5) * (1 / 127.5);
}

/* Of any length. */
REAL_INLINE real_triple normal_of(real_word pixel) {
    return (real_triple){normal_part(pixel, 0), -normal_part(pixel, 1), normal_part(pixel, 2)};
}

REAL_INLINE real_test has_no_normal(real_word pixel) {
    return is_equal(real_of_word(pixel & 0xffffff), real_of(0));
}

/* The pixels that hold these points, in a picture of the frame's size. */
REAL_INLINE real_word pixels_under(const sconce_image *picture, real x, real y) {
    const real column = real_floor(real_clamp(x, 0, picture->width - 1) + TIE_MARGIN);
    const real row = real_floor(real_clamp(y, 0, picture->height - 1) + TIE_MARGIN);
    return gather_words(picture->pixels, 4.0 * column + (double)picture->stride * row);
}

/* Sees to it that span->normal is filled in. False if there is no normal buffer. */
REAL_INLINE bool find_normals(lit_span *span) {
    const bool looks_up = !span->has_normals && span->around && span->around->normals.pixels;
    if (looks_up)
        FOR_SPAN(span) {
            span->normal[i] = pixels_under(&span->around->normals, span->x[i], span->y[i]);
        }
    return span->has_normals || looks_up;
}

/* --- Ranges. Here y runs up, as in a normal's bytes. --- */

/* A normal of any length, and how far off each of its parts may be. */
typedef struct uncertain_normal {
    real of[3], error[3];
    real_test may_be_one, may_be_none; /* a black pixel holds no normal */
} uncertain_normal;

/* How many the surface may have. A flat one has one. */
static inline int32_t count_normals(const surface_intervals *surface) {
    return greater_int(surface->normal_count, 1);
}

REAL_INLINE uncertain_normal normal_over(const surface_intervals *surface, int32_t index) {
    const real zero = real_of(0);
    uncertain_normal normal = {
        {zero, zero, real_of(1)}, {zero, zero, zero}, in_every_lane(true), in_every_lane(false)};
    if (surface->normal_count == 0)
        return normal;
    const interval *bytes = surface->normals[index];
    for (int32_t c = 0; c < 3; c++) {
        normal.of[c] = middle_of(bytes[c]) - 127.5;
        normal.error[c] = (bytes[c].high - bytes[c].low) / 2.0 + surface->normal_error;
    }
    normal.may_be_one = is_positive(bytes[0].high + bytes[1].high + bytes[2].high);
    normal.may_be_none = is_equal(bytes[0].low + bytes[1].low + bytes[2].low, zero);
    return normal;
}

/* Widens `found` by what a factor is for that normal, and for a pixel that has none. */
REAL_INLINE interval hull_over_normal(interval found, const uncertain_normal *normal,
                                      interval for_it, double for_none) {
    found = choose_interval(normal->may_be_one, hull(found, for_it), found);
    return choose_interval(normal->may_be_none, hull(found, exactly(for_none)), found);
}

/* A vector of any length, give or take `moved` in any direction. */
typedef struct uncertain_way {
    real of[3], moved;
} uncertain_way;

static inline uncertain_way way_over(const prepared_light *light, const range_point *here) {
    const light_way way = way_of(light);
    const real_triple v = toward_light(&way, here->at.x, here->at.y);
    /* A sun's direction is the same wherever the point is, and only its parts are rounded. */
    return (uncertain_way){{v.x, -v.y, v.z},
                           is_placed_sun(light) ? real_of(here->errors->unit) : here->moved};
}

REAL_INLINE real parts_dot(const real a[3], const real b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* The cosine between the two. Each error acts through its slope, and their sum squared bounds all
 * that this leaves out. */
static inline interval cosine_between(const uncertain_normal *normal, const uncertain_way *way) {
    const real *n = normal->of, *v = way->of;
    const real n_length = real_sqrt(parts_dot(n, n)), v_length = real_sqrt(parts_dot(v, v));
    const real cosine = parts_dot(n, v) / (n_length * v_length);
    const real per_n = 1.0 / n_length, per_v = 1.0 / v_length;
    const real turned_by =
        real_sqrt(parts_dot(normal->error, normal->error)) * per_n + way->moved * per_v;
    real error = turned_by * turned_by / ((1.0 - turned_by) * (1.0 - turned_by)) +
                 real_sqrt(real_max(1.0 - cosine * cosine, real_of(0))) * way->moved * per_v;
    for (int32_t i = 0; i < 3; i++)
        error += real_abs(v[i] * per_v - cosine * n[i] * per_n) * normal->error[i] * per_n;
    return choose_interval(is_less(turned_by, real_of(0.5)), around(cosine, error), from_to(-1, 1));
}

/* max(cosine, 0), after two lengths, two divisions and the products. */
static inline interval shaded_cosine(interval cosine, const shader_errors *errors) {
    return interval_clamped(padded(cosine, 6 * errors->unit), 0, 1 + 6 * errors->unit);
}

/* --- GLSL --- */

/* A factor's parts for a lamp and for a sun, each on a flat surface and on a mapped one. `make`
 * turns a list of shared parts into a factor_glsl. */
#define FACING_VARIANTS(make)                                                                      \
    {                                                                                              \
        {make("sizes", "screen point", "toward lamp", "flat normal"),                              \
         make("sizes", "screen point", "nearest texel", "toward lamp", "mapped normal")},          \
        {                                                                                          \
            make("toward sun", "flat normal"),                                                     \
                make("sizes", "nearest texel", "toward sun", "mapped normal")                      \
        }                                                                                          \
    }

#endif
