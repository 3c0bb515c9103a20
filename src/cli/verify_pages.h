/* The pages of verify: one for each capture and, in a run over folders, an index of them. A
 * function that returns false has printed why. */
#ifndef SCONCE_CLI_VERIFY_PAGES_H
#define SCONCE_CLI_VERIFY_PAGES_H

#include "cli/verify_list.h"
#include "report/verdict_page.h"

/* What the pages of one run share. */
typedef struct page_set {
    const char *hint; /* at why a capture may have failed, or NULL */
    bool strict;
    const char *folder; /* NULL if there is no index */
    path index;
    json_t *entries; /* of the index */
} page_set;

typedef struct capture_page {
    const char *file; /* declared to the guard; NULL asks for no page */
    page_set *set;
    float time;                   /* NaN if none was asked for */
    json_t *unchecked, *warnings; /* that bear on this capture */
    bool has_failed;              /* it could not be written */
} capture_page;

/* Both also list the page in the index. The second shows this thread's last complaint. */
bool write_verdict_page(capture_page *page, const report_verdict *result);
void write_trouble_page(const capture_page *page, const char *scene, const char *capture,
                        bool scene_loaded);

bool declare_index(page_set *pages, const capture_list *list);

/* Withdraws the old index, the pages that this shard is going to write, and those whose captures
 * are gone. Other shards may be at work, so their pages stay. */
bool withdraw_old_pages(const page_set *pages, const capture_list *list);

bool write_index(const page_set *pages, const folder_run *run, json_t *scenes_without_capture);

#endif
