/* Two questions make a check. Does the game mean the lighting that it meant? And did the engine
 * draw what the game means? Neither compares two drivers' pixels, which is left for where no model
 * is. */
#include "golden/check.h"

#include "core/error.h"
#include "core/memory.h"
#include "golden/held.h"
#include "golden/lighting.h"
#include "golden/other_changes.h"

/* Fewer held pixels than this prove nothing, whatever share of the lit ones they are. */
enum { LEAST_HELD = 16 };

bool sconce_open_shot(const sconce_shot *shot, const sconce_options *options,
                      sconce_golden_result *result, snapshot *taken, sconce_error *error) {
    if (!REQUIRE(shot, error))
        return false;
    if (shot->verify.stage != SCONCE_STAGE_FINAL)
        return FAIL(error, SCONCE_ERROR_INPUT, "stage: a golden is of the final picture");
    const sconce_options resolved = sconce_options_resolve(options);
    result->memory = sconce_allocate(1, sizeof(pool), error);
    return result->memory &&
           sconce_verify(shot->frame, options, shot->capture, &shot->verify, &result->verdict,
                         error) &&
           sconce_take_snapshot(shot, &resolved, result->memory, taken, error);
}

/* A game is in another state at another frame, so a list of what differs would only mislead. */
static void blame_frame_number(comparison *job) {
    const int32_t was = job->before->origin.frame_number, is = job->after->origin.frame_number;
    if (!job->count || !was || !is || was == is || !has_same_size(job->before, job->after))
        return;
    job->count = 0;
    NOTE_OF_FRAME(job, "frame-number",
                  "the golden was taken at frame %d and this at frame %d, and their lighting "
                  "differs; capture frame %d to see whether the game has changed",
                  was, is, was);
}

/* If verify found too little for any reason but the share of its pixels, its share counts for
 * nothing. */
static void weigh(sconce_golden_result *result, held_pixels pixels, float min_judged) {
    const sconce_verdict *verdict = &result->verdict;
    const bool counts = verdict->pass || result->misdrawn ||
                        (verdict->inconclusive && verdict->judged_percent < min_judged);
    result->modelled_percent = counts ? verdict->judged_percent : 0;
    if (pixels.held >= LEAST_HELD)
        result->held_percent = (float)lesser(100.0 * (double)pixels.held / (double)pixels.lit,
                                             100.0 - result->modelled_percent);
    const bool is_enough =
        verdict->pass ||
        (result->held_percent > 0 && result->modelled_percent + result->held_percent >= min_judged);
    const bool is_faultless = !result->change_count && !result->misdrawn;
    result->pass = is_faultless && is_enough;
    result->inconclusive = is_faultless && !is_enough;
}

bool sconce_compare_snapshots(const snapshot *before, const snapshot *after, float min_judged,
                              const sconce_options *options, sconce_golden_result *result,
                              sconce_error *error) {
    comparison job = {before, after, options, result->memory, .error = error};
    const bool fits = result->verdict.pass || result->verdict.inconclusive;
    result->misdrawn = !fits && !before->is_unverified;
    held_pixels pixels = {0};
    if (sconce_compare_views(&job)) {
        sconce_compare_lighting(&job);
        pixels = sconce_hold_unmodelled(&job, fits || result->misdrawn);
    }
    blame_frame_number(&job);
    const bool listed = sconce_list_changes(&job, result);
    free(job.findings);
    weigh(result, pixels, min_judged);
    return listed;
}

bool sconce_golden_check(const sconce_golden *golden, const sconce_shot *shot,
                         const sconce_options *options, sconce_golden_result *result,
                         sconce_error *error) {
    if (!REQUIRE(result, error))
        return false;
    *result = (sconce_golden_result){0};
    snapshot taken;
    const bool done = REQUIRE(golden, error) &&
                      sconce_open_shot(shot, options, result, &taken, error) &&
                      sconce_compare_snapshots(&golden->kept, &taken, shot->verify.min_judged,
                                               options, result, error);
    if (!done)
        sconce_golden_result_free(result);
    return done;
}

void sconce_golden_result_free(sconce_golden_result *result) {
    if (!result)
        return;
    sconce_verdict_free(&result->verdict);
    if (result->memory)
        sconce_pool_free(result->memory);
    free(result->memory);
    *result = (sconce_golden_result){0};
}
