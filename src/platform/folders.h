/* Whole folders, for a command that works on a temporary copy of one. A function that returns false
 * leaves the reason in errno. */
#ifndef SCONCE_PLATFORM_FOLDERS_H
#define SCONCE_PLATFORM_FOLDERS_H

#include "platform/files.h"

/* The same place by a path that means it from any folder. It need not exist. */
bool sconce_absolute_path(const char *path, char absolute[LONGEST_PATH]);

/* Makes a new, empty folder among the system's temporary files, and gives its absolute path. */
bool sconce_make_temporary_folder(char path[LONGEST_PATH]);

/* Gives a folder a name that nothing has yet, on the same disk. */
bool sconce_rename_folder(const char *from, const char *to);

/* Removes a file, or a folder with all that is in it. A link is removed, and never followed. */
bool sconce_remove_tree(const char *path);

#endif
