#include "verify/vouch/evidence.h"

#include "core/memory.h"
#include "verify/vouch/light_samples.h"
#include "verify/vouch/shadow_leeway.h"

/* Ranges that are this wide, as a share of what the lights add, say too little. */
static const double WIDE = 0.25;

/* The share of the samples that a model must get right to be faithful. */
static const double FAITHFUL = 0.8;

/* The mean size of one rounding's error, in codes, where errors add up at random. */
static const double RANDOM_ERROR = 0.4;

enum { TRIES_A_SAMPLE = 8 };

static double fraction_of(double value) {
    return value - floor(value);
}

/* Each light gets its turn, so small ones count. The steps are irrational, and spread evenly. */
static bool choose_pixel(const pipeline *gpu, int32_t attempt, lit_sample *sample) {
    const double count = (double)gpu->lights->prepared->frame->light_count;
    const pixel_box box =
        capture_box_of_light(gpu, (size_t)(fraction_of(attempt * 0.6180339887) * count));
    if (box_is_empty(box))
        return false;
    const double x = box.left + fraction_of(0.5 + attempt * SPREAD_X) * (box.right - box.left);
    const double y = box.top + fraction_of(0.5 + attempt * SPREAD_Y) * (box.bottom - box.top);
    *sample = (lit_sample){.x = (int32_t)x, .y = (int32_t)y};
    return !sconce_is_ignored(gpu, sample->x, sample->y);
}

/* An engine may put a light that lies on an edge on one side of it, which leaves the other side
 * dark. That says nothing about its rounding, and each light is judged for it by itself. */
static bool is_on_dark_side(const pipeline *exact, const lit_sample *sample, const double seen[3]) {
    const index_list lights =
        covering(exact->lights, light_point_under(exact, sample->x, sample->y));
    pipeline without = *exact;
    for (size_t i = 0; i < lights.count; i++) {
        if (!sconce_light_is_on_edge(exact, lights.items[i]))
            continue;
        double value[3], from_lit = 0, from_unlit = 0;
        without.omitted_light = lights.items[i] + 1;
        exact_pixel(&without, sample->x, sample->y, value);
        for (int32_t c = 0; c < 3; c++) {
            from_lit += fabs(seen[c] - sample->lit[c]);
            from_unlit += fabs(seen[c] - value[c]);
        }
        if (from_unlit + STRONG_CODES < from_lit)
            return true;
    }
    return false;
}

/* Keeps the pixels at which the scene or the capture has light. */
static void take_samples(evidence *found, const pipeline *gpu, const sconce_image *capture) {
    size_t no_starts[2] = {0, 0};
    uint32_t no_items = 0;
    const coverage none = {gpu->lights->prepared, .cells = {no_starts, &no_items}, .columns = 1,
                           .rows = 1};
    const pipeline lit = pipeline_with(gpu, exact_terms(ROUND_ONCE));
    pipeline dark = lit;
    dark.lights = &none;
    const int32_t wanted = lesser_int(LIT_SAMPLES, capture->width * capture->height);
    for (int32_t i = 0; i < TRIES_A_SAMPLE * wanted && found->sample_count < wanted; i++) {
        lit_sample *sample = &found->samples[found->sample_count];
        if (!choose_pixel(gpu, i, sample))
            continue;
        double *seen = found->capture.at[found->sample_count];
        exact_pixel(&dark, sample->x, sample->y, sample->dark);
        exact_pixel(&lit, sample->x, sample->y, sample->lit);
        art_at(&lit, sample->x, sample->y, sample->diffuse);
        for (int32_t c = 0; c < 3; c++)
            seen[c] = sconce_image_at(capture, sample->x, sample->y)[c];
        if (is_on_dark_side(&lit, sample, seen) || is_above_ceiling(&lit, sample->x, sample->y))
            continue;
        bool has_light = false;
        for (int32_t c = 0; c < 3; c++) {
            sample->way[c] = way_of_light(gpu, sample->lit[c], sample->dark[c]);
            const double change = sample->way[c] * (sample->lit[c] - sample->dark[c]);
            has_light |= change > 0 || seen[c] > sample->dark[c] + 1;
            found->light += greater(change, 0);
        }
        found->sample_count += has_light;
    }
}

void sconce_sample_ranges(const evidence *found, pipeline gpu, sampled_ranges *ranges) {
    ranges->gpu = gpu;
    for (int32_t i = 0; i < found->sample_count; i++)
        sconce_pixel_range_at(&gpu, found->samples[i].x, found->samples[i].y, ranges->at[i]);
}

