/* All that a lookup in a light's picture may give. */
#ifndef SCONCE_LIGHT_PICTURE_RANGE_H
#define SCONCE_LIGHT_PICTURE_RANGE_H

#include "light/formula_range.h"
#include "light/light.h"
#include "light/lookup_range.h"

/* The columns, or the rows, that a lookup may reach. A lane that needs fewer repeats its last. */
typedef struct texel_lines {
    interval position;                    /* from the first line */
    real offsets[MOST_TEXELS_ALONG + 2];  /* in bytes */
    real is_there[MOST_TEXELS_ALONG + 2]; /* 0 for a clear line beyond the picture, or else 1 */
    int32_t count;
    bool has_clear;
} texel_lines;

/* One axis of a picture: its texels, the border's before and after them, and their step in bytes.
 */
typedef struct bordered_axis {
    int32_t before, size, after;
    double step;
} bordered_axis;

REAL_INLINE void list_texel_lines(const light_shape *shape, bordered_axis axis, interval position,
                                  texel_lines *lines) {
    const bool is_linear = shape->filter == SCONCE_FILTER_LINEAR;
    const real first = whole_part(position.low), within = whole_part(position.high);
    const real last = is_linear ? within + real_of_test(is_less(within, position.high)) : within;
    lines->position = (interval){position.low - first, position.high - first};
    lines->has_clear = false;
    int32_t count = 0;
    /* A filter's last cell needs a line on each side, even if the two are the same. */
    for (real line = first; any_lane(is_at_most(line, within + (double)is_linear));
         line += 1.0, count++) {
        const real wanted = real_min(line, last);
        const real read = shape->edge == SCONCE_EDGE_CLEAR
                              ? real_clamp(wanted, axis.before, axis.before + axis.size - 1)
                              : wanted;
        lines->offsets[count] = read * axis.step;
        lines->is_there[count] = real_of_test(is_equal(read, wanted));
        lines->has_clear |= !every_lane(is_equal(read, wanted));
    }
    lines->count = count;
}

/* The texels that a lookup may reach. */
typedef struct texel_patch {
    texel_lines columns, rows;
    real_word texels[MOST_TEXELS_ALONG + 2][MOST_TEXELS_ALONG + 2];
    /* The bits in which some texel differs from the first, and from its own next channel. */
    uint32_t varying, tinted;
} texel_patch;

REAL_INLINE void read_patch(const light_shape *shape, texel_patch *patch) {
    const sconce_image *picture = &shape->picture;
    const uint8_t *const corner = picture->pixels - 4 * (size_t)shape->border.left -
                                  picture->stride * (size_t)shape->border.top;
    real_word varying = truncated(real_of(0)), tinted = varying;
    for (int32_t j = 0; j < patch->rows.count; j++)
        for (int32_t i = 0; i < patch->columns.count; i++) {
            const real_word texel = patch->texels[j][i] =
                gather_words(corner, patch->rows.offsets[j] + patch->columns.offsets[i]);
            varying |= texel ^ patch->texels[0][0];
            tinted |= texel ^ texel >> 8;
        }
    patch->varying = bits_in_any_lane(varying);
    patch->tinted = bits_in_any_lane(tinted);
}

/* `is_plain` says that the patch has no clear texels, and that `error` is 0. */
REAL_INLINE interval texel_in_patch(const texel_patch *patch, int32_t i, int32_t j,
                                    uint32_t channel, double error, bool is_plain) {
    const real code = real_of_word(patch->texels[j][i] >> 8 * channel & 255);
    if (is_plain)
        return interval_of(code);
    const interval value = {real_max(code - error, real_of(0)),
                            real_min(code + error, real_of(255))};
    return interval_times(value, interval_of(patch->columns.is_there[i] * patch->rows.is_there[j]));
}

REAL_INLINE interval filtered_in_patch(const texel_patch *patch, uint32_t channel,
                                       const shader_errors *errors, bool is_plain) {
    const interval x = patch->columns.position, y = patch->rows.position;
    const double error = errors->stored_texel;
    interval found = NO_INTERVAL;
    for (int32_t j = 0; j + 1 < patch->rows.count; j++) {
        const interval down = weights_in_cell(y, j);
        interval corners[4];
        corners[1] = texel_in_patch(patch, 0, j, channel, error, is_plain);
        corners[3] = texel_in_patch(patch, 0, j + 1, channel, error, is_plain);
        for (int32_t i = 0; i + 1 < patch->columns.count; i++) {
            corners[0] = corners[1];
            corners[2] = corners[3];
            corners[1] = texel_in_patch(patch, i + 1, j, channel, error, is_plain);
            corners[3] = texel_in_patch(patch, i + 1, j + 1, channel, error, is_plain);
            const interval cell =
                filtered_over(corners, weights_in_cell(x, i), down, errors->filter);
            found = choose_interval(
                both(is_at_most(real_of(i), x.high), is_at_most(real_of(j), y.high)),
                hull(found, cell), found);
        }
    }
    return found;
}

static inline interval channel_in_patch(const texel_patch *patch, sconce_filter filter,
                                        uint32_t channel, const shader_errors *errors) {
    const double error = errors->stored_texel;
    const bool has_clear = patch->columns.has_clear || patch->rows.has_clear;
    interval found = texel_in_patch(patch, 0, 0, channel, error, false);
    if (!has_clear && !(patch->varying >> 8 * channel & 255))
        return found;
    if (filter == SCONCE_FILTER_LINEAR)
        return has_clear || error > 0 ? filtered_in_patch(patch, channel, errors, false)
                                      : filtered_in_patch(patch, channel, errors, true);
    for (int32_t j = 0; j < patch->rows.count; j++)
        for (int32_t i = 0; i < patch->columns.count; i++)
            found = hull(found, texel_in_patch(patch, i, j, channel, error, false));
    return found;
}

/* In texels from the start of the border, for a coordinate of the light's own space. */
REAL_INLINE interval texels_over(real u, real error, bordered_axis axis, sconce_filter filter,
                                 const shader_errors *errors) {
    const double size = axis.size;
    return position_over(around((u + 1.0) / 2.0 * size + (double)axis.before,
                                (error / 2.0 + errors->unit) * size + errors->texel),
                         axis.before + axis.size + axis.after, filter);
}

/* Each channel from 0 to 255, for any point within `error` of u along each axis. */
static inline void look_picture_up_over(const light_shape *shape, real_point u, real_point error,
                                        const shader_errors *errors, interval texel[4]) {
    const picture_border border = shape->border;
    const bordered_axis across = {border.left, shape->picture.width, border.right, 4};
    const bordered_axis down = {border.top, shape->picture.height, border.bottom,
                                (double)shape->picture.stride};
    interval x = texels_over(u.x, error.x, across, shape->filter, errors),
             y = texels_over(u.y, error.y, down, shape->filter, errors);
    const real_test is_known = holds_few_texels(x, y);
    x.high = choose(is_known, x.high, x.low);
    y.high = choose(is_known, y.high, y.low);
    texel_patch patch;
    list_texel_lines(shape, across, x, &patch.columns);
    list_texel_lines(shape, down, y, &patch.rows);
    read_patch(shape, &patch);
    for (uint32_t c = 0; c < 4; c++)
        texel[c] =
            c > 0 && !(patch.tinted >> 8 * (c - 1) & 255)
                ? texel[c - 1]
                : choose_interval(is_known, channel_in_patch(&patch, shape->filter, c, errors),
                                  from_to(0, 255));
}

#endif
