/* How this system writes a path. Paths are UTF-8, and '/' parts folders everywhere. */
#ifndef SCONCE_PLATFORM_PATHS_H
#define SCONCE_PLATFORM_PATHS_H

#include <stdbool.h>
#include <string.h>

enum { LONGEST_PATH = 4096 }; /* bytes, with the zero */

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

/* The length of the "C:" that starts a path on Windows, or 0 if there is none. */
static inline size_t drive_length(const char *path) {
    const bool has_drives = strchr(PATH_SEPARATORS, '\\') != NULL;
    return has_drives && (*path | ' ') >= 'a' && (*path | ' ') <= 'z' && path[1] == ':' ? 2 : 0;
}

/* Whether it means the same from any folder. */
static inline bool is_rooted(const char *path) {
    return drive_length(path) || strspn(path, PATH_SEPARATORS);
}

/* The length of all that comes before the last name: of "levels/" in "levels/crypt.json". */
static inline size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > drive_length(path) && !strchr(PATH_SEPARATORS, path[length - 1]))
        length--;
    return length;
}

#endif