/* Below 0 if the value is under the range. */
static double beyond(interval range, double value) {
    return value - clamp(value, range.low, range.high);
}

/* Penumbras and margins leave so much open that the picture might have no light. A light of a code
 * or two is always that unsure. */
static bool is_blind(const evidence *found, const sampled_ranges *ranges) {
    double sure = 0, codes = 0;
    for (int32_t i = 0; i < found->sample_count; i++)
        for (int32_t c = 0; c < 3; c++) {
            const interval range = ranges->at[i][c];
            sure -= found->samples[i].way[c] * beyond(range, found->samples[i].dark[c]);
            codes +=
                (range.high - range.low) / code_size(&ranges->gpu, found->samples[i].diffuse[c], c);
        }
    return sure < 2 * ROUNDING_TOLERANCE * found->light && codes > 2 * 3 * found->sample_count;
}

/* It keeps the profile's errors in placing and shading, and has none in storing. */
static void add_model(evidence *found, rounding_rule rounding, store_model stores) {
    pipeline gpu = found->accepted[0].gpu;
    gpu.reference = NULL;
    gpu.stores = stores;
    gpu.terms.rounding = rounding;
    gpu.terms.store = sconce_terms_of(SCONCE_PROFILE_TIGHT)->store;
    gpu.terms.picture = 0;
    sampled_ranges *model = &found->models[found->model_count++];
    sconce_sample_ranges(found, gpu, model);
    if (!is_blind(found, model))
        return;
    /* The definition's shadows must then do. They are drawn exactly, but a driver still rounds. */
    sconce_sample_ranges(found, exact_form_of(&gpu), model);
    for (int32_t i = 0; i < found->sample_count; i++)
        for (int32_t c = 0; c < 3; c++)
            model->at[i][c] = padded(model->at[i][c], 1);
}

/* The ways in which a driver with this buffer and these errors may round. */
static void add_models(evidence *found, const pipeline *fitted) {
    const bool low_bits = has_low_bits(coding_of(fitted));
    const bool may_cut =
        low_bits || coding_of(fitted)->format == SCONCE_FORMAT_RGB16F || fitted->terms.store >= 0.5;
    if (fitted->terms.rounds_down) {
        add_model(found, ROUND_EACH, STORES_CUT);
        return;
    }
    for (rounding_rule rounding = ROUND_EACH; rounding <= ROUND_ONCE; rounding++) {
        add_model(found, rounding, STORES_NEAREST);
        if (low_bits)
            add_model(found, rounding, STORES_TOP_BITS);
        if (may_cut)
            add_model(found, rounding, STORES_CUT);
    }
}

static bool has_pictures(const prepared_frame *prepared) {
    for (size_t i = 0; i < prepared->shapes.shape_count; i++)
        if (prepared->shapes.shapes[i].picture.pixels)
            return true;
    return false;
}

void sconce_gather_evidence(evidence *found, const pipeline *fitted, bool demanded, bool dithered,
                            const sconce_image *capture) {
    const prepared_frame *prepared = fitted->lights->prepared;
    if (fitted->stage != SCONCE_STAGE_DIFFUSE && prepared->frame->light_count)
        take_samples(found, fitted, capture);
    found->is_speckled = dithered || has_pictures(prepared);
    sconce_sample_ranges(found, *fitted, &found->accepted[found->accepted_count++]);
    /* A known mistake that only a still wider profile holds is found by the search for it. */
    static const sconce_profile widest[MOST_ACCEPTED - 1] = {
        SCONCE_PROFILE_LOOSE_STORE, SCONCE_PROFILE_ROUND_ONCE, SCONCE_PROFILE_ROUND_BATCHES};
    for (size_t i = 0; !demanded && i < COUNT_OF(widest); i++)
        sconce_sample_ranges(found, pipeline_with(fitted, *sconce_terms_of(widest[i])),
                             &found->accepted[found->accepted_count++]);

    add_models(found, fitted);
    found->near_model = sconce_model_of(found, &found->capture);
}

bool sconce_shows_light(const evidence *found) {
    for (int32_t i = 0; i < found->sample_count; i++)
        for (int32_t c = 0; c < 3; c++)
            if (found->samples[i].way[c] * (found->capture.at[i][c] - found->samples[i].dark[c]) >
                1)
                return true;
    return false;
}

bool sconce_is_wide(const evidence *found, const sampled_ranges *ranges) {
    double width = 0;
    for (int32_t i = 0; i < found->sample_count; i++)
        for (int32_t c = 0; c < 3; c++)
            width += ranges->at[i][c].high - ranges->at[i][c].low;
    return width > WIDE * found->light;
}

