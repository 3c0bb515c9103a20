/* A light's image, stretched over its square: the texel's colour times its alpha. */
#ifndef SCONCE_LIGHT_FACTORS_PICTURE_H
#define SCONCE_LIGHT_FACTORS_PICTURE_H

#include "light/factors/factor.h"
#include "light/lookup.h"
#include "light/lookup_range.h"
#include "light/weight.h"

static inline bool has_picture(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return given->image != NULL;
}

static inline factor_numbers picture_numbers(const sconce_light *given,
                                             const prepared_light *light) {
    const sconce_image *picture = &shape_of(light)->picture;
    return (factor_numbers){{given->source.x, given->source.y, picture->width, picture->height}};
}

/* 1 where 0 <= t < 1, and 0 elsewhere. */
REAL_INLINE real within_unit(real t) {
    return choose(is_equal(real_floor(t), real_of(0)), real_of(1), real_of(0));
}

REAL_INLINE real look_up_channel(const real_word texels[4], uint32_t channel, sconce_filter filter,
                                 taps across, taps down) {
    if (filter == SCONCE_FILTER_NEAREST)
        return real_of_word(texels[0] >> 8 * channel & 255);
    real corners[4];
    for (int32_t corner = 0; corner < 4; corner++)
        corners[corner] = real_of_word(texels[corner] >> 8 * channel & 255);
    return filtered(corners, across, down);
}

REAL_INLINE void look_picture_up(const sconce_image *picture, sconce_filter filter, lit_span *span,
                                 span_row *out) {
    const footprint space = span->space;
    FOR_SPAN(span) {
        const real_point u = in_own_space(&space, span->x[i] + NUDGE_X, span->y[i] + NUDGE_Y);
        const real_point t = {(u.x + 1.0) * 0.5, (u.y + 1.0) * 0.5};
        const taps across = taps_at(t.x * (double)picture->width, picture->width, filter);
        const taps down = taps_at(t.y * (double)picture->height, picture->height, filter);
        real_word texels[4];
        for (int32_t corner = 0; corner < (filter == SCONCE_FILTER_NEAREST ? 1 : 4); corner++)
            texels[corner] = gather_words(
                picture->pixels, corner_offset(corner, across, down, 4, (double)picture->stride));
        const real alpha =
            look_up_channel(texels, 3, filter, across, down) * within_unit(t.x) * within_unit(t.y);
        const real weight = alpha * (1.0 / (255 * 255));
        span->alpha[i] = alpha * (1.0 / 255);
        for (uint32_t c = 0; c < 3; c++)
            out[c][i] = look_up_channel(texels, c, filter, across, down) * weight;
    }
}

static inline void picture_value(const prepared_light *light, const double own[4], lit_span *span,
                                 span_row *out) {
    (void)own;
    const sconce_image picture = light->shape->picture;
    if (light->shape->filter == SCONCE_FILTER_NEAREST)
        look_picture_up(&picture, SCONCE_FILTER_NEAREST, span, out);
    else
        look_picture_up(&picture, SCONCE_FILTER_LINEAR, span, out);
}

static inline void fetch_texel(const void *picture, int32_t x, int32_t y, interval texel[4]) {
    for (int32_t c = 0; c < 4; c++)
        texel[c] = exactly(sconce_image_at(picture, x, y)[c]);
}

static inline interval texels_over(double u, double error, int32_t size,
                                   const shader_errors *errors) {
    return around((u + 1) / 2 * size, (error / 2 + errors->unit) * size + errors->texel);
}

static inline void picture_range(const prepared_light *light, const double own[4],
                                 const range_point *here, interval *out) {
    (void)own;
    const light_shape *shape = light->shape;
    const shader_errors *errors = here->errors;
    const uncertain_point place = here->place;
    const sconce_image *image = &shape->picture;
    const texture source = {fetch_texel,   image, {image->width, image->height},
                            shape->filter, 4,     errors->filter};
    interval texel[4];
    if (!sconce_look_up_over(&source, texels_over(place.u.x, place.error.x, image->width, errors),
                             texels_over(place.u.y, place.error.y, image->height, errors), texel))
        texel[0] = texel[1] = texel[2] = texel[3] = (interval){0, 255};
    for (int32_t c = 0; c < 3; c++) /* two reads and their product */
        out[c] = with_error(interval_scaled(interval_times(texel[c], texel[3]), 1.0 / (255 * 255)),
                            3 * errors->sampled, 0);
}

static inline const factor_glsl *picture_glsl(const prepared_light *light, const double own[4],
                                              draw_setting setting) {
    (void)light, (void)own, (void)setting;
    static const factor_glsl lookup = {
        .reads = "source",
        .declarations =
            "uniform mediump sampler2D u_image;\n"
            "uniform vec2 u_image_size;\n"
            "\n"
            "// Stays half a texel inside the source, so that an atlas does not bleed in.\n"
            "vec3 picture() {\n"
            "    vec4 source = floor(v_source + 0.5);\n"
            "    vec2 at = clamp((v_local * 0.5 + 0.5) * source.zw, vec2(0.5), source.zw - 0.5);\n"
            "    vec4 texel = texture2D(u_image, (source.xy + at) / u_image_size);\n"
            "    return texel.rgb * texel.a;\n"
            "}\n",
        .statements = "light *= picture();\n",
    };
    return &lookup;
}

static const light_factor PICTURE_FACTOR = {
    .key = "image",
    .is_colored = true,
    .name = "picture",
    .label = "picture",
    .is_in = has_picture,
    .value = picture_value,
    .weigh = weigh_by_alpha,
    .range = picture_range,
    .glsl = picture_glsl,
    .numbers = picture_numbers,
    .attribute = "source",
    .attribute_holds = "x, y, width and height, in texels",
};

#endif
