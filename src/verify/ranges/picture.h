/* What a pixel's layers may make together. */
#ifndef SCONCE_VERIFY_RANGES_PICTURE_H
#define SCONCE_VERIFY_RANGES_PICTURE_H

#include "verify/ranges/inputs.h"

static inline interval amount_from(const pipeline *gpu, const layer_inputs *layer,
                                   int32_t channel) {
    const int32_t of_light = channel_read(gpu->quirks.swap_light, channel);
    return lit_range(gpu, layer->diffuse[channel_read(gpu->quirks.swap_diffuse, channel)],
                     layer->light[of_light], of_light);
}

/* A forward renderer stores the picture before it lays another sprite over it. */
static inline interval as_stored_under(const pipeline *gpu, interval amount) {
    if (!gpu->terms.forward || is_exact(&gpu->terms))
        return amount;
    const color_curve curve = curve_of(gpu->lights->prepared->frame);
    return amounts_of_codes(curve, padded(codes_of_amounts(curve, amount),
                                          store_reach(gpu) * 255 / largest_in_target(&gpu->terms)));
}

/* Where the light buffer's scale is 1, an engine may blend each layer's product into the picture by
 * itself, which rounds it. */
static inline double error_of_blending_a_layer(const pipeline *gpu) {
    const sconce_frame *frame = gpu->lights->prepared->frame;
    const bool may_blend = frame->light_buffer.scale == 1 && !frame->linear_light;
    return may_blend && !gpu->terms.forward && !is_exact(&gpu->terms) ? store_reach(gpu) : 0;
}

/* For the batch's real `i`, as is the next. */
static inline interval amount_of_layers(const pipeline *gpu, const batch_inputs *in, int32_t i,
                                        int32_t channel) {
    const double step = gpu->terms.shader.sampled, blending = error_of_blending_a_layer(gpu);
    interval sum = exactly(0);
    if (gpu->lights->prepared->frame->emissive)
        sum =
            art_range(gpu, in->pixels[i].emissive[channel_read(gpu->quirks.swap_diffuse, channel)]);
    real blended = real_of(0); /* no layer is blended over another until one has been read */
    for (int32_t k = 0; k < in->layer_count; k++) {
        const layer_inputs *layer = &in->layers[k][i];
        if (!in->is_light_only[k] && any_lane(layer->is_read)) {
            /* A sum is off by a step, but never by more than the lesser of its two parts. */
            const interval added = amount_from(gpu, layer, channel);
            const real error =
                real_min(step * (sum.high + added.high) + blended, real_min(sum.high, added.high));
            sum =
                choose_interval(layer->is_read, widened_by(interval_plus(sum, added), error), sum);
        }
        blended = choose(layer->is_read, real_of(blending), blended);
    }
    for (int32_t k = 0; k < in->layer_count; k++) {
        const layer_inputs *layer = &in->layers[k][i];
        if (!in->is_light_only[k] || !any_lane(layer->is_read))
            continue;
        const interval under = choose_interval(is_less(real_of(1 / 255.0), layer->shown.high),
                                               as_stored_under(gpu, sum), sum);
        const interval over =
            laid_over_range(under, amount_from(gpu, layer, channel), layer->shown);
        sum = choose_interval(both(layer->is_read, is_positive(layer->shown.high)),
                              with_error(over, 3 * step, 0), sum);
    }
    return interval_max(sum, exactly(0));
}

/* One channel of the capture, before it is stored. */
static inline interval value_of(const pipeline *gpu, const batch_inputs *in, int32_t i,
                                int32_t channel) {
    const interval amount = in->has_several ? amount_of_layers(gpu, in, i, channel)
                                            : amount_from(gpu, &in->layers[0][i], channel);
    return widened_by(shown_range(gpu, amount), in->pixels[i].earlier_draws);
}

/* Writes the ends of each pixel's range, as opaque pixels. It fills whole reals. */
static inline void store_ranges(const pipeline *gpu, const batch_inputs *in, uint8_t *low,
                                uint8_t *high) {
    for (int32_t i = 0; i < in->count; i++) {
        real_word lows = truncated(real_of(255)) << 24, highs = lows;
        for (uint32_t c = 0; c < 3; c++) {
            const interval range = stored_range(gpu, value_of(gpu, in, i, (int32_t)c));
            lows |= truncated(range.low) << 8 * c;
            highs |= truncated(range.high) << 8 * c;
        }
        store_words(low + 4 * REAL_LANES * i, REAL_LANES, lows);
        store_words(high + 4 * REAL_LANES * i, REAL_LANES, highs);
    }
}

#endif
