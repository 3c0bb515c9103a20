#include "scene/folder.h"

#include "core/error.h"
#include "core/image.h"
#include "core/memory.h"
#include "core/sha256.h"
#include "engines/folder_words.h"

#include <sconce/file.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

enum { LONGEST_NAME = 127 };

typedef struct file_path {
    char text[LONGEST_PATH];
} file_path;

/* Opening a folder makes sure that any name fits. */
static file_path path_of(const frame_folder *folder, const char *name) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder->path, name);
    return path;
}

static bool has(const frame_folder *folder, const char *name) {
    return sconce_file_kind(path_of(folder, name).text) != FILE_MISSING;
}

/* Line ends and a byte order mark are no edit, since git and editors change them unasked. */
static size_t tidy_text(char *text, size_t size) {
    size_t kept = 0;
    for (size_t i = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++)
        if (text[i] != '\r' || text[i + 1] != '\n')
            text[kept++] = text[i];
    text[kept] = '\0';
    return kept;
}

/* *bytes is NULL for a file that is missing or cannot be read, which is then nobody's to replace.
 * So only a lack of memory is a failure. */
static bool read_old(const frame_folder *folder, const char *name, char **bytes, size_t *size,
                     sconce_error *error) {
    uint64_t read = 0;
    *bytes = (char *)sconce_read_whole_file(path_of(folder, name).text, MAX_IMAGE_BYTES, &read);
    if (!*bytes)
        return errno != ENOMEM || FAIL_MEMORY(error);
    const bool is_text = strcmp(name, OWN_FILES_LIST) == 0 || strcmp(name, FOLDER_SCENE) == 0;
    *size = is_text ? tidy_text(*bytes, (size_t)read) : (size_t)read;
    return true;
}

static bool claim(frame_folder *folder, const char *name, sconce_error *error) {
    return sconce_listing_add(&folder->ours, name) || FAIL_MEMORY(error);
}

/* A line of the list is a hash, two spaces and a name. */
static bool claim_if_unchanged(frame_folder *folder, const char *line, sconce_error *error) {
    if (strspn(line, "0123456789abcdef") != SHA256_DIGITS ||
        strncmp(line + SHA256_DIGITS, "  ", 2) != 0)
        return true;
    const char *listed = line + SHA256_DIGITS + 2;
    char name[LONGEST_NAME + 1], *bytes = NULL;
    snprintf(name, sizeof name, "%.*s", (int)strspn(listed, NAME_LETTERS), listed);
    size_t size = 0;
    if (!read_old(folder, name, &bytes, &size, error))
        return false;
    const bool is_unchanged =
        bytes && memcmp(sconce_sha256((uint8_t *)bytes, size).text, line, SHA256_DIGITS) == 0;
    free(bytes);
    return !is_unchanged || claim(folder, name, error);
}

static bool survey(frame_folder *folder, sconce_error *error) {
    char *list = NULL, *scene = NULL;
    size_t size = 0;
    bool surveyed = read_old(folder, OWN_FILES_LIST, &list, &size, error);
    if (list && strncmp(list, LIST_HEADER, strlen(LIST_HEADER)) == 0) {
        folder->holds_frame = true;
        surveyed = claim(folder, OWN_FILES_LIST, error);
        for (const char *end = strchr(list, '\n'); surveyed && end; end = strchr(end + 1, '\n'))
            surveyed = claim_if_unchanged(folder, end + 1, error);
    } else if (surveyed) {
        /* Release 0.2.0 saved no list. Nothing of such a frame is replaced, but it is marked. */
        surveyed = read_old(folder, FOLDER_SCENE, &scene, &size, error);
        folder->holds_frame = scene && strstr(scene, "\"engine\"") && strstr(scene, "\"warnings\"");
    }
    free(list);
    free(scene);
    return surveyed;
}

static bool refuse_to_replace(const frame_folder *folder, const char *name, sconce_error *error) {
    return FAIL(error, SCONCE_ERROR_IO,
                "%s is not the exporter's, or has changed since it was written; move it, or save "
                "to another folder",
                path_of(folder, name).text);
}

