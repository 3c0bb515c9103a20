/* How a sample stands under the sketch: how wrong it is, and which lights and shadows it has. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SHADING_H
#define SCONCE_VERIFY_DIAGNOSIS_SHADING_H

#include "verify/diagnosis/search.h"

/* An error of no more than this many codes may be rounding. */
#define ROUNDING_CODES 2.5

/* The capture less the estimate, in the channel where that is furthest from 0. */
static inline double greatest_error(const sketch *quick, const sampled_pixel *at) {
    float errors[3];
    sconce_sketch_errors(quick, at, errors);
    const float most = fabsf(errors[0]) > fabsf(errors[1]) ? errors[0] : errors[1];
    return fabsf(most) > fabsf(errors[2]) ? most : errors[2];
}

/* A pixel at random within `reach` of the place. False if that is one which does not count. */
static inline bool sample_near(search *state, pixel_place place, int32_t reach, sampled_pixel *at) {
    const int32_t x = place.x + next_random(state, 2 * reach + 1) - reach;
    const int32_t y = place.y + next_random(state, 2 * reach + 1) - reach;
    if (!box_holds_pixel((pixel_box){0, 0, state->capture->width, state->capture->height}, x, y) ||
        (reach && x == place.x && y == place.y) || sconce_is_ignored(state->request.correct, x, y))
        return false;
    *at = sconce_sample_at(state->request.correct, state->capture, x, y);
    return true;
}

/* Whether the light would show at the sample, were it flat and in the open. */
static inline bool is_in_reach(const sketch *quick, size_t index, const sampled_pixel *at) {
    const prepared_light *light = &quick->placed.lights[index];
    const light_factors factors = sconce_light_at(light, sconce_lit_point(quick, at));
    for (int32_t c = 0; c < 3; c++)
        if (255 * greater(light->color[c] * factors.product[c], factors.weight) >= 0.5)
            return true;
    return false;
}

static inline point shadow_target_of(const sketch *quick, const sampled_pixel *at) {
    return shadow_target(&quick->placed.eye, sconce_lit_point(quick, at));
}

/* Whether an occluder takes any of the light from the sample. */
static inline bool is_in_shadow(const sketch *quick, size_t index, const sampled_pixel *at) {
    const light_shape *shape = shape_of(&quick->placed.lights[index]);
    return shape->shadow > 0 && is_in_reach(quick, index, at) &&
           sconce_hidden_share_quickly(&quick->placed.edges, shape->source,
                                       shadow_target_of(quick, at)) > 0;
}

typedef bool light_relation(const sketch *quick, size_t index, const sampled_pixel *at);

static inline bool holds_for_some_light(const sketch *quick, light_relation *holds,
                                        const sampled_pixel *at) {
    const index_list lights = sconce_lights_near(quick, at);
    for (size_t i = 0; i < lights.count; i++)
        if (holds(quick, lights.items[i], at))
            return true;
    return false;
}

#endif
