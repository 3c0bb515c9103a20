#include "cli/verify_list.h"

#include <stdlib.h>

static listed_capture as_flags_say(const capture_list *list, const char *file) {
    return (listed_capture){
        .file = file, .stage = list->stage, .time = time_of(list->run.flags), .is_selected = true};
}

listed_capture one_capture(const capture_list *list, const char *file) {
    listed_capture capture = as_flags_say(list, file);
    const picture_name name = read_picture_name(file);
    if (name.has_stage && !list->stage_given)
        capture.stage = name.stage;
    if (name.has_time && isnan(list->run.flags->time))
        capture.time = name.time;
    return capture;
}

static bool make_room(capture_list *list, int32_t scenes) {
    list->of_scene = calloc((size_t)scenes, sizeof(listed_capture *));
    return list->of_scene || REFUSE("out of memory");
}

/* Puts a copy, with its own copies of both strings, before the scene's other captures. */
static bool prepend(capture_list *list, int32_t scene, const listed_capture *capture) {
    const size_t file_size = strlen(capture->file) + 1, name_size = strlen(capture->name) + 1;
    listed_capture *copy = malloc(sizeof *copy + file_size + name_size);
    if (!copy)
        return REFUSE("out of memory");
    char *strings = (char *)(copy + 1);
    *copy = *capture;
    copy->file = memcpy(strings, capture->file, file_size);
    copy->name = memcpy(strings + file_size, capture->name, name_size);
    copy->next = list->of_scene[scene];
    list->of_scene[scene] = copy;
    return true;
}

static bool add_if_it_belongs(capture_list *list, int32_t scene, const char *picture) {
    const picture_name name = read_picture_name(picture);
    const path stem = stem_of(picture);
    path file;
    listed_capture capture = as_flags_say(list, file.text);
    if (!has_suffix(picture, ".png") ||
        !belongs_to(&name, list->run.scenes.names[scene], &capture.time))
        return true;
    capture.name = stem.text;
    if (name.has_stage)
        capture.stage = name.stage;
    capture.is_selected = (!list->stage_given || capture.stage == list->stage) &&
                          !(list->captured_diffuse && capture.stage == SCONCE_STAGE_DIFFUSE);
    return join_path(&file, list->run.picture_folder, picture) && prepend(list, scene, &capture);
}

bool list_folder_of_captures(capture_list *list) {
    folder_run *run = &list->run;
    if (!list_scenes_and_pictures(run, true) || !make_room(list, run->scenes.count))
        return false;
    for (int32_t scene = 0; scene < run->scenes.count; scene++) {
        const listed_range own = pictures_named_like(run, run->scenes.names[scene]);
        for (int32_t i = own.end - 1; i >= own.first; i--)
            if (!add_if_it_belongs(list, scene, run->pictures.names[i]))
                return false;
    }
    return true;
}

/* All pages lie in one folder, so the frame in cave/boss gets the name cave--boss. */
static bool name_frame_outputs(const char *frame, path *name) {
    const char *rest = *frame ? frame : "top-folder";
    path done = {""};
    for (const char *slash; (slash = strchr(rest, '/')); rest = slash + 1) {
        if (!make_path(name, "%s%.*s--", done.text, (int)(slash - rest), rest))
            return false;
        done = *name;
    }
    return make_path(name, "%s%s", done.text, rest);
}

static bool add_frame(capture_list *list, const char *frame, bool is_emptied) {
    folder_run *run = &list->run;
    path scene, folder, file = {0}, name;
    listed_capture capture = as_flags_say(list, file.text);
    capture.name = name.text;
    capture.is_emptied = is_emptied;
    return join_path(&scene, frame, FRAME_SCENE) && join_path(&folder, run->scene_folder, frame) &&
           join_path(&file, folder.text, FRAME_CAPTURE) && name_frame_outputs(frame, &name) &&
           (sconce_listing_add(&run->scenes, scene.text) || REFUSE("out of memory")) &&
           prepend(list, run->scenes.count - 1, &capture);
}

bool list_exported_frames(capture_list *list, const frame_search *found) {
    bool listed = make_room(list, found->frames.count + found->emptied.count);
    for (int32_t i = 0; listed && i < found->frames.count; i++)
        listed = add_frame(list, found->frames.names[i], false);
    for (int32_t i = 0; listed && i < found->emptied.count; i++)
        listed = add_frame(list, found->emptied.names[i], true);
    return listed;
}

void free_capture_list(capture_list *list) {
    for (int32_t scene = 0; list->of_scene && scene < list->run.scenes.count; scene++)
        while (list->of_scene[scene]) {
            listed_capture *first = list->of_scene[scene];
            list->of_scene[scene] = first->next;
            free(first);
        }
    free(list->of_scene);
    close_folder_run(&list->run);
}
