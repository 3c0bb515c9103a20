/* The steps of the composite on intervals. */
#ifndef SCONCE_VERIFY_RANGES_COMPOSITE_H
#define SCONCE_VERIFY_RANGES_COMPOSITE_H

#include "verify/ranges/pipeline.h"

static inline int32_t row_read(const pipeline *gpu, bool flipped, int32_t y) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const int32_t height =
        gpu->stage == SCONCE_STAGE_LIGHT ? prepared->light_buffer.bottom : prepared->frame->height;
    return flipped ? greater_int(height - 1 - y, 0) : y;
}

static inline int32_t light_row_read(const pipeline *gpu, int32_t y) {
    return row_read(gpu, gpu->quirks.flip_y != gpu->quirks.light_flip_y, y);
}

/* What is read from the diffuse buffer for a pixel of the capture. */
static inline void read_diffuse(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                                interval diffuse[3]) {
    if (gpu->stage == SCONCE_STAGE_LIGHT)
        diffuse[0] = diffuse[1] = diffuse[2] = exactly(255);
    else
        sconce_diffuse_range(gpu, x, row_read(gpu, gpu->quirks.flip_y, y), seams, diffuse);
}

static inline bool lights_picture_directly(const pipeline *gpu) {
    return gpu->terms.forward && gpu->stage == SCONCE_STAGE_FINAL && !has_codes(coding_of(gpu));
}

/* Whether each light may be stored in the picture by itself. Lights must be summed first if the sum
 * is to be encoded by a curve, or to have noise added. */
static inline bool stores_each_light_in_picture(const pipeline *gpu) {
    return lights_picture_directly(gpu) && !gpu->lights->prepared->frame->linear_light &&
           !gpu->terms.debands;
}

/* The steps, for one channel and in their order. In each, the low end depends only on the inputs'
 * low ends, and the high end only on their high ends. */

/* The amount that light multiplies, or that glows, for these codes of a picture. */
interval sconce_art_range(const pipeline *gpu, interval codes);

/* The amount that one layer gives, from 0 to 255 and beyond. */
interval sconce_lit_range(const pipeline *gpu, interval diffuse, interval light,
                          int32_t light_channel);

/* The value that is written for the amount of all the layers. */
interval sconce_shown_range(const pipeline *gpu, interval amount);

/* The capture's bytes for that value. */
interval sconce_stored_range(const pipeline *gpu, interval value);

/* All of those, for a picture of one layer. */
static inline interval output_range(const pipeline *gpu, interval diffuse, interval light,
                                    int32_t light_channel) {
    return sconce_stored_range(
        gpu, sconce_shown_range(gpu, sconce_lit_range(gpu, diffuse, light, light_channel)));
}

/* A low-bit framebuffer shows one of its own codes, on either side of the value. */
static inline bool low_bits_may_show(interval range, uint8_t seen, int32_t largest,
                                     bool is_linear) {
    const transfer stored = is_linear ? SRGB_DECODE : AS_STORED;
    const interval values = {transferred(stored, range.low / 255),
                             transferred(stored, range.high / 255)};
    const interval codes = codes_near(interval_scaled(values, largest), 1, largest);
    const double code = nearest_low_bit_code(seen, largest, is_linear);
    return code >= codes.low && code <= codes.high &&
           shows_low_bit_code(seen, code, largest, is_linear);
}

#endif
