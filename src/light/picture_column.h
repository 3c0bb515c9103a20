/* A light's picture over one column, to the bit as factors/picture.h has it, with less work.
 *
 * Down a column of an upright picture, each pixel mixes the same columns of texels with the same
 * weights. So each row of texels is mixed along x once, for all the pixels that read it. A turned
 * picture is looked up at each pixel, but well inside it nothing needs clamping, and the two texels
 * of a row are one load. Either way, only the channels that vary within the column are filtered. */
#ifndef SCONCE_LIGHT_PICTURE_COLUMN_H
#define SCONCE_LIGHT_PICTURE_COLUMN_H

#include "light/factors/table.h"
#include "light/picture_texels.h"

/* u is the sum of these two, to the bit: its part from the pixels' x, and its part from their y. */

INLINE real_point u_of_columns(const footprint *space, point pixel, int32_t x) {
    return in_own_space(space, (counting_reals(x) + 0.5) * pixel.x + NUDGE_X,
                        real_of(space->centre.y));
}

INLINE real_point u_of_rows(const footprint *space, point pixel, int32_t y) {
    return in_own_space(space, real_of(space->centre.x),
                        (counting_reals(y) + 0.5) * pixel.y + NUDGE_Y);
}

/* What all the columns of an upright picture share. Arrays of STRIP_ROWS go by y % STRIP_ROWS. */
typedef struct upright_rows {
    const uint8_t *texels[2 * STRIP_ROWS];        /* the rows that are read, in the order of use */
    int32_t upper[STRIP_ROWS], lower[STRIP_ROWS]; /* each pixel's two, as places in that list */
    double lower_weight[STRIP_ROWS], left[STRIP_ROWS];
} upright_rows;

typedef struct picture_columns {
    /* For the column in hand. An upright picture has pairs for each row of texels, and weights for
     * one row of pixels. A turned one has upper and lower pairs, and weights, for each real. */
    texel_pairs pairs[2 * SPAN_LENGTH];
    span_row across_weight, down_weight, left;
    span_row channels[4], colors[3];
    int32_t first_pair, end_pair;
    bool is_whole; /* the picture's sides take nothing away, and `left` is not filled in */

    picture_reader reader;
    footprint space;
    point pixel; /* the size on screen of one of the light buffer's */
    bool is_turned, has_weight;
    upright_rows upright;
    double row_u[2][STRIP_ROWS]; /* u_of_rows, for a turned picture */
} picture_columns;

/* --- Upright --- */

/* The list only ever rises or falls, so a row that it has is one of its last two. */
INLINE int32_t list_texel_row(upright_rows *rows, int32_t *count, const uint8_t *texels) {
    for (int32_t place = greater_int(*count - 2, 0); place < *count; place++)
        if (rows->texels[place] == texels)
            return place;
    rows->texels[*count] = texels;
    return (*count)++;
}

static void open_upright(picture_columns *picture, pixel_box box) {
    const picture_reader *reader = &picture->reader;
    upright_rows *rows = &picture->upright;
    for (int32_t y = box.top & -REAL_LANES; y < box.bottom; y += REAL_LANES) {
        const int32_t row = row_in_strip(y);
        const axis_taps down =
            taps_along(reader, reader->down, u_of_rows(&picture->space, picture->pixel, y).y);
        store_words((uint8_t *)(rows->upper + row), REAL_LANES, truncated(down.between.first));
        store_words((uint8_t *)(rows->lower + row), REAL_LANES, truncated(down.between.second));
        store_reals(rows->lower_weight + row, down.between.weight);
        store_reals(rows->left + row, down.left);
    }
    const bool is_flipped = picture->space.y_axis.y < 0;
    int32_t *const in_order[2] = {is_flipped ? rows->lower : rows->upper,
                                  is_flipped ? rows->upper : rows->lower};
    for (int32_t y = box.top, count = 0; y < box.bottom; y++)
        for (int32_t i = 0; i < 2; i++) {
            int32_t *tap = in_order[i] + row_in_strip(y);
            *tap = list_texel_row(rows, &count, reader->first + reader->stride * (size_t)*tap);
        }
}

