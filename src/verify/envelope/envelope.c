/* The composite on intervals, and whether a captured pixel fits it. */
#include "verify/envelope/envelope.h"

/* The two buffers under one pixel of the capture, each in the order that the port reads it. */
typedef struct pixel_inputs {
    span diffuse[3], light[3];
} pixel_inputs;

static int32_t channel_read(bool swapped, int32_t channel) {
    return swapped ? 2 - channel : channel;
}

static int32_t row_read(const envelope *env, bool flipped, int32_t y) {
    return flipped ? env->site->frame->height - 1 - y : y;
}

static pixel_inputs read_inputs(const envelope *env, int32_t x, int32_t y, bool seams) {
    const gpu_port *port = env->port;
    pixel_inputs in = {.diffuse = {{255, 255}, {255, 255}, {255, 255}}};
    if (env->stage != SCONCE_STAGE_LIGHT)
        sconce_diffuse_spans(env, x, row_read(env, port->flip_y, y), seams, in.diffuse);
    if (env->stage != SCONCE_STAGE_DIFFUSE)
        sconce_light_spans(env, x, row_read(env, port->flip_y != port->light_flip_y, y), seams,
                           in.light);
    return in;
}

static span light_value(const envelope *env, span light, int32_t channel) {
    const light_coding *coding = &env->port->coding;
    if (!has_codes(coding))
        return light;
    /* A sampler may widen a low-bit code to 8 bits first, by rounding or by repeating its bits. */
    const double widening = coding->largest[channel] < 255 && !is_exact(env->terms) ? 1 / 255.0 : 0;
    return span_clamped(
        span_widened(span_scaled(light, 1.0 / coding->largest[channel]), 0, widening), 0, 1);
}

/* The unrounded result, from 0 to 255 and beyond. */
static span product(const envelope *env, span diffuse, span light, int32_t light_channel) {
    const gpu_port *port = env->port;
    const error_terms *terms = env->terms;
    const double composite_error = 4 * terms->sampled; /* two reads and two products */
    diffuse = span_transferred(diffuse, port->diffuse_transfer);
    if (env->stage == SCONCE_STAGE_DIFFUSE)
        return diffuse;
    light = light_value(env, light, light_channel);
    if (port->light_transfer != AS_STORED)
        light =
            span_scaled(span_transferred(span_scaled(light, 255), port->light_transfer), 1 / 255.0);
    if (env->stage == SCONCE_STAGE_LIGHT) /* an rgb8 buffer is read back as it is */
        return span_widened(span_scaled(light, 255),
                            port->coding.format == SCONCE_FORMAT_RGB8 ? 0 : composite_error, 0);
    diffuse = span_clamped(span_widened(diffuse, 0, 255 * terms->sampler), 0, 255);
    const span gain = span_clamped(span_scaled(span_widened(light, 0, terms->sampler),
                                               port->coding.scale * port->composite_gain),
                                   0, port->clamped_gain ? 1 : HUGE_VAL);
    return span_widened(span_times(diffuse, gain), composite_error, 0);
}

static span output_of(const envelope *env, const pixel_inputs *in, int32_t channel, span light) {
    const gpu_port *port = env->port;
    const span value = product(env, in->diffuse[channel_read(port->swap_diffuse, channel)], light,
                               channel_read(port->swap_light, channel));
    /* A buffer that is only read back is not rounded again. */
    const double reach = env->stage == SCONCE_STAGE_FINAL && !port->whole_codes
                             ? store_reach(env)
                             : 0.5 + env->terms->store;
    return span_rounded(span_transferred(value, port->output_transfer), reach, 255);
}

static span light_read(const envelope *env, const pixel_inputs *in, int32_t channel) {
    return in->light[channel_read(env->port->swap_light, channel)];
}

void sconce_pixel_spans(const envelope *env, int32_t x, int32_t y, span pixel[3]) {
    const pixel_inputs in = read_inputs(env, x, y, true);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = output_of(env, &in, c, light_read(env, &in, c));
}

/* A low-bit framebuffer shows one of its own codes, on either side of the value. */
static double miss_of(span range, uint8_t seen, int32_t framebuffer_largest) {
    if (!framebuffer_largest)
        return greater(greater(range.low - seen, seen - range.high), 0);
    const double step = 255.0 / framebuffer_largest, code = round_up_ties(seen / step);
    const span codes = span_rounded(span_scaled(range, 1 / step), 1, framebuffer_largest);
    return code < codes.low || code > codes.high || fabs(code * step - seen) >= 1;
}

static double miss_in_channel(const envelope *env, const pixel_inputs *in, int32_t channel,
                              uint8_t seen) {
    const span light = light_read(env, in, channel);
    const int32_t framebuffer = env->port->output_largest[channel];
    if (!env->port->whole_codes)
        return miss_of(output_of(env, in, channel, light), seen, framebuffer);
    double least = 255;
    for (int32_t code = (int32_t)light.low; code <= light.high && least > 0; code++)
        least =
            lesser(least, miss_of(output_of(env, in, channel, span_at(code)), seen, framebuffer));
    return least;
}

static int32_t miss_in_pixel(const envelope *env, const pixel_inputs *in, const uint8_t seen[3]) {
    double worst = 0;
    for (int32_t c = 0; c < 3; c++)
        worst = greater(worst, miss_in_channel(env, in, c, seen[c]));
    return (int32_t)worst;
}

pixel_fit sconce_fit_pixel(const envelope *env, const sconce_image *capture, int32_t x, int32_t y) {
    const uint8_t *seen = sconce_image_at(capture, x, y);
    pixel_inputs in = read_inputs(env, x, y, false);
    if (miss_in_pixel(env, &in, seen) == 0)
        return (pixel_fit){0, false};
    in = read_inputs(env, x, y, true);
    const int32_t miss = miss_in_pixel(env, &in, seen);
    return (pixel_fit){miss, miss == 0};
}
