#include "cli/verify_exported.h"
#include "cli/guard.h"
#include "cli/verify_pages.h"

#include <stdlib.h>

bool find_exported(const char *folder, exported_frame *frame) {
    const char *slash = *folder && folder_length(folder) != strlen(folder) ? "/" : "";
    return make_path(&frame->scene, "%s%sscene.json", folder, slash) &&
           make_path(&frame->capture, "%s%scapture.png", folder, slash) &&
           (sconce_file_kind(frame->scene.text) != FILE_MISSING ||
            sconce_file_kind(frame->capture.text) != FILE_MISSING);
}

void repeat_exporter_warnings(const scene_input *input) {
    for (size_t i = 0; sconce_scene_exporter_warning(input->scene, i); i++)
        warn_unchecked("%s: %s", input->path, sconce_scene_exporter_warning(input->scene, i));
}

typedef struct listed_frame {
    exported_frame files;
    path diff, report;
    capture_check check; /* borrows the rest */
} listed_frame;

static bool find_listed(const char *parent, const char *name, listed_frame *frame) {
    path folder;
    const char *slash = folder_length(parent) != strlen(parent) ? "/" : "";
    return make_path(&folder, "%s%s%s", parent, slash, name) &&
           sconce_file_kind(folder.text) == FILE_FOLDER &&
           find_exported(folder.text, &frame->files);
}

static bool name_outputs(const capture_check *shared, const char *name, listed_frame *frame) {
    frame->check = *shared;
    frame->check.file = frame->files.capture.text;
    frame->check.diff = shared->diff ? frame->diff.text : NULL;
    frame->check.report = shared->report ? frame->report.text : NULL;
    return (!shared->diff || make_output_path(&frame->diff, shared->diff, "%s.diff.png", name)) &&
           (!shared->report || make_output_path(&frame->report, shared->report, "%s.html", name));
}

/* One frame's output may be another's input. The frame's own task says if it does not load. */
static bool declare_outputs(const listed_frame *frame) {
    const capture_check *check = &frame->check;
    if (!check->diff && !check->report)
        return true;
    const scene_input input = {.scene = sconce_scene_load(frame->files.scene.text, NULL)};
    const bool declared =
        will_read(frame->files.scene.text) && declare_scene(&input) && declare_check(check);
    sconce_scene_free(input.scene);
    return declared;
}

typedef struct frame_list {
    const exported_run *run;
    folder_listing names;
    int32_t *frames, count; /* those of the names that are frames */
    json_t *results;
    _Atomic int32_t checked, passed;
} frame_list;

static bool any_name(const char *name) {
    (void)name;
    return true;
}

/* Every shard's frames, to spare their files. */
static bool plan(frame_list *all) {
    const exported_run *run = all->run;
    all->frames = calloc((size_t)all->names.count + 1, sizeof *all->frames);
    if (!all->frames)
        return REFUSE("out of memory");
    for (int32_t i = 0; i < all->names.count; i++) {
        show_activity(NULL, &(sconce_progress){"reading the scenes", i, all->names.count});
        const char *name = sconce_listed_name(&all->names, i);
        listed_frame frame;
        if (!find_listed(run->parent, name, &frame))
            continue;
        all->frames[all->count++] = i;
        if (!name_outputs(run->shared, name, &frame) || !declare_outputs(&frame))
            return false;
    }
    if (all->count == 0)
        return REFUSE("%s: neither it nor a folder in it has an exporter's scene.json; for a "
                      "folder of scenes, name the folder of their captures too",
                      run->parent);
    return (!run->shared->diff || make_folder(run->shared->diff)) &&
           (!run->shared->report || make_folder(run->shared->report));
}

static exit_status verify_listed(const listed_frame *frame, const scene_flags *flags,
                                 json_t **results) {
    capture_check check = frame->check;
    scene_input input = {0};
    json_t *result = NULL;
    exit_status status = STATUS_TROUBLE;
    if (open_scene(&input, frame->files.scene.text, flags)) {
        repeat_exporter_warnings(&input);
        check.input = &input;
        check.frame = input.frame;
        status = verify_capture(&check, results ? &result : NULL);
    }
    if (results && status != STATUS_TROUBLE)
        list_in_turn(results, result);
    if (status == STATUS_TROUBLE && check.report)
        write_trouble_page(check.report, frame->files.scene.text, check.file, input.scene != NULL);
    close_scene(&input);
    return status;
}

static exit_status verify_frame(void *context, int32_t item, const sconce_options *options) {
    frame_list *all = context;
    const exported_run *run = all->run;
    const char *name = sconce_listed_name(&all->names, all->frames[item]);
    scene_flags flags = *run->given;
    flags.options = *options;
    listed_frame frame;
    const exit_status status =
        find_listed(run->parent, name, &frame) && name_outputs(run->shared, name, &frame)
            ? verify_listed(&frame, &flags, run->json ? &all->results : NULL)
            : TROUBLE("%s: the frame %s is gone", run->parent, name);
    all->checked++;
    all->passed += status == STATUS_PASSED;
    return status;
}

static exit_status sum_up(const frame_list *all, exit_status status) {
    status = apply_strict(all->run->strict, status);
    if (all->run->json)
        return say_check_json(json_pack("{sb sO s[]}", "pass", false, "captures", all->results,
                                        "scenes_without_capture"),
                              status);
    say("%d of %d frames pass", all->passed, all->checked);
    return status;
}

static exit_status verify_frames(frame_list *all) {
    const exported_run *run = all->run;
    const page_index index = {
        .folder = run->shared->report,
        .run = &(folder_run){.scene_folder = run->parent, .picture_folder = run->parent},
        .part = run->part,
        .name_is_taken = is_listed(&all->names, "index"),
        .strict = run->strict};
    const bool planned = plan(all) && declare_index(&index);
    const task_list tasks = {.noun = "frames",
                             .count = all->count,
                             .part = run->part,
                             .is_uneven = true,
                             .task = verify_frame,
                             .context = all};
    exit_status status = planned ? run_tasks(&tasks, &run->given->options) : STATUS_TROUBLE;
    /* With no frames, --report may have been meant as one frame's file. */
    if (all->count > 0 && !write_index(&index, NULL))
        status = STATUS_TROUBLE;
    return planned ? sum_up(all, status) : STATUS_TROUBLE;
}

exit_status verify_all_exported(const exported_run *run) {
    frame_list all = {.run = run};
    if (!sconce_list_folder(run->parent, any_name, &all.names))
        return TROUBLE("%s: cannot read: %s", run->parent, sconce_system_reason().text);
    all.results = json_array();
    const exit_status status = verify_frames(&all);
    json_decref(all.results);
    free(all.frames);
    sconce_listing_free(&all.names);
    return status;
}
