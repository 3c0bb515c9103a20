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
    float gain[3];  /* fixed-point codes at f = 1, rounded up */
    uint32_t index; /* in the frame */
    float doubt;    /* a share is too high by at most doubt * f / (1 - d) */
} block_light;

/* Each list of rings ends with a whole vector of rings that no row crosses. */
enum { RING_PADDING = 8, MAX_RINGS = 3 * 1023 + RING_PADDING, RING_FIELD_BITS = 10 };

typedef struct ring_light {
    size_t index;   /* in the frame */
    pixel_box box;  /* the pixels to which it may add a code */
    point centre;   /* in pixel indices, which are half a pixel off the screen's coordinates */
    double doubt;   /* a squared distance this near a ring's could fall on either side */
    uint32_t first; /* in the plan's ring arrays */
    uint16_t count, peak; /* rings in all, and in the channel that has most */
} ring_light;

/* Rings are listed once for the frame. All else is planned a strip at a time, which keeps a
 * hundred thousand small lights in the cache. */
typedef struct light_plan {
    const prepared_frame *prepared;
    light_pixel ambient;
    double pixel_cost;
    bool is_tuned;        /* whether the buffer suits the tuned paths, and the kernels have them */
    double gain[3];       /* codes for a colour of 1 */
    uint32_t *ring_light; /* for each light: 0, or 1 + its place in `rings`; NULL if none has one */
    ring_light *rings;
    size_t ring_light_count;
    double *ring_squares; /* squared radii in pixels, falling within a light */
    uint32_t *ring_steps; /* one code, in the field of the ring's channel */
} light_plan;

/* The light's rings, or NULL if it takes another path. */
static inline const ring_light *rings_of(const light_plan *plan, size_t index) {
    return plan->ring_light && plan->ring_light[index] ? &plan->rings[plan->ring_light[index] - 1]
                                                       : NULL;
}

light_path sconce_path_of(const light_plan *plan, size_t index);

enum { PLANNED_LIGHTS = 128 };

/* Plans those of up to PLANNED_LIGHTS lights that take the block path, and counts them. */
size_t sconce_plan_blocks(const light_plan *plan, index_list lights, block_light *planned);

/* The pixels of `within` to which the light may add a code. */
static inline pixel_box reached_box(const block_light *light, pixel_box within) {
    const float reach = light->reach + (1 + 0x1p-20F); /* and a little for these sums */
    return box_overlap((pixel_box){light->x + 1 - (int32_t)(reach - light->shift_x),
                                   light->y + 1 - (int32_t)(reach - light->shift_y),
                                   light->x + (int32_t)(reach + light->shift_x),
                                   light->y + (int32_t)(reach + light->shift_y)},
                       within);
}

/* `pixel_cost` is the kernels'. Free the plan even if this fails. */
bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared, double pixel_cost,
                              int32_t threads, sconce_error *error);
void sconce_light_plan_free(light_plan *plan);

#endif
