#include "verify/vouch/light_samples.h"

#include "compose/layers.h"
#include "core/light_fields.h"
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
    const bool has_weight = features_of(&prepared->lights[light]) & HAS_WEIGHT;
    if (is_off(given) || (brightest == 0 && (!has_weight || opacity_of(given) == 0))) {
        sampler.furthest = OBSTACLE_OFF;
    } else if (!layers_reached_by(prepared->frame, given)) {
        sampler.furthest = OBSTACLE_OTHER_LAYERS;
    } else if (!box_is_empty(prepared->light_boxes[light])) {
        /* A formula or a highlight can make a light brighter than its colour, and its weight needs
         * no colour at all. */
        if (!given->falloff && !has_weight && !prepared->frame->layer_count &&
            codes_on_white(exact, brightest) < VISIBLE_CODES) {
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
    return is_simply_lit(gpu->lights->prepared) && coding_of(gpu)->blend == SCONCE_BLEND_ADD &&
           value + 1 < lesser(full, 255) && !gpu->lights->prepared->frame->linear_light;
}

/* About the most that a light changes one layer of white art, in codes. Its weight may take away
 * all that was there. */
static void change_on_white(const pipeline *gpu, size_t layer, const prepared_light *light,
                            const light_factors *factors, double change[3]) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const bool covers = blend_of_light(light, prepared->coding.blend) == SCONCE_BLEND_MIX ||
                        (shows_layers(gpu) && prepared->light_only_layers >> layer & 1);
    for (int32_t c = 0; c < 3; c++)
        change[c] = greater(codes_on_white(gpu, light->color[c] * factors->product[c]),
                            covers ? 255 * factors->weight : 0);
}

static light_factors factors_on_layer(const prepared_frame *prepared, size_t layer, size_t light,
                                      point at) {
    frame_layer alone;
    sconce_view_layer(prepared, layer, &alone);
    return sconce_light_in_frame_quickly(&alone.prepared, light, at);
}

/* Sums the light's change over the layers that it reaches, into the sample's `adds`. Returns
 * whether only layers that it misses have art there. */
static bool sum_over_layers(const light_sampler *sampler, const light_factors *factors,
                            sample_of_light *sample) {
    const pipeline *gpu = &sampler->with;
    const prepared_frame *prepared = gpu->lights->prepared;
    const layer_range layers = shown_layers(gpu);
    bool misses_art = false;
    for (size_t layer = layers.first; layer <= layers.last; layer++) {
        double art[3], change[3];
        layer_art_at(gpu, layer, sample->x, sample->y, art);
        if (!reaches_layer(&prepared->frame->lights[sampler->light], layer)) {
            misses_art |= greatest_of(art) >= VISIBLE_CODES;
            continue;
        }
        const sconce_layer *given = layer ? &prepared->frame->layers[layer - 1] : NULL;
        if (given && given->light_only && shows_layers(gpu)) /* even black art covers the rest */
            art[0] = art[1] = art[2] = sconce_image_at(given->diffuse, sample->x, sample->y)[3];
        const light_factors own =
            given && given->specular && greatest_of(art) > 0
                ? factors_on_layer(prepared, layer, sampler->light, sample->at)
                : *factors;
        change_on_white(gpu, layer, &prepared->lights[sampler->light], &own, change);
        for (int32_t c = 0; c < 3; c++)
            sample->adds[c] += change[c] * art[c] / 255;
    }
    return misses_art && greatest_of(sample->adds) == 0;
}

/* The steps that need no other light. If there is no obstacle, the sample has its `code`, and its
 * `adds` is about what the light would change by itself, unrounded. */
static obstacle try_light_alone(const light_sampler *sampler, sample_of_light *sample,
                                double art[3]) {
    const pipeline *gpu = &sampler->with;
    const prepared_frame *prepared = gpu->lights->prepared;
    const prepared_light *light = &prepared->lights[sampler->light];
    const light_factors factors =
        sconce_light_in_frame_quickly(prepared, sampler->light, sample->at);
    double share = 255 * factors.weight;
    for (int32_t c = 0; c < 3; c++)
        share = greater(share, codes_on_white(gpu, light->color[c] * factors.product[c]));
    if (share == 0)
        return factors.hidden == 1 ? OBSTACLE_SHADOW : OBSTACLE_OUT_OF_VIEW;
    if (share < VISIBLE_CODES && !prepared->frame->layer_count)
        return OBSTACLE_FAINT;
    if (sconce_is_ignored(gpu, sample->x, sample->y))
        return share < VISIBLE_CODES ? OBSTACLE_FAINT : OBSTACLE_IGNORED;

    const bool misses_art = sum_over_layers(sampler, &factors, sample);
    art_at(gpu, sample->x, sample->y, art);
    for (int32_t c = 0; c < 3; c++)
        sample->code = greater(sample->code, code_size(gpu, art[c], c));
    if (greatest_of(sample->adds) >= VISIBLE_CODES)
        return OBSTACLE_NONE;
    return share < STRONG_CODES ? OBSTACLE_FAINT
           : misses_art         ? OBSTACLE_OTHER_LAYERS
                                : OBSTACLE_DARK_ART;
}

/* Where the capture equals a reference that plainly has the light, nothing need be drawn. */
static bool is_shown_by_reference(const light_sampler *sampler, const sample_of_light *sample,
                                  const double art[3]) {
    if (!sampler->reference || may_fall_behind(&sampler->with, sample->x, sample->y) ||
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
    const bool simply_adds = is_simply_lit(prepared) &&
                             prepared->coding.blend == SCONCE_BLEND_ADD &&
                             !has_low_bits(&prepared->coding) && !prepared->frame->linear_light &&
                             !has_smaller_light_buffer(prepared);
    if (simply_adds && alone + sample->code + 2 < STRONG_CODES)
        return false;
    /* A tiny share can tip a coarse sum into its next code, but no driver need agree on where. */
    return 2 * alone >= STRONG_CODES && 4 * alone >= sample->code;
}

/* Above a ceiling, the high ends are what the pixel shows if the engine limits nothing. A limit can
 * only darken, so a capture that the light has brightened that far does show it. */
static bool shows_light_unlimited(const light_sampler *sampler, sample_of_light *sample,
                                  double with[3]) {
    interval lit[3], unlit[3];
    sconce_pixel_range_at(&sampler->with, sample->x, sample->y, lit);
    sconce_pixel_range_at(&sampler->without, sample->x, sample->y, unlit);
    const uint8_t *seen = sconce_image_at(sampler->capture, sample->x, sample->y);
    for (int32_t c = 0; c < 3; c++) {
        with[c] = lit[c].high;
        sample->without[c] = unlit[c].high;
        if (with[c] < sample->without[c] || seen[c] + UNLIMITED_WITHIN < with[c])
            return false;
    }
    return true;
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
    if (!is_above_ceiling(&sampler->with, sample->x, sample->y) &&
        !is_above_ceiling(&sampler->without, sample->x, sample->y)) {
        exact_pixel(&sampler->with, sample->x, sample->y, with);
        exact_pixel(&sampler->without, sample->x, sample->y, sample->without);
    } else if (!shows_light_unlimited(sampler, sample, with)) {
        return OBSTACLE_CEILING;
    }
    const uint8_t *seen = sconce_image_at(sampler->capture, sample->x, sample->y);
    for (int32_t c = 0; c < 3; c++) {
        const double way = way_of_light(&sampler->with, with[c], sample->without[c]);
        sample->adds[c] = way * (with[c] - sample->without[c]);
        sample->shown[c] = way * (seen[c] - sample->without[c]);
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
