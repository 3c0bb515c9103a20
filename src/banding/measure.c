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

static findings *measure_as_it_is(const sconce_frame *frame, const sconce_options *options,
                                  const sconce_banding_limits *limits, sconce_error *error) {
    findings *found = sconce_allocate(1, sizeof *found, error);
    if (!found)
        return NULL;
    measured_frame measured;
    const bool ok = sconce_measured_frame_create(frame, options, &measured, error) &&
                    sconce_examine_lights(&measured, limits, found, error) &&
                    sconce_check_size(&measured, limits, found, error) &&
                    sconce_count_float_levels(&measured, found, error) &&
                    sconce_sweep(&measured, limits, found, error) &&
                    sconce_advise(&measured, found, error);
    found->figures.on_white = measured.on_white;
    sconce_measured_frame_free(&measured);
    if (ok)
        return found;
    sconce_banding_free(&found->figures);
    return NULL;
}

/* No format or scale mends a buffer that is too small, so the advice is that for the full size. */
static bool recommend_full_size(const sconce_frame *frame, const sconce_options *options,
                                const sconce_banding_limits *limits, findings *found,
                                sconce_error *error) {
    const sconce_frame full_size = with_full_size_buffer(frame);
    findings *larger = measure_as_it_is(&full_size, options, limits, error);
    if (!larger)
        return false;
    found->figures.recommended = larger->figures.recommended;
    sconce_banding_free(&larger->figures);
    return true;
}

sconce_banding *sconce_banding_measure(const sconce_frame *frame, const sconce_options *options,
                                       const sconce_banding_limits *limits, sconce_error *error) {
    const sconce_banding_limits wanted = limits ? *limits : sconce_banding_limits_default();
    findings *found =
        check_limits(&wanted, error) ? measure_as_it_is(frame, options, &wanted, error) : NULL;
    if (!found)
        return NULL;
    if (!found->extent.needs_larger_buffer ||
        recommend_full_size(frame, options, &wanted, found, error))
        return &found->figures;
    sconce_banding_free(&found->figures);
    return NULL;
}

void sconce_banding_free(sconce_banding *banding) {
    findings *found = (findings *)banding;
    if (!found)
        return;
    free(found->losses);
    free(found->marks);
    free(found->profile);
    free(found);
}
