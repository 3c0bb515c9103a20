/* The composite on intervals, and whether a captured pixel fits it. */
#include "verify/ranges/composite.h"

#include "light/lookup_range.h"
#include "raster/store.h"

/* The two buffers under one pixel of the capture, each in the order that the pipeline reads it. */
typedef struct pixel_inputs {
    interval diffuse[3], light[3];
} pixel_inputs;

typedef struct light_source {
    const pipeline *gpu;
    bool seams;
} light_source;

static void fetch_light(const void *context, int32_t x, int32_t y, interval light[4]) {
    const light_source *source = context;
    struct cached_light *cached = &source->gpu->cache->entries[y % 4][x % 4];
    const int64_t key = 1 + 2 * ((int64_t)y * SCONCE_MAX_SIDE + x) + source->seams;
    if (cached->key != key)
        sconce_light_range(source->gpu, x, y, source->seams, cached->light);
    cached->key = key;
    memcpy(light, cached->light, sizeof cached->light);
}

static interval lookup_position(const error_terms *terms, int32_t pixel, int32_t frame_side,
                                int32_t buffer_side) {
    return around((pixel + 0.5) * buffer_side / frame_side + TIE_MARGIN,
                  terms->shader.texel +
                      lesser(terms->texcoord * buffer_side, terms->most_texcoord));
}

/* A smaller light buffer, through its filter. */
static void look_light_up(const pipeline *given, int32_t x, int32_t y, bool seams,
                          interval light[3]) {
    light_cache own = {0};
    pipeline gpu = *given;
    gpu.cache = gpu.cache ? gpu.cache : &own;
    const prepared_frame *prepared = gpu.lights->prepared;
    const sconce_frame *frame = prepared->frame;
    const sconce_size size = {prepared->light_buffer.right, prepared->light_buffer.bottom};
    const double code = lesser(prepared->coding.largest[1] / 255.0, 1);
    const texture buffer = {fetch_light, &(light_source){&gpu, seams},
                            size,        frame->light_buffer.filter,
                            3,           gpu.terms.shader.filter * code};
    interval found[4];
    if (!sconce_look_up_over(&buffer, lookup_position(&gpu.terms, x, frame->width, size.width),
                             lookup_position(&gpu.terms, y, frame->height, size.height), found))
        found[0] = found[1] = found[2] = (interval){0, LARGEST_HALF};
    memcpy(light, found, 3 * sizeof *light);
}

static bool is_filtered(const pipeline *gpu) {
    return gpu->stage == SCONCE_STAGE_FINAL && has_smaller_light_buffer(gpu->lights->prepared);
}

static bool lights_picture_directly(const pipeline *gpu) {
    return gpu->terms.forward && gpu->stage == SCONCE_STAGE_FINAL && !has_codes(coding_of(gpu));
}

/* Whether each light may be stored in the picture by itself. Lights must be summed first if the sum
 * is to be encoded as sRGB, or to have noise added. */
static bool is_forward(const pipeline *gpu) {
    return lights_picture_directly(gpu) && !gpu->lights->prepared->frame->linear_light &&
           !gpu->terms.debands;
}

/* The colours that the pipeline's target turns into these bytes. */
static interval before_rounding(const pipeline *gpu, interval bytes) {
    const double reach = 0.5 + gpu->terms.store, per_code = 255.0 / largest_in_target(&gpu->terms);
    const interval values =
        gpu->terms.target == TARGET_TEN_BITS_CUT
            ? interval_scaled((interval){4 * bytes.low - reach, 4 * bytes.high + 3 + reach},
                              per_code)
            : padded(bytes, gpu->terms.target == TARGET_BYTES ? reach : 0.5 + reach * per_code);
    return interval_clamped(values, 0, 255);
}

static bool lights_unrounded_diffuse(const pipeline *gpu) {
    const prepared_frame *scene = gpu->quads->prepared;
    return gpu->terms.unrounded_diffuse && lights_picture_directly(gpu) &&
           (scene->frame->diffuse || scene->quad_count);
}

