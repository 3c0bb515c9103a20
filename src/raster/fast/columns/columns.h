/* Columns: a light that is an upright picture, filtered in binary32.
 *
 * A column is one vector wide and a strip tall. Down it, each pixel mixes the same columns of
 * texels with the same weights, so those are found once. A magnified picture has several rows of
 * pixels to each row of texels, so each row of texels is filtered once too, and a pixel only mixes
 * two of those. The result is a bracket, which codes.h turns into the exact codes.
 *
 * Proof. Let u = 2^-24. Which texels are mixed, and their weights, come from the definition's own
 * binary64 steps. As a part of its largest value, a channel then takes at most 3u from mixing along
 * x, 3u from its gain, and 7u from mixing along y. So with e = 16u, a colour and alpha are each
 * raised by e, and are too high by less than 2e - 3u. Their product is too high by less than 4e -
 * 3u, and has the 3u to spare that codes.h needs. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_COLUMNS_H
#define SCONCE_RASTER_FAST_COLUMNS_COLUMNS_H

#include "raster/fast/codes.h"
#include "raster/fast/columns/filter.h"
#include "raster/workspace.h"

/* One light in one strip. */
typedef struct column_drawing {
    lane_gains gain;
    vf rounding[DITHER_SIDE]; /* one half, and the dither's offsets, by y % DITHER_SIDE */
    picture_rows rows;
    const prepared_frame *prepared;
    pixel_box box;
    canvas buffer;
} column_drawing;

/* Adds `count` pixels of each row, from x on. It leaves out those in doubt, and returns a bit for
 * each row that has any. `doubtful` gets that row's lanes. */
INLINE uint32_t add_column(const column_drawing *drawing, bool in_bytes, int32_t x, int32_t count,
                           uint32_t doubtful[STRIP_ROWS]) {
    const light_coding coding = drawing->prepared->coding;
    const canvas buffer = drawing->buffer;
    column_filter filter = filter_for(&drawing->rows, x, drawing->gain.of);
    uint32_t doubtful_rows = 0;
    for (int32_t y = drawing->box.top, bottom = drawing->box.bottom; y < bottom; y++) {
        const uint32_t row = (uint32_t)y % STRIP_ROWS;
        vf channels[4];
        filter_row(&filter, &drawing->rows, row, channels);
        const lane_gains color = {{channels[0], channels[1], channels[2]}, drawing->gain.most};
        const bracket alpha = {channels[3], vf_all(4 * CHANNEL_ERROR)};
        uint8_t *const stored = row_of(buffer, y) + 4 * x;
        vi words = vi_load_first(stored, count);
        doubtful[row] = add_codes(&coding, in_bytes, &words, &color, alpha,
                                  drawing->rounding[row % DITHER_SIDE]);
        doubtful_rows |= (uint32_t)(doubtful[row] != 0) << row;
        vi_store_first(stored, count, words);
    }
    return doubtful_rows;
}

/* Adds the frame's light number `index` to pixel (x, y), whose word is at `stored`, by the plain
 * model. */
static void redo_pixel(const prepared_frame *prepared, uint32_t index, int32_t x, int32_t y,
                       uint8_t *stored) {
    light_pixel pixel;
    for (int32_t c = 0; c < 3; c++)
        pixel.of[c] = code_in(&prepared->coding, load_word(stored, 0), c);
    sconce_blend_light(prepared, index, x, y, &pixel);
    store_word(stored, 0, packed_codes(&prepared->coding, pixel));
}

/* Returns how many pixels were in doubt. */
static int32_t draw_column(const column_drawing *drawing, uint32_t index, int32_t x) {
    const int32_t count = lesser_int(LANES, drawing->prepared->light_buffer.right - x);
    const bool in_bytes = field_bits(&drawing->prepared->coding) == 8;
    uint32_t doubtful[STRIP_ROWS];
    uint32_t rows = in_bytes && count == LANES /* the usual case gets a loop of its own */
                        ? add_column(drawing, true, x, LANES, doubtful)
                        : add_column(drawing, in_bytes, x, count, doubtful);
    int32_t redone = 0;
    for (; rows; rows &= rows - 1) {
        const int32_t row = __builtin_ctz(rows), y = (drawing->box.top & -STRIP_ROWS) + row;
        for (uint32_t lanes = doubtful[row] & ((1U << count) - 1); lanes;
             lanes &= lanes - 1, redone++) {
            const int32_t at = x + __builtin_ctz(lanes);
            redo_pixel(drawing->prepared, index, at, y, row_of(drawing->buffer, y) + 4 * at);
        }
    }
    return redone;
}

/* Draws the frame's light number `index` over `box`, from the left, and returns the x at which it
 * stopped. It stops early if over an eighth of the pixels are in doubt, as where a flat part of the
 * picture lands on a tie, since the general path is faster then. */
__attribute__((noinline)) static int32_t draw_by_columns(const code_buffer *codes, uint32_t index,
                                                         pixel_box box, path_counts *taken,
                                                         canvas buffer) {
    const prepared_frame *prepared = codes->prepared;
    const prepared_light *light = &prepared->lights[index];
    column_drawing drawing = {.prepared = prepared, .box = box, .buffer = buffer};
    find_picture_rows(light, prepared->light_pixel, box, &drawing.rows);
    drawing.gain.most = vf_all((float)most_gain_of(codes, light));
    for (int32_t c = 0; c < 3; c++)
        drawing.gain.of[c] = vf_all((float)(light->color[c] * codes->gain[c]));
    for (int32_t y = 0; y < DITHER_SIDE; y++) {
        drawing.rounding[y] = vf_all(0.5F);
        if (prepared->coding.dither)
            drawing.rounding[y] += vf_of_reals(dither_offsets(dither_phase(index), 0, y),
                                               dither_offsets(dither_phase(index), REAL_LANES, y));
    }
    int32_t x = box.left & -LANES;
    for (int32_t allowance = 4 * LANES; x < box.right && allowance > 0; x += LANES) {
        const int32_t redone = draw_column(&drawing, index, x);
        allowance += (box.bottom - box.top) * LANES / 8 - redone;
        taken->redone_pixels += redone;
        taken->columns++;
    }
    return x;
}

#endif
