#include "report/golden.h"

#include "platform/text.h"
#include "report/difference.h"
#include "report/page.h"
#include "report/verdict.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char BODY[] = {
#include "golden.html.inc"
};
static const char SCRIPT[] = {
#include "golden.js.inc"
};

PRINTF_LIKE(2) static json_t *with_line(json_t *lines, const char *format, ...) {
    char line[2048];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, sizeof line, format, values);
    va_end(values);
    return report_append(lines, report_text(line));
}

/* Rounded down, so that 49.99 does not read as 50. */
static double percent(float share) {
    return floor(share * 10.0 + 1e-3) / 10;
}

static json_t *rect_json(sconce_rect box) {
    return box.width ? json_pack("[iiii]", box.x, box.y, box.width, box.height) : json_null();
}

static json_t *change_json(const sconce_change *change) {
    json_t *subjects = json_array();
    for (size_t i = 0; i < change->subject_count; i++) {
        const sconce_subject *each = &change->subjects[i];
        subjects = report_append(subjects, json_pack("{so so so}", "name", report_text(each->name),
                                                     "before", rect_json(each->before), "after",
                                                     rect_json(each->after)));
    }
    return json_pack("{ss so so}", "kind", change->kind, "text", report_text(change->text),
                     "subjects", subjects);
}

static json_t *with_misdrawing(json_t *lines, const report_golden *checked) {
    enum { MOST_NAMED = 5 };
    const sconce_verdict *verdict = &checked->result->verdict;
    lines = with_line(lines,
                      "the engine did not draw what the game means: %" PRId64
                      " pixels are off, by up to %d codes at (%d, %d)",
                      verdict->pixels_outside, verdict->worst, verdict->worst_x, verdict->worst_y);
    lines = with_line(lines, "cause: %s: %s", verdict->cause, verdict->detail);
    for (size_t i = 1; i < verdict->cause_count; i++)
        lines = with_line(lines, "second cause: %s: %s", verdict->causes[i].cause,
                          verdict->causes[i].detail);
    for (size_t i = 0; i < verdict->light_count && i < MOST_NAMED; i++) {
        const char *name = checked->shot->frame->lights[verdict->lights[i]].name;
        if (name)
            lines = with_line(lines, "light: %s", name);
    }
    return with_line(lines, "fix: %s", verdict->fix);
}

static json_t *with_shortfall(json_t *lines, const report_golden *checked) {
    const sconce_verdict *verdict = &checked->result->verdict;
    if (!verdict->inconclusive || (checked->golden && checked->result->held_percent > 0))
        return with_line(lines,
                         "too little was judged: %g%% of the lit pixels must be, and those that no "
                         "model covers count only where the art is the golden's",
                         checked->shot->verify.min_judged);
    return with_line(with_line(lines, "too little was judged: %s", verdict->detail), "fix: %s",
                     verdict->fix);
}

static json_t *with_source(json_t *lines, const char *was, const char *is) {
    return was && is && strcmp(was, is) != 0
               ? with_line(lines, "the golden is from %s, and this frame from %s", was, is)
               : lines;
}

static json_t *reasons_of(const report_golden *checked) {
    const sconce_golden_result *result = checked->result;
    json_t *lines = json_array();
    for (size_t i = 0; i < result->change_count; i++)
        lines = report_append(lines, report_text(result->changes[i].text));
    if (result->misdrawn)
        lines = with_misdrawing(lines, checked);
    if (result->inconclusive)
        lines = with_shortfall(lines, checked);
    const sconce_origin was = sconce_golden_origin(checked->golden), is = checked->shot->origin;
    if (result->pass)
        return lines;
    return with_source(with_source(lines, was.engine, is.engine), was.renderer, is.renderer);
}

static json_t *judged_words(const sconce_golden_result *result) {
    char line[160];
    if (percent(result->held_percent) > 0)
        sconce_print_line(line, sizeof line,
                          "%g%% of the lit pixels were judged by the model, and %g%% held to the "
                          "golden's capture",
                          percent(result->modelled_percent), percent(result->held_percent));
    else
        sconce_print_line(line, sizeof line, "%g%% of the lit pixels were judged by the model",
                          percent(result->modelled_percent));
    return json_string(line);
}

static json_t *named_entry(const report_golden *named, const char *status, json_t *reasons) {
    const bool pass = strcmp(status, "pass") == 0;
    return json_pack("{so sb ss so so so so}", "name", report_text(named->name), "pass", pass,
                     "status", status, "reasons", reasons, "frame", report_text(named->frame_path),
                     "golden", report_text(named->golden_path), "accept",
                     report_text(pass ? NULL : named->accept));
}

json_t *report_golden_absence(const report_golden *named, const char *status, const char *reason) {
    return report_with(named_entry(named, status, json_pack("[o]", report_text(reason))), "changes",
                       json_array());
}

json_t *report_golden_entry(const report_golden *checked) {
    const sconce_golden_result *result = checked->result;
    const char *status = result->pass           ? "pass"
                         : result->misdrawn     ? "misdrawn"
                         : result->inconclusive ? "inconclusive"
                                                : "changed";
    json_t *changes = json_array();
    for (size_t i = 0; i < result->change_count; i++)
        changes = report_append(changes, change_json(&result->changes[i]));
    const report_verdict verdict = {.scene_path = checked->frame_path,
                                    .capture_path = checked->frame_path,
                                    .frame = checked->shot->frame,
                                    .stage = SCONCE_STAGE_FINAL,
                                    .verdict = result->verdict};
    return report_with_all(
        named_entry(checked, status, reasons_of(checked)),
        json_pack("{so so sf sf so}", "changes", changes, "judged", judged_words(result),
                  "modelled_percent", percent(result->modelled_percent), "held_percent",
                  percent(result->held_percent), "verdict", report_verdict_json(&verdict)));
}

static json_t *difference_url(const sconce_image *before, const sconce_image *after) {
    sconce_image map;
    if (!before || !after || before->width != after->width || before->height != after->height)
        return json_null();
    if (!sconce_image_create(after->width, after->height, &map, NULL))
        return NULL;
    for (int32_t y = 0; y < map.height; y++)
        for (int32_t x = 0; x < map.width; x++) {
            const uint8_t *was = sconce_image_at(before, x, y), *is = sconce_image_at(after, x, y);
            int32_t most = 0;
            for (int32_t c = 0; c < 3; c++)
                most = abs(was[c] - is[c]) > most ? abs(was[c] - is[c]) : most;
            report_heat(most, is, sconce_image_at(&map, x, y));
        }
    json_t *url = report_image(&map);
    sconce_image_free(&map);
    return url;
}

/* Alpha is not judged, so it must not hide pixels from the reader either. */
static json_t *opaque_url(const sconce_image *image) {
    return image ? report_shrunk_image(image, SCONCE_MAX_SIDE) : json_null();
}

json_t *report_golden_pictures(const sconce_image *before, const sconce_image *after) {
    return json_pack("{so so so}", "before", opaque_url(before), "after", opaque_url(after),
                     "difference", difference_url(before, after));
}

bool report_write_golden_page(const char *path, json_t *run, sconce_error *error) {
    static const report_page page = {"Sconce goldens", BODY, {SCRIPT}};
    return report_write_page(path, &page, json_incref(run), error);
}
