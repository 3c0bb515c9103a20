#include "verify/diagnosis/proof.h"

#include "core/memory.h"
#include "verify/ranges/odd_lights.h"
#include "verify/ranges/reference.h"

/* Each is the widest of its rounding rule. The last contains most of the other two. */
static const sconce_profile WIDEST[] = {SCONCE_PROFILE_LOOSE_STORE, SCONCE_PROFILE_ROUND_ONCE,
                                        SCONCE_PROFILE_ROUND_BATCHES};

static bool is_forward(const search *state) {
    return state->request.demanded == SCONCE_PROFILE_FORWARD;
}

/* A capture that fits a profile as it stands must be explained without the slack that let it. */
static size_t profile_count(const search *state) {
    return is_forward(state) ? 1
                             : COUNT_OF(WIDEST) - (state->request.fitted != SCONCE_PROFILE_NONE);
}

/* The likeliest first. */
static error_terms terms_for(const search *state, const hypothesis *supposed, size_t turn_number) {
    const size_t index =
        turn_number < 2 && supposed->habit == HABIT_ONCE ? 1 - turn_number : turn_number;
    return sconce_terms_with(is_forward(state) ? SCONCE_PROFILE_FORWARD : WIDEST[index],
                             state->request.kept);
}

bool sconce_build_pipeline(search *state, const hypothesis *supposed, size_t pixels,
                           wrong_pipeline *built) {
    draft *wrong = &state->proved;
    *built = (wrong_pipeline){.gpu = *state->request.correct};
    if (state->out_of_memory || !sconce_redraft(wrong, state->request.correct, supposed))
        return false;
    built->gpu.quads = wrong->quads;
    built->gpu.lights = &built->lights;
    built->gpu.quirks = wrong->quirks;
    built->gpu.allowed.shadow_margin += wrong->shadow_margin;
    built->gpu.stage = wrong->stage;
    built->gpu.terms = terms_for(state, supposed, 0);
    sconce_error error;
    if (sconce_prepare(&wrong->frame, &(sconce_options){.unlimited_work = true}, &built->prepared,
                       &error)) {
        sconce_finish_preparing(wrong, &built->prepared);
        if (sconce_cover_lights(&built->lights, &built->prepared, pixels, &error))
            return true;
    }
    sconce_note_failure(state, &error);
    return false;
}

void sconce_wrong_pipeline_free(wrong_pipeline *built) {
    sconce_coverage_free(&built->lights);
    sconce_prepared_free(&built->prepared);
}

static bool fits_samples(const search *state, const pipeline *gpu) {
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count; at++)
        if (sconce_fit_pixel(gpu, state->capture, at->x, at->y).miss)
            return false;
    return true;
}

static bool has_reference(const draft *wrong, const pipeline *gpu) {
    return gpu->terms.rounding != ROUND_ONCE && !gpu->stores && !has_diffuse_quirk(&gpu->quirks) &&
           (!has_light_quirk(&gpu->quirks) || sconce_can_draw_odd_lights(gpu)) &&
           !wrong->largest[0] && !wrong->mirrors_pictures && size_of(wrong->source_shift) == 0;
}

/* A pixel that is as the fast renderer draws it needs no range. */
static void draw_reference(search *state, const wrong_pipeline *built, reference_stages *made) {
    prepared_frame whole = *built->gpu.quads->prepared;
    const prepared_frame *lit = &built->prepared;
    whole.frame = lit->frame;
    whole.eye = lit->eye;
    whole.coding = lit->coding;
    whole.light_buffer = lit->light_buffer;
    whole.light_pixel = lit->light_pixel;
    whole.lights = lit->lights;
    whole.light_boxes = lit->light_boxes;
    whole.light_bins = lit->light_bins;
    whole.shapes = lit->shapes;
    whole.edges = lit->edges;
    sconce_error error;
    watched_search *watch = state->request.tally->watch;
    if (!sconce_draw_reference(&whole, built->gpu.stage, &watch->options, made, &error)) {
        sconce_note_failure(state, &error);
        sconce_reference_free(made);
    } else if (has_light_quirk(&built->gpu.quirks) && made->light.pixels) {
        sconce_draw_odd_lights(&built->gpu, watch, &made->light);
    }
}

static bool fits_capture(search *state, const wrong_pipeline *built, reference_stages *reference) {
    reference_stages valid = {0};
    pipeline gpu = built->gpu;
    gpu.reference = &valid;
    if (has_reference(&state->proved, &gpu)) {
        if (!reference->picture.pixels)
            draw_reference(state, built, reference);
        valid = reference_despite(reference, &gpu.quirks);
    }
    sconce_tally_reset(state->request.tally);
    return sconce_tally_fits(state->request.tally, &gpu);
}

static bool fits(search *state, const hypothesis *supposed, bool whole_capture) {
    const size_t pixels = whole_capture
                              ? (size_t)state->capture->width * (size_t)state->capture->height
                              : state->sample_count;
    wrong_pipeline built;
    reference_stages reference = {0};
    bool fitting = false;
    if (sconce_build_pipeline(state, supposed, pixels, &built))
        for (size_t i = 0; i < profile_count(state) && !fitting; i++) {
            built.gpu.terms = terms_for(state, supposed, i);
            fitting = fits_samples(state, &built.gpu) &&
                      (!whole_capture || fits_capture(state, &built, &reference));
        }
    sconce_reference_free(&reference);
    sconce_wrong_pipeline_free(&built);
    return fitting;
}

proof sconce_prove(search *state, const hypothesis *supposed) {
    return !fits(state, supposed, false)  ? FAILS_AT_SAMPLES
           : !fits(state, supposed, true) ? FAILS_ELSEWHERE
                                          : EXPLAINS;
}
