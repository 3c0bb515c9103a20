/* One channel of the light pass on intervals: how it is cleared, and how a light is blended into it
 * and stored. */
#ifndef SCONCE_VERIFY_RANGES_CHANNEL_H
#define SCONCE_VERIFY_RANGES_CHANNEL_H

#include "light/blend.h"
#include "verify/ranges/fragment.h"

/* One channel of what stores the light: the light buffer or, without one, the picture. */
typedef struct summed_channel {
    interval unit; /* what a stored value of 1 counts as */
    interval sum;
    interval ambient; /* the sum before any light */
    const pipeline *gpu;
    double most; /* the largest code; infinite without codes */
    double reach;
    bool is_picture;
} summed_channel;

static inline store_model store_model_of(const pipeline *gpu) {
    return gpu->terms.rounds_down ? STORES_CUT : gpu->stores;
}

static inline interval stored_by_model(const summed_channel *buffer, interval value) {
    const store_model model = store_model_of(buffer->gpu);
    if (isinf(buffer->most) && coding_of(buffer->gpu)->format == SCONCE_FORMAT_IDEAL)
        return value;
    if (isinf(buffer->most))
        return half_range(value, model == STORES_NEAREST ? HALF_NEAREST
                                 : model == STORES_CUT   ? HALF_TOWARD_ZERO
                                                         : HALF_EITHER);
    if (model == STORES_CUT)
        value = lowered_to_cut(value);
    if (model != STORES_TOP_BITS || buffer->most >= 255)
        return codes_near(value, buffer->reach, buffer->most);
    /* The value that the blender read had been widened to 8 bits too, by rounding or by
     * repeating its bits. */
    const double reach = is_exact(&buffer->gpu->terms) ? 0.5 : 1.25;
    const interval top =
        interval_scaled(codes_near(interval_scaled(value, 255 / buffer->most), reach, 255),
                        (buffer->most + 1) / 256);
    return interval_floor(top);
}

REAL_INLINE interval stored(const summed_channel *buffer, interval value) {
    return buffer->most < HUGE_VAL && store_model_of(buffer->gpu) <= STORES_NEAREST
               ? codes_near(value, buffer->reach, buffer->most)
               : stored_by_model(buffer, value);
}

/* What the next light finds of a value. */
REAL_INLINE interval as_kept(const summed_channel *buffer, interval value) {
    const rounding_rule rule = buffer->gpu->terms.rounding;
    /* A buffer with codes stops at its ends even where it is not rounded. A forward shader's own
     * sum does not. */
    if (!isinf(buffer->most) && !buffer->is_picture)
        value = interval_clamped(value, 0, buffer->most);
    return rule == ROUND_EACH   ? stored(buffer, value)
           : rule == ROUND_ONCE ? value
                                : hull(value, stored(buffer, value));
}

/* To the ambient. A clear may round differently from a blend. */
REAL_INLINE void clear_channel(summed_channel *buffer, const pipeline *gpu, interval unit,
                               double most, double ambient, bool is_picture) {
    const double any_reach =
        greater(store_reach(gpu), most < 255 ? 0.5 + gpu->terms.low_bit_store : 0);
    buffer->unit = unit;
    buffer->gpu = gpu;
    buffer->most = most;
    buffer->reach = gpu->stores ? store_reach(gpu) : any_reach;
    buffer->is_picture = is_picture;
    const double error = gpu->terms.forward ? 2 * gpu->terms.shader.sampled : 0;
    const interval clear = interval_clamped(
        with_error(interval_scaled(unit, ambient / coding_of(gpu)->scale), error, 0), 0,
        is_picture ? HUGE_VAL : most);
    interval sum = isinf(most) ? stored(buffer, clear) : codes_near(clear, any_reach, most);
    if (gpu->terms.rounds_down && !is_exact(&gpu->terms)) /* the game turned it into bytes */
        sum = hull(sum, stored(buffer, clear));
    if (gpu->terms.rounding != ROUND_EACH)
        sum = is_exact(&gpu->terms) ? clear : hull(clear, sum);
    buffer->sum = buffer->ambient = sum;
}

static inline interval under_alpha(const summed_channel *buffer, const fragment *drawn) {
    const interval *product = drawn->factors.product;
    const interval alpha = interval_scaled(
        interval_max(product[0], interval_max(product[1], product[2])), drawn->alpha);
    const double error = buffer->gpu->terms.blend;
    const interval left = interval_clamped(padded(one_minus(alpha), error / 255), 0, 1);
    return padded(interval_times(buffer->sum, left), isinf(buffer->most) ? 0 : 2 * error);
}

/* A blender that multiplies may round what it is given, and its product, to its own precision. That
 * is the buffer's, but never under 8 bits. */
static inline interval in_blender(const summed_channel *buffer, interval value) {
    return buffer->most < 255 ? padded(value, buffer->most / 255)
                              : hull(value, stored(buffer, value));
}

static inline interval mixed_in_codes(const summed_channel *buffer, interval share,
                                      interval weight) {
    const error_terms *terms = &buffer->gpu->terms;
    const interval rounded = interval_clamped(padded(weight, buffer->reach / 255), 0, 1);
    const interval under = buffer->most < 255 ? in_blender(buffer, buffer->sum) : buffer->sum;
    return choose_interval(
        is_equal(weight.high, real_of(0)), interval_plus(buffer->sum, share),
        interval_plus(in_blender(buffer, padded(left_by_mix(under, rounded), terms->product)),
                      in_blender(buffer, share)));
}

