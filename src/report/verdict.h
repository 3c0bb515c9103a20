/* A verdict as JSON. */
#ifndef SCONCE_REPORT_VERDICT_H
#define SCONCE_REPORT_VERDICT_H

#include "report/json.h"

#include <sconce/verify.h>

static inline bool report_shows_light(sconce_stage stage) {
    return stage == SCONCE_STAGE_LIGHT || stage == SCONCE_STAGE_FINAL;
}

typedef struct report_verdict {
    const char *scene_path, *capture_path;
    const sconce_frame *frame;
    sconce_stage stage;
    sconce_verdict verdict;
    size_t layer; /* whose stage it is, unless that is the final one */
    /* All but the capture are only for a diff or a page, and are empty if no pixel was judged.
     * `low` and `high` are the ends of each pixel's range; where their alpha is 0, the capture fits
     * and the range was not worked out. */
    sconce_image capture, reference, low, high;
} report_verdict;

/* To two decimals, and rounded down: 49.999 must not read as 50, nor 99.999 as 100. */
double report_judged_percent(const sconce_verdict *verdict);

json_t *report_verdict_json(const report_verdict *result);

#endif
