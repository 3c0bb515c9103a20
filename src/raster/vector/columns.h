/* A short cut in front of the row path, for lights that are added. It estimates each share in
 * binary32, and stores what the estimate's bound makes certain. The other pixels are worked out by
 * the definition. */
#ifndef SCONCE_RASTER_VECTOR_COLUMNS_H
#define SCONCE_RASTER_VECTOR_COLUMNS_H

#include "raster/vector/adding.h"
#include "raster/vector/light_estimate.h"
#include "raster/vector/redo.h"

/* No product is above 2^20, so an error of twice that stands for one that is not known. */
INLINE bracket bracket_of(estimate product) {
    const vf error = vf_mad(vf_abs(product.value), vf_all(6 * ROUNDING),
                            vf_mad(product.error, vf_all(1.01F), vf_all(LEAST_ERROR)));
    const vf limited = V(min_ps)(error, vf_all(2 * (float)LARGEST_FALLOFF));
    return (bracket){product.value + limited, 2.0F * limited};
}

/* A picture is a gain for each pixel. */
INLINE lane_gains through_picture(const lane_gains *gain, const vf picture[3], float error) {
    lane_gains through = *gain;
    for (int32_t c = 0; c < 3; c++)
        through.of[c] = vf_mad(picture[c], gain->of[c], error * gain->of[c]);
    return through;
}

/* Lists each vector's doubtful lanes in `doubtful`, and leaves those pixels as they are. */
INLINE void add_column_codes(const lit_strip *strip, lane_gains gain, const light_column *column,
                             bool is_dim, bool has_picture, int32_t count, uint32_t *doubtful) {
    const light_coding coding = strip->prepared->coding;
    const canvas buffer = {strip->buffer.bytes + 4 * column->x, strip->buffer.stride,
                           strip->buffer.top};
    vf rounding[DITHER_SIDE];
    for (int32_t y = 0; y < DITHER_SIDE; y++) {
        rounding[y] = vf_all(0.5F);
        if (!is_dim && coding.dither)
            rounding[y] += vf_of_reals(dither_offsets(dither_phase(strip->index), 0, y),
                                       dither_offsets(dither_phase(strip->index), REAL_LANES, y));
    }
    FOR_COLUMN(column) {
        bracket product = bracket_of(column->product[i]);
        const lane_gains own =
            has_picture ? through_picture(&gain, column->picture[i], PICTURE_ERROR) : gain;
        if (has_picture)
            product.width = vf_mad(product.high, vf_all(2 * PICTURE_ERROR), product.width);
        uint8_t *const row = row_of(buffer, column->y[i]);
        vi words = vi_load_first(row, count);
        doubtful[i] =
            is_dim ? add_dim_codes(&words, &own, product.high, doubt_for(&own, product.width))
                   : add_codes(&coding, field_bits(&coding) == 8, &words, &own, product,
                               rounding[column->y[i] % DITHER_SIDE]);
        vi_store_first(row, count, words);
    }
}

INLINE void add_column_halves(const lit_strip *strip, lane_gains gain, const light_column *column,
                              bool has_picture, uint32_t *doubtful) {
    const canvas buffer = strip->buffer;
    FOR_COLUMN(column) {
        lane_gains least = gain, most = gain;
        if (has_picture) {
            least = through_picture(&gain, column->picture[i], -PICTURE_ERROR);
            most = through_picture(&gain, column->picture[i], PICTURE_ERROR);
        }
        vi planes[3];
        for (int32_t c = 0; c < 3; c++) {
            least.of[c] = V(max_ps)(least.of[c], vf_all(0));
            planes[c] = vi_load(light_halves(buffer, column->y[i], c) + column->x);
        }
        doubtful[i] = add_halves(planes, &least, &most, bracket_of(column->product[i]));
        for (int32_t c = 0; c < 3; c++)
            vf_store(light_halves(buffer, column->y[i], c) + column->x,
                     V(min_ps)(vf_of_bits(planes[c]), vf_all(LARGEST_HALF)));
    }
}

/* Nothing is in doubt until the composite. A picture's error widens the bracket at both ends. */
INLINE void add_column_estimate(const lit_strip *strip, lane_gains gain, const light_column *column,
                                bool has_picture, uint32_t *doubtful) {
    const canvas buffer = strip->buffer;
    FOR_COLUMN(column) {
        bracket product = bracket_of(column->product[i]);
        const lane_gains own = has_picture ? through_picture(&gain, column->picture[i], 0) : gain;
        if (has_picture) {
            const vf error = product.high * (PICTURE_ERROR + 2 * ROUNDING);
            product = (bracket){product.high + error, vf_mad(error, vf_all(2), product.width)};
        }
        vi planes[4];
        for (int32_t k = 0; k < 4; k++)
            planes[k] = vi_load(estimate_row(buffer, column->y[i], k) + column->x);
        doubtful[i] = add_estimate(planes, &own, product);
        for (int32_t k = 0; k < 4; k++)
            vi_store(estimate_row(buffer, column->y[i], k) + column->x, planes[k]);
    }
}

