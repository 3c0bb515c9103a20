#include "verify/diagnosis/samples.h"

#include "verify/diagnosis/proof.h"

enum {
    POOLED_OUTSIDE = 512,
    POOLED_UNDER_LIGHTS = 1024,
    COUNTEREXAMPLES_EACH = MOST_COUNTEREXAMPLES / 3,
    HALF = ALL_SAMPLES / 2
};

/* At a random place in the list. */
static void shuffle_in(search *state, pixel_place *list, size_t *count, pixel_place added) {
    const size_t at = (size_t)next_random(state, (int64_t)*count + 1);
    list[(*count)++] = list[at];
    list[at] = added;
}

static void take_outside(search *state, int64_t wanted, pixel_place *list, size_t *count) {
    const capture_tally *tally = state->request.tally;
    const int32_t width = state->capture->width, height = state->capture->height;
    int64_t outside = 0;
    for (int32_t y = 0; y < height; y++)
        outside += tally->rows[y].outside;
    wanted = wanted < outside ? wanted : outside;
    /* The pixels outside are cut into equal runs, in reading order, and one is taken from each. */
    int64_t before = 0;
    for (int64_t run = 0, y = 0; run < wanted; run++) {
        const int64_t first = run * outside / wanted;
        const int64_t chosen = first + next_random(state, (run + 1) * outside / wanted - first);
        while (before + tally->rows[y].outside <= chosen)
            before += tally->rows[y++].outside;
        int32_t x = tally->rows[y].first;
        for (int64_t passed = before; (passed += tally->outside[y * width + x]) <= chosen;)
            x++;
        shuffle_in(state, list, count, (pixel_place){x, (int32_t)y, true});
    }
}

void sconce_fill_pool(search *state) {
    take_outside(state, POOLED_OUTSIDE, state->pool, &state->pool_count);
    const size_t lights = sconce_suppose(state, &state->base) ? state->frame->light_count : 0;
    pixel_place added;
    const prepared_frame *prepared = state->request.correct->lights->prepared;
    state->lights_a_sample =
        (double)sconce_count_fragments(prepared) / (double)box_area(prepared->light_buffer);
    for (size_t i = 0; i < lights && i < POOLED_UNDER_LIGHTS; i++)
        if (sconce_pixel_under(state, i, 0.3, &added))
            shuffle_in(state, state->pool, &state->pool_count, added);
    for (size_t room = POOL_SIZE - state->pool_count; room > 0; room--) {
        added = (pixel_place){.x = next_random(state, state->capture->width)};
        added.y = next_random(state, state->capture->height);
        if (!sconce_is_ignored(state->request.correct, added.x, added.y))
            shuffle_in(state, state->pool, &state->pool_count, added);
    }
}

void sconce_learn_from(search *state, const hypothesis *refuted) {
    const int32_t pixels = state->capture->width * state->capture->height;
    if (state->counterexample_count + COUNTEREXAMPLES_EACH > MOST_COUNTEREXAMPLES)
        return;
    wrong_pipeline built;
    if (sconce_build_pipeline(state, refuted, (size_t)pixels, &built)) {
        if (!sconce_tally_count(state->request.tally, &built.gpu, ROWS_TO_SEARCH))
            sconce_tally_count(state->request.tally, &built.gpu, EVERY_ROW);
        take_outside(state, COUNTEREXAMPLES_EACH, state->counterexamples,
                     &state->counterexample_count);
    }
    sconce_wrong_pipeline_free(&built);
}

/* Lists pixels that are outside the base's ranges. If the base has no mistake, the pool has them
 * marked already. */
static size_t list_outside(search *state, pixel_place outside[HALF]) {
    size_t count = 0;
    while (count < state->counterexample_count) {
        outside[count] = state->counterexamples[count];
        count++;
    }
    wrong_pipeline built = {0};
    const bool known = state->base.count == 0;
    if (known || sconce_build_pipeline(state, &state->base, POOL_SIZE, &built))
        for (const pixel_place *at = state->pool;
             at < state->pool + state->pool_count && count < HALF; at++)
            if (known ? at->outside
                      : sconce_fit_pixel(&built.gpu, state->capture, at->x, at->y).miss)
                shuffle_in(state, outside, &count, *at);
    sconce_wrong_pipeline_free(&built);
    return count;
}

static void add_sample(search *state, pixel_place at, bool outside) {
    sampled_pixel *added = &state->samples[state->sample_count++];
    *added = sconce_sample_at(state->request.correct, state->capture, at.x, at.y);
    added->outside = outside;
}

static double find_dark_share(search *state) {
    double dark = 0, all = TIE_MARGIN;
    const size_t count = sconce_suppose(state, &state->base) ? state->sample_count : 0;
    for (const sampled_pixel *at = state->samples; at < state->samples + count; at++) {
        float errors[3] = {0};
        if (at->outside)
            sconce_sketch_errors(&state->quick, at, errors);
        for (int32_t c = 0; c < 3; c++) {
            dark += greater(-errors[c], 0);
            all += fabsf(errors[c]);
        }
    }
    return dark / all;
}

void sconce_focus_on(search *state, const hypothesis *base) {
    state->base = *base;
    pixel_place outside[HALF];
    const size_t count = list_outside(state, outside);
    /* If only a few pixels are outside, they are repeated to fill half the samples. That would
     * be unfair to a capture that is presumed correct. */
    const size_t wanted = count && !state->request.fitted ? HALF : count;
    state->sample_count = 0;
    size_t taken = 0;
    for (size_t left = state->pool_count; state->sample_count < ALL_SAMPLES;) {
        while (left && state->pool[left - 1].outside)
            left--;
        if (!left && taken == wanted)
            break;
        if (taken < wanted)
            add_sample(state, outside[taken++ % count], true);
        if (left && state->sample_count < ALL_SAMPLES)
            add_sample(state, state->pool[--left], false);
    }
    sconce_choose_rounding(state, &state->base, ALL_SAMPLES);
    state->base_loss = loss_of(state, &state->base, QUICK_SAMPLES);
    state->dark_share = find_dark_share(state);
}
