#include "cli/folder_run.h"

#include "cli/guard.h"

#include <stdlib.h>
#include <string.h>

static bool is_scene(const char *name) {
    return !has_suffix(name, ".schema.json") &&
           (has_suffix(name, ".json") || has_suffix(name, ".tmx") || has_suffix(name, ".tmj"));
}

static bool is_picture(const char *name) {
    return has_suffix(name, ".png") || has_suffix(name, ".jpg") || has_suffix(name, ".jpeg");
}

static bool list(const char *folder, bool (*wanted)(const char *name), folder_listing *result) {
    return sconce_list_folder(folder, wanted, result) ||
           REFUSE("%s: cannot read the folder: %s", folder, sconce_system_reason().text);
}

static bool stems_differ(const char *folder, const folder_listing *scenes) {
    for (int32_t i = 0; i < scenes->count; i++) {
        const char *name = sconce_listed_name(scenes, i);
        const path stem = stem_of(name);
        const size_t length = strlen(stem.text);
        for (int32_t j = i + 1;
             j < scenes->count && strncmp(sconce_listed_name(scenes, j), name, length) == 0; j++) {
            const path other = stem_of(sconce_listed_name(scenes, j));
            if (strcmp(stem.text, other.text) == 0)
                return REFUSE("%s: %s and %s would share their pictures' names; rename or move one",
                              folder, name, sconce_listed_name(scenes, j));
        }
    }
    return true;
}

bool open_folder_run(folder_run *run, const char *scene_folder, const char *picture_folder,
                     bool pictures_required) {
    *run = (folder_run){.scene_folder = scene_folder, .picture_folder = picture_folder};
    if (!list(scene_folder, is_scene, &run->scenes) || !stems_differ(scene_folder, &run->scenes))
        return false;
    if (run->scenes.count == 0)
        return REFUSE("%s: expected .json, .tmx or .tmj scenes, found none", scene_folder);
    if ((pictures_required || sconce_file_kind(picture_folder) == FILE_FOLDER) &&
        !list(picture_folder, is_picture, &run->pictures))
        return false;
    run->loads = calloc((size_t)run->scenes.count, sizeof *run->loads);
    run->claimed = calloc((size_t)run->pictures.count + 1, sizeof *run->claimed);
    return (run->loads && run->claimed) || REFUSE("out of memory");
}

void close_folder_run(folder_run *run) {
    free(run->loads);
    free(run->claimed);
    sconce_listing_free(&run->scenes);
    sconce_listing_free(&run->pictures);
}

/* A scene that does not load cannot say which images are its own. */
static bool spare_pictures_in(const char *folder) {
    folder_listing pictures;
    bool spared = list(folder, is_picture, &pictures);
    for (int32_t i = 0; spared && i < pictures.count; i++) {
        path file;
        spared = make_path(&file, "%s/%s", folder, sconce_listed_name(&pictures, i)) &&
                 may_read(file.text, "perhaps an image of a scene that does not load");
    }
    sconce_listing_free(&pictures);
    return spared;
}

static bool path_of_scene(const folder_run *run, int32_t index, path *file) {
    return make_path(file, "%s/%s", run->scene_folder, sconce_listed_name(&run->scenes, index));
}

/* Another shard's scene is planned too, to spare its files and claim its pictures. That shard says
 * what is wrong with it. */
static bool plan_scenes(folder_run *run, shard part, const scene_flags *flags, scene_plan *plan,
                        void *context) {
    bool planned = true, all_load = true;
    for (int32_t i = 0; planned && i < run->scenes.count; i++) {
        show_activity(NULL, &(sconce_progress){"reading the scenes", i, run->scenes.count});
        path file;
        if (!path_of_scene(run, i, &file) || !will_read(file.text))
            return false;
        scene_input input = {.path = file.text, .flags = flags};
        if (shard_has(part, i)) {
            run->loads[i] = load_scene(&input, file.text, flags);
        } else {
            input.scene = sconce_scene_load(file.text, NULL);
            run->loads[i] = input.scene != NULL;
        }
        all_load &= run->loads[i];
        planned = !run->loads[i] || (declare_scene(&input) && plan(context, &input));
        close_scene(&input);
    }
    return planned && (all_load || spare_pictures_in(run->scene_folder));
}

static bool is_of_listed_scene(const folder_run *run, const char *picture) {
    const picture_name name = read_picture_name(picture);
    float time = 0;
    for (int32_t i = 0; i < run->scenes.count; i++)
        if (run->loads[i] && belongs_to(&name, sconce_listed_name(&run->scenes, i), &time))
            return true;
    return false;
}

/* A file that is declared is either checked or serves the run, as a texture does. The pictures
 * that failures leave are not there to be checked. */
static bool claim_known_pictures(folder_run *run) {
    for (int32_t i = 0; i < run->pictures.count; i++) {
        const char *name = sconce_listed_name(&run->pictures, i);
        path file;
        if (!make_path(&file, "%s/%s", run->picture_folder, name))
            return false;
        run->claimed[i] |= has_suffix(name, ".diff.png") || has_suffix(name, ".actual.png") ||
                           is_declared(file.text);
    }
    return true;
}

static void warn_of_stray(const folder_run *run, const char *name) {
    warn_unchecked("%s/%s was not checked: %s", run->picture_folder, name,
                   !has_suffix(name, ".png")       ? "it is not a PNG"
                   : is_of_listed_scene(run, name) ? "its scene has no picture of that name"
                                                   : "no scene that loads has its name");
}

typedef struct scene_work {
    const folder_run *run;
    const scene_flags *flags;
    scene_task *task;
    void *context;
} scene_work;

static exit_status run_scene(void *context, int32_t index, const sconce_options *options) {
    const scene_work *work = context;
    if (!work->run->loads[index])
        return STATUS_TROUBLE;
    scene_flags flags = *work->flags;
    flags.options = *options;
    path file;
    scene_input input = {0};
    const bool opened =
        path_of_scene(work->run, index, &file) && open_scene(&input, file.text, &flags);
    const exit_status status = opened ? work->task(work->context, &input) : STATUS_TROUBLE;
    close_scene(&input);
    return status;
}

bool for_each_scene(folder_run *run, shard part, const scene_flags *flags, scene_plan *plan,
                    scene_task *task, void *context) {
    if (!plan_scenes(run, part, flags, plan, context) || !claim_known_pictures(run))
        return false;
    const task_list scenes = {.noun = "scenes",
                              .count = run->scenes.count,
                              .part = part,
                              .is_uneven = true,
                              .task = run_scene,
                              .context = &(scene_work){run, flags, task, context}};
    run->status = run_tasks(&scenes, &flags->options);
    for (int32_t i = 0; part.first == 0 && i < run->pictures.count; i++)
        if (!run->claimed[i])
            warn_of_stray(run, sconce_listed_name(&run->pictures, i));
    return true;
}
