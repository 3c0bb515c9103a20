#include "platform/folders.h"

#include "platform/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool sconce_absolute_path(const char *path, char absolute[LONGEST_PATH]) {
    char here[LONGEST_PATH] = "";
    return (is_rooted(path) || getcwd(here, sizeof here)) &&
           fits(snprintf(absolute, LONGEST_PATH, "%s%s%s", here, *here ? "/" : "", path),
                LONGEST_PATH);
}

bool sconce_make_temporary_folder(char path[LONGEST_PATH]) {
    const char *chosen = getenv("TMPDIR");
    char parent[LONGEST_PATH];
    return sconce_absolute_path(chosen && *chosen ? chosen : "/tmp", parent) &&
           fits(snprintf(path, LONGEST_PATH, "%s/sconce-XXXXXX", parent), LONGEST_PATH) &&
           mkdtemp(path);
}

bool sconce_system_remove_folder(const char *path) {
    return rmdir(path) == 0;
}