INLINE word_picker picker_of_taps(taps across, int32_t width) {
    const double least = lesser(across.first[0], across.first[REAL_LANES - 1]);
    const double most = greater(across.second[0], across.second[REAL_LANES - 1]);
    return picker_for(vi_left(paired_numbers(across.first, across.second), 2), 4 * (int32_t)least,
                      4 * (int32_t)most, width);
}

INLINE void fetch_upright(picture_columns *picture, int32_t x, const int32_t *y, int32_t count) {
    const picture_reader *reader = &picture->reader;
    const upright_rows *rows = &picture->upright;
    const int32_t top = row_in_strip(y[0]), bottom = row_in_strip(y[count - 1]);
    const int32_t first = lesser_int(rows->upper[top], rows->lower[top]);
    const int32_t last = greater_int(rows->upper[bottom], rows->lower[bottom]);
    picture->first_pair = COLUMN_REALS * first;
    picture->end_pair = COLUMN_REALS * (last + 1);
    word_picker pickers[COLUMN_REALS];
    real left[COLUMN_REALS];
    for (int32_t i = 0; i < COLUMN_REALS; i++) {
        const real u = u_of_columns(&picture->space, picture->pixel, x + i * REAL_LANES).x;
        const axis_taps across = taps_along(reader, reader->across, u);
        pickers[i] = picker_of_taps(across.between, reader->across.readable);
        picture->across_weight[i] = across.between.weight;
        left[i] = across.left;
    }
    for (int32_t place = first; place <= last; place++) {
        const uint8_t *const texels = rows->texels[place];
        picture->pairs[COLUMN_REALS * place] = (texel_pairs)pick_words(pickers[0], texels);
        picture->pairs[COLUMN_REALS * place + 1] = (texel_pairs)pick_words(pickers[1], texels);
    }
    picture->is_whole = rows->left[top] == 1 && rows->left[bottom] == 1 &&
                        !lanes_passing(is_less(real_min(left[0], left[1]), real_of(1)));
    for (int32_t i = 0; !picture->is_whole && i < count; i++)
        picture->left[i] = left[i % COLUMN_REALS] * rows->left[row_in_strip(y[i])];
}

INLINE void filter_upright(picture_columns *picture, int32_t channel, const int32_t *y,
                           int32_t count) {
    const upright_rows *rows = &picture->upright;
    const real weights[COLUMN_REALS] = {picture->across_weight[0], picture->across_weight[1]};
    real across[2 * SPAN_LENGTH];
    for (int32_t i = picture->first_pair, end = picture->end_pair; i < end; i += COLUMN_REALS)
        for (int32_t k = 0; k < COLUMN_REALS; k++)
            across[i + k] = mixed_pair(picture->pairs[i + k], channel, weights[k]);
    real *const out = picture->channels[channel];
    for (int32_t i = 0; i < count; i += COLUMN_REALS) {
        const int32_t row = row_in_strip(y[i]);
        const real *const upper = across + COLUMN_REALS * rows->upper[row];
        const real *const lower = across + COLUMN_REALS * rows->lower[row];
        const real weight = real_of(rows->lower_weight[row]);
        for (int32_t k = 0; k < COLUMN_REALS; k++)
            out[i + k] = mixed(upper[k], lower[k], weight);
    }
}

/* --- Turned --- */

static void open_turned(picture_columns *picture, pixel_box box) {
    for (int32_t y = box.top & -REAL_LANES; y < box.bottom; y += REAL_LANES) {
        const real_point u = u_of_rows(&picture->space, picture->pixel, y);
        store_reals(picture->row_u[0] + row_in_strip(y), u.x);
        store_reals(picture->row_u[1] + row_in_strip(y), u.y);
    }
}

INLINE real_point u_in_row(const picture_columns *picture, real_point of_columns, int32_t y) {
    return (real_point){of_columns.x + picture->row_u[0][row_in_strip(y)],
                        of_columns.y + picture->row_u[1][row_in_strip(y)]};
}

