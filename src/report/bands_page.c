/* The page of the bands in an engine's own picture. */
#include "report/banding.h"
#include "report/page.h"

#include <string.h>

static const char BODY[] = {
#include "bands.html.inc"
};

static const char SCRIPT[] = {
#include "bands.js.inc"
};

bool report_bands_picture(const bands_view *view, sconce_image *picture, sconce_error *error) {
    const sconce_frame *frame = view->frame;
    if (!sconce_image_create(frame->width, frame->height, picture, error))
        return false;
    if (!view->capture)
        return sconce_render(frame, view->options, SCONCE_STAGE_FINAL, picture, error);
    for (int32_t y = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++) {
            memcpy(sconce_image_at(picture, x, y), sconce_image_at(view->capture, x, y), 3);
            sconce_image_at(picture, x, y)[3] = 255;
        }
    return true;
}

static json_t *better_url(const bands_view *view, const sconce_image *room) {
    if (!view->better)
        return json_null();
    return sconce_render(view->better, view->options, SCONCE_STAGE_FINAL, room, NULL)
               ? report_image(room)
               : NULL;
}

static json_t *pictures_json(const bands_view *view) {
    sconce_image picture = {0};
    json_t *pictures = NULL;
    if (report_bands_picture(view, &picture, NULL)) {
        pictures = json_pack("{so}", "shown", report_image(&picture));
        report_paint_marks(view->marks, &picture);
        pictures = report_with(pictures, "map", report_image(&picture));
        pictures = report_with(pictures, "better", better_url(view, &picture));
    }
    sconce_image_free(&picture);
    return pictures;
}

bool report_bands_page(const char *path, const bands_view *view, json_t *notes,
                       sconce_error *error) {
    static const report_page page = {"Sconce: bands", BODY, {SCRIPT}};
    json_t *data = json_pack("{so sO sO ss so}", "name", report_text(view->name), "figures",
                             view->json, "words", view->words, "better", view->better_name,
                             "pictures", pictures_json(view));
    return report_write_page(path, &page, report_with_all(data, notes), error);
}
