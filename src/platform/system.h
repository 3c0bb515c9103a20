/* What posix/ and windows/ each give to the code that they share. Failures set errno. */
#ifndef SCONCE_PLATFORM_SYSTEM_H
#define SCONCE_PLATFORM_SYSTEM_H

#include "platform/files.h"

#include <errno.h>

static inline bool fail(int reason) {
    errno = reason;
    return false;
}

/* For what snprintf returns. */
static inline bool fits(int length, size_t size) {
    return (size_t)length < size || fail(ENAMETOOLONG);
}

/* Where a path leads. */
typedef struct place {
    char path[LONGEST_PATH]; /* has no links */
    int descriptor;          /* -1 unless it names an open file */
    file_kind kind;
    uint32_t permissions; /* in the system's own terms */
} place;

bool sconce_system_locate(const char *path, place *at);

/* Of a regular file. */
bool sconce_system_may_replace(const place *at);
void sconce_system_copy_permissions(const place *from, int file);

typedef enum open_purpose { TO_READ, TO_WRITE, TO_CREATE } open_purpose;

/* A descriptor, or -1. TO_READ waits for no pipe, and TO_CREATE takes no name that exists. */
int sconce_system_open(const char *path, open_purpose purpose);

/* Fails with EISDIR for a folder, and ESPIPE for a pipe or a device. */
bool sconce_system_measure(int file, uint64_t *size);

bool sconce_system_rename(const char *from, const char *to);
bool sconce_system_remove(const char *path);
bool sconce_system_make_folder(const char *path);

/* Stops at the first visit that fails. */
bool sconce_system_visit_folder(const char *path, bool (*visit)(void *context, const char *name),
                                void *context);

int32_t sconce_system_core_count(void);

/* Runs `work` on this thread and on as many of `others` as will start, and waits for them all. */
void sconce_system_run_threads(int32_t others, void (*work)(void *context), void *context);

#endif
