#include "cli/folder_run.h"

#include "cli/guard.h"
#include "platform/parallel.h"

#include <stdlib.h>
#include <string.h>

bool is_scene_name(const char *name) {
    return !has_suffix(name, ".schema.json") &&
           (has_suffix(name, ".json") || has_suffix(name, ".tmx") || has_suffix(name, ".tmj"));
}

static bool is_picture(const char *name) {
    return has_suffix(name, ".png") || has_suffix(name, ".jpg") || has_suffix(name, ".jpeg");
}

static bool stems_differ(const char *folder, const folder_listing *scenes) {
    for (int32_t i = 0; i < scenes->count; i++) {
        const char *name = scenes->names[i];
        const path stem = stem_of(name);
        const size_t length = strlen(stem.text);
        for (int32_t j = i + 1; j < scenes->count && strncmp(scenes->names[j], name, length) == 0;
             j++) {
            const path other = stem_of(scenes->names[j]);
            if (strcmp(stem.text, other.text) == 0)
                return REFUSE("%s: %s and %s would share their pictures' names; rename or move one",
                              folder, name, scenes->names[j]);
        }
    }
    return true;
}

bool list_scenes_and_pictures(folder_run *run, bool pictures_required) {
    if (!list_folder(run->scene_folder, is_scene_name, &run->scenes) ||
        !stems_differ(run->scene_folder, &run->scenes))
        return false;
    if (run->scenes.count == 0)
        return REFUSE("%s: expected .json, .tmx or .tmj scenes, found none", run->scene_folder);
    return (!pictures_required && sconce_file_kind(run->picture_folder) != FILE_FOLDER) ||
           list_folder(run->picture_folder, is_picture, &run->pictures);
}

bool path_of_scene(const folder_run *run, int32_t scene, path *file) {
    return join_path(file, run->scene_folder, run->scenes.names[scene]);
}

void close_folder_run(folder_run *run) {
    free(run->loads);
    free(run->is_expected);
    sconce_listing_free(&run->scenes);
    sconce_listing_free(&run->pictures);
}

/* The listing is sorted, so these lie together. */
static listed_range names_starting(const folder_listing *list, const char *start, size_t length) {
    listed_range range = {0, list->count};
    while (range.first < range.end) {
        const int32_t middle = range.first + (range.end - range.first) / 2;
        if (strncmp(list->names[middle], start, length) < 0)
            range.first = middle + 1;
        else
            range.end = middle;
    }
    while (range.end < list->count && strncmp(list->names[range.end], start, length) == 0)
        range.end++;
    return range;
}

listed_range pictures_named_like(const folder_run *run, const char *scene_file) {
    const path stem = stem_of(scene_file);
    return names_starting(&run->pictures, stem.text, strlen(stem.text));
}

/* A scene that does not load cannot say which images are its own. `spared` is the folder of the
 * last such scene, which need not be gone through again. */
static bool spare_pictures_beside(const char *scene_file, path *spared) {
    path folder;
    if (!make_path(&folder, "%.*s", (int)folder_length(scene_file), scene_file))
        return false;
    if (strcmp(folder.text, spared->text) == 0)
        return true;
    *spared = folder;
    folder_listing pictures;
    bool declared = list_folder(folder.text, is_picture, &pictures);
    for (int32_t i = 0; declared && i < pictures.count; i++) {
        path file;
        declared = join_path(&file, folder.text, pictures.names[i]) &&
                   may_read(file.text, "perhaps an image of a scene that does not load");
    }
    sconce_listing_free(&pictures);
    return declared;
}

typedef struct loaded_scene {
    path file;
    sconce_scene *scene; /* NULL if it does not load; its own task says why */
} loaded_scene;

typedef struct planner {
    folder_run *run;
    scene_plan *plan;
    void *context;
    sconce_image diffuse; /* from --diffuse */
    path spared_folder;
} planner;

