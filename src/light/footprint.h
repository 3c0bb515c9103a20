/* A light's footprint: the part of the screen that it may reach.
 *
 * Each light has a space of its own, in which its centre is (0, 0) and its radius is 1, whatever
 * its turn, stretch and matrix. There the footprint is the unit disc or, for a picture, the square
 * around it. A sun reaches everywhere, so its footprint is a square that holds the whole frame. */
#ifndef SCONCE_LIGHT_FOOTPRINT_H
#define SCONCE_LIGHT_FOOTPRINT_H

#include "light/light.h"
#include "simd/real.h"

typedef struct footprint {
    point centre; /* on screen */
    point x_axis,
        y_axis; /* u = (x_axis . offset, y_axis . offset), for an offset from the centre */
    bool is_square;
} footprint;

/* For a light that is not off. */
static inline footprint footprint_of(const prepared_light *light) {
    const light_shape *shape = shape_of(light);
    const double per_pixel = 1 / light->radius;
    return (footprint){light->centre,
                       {shape->x_axis.x * per_pixel, shape->x_axis.y * per_pixel},
                       {shape->y_axis.x * per_pixel, shape->y_axis.y * per_pixel},
                       shape->is_square};
}

/* u, for a point of the screen. */
REAL_INLINE real_point in_own_space(const footprint *space, real x, real y) {
    const real dx = x - space->centre.x, dy = y - space->centre.y;
    return (real_point){space->x_axis.x * dx + space->x_axis.y * dy,
                        space->y_axis.x * dx + space->y_axis.y * dy};
}

REAL_INLINE real real_length(real_point u) {
    return real_sqrt(u.x * u.x + u.y * u.y);
}

/* The screen's x at which each lane's row enters a footprint, and at which it leaves. */
typedef struct row_crossing {
    real left, right;
} row_crossing;

/* For rows at these y of the screen. There is a pixel to spare on each side, far more than any
 * rounding. An upright square is left to the light's box, so its ends are infinite. */
REAL_INLINE row_crossing cross_footprint(const prepared_light *light, real y) {
    const light_shape *shape = shape_of(light);
    const real dy = y - light->centre.y;
    if (shape->is_square) {
        const point axes[2] = {shape->x_axis, shape->y_axis};
        row_crossing found = {real_of(-HUGE_VAL), real_of(HUGE_VAL)};
        for (int32_t i = 0; i < 2; i++) {
            if (fabs(axes[i].x) < 0x1p-10 * fabs(axes[i].y) || axes[i].y == 0)
                continue;
            const real middle = light->centre.x - dy * (axes[i].y / axes[i].x);
            const double half_width = light->radius / fabs(axes[i].x) + 1;
            found.left = real_max(found.left, middle - half_width);
            found.right = real_min(found.right, middle + half_width);
        }
        return found;
    }
    const point along = {shape->x_axis.x, shape->y_axis.x},
                down = {shape->x_axis.y, shape->y_axis.y};
    const double per_square = 1 / dot(along, along), spread = side((point){0, 0}, along, down);
    const real squared = light->radius * light->radius - dy * spread * (dy * spread) * per_square;
    const real middle = light->centre.x - dy * (dot(along, down) * per_square);
    const real half_width = real_sqrt(real_max(squared, real_of(0)) * per_square) + 1.0;
    return (row_crossing){middle - half_width, middle + half_width};
}

#endif