static pixel_inputs read_inputs(const pipeline *gpu, int32_t x, int32_t y, bool seams) {
    const pipeline_quirks *quirks = &gpu->quirks;
    pixel_inputs in = {0};
    read_diffuse(gpu, x, y, seams, in.diffuse);
    for (int32_t c = 0; c < 3 && lights_unrounded_diffuse(gpu); c++)
        in.diffuse[c] = before_rounding(gpu, in.diffuse[c]);
    y = light_row_read(gpu, y);
    if (is_filtered(gpu)) {
        look_light_up(gpu, x, y, seams, in.light);
    } else if (is_forward(gpu)) {
        const bool crossed = quirks->swap_diffuse != quirks->swap_light;
        const interval under[3] = {in.diffuse[channel_read(crossed, 0)], in.diffuse[1],
                                   in.diffuse[channel_read(crossed, 2)]};
        sconce_forward_range(gpu, x, y, seams, under, in.light);
    } else if (gpu->stage != SCONCE_STAGE_DIFFUSE) {
        sconce_light_range(gpu, x, y, seams, in.light);
    }
    return in;
}

/* For values from 0 to 1. */
static interval curved(interval a, transfer curve) {
    a = interval_clamped(a, 0, 1);
    return (interval){transferred(curve, a.low), transferred(curve, a.high)};
}

static interval linear_product(const error_terms *terms, interval diffuse, interval gain) {
    const double step = terms->shader.sampled;
    diffuse = interval_scaled(with_error(diffuse, 2 * step, terms->srgb), 1 / 255.0);
    const interval lit =
        with_error(interval_times(curved(diffuse, SRGB_DECODE), gain), 4 * step, 0);
    return with_error(interval_scaled(curved(lit, SRGB_ENCODE), 255), 2 * step, terms->srgb);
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
    diffuse = codes_transferred(diffuse, quirks->diffuse_transfer);
    if (gpu->stage == SCONCE_STAGE_DIFFUSE)
        return diffuse;
    light = light_value(gpu, light, light_channel);
    if (quirks->light_transfer != AS_STORED)
        light = interval_scaled(
            codes_transferred(interval_scaled(light, 255), quirks->light_transfer), 1 / 255.0);
    if (gpu->stage == SCONCE_STAGE_LIGHT) /* an rgb8 buffer is read back as it is */
        return with_error(interval_scaled(light, 255),
                          coding_of(gpu)->format == SCONCE_FORMAT_RGB8 ? 0 : composite_error(terms),
                          0);
    if (terms->blends_bytes)
        light = interval_scaled(
            codes_near(interval_scaled(light, 255), 0.5 + terms->store, 255 * LARGEST_HALF),
            1 / 255.0);
    diffuse = interval_clamped(with_error(diffuse, 0, 255 * terms->sampler), 0, 255);
    const interval gain = interval_clamped(
        interval_scaled(with_error(light, 0, terms->sampler), coding_of(gpu)->scale), 0,
        quirks->clamped_gain ? 1 : HUGE_VAL);
    if (gpu->lights->prepared->frame->linear_light)
        return linear_product(terms, diffuse, gain);
    /* Software multiplies whole numbers, and a deep target has had its errors as it was drawn. */
    const bool adds_no_error =
        terms->rounds_down || (terms->target != TARGET_BYTES && is_forward(gpu));
    return with_error(interval_times(diffuse, gain), adds_no_error ? 0 : composite_error(terms), 0);
}

/* The bytes of the capture that a value of the final picture may become. */
static interval stored_in_target(const pipeline *gpu, interval value, double reach) {
    const error_terms *terms = &gpu->terms;
    if (terms->rounds_down)
        return codes_near(lowered_to_cut(value), reach, 255);
    if (terms->target == TARGET_BYTES)
        return codes_near(value, reach + (terms->debands ? 0.5 : 0), 255);
    const interval codes = codes_near(interval_scaled(value, 1023 / 255.0), reach, 1023);
    return terms->target == TARGET_TEN_BITS_CUT
               ? (interval){floor(codes.low / 4), floor(codes.high / 4)}
               : codes_near(interval_scaled(codes, 255 / 1023.0), 0.5, 255);
}

