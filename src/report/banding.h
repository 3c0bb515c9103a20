/* A frame's banding as JSON, words, a map and a page. Where JSON is returned, NULL means that
 * memory ran out. */
#ifndef SCONCE_REPORT_BANDING_H
#define SCONCE_REPORT_BANDING_H

#include "report/json.h"

#include <sconce/banding.h>

typedef struct banding_report {
    const char *scene; /* its path */
    const sconce_frame *frame;
    const sconce_options *options;
    sconce_banding_limits limits;
    const sconce_banding *figures;
    bool is_of_game; /* which has no scale to choose */
} banding_report;

static inline bool is_float(sconce_format format) {
    return format == SCONCE_FORMAT_RGB16F || format == SCONCE_FORMAT_IDEAL;
}

static inline double percent_of_frame(const banding_report *report, int64_t pixels) {
    return 100.0 * (double)pixels / (report->frame->width * report->frame->height);
}

/* Whether the buffer meets both limits. */
static inline bool is_approved(const sconce_banding_trial *tried) {
    return tried->unbanded && tried->unclipped;
}

/* lights[N], and its name if it has one. */
json_t *report_light_label(const sconce_frame *frame, size_t light);

/* The object that --json prints. */
json_t *report_banding_json(const banding_report *report);

/* The figures with their units, as an array of [label, text]. */
json_t *report_banding_words(const banding_report *report);

/* What is wrong with the frame's own buffer, which has a fault. */
json_t *report_fault_words(const banding_report *report);

/* Which scale or format to use, with its figures and those of the frame's own. */
json_t *report_banding_advice(const banding_report *report);

/* Bands, their edges and clipping, over the picture in grey. Release the map even if this fails. */
bool report_banding_map(const banding_report *report, sconce_image *map, sconce_error *error);

/* Turns any picture into such a map. */
void report_paint_marks(const uint8_t *marks, const sconce_image *picture);

/* `notes` has what page.js shows of the run. This and report_bands_page release it. */
bool report_banding_page(const char *path, const banding_report *report, json_t *notes,
                         sconce_error *error);

/* The JSON and the words for the bands of a capture. */
json_t *report_capture_json(const sconce_frame *frame, const sconce_capture_banding *figures);
json_t *report_capture_words(const sconce_frame *frame, const sconce_capture_banding *figures);

/* And for those of a game's frame. */
typedef struct game_report {
    const sconce_frame *frame;
    sconce_engine engine;
    const sconce_game_banding *figures;
} game_report;

json_t *report_game_json(const game_report *report);
json_t *report_game_words(const game_report *report);

/* Either of those two, for a page. It borrows all of this. */
typedef struct bands_view {
    const char *name;
    const sconce_frame *frame;
    const sconce_options *options;
    const sconce_image *capture; /* NULL if the frame's own picture was measured */
    const uint8_t *marks;
    json_t *json, *words;
    const sconce_frame *better; /* to be shown beside it; may be NULL */
    const char *better_name;
} bands_view;

/* An opaque copy of the picture that was measured. Release it even if this fails. */
bool report_bands_picture(const bands_view *view, sconce_image *picture, sconce_error *error);

bool report_bands_page(const char *path, const bands_view *view, json_t *notes,
                       sconce_error *error);

#endif
