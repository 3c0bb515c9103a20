/* A pass list as JSON: the "gpu" key of an export's frame.json. */
#ifndef SCONCE_REPORT_EXPORT_PASSES_H
#define SCONCE_REPORT_EXPORT_PASSES_H

#include "report/json.h"

#include <sconce/passes.h>

/* Where the bytes go that JSON cannot hold. `add` returns the name that it gave their file, which
 * is usually STEM.SUFFIX, or NULL if memory ran out. */
typedef struct file_store {
    json_t *(*add)(void *context, const char *stem, const char *suffix, const void *bytes,
                   size_t size);
    void *context;
} file_store;

/* Images are stored as texture-0.png and so on, in the list's order. */
json_t *report_passes(const sconce_passes *list, const file_store *store);

#endif