interval sconce_output_range(const pipeline *gpu, interval diffuse, interval light,
                             int32_t light_channel) {
    const pipeline_quirks *quirks = &gpu->quirks;
    const interval value =
        codes_transferred(product(gpu, diffuse, light, light_channel), quirks->output_transfer);
    /* A buffer that is only read back is not rounded again. */
    const double reach = gpu->stage == SCONCE_STAGE_FINAL && !quirks->whole_codes
                             ? store_reach(gpu)
                             : 0.5 + gpu->terms.store;
    const interval codes = gpu->stage == SCONCE_STAGE_FINAL ? stored_in_target(gpu, value, reach)
                                                            : codes_near(value, reach, 255);
    if (quirks->fade == 0)
        return codes;
    /* The factor may itself be held in a byte. */
    return codes_near(
        with_error(interval_scaled(codes, quirks->fade), composite_error(&gpu->terms), 0.5), reach,
        255);
}

static interval output_of(const pipeline *gpu, const pixel_inputs *in, int32_t channel,
                          interval light) {
    return sconce_output_range(gpu, in->diffuse[channel_read(gpu->quirks.swap_diffuse, channel)],
                               light, channel_read(gpu->quirks.swap_light, channel));
}

static interval light_read(const pipeline *gpu, const pixel_inputs *in, int32_t channel) {
    return in->light[channel_read(gpu->quirks.swap_light, channel)];
}

void sconce_pixel_range_at(const pipeline *gpu, int32_t x, int32_t y, interval pixel[3]) {
    const pixel_inputs in = read_inputs(gpu, x, y, !gpu->allowed.no_seams);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = sconce_is_ignored(gpu, x, y) ? (interval){0, 255}
                                                : output_of(gpu, &in, c, light_read(gpu, &in, c));
}

void sconce_unrounded_range_at(const pipeline *gpu, int32_t x, int32_t y, interval value[3]) {
    const pipeline_quirks *quirks = &gpu->quirks;
    const pixel_inputs in = read_inputs(gpu, x, y, !gpu->allowed.no_seams);
    for (int32_t c = 0; c < 3; c++)
        value[c] =
            codes_transferred(product(gpu, in.diffuse[channel_read(quirks->swap_diffuse, c)],
                                      light_read(gpu, &in, c), channel_read(quirks->swap_light, c)),
                              quirks->output_transfer);
}

static double miss_of(interval range, uint8_t seen, int32_t framebuffer_largest) {
    return framebuffer_largest ? !low_bits_may_show(range, seen, framebuffer_largest)
                               : greater(greater(range.low - seen, seen - range.high), 0);
}

static double miss_in_channel(const pipeline *gpu, const pixel_inputs *in, int32_t channel,
                              uint8_t seen) {
    const interval light = light_read(gpu, in, channel);
    const int32_t framebuffer = gpu->quirks.output_largest[channel];
    if (!gpu->quirks.whole_codes ||
        (is_filtered(gpu) &&
         gpu->lights->prepared->frame->light_buffer.filter == SCONCE_FILTER_LINEAR))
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
    if (sconce_is_ignored(gpu, x, y))
        return (pixel_fit){0, false};
    pixel_inputs in = read_inputs(gpu, x, y, false);
    const int32_t seamless_miss = miss_in_pixel(gpu, &in, seen);
    if (seamless_miss == 0 || (!gpu->terms.cracks && !gpu->quads->prepared->quad_count))
        return (pixel_fit){seamless_miss, false};
    in = read_inputs(gpu, x, y, !gpu->allowed.no_seams);
    const int32_t miss = miss_in_pixel(gpu, &in, seen);
    return (pixel_fit){miss, miss == 0};
}
