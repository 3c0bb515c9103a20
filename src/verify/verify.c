/* From the profiles that a capture fits to a verdict. */
#include "core/error.h"
#include "core/memory.h"
#include "verify/diagnosis/diagnosis.h"
#include "verify/diagnosis/difference.h"
#include "verify/fixes.h"
#include "verify/outcome.h"
#include "verify/palette.h"
#include "verify/ranges/drawing.h"
#include "verify/ranges/reference.h"
#include "verify/remarks.h"
#include "verify/verification.h"
#include "verify/vouch/penumbras.h"
#include "verify/vouch/sharpness.h"
#include "verify/vouch/strength.h"
#include "verify/vouch/weigh.h"
#include "verify/work.h"

#include <inttypes.h>
#include <string.h>

sconce_verify_options sconce_verify_options_default(void) {
    return (sconce_verify_options){.stage = SCONCE_STAGE_FINAL, .min_judged = 50};
}

static void report_outside(verification *run, pipeline measured) {
    run->verdict->pass = false;
    run->measured = measured;
    sconce_tally_report(&run->tally, run->verdict);
}

/* The profiles that are tried before the wide profile `fitted`, and that failures are measured
 * against. */
static profile_list narrower_than(const verification *run, sconce_profile fitted) {
    return sconce_measuring_profiles(run, sconce_row_of(fitted)->family, fitted);
}

/* Counts the pixels that are outside the demanded profile. With no demand, it takes the nearest
 * profile that the capture does not fit. */
static void measure_failure(verification *run) {
    const sconce_profile demanded = run->wanted.profile, fitted = run->verdict->profile;
    profile_list profiles = sconce_measuring_profiles(run, demanded, SCONCE_PROFILE_NONE);
    if (hidden_by(fitted) && sconce_row_of(fitted)->family == demanded)
        profiles = hidden_by(fitted) == HIDES_A_SHIFT ? (profile_list){{SCONCE_PROFILE_COARSE}, 1}
                                                      : narrower_than(run, fitted);
    run->verdict->measured_by = sconce_measure_nearest(run, profiles, EVERY_ROW);
    report_outside(run, sconce_pipeline_of(run, run->verdict->measured_by));
}

/* Searches for a mistake. If the capture fits a profile, `fitted`, it is presumed correct, and
 * only an evident mistake is named. */
static bool diagnose(verification *run, sconce_profile fitted, kept_errors kept,
                     store_model stores) {
    pipeline correct = sconce_pipeline_of(run, SCONCE_PROFILE_TIGHT);
    correct.reference = NULL;
    correct.stores = stores;
    const diagnosis_request request = {
        .correct = &correct,
        .tally = &run->tally,
        .colors = run->colors,
        .byte_color = run->wanted.byte_color,
        .fitted = fitted,
        .demanded = run->wanted.profile,
        .kept = kept,
        .may_be_noise = run->verdict->debanded && !run->debands,
        .work = sconce_no_work_yet(&run->prepared, run->options.unlimited_work)};
    return sconce_diagnose(&request, run->verdict, run->error);
}

/* The capture fits a wide profile. This takes errors out of that profile, the shader's and then
 * the stores', until some pixels fall outside. Those pixels are left in the tally, as the places
 * to look for a mistake. It returns the errors that were kept, which are all that a mistake may
 * use to explain the capture. */
static kept_errors narrow_until_outside(verification *run) {
    const sconce_profile fitted = run->verdict->profile;
    if (hidden_by(fitted) == HIDES_ANYTHING) {
        sconce_measure_nearest(run, narrower_than(run, fitted), ROWS_TO_SEARCH);
        return KEEP_ALL_ERRORS;
    }
    for (kept_errors kept = KEEP_STORE_ERRORS;; kept++) {
        pipeline gpu = sconce_pipeline_of(run, fitted);
        gpu.terms = sconce_narrowed_terms(
            fitted == SCONCE_PROFILE_MEDIUMP ? SCONCE_PROFILE_LOOSE_STORE : fitted, kept);
        gpu.terms.debands = run->debands;
        if (sconce_tally_count(&run->tally, &gpu, ROWS_TO_SEARCH) || kept == KEEP_TIGHT_ERRORS)
            return kept;
    }
}

/* A small mistake can fit a wide profile. If one explains the capture under narrower ranges, the
 * capture fails after all. */
static bool look_for_hidden_mistake(verification *run) {
    const color_coding fitted = run->colors;
    if (!diagnose(run, run->verdict->profile, narrow_until_outside(run), STORES_ANYHOW))
        return false;
    sconce_choose_colors(run, fitted);
    if (run->verdict->cause || !run->verdict->pass)
        measure_failure(run);
    return true;
}

