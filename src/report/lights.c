#include "report/lights.h"

#include "report/page.h"

static const char BODY[] = {
#include "lights.html.inc"
};

static const char SCRIPT[] = {
#include "lights.js.inc"
};

static json_t *picture_json(const sconce_light_cost *cost) {
    const sconce_rect used = cost->used;
    if (!cost->picture.width)
        return json_null();
    return json_pack("{s[ii] s[iiii] sb}", "size", cost->picture.width, cost->picture.height,
                     "used", used.x, used.y, used.width, used.height, "mostly_empty",
                     cost->is_mostly_empty);
}

static json_t *light_json(const sconce_frame *frame, const sconce_light_cost *cost) {
    json_t *corners = json_array();
    for (int32_t i = 0; i < 4; i++)
        corners = report_append(corners, json_pack("[oo]", report_number(cost->corners[i].x),
                                                   report_number(cost->corners[i].y)));
    /* clang-format off */
    return json_pack("{sI so sf sI sI si ss sb sI so so}",
                     "index", (json_int_t)cost->light,
                     "name", report_text(frame->lights[cost->light].name),
                     "cost_percent", cost->cost_percent,
                     "covered", (json_int_t)cost->covered,
                     "changed", (json_int_t)cost->changed,
                     "largest_change", cost->largest_change,
                     "effect", sconce_light_effect_name(cost->effect),
                     "casts_shadows", cost->casts_shadows,
                     "edges", (json_int_t)cost->edges,
                     "picture", picture_json(cost),
                     "corners", corners);
    /* clang-format on */
}

json_t *report_lights_json(const lights_report *report) {
    const sconce_light_costs *costs = report->costs;
    json_t *lights = json_array(), *crowded = json_array(), *left_out = json_array();
    for (size_t i = 0; i < costs->light_count; i++)
        lights = report_append(lights, light_json(report->frame, &costs->lights[i]));
    for (size_t i = 0; i < costs->crowded_count; i++)
        crowded =
            report_append(crowded, json_pack("{so si}", "name", report_text(costs->crowded[i].name),
                                             "lights", costs->crowded[i].lights));
    for (size_t i = 0; i < report->left_out_count; i++)
        left_out = report_append(left_out, report_text(report->left_out[i].name));
    /* clang-format off */
    return json_pack("{ss? s[ii] sf si so so so so so}",
                     "engine", sconce_engine_name(report->game.engine),
                     "size", report->frame->width, report->frame->height,
                     "mean_overdraw", costs->mean_overdraw,
                     "most_overdraw", costs->most_overdraw,
                     "lights", lights,
                     "light_cap", report->game.light_cap ? json_integer(report->game.light_cap) : json_null(),
                     "crowded", crowded,
                     "left_out", left_out,
                     "advice", report_lights_advice(report));
    /* clang-format on */
}

static json_t *pictures_json(const lights_report *report) {
    const sconce_frame *frame = report->frame;
    sconce_image picture = {0};
    json_t *pictures = NULL;
    /* The counts are in this CPU's byte order, which is little-endian wherever Sconce builds. */
    const size_t size = (size_t)frame->width * (size_t)frame->height * sizeof(int32_t);
    if (sconce_image_create(frame->width, frame->height, &picture, NULL) &&
        sconce_render(frame, report->options, SCONCE_STAGE_FINAL, &picture, NULL))
        pictures = json_pack("{so so}", "frame", report_image(&picture), "overdraw",
                             report_packed((const uint8_t *)report->costs->overdraw, size));
    sconce_image_free(&picture);
    return pictures;
}

bool report_lights_page(const char *path, const lights_report *report, json_t *command,
                        sconce_error *error) {
    static const report_page page = {"Sconce: lights", BODY, {SCRIPT}};
    json_t *data =
        json_pack("{so so so so}", "command", command, "scene", report_text(report->scene),
                  "figures", report_lights_json(report), "pictures", pictures_json(report));
    return report_write_page(path, &page, data, error);
}