/* Returns how many pixels it queued. */
INLINE int32_t queue_doubtful_pixels(const lit_strip *strip, const light_column *column,
                                     const uint32_t *doubtful, pixel_queue *queue) {
    const uint32_t in_buffer =
        (1U << lesser_int(LANES, strip->prepared->light_buffer.right - column->x)) - 1;
    uint32_t rows = 0;
    FOR_COLUMN(column) {
        rows |= (uint32_t)(doubtful[i] != 0) << i;
    }
    int32_t queued = 0;
    for (; rows; rows &= rows - 1)
        for (uint32_t lanes = doubtful[__builtin_ctz(rows)] & in_buffer; lanes;
             lanes &= lanes - 1, queued++) {
            const int32_t x = column->x + __builtin_ctz(lanes), y = column->y[__builtin_ctz(rows)];
            queue_pixel(queue, (uint32_t)strip->index, x, y, row_of(strip->buffer, y) + 4 * x);
        }
    return queued;
}

INLINE void list_rows(const lit_strip *strip, light_column *column) {
    const bool skips_hidden = shape_of(strip->light)->shadow == 1;
    uint32_t rows = 0;
    for (int32_t row = 0; row < STRIP_ROWS; row += LANES)
        rows |= (lanes_less(vi_load(strip->left + row), vi_all((uint32_t)(column->x + LANES))) &
                 lanes_less(vi_all((uint32_t)column->x), vi_load(strip->right + row)))
                << row;
    int32_t count = 0;
    for (; rows; rows &= rows - 1) {
        const int32_t y = column->y[count] = (strip->box.top & -STRIP_ROWS) + __builtin_ctz(rows);
        count += !skips_hidden || lanes_equal(hidden_points(&strip->shadows, column->x, y),
                                              vi_all(SOURCE_POINTS)) != ALL_LANES;
    }
    column->count = count;
}

INLINE void add_column(const lit_strip *strip, lane_gains gain, const light_column *column,
                       uint32_t *doubtful) {
    const light_coding *coding = &strip->prepared->coding;
    const light_shape *shape = shape_of(strip->light);
    const int32_t count = lesser_int(LANES, strip->prepared->light_buffer.right - column->x);
    const bool is_usual =
        has_dim_codes(coding) && gain.most[0] < DIM_CODES && !shape->falloff && count == LANES;
    if (strip->is_estimate)
        add_column_estimate(strip, gain, column, shape->picture.pixels, doubtful);
    else if (!has_codes(coding))
        add_column_halves(strip, gain, column, shape->picture.pixels, doubtful);
    else if (is_usual && shape->picture.pixels)
        add_column_codes(strip, gain, column, true, true, LANES, doubtful);
    else if (is_usual)
        add_column_codes(strip, gain, column, true, false, LANES, doubtful);
    else
        add_column_codes(strip, gain, column, false, shape->picture.pixels, count, doubtful);
}

/* Draws the light's columns from the left, for as long as estimates pay. Returns where it stopped.
 */
__attribute__((noinline)) static int32_t draw_by_columns(const lit_strip *strip) {
    const light_coding *coding = &strip->prepared->coding;
    lane_gains gain = {.most = vf_all(0)};
    for (int32_t c = 0; c < 3; c++) {
        gain.of[c] = vf_all((float)lesser(strip->gain[c] * unit_of(coding, c), 0x1p20));
        gain.most = V(max_ps)(gain.most, gain.of[c]);
    }
    const bool needs_every_bit = coding->format == SCONCE_FORMAT_IDEAL && !strip->is_estimate;
    if (coding->blend != SCONCE_BLEND_ADD || needs_every_bit || gain.most[0] > 0x1p14F ||
        !can_estimate(strip))
        return strip->box.left;
    row_terms rows;
    light_column column;
    pixel_queue queue;
    open_pixels(&queue, strip->prepared, strip->workspace, strip->buffer.stride / 3);
    queue.shadows = &strip->shadows;
    find_rows(strip, &rows);
    int32_t credit = 4 * LANES; /* a doubtful pixel costs what half a vector saves */
    for (column.x = strip->box.left; column.x < strip->box.right && credit > 0; column.x += LANES) {
        list_rows(strip, &column);
        if (column.count == 0)
            continue;
        uint32_t doubtful[STRIP_ROWS];
        estimate_light(&rows, &column);
        add_column(strip, gain, &column, doubtful);
        credit +=
            column.count * LANES / 8 - queue_doubtful_pixels(strip, &column, doubtful, &queue);
        strip->workspace->taken.estimated_columns++;
    }
    flush_pixels(&queue);
    return column.x;
}

/* Any light, by columns as far as they go and then by rows. */
static void draw_on_rows(const light_plan *plan, uint32_t index, pixel_box box,
                         light_workspace *workspace, canvas buffer) {
    lit_strip strip;
    open_strip(&strip, plan->prepared, index, box, workspace, buffer);
    strip.is_estimate = plan->is_estimate && !workspace->has_exact_rows;
    const int32_t left = draw_by_columns(&strip);
    if (left < box.right)
        draw_by_rows(&strip, left);
}

#endif
