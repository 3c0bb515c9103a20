/* Integers: the composite of an rgb8 light buffer at a whole scale, in 16-bit numbers.
 *
 * Proof. The output is round(diffuse * code * scale / 255), and the numerator is whole. A whole
 * number over 255 is never within 1/510 of a tie, so the definition's rounding errors cannot
 * matter. The product is first held to the least value that saturates, which keeps it in 16 bits.
 */
#ifndef SCONCE_RASTER_FAST_INTEGERS_INTEGERS_H
#define SCONCE_RASTER_FAST_INTEGERS_INTEGERS_H

#include "raster/kernels.h"
#include "simd/lanes.h"

static bool integers_accept(const composite_job *job) {
    return job->coding->format == SCONCE_FORMAT_RGB8 && job->scale <= 255 &&
           job->scale == floor(job->scale) && !job->filtered_for && !job->curve.is_used;
}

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

static void multiply_in_integers(const composite_job *job) {
    for (int32_t y = job->box.top; y < job->box.bottom; y++)
        multiply_row_in_integers(row_of(job->diffuse, y), row_of(job->light, y),
                                 row_of(job->final, y), job->box.right, (int32_t)job->scale);
}

#endif
