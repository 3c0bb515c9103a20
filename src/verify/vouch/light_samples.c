#include "verify/vouch/light_samples.h"

#include "raster/model.h"

#include <string.h>

static double greatest_of(const double values[3]) {
    return greater(values[0], greater(values[1], values[2]));
}

static int64_t greatest_common_divisor(int64_t a, int64_t b) {
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A step through the box's pixels, counted by rows, that meets each once before it repeats. */
static int64_t spreading_stride(pixel_box box) {
    const int64_t width = box.right - box.left, height = box.bottom - box.top;
    int64_t stride =
        (int64_t)(SPREAD_Y * (double)height) * width + (int64_t)(SPREAD_X * (double)width);
    while (greatest_common_divisor(stride, width * height) != 1)
        stride++;
    return stride;
}

light_sampler sconce_light_sampler(const pipeline *exact, const sconce_image *capture,
                                   size_t light) {
    const prepared_frame *prepared = exact->lights->prepared;
    const sconce_light *given = &prepared->frame->lights[light];
    const double brightest = greatest_of(prepared->lights[light].color);
    light_sampler sampler = {*exact, *exact, capture, .light = light,
                             .furthest = OBSTACLE_OUT_OF_VIEW};
    sampler.without.omitted_light = light + 1;
    if (is_off(given) || brightest == 0) {
        sampler.furthest = OBSTACLE_OFF;
    } else if (!box_is_empty(prepared->light_boxes[light])) {
        /* Only a formula can make a light brighter than its colour. */
        if (!given->falloff && codes_on_white(exact, brightest) < VISIBLE_CODES) {
            sampler.furthest = OBSTACLE_FAINT;
        } else {
            sampler.box = capture_box_of_light(exact, light);
            sampler.stride = spreading_stride(sampler.box);
        }
    }
    return sampler;
}

/* Whether lights that add have left room in the pixel, so that it shows each one's whole share. */
static bool has_room(const pipeline *gpu, double value, double art) {
    const double full = gpu->stage == SCONCE_STAGE_FINAL ? art * coding_of(gpu)->scale : 255;
    return coding_of(gpu)->blend == SCONCE_BLEND_ADD && value + 1 < lesser(full, 255) &&
           !gpu->lights->prepared->frame->linear_light;
}

/* The steps that need no other light. If there is no obstacle, the sample has its `code`, and its
 * `adds` is what the light would add by itself, unrounded. */
static obstacle try_light_alone(const light_sampler *sampler, sample_of_light *sample,
                                double art[3]) {
    const pipeline *gpu = &sampler->with;
    const prepared_frame *prepared = gpu->lights->prepared;
    const light_factors factors = sconce_light_in_frame(prepared, sampler->light, sample->at);
    double share[3];
    for (int32_t c = 0; c < 3; c++)
        share[c] =
            codes_on_white(gpu, prepared->lights[sampler->light].color[c] * factors.product[c]);
    if (greatest_of(share) == 0)
        return factors.hidden == 1 ? OBSTACLE_SHADOW : OBSTACLE_OUT_OF_VIEW;
    if (greatest_of(share) < VISIBLE_CODES)
        return OBSTACLE_FAINT;
    if (sconce_is_ignored(gpu, sample->x, sample->y))
        return OBSTACLE_IGNORED;

    art_at(gpu, sample->x, sample->y, art);
    for (int32_t c = 0; c < 3; c++) {
        sample->adds[c] = share[c] * art[c] / 255;
        sample->code = greater(sample->code, code_size(gpu, art[c], c));
    }
    if (greatest_of(sample->adds) >= VISIBLE_CODES)
        return OBSTACLE_NONE;
    return greatest_of(share) < STRONG_CODES ? OBSTACLE_FAINT : OBSTACLE_DARK_ART;
}

/* Where the capture equals a reference that plainly has the light, nothing need be drawn. */
static bool is_shown_by_reference(const light_sampler *sampler, const sample_of_light *sample,
                                  const double art[3]) {
    if (!sampler->reference ||
        difference_between(sampler->capture, sampler->reference, sample->x, sample->y) > 1)
        return false;
    const uint8_t *expected = sconce_image_at(sampler->reference, sample->x, sample->y);
    for (int32_t c = 0; c < 3; c++)
        if (sample->adds[c] >= greater(VISIBLE_CODES, sample->code) &&
            has_room(&sampler->with, expected[c], art[c]))
            return true;
    return false;
}

/* Whether the light may be strong at the sample, to judge by what it would add alone. */
static bool may_be_strong(const pipeline *gpu, const sample_of_light *sample) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const double alone = greatest_of(sample->adds);
    /* Where lights simply add, it gains no more than a code of the light buffer and the picture's
     * own rounding. Elsewhere the other lights, or a filter, may make more of it. */
    const bool simply_adds = prepared->coding.blend == SCONCE_BLEND_ADD &&
                             !has_low_bits(&prepared->coding) && !prepared->frame->linear_light &&
                             !has_smaller_light_buffer(prepared);
    if (simply_adds && alone + sample->code + 2 < STRONG_CODES)
        return false;
    /* A tiny share can tip a coarse sum into its next code, but no driver need agree on where. */
    return 2 * alone >= STRONG_CODES && 4 * alone >= sample->code;
}

