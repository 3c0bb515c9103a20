#include "cli/verify_exported.h"
#include "cli/guard.h"
#include "cli/verify_pages.h"

#include <stdlib.h>

enum { LARGEST_SCENE = 64 << 20 };

bool find_exported(const char *folder, exported_frame *frame) {
    const char *slash = *folder && folder_length(folder) != strlen(folder) ? "/" : "";
    return make_path(&frame->scene, "%s%sscene.json", folder, slash) &&
           make_path(&frame->capture, "%s%scapture.png", folder, slash) &&
           (sconce_file_kind(frame->scene.text) != FILE_MISSING ||
            sconce_file_kind(frame->capture.text) != FILE_MISSING);
}

/* A file that cannot be read is left for the scene's reader to explain. */
void repeat_exporter_warnings(const exported_frame *frame) {
    uint64_t size = 0;
    uint8_t *text = sconce_read_whole_file(frame->scene.text, LARGEST_SCENE, &size);
    json_t *scene = text ? json_loadb((const char *)text, (size_t)size, 0, NULL) : NULL;
    const json_t *warnings = json_object_get(json_object_get(scene, "meta"), "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const char *warning = json_string_value(json_array_get(warnings, i));
        if (warning)
            warn_unchecked("%s: %s", frame->scene.text, warning);
    }
    json_decref(scene);
    free(text);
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

/* Loading a scene declares its files, and one frame's output may be another's input. */
static bool declare_outputs(const listed_frame *frame, const scene_flags *given) {
    const capture_check *check = &frame->check;
    if (!check->diff && !check->report)
        return true;
    scene_input input = {0};
    (void)open_scene(&input, frame->files.scene.text, given);
    close_scene(&input);
    return !any_was_refused() && will_read(check->file) &&
           (!check->diff || will_write(check->diff)) &&
           (!check->report || will_write(check->report));
}

static exit_status verify_listed(const listed_frame *frame, const scene_flags *given,
                                 json_t **results) {
    capture_check check = frame->check;
    scene_input input = {0};
    json_t *result = NULL;
    exit_status status = STATUS_TROUBLE;
    repeat_exporter_warnings(&frame->files);
    if (open_scene(&input, frame->files.scene.text, given)) {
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

static bool any_name(const char *name) {
    (void)name;
    return true;
}

static bool plan(const char *parent, const folder_listing *names, const capture_check *shared,
                 const scene_flags *given) {
    bool found = false;
    for (int32_t i = 0; i < names->count; i++) {
        const char *name = sconce_listed_name(names, i);
        listed_frame frame;
        if (!find_listed(parent, name, &frame))
            continue;
        found = true;
        if (!name_outputs(shared, name, &frame) || !declare_outputs(&frame, given))
            return false;
    }
    if (!found)
        return REFUSE("%s: neither it nor a folder in it has an exporter's scene.json; for a "
                      "folder of scenes, name the folder of their captures too",
                      parent);
    return (!shared->diff || make_folder(shared->diff)) &&
           (!shared->report || make_folder(shared->report));
}

exit_status verify_all_exported(const char *parent, const capture_check *shared,
                                const scene_flags *given, bool strict, bool json) {
    folder_listing names = {0};
    if (!sconce_list_folder(parent, any_name, &names))
        return TROUBLE("%s: cannot read: %s", parent, sconce_system_reason().text);
    if (!plan(parent, &names, shared, given)) {
        sconce_listing_free(&names);
        return STATUS_TROUBLE;
    }
    json_t *results = json_array();
    exit_status status = STATUS_PASSED;
    int32_t checked = 0, passed = 0;
    for (int32_t i = 0; i < names.count; i++) {
        const char *name = sconce_listed_name(&names, i);
        listed_frame frame;
        if (!find_listed(parent, name, &frame) || !name_outputs(shared, name, &frame))
            continue;
        const exit_status its = verify_listed(&frame, given, json ? &results : NULL);
        checked++;
        passed += its == STATUS_PASSED;
        status = worse(status, its);
    }
    sconce_listing_free(&names);
    status = apply_strict(strict, status);
    if (json)
        return say_check_json(json_pack("{sb so}", "pass", false, "captures", results), status);
    json_decref(results);
    say("%d of %d frames pass", passed, checked);
    return status;
}
