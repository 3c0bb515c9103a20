/* A short cut in front of the row path. It estimates each share in binary32, and stores what the
 * estimate's bound makes certain. The other pixels are worked out by the definition. */
#ifndef SCONCE_RASTER_VECTOR_COLUMNS_H
#define SCONCE_RASTER_VECTOR_COLUMNS_H

#include "raster/vector/column_adding.h"
#include "raster/vector/redo.h"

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
    if (rows == column->reached && !skips_hidden)
        return;
    column->reached = rows;
    int32_t count = 0;
    for (; rows; rows &= rows - 1) {
        const int32_t y = column->y[count] = (strip->box.top & -STRIP_ROWS) + __builtin_ctz(rows);
        count += !skips_hidden || lanes_equal(hidden_points(&strip->shadows, column->x, y),
                                              vi_all(SOURCE_POINTS)) != ALL_LANES;
    }
    column->count = count;
}

INLINE void draw_column(const row_terms *rows, lane_gains gain, light_column *column,
                        uint32_t *doubtful) {
    const lit_strip *strip = rows->strip;
    const light_coding *coding = &strip->prepared->coding;
    const light_shape *shape = shape_of(strip->light);
    const int32_t count = lesser_int(LANES, strip->prepared->light_buffer.right - column->x);
    const bool is_usual =
        has_dim_codes(coding) && gain.most[0] < DIM_CODES && !shape->falloff && count == LANES;
    if (is_usual && shape->picture.pixels && !shape->has_cone && shape->height == 0 &&
        shape->shadow == 0) {
        add_dim_picture(rows, gain, column, doubtful);
        return;
    }
    estimate_light(rows, column);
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

INLINE bool takes_brackets(const lit_strip *strip) {
    const light_coding *coding = &strip->prepared->coding;
    return has_codes(coding) || strip->is_estimate ||
           (coding->format == SCONCE_FORMAT_RGB16F && coding->blend == SCONCE_BLEND_ADD);
}

/* Draws columns from the left, for as long as estimates pay. Returns where it stopped. */
__attribute__((noinline)) static int32_t draw_by_columns(const lit_strip *strip) {
    const light_coding *coding = &strip->prepared->coding;
    lane_gains gain = {.most = vf_all(0)};
    for (int32_t c = 0; c < 3; c++) {
        gain.of[c] = vf_all((float)lesser(strip->gain[c] * unit_of(coding, c), 0x1p20));
        gain.most = V(max_ps)(gain.most, gain.of[c]);
    }
    if (!takes_brackets(strip) || gain.most[0] > 0x1p14F || !can_estimate(strip))
        return strip->box.left;
    row_terms rows;
    light_column column;
    column.reached = 0;
    column.count = 0;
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
        draw_column(&rows, gain, &column, doubtful);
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
