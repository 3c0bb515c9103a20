#include "verify/diagnosis/proof.h"

#include "core/memory.h"
#include "verify/ranges/noise.h"
#include "verify/ranges/quirky_lights.h"
#include "verify/ranges/reference.h"

/* A proof settles most pixels without a range of their own, so this many cost about one sample. */
enum { PIXELS_A_SAMPLE = 16 };

static bool rounds_as(const error_terms *terms, assumed_rounding rounding) {
    return (rounding == ASSUME_ROUND_ONCE && terms->rounding == ROUND_ONCE) ||
           (rounding == ASSUME_CUT_TEN_BITS && terms->target == TARGET_TEN_BITS_CUT);
}

/* The greatest `screen_position` of the profiles that the capture might have passed by. */
static double accepted_position_error(const diagnosis_request *request) {
    double error = 0;
    FOR_PROFILES(row) {
        if (row->terms.screen_position > error &&
            sconce_is_accepted(row, sconce_row_of(request->fitted)->family,
                               request->correct->lights->prepared, request->correct->stage))
            error = row->terms.screen_position;
    }
    return error;
}

bool sconce_may_be_rounded_positions(const search *state, const hypothesis *supposed) {
    const double error = state->request.fitted ? accepted_position_error(&state->request) : 0;
    if (error == 0 || !supposed->count)
        return false;
    const mistake *made = supposed->parts;
    /* Both the light's position and the pixel's may be that far off. */
    const double furthest = 2 * error * greater_int(state->frame->width, state->frame->height);
    const bool moves_further = made->cause->traits & IN_BINARY16 && made->kinds[0] == PIXELS &&
                               size_of((point){made->values[0], made->values[1]}) > furthest;
    return !(made->cause->traits & UNLIKE_A_SHIFT) && !moves_further;
}

/* The profiles under which a mistake may explain the capture, the likeliest first. A capture that
 * fits a wide profile as it stands must be explained by one that is tried before it, unless that
 * profile's width is in the lights' positions and the mistake cannot come of rounding those. */
static profile_list explaining_profiles(const search *state, const hypothesis *supposed,
                                        bool is_evident) {
    const diagnosis_request *request = &state->request;
    const sconce_profile family =
        is_forward_profile(request->demanded) ? SCONCE_PROFILE_FORWARD : SCONCE_PROFILE_NONE;
    const bool must_be_narrow = hidden_by(request->fitted) == HIDES_A_SHIFT;
    profile_list found = {0};
    FOR_PROFILES(row) {
        if (row->profile == request->fitted && row->hides == HIDES_ANYTHING &&
            (row->terms.screen_position == 0 || sconce_may_be_rounded_positions(state, supposed)))
            break;
        if (row->explains && (is_evident || !row->needs_evidence) &&
            !(must_be_narrow && row->turn == SECOND_TURN) &&
            (row->profile == request->demanded ||
             sconce_is_accepted(row, family, request->correct->lights->prepared,
                                request->correct->stage)))
            sconce_keep_widest(&found, row->profile);
    }
    for (size_t i = 1; i < found.count; i++)
        if (rounds_as(sconce_terms_of(found.items[i]), supposed->rounding)) {
            const sconce_profile likeliest = found.items[i];
            found.items[i] = found.items[0];
            found.items[0] = likeliest;
        }
    return found;
}

bool sconce_build_pipeline(search *state, const hypothesis *supposed, size_t pixels,
                           wrong_pipeline *built) {
    draft *wrong = &state->proved;
    *built = (wrong_pipeline){.gpu = *state->request.correct};
    if (state->out_of_memory || !spend_on(&state->work, (double)pixels / PIXELS_A_SAMPLE) ||
        !sconce_redraft(wrong, state->request.correct, supposed))
        return false;
    sconce_move_occluders(wrong);
    built->gpu.quads = wrong->quads;
    built->gpu.lights = &built->lights;
    built->gpu.quirks = wrong->quirks;
    built->gpu.allowed.shadow_margin += wrong->shadow_margin;
    built->gpu.stage = wrong->stage;
    built->gpu.terms = sconce_narrowed_terms(explaining_profiles(state, supposed, false).items[0],
                                             state->request.kept);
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
    return holds_reference(&gpu->terms) && !gpu->stores && !has_diffuse_quirk(&gpu->quirks) &&
           (!has_light_quirk(&gpu->quirks) || can_draw_quirky_lights(gpu)) && !wrong->largest[0] &&
           !wrong->mirrors_pictures && size_of(wrong->source_shift) == 0;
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
    whole.blends = lit->blends;
    whole.light_only_layers = lit->light_only_layers;
    sconce_error error;
    watched_search *watch = state->request.tally->watch;
    if (!sconce_draw_reference(&whole, built->gpu.stage, built->gpu.layer, &watch->options, made,
                               &error)) {
        sconce_note_failure(state, &error);
        sconce_reference_free(made);
    } else if (has_light_quirk(&built->gpu.quirks) && made->light.pixels) {
        quirky_drawing job = {&built->gpu, &made->light};
        sconce_search_step(
            watch, (watched_loop){"rendering", strip_count(made->light.height),
                                  FOR_ISA(sconce_quirky_kernel, built->gpu.isa)->draw_strip, &job});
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

static bool fits(search *state, const hypothesis *supposed, bool is_evident, bool whole_capture) {
    const size_t pixels = whole_capture
                              ? (size_t)state->capture->width * (size_t)state->capture->height
                              : state->sample_count;
    wrong_pipeline built;
    reference_stages reference = {0};
    const profile_list profiles = explaining_profiles(state, supposed, is_evident);
    /* Each profile is tried without debanding noise, and then with it if there may be any. */
    const bool may_have_noise =
        state->request.fitted ? state->request.correct->terms.debands : is_evident;
    const size_t tries = profiles.count * (may_have_noise ? 2 : 1);
    bool fitting = false;
    if (sconce_build_pipeline(state, supposed, pixels, &built))
        for (size_t i = 0; i < tries && !fitting; i++) {
            const pipeline *gpu = &built.gpu;
            built.gpu.terms =
                sconce_narrowed_terms(profiles.items[i % profiles.count], state->request.kept);
            built.gpu.terms.debands = i >= profiles.count;
            if ((gpu->terms.debands && !may_deband(&gpu->terms, gpu->stage)) ||
                !fits_samples(state, gpu))
                continue;
            fitting = !whole_capture ||
                      ((!gpu->terms.debands || sconce_differs_by_noise(gpu, state->capture)) &&
                       fits_capture(state, &built, &reference));
            state->needed_wide_profile =
                gpu->terms.debands ||
                sconce_row_of(profiles.items[i % profiles.count])->needs_evidence;
        }
    sconce_reference_free(&reference);
    sconce_wrong_pipeline_free(&built);
    return fitting;
}

/* Most hypotheses fail at the samples, for which a far cheaper pipeline can be built. */
proof sconce_prove(search *state, const hypothesis *supposed, bool is_evident) {
    return !fits(state, supposed, is_evident, false)  ? FAILS_AT_SAMPLES
           : !fits(state, supposed, is_evident, true) ? FAILS_ELSEWHERE
                                                      : EXPLAINS;
}
