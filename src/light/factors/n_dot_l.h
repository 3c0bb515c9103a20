/* N.L: how squarely the surface faces a light that hangs at a height above it. */
#ifndef SCONCE_LIGHT_FACTORS_N_DOT_L_H
#define SCONCE_LIGHT_FACTORS_N_DOT_L_H

#include "light/factors/factor.h"

static inline bool has_n_dot_l(const sconce_light *given, bool has_edges) {
    (void)has_edges;
    return given->height > 0;
}

static inline factor_numbers n_dot_l_numbers(const sconce_light *given,
                                             const prepared_light *light) {
    (void)given;
    const double height = shape_of(light)->height;
    return (factor_numbers){
        {light->centre.x, light->centre.y, height, light->radius > 0 ? height / light->radius : 0}};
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

/* The cosine between a normal and the way to the light, which is `v` give or take `moved`. Each
 * error acts through its slope, and their sum squared bounds all that this leaves out. */
static inline interval cosine_to_light(const double normal[3], const double normal_error[3],
                                       const double v[3], double moved) {
    double nn = 0, vv = 0, nv = 0, ee = 0;
    for (int32_t i = 0; i < 3; i++) {
        nn += normal[i] * normal[i];
        vv += v[i] * v[i];
        nv += normal[i] * v[i];
        ee += normal_error[i] * normal_error[i];
    }
    const double n_length = sqrt(nn), v_length = sqrt(vv), cosine = nv / (n_length * v_length);
    const double turned_by = sqrt(ee) / n_length + moved / v_length;
    if (!(turned_by < 0.5))
        return (interval){-1, 1};
    double error = turned_by * turned_by / ((1 - turned_by) * (1 - turned_by)) +
                   sqrt(greater(1 - cosine * cosine, 0)) * moved / v_length;
    for (int32_t i = 0; i < 3; i++)
        error += fabs(v[i] / v_length - cosine * normal[i] / n_length) * normal_error[i] / n_length;
    return around(cosine, error);
}

static inline void n_dot_l_range(const prepared_light *light, const double own[4],
                                 const range_point *here, interval *out) {
    (void)own;
    const surface_intervals *surface = here->surface;
    const shader_errors *errors = here->errors;
    const double up[3] = {light->centre.x - here->at.x, here->at.y - light->centre.y,
                          light->shape->height};
    interval found = surface->normal_count ? NO_INTERVAL
                                           : cosine_to_light((double[]){0, 0, 1},
                                                             (double[]){0, 0, 0}, up, here->moved);
    for (int32_t i = 0; i < surface->normal_count; i++) {
        const interval *bytes = surface->normals[i];
        double normal[3], error[3];
        for (int32_t c = 0; c < 3; c++) {
            normal[c] = middle_of(bytes[c]) - 127.5;
            error[c] = (bytes[c].high - bytes[c].low) / 2 + surface->normal_error;
        }
        if (bytes[0].low + bytes[1].low + bytes[2].low == 0)
            found = hull(found, exactly(1));
        if (bytes[0].high + bytes[1].high + bytes[2].high > 0)
            found = hull(found, cosine_to_light(normal, error, up, here->moved));
    }
    /* Two lengths, two divisions and the products. */
    *out = interval_clamped(padded(found, 6 * errors->unit), 0, 1 + 6 * errors->unit);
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
    .range = n_dot_l_range,
    .roundings = 1,
    .glsl = n_dot_l_glsl,
    .numbers = n_dot_l_numbers,
    .attribute = "place",
    .attribute_holds = "on screen: the centre, the height, and the height / radius",
};

#endif
