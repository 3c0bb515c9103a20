/* A light's image, stretched over its square: the texel's colour times its alpha, unless the image
 * is premultiplied. */
#ifndef SCONCE_LIGHT_FACTORS_PICTURE_H
#define SCONCE_LIGHT_FACTORS_PICTURE_H

#include "light/factors/factor.h"
#include "light/lookup.h"
#include "light/picture_range.h"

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

/* The picture's size with its border. */
static inline sconce_size bordered_size(const light_shape *shape) {
    const picture_border border = shape->border;
    return (sconce_size){border.left + shape->picture.width + border.right,
                         border.top + shape->picture.height + border.bottom};
}

/* What a filter leaves of a texel by mixing it with the clear ones beyond the picture's sides. */
REAL_INLINE real left_by_clear_edge(real position, int32_t size) {
    return real_clamp(real_min(position, (double)size - position) + 0.5, 0, 1);
}

typedef struct picture_axis {
    int32_t size;
    int32_t before, readable; /* the border's texels before it, and all that a filter may read */
} picture_axis;

typedef struct picture_reader {
    const uint8_t *first; /* the corner of what may be read */
    size_t stride;
    picture_axis across, down;
    sconce_filter filter;
    bool fades, premultiplied;
} picture_reader;

/* `filter` is the shape's. A caller that passes a constant gets code for that filter alone. */
REAL_INLINE picture_reader reader_of(const light_shape *shape, sconce_filter filter) {
    const sconce_image picture = shape->picture;
    const bool reads_border = shape->edge == SCONCE_EDGE_ATLAS && filter == SCONCE_FILTER_LINEAR;
    const picture_border border = reads_border ? shape->border : (picture_border){0};
    const sconce_size size =
        reads_border ? bordered_size(shape) : (sconce_size){picture.width, picture.height};
    return (picture_reader){
        .first = picture.pixels - 4 * (size_t)border.left - picture.stride * (size_t)border.top,
        .stride = picture.stride,
        .across = {picture.width, border.left, size.width},
        .down = {picture.height, border.top, size.height},
        .filter = filter,
        .fades = shape->edge == SCONCE_EDGE_CLEAR && filter == SCONCE_FILTER_LINEAR,
        .premultiplied = shape->premultiplied};
}

/* t, from one part of u. */
REAL_INLINE real across_picture(real u) {
    return (u + 1.0) * 0.5;
}

/* One axis of a lookup, and what the picture's sides leave of it: 1 well inside, and 0 outside. */
typedef struct axis_taps {
    taps between;
    real left;
} axis_taps;

REAL_INLINE axis_taps taps_along(const picture_reader *reader, picture_axis axis, real u) {
    const real t = across_picture(u), at = t * (double)axis.size;
    return (axis_taps){taps_at(at + (double)axis.before, axis.readable, reader->filter),
                       reader->fades ? within_unit(t) * left_by_clear_edge(at, axis.size)
                                     : within_unit(t)};
}

/* These two take the filtered channels, from 0 to 255, and what the sides leave. */

REAL_INLINE real picture_alpha(real alpha, real left) {
    return alpha * left * (1.0 / 255);
}

REAL_INLINE real picture_color(bool premultiplied, real color, real alpha, real left) {
    return color *
           (premultiplied ? left * (1.0 / 255) : left * (alpha * left) * (1.0 / (255 * 255)));
}

REAL_INLINE void look_picture_up(const light_shape *shape, sconce_filter filter, lit_span *span,
                                 span_row *out) {
    const footprint space = span->space;
    const picture_reader reader = reader_of(shape, filter);
    FOR_SPAN(span) {
        const real_point u = in_own_space(&space, span->x[i] + NUDGE_X, span->y[i] + NUDGE_Y);
        const axis_taps across = taps_along(&reader, reader.across, u.x);
        const axis_taps down = taps_along(&reader, reader.down, u.y);
        real_word texels[4];
        for (int32_t corner = 0; corner < (filter == SCONCE_FILTER_NEAREST ? 1 : 4); corner++)
            texels[corner] =
                gather_words(reader.first, corner_offset(corner, across.between, down.between, 4,
                                                         (double)reader.stride));
        const real left = across.left * down.left;
        const real alpha = look_up_channel(texels, 3, filter, across.between, down.between);
        span->alpha[i] = picture_alpha(alpha, left);
        for (uint32_t c = 0; c < 3; c++)
            out[c][i] = picture_color(
                reader.premultiplied,
                look_up_channel(texels, c, filter, across.between, down.between), alpha, left);
    }
}

static inline void picture_value(const prepared_light *light, const double own[4], lit_span *span,
                                 span_row *out) {
    (void)own;
    const light_shape *shape = light->shape;
    if (shape->filter == SCONCE_FILTER_NEAREST)
        look_picture_up(shape, SCONCE_FILTER_NEAREST, span, out);
    else
        look_picture_up(shape, SCONCE_FILTER_LINEAR, span, out);
}

static inline void picture_range(const prepared_light *light, const double own[4],
                                 const range_point *here, interval *out) {
    (void)own;
    const light_shape *shape = light->shape;
    const shader_errors *errors = here->errors;
    interval texel[4];
    look_picture_up_over(shape, here->place.u, here->place.error, errors, texel);
    here->found->alpha = with_error(interval_scaled(texel[3], 1.0 / 255), 2 * errors->sampled, 0);
    const interval alpha = shape->premultiplied ? exactly(255) : texel[3];
    for (int32_t c = 0; c < 3; c++) /* two reads and their product */
        out[c] = with_error(interval_scaled(interval_times(texel[c], alpha), 1.0 / (255 * 255)),
                            3 * errors->sampled, 0);
}

static inline const factor_glsl *picture_glsl(const prepared_light *light, const double own[4],
                                              draw_setting setting) {
    (void)own, (void)setting;
#define LOOKUP(edge, color)                                                                        \
    {                                                                                              \
        .shared = {"picture", edge}, .reads = "source",                                            \
        .statements = "vec4 texel = picture();\nlight *= " color ";\n",                            \
        .weighs = "weight *= texel.a;\n"                                                           \
    }
#define STRAIGHT_OR_NOT(edge)                                                                      \
    { LOOKUP(edge, "texel.rgb * texel.a"), LOOKUP(edge, "texel.rgb") }
    static const factor_glsl variants[][2] = {[SCONCE_EDGE_CLAMP] = STRAIGHT_OR_NOT("clamped edge"),
                                              [SCONCE_EDGE_CLEAR] = STRAIGHT_OR_NOT("clear edge"),
                                              [SCONCE_EDGE_ATLAS] = STRAIGHT_OR_NOT("atlas edge")};
#undef STRAIGHT_OR_NOT
#undef LOOKUP
    const light_shape *shape = light->shape;
    return &variants[shape->filter == SCONCE_FILTER_NEAREST ? SCONCE_EDGE_CLAMP : shape->edge]
                    [shape->premultiplied];
}

static const light_factor PICTURE_FACTOR = {
    .key = "image",
    .is_colored = true,
    .name = "picture",
    .label = "picture",
    .is_in = has_picture,
    .value = picture_value,
    .cover = COVERS_BY_ALPHA,
    .range = picture_range,
    .glsl = picture_glsl,
    .numbers = picture_numbers,
    .attribute = "source",
    .attribute_holds = "x, y, width and height, in texels",
};

#endif
