/* The composite: the diffuse buffer times the light buffer, which may be smaller. */
#ifndef SCONCE_RASTER_COMPOSITE_H
#define SCONCE_RASTER_COMPOSITE_H

#include "core/elementary.h"
#include "light/lookup.h"
#include "prepare/prepared.h"
#include "raster/canvas.h"
#include "raster/store.h"

/* The sRGB curves, from 0 to 1. */

REAL_INLINE real srgb_decoded(real value) {
    return choose(is_at_most(value, real_of(0.04045)), value / 12.92,
                  real_power((value + 0.055) / 1.055, real_of(2.4)));
}

REAL_INLINE real srgb_encoded(real value) {
    const real curved = real_power(real_max(value, real_of(0.003)), real_of(1 / 2.4));
    return choose(is_at_most(value, real_of(0.0031308)), 12.92 * value, 1.055 * curved - 0.055);
}

/* One channel of the output, from 0 to 255 and beyond, before it is rounded. */
REAL_INLINE real unrounded_output(real diffuse, real light, double scale, bool linear_light) {
    if (!linear_light)
        return diffuse * light * scale;
    const real lit = srgb_decoded(diffuse / 255.0) * light * scale;
    return 255.0 * choose(is_less(lit, real_of(1)), srgb_encoded(real_min(lit, real_of(1))), lit);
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

/* L in each channel, under the frame's pixels (x, y). `light` holds the rows that they read. */
REAL_INLINE void look_light_up(const prepared_frame *prepared, canvas light, real x, real y,
                               real found[3]) {
    const light_coding *coding = &prepared->coding;
    const taps across = light_columns(prepared, x);
    taps down = light_rows(prepared, y);
    down.first -= (double)light.top;
    down.second -= (double)light.top;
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

#endif
