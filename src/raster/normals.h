/* What a quad draws into the normal buffer. */
#ifndef SCONCE_RASTER_NORMALS_H
#define SCONCE_RASTER_NORMALS_H

#include "prepare/quad.h"
#include "raster/store.h"

/* (128, 128, 255), as the low three bytes of a pixel. */
#define FLAT_NORMAL 0xff8080U

/* The unit vectors on screen along which a quad's image has its x and its y. */
typedef struct map_axes {
    point u, v;
} map_axes;

static inline point direction_of(const texel_axis *axis) {
    const double length = sqrt(axis->per_x * axis->per_x + axis->per_y * axis->per_y);
    return (point){axis->per_x / length, axis->per_y / length};
}

static inline map_axes map_axes_of(const prepared_quad *quad) {
    return (map_axes){direction_of(&quad->u), direction_of(&quad->v)};
}

/* A normal map's texel, turned and mirrored with its quad, without its alpha. */
REAL_INLINE real_word turned_normal(const map_axes *axes, real_word texel) {
    const real right = real_of_word(texel & 255) - 127.5;
    const real down = 127.5 - real_of_word(texel >> 8 & 255);
    const real red = 127.5 + (right * axes->u.x + down * axes->v.x);
    const real green = 127.5 - (right * axes->u.y + down * axes->v.y);
    return rounded_up_to(real_max(red, real_of(0)), 255) |
           rounded_up_to(real_max(green, real_of(0)), 255) << 8 | (texel & 0xff0000);
}

#endif
