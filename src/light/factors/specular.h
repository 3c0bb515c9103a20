/* A highlight. On a specular layer it takes the place of N.L, for every light. */
#ifndef SCONCE_LIGHT_FACTORS_SPECULAR_H
#define SCONCE_LIGHT_FACTORS_SPECULAR_H

#include "light/facing.h"

#include <float.h>

/* It comes from the layer, so no light has it by itself. */
static inline bool has_specular(const sconce_light *given, bool has_edges) {
    (void)given, (void)has_edges;
    return false;
}

/* The exponent, for a shininess from 0 to 1. */
REAL_INLINE real sharpness_of(real shininess) {
    return real_exp2(15.0 * shininess - 1.0);
}

/* A sharper highlight is brighter, so that it sends back about as much light. */
REAL_INLINE real peak_of(real sharpness) {
    return (sharpness + 8.0) * (1 / (8 * PI));
}

REAL_INLINE real slant_divisor(real normal_z, real n_dot_l) {
    return real_max(4.0 * normal_z * n_dot_l, real_of(0.75));
}

/* (0, 0, 0) stays as it is. */
REAL_INLINE real_triple of_length_one(real_triple v) {
    const real per_length = 1.0 / real_max(real_sqrt(triple_dot(v, v)), real_of(0x1p-500));
    return (real_triple){v.x * per_length, v.y * per_length, v.z * per_length};
}

REAL_INLINE real highlight(real_triple normal, real_triple toward, real sharpness) {
    const real_triple halfway = of_length_one((real_triple){toward.x, toward.y, toward.z + 1.0});
    const real cosine = triple_dot(normal, halfway);
    const real power = real_power(real_max(cosine, real_of(TIE_MARGIN)), sharpness);
    return zero_unless_positive(cosine, power) * peak_of(sharpness) /
           slant_divisor(normal.z, real_max(triple_dot(normal, toward), real_of(0)));
}

REAL_INLINE real shininess_under(const sconce_image *map, real x, real y) {
    return real_of_word(pixels_under(map, x, y) & 255) / 255.0;
}

static inline void specular_value(const prepared_light *light, const double own[4], lit_span *span,
                                  span_row *out) {
    (void)own;
    const layer_gloss gloss = span->around->gloss;
    const light_way way = way_of(light);
    const bool is_mapped = find_normals(span);
    const real_triple flat = {real_of(0), real_of(0), real_of(1)};
    real sharpness = sharpness_of(real_of(gloss.shininess));
    FOR_SPAN(span) {
        const real x = span->x[i], y = span->y[i];
        if (gloss.map.pixels)
            sharpness = sharpness_of(shininess_under(&gloss.map, x, y));
        const real found = highlight(is_mapped ? of_length_one(normal_of(span->normal[i])) : flat,
                                     of_length_one(toward_light(&way, x, y)), sharpness);
        (*out)[i] = is_mapped ? choose(has_no_normal(span->normal[i]), real_of(0), found) : found;
    }
}

/* A map's coordinates may be a quarter of a texel off, besides the lookup's own error. */
static inline interval shininess_over(const range_point *here) {
    const shader_errors *errors = here->errors;
    const double missed = errors->texel > 0 ? errors->texel + 0.25 : 0;
    interval found = NO_INTERVAL;
    for (int32_t i = 0; i < 4; i++) {
        const real x = here->at.x + (i & 1 ? missed : -missed),
                   y = here->at.y + (i & 2 ? missed : -missed);
        found = hull(found,
                     interval_of(here->gloss->map.pixels ? shininess_under(&here->gloss->map, x, y)
                                                         : real_of(here->gloss->shininess)));
    }
    const double error =
        (here->gloss->map.pixels ? errors->sampled : errors->unit) + errors->stored_texel / 255;
    return interval_clamped(padded(found, error), 0, 1);
}

/* L + (0, 0, 1). A vector that is off by `moved` has a unit vector that is off by no more than
 * `moved` over the shorter of their lengths. */
