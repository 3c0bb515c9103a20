/* How a game's frames fared against their goldens. Each frame becomes one JSON entry, which
 * docs/reference/goldens.md describes. The terminal, the page and the JUnit file all show its
 * words. */
#ifndef SCONCE_REPORT_GOLDEN_H
#define SCONCE_REPORT_GOLDEN_H

#include "report/json.h"

#include <sconce/golden.h>

typedef struct report_golden {
    const char *name, *frame_path, *golden_path;
    const char *accept; /* the command that accepts the frame */
    const sconce_shot *shot;
    const sconce_golden *golden; /* NULL in an update */
    const sconce_golden_result *result;
} report_golden;

json_t *report_golden_entry(const report_golden *checked);

/* For a frame that was not compared. Only its names count, and `accept` may be NULL. */
json_t *report_golden_absence(const report_golden *named, const char *status, const char *reason);

/* The old capture, the new one and their difference, for a page. Either may be NULL. */
json_t *report_golden_pictures(const sconce_image *before, const sconce_image *after);

/* `run` has the entries as "frames", "pass", and "errors" that belong to no frame. Both borrow it.
 */
bool report_write_golden_page(const char *path, json_t *run, sconce_error *error);
bool report_write_junit(const char *path, const json_t *run, sconce_error *error);

/* Whether the text is such a JUnit file. */
bool report_is_junit(const char *text);

#endif
