/* The composite. */
#ifndef SCONCE_RASTER_VECTOR_COMPOSITE_H
#define SCONCE_RASTER_VECTOR_COMPOSITE_H

#include "raster/vector/reals.h"

#include "raster/composite.h"
#include "raster/vector/floats.h"
#include "raster/vector/settle.h"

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

INLINE real_word lit_pixels(const composite_job *job, real_word colors, const real light[3]) {
    real_word pixels = (real_word){0} + OPAQUE;
    for (uint32_t c = 0; c < 3; c++)
        pixels |= rounded_up_to(unrounded_output(real_of_word(colors >> 8 * c & 255), light[c],
                                                 job->scale, job->linear_light),
                                255)
                  << 8 * c;
    return pixels;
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

INLINE void multiply_reals(const composite_job *job, int32_t x, int32_t y) {
    const real_word colors = load_words(row_of(job->diffuse, y) + 4 * x, job->box.right - x);
    real light[3];
    if (job->filtered_for)
        look_light_up(job->filtered_for, job->light, counting_reals(x), real_of(y), light);
    else
        for (int32_t c = 0; c < 3; c++)
            light[c] = stored_lights(job, x, y, c);
    store_words(row_of(job->final, y) + 4 * x, job->box.right - x, lit_pixels(job, colors, light));
}

/* The output only rises with L, so it is sure if both ends of the estimate give the same. Any
 * other pixel is marked in `doubtful`, which has a bit for each of the job's rows at each x. */
INLINE void multiply_estimates(const composite_job *job, int32_t x, int32_t y, uint32_t *doubtful) {
    const prepared_frame *prepared = job->estimated_by->prepared;
    const light_pixel ambient = job->estimated_by->ambient;
    /* The model rounds the ambient again with each light. */
    const size_t steps = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS).count + 64;
    const real error = load_floats(estimate_row(job->light, y, 3) + x) * (double)ESTIMATE_BOUND;
    real least[3], most[3];
    for (int32_t c = 0; c < 3; c++) {
        const real sum = load_floats(estimate_row(job->light, y, c) + x) + ambient.of[c];
        const real margin = error + 0x1p-52 * (double)steps * ambient.of[c];
        least[c] = real_max(sum - margin, real_of(0));
        most[c] = sum + margin;
    }
    const int32_t count = lesser_int(REAL_LANES, job->box.right - x);
    const real_word colors = load_words(row_of(job->diffuse, y) + 4 * x, count);
    const real_word darkest = lit_pixels(job, colors, least);
    const real_word pixels = lit_pixels(job, colors, most);
    /* The target may be the diffuse buffer itself, so a pixel in doubt keeps its colour. */
    const real_word is_sure = (real_word)(darkest == pixels);
    store_words(row_of(job->final, y) + 4 * x, count, (pixels & is_sure) | (colors & ~is_sure));
    const uint32_t sure = lanes_passing(is_less(real_of_word(is_sure), real_of(0)));
    for (uint32_t lanes = ~sure & ((1U << count) - 1); lanes; lanes &= lanes - 1)
        doubtful[x + __builtin_ctz(lanes)] |= 1U << (y - job->box.top);
}

static void multiply_doubtful(const composite_job *job, const uint32_t *doubtful) {
    if (rows_pay(job->estimated_by->prepared, doubtful, job->box))
        draw_exact_rows(job);
    settled_pixels pixels;
    for (int32_t left = 0; left < job->box.right; left = pixels.right) {
        list_settled(doubtful, job->box, left, &pixels);
        if (job->workspace->has_exact_rows)
            read_settled(exact_rows(job), &pixels);
        else if (pixels.count > 0)
            settle_light(job->estimated_by, job->workspace, &pixels);
        for (int32_t first = 0; first < pixels.count; first += REAL_LANES) {
            const int32_t count = lesser_int(REAL_LANES, pixels.count - first);
            const int32_t *x = pixels.x + first, *y = pixels.y + first;
            real_word colors = {0};
            for (int32_t lane = 0; lane < count; lane++)
                colors[lane] = load_word(row_of(job->diffuse, y[lane]), x[lane]);
            const real light[3] = {load_reals(pixels.light[0] + first),
                                   load_reals(pixels.light[1] + first),
                                   load_reals(pixels.light[2] + first)};
            const real_word lit = lit_pixels(job, colors, light);
            for (int32_t lane = 0; lane < count; lane++)
                store_word(row_of(job->final, y[lane]), x[lane], lit[lane]);
        }
    }
}

