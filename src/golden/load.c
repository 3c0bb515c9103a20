/* A golden's text is a scene file, so the reader of scenes does nearly all the work. What only a
 * golden has is in its `meta`. */
#include "golden/load.h"

#include "core/error.h"
#include "core/file.h"
#include "core/memory.h"
#include "golden/snapshot.h"
#include "scene/contents.h"

#include <stdio.h>

bool sconce_path_in_golden(char path[LONGEST_PATH], const char *folder, const char *name,
                           sconce_error *error) {
    const char *slash = folder[folder_length(folder)] ? "/" : "";
    return snprintf(path, LONGEST_PATH, "%s%s%s", folder, slash, name) < LONGEST_PATH ||
           FAIL(error, SCONCE_ERROR_LIMIT, "%.200s: the path is too long", folder);
}

int32_t sconce_golden_version(const char *text) {
    static const char key[] = "\"sconce_golden\"";
    const char *at = strstr(text, key);
    if (!at)
        return 0;
    at += strlen(key);
    return (int32_t)clamp((double)strtol(at + strspn(at, ": \t\r\n"), NULL, 10), 0, INT32_MAX);
}

/* A newer golden may have keys that the reader would refuse, so this comes first. Text in which no
 * version is found is left to the reader, which can say more about it. */
static bool read_version(const char *path, int32_t *version, sconce_error *error) {
    size_t size = 0;
    char *text = (char *)sconce_file_read(path, MAX_GOLDEN_TEXT_BYTES, &size, error);
    if (!text)
        return false;
    *version = sconce_golden_version(text);
    const bool has_conflict = strstr(text, "\n<<<<<<< ") != NULL;
    free(text);
    if (*version > GOLDEN_VERSION)
        return FAIL(error, SCONCE_ERROR_UNSUPPORTED,
                    "%s: version %d needs a newer Sconce; this one (%s) reads version %d", path,
                    *version, SCONCE_VERSION, GOLDEN_VERSION);
    return !has_conflict ||
           FAIL(error, SCONCE_ERROR_INPUT, "%s: it has a merge conflict; update the golden", path);
}

static bool fill(sconce_golden *golden, const char *path, sconce_error *error) {
    int32_t version = 0;
    if (!read_version(path, &version, error))
        return false;
    golden->scene = sconce_scene_load(path, error);
    golden->frame = golden->scene ? sconce_scene_sample(golden->scene, 0, error) : NULL;
    if (!golden->frame)
        return false;
    const sconce_verify_options verify = sconce_scene_verify_options(golden->scene);
    golden->kept = (snapshot){.frame = golden->frame,
                              .capture = sconce_scene_capture(golden->scene),
                              .art = golden->frame->diffuse,
                              .map = golden->scene->golden_map,
                              .left_out = verify.left_out,
                              .left_out_count = verify.left_out_count,
                              .origin = sconce_scene_origin(golden->scene),
                              .is_unverified = golden->scene->is_unverified_golden};
    if (!version || !golden->kept.capture || !golden->kept.art || !golden->kept.map)
        return FAIL(error, SCONCE_ERROR_INPUT, "%s: expected a golden, got another scene", path);
    sconce_options unlimited = sconce_options_default();
    unlimited.unlimited_work = true;
    return (sconce_frame_check(golden->frame, &unlimited, error) &&
            sconce_check_item_counts(&golden->kept, error)) ||
           FAIL_WITHIN(error, "%s: ", path);
}

sconce_golden *sconce_golden_load(const char *folder, sconce_error *error) {
    char path[LONGEST_PATH];
    if (!REQUIRE(folder, error) || !sconce_path_in_golden(path, folder, SCONCE_GOLDEN_FILE, error))
        return NULL;
    sconce_golden *golden = sconce_allocate(1, sizeof *golden, error);
    if (golden && fill(golden, path, error))
        return golden;
    sconce_golden_free(golden);
    return NULL;
}

void sconce_golden_free(sconce_golden *golden) {
    if (!golden)
        return;
    sconce_frame_free(golden->frame);
    sconce_scene_free(golden->scene);
    free(golden);
}

const sconce_image *sconce_golden_capture(const sconce_golden *golden) {
    return golden ? golden->kept.capture : NULL;
}

sconce_origin sconce_golden_origin(const sconce_golden *golden) {
    return golden ? golden->kept.origin : (sconce_origin){0};
}
