/* Which way is fastest for each of a frame's lights, and what that way needs.
 * docs/kernels.md derives the bounds. */
#ifndef SCONCE_RASTER_LIGHT_PLAN_H
#define SCONCE_RASTER_LIGHT_PLAN_H

#include "raster/model.h"

typedef enum light_path {
    PATH_BLOCKS, /* binary32 polynomials on blocks of pixels */
    PATH_RINGS,  /* each row's crossings of the circles at which a code steps */
    PATH_ROWS,   /* the definition on vectors, for every other light */
    PATH_COUNT
} light_path;

/* The block path holds codes as 16.16 fixed point. */
#define FIXED_ONE 65536

typedef struct block_light {
    int32_t x, y;           /* the pixel that holds the centre */
    float shift_x, shift_y; /* from that pixel's centre to the light's */
    float reach;            /* pixels; no code is added further out */
    float top, slope;       /* 1 - d is at most top + slope * distance */
    float attenuation;
    float gain[3]; /* fixed-point codes at f = 1, rounded up */
    float doubt;   /* a share is too high by at most doubt * f / (1 - d) */
} block_light;

/* Each list of rings ends with a whole vector of rings that no row crosses. */
enum { RING_PADDING = 8, MAX_RINGS = 3 * 1023 + RING_PADDING, RING_FIELD_BITS = 10 };

typedef struct ring_light {
    point centre;   /* in pixel indices, which are half a pixel off the screen's coordinates */
    double doubt;   /* a squared distance this near a ring's could fall on either side */
    uint32_t first; /* in the plan's ring arrays */
    uint16_t count, peak; /* rings in all, and in the channel that has most */
} ring_light;

/* One cache line. */
typedef struct planned_light {
    _Alignas(64) union {
        block_light blocks;
        ring_light rings;
    };
    int16_t left, top, right, bottom; /* the pixels to which it may add a code */
    light_path path;
} planned_light;

typedef struct light_plan {
    const prepared_frame *prepared;
    light_pixel ambient;
    double pixel_cost;
    planned_light *lights; /* NULL if all take the row path, or the plain model draws them */
    bool uses_rows;        /* whether any does */
    double *ring_squares;  /* squared radii in pixels, falling within a light */
    uint32_t *ring_steps;  /* one code, in the field of the ring's channel */
} light_plan;

static inline pixel_box planned_box(const planned_light *light) {
    return (pixel_box){light->left, light->top, light->right, light->bottom};
}

/* `pixel_cost` is the kernels'. Free the plan even if this fails. */
bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared, double pixel_cost,
                              int32_t threads, sconce_error *error);
void sconce_light_plan_free(light_plan *plan);

#endif
