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
    double of[3], error[3];
} uncertain_normal;

typedef struct possible_normals {
    uncertain_normal items[MOST_NORMALS];
    int32_t count;
    bool may_have_none; /* a black pixel may be read */
} possible_normals;

static inline void list_normals(const surface_intervals *surface, possible_normals *found) {
    found->items[0] = (uncertain_normal){{0, 0, 1}, {0, 0, 0}};
    found->count = surface->normal_count == 0;
    found->may_have_none = false;
    for (int32_t i = 0; i < surface->normal_count; i++) {
        const interval *bytes = surface->normals[i];
        for (int32_t c = 0; c < 3; c++) {
            found->items[found->count].of[c] = middle_of(bytes[c]) - 127.5;
            found->items[found->count].error[c] =
                (bytes[c].high - bytes[c].low) / 2 + surface->normal_error;
        }
        found->may_have_none |= bytes[0].low + bytes[1].low + bytes[2].low == 0;
        found->count += bytes[0].high + bytes[1].high + bytes[2].high > 0;
    }
}

/* A vector of any length, give or take `moved` in any direction. */
typedef struct uncertain_way {
    double of[3], moved;
} uncertain_way;

static inline uncertain_way way_over(const prepared_light *light, const range_point *here) {
    const light_way way = way_of(light);
    const point v = moved_along(way.from, here->at, -way.per_pixel);
    /* A sun's direction is the same wherever the point is, and only its parts are rounded. */
    return (uncertain_way){{v.x, -v.y, way.height},
                           is_placed_sun(light) ? here->errors->unit : here->moved};
}

/* The cosine between the two. Each error acts through its slope, and their sum squared bounds all
 * that this leaves out. */
static inline interval cosine_between(const uncertain_normal *normal, uncertain_way way) {
    const double *n = normal->of, *v = way.of;
    double nn = 0, vv = 0, nv = 0, ee = 0;
    for (int32_t i = 0; i < 3; i++) {
        nn += n[i] * n[i];
        vv += v[i] * v[i];
        nv += n[i] * v[i];
        ee += normal->error[i] * normal->error[i];
    }
    const double n_length = sqrt(nn), v_length = sqrt(vv), cosine = nv / (n_length * v_length);
    const double turned_by = sqrt(ee) / n_length + way.moved / v_length;
    if (!(turned_by < 0.5))
        return (interval){-1, 1};
    double error = turned_by * turned_by / ((1 - turned_by) * (1 - turned_by)) +
                   sqrt(greater(1 - cosine * cosine, 0)) * way.moved / v_length;
    for (int32_t i = 0; i < 3; i++)
        error += fabs(v[i] / v_length - cosine * n[i] / n_length) * normal->error[i] / n_length;
    return around(cosine, error);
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
