/* The steps of the composite on intervals. */
#ifndef SCONCE_VERIFY_RANGES_COMPOSITE_H
#define SCONCE_VERIFY_RANGES_COMPOSITE_H

#include "light/blend.h"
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

static inline bool lights_picture_directly(const pipeline *gpu) {
    return gpu->terms.forward && gpu->stage == SCONCE_STAGE_FINAL && !has_codes(coding_of(gpu));
}

static inline bool lights_unrounded_art(const pipeline *gpu) {
    return gpu->terms.unrounded_diffuse && lights_picture_directly(gpu);
}

/* Whether each light may be stored in the picture by itself. Lights must be summed first if the sum
 * is to be encoded by a curve, or to have noise added. */
static inline bool stores_each_light_in_picture(const pipeline *gpu) {
    return lights_picture_directly(gpu) && !gpu->lights->prepared->frame->linear_light &&
           !gpu->terms.debands;
}

/* The steps, for one channel and in their order. In each, the low end depends only on the inputs'
 * low ends, and the high end only on their high ends. */

static inline color_curve curve_in(const pipeline *gpu) {
    return gpu->stage == SCONCE_STAGE_FINAL ? curve_of(gpu->lights->prepared->frame)
                                            : (color_curve){0};
}

/* The amount that light multiplies, or that glows, for these codes of a picture. */
static inline interval art_range(const pipeline *gpu, interval codes) {
    const error_terms *terms = &gpu->terms;
    codes = codes_transferred(codes, gpu->quirks.diffuse_transfer);
    codes = interval_clamped(padded(codes, 255 * terms->sampler), 0, 255);
    const color_curve curve = curve_in(gpu);
    return curve.is_used
               ? amounts_of_codes(curve, with_error(codes, 2 * terms->shader.sampled, terms->srgb))
               : codes;
}

static inline interval light_value(const pipeline *gpu, interval light, int32_t channel) {
    const light_coding *coding = coding_of(gpu);
    if (!has_codes(coding))
        return light;
    /* A sampler may widen a low-bit code to 8 bits first, by rounding or by repeating its bits. */
    const double widening =
        coding->largest[channel] < 255 && !is_exact(&gpu->terms) ? 1 / 255.0 : 0;
    return interval_clamped(
        with_error(interval_scaled(light, 1.0 / coding->largest[channel]), 0, widening), 0, 1);
}

/* The amount that one layer gives, from 0 to 255 and beyond. */
static inline interval lit_range(const pipeline *gpu, interval diffuse, interval light,
                                 int32_t light_channel) {
    const pipeline_quirks *quirks = &gpu->quirks;
    const error_terms *terms = &gpu->terms;
    if (gpu->stage == SCONCE_STAGE_DIFFUSE)
        return codes_transferred(diffuse, quirks->diffuse_transfer);
    light = light_value(gpu, light, light_channel);
    if (quirks->light_noise > 0)
        light = interval_max(padded(light, quirks->light_noise), exactly(0));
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
    const interval gain = interval_clamped(
        interval_scaled(with_error(light, 0, terms->sampler), coding_of(gpu)->scale), 0,
        quirks->clamped_gain ? 1 : HUGE_VAL);
    /* Software multiplies whole numbers, and a deep target has had its errors as it was drawn. */
    const bool adds_no_error =
        !curve_in(gpu).is_used && (terms->rounds_down || (terms->target != TARGET_BYTES &&
                                                          stores_each_light_in_picture(gpu)));
    return with_error(interval_times(art_range(gpu, diffuse), gain),
                      adds_no_error ? 0 : composite_error(terms), 0);
}

/* The value that is written for the amount of all the layers. */
static inline interval shown_range(const pipeline *gpu, interval amount) {
    const color_curve curve = curve_in(gpu);
    if (curve.is_used)
        amount = with_error(codes_of_amounts(curve, amount), 2 * gpu->terms.shader.sampled,
                            gpu->terms.srgb);
    return codes_transferred(amount, gpu->quirks.output_transfer);
}

/* The bytes of the capture that a value of the final picture may become. */
static inline interval stored_in_target(const pipeline *gpu, interval value, double reach) {
    const error_terms *terms = &gpu->terms;
    if (terms->rounds_down)
        return codes_near(lowered_to_cut(value), reach, 255);
    if (terms->target == TARGET_BYTES)
        return codes_near(value, reach + (terms->debands ? 0.5 : 0), 255);
    const interval codes = codes_near(interval_scaled(value, 1023 / 255.0), reach, 1023);
    return terms->target == TARGET_TEN_BITS_CUT
               ? interval_floor(interval_scaled(codes, 0.25))
               : codes_near(interval_scaled(codes, 255 / 1023.0), 0.5, 255);
}

/* The capture's bytes for that value. */
static inline interval stored_range(const pipeline *gpu, interval value) {
    const pipeline_quirks *quirks = &gpu->quirks;
    if (quirks->output_noise > 0) { /* which may be added after the value is limited to white */
        value = hull(value, interval_clamped(value, 0, 255));
        value = padded(hull(interval_scaled(value, 1 - quirks->output_grain),
                            interval_scaled(value, 1 + quirks->output_grain)),
                       quirks->output_noise);
    }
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

/* All of those, for a picture of one layer. */
static inline interval output_range(const pipeline *gpu, interval diffuse, interval light,
                                    int32_t light_channel) {
    return stored_range(gpu, shown_range(gpu, lit_range(gpu, diffuse, light, light_channel)));
}

/* A low-bit framebuffer shows one of its own codes, on either side of the value. */
static inline bool low_bits_may_show(int32_t low, int32_t high, uint8_t seen, int32_t largest,
                                     bool is_linear) {
    const transfer curve = is_linear ? SRGB_DECODE : AS_STORED;
    const interval values =
        from_to(transferred(curve, low / 255.0), transferred(curve, high / 255.0));
    const plain_interval codes =
        interval_in_lane(codes_near(interval_scaled(values, largest), 1, largest), 0);
    const double code = nearest_low_bit_code(seen, largest, is_linear);
    return code >= codes.low && code <= codes.high &&
           shows_low_bit_code(seen, code, largest, is_linear);
}

/* Codes by which one channel of the capture is outside its range. */
REAL_INLINE int32_t miss_of(const pipeline_quirks *quirks, int32_t channel, int32_t low,
                            int32_t high, uint8_t seen) {
    const int32_t framebuffer = quirks->output_largest[channel];
    return framebuffer ? !low_bits_may_show(low, high, seen, framebuffer, quirks->output_is_linear)
                       : greater_int(greater_int(low - seen, seen - high), 0);
}

#endif
