/* The folder that a frame is saved in, under the exporters' rules. It may hold the user's own
 * files, so only those that an exporter wrote, and that have not changed since, are ever replaced
 * or removed. See docs/reference/exporters.md. */
#ifndef SCONCE_SCENE_FOLDER_H
#define SCONCE_SCENE_FOLDER_H

#include "platform/files.h"

#include <sconce/base.h>

#define FOLDER_SCENE "scene.json"

typedef struct frame_file {
    char name[48];
    uint8_t *bytes;
    size_t size;
} frame_file;

typedef struct frame_folder {
    const char *path;
    folder_listing ours; /* the names that may be replaced */
    bool holds_frame, is_marked;
} frame_folder;

/* Makes the folder if it is missing, and marks it at once, so that its last frame cannot pass
 * after a crash. Close it even if this fails. */
bool sconce_folder_open(frame_folder *folder, const char *path, sconce_error *error);

/* Puts the files in the place of the last frame's, and takes the mark away. */
bool sconce_folder_save(frame_folder *folder, const frame_file *files, size_t count,
                        sconce_error *error);

/* If the folder is still marked, the mark gets `reason`, which `verify` then repeats. */
void sconce_folder_close(frame_folder *folder, const char *reason);

#endif
