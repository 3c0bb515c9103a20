#include "banding/figures.h"
#include "core/error.h"
#include "core/frame_check.h"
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

/* What is to be measured: one layer, or all that have art. */
typedef struct banding_request {
    const sconce_frame *frame;
    const sconce_options *options;
    sconce_banding_limits limits;
    size_t first_layer, last_layer;
    sconce_error *error;
} banding_request;

static bool fares_worse(const sconce_banding_trial *a, const sconce_banding_trial *b) {
    if (!a->fault != !b->fault)
        return a->fault;
    if (a->unbanded == b->unbanded && a->unclipped != b->unclipped)
        return b->unclipped;
    return a->max_step != b->max_step ? a->max_step > b->max_step : a->rms_error > b->rms_error;
}

static void keep_worst_figures(const sconce_banding_trial *other, sconce_banding_trial *tried) {
    tried->max_step = greater_int(tried->max_step, other->max_step);
    tried->largest_step = greater_int(tried->largest_step, other->largest_step);
    if (other->clipped_pixels > tried->clipped_pixels)
        tried->clipped_pixels = other->clipped_pixels;
    tried->max_error = greater_int(tried->max_error, other->max_error);
    tried->rms_error = greater(tried->rms_error, other->rms_error);
    tried->psnr = lesser(tried->psnr, other->psnr);
    tried->unbanded &= other->unbanded;
    tried->unclipped &= other->unclipped;
    if (!tried->fault)
        tried->fault = other->fault;
}

/* The layers share one kind of buffer, which has to serve them all. Returns the findings of the one
 * that fares worse, with the worst figures of both in each trial, and frees the others. */
static findings *joined(findings *earlier, findings *later) {
    if (!earlier)
        return later;
    const bool keeps_later = fares_worse(&later->own_alone, &earlier->own_alone);
    findings *kept = keeps_later ? later : earlier, *other = keeps_later ? earlier : later;
    keep_worst_figures(&other->figures.own, &kept->figures.own);
    for (size_t i = 0; i < kept->figures.sweep_count; i++)
        keep_worst_figures(&other->sweep[i], &kept->sweep[i]);
    kept->extent.needs_larger_buffer |= other->extent.needs_larger_buffer;
    sconce_banding_free(&other->figures);
    return kept;
}

/* Measures a layer, and joins its findings to `*all`. */
static bool add_findings(const banding_request *job, const measured_frame *measured,
                         findings **all) {
    findings *found = sconce_allocate(1, sizeof *found, job->error);
    if (!found)
        return false;
    if (!sconce_examine_lights(measured, &job->limits, found, job->error) ||
        !sconce_check_size(measured, &job->limits, found, job->error) ||
        !sconce_sweep(measured, &job->limits, found, job->error)) {
        sconce_banding_free(&found->figures);
        return false;
    }
    found->figures.on_white = measured->on_white;
    found->figures.layer = measured->layer_number;
    found->own_alone = found->figures.own;
    *all = joined(*all, found);
    return true;
}

/* Layers without art are left out. If none has any, the first is measured on white, so it goes
 * last. */
static bool measure_layers(const banding_request *job, findings **all) {
    bool ok = true;
    for (size_t layer = job->last_layer + 1; ok && layer-- > job->first_layer;) {
        measured_frame measured;
        ok = sconce_measured_frame_create(job->frame, job->options, layer, &measured, job->error);
        if (ok && (!measured.on_white || (layer == job->first_layer && !*all)))
            ok = add_findings(job, &measured, all);
        sconce_measured_frame_free(&measured);
    }
    return ok;
}

static findings *measure_as_it_is(const banding_request *job) {
    findings *found = NULL;
    measured_frame worst = {0};
    const bool ok = measure_layers(job, &found) && found &&
                    sconce_measured_frame_create(job->frame, job->options, found->figures.layer,
                                                 &worst, job->error) &&
                    sconce_advise(&worst, found, job->error);
    sconce_measured_frame_free(&worst);
    if (ok)
        return found;
    sconce_banding_free(found ? &found->figures : NULL);
    return NULL;
}

/* No format or scale mends a buffer that is too small, so the advice is that for the full size. */
static bool recommend_full_size(banding_request job, findings *found) {
    const sconce_frame full_size = with_full_size_buffer(job.frame);
    job.frame = &full_size;
    findings *larger = measure_as_it_is(&job);
    if (!larger)
        return false;
    found->figures.recommended = larger->figures.recommended;
    sconce_banding_free(&larger->figures);
    return true;
}

static sconce_banding *measure(banding_request job, const sconce_banding_limits *limits) {
    job.limits = limits ? *limits : sconce_banding_limits_default();
    findings *found = check_limits(&job.limits, job.error) &&
                              sconce_check_settings(job.frame, job.options, job.error) &&
                              sconce_check_layer_number(job.frame, job.last_layer, job.error)
                          ? measure_as_it_is(&job)
                          : NULL;
    if (!found)
        return NULL;
    if (!found->extent.needs_larger_buffer || recommend_full_size(job, found))
        return &found->figures;
    sconce_banding_free(&found->figures);
    return NULL;
}

sconce_banding *sconce_banding_measure(const sconce_frame *frame, const sconce_options *options,
                                       const sconce_banding_limits *limits, sconce_error *error) {
    const size_t last = frame ? frame->layer_count : 0;
    return measure((banding_request){frame, options, .last_layer = last, .error = error}, limits);
}

sconce_banding *sconce_banding_measure_layer(const sconce_frame *frame,
                                             const sconce_options *options, size_t layer,
                                             const sconce_banding_limits *limits,
                                             sconce_error *error) {
    return measure((banding_request){frame, options, .first_layer = layer, .last_layer = layer,
                                     .error = error},
                   limits);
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
