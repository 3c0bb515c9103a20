/* A folder of scenes and a folder of their pictures, as golden and verify go through them. */
#ifndef SCONCE_CLI_FOLDER_RUN_H
#define SCONCE_CLI_FOLDER_RUN_H

#include "cli/scene_input.h"
#include "cli/tasks.h"

typedef struct folder_run {
    const char *scene_folder, *picture_folder;
    folder_listing scenes, pictures;
    bool *loads;        /* for each scene */
    bool *claimed;      /* for each picture, whether it is accounted for; a plan may set it */
    exit_status status; /* the worst of the scenes' */
} folder_run;

/* Lists both. It is an error if there is no scene, or if two have one stem. Close the run even if
 * this fails. */
bool open_folder_run(folder_run *run, const char *scene_folder, const char *picture_folder,
                     bool pictures_required);
void close_folder_run(folder_run *run);

/* Places in a listing, from `first` up to `end`. */
typedef struct listed_range {
    int32_t first, end;
} listed_range;

/* Each holds all that belongs_to would accept, and few others. */
listed_range pictures_named_like(const folder_run *run, const char *scene_file);
listed_range scenes_named_like(const folder_run *run, const picture_name *picture);

/* Declares the scene's pictures to the guard. The input has no frame yet. */
typedef bool scene_plan(void *context, const scene_input *input);

/* Several run at once. They share lists through list_in_turn, and counts that are atomic. */
typedef exit_status scene_task(void *context, const scene_input *input);

/* Plans every scene before any task runs, since one scene's output may be another's input. Returns
 * false if that is refused. Then runs the shard's tasks, going on past scenes that fail. The first
 * shard warns of each picture that no scene of any shard claims. */
bool for_each_scene(folder_run *run, shard part, const scene_flags *flags, scene_plan *plan,
                    scene_task *task, void *context);

#endif