static bool check_marker(const frame_folder *folder, sconce_error *error) {
    char *marker = NULL;
    size_t size = 0;
    if (!read_old(folder, REFUSAL_MARKER, &marker, &size, error))
        return false;
    const bool is_ours = marker && strstr(marker, MARKER_NOTE);
    free(marker);
    return is_ours || !has(folder, REFUSAL_MARKER) ||
           refuse_to_replace(folder, REFUSAL_MARKER, error);
}

static bool mark(frame_folder *folder, const char *reason, sconce_error *error) {
    char text[sizeof error->message + sizeof MARKER_NOTE + 2];
    snprintf(text, sizeof text, "%s\n" MARKER_NOTE "\n", reason);
    folder->is_marked =
        sconce_file_replace(path_of(folder, REFUSAL_MARKER).text, text, strlen(text), error);
    return folder->is_marked;
}

static bool fail_on(const char *path, const char *action, sconce_error *error) {
    return FAIL(error, errno == ENOMEM ? SCONCE_ERROR_MEMORY : SCONCE_ERROR_IO, "%s: cannot %s: %s",
                path, action, sconce_system_reason().text);
}

static bool unmark(frame_folder *folder, sconce_error *error) {
    const file_path marker = path_of(folder, REFUSAL_MARKER);
    folder->is_marked = !sconce_remove_file(marker.text);
    return !folder->is_marked || fail_on(marker.text, "remove", error);
}

bool sconce_folder_open(frame_folder *folder, const char *path, sconce_error *error) {
    *folder = (frame_folder){.path = path};
    if (!*path || strlen(path) + LONGEST_NAME + 2 > LONGEST_PATH)
        return FAIL(error, SCONCE_ERROR_INPUT, "folder: the path is %s",
                    *path ? "too long" : "empty");
    if (!survey(folder, error) || !check_marker(folder, error))
        return false;
    if (!folder->holds_frame && has(folder, FOLDER_SCENE))
        return refuse_to_replace(folder, FOLDER_SCENE, error);
    return (sconce_make_folder(path) || fail_on(path, "make the folder", error)) &&
           mark(folder, "it did not finish", error);
}

static bool check_replaceable(frame_folder *folder, const char *name, sconce_error *error) {
    for (int32_t i = 0; i < folder->ours.count; i++)
        if (strcmp(folder->ours.names[i], name) == 0)
            return true;
    if (!has(folder, name))
        return true;
    if (!folder->holds_frame) /* it is the user's folder, and is left as it was found */
        unmark(folder, NULL);
    return refuse_to_replace(folder, name, error);
}

static char *list_of(const frame_file *files, size_t count, sconce_error *error) {
    const size_t room = sizeof LIST_HEADER + 1 + count * (SHA256_DIGITS + sizeof files->name + 3);
    char *list = sconce_allocate(room, 1, error);
    size_t used = list ? (size_t)snprintf(list, room, LIST_HEADER "\n") : 0;
    for (size_t i = 0; list && i < count; i++)
        used += (size_t)snprintf(list + used, room - used, "%s  %s\n",
                                 sconce_sha256(files[i].bytes, files[i].size).text, files[i].name);
    return list;
}

/* The old files go before the new list is written, and that before the new files. So wherever a
 * crash comes, each file that is there is on the list that is there. */
bool sconce_folder_save(frame_folder *folder, const frame_file *files, size_t count,
                        sconce_error *error) {
    bool saved = check_replaceable(folder, OWN_FILES_LIST, error);
    for (size_t i = 0; saved && i < count; i++)
        saved = check_replaceable(folder, files[i].name, error);
    char *list = saved ? list_of(files, count, error) : NULL;
    saved = list != NULL;
    for (int32_t i = folder->ours.count - 1; saved && i >= 0; i--) {
        const file_path old = path_of(folder, folder->ours.names[i]);
        saved =
            sconce_remove_file(old.text) || errno == ENOENT || fail_on(old.text, "remove", error);
    }
    saved = saved &&
            sconce_file_replace(path_of(folder, OWN_FILES_LIST).text, list, strlen(list), error);
    free(list);
    for (size_t i = 0; saved && i < count; i++)
        saved = sconce_file_replace(path_of(folder, files[i].name).text, files[i].bytes,
                                    files[i].size, error);
    return saved && unmark(folder, error);
}

void sconce_folder_close(frame_folder *folder, const char *reason) {
    if (folder->is_marked)
        mark(folder, reason, NULL);
    sconce_listing_free(&folder->ours);
}
