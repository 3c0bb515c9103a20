/* The article's falloff, (1 - d)^p. A formula or a picture takes its place. */
#ifndef SCONCE_LIGHT_FACTORS_FALLOFF_H
#define SCONCE_LIGHT_FACTORS_FALLOFF_H

#include "light/factors/factor.h"

static inline bool has_falloff(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return !given->falloff && !given->image;
}

static inline void falloff_value(const prepared_light *light, const double own[4], lit_span *span,
                                 span_row *out) {
    (void)own;
    const double attenuation = light->attenuation;
    const real *const d = distances_in(span);
    real *const f = *out;
    if (is_small_whole(attenuation)) {
        FOR_SPAN(span) {
            f[i] = whole_pow(1.0 - d[i], (int32_t)attenuation);
        }
        return;
    }
    FOR_SPAN(span) {
        f[i] = real_log2(real_max(1.0 - d[i], real_of(TIE_MARGIN)));
    }
    FOR_SPAN(span) {
        f[i] = past_pows_test(1.0 - d[i], real_exp2(attenuation * f[i]));
    }
}

static const light_factor FALLOFF_FACTOR = {
    .key = "attenuation",
    .is_in = has_falloff,
    .value = falloff_value,
};

#endif