/* On dark art, a small mistake can move the same few pixels by one code as noise would. If one
 * explains the capture with no noise, the capture fails after all. */
static bool look_for_mistake_like_noise(verification *run) {
    const color_coding fitted = run->colors;
    const sconce_profile wide = is_forward_profile(run->verdict->profile)
                                    ? SCONCE_PROFILE_FORWARD_10_BIT_CUT
                                    : SCONCE_PROFILE_ROUND_BATCHES;
    run->debands = false;
    sconce_measure_nearest(run, narrower_than(run, wide), ROWS_TO_SEARCH);
    if (!diagnose(run, wide, KEEP_ALL_ERRORS, STORES_ANYHOW))
        return false;
    sconce_choose_colors(run, fitted);
    run->debands = !run->verdict->cause;
    if (run->verdict->cause) {
        run->verdict->profile = SCONCE_PROFILE_NONE;
        measure_failure(run);
    }
    return true;
}

static void give_up(const verification *run) {
    sconce_verdict *verdict = run->verdict;
    verdict->cause = "unknown";
    if (verdict->profile && verdict->profile != SCONCE_PROFILE_SPEC)
        verdict->fix = "This may be the driver's own precision: demand the profile that it fits.";
    else if (run->wanted.stage != SCONCE_STAGE_FINAL)
        verdict->fix =
            "Trace the worst pixel with 'sconce probe', and try a scene with less in it.";
    sconce_describe_difference(verdict);
}

static evidence *gather_evidence(const verification *run, sconce_profile fit) {
    evidence *found = sconce_allocate(1, sizeof *found, run->error);
    const pipeline fitted = sconce_pipeline_of(run, fit);
    if (found)
        sconce_gather_evidence(found, &fitted, run->wanted.profile, run->verdict->dithered,
                               run->tally.capture);
    return found;
}

/* Whether fitting the ranges proves something: they are narrow, or the capture is near a model. */
static bool is_enough(const evidence *found) {
    return !sconce_is_wide(found, found->accepted) || found->near_model;
}

/* Names the cause if the capture would have passed as a picture with no light buffer. */
static bool suggest_forward(const verification *run) {
    verification other = {.wanted = run->wanted,
                          .options = run->options,
                          .verdict = run->verdict,
                          .error = run->error};
    other.wanted.profile = SCONCE_PROFILE_FORWARD;
    const bool opened =
        sconce_verification_open(&other, &run->frame, run->tally.capture, run->tally.watch);
    const sconce_profile fit =
        opened ? sconce_first_accepted_fit(&other, SCONCE_PROFILE_FORWARD) : SCONCE_PROFILE_NONE;
    const bool fits = fit && !sconce_row_of(fit)->needs_evidence;
    evidence *found = fits ? gather_evidence(&other, fit) : NULL;
    if (found && is_enough(found)) {
        sconce_print_line(run->verdict->detail, sizeof run->verdict->detail,
                          "it is a correct picture from a renderer that has no light buffer");
        sconce_name_cause(
            run->verdict, "other-buffer",
            "If that is meant, write \"light_buffer\": {\"format\": \"ideal\"} and \"verify\": "
            "{\"profile\": \"forward\"} in the scene, or pass --profile forward.");
    }
    const bool done = fits ? found != NULL : opened;
    free(found);
    sconce_verification_close(&other);
    return done;
}

/* Whether the capture fits spec. Its ranges hold those that the failure was measured against, so
 * only the pixels outside those need a look. */
static bool fits_spec(const verification *run) {
    const pipeline spec = sconce_pipeline_of(run, SCONCE_PROFILE_SPEC);
    const capture_tally *tally = &run->tally;
    /* A software renderer may lose more than the specifications allow. */
    if (run->measured.terms.rounds_down)
        return false;
    for (int32_t y = 0; y < tally->capture->height; y++)
        for (int32_t x = tally->rows[y].first; tally->rows[y].outside && x <= tally->rows[y].last;
             x++)
            if (tally->outside[y * tally->capture->width + x] &&
                sconce_fit_pixel(&spec, tally->capture, x, y).miss)
                return false;
    return true;
}

/* The errors of a palette, and the rounding of a renderer with no light buffer, can pass for noise.
 */
static bool is_unexplained(const sconce_verdict *verdict) {
    return !verdict->cause || strstr(verdict->detail, NOISE_IS_ADDED);
}

/* The capture fits no accepted profile. This finds the profile that it does fit, if any, measures
 * how far it is outside, and looks for the mistake. */
