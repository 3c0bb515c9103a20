#include "platform/folders.h"

#include "platform/system.h"

#include <stdio.h>

bool sconce_rename_folder(const char *from, const char *to) {
    return sconce_system_rename(from, to);
}

/* Only a real folder can fail for not being empty, so that is how one is told from a link.
 * NOLINTNEXTLINE(misc-no-recursion): the longest path limits the depth. */
bool sconce_remove_tree(const char *path) {
    if (sconce_system_remove(path) || sconce_system_remove_folder(path))
        return true;
    folder_listing entries;
    if ((errno != ENOTEMPTY && errno != EEXIST) || !sconce_list_whole_folder(path, &entries))
        return false;
    for (int32_t i = 0; i < entries.count; i++) {
        char entry[LONGEST_PATH];
        if (fits(snprintf(entry, sizeof entry, "%s/%s", path, entries.names[i]), sizeof entry))
            sconce_remove_tree(entry);
    }
    sconce_listing_free(&entries);
    return sconce_system_remove_folder(path);
}
