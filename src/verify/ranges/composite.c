/* The composite on intervals, and whether a captured pixel fits it. */
#include "verify/ranges/pipeline.h"

/* The two buffers under one pixel of the capture, each in the order that the pipeline reads it. */
typedef struct pixel_inputs {
    interval diffuse[3], light[3];
} pixel_inputs;

static int32_t channel_read(bool swapped, int32_t channel) {
    return swapped ? 2 - channel : channel;
}

static int32_t row_read(const pipeline *gpu, bool flipped, int32_t y) {
    return flipped ? gpu->quads->prepared->frame->height - 1 - y : y;
}

static pixel_inputs read_inputs(const pipeline *gpu, int32_t x, int32_t y, bool seams) {
    const pipeline_quirks *quirks = &gpu->quirks;
    pixel_inputs in = {.diffuse = {{255, 255}, {255, 255}, {255, 255}}};
    if (gpu->stage != SCONCE_STAGE_LIGHT)
        sconce_diffuse_range(gpu, x, row_read(gpu, quirks->flip_y, y), seams, in.diffuse);
    if (gpu->stage != SCONCE_STAGE_DIFFUSE)
        sconce_light_range(gpu, x, row_read(gpu, quirks->flip_y != quirks->light_flip_y, y), seams,
                           in.light);
    return in;
}

static interval light_value(const pipeline *gpu, interval light, int32_t channel) {
    const light_coding *coding = coding_of(gpu);
    if (!has_codes(coding))
        return light;
    /* A sampler may widen a low-bit code to 8 bits first, by rounding or by repeating its bits. */
    const double widening =
        coding->largest[channel] < 255 && !is_exact(&gpu->terms) ? 1 / 255.0 : 0;
    return interval_clamped(
        with_error(interval_scaled(light, 1.0 / coding->largest[channel]), 0, widening), 0, 1);
}

/* The unrounded result, from 0 to 255 and beyond. */
static interval product(const pipeline *gpu, interval diffuse, interval light,
                        int32_t light_channel) {
    const pipeline_quirks *quirks = &gpu->quirks;
    const error_terms *terms = &gpu->terms;
    const double composite_error = 4 * terms->sampled; /* two reads and two products */
    diffuse = codes_transferred(diffuse, quirks->diffuse_transfer);
    if (gpu->stage == SCONCE_STAGE_DIFFUSE)
        return diffuse;
    light = light_value(gpu, light, light_channel);
    if (quirks->light_transfer != AS_STORED)
        light = interval_scaled(
            codes_transferred(interval_scaled(light, 255), quirks->light_transfer), 1 / 255.0);
    if (gpu->stage == SCONCE_STAGE_LIGHT) /* an rgb8 buffer is read back as it is */
        return with_error(interval_scaled(light, 255),
                          coding_of(gpu)->format == SCONCE_FORMAT_RGB8 ? 0 : composite_error, 0);
    diffuse = interval_clamped(with_error(diffuse, 0, 255 * terms->sampler), 0, 255);
    const interval gain = interval_clamped(
        interval_scaled(with_error(light, 0, terms->sampler), coding_of(gpu)->scale), 0,
        quirks->clamped_gain ? 1 : HUGE_VAL);
    return with_error(interval_times(diffuse, gain), composite_error, 0);
}

static interval output_of(const pipeline *gpu, const pixel_inputs *in, int32_t channel,
                          interval light) {
    const pipeline_quirks *quirks = &gpu->quirks;
    const interval value = product(gpu, in->diffuse[channel_read(quirks->swap_diffuse, channel)],
                                   light, channel_read(quirks->swap_light, channel));
    /* A buffer that is only read back is not rounded again. */
    const double reach = gpu->stage == SCONCE_STAGE_FINAL && !quirks->whole_codes
                             ? store_reach(gpu)
                             : 0.5 + gpu->terms.store;
    return codes_near(codes_transferred(value, quirks->output_transfer), reach, 255);
}

static interval light_read(const pipeline *gpu, const pixel_inputs *in, int32_t channel) {
    return in->light[channel_read(gpu->quirks.swap_light, channel)];
}

void sconce_pixel_range_at(const pipeline *gpu, int32_t x, int32_t y, interval pixel[3]) {
    const pixel_inputs in = read_inputs(gpu, x, y, true);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = output_of(gpu, &in, c, light_read(gpu, &in, c));
}

/* A low-bit framebuffer shows one of its own codes, on either side of the value. */
static double miss_of(interval range, uint8_t seen, int32_t framebuffer_largest) {
    if (!framebuffer_largest)
        return greater(greater(range.low - seen, seen - range.high), 0);
    const double step = 255.0 / framebuffer_largest, code = round_up_ties(seen / step);
    const interval codes = codes_near(interval_scaled(range, 1 / step), 1, framebuffer_largest);
    return code < codes.low || code > codes.high || fabs(code * step - seen) >= 1;
}

static double miss_in_channel(const pipeline *gpu, const pixel_inputs *in, int32_t channel,
                              uint8_t seen) {
    const interval light = light_read(gpu, in, channel);
    const int32_t framebuffer = gpu->quirks.output_largest[channel];
    if (!gpu->quirks.whole_codes)
        return miss_of(output_of(gpu, in, channel, light), seen, framebuffer);
    double least = 255;
    for (int32_t code = (int32_t)light.low; code <= light.high && least > 0; code++)
        least =
            lesser(least, miss_of(output_of(gpu, in, channel, exactly(code)), seen, framebuffer));
    return least;
}

static int32_t miss_in_pixel(const pipeline *gpu, const pixel_inputs *in, const uint8_t seen[3]) {
    double worst = 0;
    for (int32_t c = 0; c < 3; c++)
        worst = greater(worst, miss_in_channel(gpu, in, c, seen[c]));
    return (int32_t)worst;
}

pixel_fit sconce_fit_pixel(const pipeline *gpu, const sconce_image *capture, int32_t x, int32_t y) {
    const uint8_t *seen = sconce_image_at(capture, x, y);
    pixel_inputs in = read_inputs(gpu, x, y, false);
    if (miss_in_pixel(gpu, &in, seen) == 0)
        return (pixel_fit){0, false};
    in = read_inputs(gpu, x, y, true);
    const int32_t miss = miss_in_pixel(gpu, &in, seen);
    return (pixel_fit){miss, miss == 0};
}
