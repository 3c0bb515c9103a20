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

enum { MOST_PIXELS_FOR_ALL_PICTURES = 640 * 360 };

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

/* The frame with other art on one layer. `room` comes to hold its layers. */
static sconce_frame with_art(sconce_frame frame, size_t layer, const sconce_image *art,
                             sconce_layer room[SCONCE_MAX_LAYERS]) {
    for (size_t i = 0; i < frame.layer_count; i++)
        room[i] = frame.layers[i];
    frame.layers = room;
    *(layer == 0 ? &frame.diffuse : &room[layer - 1].diffuse) = art;
    return frame;
}

/* The picture that was measured, in any light buffer. Release it even if this fails. */
static bool draw_picture(const banding_report *report, sconce_light_buffer buffer,
                         sconce_image *picture, sconce_error *error) {
    sconce_frame frame = *report->frame;
    frame.light_buffer = buffer;
    sconce_image white = {0};
    sconce_layer layers[SCONCE_MAX_LAYERS];
    if (report->figures->on_white) {
        if (!sconce_image_create(frame.width, frame.height, &white, error))
            return false;
        memset(white.pixels, 255, white.stride * (size_t)white.height);
        frame = with_art(frame, report->figures->layer, &white, layers);
    }
    const bool drawn = sconce_image_create(frame.width, frame.height, picture, error) &&
                       sconce_render(&frame, report->options, SCONCE_STAGE_FINAL, picture, error);
    sconce_image_free(&white);
    return drawn;
}

void report_paint_marks(const uint8_t *marks, const sconce_image *picture) {
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = 0; x < picture->width; x++) {
            uint8_t *pixel = sconce_image_at(picture, x, y);
            paint_mark(*marks++, pixel);
            pixel[3] = 255;
        }
}

bool report_banding_map(const banding_report *report, sconce_image *map, sconce_error *error) {
    if (!draw_picture(report, report->frame->light_buffer, map, error))
        return false;
    report_paint_marks(report->figures->marks, map);
    return true;
}

/* These return NULL if memory runs out, since the frame has been rendered before. */

static json_t *map_url(const banding_report *report) {
    sconce_image map = {0};
    json_t *url = report_banding_map(report, &map, NULL) ? report_image(&map) : NULL;
    sconce_image_free(&map);
    return url;
}

static json_t *picture_url(const banding_report *report, sconce_light_buffer buffer) {
    sconce_image picture = {0};
    json_t *url = draw_picture(report, buffer, &picture, NULL) ? report_image(&picture) : NULL;
    sconce_image_free(&picture);
    return url;
}

static bool is_same_buffer(sconce_light_buffer a, sconce_light_buffer b) {
    return a.format == b.format && a.scale == b.scale && a.size.width == b.size.width;
}

/* A large frame's page holds only its own format's scales, and the buffer that is recommended. */
static bool is_shown(const banding_report *report, sconce_light_buffer buffer) {
    const sconce_frame *frame = report->frame;
    return !is_same_buffer(buffer, frame->light_buffer) &&
           (frame->width * frame->height <= MOST_PIXELS_FOR_ALL_PICTURES ||
            buffer.format == frame->light_buffer.format ||
            is_same_buffer(buffer, report->figures->recommended.buffer));
}

/* For each trial, its picture or null. */
static json_t *sweep_pictures(const banding_report *report) {
    json_t *urls = json_array();
    for (size_t i = 0; i < report->figures->sweep_count; i++) {
        const sconce_light_buffer buffer = report->figures->sweep[i].buffer;
        urls = report_append(urls,
                             is_shown(report, buffer) ? picture_url(report, buffer) : json_null());
    }
    return urls;
}

static json_t *pictures_json(const banding_report *report) {
    const sconce_light_buffer own = report->frame->light_buffer;
    sconce_light_buffer switched = own, ideal = own;
    switched.dither = !own.dither;
    ideal.format = SCONCE_FORMAT_IDEAL;
    /* A buffer that is too small would look just like ideal light of its own size. */
    ideal.size = report->figures->recommended.buffer.size;
    /* clang-format off */
    return json_pack("{so so so so so}",
                     "own", picture_url(report, own),
                     "switched", report->figures->can_dither ? picture_url(report, switched) : json_null(),
                     "ideal", picture_url(report, ideal),
                     "sweep", sweep_pictures(report),
                     "map", map_url(report));
    /* clang-format on */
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
    return json_pack("{si si sI so so so so}", "y", profile->y, "channel", profile->channel,
                     "light", (json_int_t)profile->light, "name", report_text(name), "suns",
                     report_suns(frame), "stored", numbers_json(profile->stored, frame->width),
                     "ideal", numbers_json(profile->ideal, frame->width));
}

bool report_banding_page(const char *path, const banding_report *report, json_t *notes,
                         sconce_error *error) {
    static const report_page page = {"Sconce: banding", BODY, {SCRIPT}};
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
    return report_write_page(path, &page, report_with_all(data, notes), error);
}
