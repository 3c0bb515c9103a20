/* Which way is fastest for each of a frame's lights, and what that way needs.
 * docs/kernels.md derives the bounds. */
#ifndef SCONCE_RASTER_LIGHT_PLAN_H
#define SCONCE_RASTER_LIGHT_PLAN_H

#include "raster/model.h"
#include "raster/profile.h"

typedef enum light_path {
    PATH_BLOCKS, /* binary32 polynomials on blocks of pixels */
    PATH_RINGS,  /* each row's crossings of the circles at which a code steps */
    PATH_ROWS,   /* the definition on vectors, for every other light */
    PATH_COUNT
} light_path;

/* The circle inside which a light gives a channel at least `code`. */
typedef struct ring {
    double squared_radius; /* in pixels */
    float short_square;    /* the same, rounded */
    float doubt;           /* in binary32, a squared distance this near could fall on either side */
    uint32_t step;         /* one code, in the channel's field of a word */
    uint16_t channel, code;
} ring;

typedef struct ring_light {
    uint32_t index;        /* in the frame */
    uint32_t first, count; /* in the plan's rings, from the outside in */
    pixel_box box;         /* the pixels to which it may add a code */
    int32_t x;             /* the last pixel whose centre is not past the light's */
    float shift;           /* from that pixel's left edge to the light */
    double doubt;          /* as a ring's, in binary64 */
    point centre;          /* in pixel indices, which are half a pixel off the screen's */
} ring_light;

typedef struct light_plan light_plan;

/* What a plan needs of the kernels that will follow it. The plain model has neither. */
typedef struct light_planner {
    /* False if so much of it is rough that the light is better without. */
    bool (*fit_profile)(const light_plan *plan, light_profile *profile);
    double pixel_cost; /* cycles for a pixel of a light's box on the block path */
} light_planner;

/* Rings and profiles are made once for the frame. All else is planned a strip at a time, which
 * keeps a hundred thousand small lights in the cache. */
struct light_plan {
    const prepared_frame *prepared;
    light_planner planner;
    light_pixel ambient;
    bool is_tuned;       /* whether the buffer suits the tuned paths, and the kernels have them */
    bool is_estimate;    /* `ideal` is summed in binary32, and the composite settles its doubts */
    bool has_row_lights; /* enough of them to matter for speed */
    double gain[3];      /* codes, or the stored value, for a colour of 1 */
    double least_share;  /* any less surely adds nothing */

    /* For each light: 0, or 1 + its place in the list. NULL if that list is empty. */
    uint32_t *ring_place, *profile_place;
    ring_light *ring_lights;
    ring *rings;
    light_profile *profiles;
    uint32_t ring_light_count, profile_count;
};

/* Each of these is NULL if the light has none. */

static inline const ring_light *rings_of(const light_plan *plan, size_t index) {
    return plan->ring_place && plan->ring_place[index]
               ? &plan->ring_lights[plan->ring_place[index] - 1]
               : NULL;
}

static inline const light_profile *profile_of(const light_plan *plan, size_t index) {
    return plan->profile_place && plan->profile_place[index]
               ? &plan->profiles[plan->profile_place[index] - 1]
               : NULL;
}

/* The brightest channel's share at f = 1, not limited to M. */
static inline double most_gain_of(const light_plan *plan, const prepared_light *light) {
    return greater(greater(light->color[0] * plan->gain[0], light->color[1] * plan->gain[1]),
                   light->color[2] * plan->gain[2]);
}

/* How deep a formula may go and still have a profile. */
enum { RADIAL_SLOTS = 16 };

/* Whether the falloff depends on the distance alone. N.L and shadows may still dim it. */
bool sconce_is_radial(const light_shape *shape);

static inline bool suits_blocks(const light_plan *plan, const prepared_light *light) {
    return plan->is_tuned && light->radius >= 0x1p-6 && light->attenuation <= 0x1p12 &&
           most_gain_of(plan, light) <= 0x1p14 && (!light->shape || sconce_is_radial(light->shape));
}

static inline light_path path_of(const light_plan *plan, size_t index) {
    const prepared_light *light = &plan->prepared->lights[index];
    if (rings_of(plan, index))
        return PATH_RINGS;
    /* Without a profile a formula is faster by columns. */
    if (light->shape && light->shape->falloff && !profile_of(plan, index))
        return PATH_ROWS;
    return suits_blocks(plan, light) ? PATH_BLOCKS : PATH_ROWS;
}

/* A little past the distance at which a radial light surely adds nothing. */
double sconce_reach_of(const light_plan *plan, const prepared_light *light);

/* With `is_exact`, the light buffer itself is wanted, and not only pictures of it. Free the plan
 * even if this fails. */
bool sconce_light_plan_create(light_plan *plan, const prepared_frame *prepared,
                              light_planner planner, bool is_exact, int32_t threads,
                              sconce_error *error);
void sconce_light_plan_free(light_plan *plan);

#endif
