/* Goes through many scenes, for golden and verify. It first plans them all, since one scene's
 * output may be another's input, and then runs those of one shard. A function that returns false
 * has printed why. */
#ifndef SCONCE_CLI_FOLDER_RUN_H
#define SCONCE_CLI_FOLDER_RUN_H

#include "cli/scene_input.h"
#include "cli/tasks.h"

typedef struct folder_run {
    const char *noun; /* what the progress line calls the scenes */
    const scene_flags *flags;
    shard part;
    const char *scene_folder, *picture_folder;
    folder_listing scenes, pictures; /* their names within those folders */
    bool *loads;                     /* for each scene, once they are planned */
    bool *is_expected;               /* for each picture, whether the run has a use for it */
} folder_run;

/* Whether a file with this name is taken for a scene. */
bool is_scene_name(const char *name);

/* Fills the listings from a folder of scenes and a folder of their pictures. It is an error if
 * there is no scene, or if two have one stem. Close the run even if this fails. */
bool list_scenes_and_pictures(folder_run *run, bool pictures_required);
void close_folder_run(folder_run *run);

bool path_of_scene(const folder_run *run, int32_t scene, path *file);

/* Places in a listing, from `first` up to `end`. */
typedef struct listed_range {
    int32_t first, end;
} listed_range;

/* It holds all the pictures that belongs_to would accept for this scene, and few others. */
listed_range pictures_named_like(const folder_run *run, const char *scene_file);

/* Declares a scene's outputs to the guard. The input has no frame yet. */
typedef bool scene_plan(void *context, const scene_input *input, bool is_in_shard);

/* Loads every shard's scenes and declares their files. `plan` may be NULL. */
bool plan_scenes(folder_run *run, scene_plan *plan, void *context);

/* Runs the task for each scene of the shard, going on past those that fail, and returns the worst
 * status. Tasks run at once, so they share lists through list_in_turn, and counts that are atomic.
 * Then the first shard warns of each picture that no scene of any shard has a use for. */
exit_status run_scenes(const folder_run *run, item_task *task, void *context);

#endif