static bool explain_failure(verification *run) {
    sconce_verdict *verdict = run->verdict;
    /* With nothing demanded, only spec is left to try, and the measuring makes that quick. */
    const bool measures_first = !run->wanted.profile && !run->wanted.byte_color;
    if (measures_first) {
        measure_failure(run);
        verdict->profile = fits_spec(run) ? SCONCE_PROFILE_SPEC : SCONCE_PROFILE_NONE;
    } else if (is_forward_profile(run->wanted.profile)) {
        if (run->wanted.profile != SCONCE_PROFILE_FORWARD)
            verdict->profile = sconce_first_accepted_fit(run, SCONCE_PROFILE_FORWARD);
    } else {
        if (run->wanted.profile)
            verdict->profile = sconce_first_accepted_fit(run, SCONCE_PROFILE_NONE);
        if (!verdict->profile)
            verdict->profile = sconce_first_accepted_fit(run, SCONCE_PROFILE_SPEC);
    }
    if (hidden_by(verdict->profile)) {
        if (!look_for_hidden_mistake(run))
            return false;
    } else {
        if (!measures_first)
            measure_failure(run);
        if (run->wanted.on_failure && !run->tally.watch->cancelled)
            run->wanted.on_failure(run->wanted.failure_context, verdict);
        const bool narrow = verdict->profile && verdict->profile != SCONCE_PROFILE_SPEC;
        if (!narrow && !diagnose(run, SCONCE_PROFILE_NONE, KEEP_ALL_ERRORS, STORES_ANYHOW))
            return false;
    }
    const bool may_be_forward = run->wanted.stage == SCONCE_STAGE_FINAL && !run->wanted.profile;
    if (is_unexplained(verdict) && may_be_forward && !suggest_forward(run))
        return false;
    if (is_unexplained(verdict))
        sconce_blame_palette(run);
    if (!verdict->cause)
        give_up(run);
    return true;
}

/* The capture fits only because its ranges are wide. A mistake may be named all the same, if it
 * explains the capture under one way of rounding. */
static bool explain_weak_fit(verification *run, const evidence *found) {
    sconce_verdict *verdict = run->verdict;
    if (!sconce_shows_light(found)) { /* too many mistakes give that to name one */
        sconce_be_inconclusive(
            verdict, "it shows none of the light, and the ranges are so wide that they hold that",
            "Check that the lights are drawn. To learn why not, capture a scene with fewer, "
            "brighter lights, or demand a narrower profile with --profile.");
        return true;
    }
    for (const sampled_ranges *model = found->models; model < found->models + found->model_count;
         model++) {
        if (model->gpu.terms.rounding != ROUND_EACH || model->gpu.stores == STORES_CUT)
            continue;
        sconce_tally_count(&run->tally, &model->gpu, ROWS_TO_SEARCH);
        if (!diagnose(run, SCONCE_PROFILE_ROUND_BATCHES, KEEP_TIGHT_ERRORS, model->gpu.stores))
            return false;
        if (verdict->cause) {
            sconce_tally_count(&run->tally, &model->gpu, EVERY_ROW);
            report_outside(run, model->gpu);
            return true;
        }
    }
    sconce_be_inconclusive(
        verdict,
        "the ranges are so wide that they would hold a wrong picture too, and the capture is "
        "near no way in which drivers are known to round",
        "Capture a scene with fewer or brighter lights, or the light stage, or demand a "
        "narrower profile with --profile.");
    return true;
}

static void refuse_seams(verification *run) {
    sconce_verdict *verdict = run->verdict;
    pipeline seamless = run->measured;
    seamless.allowed.no_seams = true;
    sconce_tally_count(&run->tally, &seamless, EVERY_ROW);
    report_outside(run, seamless);
    sconce_print_line(verdict->detail, sizeof verdict->detail,
                      "%" PRId64
                      " of the pixels fit only as a texel from just outside a quad's source, or "
                      "as a crack in a quad that the frame's edge cuts",
                      verdict->pixels_outside);
    sconce_name_cause(
        verdict, "seams",
        "Pad each tile of the atlas with copies of its edge, or keep quads on whole pixels.");
}

/* For a mistake that the ranges hold, the figures are of the pixels that differ from a pipeline
 * with no errors. */
static void fail_within_ranges(verification *run) {
    sconce_tally_count(&run->tally, &run->driver.exact, EVERY_ROW);
    report_outside(run, run->driver.exact);
}

static bool check_softness(verification *run) {
    if (!sconce_check_penumbras(run))
        return false;
    if (run->verdict->cause)
        fail_within_ranges(run);
    return true;
}