/* By the definition's own steps, from `left` up to `right`. */
__attribute__((noinline)) static void multiply_in_reals(const composite_job *job, int32_t left,
                                                        int32_t right, int32_t y,
                                                        uint32_t *doubtful) {
    for (int32_t x = left; x < right; x += REAL_LANES)
        if (job->estimated_by)
            multiply_estimates(job, x, y, doubtful);
        else
            multiply_reals(job, x, y);
}

/* A short cut in front of those, in binary32. It takes five roundings. */
INLINE void multiply_row_in_floats(const composite_job *job, bool in_codes, int32_t y,
                                   uint32_t *doubtful) {
    const light_coding coding = *job->coding;
    const uint8_t *const diffuse = row_of(job->diffuse, y), *const light = row_of(job->light, y);
    uint8_t *const final = row_of(job->final, y);
    const bool is_estimate = job->estimated_by;
    const size_t plane_stride = job->light.stride / (is_estimate ? 4 : 3);
    float gain[3], ambient[3];
    for (int32_t c = 0; c < 3; c++) {
        gain[c] = (float)(job->scale / unit_of(&coding, c));
        ambient[c] =
            is_estimate ? (float)lesser(job->estimated_by->ambient.of[c] * job->scale, 256) : 0;
    }
    for (int32_t x = 0, width = job->box.right; x < width; x += LANES) {
        const int32_t count = lesser_int(LANES, width - x);
        const vi colors = vi_load_first(diffuse + 4 * x, count);
        vi pixels = vi_all(OPAQUE);
        vf rest = vf_all(0);
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++) {
            const vf stored =
                in_codes ? V(cvtepi32_ps)(field_of(&coding, vi_load_first(light + 4 * x, count), c))
                         : vf_of_bits(vi_load(light + (size_t)c * plane_stride + 4 * x));
            const vf factor =
                V(min_ps)(vf_mad(stored, vf_all(gain[c]), vf_all(ambient[c])), vf_all(256));
            const vf output = V(min_ps)(channel_of(colors, c) * factor, vf_all(255));
            pixels = vi_or(pixels, vi_left(V(cvtps_epi32)(output), 8 * c));
            rest = vf_larger_size(vf_rest(output), rest);
        }
        if (is_estimate)
            rest = vf_mad(vf_of_bits(vi_load(light + 3 * plane_stride + 4 * x)),
                          vf_all(ESTIMATE_BOUND * 255 * gain[0]), rest);
        if (lanes_below(rest, vf_all(0.5F - 6 * 256 * 0x1p-24F)) == ALL_LANES)
            vi_store_first(final + 4 * x, count, pixels);
        else
            multiply_in_reals(job, x, x + count, y, doubtful);
    }
}

static void multiply(const composite_job *given) {
    composite_job own = *given, *const job = &own;
    if (job->estimated_by && job->workspace->has_exact_rows) {
        job->light = exact_rows(job);
        job->estimated_by = NULL;
    }
    const bool in_integers = job->coding->format == SCONCE_FORMAT_RGB8 && job->scale <= 255 &&
                             job->scale == floor(job->scale) && !job->filtered_for &&
                             !job->linear_light;
    uint32_t doubtful[SCONCE_MAX_SIDE];
    if (job->estimated_by)
        memset(doubtful, 0, sizeof *doubtful * (size_t)job->box.right);
    for (int32_t y = job->box.top; y < job->box.bottom; y++)
        if (in_integers)
            multiply_row_in_integers(row_of(job->diffuse, y), row_of(job->light, y),
                                     row_of(job->final, y), job->box.right, (int32_t)job->scale);
        else if (job->filtered_for || job->linear_light ||
                 (job->coding->format == SCONCE_FORMAT_IDEAL && !job->estimated_by))
            multiply_in_reals(job, 0, job->box.right, y, doubtful);
        else if (has_codes(job->coding))
            multiply_row_in_floats(job, true, y, doubtful);
        else
            multiply_row_in_floats(job, false, y, doubtful);
    if (job->estimated_by)
        multiply_doubtful(job, doubtful);
}

#endif
