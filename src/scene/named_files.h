/* The files that a scene names: finding them, listing them, and reading each once. */
#ifndef SCONCE_SCENE_NAMED_FILES_H
#define SCONCE_SCENE_NAMED_FILES_H

#include "scene/field.h"

/* Lists a file that is about to be read among the scene's. If it is missing this fails only where
 * it can say more than reading would: that the letter case is wrong. */
bool sconce_announce_file(loader *load, const char *path);

/* A path relative to the field's file, announced, in the loader's scratch memory. */
bool sconce_read_path(field at, const char **path);

/* Lists the file that a field names, if it names one and that exists. */
bool sconce_list_unread_file(field at);

typedef struct file_use {
    const char *name;
    void *(*read)(loader *load, const char *path, const void *context); /* NULL on failure */
    const void *context;
    bool names_files; /* then a link to it from another folder may mean other files */
} file_use;

/* What `read` makes of the file that a field names, or made of it earlier for the same use, under
 * whatever name. */
void *sconce_read_once(field path, file_use use);

/* The same for a file that may never be needed, so that the files which it names get listed. It
 * may be missing or wrong: only a limit or a lack of memory is a failure. */
bool sconce_read_ahead(field path, file_use use);

#endif