static inline interval screened_by_square(const summed_channel *buffer, interval share) {
    const bool rounds = !is_exact(&buffer->gpu->terms);
    share = rounds ? in_blender(buffer, share) : share;
    const interval part =
        interval_clamped(interval_times(share, interval_of(1.0 / buffer->unit.low)), 0, 1);
    const interval square = interval_times(part, part);
    const interval terms[] = {
        interval_times(square, buffer->unit),
        interval_times(
            buffer->sum,
            one_minus(buffer->gpu->quirks.blend == BLEND_SCREEN_SQUARE ? part : square))};
    return rounds ? interval_plus(in_blender(buffer, terms[0]), in_blender(buffer, terms[1]))
                  : interval_plus(terms[0], terms[1]);
}

static inline interval blended_wrongly(const summed_channel *buffer, interval share,
                                       const fragment *drawn) {
    const blend_quirk quirk = buffer->gpu->quirks.blend;
    if (quirk == BLEND_REPLACE || quirk == BLEND_REPLACE_DISC)
        return share;
    if (keeps_only_ambient(quirk))
        return interval_plus(buffer->ambient, share);
    if (squares_share(quirk))
        return screened_by_square(buffer, share);
    if (quirk == BLEND_SUBTRACT)
        return interval_max((interval){buffer->sum.low - share.high, buffer->sum.high - share.low},
                            exactly(0));
    return interval_plus(under_alpha(buffer, drawn), share);
}

static inline interval blended_rightly(const summed_channel *buffer, interval share,
                                       const fragment *drawn) {
    const sconce_blend blend = drawn->blend;
    const error_terms *terms = &buffer->gpu->terms;
    const interval weight = drawn->factors.weight;
    if ((blend != SCONCE_BLEND_SCREEN && blend != SCONCE_BLEND_MIX) || isinf(buffer->most) ||
        is_exact(terms))
        return blended_range(blend, buffer->unit, buffer->sum, share, weight);
    if (blend == SCONCE_BLEND_MIX)
        return mixed_in_codes(buffer, share, weight);
    /* Screening multiplies, so it matters that a blender may round the share first. */
    share = with_error(hull(share, stored(buffer, share)), terms->shader.sampled, 0);
    return padded(blended_range(blend, buffer->unit, buffer->sum, share, weight), terms->product);
}

REAL_INLINE interval blended(const summed_channel *buffer, interval share, const fragment *drawn) {
    if (buffer->gpu->quirks.blend != BLEND_AS_GIVEN)
        return blended_wrongly(buffer, share, drawn);
    return drawn->blend == SCONCE_BLEND_ADD ? interval_plus(buffer->sum, share)
                                            : blended_rightly(buffer, share, drawn);
}

/* A blender that works in 8 bits reads a code with fewer in its own way. */
static inline interval as_read_by_blender(const summed_channel *buffer) {
    real codes = buffer->sum.low;
    FOR_LANES(lane) {
        set_lane(&codes, lane, with_bits_repeated(lane_of(&codes, lane), buffer->most));
    }
    return interval_of(codes);
}

/* Only in the lanes that it `reaches`. */
REAL_INLINE void blend_share(summed_channel *buffer, interval share, const fragment *drawn,
                             real_test reaches) {
    const pipeline *gpu = buffer->gpu;
    const interval before = buffer->sum;
    if (gpu->stores == STORES_TOP_BITS && buffer->most < 255 && is_exact(&gpu->terms) &&
        gpu->terms.rounding == ROUND_EACH)
        buffer->sum = as_read_by_blender(buffer);
    interval sum = as_kept(buffer, blended(buffer, share, drawn));
    if (gpu->quirks.wiped_corners) {
        const interval d = drawn->factors.distance;
        sum = (interval){choose(is_less(real_of(1), d.high), real_of(0), sum.low),
                         choose(is_less(real_of(1), d.low), real_of(0), sum.high)};
    }
    if (!every_lane(drawn->drawn_surely))
        sum = choose_interval(reaches, choose_interval(drawn->drawn_surely, sum, hull(sum, before)),
                              before);
    buffer->sum = sum;
}

static inline void clear_light_buffer(const pipeline *gpu, summed_channel buffer[3]) {
    const light_coding *coding = coding_of(gpu);
    double ambient[3];
    channels_of(layer_ambient(gpu->lights->prepared->frame, gpu->layer), ambient);
    for (int32_t c = 0; c < 3; c++)
        clear_channel(&buffer[c], gpu, exactly(unit_of(coding, c)),
                      has_codes(coding) ? coding->largest[c] : HUGE_VAL, ambient[c], false);
}

/* For an engine with no light buffer, which rounds each light's product with the diffuse colour.
 * A channel's low end belongs to the lowest diffuse colour, and its high end to the highest. */
static inline void clear_picture(const pipeline *gpu, const interval diffuse[3],
                                 summed_channel picture[3]) {
    const double most = largest_in_target(&gpu->terms);
    double ambient[3];
    channels_of(layer_ambient(gpu->lights->prepared->frame, gpu->layer), ambient);
    for (int32_t c = 0; c < 3; c++) {
        /* The sum is divided by this in the end, so it must not be 0. */
        const interval shown = interval_max(diffuse[c], exactly(TIE_MARGIN));
        clear_channel(&picture[c], gpu, interval_scaled(shown, coding_of(gpu)->scale * most / 255),
                      most, ambient[c], true);
    }
}

/* What it holds once all the lights are in. */
static inline interval settled(const summed_channel *buffer) {
    const pipeline *gpu = buffer->gpu;
    interval sum = buffer->sum;
    /* A translucent layer's share of a pixel is never stored by itself. */
    const bool may_stay = buffer->is_picture && shows_layers(gpu) && !is_exact(&gpu->terms);
    if (gpu->terms.rounding != ROUND_EACH)
        sum = may_stay ? hull(interval_clamped(sum, 0, buffer->most), stored(buffer, sum))
                       : stored(buffer, sum);
    return interval_max(sum, exactly(0));
}

#endif
