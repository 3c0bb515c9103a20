#include "report/verdict.h"

#include "report/difference.h"
#include "report/page.h"

static const char BODY[] = {
#include "verdict.html.inc"
};
static const char SCRIPT[] = {
#include "verdict.js.inc"
};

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

/* Takes `object`, and returns it with the keys of the diagnosis, or NULL. */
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
    json_t *keys =
        json_pack("{so so so so so}", "causes", causes, "findings", findings, "occluders",
                  occluders, "occluder_names", names, "guess", guess_json(v));
    if (json_object_update_new(object, keys) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *report_verdict_json(const report_verdict *result) {
    const sconce_verdict *v = &result->verdict;
    json_t *lights = json_array(), *names = json_array();
    for (size_t i = 0; i < v->light_count; i++) {
        lights = report_append(lights, json_integer((json_int_t)v->lights[i]));
        names = report_append(names, report_text(result->frame->lights[v->lights[i]].name));
    }
    const sconce_rect box = v->outside;
    /* clang-format off */
    json_t *object = json_pack("{sb ss? sI ss? so so so ss? so so ss? so si so sI so so so ss}",
        "pass", v->pass,
        "profile", sconce_profile_name(v->profile),
        "pixels_outside", (json_int_t)v->pixels_outside,
        "cause", v->cause,
        "lights", lights,
        "light_names", names,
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
    return with_causes(result, object);
}

static bool draw_outside(const report_verdict *result, sconce_image *map, sconce_error *error) {
    if (!sconce_image_create(result->capture.width, result->capture.height, map, error))
        return false;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++) {
            const uint8_t *seen = sconce_image_at(&result->capture, x, y);
            const uint8_t *low = sconce_image_at(&result->low, x, y),
                          *high = sconce_image_at(&result->high, x, y);
            int32_t miss = 0;
            for (int32_t c = 0; c < 3; c++) {
                const int32_t by = seen[c] < low[c] ? low[c] - seen[c] : seen[c] - high[c];
                miss = by > miss ? by : miss;
            }
            report_heat(miss, sconce_image_at(&result->reference, x, y),
                        sconce_image_at(map, x, y));
        }
    return true;
}

bool report_save_verdict_picture(const char *path, const report_verdict *result,
                                 sconce_error *error) {
    sconce_image map;
    const bool saved =
        draw_outside(result, &map, error) &&
        report_save_panels(
            path, (const sconce_image *const[]){&result->reference, &result->capture, &map}, error);
    sconce_image_free(&map);
    return saved;
}

bool report_write_verdict_page(const char *path, const report_verdict *result,
                               sconce_error *error) {
    static const report_page page = {"Sconce verify", BODY, SCRIPT};
    sconce_image map;
    if (!draw_outside(result, &map, error))
        return false;
    json_t *data = json_pack("{so s{so so so so so}}", "verdict", report_verdict_json(result),
                             "images", "reference", report_image(&result->reference), "capture",
                             report_image(&result->capture), "outside", report_image(&map), "low",
                             report_image(&result->low), "high", report_image(&result->high));
    sconce_image_free(&map);
    return report_write_page(path, &page, data, error);
}
