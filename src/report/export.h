/* A frame as files for a GPU, in memory: what `sconce export` writes. */
#ifndef SCONCE_REPORT_EXPORT_H
#define SCONCE_REPORT_EXPORT_H

#include <sconce/frame.h>

typedef struct export_file {
    char name[64]; /* ours, with no folder */
    void *bytes;
    size_t size;
} export_file;

/* The files that frame.json names, then frame.json, then index.html. */
typedef struct export_files {
    export_file *items;
    size_t count;
} export_files;

/* What the page tells its reader. */
typedef struct export_labels {
    const char *name;                /* it saves its captures as NAME.STAGE.png */
    const char *scene;               /* the path, for its `sconce verify` command */
    const char *const *verify_flags; /* the words that end that command, up to a NULL */
} export_labels;

/* Release the files even if this fails. */
bool report_export(const sconce_frame *frame, const export_labels *labels, export_files *files,
                   sconce_error *error);

/* The files of an earlier export but for its page, from the copies in that page. Any other text
 * gives none. False if memory ran out; release the files even then. */
bool report_read_export(const char *html, export_files *files);

const export_file *report_find_file(const export_files *files, const char *name); /* or NULL */
void report_export_free(export_files *files);

#endif
