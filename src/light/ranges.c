#include "light/ranges.h"

#include "light/weight.h"

static double length_of(point p) {
    return sqrt(p.x * p.x + p.y * p.y);
}

static uncertain_point place_in_own_space(const prepared_light *light, point at, double moved) {
    const point from = difference(at, light->centre);
    const double per_pixel = 1 / light->radius;
    if (!light->shape)
        return (uncertain_point){{from.x * per_pixel, from.y * per_pixel},
                                 {moved * per_pixel, moved * per_pixel},
                                 moved * per_pixel};
    const point x = light->shape->x_axis, y = light->shape->y_axis;
    const point error = {length_of(x) * moved * per_pixel, length_of(y) * moved * per_pixel};
    /* Axes that are not square to each other both grow along some direction. */
    const double most =
        light->shape->features & HAS_SHEAR
            ? sqrt(greater(dot(x, x), dot(y, y)) + fabs(dot(x, y))) * moved * per_pixel
            : greater(error.x, error.y);
    return (uncertain_point){
        {(x.x * from.x + x.y * from.y) * per_pixel, (y.x * from.x + y.y * from.y) * per_pixel},
        error,
        most};
}

static interval distance_over(uncertain_point own, const shader_errors *errors) {
    const double d = length_of(own.u), error = own.most;
    interval found = {greater(d - error, 0), d + error};
    if (own.error.x != own.error.y) {
        const point u = {fabs(own.u.x), fabs(own.u.y)};
        const point near = {greater(u.x - own.error.x, 0), greater(u.y - own.error.y, 0)};
        found.low = greater(found.low, length_of(near));
        found.high = lesser(found.high, length_of((point){u.x + own.error.x, u.y + own.error.y}));
    }
    /* The corner's components, their squares' sum and its root; then the subtraction from 1. */
    return with_error(found, 3 * errors->unit, errors->unit);
}

/* The greater part of u. */
static interval side_over(uncertain_point own, const shader_errors *errors) {
    return with_error(
        interval_max(around(fabs(own.u.x), own.error.x), around(fabs(own.u.y), own.error.y)), 0,
        errors->unit);
}

/* A picture is looked up a nudge away. */
static double moved_with_nudge(const prepared_light *light, double moved) {
    return shape_of(light)->is_square ? moved + NUDGE_X + NUDGE_Y : moved;
}

bool sconce_light_may_reach(const prepared_light *light, point at, double moved,
                            const shader_errors *errors) {
    if (light->radius == 0)
        return false;
    if (!light->shape) {
        const point from = difference(at, light->centre);
        const double outermost = light->radius * (1 + 5 * errors->unit) + moved;
        return from.x * from.x + from.y * from.y < outermost * outermost;
    }
    const uncertain_point own = place_in_own_space(light, at, moved_with_nudge(light, moved));
    return (light->shape->is_square ? side_over(own, errors) : distance_over(own, errors)).low <= 1;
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
static interval as_drawn(interval value, double error, interval outward) {
    value = with_error(value, error, 0);
    return outward.high < 1 - TIE_MARGIN ? value : (interval){0, outward.low > 1 ? 0 : value.high};
}

static void find_range(const prepared_light *light, const range_point *here) {
    const feature_set features = features_on(light, here->gloss != NULL);
    light_intervals *found = here->found;
    found->hidden = found->weight = exactly(0);
    found->distance = distance_over(here->place, here->errors);
    found->outward =
        shape_of(light)->is_square ? side_over(here->place, here->errors) : found->distance;
    interval *const product = found->product;
    interval cover = product[0] = product[1] = product[2] = exactly(1);
    int32_t roundings = COMMON_ROUNDINGS;
#define MULTIPLY(name)                                                                             \
    if (features & HAS_##name) {                                                                   \
        multiply_by_range(&name##_FACTOR, FACTOR_##name, light, here, product, &cover);            \
        roundings += name##_FACTOR.roundings;                                                      \
    }
    EACH_FACTOR(MULTIPLY)
    if (features & HAS_WEIGHT)
        close_weight_over(light->shape, features, cover, here->errors, found);
    roundings += features & HAS_SHADOW_COLOR ? SHADOW_COLOR_ROUNDINGS : 0;
    const double error = roundings * here->errors->unit;
    for (int32_t c = 0; c < 3; c++)
        product[c] = as_drawn(product[c], error, found->outward);
    found->weight = interval_clamped(as_drawn(found->weight, error, found->outward), 0, 1);
}

void sconce_light_ranges(const prepared_light *light, const range_span *span,
                         const shader_errors *errors) {
    const layer_gloss *gloss =
        span->around && span->around->gloss.is_specular ? &span->around->gloss : NULL;
    for (int32_t i = 0; i < span->count; i++) {
        const double moved = span->moved[i];
        find_range(
            light,
            &(range_point){span, errors, span->at[i], moved, &span->surfaces[i], gloss,
                           place_in_own_space(light, span->at[i], moved_with_nudge(light, moved)),
                           &span->found[i]});
    }
}
