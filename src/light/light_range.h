/* The range of a light at a point: all that a correct shader may make of it. It is what span.h
 * finds, over intervals. */
#ifndef SCONCE_LIGHT_LIGHT_RANGE_H
#define SCONCE_LIGHT_LIGHT_RANGE_H

#include "light/weight.h"

/* What the ranges of one light have in common, wherever they are taken. */
typedef struct ranged_light {
    const prepared_light *light;
    feature_set features;
    double per_pixel;
    point stretch; /* how far a step on screen may go along each of its own axes */
    double most_stretch;
    double nudge; /* a picture is looked up so far away */
} ranged_light;

/* Whether a factor may ask for more than the place in the light's own space: for its distance from
 * the centre, or for the surface. */
static inline bool asks_for_more(const ranged_light *ranged) {
    const feature_set factors = (1U << FACTOR_COUNT) - 1;
    return ranged->features & factors &
           ~(feature_set)(HAS_FALLOFF | HAS_PICTURE | HAS_SUN | HAS_SHADOW);
}

/* For a light that is not off. */
static inline ranged_light ranged_light_of(const prepared_light *light, bool is_specular) {
    const light_shape *shape = shape_of(light);
    const point x = shape->x_axis, y = shape->y_axis, stretch = {sqrt(dot(x, x)), sqrt(dot(y, y))};
    /* Axes that are not square to each other both grow along some direction. */
    const double most = shape->features & HAS_SHEAR
                            ? sqrt(greater(dot(x, x), dot(y, y)) + fabs(dot(x, y)))
                            : greater(stretch.x, stretch.y);
    return (ranged_light){
        light, features_on(light, is_specular),         1 / light->radius, stretch,
        most,  shape->is_square ? NUDGE_X + NUDGE_Y : 0};
}

REAL_INLINE uncertain_point place_in_own_space(const ranged_light *ranged, real_point at,
                                               real moved) {
    const prepared_light *light = ranged->light;
    const point x = shape_of(light)->x_axis, y = shape_of(light)->y_axis;
    const real_point from = {at.x - light->centre.x, at.y - light->centre.y};
    const double per_pixel = ranged->per_pixel;
    moved += ranged->nudge;
    return (uncertain_point){
        {(x.x * from.x + x.y * from.y) * per_pixel, (y.x * from.x + y.y * from.y) * per_pixel},
        {ranged->stretch.x * moved * per_pixel, ranged->stretch.y * moved * per_pixel},
        ranged->most_stretch * moved * per_pixel};
}

static inline interval distance_over(const uncertain_point *own, const shader_errors *errors) {
    const real d = real_length(own->u), zero = real_of(0);
    interval found = {real_max(d - own->most, zero), d + own->most};
    if (!every_lane(is_equal(own->error.x, own->error.y))) {
        const interval x = around(real_abs(own->u.x), own->error.x),
                       y = around(real_abs(own->u.y), own->error.y);
        const real_point near = {real_max(x.low, zero), real_max(y.low, zero)};
        found.low = real_max(found.low, real_length(near));
        found.high = real_min(found.high, real_length((real_point){x.high, y.high}));
    }
    /* The corner's components, their squares' sum and its root; then the subtraction from 1. */
    return with_error(found, 3 * errors->unit, errors->unit);
}

/* The greater part of u. */
REAL_INLINE interval side_over(const uncertain_point *own, const shader_errors *errors) {
    return padded(interval_max(around(real_abs(own->u.x), own->error.x),
                               around(real_abs(own->u.y), own->error.y)),
                  errors->unit);
}

/* The first step. It finds here->place, and how far out that is. It returns whether any point
 * within `moved` pixels of this one may get some of the light. */