/* The distance from the model that chance accounts for, in one channel of one sample. */
static double chance_error(const evidence *found, const pipeline *model, int32_t index, int32_t c) {
    const sampled_ranges *fitted = &found->accepted[0];
    const double code = code_size(model, found->samples[index].diffuse[c], c);
    const double codes = (fitted->at[index][c].high - fitted->at[index][c].low) / code;
    if (found->is_speckled)
        return RANDOM_ERROR * code * sqrt(codes);
    /* A driver that rounds after each batch does so a few times. */
    const bool in_batches =
        fitted->gpu.terms.rounding == ROUND_ANYWHERE && model->terms.rounding == ROUND_ONCE;
    return in_batches ? RANDOM_ERROR * code * lesser(codes, 2) : 0;
}

const pipeline *sconce_model_of(const evidence *found, const sampled_picture *picture) {
    const pipeline *nearest = NULL;
    double least = HUGE_VAL;
    for (const sampled_ranges *model = found->models; model < found->models + found->model_count;
         model++) {
        double bias = 0, distance = 0, chance = 0;
        for (int32_t i = 0; i < found->sample_count; i++)
            for (int32_t c = 0; c < 3; c++) {
                const double miss = beyond(model->at[i][c], picture->at[i][c]);
                bias += miss;
                distance += fabs(miss);
                chance += chance_error(found, &model->gpu, i, c);
            }
        /* Flat areas round alike, so some of chance's errors do not cancel. */
        const double allowed = ROUNDING_TOLERANCE * found->light;
        if (distance < least && distance <= allowed + chance &&
            fabs(bias) <= allowed + chance / 2) {
            nearest = &model->gpu;
            least = distance;
        }
    }
    return nearest;
}

/* The distance is a sum of square roots, so that one wrong light does not outweigh the rounding of
 * all the others. */
static rounding_model compared_with_capture(const evidence *found, pipeline exact,
                                            double *distance) {
    int32_t matches = 0;
    for (int32_t i = 0; i < found->sample_count; i++) {
        double value[3], worst = 0;
        exact_pixel(&exact, found->samples[i].x, found->samples[i].y, value);
        for (int32_t c = 0; c < 3; c++) {
            const double off = fabs(found->capture.at[i][c] - value[c]);
            *distance += sqrt(off);
            worst = greater(worst, off);
        }
        matches += worst < VISIBLE_CODES;
    }
    return (rounding_model){exact, matches >= FAITHFUL * found->sample_count};
}

rounding_model sconce_nearest_rounding(const evidence *found) {
    rounding_model nearest = {0};
    double least = HUGE_VAL;
    for (int32_t i = 0; i < found->model_count && least > 0; i++) {
        const pipeline *gpu = &found->models[i].gpu;
        double distance = 0;
        const rounding_model model = compared_with_capture(found, exact_form_of(gpu), &distance);
        if (distance < least) {
            nearest = model;
            least = distance;
        }
    }
    return nearest;
}

void sconce_draw_samples(const evidence *found, const pipeline *exact, light_change change,
                         prepared_light *scratch, sampled_picture *picture) {
    prepared_frame prepared = *exact->lights->prepared;
    for (size_t i = 0; i < prepared.frame->light_count; i++) {
        scratch[i] = prepared.lights[i];
        scratch[i].centre.x += change.shift;
        for (int32_t c = 0; c < 3; c++)
            scratch[i].color[c] *= change.gain;
    }
    prepared.lights = scratch;
    prepared.eye.offset.x += change.shift; /* which takes the shadows along */
    coverage lights = *exact->lights;
    lights.prepared = &prepared;
    pipeline changed = *exact;
    changed.lights = &lights;
    for (int32_t i = 0; i < found->sample_count; i++)
        exact_pixel(&changed, found->samples[i].x, found->samples[i].y, picture->at[i]);
}

const char *sconce_model_words(const pipeline *model) {
    static const char *const words[][2] = {
        [STORES_NEAREST] = {"each light is rounded to nearest", "the sum is rounded to nearest"},
        [STORES_CUT] = {"each light is rounded down", "the sum is rounded down"},
        [STORES_TOP_BITS] = {"each light is rounded to 8 bits, and the low ones are dropped",
                             "the sum is rounded to 8 bits, and the low ones are dropped"}};
    return words[model->stores][model->terms.rounding == ROUND_ONCE];
}
