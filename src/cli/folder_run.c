#include "cli/folder_run.h"

#include "cli/guard.h"
#include "platform/parallel.h"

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

/* The listing is sorted, so these lie together. */
static listed_range names_starting(const folder_listing *names, const char *start, size_t length) {
    listed_range range = {0, names->count};
    while (range.first < range.end) {
        const int32_t middle = range.first + (range.end - range.first) / 2;
        if (strncmp(sconce_listed_name(names, middle), start, length) < 0)
            range.first = middle + 1;
        else
            range.end = middle;
    }
    while (range.end < names->count &&
           strncmp(sconce_listed_name(names, range.end), start, length) == 0)
        range.end++;
    return range;
}

listed_range pictures_named_like(const folder_run *run, const char *scene_file) {
    const path stem = stem_of(scene_file);
    return names_starting(&run->pictures, stem.text, strlen(stem.text));
}

listed_range scenes_named_like(const folder_run *run, const picture_name *picture) {
    return names_starting(&run->scenes, picture->stem.text, picture->scene_length);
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

typedef struct scene_load {
    path file;
    sconce_scene *scene;
    sconce_error error;
} scene_load;

typedef struct planner {
    folder_run *run;
    shard part;
    const scene_flags *flags;
    scene_plan *plan;
    void *context;
} planner;

static void load_one(void *context, size_t index, int32_t worker) {
    (void)worker;
    scene_load *load = (scene_load *)context + index;
    load->scene = sconce_scene_load(load->file.text, &load->error);
}

/* Another shard's scene is planned too, to spare its files and claim its pictures. That shard says
 * what is wrong with it. */
static bool plan_one(const planner *job, int32_t index, const scene_load *load) {
    if (!will_read(load->file.text))
        return false;
    scene_input input = {.path = load->file.text, .flags = job->flags, .scene = load->scene};
    const bool loads = job->run->loads[index] =
        shard_has(job->part, index) ? adopt_scene(&input, &load->error) : load->scene != NULL;
    const bool planned = !loads || (declare_scene(&input) && job->plan(job->context, &input));
    sconce_image_free(&input.diffuse);
    return planned;
}

/* They are loaded at once, and then planned in order, so that what is printed does not vary. */
static bool plan_batch(const planner *job, int32_t first, int32_t count, scene_load *batch) {
    for (int32_t i = 0; i < count; i++)
        if (!path_of_scene(job->run, first + i, &batch[i].file))
            return false;
    sconce_parallel_for((size_t)count, count, load_one, batch);
    bool planned = true;
    for (int32_t i = 0; i < count; i++) {
        planned = planned && plan_one(job, first + i, &batch[i]);
        sconce_scene_free(batch[i].scene);
    }
    return planned;
}

/* It holds one scene for each thread, as the run itself will. */
static bool plan_scenes(const planner *job) {
    const folder_run *run = job->run;
    const int32_t count = run->scenes.count;
    const int32_t at_once = sconce_thread_count(job->flags->options.threads, (size_t)count);
    scene_load *batch = calloc((size_t)at_once, sizeof *batch);
    bool planned = batch || REFUSE("out of memory"), all_load = true;
    for (int32_t first = 0; planned && first < count; first += at_once) {
        show_activity(NULL, &(sconce_progress){"reading the scenes", first, count});
        planned = plan_batch(job, first, count - first < at_once ? count - first : at_once, batch);
    }
    free(batch);
    for (int32_t i = 0; i < count; i++)
        all_load &= run->loads[i];
    return planned && (all_load || spare_pictures_in(run->scene_folder));
}

static bool is_of_listed_scene(const folder_run *run, const char *picture) {
    const picture_name name = read_picture_name(picture);
    float time = 0;
    const listed_range scenes = scenes_named_like(run, &name);
    for (int32_t i = scenes.first; i < scenes.end; i++)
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
    if (!plan_scenes(&(planner){run, part, flags, plan, context}) || !claim_known_pictures(run))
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
