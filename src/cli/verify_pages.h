/* The pages of verify. Each run replaces them, however it ends, so that an old pass never stands
 * for a new failure. A function that returns false has printed why. */
#ifndef SCONCE_CLI_VERIFY_PAGES_H
#define SCONCE_CLI_VERIFY_PAGES_H

#include "cli/folder_run.h"
#include "report/verdict_page.h"

/* Both take a file that has been declared, and list it in the index if there is one. */
bool write_verdict_page(const char *file, const report_verdict *result);

/* Shows the last complaint. A scene that did not load cannot say which files are its own, so then
 * only a page, or a file that is named like one, is replaced. */
void write_trouble_page(const char *file, const char *scene, const char *capture,
                        bool scene_loaded);

typedef struct page_index {
    const char *folder; /* NULL asks for none */
    const folder_run *run;
    shard part;
    const sconce_stage *stage; /* NULL if the run takes every stage */
    bool name_is_taken;        /* a capture's own page would be called index.html */
    bool strict;
} page_index;

bool declare_index(const page_index *index);

/* Also replaces the pages of earlier runs whose captures are gone. Call it even if the run did not
 * open. The list may be NULL. */
bool write_index(const page_index *index, json_t *scenes_without_capture);

#endif