static void load_one(void *context, size_t index, int32_t worker) {
    (void)worker;
    loaded_scene *loaded = (loaded_scene *)context + index;
    loaded->scene = sconce_scene_load(loaded->file.text, NULL);
}

static bool plan_one(planner *job, int32_t index, const loaded_scene *loaded) {
    const folder_run *run = job->run;
    const scene_input input = {loaded->file.text, run->flags, loaded->scene, job->diffuse, NULL};
    run->loads[index] = input.scene != NULL;
    if (!will_read(input.path))
        return false;
    if (!input.scene)
        return spare_pictures_beside(input.path, &job->spared_folder);
    return declare_scene(&input) &&
           (!job->plan || job->plan(job->context, &input, shard_has(run->part, index)));
}

/* They are loaded at once, and then planned in order, so that what is printed does not vary. */
static bool plan_batch(planner *job, int32_t first, int32_t count, loaded_scene *batch) {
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

/* A picture that is declared is either checked, or serves the run as a texture does. The pictures
 * that failures leave are not there to be checked. */
static bool mark_expected_pictures(folder_run *run) {
    for (int32_t i = 0; i < run->pictures.count; i++) {
        const char *name = run->pictures.names[i];
        path file;
        if (!join_path(&file, run->picture_folder, name))
            return false;
        run->is_expected[i] |= has_suffix(name, ".diff.png") || has_suffix(name, ".actual.png") ||
                               is_declared(file.text);
    }
    return true;
}

/* It holds one scene for each thread in memory, as the run itself will. */
bool plan_scenes(folder_run *run, scene_plan *plan, void *context) {
    const int32_t count = run->scenes.count;
    const int32_t at_once = sconce_thread_count(run->flags->options.threads, (size_t)count);
    planner job = {.run = run, .plan = plan, .context = context};
    loaded_scene *batch = calloc((size_t)at_once, sizeof *batch);
    run->loads = calloc((size_t)count, sizeof *run->loads);
    run->is_expected = calloc((size_t)run->pictures.count + 1, sizeof *run->is_expected);
    bool planned = ((batch && run->loads && run->is_expected) || REFUSE("out of memory")) &&
                   load_given_diffuse(run->flags, &job.diffuse);
    for (int32_t first = 0; planned && first < count; first += at_once) {
        show_activity(NULL, &(sconce_progress){"reading the scenes", first, count});
        planned = plan_batch(&job, first, count - first < at_once ? count - first : at_once, batch);
    }
    free(batch);
    sconce_image_free(&job.diffuse);
    return planned && mark_expected_pictures(run);
}

static bool is_of_loaded_scene(const folder_run *run, const char *picture) {
    const picture_name name = read_picture_name(picture);
    float time = 0;
    const listed_range scenes = names_starting(&run->scenes, name.stem.text, name.scene_length);
    for (int32_t i = scenes.first; i < scenes.end; i++)
        if (run->loads[i] && belongs_to(&name, run->scenes.names[i], &time))
            return true;
    return false;
}

static void warn_of_stray(const folder_run *run, const char *name) {
    warn_unchecked(NULL, "%s/%s was not checked: %s", run->picture_folder, name,
                   !has_suffix(name, ".png")       ? "it is not a PNG"
                   : is_of_loaded_scene(run, name) ? "its scene has no picture of that name"
                                                   : "no scene that loads has its name");
}

exit_status run_scenes(const folder_run *run, item_task *task, void *context) {
    const task_list scenes = {.noun = run->noun,
                              .count = run->scenes.count,
                              .part = run->part,
                              .may_differ_in_cost = true,
                              .task = task,
                              .context = context};
    const exit_status status = run_tasks(&scenes, &run->flags->options);
    for (int32_t i = 0; run->part.first == 0 && i < run->pictures.count; i++)
        if (!run->is_expected[i])
            warn_of_stray(run, run->pictures.names[i]);
    return status;
}
