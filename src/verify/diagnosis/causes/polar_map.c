#include "verify/diagnosis/causes/polar_map.h"

#include "core/memory.h"
#include "verify/diagnosis/shading.h"

/* The map must err at EXPLAINED of the wrong samples. Where it errs, CONFIRMED of the pixels must
 * be wrong, since in faint light not all of them show. */
static const double EXPLAINED = 0.9, CONFIRMED = 0.6;

enum { LEAST_CONFIRMED = 12, NEARBY = 3 };

static bool is_moved_across(const sketch *quick, const polar_map *map, size_t index,
                            const sampled_pixel *at) {
    const light_shape *shape = shape_of(&quick->placed.lights[index]);
    if (shape->shadow == 0 || is_parallel(shape->source))
        return false;
    const shadow_source source = hard_source(shape->source);
    const point target = shadow_target_of(quick, at), ray = difference(target, source.position);
    const double step = 2 * M_PI / map->angles;
    const double angle = (floor(atan2(ray.y, ray.x) / step + 0.5 - map->phase) + map->phase) * step;
    const double depth = greater(hypot(ray.x, ray.y) - map->bias / quick->placed.eye.zoom, 0);
    const point tested = moved_along(source.position, (point){cos(angle), sin(angle)}, depth);
    return sconce_hidden_share_quickly(&quick->placed.edges, source, tested) !=
               sconce_hidden_share_quickly(&quick->placed.edges, source, target) &&
           is_in_reach(quick, index, at);
}

static bool errs_at(const sketch *quick, const polar_map *map, const sampled_pixel *at) {
    const index_list lights = sconce_lights_near(quick, at);
    for (size_t i = 0; i < lights.count; i++)
        if (is_moved_across(quick, map, lights.items[i], at))
            return true;
    return false;
}

/* The next two give those shares, or 0 for too little. */

static double share_explained(const search *state, const polar_map *map, const bool *is_wrong,
                              int32_t wrong) {
    int32_t missed = 0;
    for (size_t i = 0; i < state->sample_count; i++)
        if (is_wrong[i] && !errs_at(&state->quick, map, &state->samples[i]) &&
            ++missed > (1 - EXPLAINED) * wrong)
            return 0;
    return 1 - (double)missed / wrong;
}

/* A fine map errs at too few of the random pixels, so those beside the wrong ones count too. */
static double share_confirmed(search *state, const polar_map *map) {
    int32_t erring = 0, wrong = 0;
    for (const pixel_place *place = state->pool; place < state->pool + state->pool_count; place++) {
        sampled_pixel at;
        if (sample_near(state, *place, place->outside ? NEARBY : 0, &at) &&
            errs_at(&state->quick, map, &at)) {
            erring++;
            wrong += fabs(greatest_error(&state->quick, &at)) > 1;
        }
    }
    return wrong >= greater(CONFIRMED * erring, LEAST_CONFIRMED) ? (double)wrong / erring : 0;
}

bool sconce_find_polar_map(search *state, polar_map *found) {
    static const int32_t ANGLES[] = {2048, 1024, 720, 512, 360, 256, 180, 128, 90, 64, 32};
    static const double BIASES[] = {0, 0.25, 0.5, 1, 2};
    bool is_wrong[ALL_SAMPLES] = {0};
    int32_t wrong = 0;
    for (size_t i = 0; i < state->sample_count; i++) {
        const sampled_pixel *at = &state->samples[i];
        is_wrong[i] = at->outside && fabs(greatest_error(&state->quick, at)) > ROUNDING_CODES;
        wrong += is_wrong[i];
    }
    double best = 0;
    for (size_t i = 0; wrong && i < COUNT_OF(BIASES); i++)
        for (size_t k = 0; k < 2 * COUNT_OF(ANGLES); k++) {
            const polar_map map = {ANGLES[k / 2], k % 2 ? 0 : 0.5, BIASES[i]};
            const double explained = share_explained(state, &map, is_wrong, wrong);
            const double score = explained > best ? explained * share_confirmed(state, &map) : 0;
            if (score > best)
                *found = map;
            best = greater(best, score);
        }
    return best > 0;
}