INLINE real texels_along(picture_axis axis, real u) {
    return across_picture(u) * (double)axis.size;
}

/* Whether a linear filter reads only the picture's own texels there. */
INLINE bool is_well_inside(const picture_reader *reader, real_point u) {
    const real x = texels_along(reader->across, u.x), y = texels_along(reader->down, u.y);
    const real room = real_min(real_min(x, (double)reader->across.size - x),
                               real_min(y, (double)reader->down.size - y));
    return !lanes_passing(is_less(room, real_of(0.75)));
}

INLINE void fetch_inside(picture_columns *picture, const real_point of_columns[COLUMN_REALS],
                         const int32_t *y, int32_t count) {
    const picture_reader reader = picture->reader;
    uint64_t offsets[SPAN_LENGTH][REAL_LANES];
    for (int32_t i = 0; i < count; i += COLUMN_REALS)
#pragma GCC unroll 2
        for (int32_t k = 0; k < COLUMN_REALS; k++) {
            const real_point u = u_in_row(picture, of_columns[k], y[i]);
            const taps across =
                linear_taps(texels_along(reader.across, u.x) + (double)reader.across.before);
            const taps down =
                linear_taps(texels_along(reader.down, u.y) + (double)reader.down.before);
            picture->across_weight[i + k] = across.weight;
            picture->down_weight[i + k] = down.weight;
            const real_bits at =
                whole_numbers(corner_offset(0, across, down, 4, (double)reader.stride));
            memcpy(offsets[i + k], &at, sizeof at);
        }
    for (int32_t i = 0; i < count; i++) {
        texel_pairs upper = {0}, lower = {0};
#pragma GCC unroll 8
        for (int32_t lane = 0; lane < REAL_LANES; lane++) {
            uint64_t pair;
            memcpy(&pair, reader.first + offsets[i][lane], sizeof pair);
            upper[lane] = pair;
            memcpy(&pair, reader.first + reader.stride + offsets[i][lane], sizeof pair);
            lower[lane] = pair;
        }
        picture->pairs[2 * i] = upper;
        picture->pairs[2 * i + 1] = lower;
    }
}

INLINE void fetch_anywhere(picture_columns *picture, const real_point of_columns[COLUMN_REALS],
                           const int32_t *y, int32_t count) {
    const picture_reader reader = picture->reader;
    for (int32_t i = 0; i < count; i++) {
        const real_point u = u_in_row(picture, of_columns[i % COLUMN_REALS], y[i]);
        const axis_taps across = taps_along(&reader, reader.across, u.x);
        const axis_taps down = taps_along(&reader, reader.down, u.y);
        picture->across_weight[i] = across.between.weight;
        picture->down_weight[i] = down.between.weight;
        picture->left[i] = across.left * down.left;
#pragma GCC unroll 2
        for (int32_t row = 0; row < 2; row++) {
            real_bits texels[2];
#pragma GCC unroll 2
            for (int32_t k = 0; k < 2; k++)
                texels[k] = __builtin_convertvector(
                    gather_words(reader.first,
                                 corner_offset(2 * row + k, across.between, down.between, 4,
                                               (double)reader.stride)),
                    real_bits);
            picture->pairs[2 * i + row] = texels[0] | texels[1] << 32;
        }
    }
}

INLINE void fetch_turned(picture_columns *picture, int32_t x, const int32_t *y, int32_t count) {
    real_point of_columns[COLUMN_REALS];
    /* Even as it is rounded, u only rises or falls down a column, so its ends decide. */
    picture->is_whole = picture->reader.filter == SCONCE_FILTER_LINEAR;
    for (int32_t i = 0; i < COLUMN_REALS; i++) {
        of_columns[i] = u_of_columns(&picture->space, picture->pixel, x + i * REAL_LANES);
        picture->is_whole =
            picture->is_whole &&
            is_well_inside(&picture->reader, u_in_row(picture, of_columns[i], y[0])) &&
            is_well_inside(&picture->reader, u_in_row(picture, of_columns[i], y[count - 1]));
    }
    picture->first_pair = 0;
    picture->end_pair = 2 * count;
    if (picture->is_whole)
        fetch_inside(picture, of_columns, y, count);
    else
        fetch_anywhere(picture, of_columns, y, count);
}

