/* The pictures of a banding report, and the page that holds them. */
#include "report/banding.h"
#include "report/page.h"

#include <string.h>

static const char BODY[] = {
#include "banding.html.inc"
};

static const char SCRIPT[] = {
#include "banding.js.inc"
};

/* The legend in banding.html has the same colours. */
static void paint_mark(uint8_t mark, uint8_t pixel[3]) {
    static const uint8_t clipped[3] = {255, 64, 160}, edge[3] = {255, 208, 64};
    const uint8_t grey = (uint8_t)((pixel[0] + 2 * pixel[1] + pixel[2]) / 8);
    const uint8_t plain[3] = {grey, grey, grey};
    const uint8_t band[3] = {grey / 2, (uint8_t)(grey / 2 + 48), (uint8_t)(grey + 112)};
    const uint8_t *color = mark & SCONCE_MARK_CLIPPED ? clipped
                           : mark & SCONCE_MARK_EDGE  ? edge
                           : mark & SCONCE_MARK_BAND  ? band
                                                      : plain;
    memcpy(pixel, color, 3);
}

/* The picture that was measured, in any light buffer. Release it even if this fails. */
static bool draw_picture(const banding_report *report, sconce_light_buffer buffer,
                         sconce_image *picture, sconce_error *error) {
    sconce_frame frame = *report->frame;
    frame.light_buffer = buffer;
    sconce_image white = {0};
    if (report->figures->on_white) {
        if (!sconce_image_create(frame.width, frame.height, &white, error))
            return false;
        memset(white.pixels, 255, white.stride * (size_t)white.height);
        frame.diffuse = &white;
    }
    const bool drawn = sconce_image_create(frame.width, frame.height, picture, error) &&
                       sconce_render(&frame, report->options, SCONCE_STAGE_FINAL, picture, error);
    sconce_image_free(&white);
    return drawn;
}

bool report_banding_map(const banding_report *report, sconce_image *map, sconce_error *error) {
    const sconce_frame *frame = report->frame;
    if (!draw_picture(report, frame->light_buffer, map, error))
        return false;
    for (int32_t y = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++)
            paint_mark(report->figures->marks[y * frame->width + x], sconce_image_at(map, x, y));
    return true;
}

/* These return NULL if memory runs out, since the frame has been rendered before. */

static json_t *map_url(const banding_report *report) {
    sconce_image map = {0};
    json_t *url = report_banding_map(report, &map, NULL) ? report_image(&map) : NULL;
    sconce_image_free(&map);
    return url;
}

static json_t *picture_url(const banding_report *report, sconce_format format, bool dither) {
    sconce_light_buffer buffer = report->frame->light_buffer;
    buffer.format = format;
    buffer.dither = dither;
    sconce_image picture = {0};
    json_t *url = draw_picture(report, buffer, &picture, NULL) ? report_image(&picture) : NULL;
    sconce_image_free(&picture);
    return url;
}

static json_t *pictures_json(const banding_report *report) {
    const sconce_format format = report->frame->light_buffer.format;
    return json_pack("{so so so so}", "plain", picture_url(report, format, false), "dithered",
                     picture_url(report, format, true), "ideal",
                     picture_url(report, SCONCE_FORMAT_IDEAL, false), "map", map_url(report));
}

static json_t *numbers_json(const double *numbers, int32_t count) {
    json_t *array = json_array();
    for (int32_t i = 0; i < count; i++)
        array = report_append(array, report_number(numbers[i]));
    return array;
}

static json_t *profile_json(const banding_report *report) {
    const sconce_frame *frame = report->frame;
    const sconce_light_profile *profile = &report->figures->profile;
    const char *name = profile->light < 0 ? NULL : frame->lights[profile->light].name;
    return json_pack("{si si sI so so so}", "y", profile->y, "channel", profile->channel, "light",
                     (json_int_t)profile->light, "name", report_text(name), "stored",
                     numbers_json(profile->stored, frame->width), "ideal",
                     numbers_json(profile->ideal, frame->width));
}

bool report_banding_page(const char *path, const banding_report *report, sconce_error *error) {
    static const report_page page = {"Sconce: banding", BODY, SCRIPT};
    /* clang-format off */
    json_t *data = json_pack("{so s{si sf} so so so so}",
                             "scene", report_text(report->scene),
                             "limits", "step", report->limits.max_step,
                                       "clipped", (double)report->limits.max_clipped_percent,
                             "figures", report_banding_json(report),
                             "words", report_banding_words(report),
                             "pictures", pictures_json(report),
                             "profile", profile_json(report));
    /* clang-format on */
    return report_write_page(path, &page, data, error);
}
