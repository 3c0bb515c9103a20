#include "light/twin.h"

#include <float.h>
#include <math.h>

interval sconce_distance_around(const prepared_light *light, point at, double moved,
                                const shader_errors *errors) {
    const point from = {at.x - light->centre.x, at.y - light->centre.y};
    const double distance = sqrt(from.x * from.x + from.y * from.y);
    const interval pixels = {greater(distance - moved, 0), distance + moved};
    /* The corner's components, their squares' sum and its root; then the subtraction from 1. */
    return with_error(interval_scaled(pixels, 1 / light->radius), 3 * errors->unit, errors->unit);
}

/* In binary32, which is fast, and whose own error is far inside the tightest terms. */
static double power_at(double base, double exponent, double logarithm_error) {
    return base > 0 ? exp2f((float)(exponent * (log2f((float)base) + logarithm_error))) : 0;
}

interval sconce_power_over(interval base, double exponent, const shader_errors *errors) {
    const double low = power_at(base.low, exponent * (1 + errors->exponent), -errors->logarithm);
    const double high = power_at(base.high, exponent * (1 - errors->exponent), errors->logarithm);
    return (interval){low < FLT_MIN ? 0 : low, base.high > 0 ? clamp(high, FLT_MIN, 0x1p20) : 0};
}

static interval falloff_over(const prepared_light *light, interval distance,
                             const shader_errors *errors) {
    const interval base = one_minus(interval_clamped(distance, 0, 1));
    return sconce_power_over(base, light->attenuation, errors);
}

bool sconce_light_around(const prepared_light *light, point at, double moved,
                         const shader_errors *errors, light_intervals *found) {
    const point from = {at.x - light->centre.x, at.y - light->centre.y};
    const double outermost = light->radius * (1 + 5 * errors->unit) + moved;
    if (light->radius == 0 || from.x * from.x + from.y * from.y >= outermost * outermost)
        return false;
    found->distance = sconce_distance_around(light, at, moved, errors);
    found->falloff = falloff_over(light, found->distance, errors);
    /* exp2, the colour and the product each round. */
    for (int32_t c = 0; c < 3; c++)
        found->product[c] = with_error(found->falloff, 3 * errors->unit, 0);
    return true;
}
