/* From the profiles that a capture fits to a verdict. */
#include "core/error.h"
#include "core/frame_check.h"
#include "core/image.h"
#include "core/memory.h"
#include "raster/render.h"
#include "verify/diagnosis/diagnosis.h"
#include "verify/ignore.h"

/* A capture that is presumed correct is searched for evidence in about this many pixels. */
enum { SEARCHED_PIXELS = 1 << 16 };

typedef struct verification {
    sconce_frame frame;
    prepared_frame prepared;
    sconce_image reference;
    uint8_t *ignored;
    coverage quads, lights;
    color_coding colors; /* how the prepared lights have been sent */
    capture_tally tally;
    sconce_verify_options wanted;
    sconce_verdict *verdict;
    sconce_error *error;
} verification;

sconce_verify_options sconce_verify_options_default(void) {
    return (sconce_verify_options){.stage = SCONCE_STAGE_FINAL};
}

static pipeline pipeline_of(const verification *run, sconce_profile profile) {
    const error_terms *terms = sconce_terms_of(profile);
    const bool holds_reference = run->colors == COLOR_FLOAT && terms->rounding != ROUND_ONCE;
    return (pipeline){.quads = &run->quads,
                      .lights = &run->lights,
                      .terms = *terms,
                      .stage = run->wanted.stage,
                      .allowed = {run->wanted.shadow_margin, run->ignored, run->reference.width},
                      .reference = holds_reference ? &run->reference : NULL};
}

static void send_colors(verification *run, color_coding colors) {
    if (colors != run->colors)
        sconce_send_colors(&run->prepared, colors);
    run->colors = colors;
}

/* Profiles with one rounding rule contain each other in order, so rows that fit need no second
 * look. */
static sconce_profile first_fit(const verification *run, sconce_profile first,
                                sconce_profile last) {
    for (sconce_profile profile = first; profile <= last; profile++) {
        const pipeline gpu = pipeline_of(run, profile);
        if (profile == first || gpu.terms.rounding != sconce_terms_of(profile - 1)->rounding)
            sconce_tally_reset(&run->tally);
        if (sconce_tally_fits(&run->tally, &gpu))
            return profile;
    }
    return SCONCE_PROFILE_NONE;
}

static color_coding last_accepted_colors(const verification *run) {
    return run->wanted.byte_color ? COLOR_BYTE_CUT : COLOR_FLOAT;
}

/* The same over each way of sending colours that is accepted; leaves the one that fits. */
static sconce_profile first_accepted_fit(verification *run, sconce_profile first,
                                         sconce_profile last) {
    for (color_coding colors = COLOR_FLOAT; colors <= last_accepted_colors(run); colors++) {
        send_colors(run, colors);
        const sconce_profile fit = first_fit(run, first, last);
        if (fit)
            return fit;
    }
    return SCONCE_PROFILE_NONE;
}

static int32_t search_step(const verification *run) {
    return 1 + run->reference.width * run->reference.height / SEARCHED_PIXELS;
}

/* Leaves the colours and the tally on the accepted ranges with the fewest pixels outside. */
static sconce_profile measure_nearest(verification *run, sconce_profile first, sconce_profile last,
                                      int32_t row_step) {
    sconce_profile nearest = first;
    color_coding nearest_colors = COLOR_FLOAT;
    int64_t fewest = INT64_MAX;
    for (color_coding colors = COLOR_FLOAT; colors <= last_accepted_colors(run); colors++)
        for (sconce_profile profile = first; profile <= last; profile++) {
            send_colors(run, colors);
            const pipeline gpu = pipeline_of(run, profile);
            const int64_t outside = sconce_tally_count(&run->tally, &gpu, search_step(run));
            if (outside < fewest) {
                fewest = outside;
                nearest = profile;
                nearest_colors = colors;
            }
        }
    send_colors(run, nearest_colors);
    const pipeline gpu = pipeline_of(run, nearest);
    sconce_tally_count(&run->tally, &gpu, row_step);
    return nearest;
}

/* Against the demanded profile, or else the nearest that the capture does not fit. */
static void measure_failure(verification *run) {
    sconce_profile chosen = run->wanted.profile;
    if (!chosen && is_binary16(run->verdict->profile))
        chosen = SCONCE_PROFILE_COARSE;
    run->verdict->pass = false;
    run->verdict->measured_by = measure_nearest(run, chosen ? chosen : SCONCE_PROFILE_LOOSE_STORE,
                                                chosen ? chosen : SCONCE_PROFILE_ROUND_ONCE, 1);
    sconce_tally_report(&run->tally, run->verdict);
    /* In a wrong picture, a pixel that fits as a seam mostly does so by chance. */
    run->verdict->seam_pixels = run->verdict->seam_x = run->verdict->seam_y = 0;
}

