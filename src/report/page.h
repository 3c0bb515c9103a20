/* Self-contained HTML pages. The markup and script are fixed; all that comes from a user reaches
 * them as JSON in the constant `data`, and must be shown through textContent. */
#ifndef SCONCE_REPORT_PAGE_H
#define SCONCE_REPORT_PAGE_H

#include "report/json.h"

#include <sconce/frame.h>

typedef struct report_page {
    const char *title, *body; /* the title starts with "Sconce" */
    const char *scripts[2];   /* they follow page.js; the second may be NULL */
} report_page;

/* Both release `data`, which may be NULL from a failed allocation. The first gives *size bytes to
 * free, or NULL if memory ran out. */
char *report_page_html(const report_page *page, json_t *data, size_t *size);
bool report_write_page(const char *path, const report_page *page, json_t *data,
                       sconce_error *error);

/* For a page that Sconce wrote, the first finds where its data starts, which runs to the end of
 * that line, and the second parses that data. Both give NULL for any other text. */
const char *report_find_page_data(const char *html);
json_t *report_read_page_data(const char *html);

/* A light's name, or lights[N] if it has none. */
json_t *report_light_name(const sconce_frame *frame, size_t light);

/* The indices of the frame's lights that are suns. */
json_t *report_suns(const sconce_frame *frame);

#endif
