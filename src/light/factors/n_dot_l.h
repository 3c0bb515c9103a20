/* N.L: how squarely the surface faces a light that hangs at a height above it. */
#ifndef SCONCE_LIGHT_FACTORS_N_DOT_L_H
#define SCONCE_LIGHT_FACTORS_N_DOT_L_H

#include "light/factors/factor.h"

static inline bool has_n_dot_l(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return given->height > 0;
}

/* From -1 to 1. */
REAL_INLINE real normal_part(real_word pixel, uint32_t channel) {
    return (real_of_word(pixel >> 8 * channel & 255) - 127.5) * (1 / 127.5);
}

/* The normal buffer's pixels that hold these points. */
REAL_INLINE real_word normals_under(const sconce_image *normals, real x, real y) {
    const real column = real_floor(real_clamp(x, 0, normals->width - 1) + TIE_MARGIN);
    const real row = real_floor(real_clamp(y, 0, normals->height - 1) + TIE_MARGIN);
    return gather_words(normals->pixels, 4.0 * column + (double)normals->stride * row);
}

static inline void n_dot_l_value(const prepared_light *light, const double own[4], lit_span *span,
                                 span_row *out) {
    (void)own;
    const point centre = light->centre;
    const double height = light->shape->height;
    const bool looks_up = !span->has_normals && span->around && span->around->normals.pixels;
    const bool is_flat_surface = !span->has_normals && !looks_up;
    if (looks_up)
        FOR_SPAN(span) {
            span->normal[i] = normals_under(&span->around->normals, span->x[i], span->y[i]);
        }
    FOR_SPAN(span) {
        const real x = centre.x - span->x[i], y = centre.y - span->y[i];
        const real squared_length = x * x + y * y + height * height;
        if (is_flat_surface) {
            (*out)[i] = height / real_sqrt(squared_length);
            continue;
        }
        const real_word pixel = span->normal[i];
        const real right = normal_part(pixel, 0), up = normal_part(pixel, 1),
                   outward = normal_part(pixel, 2);
        const real cosine =
            (right * x - up * y + outward * height) /
            real_sqrt(squared_length * (right * right + up * up + outward * outward));
        /* A black pixel has no normal, and faces every light. */
        (*out)[i] = choose(is_equal(real_of_word(pixel & 0xffffff), real_of(0)), real_of(1),
                           real_max(cosine, real_of(0)));
    }
}

static inline factor_numbers n_dot_l_numbers(const sconce_light *given,
                                             const prepared_light *light) {
    (void)given;
    const double height = shape_of(light)->height;
    return (factor_numbers){
        {light->centre.x, light->centre.y, height, light->radius > 0 ? height / light->radius : 0}};
}

static inline const factor_glsl *n_dot_l_glsl(const prepared_light *light, const double own[4],
                                              draw_setting setting) {
    (void)light, (void)own;
    static const factor_glsl flat = {
        .shared = {"sizes", "screen point"},
        .reads = "place",
        .declarations = "float facing() {\n"
                        "    return normalize(vec3(v_place.xy - screen_point(), v_place.z)).z;\n"
                        "}\n",
        .statements = "light *= facing();\n",
    };
    static const factor_glsl mapped = {
        .shared = {"sizes", "screen point", "nearest texel"},
        .reads = "place",
        .declarations =
            "uniform mediump sampler2D u_normals;\n"
            "\n"
            "float facing() {\n"
            "    vec3 toward_light = normalize(vec3(v_place.xy - screen_point(), v_place.z));\n"
            "    vec3 stored = texture2D(u_normals, nearest_texel(u_buffer_size, "
            "u_frame_size)).rgb;\n"
            "    vec3 bytes = floor(stored * 255.0 + 0.5);\n"
            "    vec3 normal = normalize((bytes - 127.5) * vec3(1.0, -1.0, 1.0)); // green is up\n"
            "    return bytes == vec3(0.0) ? 1.0 : max(dot(normal, toward_light), 0.0);\n"
            "}\n",
        .statements = "light *= facing();\n",
    };
    return setting.has_normal_buffer ? &mapped : &flat;
}

static const light_factor N_DOT_L_FACTOR = {
    .key = "height",
    .name = "n_dot_l",
    .label = "n.l",
    .is_in = has_n_dot_l,
    .value = n_dot_l_value,
    .glsl = n_dot_l_glsl,
    .numbers = n_dot_l_numbers,
    .attribute = "place",
    .attribute_holds = "on screen: the centre, the height, and the height / radius",
};

#endif
