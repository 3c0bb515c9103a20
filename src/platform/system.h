/* What posix/ and windows/ each give to the code that they share. Failures set errno. */
#ifndef SCONCE_PLATFORM_SYSTEM_H
#define SCONCE_PLATFORM_SYSTEM_H

#include "platform/files.h"

#include <errno.h>

static inline bool fail(int reason) {
    errno = reason;
    return false;
}

/* Whether a text fitted its buffer, given the length that snprintf returned. */
static inline bool fits(int length, size_t size) {
    return (size_t)length < size || fail(ENAMETOOLONG);
}

/* Where a path leads. */
typedef struct located_path {
    char path[LONGEST_PATH]; /* has no links */
    int descriptor;          /* -1 unless it names an open file */
    file_kind kind;
    uint32_t permissions; /* in the system's own terms */
} located_path;

bool sconce_system_locate(const char *path, located_path *at);

/* Both are for a path that leads to a regular file. */
bool sconce_system_may_replace(const located_path *at);
void sconce_system_copy_permissions(const located_path *from, int file);

typedef enum open_purpose { TO_READ, TO_WRITE, TO_CREATE } open_purpose;

/* Returns a descriptor, or -1. TO_READ does not wait for a pipe's writer, and TO_CREATE fails if
 * the name exists. */
int sconce_system_open(const char *path, open_purpose purpose);

/* Fails with EISDIR for a folder, and ESPIPE for a pipe or a device. */
bool sconce_system_measure(int file, uint64_t *size);

bool sconce_system_rename(const char *from, const char *to);
bool sconce_system_remove(const char *path);
bool sconce_system_make_folder(const char *path);
bool sconce_system_remove_folder(const char *path); /* an empty one; only the commands have it */

typedef bool (*entry_visit)(void *context, const char *name, bool is_marked_hidden);

/* Stops at the first visit that fails. */
bool sconce_system_visit_folder(const char *path, entry_visit visit, void *context);

int32_t sconce_system_core_count(void);

/* As much as a main thread has on Linux. The default is 128 KB with musl, 512 KB on macOS and
 * usually 1 MB on Windows. Only the pages that are used take memory. */
enum { THREAD_STACK_SIZE = 8 << 20 };

/* Runs `work` on this thread and on as many of `others` as will start, and waits for them all. */
void sconce_system_run_threads(int32_t others, void (*work)(void *context), void *context);

#endif