/* Fails a capture whose lights are too strong or too weak, by less than its ranges can tell. */
static bool check_strength(verification *run, const evidence *found) {
    sconce_verdict *verdict = run->verdict;
    double gain = 1;
    if (!sconce_weigh_strength(found, &run->driver, &gain, run->error))
        return false;
    if (gain == 1)
        return true;
    fail_within_ranges(run);
    verdict->factor = (float)gain;
    sconce_print_line(verdict->detail, sizeof verdict->detail,
                      "the lights are off by a factor of about %.2f", gain);
    sconce_name_cause(verdict, WRONG_GAIN, NULL);
    return true;
}

/* Every pixel is in range. That is a pass unless something speaks against it. */
static bool confirm_pass(verification *run, sconce_profile fit) {
    sconce_verdict *verdict = run->verdict;
    verdict->pass = true;
    verdict->profile = verdict->measured_by = fit;
    verdict->debanded = run->debands;
    run->measured = sconce_pipeline_of(run, fit);
    sconce_tally_report(&run->tally, verdict);
    sconce_find_patterns(&run->measured, &run->reference.picture, run->tally.capture, verdict);
    evidence *found = gather_evidence(run, fit);
    bool done = found != NULL;
    if (done)
        run->driver = sconce_nearest_rounding(found);
    done = done && check_softness(run);
    if (done && verdict->pass && !is_enough(found))
        done = explain_weak_fit(run, found);
    else if (done && verdict->pass && fit != run->wanted.profile && hidden_by(fit))
        done = look_for_hidden_mistake(run);
    if (done && verdict->pass && verdict->debanded)
        done = look_for_mistake_like_noise(run);
    if (done && verdict->pass)
        done = check_strength(run, found);
    if (done && verdict->pass && run->wanted.no_seams && verdict->seam_pixels)
        refuse_seams(run);
    if (done && verdict->pass) {
        if (sconce_is_wide(found, found->accepted))
            verdict->rests_on = sconce_model_words(found->near_model);
        done = sconce_measure_sharpness(found, &verdict->sharpness, run->error);
    }
    free(found);
    return done;
}

/* Remarks are for passes. In a wrong picture, a pixel that fits as a seam, say, mostly does so
 * by chance. */
static void forget_remarks(sconce_verdict *verdict) {
    verdict->rests_on = NULL;
    verdict->sharpness = (sconce_sharpness){0};
    verdict->dithered = verdict->debanded = false;
    verdict->ring_pixels = verdict->ring_x = verdict->ring_y = 0;
    verdict->seam_pixels = verdict->seam_x = verdict->seam_y = 0;
}

static bool reach_verdict(verification *run) {
    const sconce_profile fit = sconce_first_accepted_fit(run, run->wanted.profile);
    if (!(fit ? confirm_pass(run, fit) : explain_failure(run)) || !sconce_draw_unlit(run) ||
        !sconce_weigh_verdict(run))
        return false;
    if (!run->verdict->pass)
        forget_remarks(run->verdict);
    run->verdict->stopped_early &= !run->verdict->cause_count;
    sconce_add_fixes(run->verdict, run->wanted.engine);
    return true;
}

static drawn_pixels pixels_to_draw(const verification *run) {
    if (!run->wanted.ranges_only_outside)
        return EVERY_PIXEL;
    return run->verdict->pass ? NO_PIXELS : PIXELS_OUTSIDE;
}

bool sconce_verify(const sconce_frame *frame, const sconce_options *options,
                   const sconce_image *capture, const sconce_verify_options *wanted,
                   sconce_verdict *verdict, sconce_error *error) {
    if (!REQUIRE(verdict, error))
        return false;
    *verdict = (sconce_verdict){0};
    watched_search watch;
    sconce_search_begin(&watch, options);
    verification run = {.wanted = wanted ? *wanted : sconce_verify_options_default(),
                        .options = watch.options,
                        .verdict = verdict,
                        .error = error};
    bool done = sconce_verification_open(&run, frame, capture, &watch) &&
                sconce_check_range_work(&run) && reach_verdict(&run);
    /* The ranges' pictures are as large, and are about to be filled. */
    run.reference.unlit = NULL;
    sconce_image_free(&run.unlit);
    if (done && (run.wanted.low || run.wanted.high))
        sconce_draw_ranges(&run.measured, &run.tally, pixels_to_draw(&run), run.wanted.low,
                           run.wanted.high);
    done = sconce_search_end(&watch, error) && done;
    if (done && run.wanted.reference) {
        *run.wanted.reference = run.reference.picture;
        run.reference.picture = (sconce_image){0};
    }
    sconce_verification_close(&run);
    if (!done)
        sconce_verdict_free(verdict);
    return done;
}

void sconce_verdict_free(sconce_verdict *verdict) {
    if (!verdict)
        return;
    free(verdict->lights);
    free(verdict->occluders);
    free(verdict->lights_not_judged);
    *verdict = (sconce_verdict){0};
}