static inline uncertain_way halfway_over(const uncertain_way *way, const shader_errors *errors) {
    const real *v = way->of, length = real_sqrt(parts_dot(v, v));
    const real_test has_direction = is_less(way->moved, length);
    const real shrunk_by = choose(has_direction, length, real_of(HUGE_VAL));
    return (uncertain_way){{v[0] / shrunk_by, v[1] / shrunk_by, v[2] / shrunk_by + 1.0},
                           choose(has_direction,
                                  way->moved / (shrunk_by - way->moved) + 3 * errors->unit,
                                  real_of(1))};
}

/* The power falls as the sharpness rises, unless rounding has lifted the cosine above 1. */
static inline interval power_over(interval cosine, interval sharpness,
                                  const shader_errors *errors) {
    const real shift = logarithm_error(cosine, errors), zero = real_of(0);
    const real low = real_log2(real_max(cosine.low, real_of(DBL_MIN))) - shift,
               high = real_log2(real_max(cosine.high, real_of(DBL_MIN))) + shift;
    sharpness = with_error(sharpness, errors->exponent, 0);
    const real least = real_exp2(low * sharpness.high);
    const real most =
        real_exp2(real_min(real_max(high * sharpness.low, high * sharpness.high), real_of(20)));
    const real_test is_sure =
        both(is_less(real_of(TIE_MARGIN), cosine.low), is_at_most(real_of(FLT_MIN), least));
    return (interval){choose(is_sure, least, zero), choose(is_positive(cosine.high), most, zero)};
}

/* The power, the peak and the shrunk_by each change one way with each cosine and with the
 * shininess, so each is taken at its own worst ends. */
static inline void specular_range(const prepared_light *light, const double own[4],
                                  const range_point *here, interval *out) {
    (void)own;
    const shader_errors *errors = here->errors;
    const uncertain_way way = way_over(light, here), halfway = halfway_over(&way, errors);
    const uncertain_way outward = {{real_of(0), real_of(0), real_of(1)}, real_of(0)};
    const interval shininess = shininess_over(here);
    /* The argument of exp2 is up to 15, and is rounded twice. */
    const interval sharpness =
        with_error((interval){sharpness_of(shininess.low), sharpness_of(shininess.high)},
                   24 * errors->unit, 0);
    const interval peak = {peak_of(sharpness.low), peak_of(sharpness.high)};
    *out = NO_INTERVAL;
    for (int32_t i = 0; i < count_normals(here->surface); i++) {
        const uncertain_normal normal = normal_over(here->surface, i);
        const interval z = shaded_cosine(cosine_between(&normal, &outward), errors);
        const interval n_dot_l = shaded_cosine(cosine_between(&normal, &way), errors);
        const interval found = interval_times(
            power_over(shaded_cosine(cosine_between(&normal, &halfway), errors), sharpness, errors),
            peak);
        *out = hull_over_normal(*out, &normal,
                                (interval){found.low / slant_divisor(z.high, n_dot_l.high),
                                           found.high / slant_divisor(z.low, n_dot_l.low)},
                                0);
    }
}

static inline const factor_glsl *specular_glsl(const prepared_light *light, const double own[4],
                                               draw_setting setting) {
    (void)own;
#define SHINING(shininess, ...)                                                                    \
    {                                                                                              \
        .shared = {__VA_ARGS__, "facing", "highlight", shininess}, .reads = "place",               \
        .statements = "light *= highlight(shininess());\n"                                         \
    }
#define EVENLY(...) SHINING("even shininess", __VA_ARGS__)
#define BY_MAP(...) SHINING("mapped shininess", "sizes", "nearest texel", __VA_ARGS__)
    static const factor_glsl variants[2][2][2] = {FACING_VARIANTS(EVENLY), FACING_VARIANTS(BY_MAP)};
#undef BY_MAP
#undef EVENLY
#undef SHINING
    return &variants[setting.has_shininess_map][is_placed_sun(light)][setting.has_normal_buffer];
}

static const light_factor SPECULAR_FACTOR = {
    .key = "shininess",
    .name = "specular",
    .label = "specular",
    .is_in = has_specular,
    .value = specular_value,
    .range = specular_range,
    .roundings = 10, /* exp2, the peak's two steps, the shrunk_by's two, a division and products */
    .glsl = specular_glsl,
};

#endif