/* The widest default profiles can hold a small mistake: binary16's if the lights are large, and
 * round-batches if many are on a pixel. */
static bool may_hide_a_mistake(sconce_profile profile) {
    return profile >= SCONCE_PROFILE_MEDIUMP && profile <= SCONCE_PROFILE_ROUND_BATCHES;
}

static bool diagnose(verification *run, slack kept) {
    const sconce_profile fitted = run->verdict->profile;
    pipeline correct = pipeline_of(run, SCONCE_PROFILE_TIGHT);
    correct.reference = NULL;
    const diagnosis_request request = {.correct = &correct,
                                       .tally = &run->tally,
                                       .colors = run->colors,
                                       .byte_color = run->wanted.byte_color,
                                       .fitted = may_hide_a_mistake(fitted) ? fitted
                                                                            : SCONCE_PROFILE_NONE,
                                       .demanded = run->wanted.profile,
                                       .kept = kept};
    return sconce_diagnose(&request, run->verdict, run->error);
}

/* The most slack that is too little for the capture, with the tally left on pixels that show it. */
static slack find_slack_exceeded(verification *run) {
    const sconce_profile fitted = run->verdict->profile;
    if (!is_binary16(fitted)) {
        measure_nearest(run, SCONCE_PROFILE_LOOSE_STORE, SCONCE_PROFILE_ROUND_ONCE,
                        search_step(run));
        return SLACK_ALL;
    }
    for (slack kept = SLACK_OF_STORES;; kept++) {
        pipeline gpu = pipeline_of(run, fitted);
        gpu.terms = sconce_terms_with(
            fitted == SCONCE_PROFILE_MEDIUMP ? SCONCE_PROFILE_LOOSE_STORE : fitted, kept);
        if (sconce_tally_count(&run->tally, &gpu, search_step(run)) || kept == SLACK_NONE)
            return kept;
    }
}

/* A mistake that explains the capture with less slack takes precedence over the profile. */
static bool look_for_hidden_mistake(verification *run) {
    const color_coding fitted = run->colors;
    if (!diagnose(run, find_slack_exceeded(run)))
        return false;
    send_colors(run, fitted);
    if (run->verdict->cause || !run->verdict->pass)
        measure_failure(run);
    return true;
}

static void give_up(const verification *run) {
    sconce_verdict *verdict = run->verdict;
    const sconce_rect *box = &verdict->outside;
    verdict->cause = "unknown";
    sconce_print_line(verdict->detail, sizeof verdict->detail,
                      "no known mistake, or pair of them, explains the pixels, which lie from (%d, "
                      "%d) to (%d, %d)",
                      box->x, box->y, box->x + box->width - 1, box->y + box->height - 1);
    if (verdict->profile && verdict->profile != SCONCE_PROFILE_SPEC)
        verdict->fix = "This may be the driver's own precision: demand the profile that it fits.";
    else if (run->wanted.stage == SCONCE_STAGE_FINAL)
        verdict->fix = "Verify the diffuse and light stages apart, and trace the worst pixel with "
                       "'sconce probe'.";
    else
        verdict->fix =
            "Trace the worst pixel with 'sconce probe', and try a scene with less in it.";
}

static bool explain_failure(verification *run) {
    sconce_verdict *verdict = run->verdict;
    if (run->wanted.profile != SCONCE_PROFILE_FORWARD)
        verdict->profile = first_accepted_fit(
            run, run->wanted.profile ? SCONCE_PROFILE_TIGHT : SCONCE_PROFILE_SPEC,
            SCONCE_PROFILE_SPEC);
    if (may_hide_a_mistake(verdict->profile)) {
        if (!look_for_hidden_mistake(run))
            return false;
    } else {
        measure_failure(run);
        const bool narrow = verdict->profile && verdict->profile != SCONCE_PROFILE_SPEC;
        if (!narrow && !diagnose(run, SLACK_ALL))
            return false;
    }
    if (!verdict->cause)
        give_up(run);
    return true;
}

