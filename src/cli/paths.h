/* The names of files, folders and pictures. A function that returns false has printed why. */
#ifndef SCONCE_CLI_PATHS_H
#define SCONCE_CLI_PATHS_H

#include "cli/output.h"
#include "platform/files.h"

#include <sconce/render.h>

typedef struct path {
    char text[LONGEST_PATH];
} path;

/* Fails if the result is too long. */
PRINTF_LIKE(2) bool make_path(path *result, const char *format, ...);

/* A name in a folder, with one slash between them. The folder may be "". */
bool join_path(path *result, const char *folder, const char *name);

/* A name in a folder of outputs. Everything in /dev/null is /dev/null. */
PRINTF_LIKE(3) bool make_output_path(path *result, const char *folder, const char *format, ...);

/* Makes its parents too, if they are missing. */
bool make_folder(const char *name);

bool has_suffix(const char *name, const char *suffix); /* in either case */

/* sconce_list_folder, with its error printed. */
bool list_folder(const char *folder, bool (*wanted)(const char *name), folder_listing *result);

/* "levels/crypt.json" gives "crypt", and so does the folder "levels/crypt/". */
path stem_of(const char *name);

/* What a scene's pictures at a listed time are called: NAME@TIME, in the fewest digits. */
bool timed_name(const char *scene_file, float time, path *name);

/* What the name NAME[@TIME][.STAGE].png says. */
typedef struct picture_name {
    path stem;           /* NAME[@TIME] */
    size_t scene_length; /* of NAME */
    bool has_time, has_stage;
    float time;
    sconce_stage stage;
} picture_name;

picture_name read_picture_name(const char *file);

/* Whether the picture is this scene's. If so, and its name has a time, *time becomes that. */
bool belongs_to(const picture_name *name, const char *scene_file, float *time);

#endif
