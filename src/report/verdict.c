#include "report/verdict.h"

#include <math.h>

static json_t *point_if(bool present, double x, double y) {
    return present ? json_pack("[ff]", x, y) : json_null();
}

static json_t *pixel_if(bool present, int32_t x, int32_t y) {
    return present ? json_pack("[ii]", x, y) : json_null();
}

static json_t *finding_json(const char *cause, const char *detail, const char *fix) {
    return json_pack("{ss so ss?}", "cause", cause, "detail", report_text(detail), "fix", fix);
}

static json_t *guess_json(const sconce_verdict *v) {
    return v->guess.cause ? json_pack("{ss so ss sf}", "cause", v->guess.cause, "detail",
                                      report_text(v->guess.detail), "fix", v->guess.fix, "explains",
                                      (double)v->guess_explains)
                          : json_null();
}

/* Adds the keys `lights` and `light_names`. */
static json_t *with_lights(const sconce_frame *frame, const size_t *indices, size_t count,
                           json_t *object) {
    json_t *lights = json_array(), *names = json_array();
    for (size_t i = 0; i < count; i++) {
        lights = report_append(lights, json_integer((json_int_t)indices[i]));
        names = report_append(names, report_text(frame->lights[indices[i]].name));
    }
    return report_with_all(object, json_pack("{so so}", "lights", lights, "light_names", names));
}

static json_t *difference_json(const report_verdict *result) {
    const sconce_difference *found = &result->verdict.difference;
    return found->tone
               ? with_lights(result->frame, found->lights, found->light_count,
                             json_pack("{ss ss}", "tone", found->tone, "place", found->place))
               : json_null();
}

/* Adds the keys that say what went wrong. */
static json_t *with_causes(const report_verdict *result, json_t *object) {
    const sconce_verdict *v = &result->verdict;
    json_t *causes = json_array(), *findings = json_array();
    json_t *occluders = json_array(), *names = json_array();
    if (v->cause) {
        causes = report_append(causes, json_string(v->cause));
        findings = report_append(findings, finding_json(v->cause, v->detail, v->fix));
    }
    for (const sconce_finding *next = v->causes + 1; next < v->causes + v->cause_count; next++) {
        causes = report_append(causes, json_string(next->cause));
        findings = report_append(findings, finding_json(next->cause, next->detail, next->fix));
    }
    for (size_t i = 0; i < v->occluder_count; i++) {
        occluders = report_append(occluders, json_integer((json_int_t)v->occluders[i]));
        names = report_append(names, report_text(result->frame->occluders[v->occluders[i]].name));
    }
    json_t *keys = json_pack("{so so so so so so}", "causes", causes, "findings", findings,
                             "occluders", occluders, "occluder_names", names, "guess",
                             guess_json(v), "difference", difference_json(result));
    return report_with_all(with_lights(result->frame, v->lights, v->light_count, object), keys);
}

/* Rounded up to four decimals, since an estimate has no more. Zero means that there is none. */
static json_t *estimate_json(float value) {
    return value > 0 ? json_real(ceil(value * 1e4 - 0.01) / 1e4) : json_null();
}

double report_judged_percent(const sconce_verdict *verdict) {
    return (double)floorf(verdict->judged_percent * 100) / 100;
}

static json_t *lights_not_judged(const sconce_verdict *v) {
    json_t *lights = json_array();
    for (size_t i = 0; i < v->not_judged_count; i++) {
        const sconce_unjudged_light *light = &v->lights_not_judged[i];
        json_t *index = light->is_left_out ? json_null() : json_integer((json_int_t)light->index);
        lights = report_append(lights, json_pack("{so so so}", "index", index, "name",
                                                 report_text(light->name), "reason",
                                                 report_text(light->reason)));
    }
    return lights;
}

/* Adds the keys that say how much was judged, and what a pass rests on. */
static json_t *with_remarks(const sconce_verdict *v, json_t *object) {
    const sconce_sharpness sharp = v->sharpness;
    /* clang-format off */
    json_t *keys = json_pack("{sb sb sf so sI ss? so sb sb sI so}",
        "stopped_early", v->stopped_early,
        "inconclusive", v->inconclusive,
        "judged_percent", report_judged_percent(v),
        "lights_not_judged", lights_not_judged(v),
        "ignored_pixels", (json_int_t)v->ignored_pixels,
        "rests_on", v->rests_on,
        "sharpness", !v->pass ? json_null() : json_pack("{so so so}", "shift", estimate_json(sharp.shift),
                                  "gain", estimate_json(sharp.gain), "light", estimate_json(sharp.light)),
        "dithered", v->dithered,
        "debanded", v->debanded,
        "ring_pixels", (json_int_t)v->ring_pixels,
        "ring_at", pixel_if(v->ring_pixels, v->ring_x, v->ring_y));
    /* clang-format on */
    return report_with_all(object, keys);
}

json_t *report_verdict_json(const report_verdict *result) {
    const sconce_verdict *v = &result->verdict;
    const sconce_rect box = v->outside;
    /* clang-format off */
    json_t *object = json_pack("{sb ss? sI ss? so ss? so so ss? so si so sI so so so ss}",
        "pass", v->pass,
        "profile", sconce_profile_name(v->profile),
        "pixels_outside", (json_int_t)v->pixels_outside,
        "cause", v->cause,
        "detail", report_text(v->cause ? v->detail : NULL),
        "fix", v->fix,
        "offset", point_if(v->offset.x != 0 || v->offset.y != 0, v->offset.x, v->offset.y),
        "factor", v->factor > 0 ? json_real(v->factor) : json_null(),
        "measured_by", sconce_profile_name(v->measured_by),
        "outside", box.width ? json_pack("[iiii]", box.x, box.y, box.width, box.height) : json_null(),
        "worst", v->worst,
        "worst_at", pixel_if(v->worst, v->worst_x, v->worst_y),
        "seam_pixels", (json_int_t)v->seam_pixels,
        "seam_at", pixel_if(v->seam_pixels, v->seam_x, v->seam_y),
        "scene", report_text(result->scene_path),
        "capture", report_text(result->capture_path),
        "stage", sconce_stage_name(result->stage));
    /* clang-format on */
    return with_remarks(v, with_causes(result, object));
}
