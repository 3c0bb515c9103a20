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

/* The range of one channel of the capture. Its low end depends only on the inputs' low ends, and
 * its high end only on their high ends. */
interval sconce_output_range(const pipeline *gpu, interval diffuse, interval light,
                             int32_t light_channel);

/* A low-bit framebuffer shows one of its own codes, on either side of the value. */
static inline bool low_bits_may_show(interval range, uint8_t seen, int32_t largest) {
    const double step = 255.0 / largest, code = round_up_ties(seen / step);
    const interval codes = codes_near(interval_scaled(range, 1 / step), 1, largest);
    return code >= codes.low && code <= codes.high && fabs(code * step - seen) < 1;
}

#endif
