#include "scene/named_files.h"

#include "core/file.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static char *folder_of(loader *load, const char *path) {
    char *folder = scratch_allocate(load, folder_length(path) + sizeof ".", 1);
    if (folder) {
        memcpy(folder, path, folder_length(path));
        folder[folder_length(path)] = '.';
    }
    return folder;
}

/* Gives the last part of a path the letter case of a file in its folder, if there is one. */
static bool respell_last_part(loader *load, char *path) {
    const char *folder = folder_of(load, path);
    folder_listing listing;
    if (!folder || !sconce_list_folder(folder, NULL, &listing))
        return folder != NULL;
    char *name = path + folder_length(path);
    for (int32_t i = 0; i < listing.count; i++)
        if (strcasecmp(listing.names[i], name) == 0)
            memcpy(name, listing.names[i], strlen(name));
    sconce_listing_free(&listing);
    return true;
}

static bool check_letter_case(loader *load, const char *missing) {
    char *path = sconce_pool_copy(&load->scratch, missing, load->error);
    if (!path)
        return false;
    for (char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char following = *end;
        *end = '\0';
        if (!sconce_file_exists(path) && !respell_last_part(load, path))
            return false;
        if (!sconce_file_exists(path))
            return true;
        *end = following;
    }
    return !path[0] ||
           FAIL(load->error, SCONCE_ERROR_IO,
                "%s: cannot read: there is no such file, but there is %s; letter case counts here",
                missing, path);
}

static bool list_file(loader *load, const char *path) {
    if (json_object_get(load->listed_files, path))
        return true;
    sconce_scene *scene = load->scene;
    const char **files = sconce_grow(scene->files, &scene->file_capacity, scene->file_count + 1,
                                     sizeof *files, load->error);
    if (!files)
        return false;
    scene->files = files;
    files[scene->file_count] = scene_copy(load, path);
    return files[scene->file_count++] &&
           (json_object_set_new_nocheck(load->listed_files, path, json_true()) == 0 ||
            FAIL_MEMORY(load->error));
}

bool sconce_announce_file(loader *load, const char *path) {
    return sconce_file_exists(path) ? list_file(load, path) : check_letter_case(load, path);
}

/* A backslash parts folders, as on Windows, unless a file really has it in its name. */
static const char *resolve(field at) {
    const char *name = json_string_value(at.value), *file = sconce_file_of(&at);
    const size_t start = is_rooted(name) ? 0 : folder_length(file), size = start + strlen(name) + 1;
    char *path = scratch_allocate(at.load, size, 1);
    if (!path)
        return NULL;
    snprintf(path, size, "%.*s%s", (int)start, file, name);
    if (!strchr(name, '\\') || sconce_file_exists(path))
        return path;
    for (char *c = strchr(path + start, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    return path[start] == '/' ? path + start : path;
}

static bool find_path(field at, const char **path) {
    if (!json_string_length(at.value))
        return FAIL_EXPECTING(at, "the path of a file");
    *path = resolve(at);
    return *path != NULL;
}

bool sconce_read_path(field at, const char **path) {
    return find_path(at, path) && (sconce_announce_file(at.load, *path) || FAIL_HERE(at));
}

/* *found is false if the field names no file that exists. */
static bool list_if_found(field at, bool *found) {
    *found = false;
    if (!json_string_length(at.value))
        return true;
    const char *path = resolve(at);
    *found = path && sconce_file_exists(path);
    return path && (!*found || list_file(at.load, path));
}

bool sconce_list_unread_file(field at) {
    bool found = false;
    return list_if_found(at, &found);
}

/* A JSON object serves as the hash table, holding each pointer as the bytes of a string. */
static void *recall(const loader *load, const char *key) {
    void *made = NULL;
    const char *known = json_string_value(json_object_get(load->file_cache, key));
    if (known)
        memcpy(&made, known, sizeof made);
    return made;
}

static bool remember(loader *load, const char *key, void *made) {
    return json_object_set_new_nocheck(load->file_cache, key,
                                       json_stringn_nocheck((const char *)&made, sizeof made)) ==
               0 ||
           FAIL_MEMORY(load->error);
}

static void *read_once_by_identity(loader *load, const char *file, file_use use) {
    const char *folder = folder_of(load, file);
    if (!folder || !sconce_announce_file(load, file))
        return NULL;
    const file_identity of_file = sconce_file_identity(file);
    const file_identity of_folder = use.names_files ? sconce_file_identity(folder) : of_file;
    char key[3 * sizeof of_file.text];
    snprintf(key, sizeof key, "%.64s of %s in %s", use.name, of_file.text, of_folder.text);
    void *made = recall(load, key);
    if (!made)
        made = use.read(load, file, use.context);
    return made && remember(load, key, made) ? made : NULL;
}

/* Thousands of objects may name one template, so a path that was seen before is answered from the
 * cache, without a call to the system. */
void *sconce_read_once(field path, file_use use) {
    const char *file = NULL;
    if (!find_path(path, &file))
        return NULL;
    char key[sizeof(file_identity) + 128];
    snprintf(key, sizeof key, "%.64s at %s", use.name, file);
    void *made = recall(path.load, key);
    if (made)
        return made;
    made = read_once_by_identity(path.load, file, use);
    if (made && remember(path.load, key, made))
        return made;
    sconce_locate_error(path);
    return NULL;
}

bool sconce_read_ahead(field path, file_use use) {
    sconce_error *error = path.load->error;
    const sconce_error before = *error;
    bool found = false;
    if (!list_if_found(path, &found))
        return false;
    if (found && !sconce_read_once(path, use) &&
        (error->code == SCONCE_ERROR_MEMORY || error->code == SCONCE_ERROR_LIMIT))
        return false;
    *error = before;
    return true;
}
