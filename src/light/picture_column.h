/* A light's picture over one column, to the bit as factors/picture.h has it, with less work. The
 * texels are fetched first, and then only the channels that vary among them are filtered. */
#ifndef SCONCE_LIGHT_PICTURE_COLUMN_H
#define SCONCE_LIGHT_PICTURE_COLUMN_H

#include "light/factors/table.h"
#include "light/picture_turned.h"
#include "light/picture_upright.h"

typedef struct picture_columns {
    column_texels texels;      /* these are for the column in hand */
    span_row alpha, colors[3]; /* a colour is filtered, and then turned into its value */
    picture_view placed;
    bool is_turned, has_weight;
    union {
        upright_rows upright;
        turned_rows turned;
    };
} picture_columns;

static inline void open_picture_columns(picture_columns *picture, const prepared_light *light,
                                        point pixel, pixel_box box) {
    picture->placed = view_of_picture(light, pixel);
    picture->is_turned = features_of(light) & HAS_TURN;
    picture->has_weight = has_weight(light);
    if (picture->is_turned)
        find_turned_rows(&picture->placed, box, &picture->turned);
    else
        find_upright_rows(&picture->placed, box, &picture->upright);
}

/* A channel that does not vary is put into `constant`, and any other into `out`. */
static inline span_values filter_channel(const picture_columns *picture,
                                         const texel_summary *summary, row_range rows,
                                         int32_t channel, real *constant, real *out) {
    if (is_constant(summary, 255U << 8 * channel)) {
        *constant = real_of(summary->first >> 8 * channel & 255);
        return (span_values){constant, 0};
    }
    if (picture->is_turned)
        filter_turned(&picture->texels, channel, out);
    else
        filter_upright(&picture->upright, rows, &picture->texels, channel, out);
    return (span_values){out, 1};
}

INLINE real left_in(const column_texels *texels, bool is_whole, int32_t i) {
    return is_whole ? real_of(1) : texels->left[i];
}

INLINE void find_colors(const picture_columns *picture, bool is_whole, span_values color,
                        span_values alpha, int32_t count, real *out) {
    const bool premultiplied = picture->placed.reader.premultiplied;
#pragma GCC unroll 2
    for (int32_t i = 0; i < count; i++)
        out[i] =
            picture_color(premultiplied, color.values[i * color.step], alpha.values[i * alpha.step],
                          left_in(&picture->texels, is_whole, i));
}

/* Whether the texels give neither light nor weight. */
INLINE bool is_clear(const picture_columns *picture, const texel_summary *summary) {
    const bool has_no_alpha = is_zero(summary, ALPHA_BITS);
    return (has_no_alpha && !picture->placed.reader.premultiplied) ||
           (is_zero(summary, COLOR_BITS) && (has_no_alpha || !picture->has_weight));
}

/* Gives its picture to a span that holds just these rows of the column from x. False if the picture
 * is clear there. */
static inline bool look_column_up(picture_columns *picture, int32_t x, row_range rows,
                                  lit_span *span) {
    column_texels *texels = &picture->texels;
    if (picture->is_turned)
        fetch_turned(&picture->placed, &picture->turned, x, rows, texels);
    else
        fetch_upright(&picture->placed, &picture->upright, x, rows, texels);
    const texel_summary summary = summary_of(texels);
    if (is_clear(picture, &summary))
        return false;
    const int32_t count = reals_in(rows);
    real constants[2];
    const span_values alpha = filter_channel(picture, &summary, rows, 3, constants, picture->alpha);
    for (int32_t i = 0; picture->has_weight && i < count; i++)
        span->alpha[i] =
            picture_alpha(alpha.values[i * alpha.step], left_in(texels, texels->is_whole, i));
    for (int32_t c = 0; c < 3; c++)
        span->picture[c] = picture->colors[summary.is_grey ? 0 : c];
    for (int32_t c = 0; c < (summary.is_grey ? 1 : 3); c++) {
        real *const out = picture->colors[c];
        const span_values color = filter_channel(picture, &summary, rows, c, constants + 1, out);
        if (texels->is_whole)
            find_colors(picture, true, color, alpha, count, out);
        else
            find_colors(picture, false, color, alpha, count, out);
    }
    return true;
}

#endif
