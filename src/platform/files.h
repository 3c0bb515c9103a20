/* Files and folders. A function that returns false or NULL leaves the reason in errno. */
#ifndef SCONCE_PLATFORM_FILES_H
#define SCONCE_PLATFORM_FILES_H

#include "platform/paths.h"
#include "platform/process.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define STANDARD_OUTPUT "/dev/stdout"

typedef enum file_kind {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_NULL,  /* /dev/null, or NUL */
    FILE_STREAM /* a pipe or another device */
} file_kind;

/* The kind of the file that the path leads to, through any links. */
file_kind sconce_file_kind(const char *path);

/* Whether the path stands for a file that this process has open, as /dev/stdout does. */
bool sconce_names_open_file(const char *path);

typedef struct file_identity {
    char text[LONGEST_PATH + 64];
} file_identity;

/* The same text for every name of one file, also if the file and its folders are yet to be made. */
file_identity sconce_file_identity(const char *path);

/* The whole of a regular file, with a zero byte after its *size bytes. Release it with free. The
 * reason is ESPIPE for a pipe or a device, and EFBIG, with *size set, for a file past `limit`. */
uint8_t *sconce_read_whole_file(const char *path, size_t limit, uint64_t *size);

/* The same for the file that a write to `path` would replace, which "missing/../file" reaches too.
 * The reason is ENOENT if a write would replace nothing. */
uint8_t *sconce_read_replaced_file(const char *path, size_t limit, uint64_t *size);

/* A regular file that is read in parts. Opening fails as reading it whole would. */
typedef struct open_file {
    int descriptor;
    uint64_t size;
} open_file;

bool sconce_open_to_read(const char *path, size_t limit, open_file *file);
bool sconce_read_part(const open_file *file, uint64_t offset, void *bytes, size_t size);
void sconce_close_file(const open_file *file); /* keeps errno */

/* Whether the path leads to a regular file, and ends with ".tar". */
bool sconce_is_archive(const char *path);

/* The length of the archive's own path in one such as "frame.tar/scene.json", or else 0. */
size_t sconce_archive_length(const char *path);

/* False for a folder, and for a read-only file even where privilege could replace it. */
bool sconce_can_write(const char *path);

/* Replaces the file behind any links, or leaves it whole. A stream or an open file is written to as
 * it stands. */
bool sconce_write_whole_file(const char *path, const void *bytes, size_t size);

/* The same in two steps, so that several files can change together: write a draft of each beside
 * its target, then commit them all. Hold interrupts meanwhile. */
typedef struct file_draft {
    char target[LONGEST_PATH], temporary[LONGEST_PATH + 64];
} file_draft;

bool sconce_draft_write(file_draft *draft, const char *path, const void *bytes, size_t size);
bool sconce_draft_commit(file_draft *draft);
void sconce_draft_discard(file_draft *draft); /* does nothing to a zeroed or a committed one */

/* Removes the name of a regular file that could be written. Anything else stays. */
bool sconce_remove_file(const char *path);

/* Makes its parents too, if they are missing. */
bool sconce_make_folder(const char *path);

typedef struct folder_listing {
    char **names;
    int32_t count, room;
} folder_listing;

/* The names that are wanted, sorted, without hidden files. If `wanted` is NULL, all are. */
bool sconce_list_folder(const char *path, bool (*wanted)(const char *name), folder_listing *list);
bool sconce_list_whole_folder(const char *path, folder_listing *list); /* with hidden files */
bool sconce_listing_add(folder_listing *list, const char *name);       /* a copy, at the end */
void sconce_listing_truncate(folder_listing *list, int32_t count);
void sconce_listing_free(folder_listing *list);

#endif
