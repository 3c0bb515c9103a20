#include "banding/figures.h"
#include "core/error.h"
#include "core/memory.h"

sconce_banding_limits sconce_banding_limits_default(void) {
    return (sconce_banding_limits){.max_step = 4, .max_clipped_percent = 0.1F};
}

static bool check_limits(const sconce_banding_limits *limits, sconce_error *error) {
    if (limits->max_step < 0)
        return FAIL(error, SCONCE_ERROR_INPUT, "max_step: expected 0 or more, got %d",
                    limits->max_step);
    if (!(limits->max_clipped_percent >= 0 && limits->max_clipped_percent <= 100))
        return FAIL(error, SCONCE_ERROR_INPUT, "max_clipped_percent: expected 0 to 100, got %g",
                    limits->max_clipped_percent);
    return true;
}

static bool measure_own_buffer(const yardstick *ideal, const sconce_banding_limits *limits,
                               findings *found, sconce_error *error) {
    found->figures.on_white = ideal->on_white;
    trial own;
    const bool ok =
        sconce_trial_create(ideal, ideal->frame->light_buffer, &own, error) &&
        sconce_trial_score(&own, limits, &found->figures.own, error) &&
        sconce_count_levels(&own, found, error) && sconce_find_bands(&own, found, error) &&
        sconce_weigh_residue(&own, found, error) && sconce_find_losses(&own, found, error) &&
        sconce_trace_profile(&own, found, error);
    sconce_trial_free(&own);
    return ok;
}

sconce_banding *sconce_banding_measure(const sconce_frame *frame, const sconce_options *options,
                                       const sconce_banding_limits *limits, sconce_error *error) {
    const sconce_banding_limits wanted = limits ? *limits : sconce_banding_limits_default();
    if (!REQUIRE(frame, error) || !check_limits(&wanted, error) ||
        !sconce_frame_check(frame, options, error))
        return NULL;
    findings *found = sconce_allocate(1, sizeof *found, error);
    if (!found)
        return NULL;
    yardstick ideal;
    const bool ok = sconce_yardstick_create(frame, options, &ideal, error) &&
                    measure_own_buffer(&ideal, &wanted, found, error) &&
                    sconce_sweep(&ideal, &wanted, found, error);
    sconce_yardstick_free(&ideal);
    if (ok)
        return &found->figures;
    sconce_banding_free(&found->figures);
    return NULL;
}

void sconce_banding_free(sconce_banding *banding) {
    findings *found = (findings *)banding;
    if (!found)
        return;
    free(found->losses);
    free(found->sweep);
    free(found->marks);
    free(found->profile);
    free(found);
}
