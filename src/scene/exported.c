#include "scene/exported.h"

#include "core/file.h"
#include "platform/files.h"
#include "scene/pictures.h"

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

static bool keep_if_text(field at, const char **text) {
    return !json_is_string(at.value) || sconce_keep_string(at, text);
}

static void read_view(const json_t *list, sconce_origin *origin) {
    float n[6];
    for (size_t i = 0; i < COUNT_OF(n); i++) {
        const json_t *number = json_array_get(list, i);
        if (!json_is_number(number) || fabs(json_number_value(number)) > 1e12)
            return;
        n[i] = (float)json_number_value(number);
    }
    origin->view = (sconce_matrix){{n[0], n[1]}, {n[2], n[3]}};
    origin->view_offset = (sconce_vec2){n[4], n[5]};
}

/* A picture that cannot be read is an error, so one is looked for only where an exporter or a
 * golden has shown that the `meta` is its own. */
static bool read_origin(field meta) {
    sconce_scene *scene = meta.load->scene;
    sconce_origin *origin = &scene->origin;
    const double number = json_number_value(member(&meta, "frame").value);
    origin->frame_number = (int32_t)clamp(number, 0, INT32_MAX);
    read_view(member(&meta, "view").value, origin);
    scene->is_unverified_golden = json_is_true(member(&meta, "unverified").value);
    return keep_if_text(member(&meta, "engine"), &origin->engine) &&
           keep_if_text(member(&meta, "renderer"), &origin->renderer) &&
           keep_if_text(member(&meta, "main"), &origin->main_layer) &&
           (!scene->verify.ignored_by_exporter ||
            sconce_read_engine_draw(member(&meta, "unlit"), &origin->unlit)) &&
           (!member(&meta, "sconce_golden").value ||
            sconce_read_engine_draw(member(&meta, "map"), &scene->golden_map));
}

/* 0 for anything that is no count. */
static int32_t count_in(const json_t *object, const char *key) {
    const double count = json_number_value(json_object_get(object, key));
    return count > 0 && count <= INT32_MAX ? (int32_t)count : 0;
}

static bool read_light_cap(loader *load, const json_t *cap) {
    sconce_game *game = &load->scene->game;
    const json_t *list = json_object_get(cap, "items");
    sconce_capped_item *items = scene_allocate(load, json_array_size(list), sizeof *items);
    game->light_cap = count_in(cap, "most");
    game->items = items;
    for (size_t i = 0; items && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *name = json_string_value(json_object_get(item, "name"));
        if (!name)
            continue;
        name = scene_copy(load, name);
        if (!name)
            return false;
        items[game->item_count++] = (sconce_capped_item){name, count_in(item, "lights")};
    }
    return items != NULL;
}

bool sconce_read_exporter_notes(field top) {
    sconce_scene *scene = top.load->scene;
    const json_t *meta = member(&top, "meta").value;
    const json_t *list = json_object_get(meta, "warnings");
    const char *engine = json_string_value(json_object_get(meta, "engine"));
    scene->verify.engine = sconce_engine_from_text(engine);
    scene->verify.ignored_by_exporter = engine && json_is_array(list);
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
    return texts && read_origin(member(&top, "meta")) &&
           read_light_cap(top.load, json_object_get(meta, "light_cap"));
}
