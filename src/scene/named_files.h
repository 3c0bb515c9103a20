/* The files that a scene names: finding them, listing them, and reading each once. */
#ifndef SCONCE_SCENE_NAMED_FILES_H
#define SCONCE_SCENE_NAMED_FILES_H

#include "scene/field.h"

/* Adds a file that is about to be read to the list of the scene's files. A missing file is left for
 * the reading to report, unless it exists in another letter case, in which case this fails and says
 * so. */
bool sconce_announce_file(loader *load, const char *path);

/* The path that a field names, taken from the folder of the field's own file. It is added to the
 * list of the scene's files, and lasts until the load ends. */
bool sconce_read_path(field at, const char **path);

/* Lists the file that a field names, if it names one and that exists. */
bool sconce_list_unread_file(field at);

typedef struct file_use {
    const char *name;
    void *(*read)(loader *load, const char *path, const void *context); /* NULL on failure */
    const void *context;
    bool names_files; /* if so, it is read again when a link reaches it from another folder */
} file_use;

/* Reads the file that a field names, and returns what `read` made of it. A file that was already
 * read for the same use, even by another name, gives the earlier result. */
void *sconce_read_once(field path, file_use use);

/* The same for a file that may never be drawn. It is read only to list the files that it names. It
 * may be missing or wrong: only a limit or a lack of memory is a failure. */
bool sconce_read_ahead(field path, file_use use);

#endif
