/* The composite. */
#ifndef SCONCE_RASTER_VECTOR_COMPOSITE_H
#define SCONCE_RASTER_VECTOR_COMPOSITE_H

#include "raster/vector/reals.h"

#include "raster/composite.h"
#include "raster/kernels.h"

/* rgb8 at a whole scale is round(n / 255) of a whole n, which is never a tie. */
INLINE vi scaled_product(vi diffuse, vi light, vi scale, vi least_saturated) {
    const vi limited = halves_min(V(mullo_epi16)(diffuse, light), least_saturated);
    return halves_over_255(V(mullo_epi16)(limited, scale));
}

static void multiply_row_in_integers(const uint8_t *diffuse, const uint8_t *light, uint8_t *final,
                                     int32_t width, int32_t whole_scale) {
    const int32_t saturated = (255 * 255 - 127 + whole_scale - 1) / whole_scale;
    const vi scale = vi_halves(whole_scale, whole_scale), limit = vi_halves(saturated, saturated);
    for (int32_t x = 0; x < width; x += LANES) {
        const int32_t count = lesser_int(LANES, width - x);
        const vi a = vi_load_first(diffuse + 4 * x, count), b = vi_load_first(light + 4 * x, count);
        vi_store_first(
            final + 4 * x, count,
            opaque_pixels(scaled_product(red_and_blue(a), red_and_blue(b), scale, limit),
                          scaled_product(green_and_alpha(a), green_and_alpha(b), scale, limit)));
    }
}

/* L in one channel, from pixel x on. */
INLINE real stored_lights(const composite_job *job, int32_t x, int32_t y, int32_t channel) {
    if (!has_codes(job->coding))
        return load_values(job->coding, job->light, x, y, channel);
    const uint32_t bits = (uint32_t)field_bits(job->coding);
    const real_word words = load_words(row_of(job->light, y) + 4 * x, job->box.right - x);
    return real_of_word(words >> (uint32_t)channel * bits & ((1U << bits) - 1)) /
           (double)job->coding->largest[channel];
}

static void multiply_row_in_reals(const composite_job *job, int32_t y) {
    const uint8_t *diffuse = row_of(job->diffuse, y);
    for (int32_t x = 0; x < job->box.right; x += REAL_LANES) {
        const real_word colors = load_words(diffuse + 4 * x, job->box.right - x);
        real_word pixels = (real_word){0} + OPAQUE;
        real light[3];
        if (job->filtered_for)
            look_light_up(job->filtered_for, job->light, counting_reals(x), real_of(y), light);
        else
            for (int32_t c = 0; c < 3; c++)
                light[c] = stored_lights(job, x, y, c);
        for (uint32_t c = 0; c < 3; c++)
            pixels |= rounded_up_to(unrounded_output(real_of_word(colors >> 8 * c & 255), light[c],
                                                     job->scale, job->linear_light),
                                    255)
                      << 8 * c;
        store_words(row_of(job->final, y) + 4 * x, job->box.right - x, pixels);
    }
}

static void multiply(const composite_job *job) {
    const bool in_integers = job->coding->format == SCONCE_FORMAT_RGB8 && job->scale <= 255 &&
                             job->scale == floor(job->scale) && !job->filtered_for &&
                             !job->linear_light;
    for (int32_t y = job->box.top; y < job->box.bottom; y++)
        if (in_integers)
            multiply_row_in_integers(row_of(job->diffuse, y), row_of(job->light, y),
                                     row_of(job->final, y), job->box.right, (int32_t)job->scale);
        else
            multiply_row_in_reals(job, y);
}

#endif