static obstacle try_pixel(light_sampler *sampler, sample_of_light *sample) {
    double art[3], with[3];
    const obstacle met = try_light_alone(sampler, sample, art);
    if (met != OBSTACLE_NONE)
        return met;
    if (is_shown_by_reference(sampler, sample, art)) {
        memcpy(sample->shown, sample->adds, sizeof sample->shown);
        return OBSTACLE_NONE;
    }

    const double alone = greatest_of(sample->adds);
    const bool is_bright = may_be_strong(&sampler->with, sample);
    if (sampler->only_strong && !is_bright)
        return OBSTACLE_FAINT;
    sampler->pixels_drawn++;
    exact_pixel(&sampler->with, sample->x, sample->y, with);
    exact_pixel(&sampler->without, sample->x, sample->y, sample->without);
    const uint8_t *seen = sconce_image_at(sampler->capture, sample->x, sample->y);
    for (int32_t c = 0; c < 3; c++) {
        sample->adds[c] = with[c] - sample->without[c];
        sample->shown[c] = seen[c] - sample->without[c];
    }
    const double added = greatest_of(sample->adds);
    sample->is_strong = is_bright && added >= STRONG_CODES;
    if (added >= VISIBLE_CODES)
        return OBSTACLE_NONE;
    return alone < VISIBLE_CODES + sample->code ? OBSTACLE_FAINT : OBSTACLE_OTHER_LIGHT;
}

bool sconce_sample_light_at(light_sampler *sampler, int32_t x, int32_t y, sample_of_light *sample) {
    *sample = (sample_of_light){.x = x, .y = y, .at = light_point_under(&sampler->with, x, y)};
    const obstacle met = try_pixel(sampler, sample);
    sampler->furthest = met > sampler->furthest ? met : sampler->furthest;
    return met == OBSTACLE_NONE && (sample->is_strong || !sampler->only_strong);
}

bool sconce_next_light_sample(light_sampler *sampler, sampling_limit limit,
                              sample_of_light *sample) {
    const pixel_box box = sampler->box;
    const int64_t width = box.right - box.left, area = box_area(box);
    const int64_t middle = (box.bottom - box.top) / 2 * width + width / 2;
    if (area == 0)
        return false;
    while (sampler->visited < area && sampler->visited < limit.visits &&
           sampler->pixels_drawn < limit.pixels_drawn) {
        const int64_t place = (middle + sampler->visited++ * sampler->stride) % area;
        if (sconce_sample_light_at(sampler, box.left + (int32_t)(place % width),
                                   box.top + (int32_t)(place / width), sample))
            return true;
    }
    return false;
}
