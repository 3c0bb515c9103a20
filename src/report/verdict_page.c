#include "report/verdict_page.h"

#include "report/page.h"
#include "report/verdict_pictures.h"

static const char BODY[] = {
#include "verdict.html.inc"
};
static const char SCRIPT[] = {
#include "verdict.js.inc"
};
static const char VIEWER[] = {
#include "verdict_viewer.js.inc"
};
static const char INDEX_BODY[] = {
#include "verdict_index.html.inc"
};
static const char INDEX_SCRIPT[] = {
#include "verdict_index.js.inc"
};

json_t *report_verdict_page_data(const report_verdict *result) {
    const bool is_of_one_layer = result->frame->layer_count && result->stage < SCONCE_STAGE_FINAL;
    return json_pack("{so so so}", "verdict", report_verdict_json(result), "layer",
                     is_of_one_layer ? report_text(sconce_layer_name(result->frame, result->layer))
                                     : json_null(),
                     "pictures", report_verdict_pictures(result));
}

json_t *report_verdict_index_entry(const report_verdict *result) {
    return json_pack("{so so}", "verdict", report_verdict_json(result), "images",
                     report_verdict_thumbnails(result));
}

json_t *report_trouble_data(const char *scene, const char *capture, const char *trouble) {
    return json_pack("{s{sb so so} so s{}}", "verdict", "pass", false, "scene", report_text(scene),
                     "capture", report_text(capture), "trouble", report_text(trouble), "images");
}

/* A page with no result also takes the place of banding's, so its title names no command. */
bool report_write_verdict_page(const char *path, json_t *data, sconce_error *error) {
    const report_page page = {
        json_object_get(data, "trouble") ? "Sconce" : "Sconce verify", BODY, {SCRIPT, VIEWER}};
    return report_write_page(path, &page, data, error);
}

bool report_write_verdict_index(const char *path, json_t *data, sconce_error *error) {
    static const report_page page = {"Sconce verify: all captures", INDEX_BODY, {INDEX_SCRIPT}};
    return report_write_page(path, &page, data, error);
}
