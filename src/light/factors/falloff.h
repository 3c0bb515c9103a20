/* The article's falloff, (1 - d)^p. A formula or a picture takes its place. */
#ifndef SCONCE_LIGHT_FACTORS_FALLOFF_H
#define SCONCE_LIGHT_FACTORS_FALLOFF_H

#include "light/factors/factor.h"

#include <float.h>

static inline bool has_falloff(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return !given->falloff && !given->image && !is_sun(given);
}

/* `p` is one attenuation for all `count` reals of `d`, or one for each lane of them. A small whole
 * power is defined as a product, which is exact where a logarithm would not be. */
REAL_INLINE void find_falloffs(const real *d, span_values p, int32_t count, real *f) {
    if (p.step == 0 && is_small_whole(first_lane(*p.values))) {
        for (int32_t i = 0, whole = (int32_t)first_lane(*p.values); i < count; i++)
            f[i] = whole_pow(1.0 - d[i], whole);
        return;
    }
    split_number parts[SPAN_LENGTH];
    for (int32_t i = 0; i < count; i++)
        parts[i] = split_for_log2(real_max(1.0 - d[i], real_of(TIE_MARGIN)));
    for (int32_t i = 0; i < count; i++)
        f[i] = log2_series(parts[i].within);
    for (int32_t i = 0; i < count; i++)
        parts[i] = split_for_exp2(p.values[i * p.step] * (parts[i].outer + f[i]));
    for (int32_t i = 0; i < count; i++)
        f[i] = exp2_series(parts[i].within);
    for (int32_t i = 0; i < count; i++) {
        f[i] = zero_unless_positive(1.0 - d[i], f[i] * parts[i].outer);
        for (int32_t whole = 1; p.step && whole <= MOST_MULTIPLIED; whole++)
            f[i] =
                choose(is_equal(p.values[i], real_of(whole)), whole_pow(1.0 - d[i], whole), f[i]);
    }
}

static inline void falloff_value(const prepared_light *light, const double own[4], lit_span *span,
                                 span_row *out) {
    (void)own;
    const real p = real_of(light->attenuation);
    find_falloffs(distances_in(span), (span_values){&p, 0}, span->count, *out);
}

/* In binary32, which is fast, and whose own error is far inside the tightest terms. */
static inline real power_at(real base, double exponent, real shift) {
    real power = real_of(0);
    FOR_LANES_PASSING(lane, is_positive(base)) {
        const float logarithm = log2f((float)lane_of(&base, lane));
        set_lane(&power, lane, exp2f((float)(exponent * (logarithm + lane_of(&shift, lane)))));
    }
    return power;
}

static inline void falloff_range(const prepared_light *light, const double own[4],
                                 const range_point *here, interval *out) {
    (void)own;
    const shader_errors *errors = here->errors;
    const interval base = one_minus(interval_clamped(here->found->distance, 0, 1));
    const double p = light->attenuation;
    const real shift = logarithm_error(base, errors);
    const real low = power_at(base.low, p * (1 + errors->exponent), -shift);
    const real high = power_at(base.high, p * (1 - errors->exponent), shift);
    *out =
        (interval){choose(is_less(low, real_of(FLT_MIN)), real_of(0), low),
                   choose(is_positive(base.high), real_clamp(high, FLT_MIN, 0x1p20), real_of(0))};
}

static inline const factor_glsl *falloff_glsl(const prepared_light *light, const double own[4],
                                              draw_setting setting) {
    (void)light, (void)own, (void)setting;
    static const factor_glsl power = {
        .statements = "float d = min(length(v_local), 1.0);\n"
                      "light *= pow(1.0 - d, v_color.a);\n",
        .weighs = "weight *= pow(1.0 - d, v_color.a);\n",
    };
    return &power;
}

static const light_factor FALLOFF_FACTOR = {
    .key = "attenuation",
    .name = "falloff",
    .is_in = has_falloff,
    .value = falloff_value,
    .cover = COVERS_BY_VALUE,
    .range = falloff_range,
    .glsl = falloff_glsl,
};

#endif
