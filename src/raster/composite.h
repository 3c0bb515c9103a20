/* The composite: the diffuse buffer times the light buffer, which may be smaller. */
#ifndef SCONCE_RASTER_COMPOSITE_H
#define SCONCE_RASTER_COMPOSITE_H

#include "core/curves.h"
#include "light/lookup.h"
#include "prepare/prepared.h"
#include "raster/canvas.h"
#include "raster/store.h"

/* One channel of the output, from 0 to 255 and beyond, before it is rounded. */
REAL_INLINE real unrounded_output(real diffuse, real light, double scale, color_curve curve) {
    return code_of_amount(curve, amount_of_code(curve, diffuse) * light * scale);
}

/* Where the frame's pixels look the light buffer up, along one axis. */
REAL_INLINE taps light_taps(real pixel, int32_t frame_side, int32_t buffer_side,
                            sconce_filter filter) {
    const real position = (pixel + 0.5) * ((double)buffer_side / frame_side);
    return taps_at(position + (filter == SCONCE_FILTER_NEAREST ? TIE_MARGIN : 0), buffer_side,
                   filter);
}

REAL_INLINE taps light_columns(const prepared_frame *prepared, real x) {
    return light_taps(x, prepared->frame->width, prepared->light_buffer.right,
                      prepared->frame->light_buffer.filter);
}

REAL_INLINE taps light_rows(const prepared_frame *prepared, real y) {
    return light_taps(y, prepared->frame->height, prepared->light_buffer.bottom,
                      prepared->frame->light_buffer.filter);
}

/* Counts the rows from the canvas's first. */
REAL_INLINE taps rows_within(canvas rows, taps down) {
    down.first -= (double)rows.top;
    down.second -= (double)rows.top;
    return down;
}

/* L in each channel, under the frame's pixels (x, y). `light` holds the rows that they read. */
REAL_INLINE void look_light_up(const prepared_frame *prepared, canvas light, real x, real y,
                               real found[3]) {
    const light_coding *coding = &prepared->coding;
    const taps across = light_columns(prepared, x);
    const taps down = rows_within(light, light_rows(prepared, y));
    const uint32_t bits = (uint32_t)field_bits(coding);
    real corners[3][4];
    for (int32_t corner = 0; corner < 4; corner++) {
        const real offset = corner_offset(corner, across, down, (double)light_sample_size(coding),
                                          (double)light.stride);
        if (has_codes(coding)) {
            const real_word words = gather_words(light.bytes, offset);
            for (uint32_t c = 0; c < 3; c++)
                corners[c][corner] = real_of_word(words >> c * bits & ((1U << bits) - 1));
        } else {
            for (int32_t c = 0; c < 3; c++)
                corners[c][corner] = coding->format == SCONCE_FORMAT_RGB16F
                                         ? gather_floats(light_halves(light, light.top, c), offset)
                                         : gather_reals(light_values(light, light.top, c), offset);
        }
    }
    for (int32_t c = 0; c < 3; c++)
        found[c] = filtered(corners[c], across, down) / unit_of(coding, c);
}

/* The same from a buffer of the frame's size, for the pixels from x on. The row has `count` more.
 */
REAL_INLINE void read_light(const light_coding *coding, canvas light, int32_t x, int32_t y,
                            int32_t count, real found[3]) {
    if (!has_codes(coding)) {
        for (int32_t c = 0; c < 3; c++)
            found[c] = load_values(coding, light, x, y, c);
        return;
    }
    const uint32_t bits = (uint32_t)field_bits(coding);
    const real_word words = load_words(row_of(light, y) + 4 * x, count);
    for (uint32_t c = 0; c < 3; c++)
        found[c] =
            real_of_word(words >> c * bits & ((1U << bits) - 1)) / (double)coding->largest[c];
}

#endif
