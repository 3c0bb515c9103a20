/* Which captures a run of verify judges against which scenes. The names of the files decide, so no
 * scene is loaded here. A function that returns false has printed why. */
#ifndef SCONCE_CLI_VERIFY_LIST_H
#define SCONCE_CLI_VERIFY_LIST_H

#include "cli/exported_frames.h"
#include "cli/folder_run.h"

typedef struct listed_capture {
    struct listed_capture *next; /* of the same scene */
    const char *file;
    const char *name; /* of its page and its diff, in a run over folders; otherwise NULL */
    sconce_stage stage;
    float time;
    bool is_selected; /* flags may leave out some of a folder's stages */
    bool is_emptied;  /* it stands for a frame whose folder is there, and its files are not */
} listed_capture;

typedef struct capture_list {
    folder_run run;
    listed_capture **of_scene; /* for each of the run's scenes, its first capture or NULL */

    /* From the flags. */
    sconce_stage stage;
    bool stage_given, captured_diffuse;
} capture_list;

/* The capture's name gives its stage and time, unless a flag does. It borrows `file`. */
listed_capture one_capture(const capture_list *list, const char *file);

/* Each fills the list, which must be freed even if that fails. The first goes through the run's
 * folder of scenes and its folder of pictures. */
bool list_folder_of_captures(capture_list *list);
bool list_exported_frames(capture_list *list, const frame_search *found);

static inline const listed_capture *first_capture(const capture_list *list, int32_t scene) {
    return list->of_scene ? list->of_scene[scene] : NULL;
}

void free_capture_list(capture_list *list);

#endif