static bool reach_verdict(verification *run) {
    sconce_verdict *verdict = run->verdict;
    const sconce_profile demanded = run->wanted.profile;
    sconce_profile fit = first_accepted_fit(run, demanded ? demanded : SCONCE_PROFILE_TIGHT,
                                            demanded ? demanded : SCONCE_PROFILE_ROUND_ONCE);
    if (!fit && !demanded)
        fit = first_accepted_fit(run, SCONCE_PROFILE_ROUND_BATCHES, SCONCE_PROFILE_ROUND_BATCHES);
    if (!fit)
        return explain_failure(run);
    verdict->pass = true;
    verdict->profile = verdict->measured_by = fit;
    sconce_tally_report(&run->tally, verdict);
    return demanded || !may_hide_a_mistake(fit) || look_for_hidden_mistake(run);
}

static bool check_request(const sconce_frame *frame, const sconce_image *capture,
                          const sconce_verify_options *wanted, sconce_error *error) {
    if (!sconce_stage_name(wanted->stage))
        return FAIL(error, SCONCE_ERROR_INPUT, "stage: expected a SCONCE_STAGE_ value");
    if (wanted->profile && !sconce_profile_name(wanted->profile))
        return FAIL(error, SCONCE_ERROR_INPUT, "profile: expected a SCONCE_PROFILE_ value");
    const sconce_size size = sconce_stage_size(frame, wanted->stage);
    const int32_t width = size.width, height = size.height;
    return check_number(wanted->shadow_margin, &DISTANCE, "shadow_margin", error) &&
           sconce_image_check_size(capture, "capture", width, height, error) &&
           (!wanted->low || sconce_image_check_size(wanted->low, "low", width, height, error)) &&
           (!wanted->high || sconce_image_check_size(wanted->high, "high", width, height, error));
}

static bool draw_reference(verification *run, const sconce_options *options) {
    const sconce_stage stage = run->wanted.stage;
    const sconce_size size = sconce_stage_size(&run->frame, stage);
    const sconce_targets targets = {stage == SCONCE_STAGE_DIFFUSE ? &run->reference : NULL,
                                    stage == SCONCE_STAGE_LIGHT ? &run->reference : NULL,
                                    stage == SCONCE_STAGE_FINAL ? &run->reference : NULL};
    return sconce_image_create(size.width, size.height, &run->reference, run->error) &&
           sconce_draw_normals(&run->prepared, options, run->error) &&
           sconce_render_prepared(&run->prepared, options, &targets, run->error);
}

bool sconce_verify(const sconce_frame *frame, const sconce_options *options,
                   const sconce_image *capture, const sconce_verify_options *wanted,
                   sconce_verdict *verdict, sconce_error *error) {
    if (!REQUIRE(verdict, error))
        return false;
    *verdict = (sconce_verdict){0};
    if (!sconce_check_settings(frame, options, error))
        return false;
    verification run = {.frame = *frame,
                        .wanted = wanted ? *wanted : sconce_verify_options_default(),
                        .verdict = verdict,
                        .error = error};
    if (run.wanted.profile == SCONCE_PROFILE_FORWARD)
        run.frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    watched_search watch = {options, .error = error};
    bool done = sconce_prepare(&run.frame, options, &run.prepared, error) &&
                check_request(frame, capture, &run.wanted, error) &&
                sconce_map_ignored(frame, &run.wanted, &run.ignored, error) &&
                draw_reference(&run, options) &&
                sconce_cover_quads(&run.quads, &run.prepared, SIZE_MAX, error) &&
                sconce_cover_lights(&run.lights, &run.prepared, SIZE_MAX, error) &&
                sconce_tally_create(&run.tally, capture, &watch, error) && reach_verdict(&run);
    if (done && (run.wanted.low || run.wanted.high)) {
        const pipeline gpu = pipeline_of(&run, verdict->measured_by);
        sconce_draw_ranges(&gpu, &watch, run.wanted.low, run.wanted.high);
    }
    done = done && !watch.cancelled;
    free(run.ignored);
    sconce_image_free(&run.reference);
    sconce_tally_free(&run.tally);
    sconce_coverage_free(&run.quads);
    sconce_coverage_free(&run.lights);
    sconce_prepared_free(&run.prepared);
    if (!done)
        sconce_verdict_free(verdict);
    return done;
}

void sconce_verdict_free(sconce_verdict *verdict) {
    if (!verdict)
        return;
    free(verdict->lights);
    free(verdict->occluders);
    *verdict = (sconce_verdict){0};
}