INLINE void filter_turned(picture_columns *picture, int32_t channel, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const real across = picture->across_weight[i];
        picture->channels[channel][i] =
            mixed(mixed_pair(picture->pairs[2 * i], channel, across),
                  mixed_pair(picture->pairs[2 * i + 1], channel, across), picture->down_weight[i]);
    }
}

/* --- Either --- */

static inline void open_picture_columns(picture_columns *picture, const prepared_light *light,
                                        point pixel, pixel_box box) {
    picture->reader = reader_of(light->shape, light->shape->filter);
    picture->space = footprint_of(light);
    picture->pixel = pixel;
    picture->is_turned = features_of(light) & HAS_TURN;
    picture->has_weight = has_weight(light);
    (picture->is_turned ? open_turned : open_upright)(picture, box);
}

static span_values filter_channel(picture_columns *picture, const texel_summary *texels,
                                  int32_t channel, const int32_t *y, int32_t count) {
    if (is_constant(texels, 255U << 8 * channel)) {
        picture->channels[channel][0] = real_of(texels->first >> 8 * channel & 255);
        return (span_values){picture->channels[channel], 0};
    }
    if (picture->is_turned)
        filter_turned(picture, channel, count);
    else
        filter_upright(picture, channel, y, count);
    return (span_values){picture->channels[channel], 1};
}

INLINE real left_in(const picture_columns *picture, bool is_whole, int32_t i) {
    return is_whole ? real_of(1) : picture->left[i];
}

INLINE void find_colors(const picture_columns *picture, bool is_whole, span_values color,
                        span_values alpha, int32_t count, real *out) {
    const bool premultiplied = picture->reader.premultiplied;
#pragma GCC unroll 2
    for (int32_t i = 0; i < count; i++)
        out[i] = picture_color(premultiplied, color.values[i * color.step],
                               alpha.values[i * alpha.step], left_in(picture, is_whole, i));
}

/* Whether they give neither light nor weight. */
INLINE bool is_clear(const picture_columns *picture, const texel_summary *texels) {
    const bool has_no_alpha = is_zero(texels, ALPHA_BITS);
    return (has_no_alpha && !picture->reader.premultiplied) ||
           (is_zero(texels, COLOR_BITS) && (has_no_alpha || !picture->has_weight));
}

/* Gives its picture to a span that holds rows of the column from x, in order. `y` has the row of
 * each real. False if the picture is clear there. */
static bool look_column_up(picture_columns *picture, int32_t x, const int32_t *y, lit_span *span) {
    const int32_t count = span->count;
    if (picture->is_turned)
        fetch_turned(picture, x, y, count);
    else
        fetch_upright(picture, x, y, count);
    const texel_summary texels =
        summary_of(picture->pairs + picture->first_pair, picture->end_pair - picture->first_pair);
    if (is_clear(picture, &texels))
        return false;
    const span_values alpha = filter_channel(picture, &texels, 3, y, count);
    for (int32_t i = 0; picture->has_weight && i < count; i++)
        span->alpha[i] =
            picture_alpha(alpha.values[i * alpha.step], left_in(picture, picture->is_whole, i));
    for (int32_t c = 0; c < 3; c++) {
        span->picture[c] = picture->colors[texels.is_grey ? 0 : c];
        if (c > 0 && texels.is_grey)
            continue;
        const span_values color = filter_channel(picture, &texels, c, y, count);
        if (picture->is_whole)
            find_colors(picture, true, color, alpha, count, picture->colors[c]);
        else
            find_colors(picture, false, color, alpha, count, picture->colors[c]);
    }
    return true;
}

#endif
