#include "scene/exported.h"

#include "core/file.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fail_with_reason(loader *load, const char *path, const char *reason) {
    return FAIL(load->error, SCONCE_ERROR_INPUT, "%s: the last export into this folder failed: %s",
                path, reason);
}

const char *sconce_scene_file_of(loader *load, const char *path) {
    if (sconce_file_kind(path) != FILE_FOLDER && !sconce_is_archive(path))
        return path;
    const size_t size = strlen(path) + sizeof "/scene.json";
    char *file = scene_allocate(load, size, 1);
    if (file)
        snprintf(file, size, "%s%sscene.json", path, path[folder_length(path)] ? "/" : "");
    return file;
}

bool sconce_check_export_finished(loader *load, const char *path) {
    static const char suffix[] = ".refused";
    const size_t length = strlen(path);
    char *marker = scratch_allocate(load, length + sizeof suffix, 1);
    if (!marker)
        return false;
    memcpy(marker, path, length + 1);
    memcpy(marker + length, suffix, sizeof suffix);
    if (!sconce_file_exists(marker))
        return true;
    size_t size = 0;
    char *reason = (char *)sconce_file_read(marker, (size_t)sconce_limit_of(RESOURCE_TEXT_BYTES),
                                            &size, load->error);
    if (reason) {
        reason[strcspn(reason, "\r\n")] = '\0';
        fail_with_reason(load, marker, reason);
    }
    free(reason);
    return false;
}

bool sconce_check_not_a_refusal(field top) {
    const char *reason = json_string_value(member(&top, "refused").value);
    return !reason || fail_with_reason(top.load, sconce_file_of(&top), reason);
}

bool sconce_read_exporter_notes(field top) {
    sconce_scene *scene = top.load->scene;
    const json_t *meta = member(&top, "meta").value;
    const json_t *list = json_object_get(meta, "warnings");
    scene->verify.ignored_by_exporter =
        json_is_string(json_object_get(meta, "engine")) && json_is_array(list);
    const char **texts = scene_allocate(top.load, json_array_size(list), sizeof *texts);
    scene->exporter_warnings = texts;
    for (size_t i = 0; texts && i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        if (!text)
            continue;
        text = scene_copy(top.load, text);
        if (!text)
            return false;
        texts[scene->exporter_warning_count++] = text;
    }
    return texts != NULL;
}
