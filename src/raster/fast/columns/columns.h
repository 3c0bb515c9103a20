/* Columns: a light that is a picture, filtered in binary32 down each column of light/column.h.
 *
 * upright.h and cells.h find a bracket for each pixel, and each has its proof. codes.h turns that
 * into the exact codes. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_COLUMNS_H
#define SCONCE_RASTER_FAST_COLUMNS_COLUMNS_H

#include "raster/fast/columns/estimate.h"
#include "raster/fast/columns/redo.h"
#include "raster/workspace.h"

/* One light in one strip. */
typedef struct column_drawing {
    column_estimator estimator;
    vf rounding[DITHER_SIDE]; /* one half, and the dither's offsets, by y % DITHER_SIDE */
    waiting_pixels waiting;
    const light_coding *coding;
    canvas buffer;
    int32_t top, width; /* the strip's first row, and the buffer's pixels in each */
} column_drawing;

/* Adds `count` pixels of each of the rows, from x on. It leaves out those in doubt, and returns the
 * rows that have any. `doubtful` gets each such row's lanes. */
INLINE row_set add_column(const column_drawing *restrict drawing, column_kind kind, bool is_plain,
                          int32_t x, int32_t count, row_range rows, uint32_t doubtful[STRIP_ROWS]) {
    const light_coding coding = *drawing->coding;
    const size_t stride = drawing->buffer.stride;
    uint8_t *stored = row_of(drawing->buffer, drawing->top + rows.first) + 4 * x;
    row_set doubtful_rows = 0;
    for (int32_t row = rows.first; row < rows.end; row++, stored += stride) {
        const row_estimate share = estimate_row(&drawing->estimator, kind, row);
        vi words = vi_load_first(stored, count);
        const uint32_t lanes = add_codes(
            &coding, is_plain || field_bits(&coding) == 8, &words, &share.gain, share.product,
            is_plain ? vf_all(0.5F) : drawing->rounding[row % DITHER_SIDE]);
        vi_store_first(stored, count, words);
        if (lanes) {
            doubtful[row] = lanes;
            doubtful_rows |= 1U << row;
        }
    }
    return doubtful_rows;
}

/* Whole vectors of undithered rgb8 get a loop of their own for each kind. */
__attribute__((noinline)) static row_set add_any_column(const column_drawing *restrict drawing,
                                                        column_kind kind, int32_t x, int32_t count,
                                                        row_range rows,
                                                        uint32_t doubtful[STRIP_ROWS]) {
    if (count < LANES || field_bits(drawing->coding) != 8 || drawing->coding->dither)
        return add_column(drawing, kind, false, x, count, rows, doubtful);
    if (kind == UPRIGHT_COLORS)
        return add_column(drawing, UPRIGHT_COLORS, true, x, LANES, rows, doubtful);
    if (kind == UPRIGHT_TONE)
        return add_column(drawing, UPRIGHT_TONE, true, x, LANES, rows, doubtful);
    /* Both kinds of cells have their brackets ready. */
    return add_column(drawing, CELLS_INSIDE, true, x, LANES, rows, doubtful);
}

/* Returns how many pixels were in doubt. */
INLINE int32_t draw_column(column_drawing *drawing, int32_t x, path_counts *taken) {
    const int32_t count = lesser_int(LANES, drawing->width - x);
    column_kind kind;
    const row_range lit = estimate_column(&drawing->estimator, x, &kind);
    if (lit.first == lit.end)
        return 0;
    taken->columns[kind]++;
    uint32_t doubtful[STRIP_ROWS];
    int32_t redone = 0;
    for (row_set rows = add_any_column(drawing, kind, x, count, lit, doubtful); rows;
         rows &= rows - 1) {
        const int32_t row = __builtin_ctz(rows);
        for (uint32_t lanes = doubtful[row] & ((1U << count) - 1); lanes;
             lanes &= lanes - 1, redone++)
            wait_for_definition(&drawing->waiting, x + __builtin_ctz(lanes), drawing->top + row);
    }
    return redone;
}

/* Draws the frame's light number `index` over `box`, from the left, and returns the x at which it
 * stopped. It stops early if over an eighth of the pixels are in doubt, as where a flat part of the
 * picture lands on a tie, since the general path is faster then. */
__attribute__((noinline)) static int32_t draw_by_columns(const light_plan *plan, uint32_t index,
                                                         pixel_box box, path_counts *taken,
                                                         canvas buffer) {
    const prepared_frame *prepared = plan->buffer.prepared;
    column_drawing drawing;
    drawing.coding = &prepared->coding;
    drawing.buffer = buffer;
    drawing.top = box.top & -STRIP_ROWS;
    drawing.width = prepared->light_buffer.right;
    open_estimator(&drawing.estimator, plan, index, box);
    open_waiting(&drawing.waiting, prepared, index, buffer);
    for (int32_t y = 0; y < DITHER_SIDE; y++) {
        drawing.rounding[y] = vf_all(0.5F);
        if (prepared->coding.dither)
            drawing.rounding[y] += vf_of_reals(dither_offsets(dither_phase(index), 0, y),
                                               dither_offsets(dither_phase(index), REAL_LANES, y));
    }
    int32_t x = box.left & -LANES;
    for (int32_t allowance = 4 * LANES; x < box.right && allowance > 0; x += LANES) {
        const int32_t redone = draw_column(&drawing, x, taken);
        allowance += (box.bottom - box.top) * LANES / 8 - redone;
        taken->redone_pixels += redone;
    }
    if (drawing.waiting.count > 0)
        redo_waiting(&drawing.waiting);
    return x;
}

#endif
