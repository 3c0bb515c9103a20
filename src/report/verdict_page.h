/* Verdicts as a page, and as an index of pages. */
#ifndef SCONCE_REPORT_VERDICT_PAGE_H
#define SCONCE_REPORT_VERDICT_PAGE_H

#include "report/verdict.h"

/* The data for a capture's page, and the smaller data for its entry in an index. */
json_t *report_verdict_page_data(const report_verdict *result);
json_t *report_verdict_index_entry(const report_verdict *result);

/* The data for either, when nothing could be judged. `scene` and `capture` may be NULL. */
json_t *report_trouble_data(const char *scene, const char *capture, const char *trouble);

/* These release `data`, which may be NULL from a failed allocation. verdict.js and verdict_index.js
 * list its keys. */
bool report_write_verdict_page(const char *path, json_t *data, sconce_error *error);
bool report_write_verdict_index(const char *path, json_t *data, sconce_error *error);

#endif
