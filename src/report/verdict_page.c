#include "report/verdict_page.h"

#include "report/difference.h"
#include "report/page.h"

enum { THUMBNAIL_SIDE = 160 };

static const char BODY[] = {
#include "verdict.html.inc"
};
static const char SCRIPT[] = {
#include "verdict.js.inc"
};
static const char INDEX_BODY[] = {
#include "verdict_index.html.inc"
};
static const char INDEX_SCRIPT[] = {
#include "verdict_index.js.inc"
};

static bool draw_outside(const report_verdict *result, sconce_image *map, sconce_error *error) {
    static const uint8_t hatching[2][3] = {{0, 0, 0}, {255, 255, 255}};
    if (!sconce_image_create(result->capture.width, result->capture.height, map, error))
        return false;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++) {
            const uint8_t *seen = sconce_image_at(&result->capture, x, y);
            const uint8_t *low = sconce_image_at(&result->low, x, y),
                          *high = sconce_image_at(&result->high, x, y);
            int32_t miss = 0;
            bool is_ignored = result->verdict.ignored_pixels > 0;
            for (int32_t c = 0; c < 3; c++) {
                const int32_t by = seen[c] < low[c] ? low[c] - seen[c] : seen[c] - high[c];
                miss = by > miss ? by : miss;
                is_ignored = is_ignored && low[c] == 0 && high[c] == 255;
            }
            report_heat(miss,
                        is_ignored ? hatching[(x + y) / 4 % 2]
                                   : sconce_image_at(&result->reference, x, y),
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

static json_t *shrunk(const sconce_image *image, int32_t side, bool is_heat_map) {
    sconce_image small;
    json_t *url =
        report_shrink(image, side, is_heat_map, &small, NULL) ? report_image(&small) : NULL;
    sconce_image_free(&small);
    return url;
}

static json_t *shrunk_map(const report_verdict *result, int32_t side) {
    sconce_image map;
    json_t *url = draw_outside(result, &map, NULL) ? shrunk(&map, side, true) : NULL;
    sconce_image_free(&map);
    return url;
}

json_t *report_verdict_page_data(const report_verdict *result) {
    /* clang-format off */
    json_t *images = !result->reference.pixels
        ? json_pack("{so}", "capture", shrunk(&result->capture, SCONCE_MAX_SIDE, false))
        : json_pack("{so so so so so}",
              "reference", report_image(&result->reference),
              "capture", report_image(&result->capture),
              "outside", shrunk_map(result, SCONCE_MAX_SIDE),
              "low", report_image(&result->low),
              "high", report_image(&result->high));
    /* clang-format on */
    const bool is_of_one_layer = result->frame->layer_count && result->stage != SCONCE_STAGE_FINAL;
    return json_pack("{so so si so so}", "verdict", report_verdict_json(result), "images", images,
                     "pixels", result->capture.width * result->capture.height, "suns",
                     report_suns(result->frame), "layer",
                     is_of_one_layer ? report_text(sconce_layer_name(result->frame, result->layer))
                                     : json_null());
}

json_t *report_verdict_index_entry(const report_verdict *result) {
    const bool has_errors = result->reference.pixels && result->verdict.pixels_outside;
    return json_pack("{so s{so so}}", "verdict", report_verdict_json(result), "images", "capture",
                     shrunk(&result->capture, THUMBNAIL_SIDE, false), "outside",
                     has_errors ? shrunk_map(result, THUMBNAIL_SIDE) : json_null());
}

json_t *report_trouble_data(const char *scene, const char *capture, const char *trouble) {
    return json_pack("{s{sb so so} so s{}}", "verdict", "pass", false, "scene", report_text(scene),
                     "capture", report_text(capture), "trouble", report_text(trouble), "images");
}

/* A page with no result also takes the place of banding's, so its title names no command. */
bool report_write_verdict_page(const char *path, json_t *data, sconce_error *error) {
    const report_page page = {json_object_get(data, "trouble") ? "Sconce" : "Sconce verify", BODY,
                              SCRIPT};
    return report_write_page(path, &page, data, error);
}

bool report_write_verdict_index(const char *path, json_t *data, sconce_error *error) {
    static const report_page page = {"Sconce verify: all captures", INDEX_BODY, INDEX_SCRIPT};
    return report_write_page(path, &page, data, error);
}