REAL_INLINE real_test place_under_light(const ranged_light *ranged, range_point *here) {
    const prepared_light *light = ranged->light;
    const bool is_square = shape_of(light)->is_square;
    light_intervals *found = here->found;
    here->place = place_in_own_space(ranged, here->at, here->moved);
    found->distance = !is_square || asks_for_more(ranged)
                          ? distance_over(&here->place, here->errors)
                          : exactly(0);
    found->outward = is_square ? side_over(&here->place, here->errors) : found->distance;
    if (light->shape)
        return is_at_most(found->outward.low, real_of(1));
    const real_point from = {here->at.x - light->centre.x, here->at.y - light->centre.y};
    const real outermost = light->radius * (1 + 5 * here->errors->unit) + here->moved;
    return is_less(from.x * from.x + from.y * from.y, outermost * outermost);
}

/* That answer alone, for a shader with no errors. */
static inline real_test may_reach(const prepared_light *light, real_point at) {
    if (light->radius == 0)
        return in_every_lane(false);
    const ranged_light ranged = ranged_light_of(light, false);
    light_intervals found;
    return place_under_light(
        &ranged, &(range_point){.at = at, .errors = &(shader_errors){0}, .found = &found});
}

/* exp2, the colour and their product each round, whatever the factors. The shadows' colour takes
 * two more products and a sum. */
enum { COMMON_ROUNDINGS = 3, SHADOW_COLOR_ROUNDINGS = 3 };

REAL_INLINE void multiply_by_range(const light_factor *factor, factor_id id,
                                   const prepared_light *light, const range_point *here,
                                   interval product[3], interval *cover) {
    interval range[3];
    factor->range(light, own_numbers(light, id), here, range);
    for (int32_t c = 0; c < 3; c++)
        product[c] = interval_times(product[c], range[factor->is_colored ? c : 0]);
    if (factor->cover != NO_COVER)
        *cover = interval_times(*cover,
                                factor->cover == COVERS_BY_ALPHA ? here->found->alpha : range[0]);
}

/* On the footprint's edge a shader may draw nothing, and beyond it none draws anything. */
REAL_INLINE interval as_drawn(interval value, double error, interval outward) {
    value = with_error(value, error, 0);
    return (interval){choose(is_less(outward.high, real_of(1 - TIE_MARGIN)), value.low, real_of(0)),
                      choose(is_less(real_of(1), outward.low), real_of(0), value.high)};
}

/* Whether its shadow leaves nothing for the other factors to decide. A formula may have no bound.
 */
REAL_INLINE bool is_wholly_shaded(const ranged_light *ranged, interval hidden) {
    return every_lane(is_equal(hidden.low, real_of(1))) && shape_of(ranged->light)->shadow == 1 &&
           !(ranged->features & (HAS_WEIGHT | HAS_FORMULA));
}

/* The second step, which finds the product and the weight. The caller has set found->hidden. */
REAL_INLINE void find_light_range(const ranged_light *ranged, const range_point *here) {
    const prepared_light *light = ranged->light;
    const feature_set features = ranged->features;
    light_intervals *found = here->found;
    interval *const product = found->product;
    found->weight = exactly(0);
    if (is_wholly_shaded(ranged, found->hidden)) {
        product[0] = product[1] = product[2] = exactly(0);
        return;
    }
    interval cover = product[0] = product[1] = product[2] = exactly(1);
    int32_t roundings =
        COMMON_ROUNDINGS + (features & HAS_SHADOW_COLOR ? SHADOW_COLOR_ROUNDINGS : 0);
#define MULTIPLY_RANGE(name)                                                                       \
    if (features & HAS_##name) {                                                                   \
        multiply_by_range(&name##_FACTOR, FACTOR_##name, light, here, product, &cover);            \
        roundings += name##_FACTOR.roundings;                                                      \
    }
    EACH_FACTOR(MULTIPLY_RANGE)
    const double error = roundings * here->errors->unit;
    if (features & HAS_WEIGHT) {
        close_weight_over(light->shape, features, cover, here->errors, found);
        found->weight = interval_clamped(as_drawn(found->weight, error, found->outward), 0, 1);
    }
    for (int32_t c = 0; c < 3; c++)
        product[c] = as_drawn(product[c], error, found->outward);
}

#endif
