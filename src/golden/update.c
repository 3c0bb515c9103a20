/* A picture is named after its pixels, so a new golden's pictures never replace the old one's. They
 * are written first, then the text takes the old text's place in one step, and only then do the old
 * pictures go. The name is also the proof that a picture is ours, and unedited. */
#include "core/error.h"
#include "core/file.h"
#include "golden/check.h"
#include "golden/held.h"
#include "golden/load.h"
#include "golden/text.h"
#include "platform/files.h"

#include <sconce/game.h>

typedef struct update {
    const char *folder;
    char text_path[LONGEST_PATH];
    golden_files files;
    bool is_text_current;
    bool is_of_godot;
    bool *written;
    sconce_error *error;
} update;

static bool refuse_to_replace(const update *job, const char *path) {
    return FAIL(job->error, SCONCE_ERROR_INPUT,
                "%s would be lost: sconce did not write it, or it has been changed since; move or "
                "delete it",
                path);
}

/* Git may have changed the line ends, and an editor may have added a byte order mark. */
static bool is_same_text(const char *old, const char *text) {
    for (old += strncmp(old, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; *old && *text; old++, text++) {
        old += old[0] == '\r' && old[1] == '\n';
        if (*old != *text)
            return false;
    }
    return *old == *text;
}

/* Any golden's text may be replaced, since that is what the user asks of an update. */
static bool inspect_text(update *job) {
    if (sconce_file_kind(job->text_path) == FILE_MISSING)
        return true;
    size_t size = 0;
    char *old = (char *)sconce_file_read(job->text_path, MAX_GOLDEN_TEXT_BYTES, &size, job->error);
    if (!old)
        return false;
    const bool is_golden = sconce_golden_version(old) > 0;
    job->is_text_current = is_same_text(old, job->files.text);
    free(old);
    if (!is_golden)
        return refuse_to_replace(job, job->text_path);
    return job->is_text_current || sconce_can_write(job->text_path) ||
           FAIL(job->error, SCONCE_ERROR_IO, "%s: cannot write: %s", job->text_path,
                sconce_system_reason().text);
}

static bool holds_its_own_picture(const char *path, sconce_error *error) {
    sconce_image image = {0};
    const bool holds = sconce_image_load(path, &image, error) &&
                       sconce_is_name_of_picture(path + folder_length(path), &image);
    sconce_image_free(&image);
    return holds;
}

static bool inspect_pictures(const update *job) {
    for (const picture_file *file = job->files.pictures; file; file = file->next) {
        char path[LONGEST_PATH];
        sconce_error why = {0};
        if (!sconce_path_in_golden(path, job->folder, file->name, job->error))
            return false;
        if (sconce_file_kind(path) != FILE_MISSING && !holds_its_own_picture(path, &why))
            return why.code == SCONCE_ERROR_MEMORY ? FAIL_MEMORY(job->error)
                                                   : refuse_to_replace(job, path);
    }
    return true;
}

/* Godot would import the pictures, and ship them with the game. A folder that is there already may
 * hold the user's own art, so that gets no mark. */
static bool make_folder(const update *job) {
    const bool needs_mark = job->is_of_godot && sconce_file_kind(job->folder) == FILE_MISSING;
    if (!sconce_make_folder(job->folder))
        return FAIL(job->error, SCONCE_ERROR_IO, "%s: cannot make the folder: %s", job->folder,
                    sconce_system_reason().text);
    char mark[LONGEST_PATH];
    return !needs_mark || (sconce_path_in_golden(mark, job->folder, ".gdignore", job->error) &&
                           sconce_file_replace(mark, "", 0, job->error));
}

static bool write_files(const update *job) {
    if (!make_folder(job))
        return false;
    for (const picture_file *file = job->files.pictures; file; file = file->next) {
        char path[LONGEST_PATH];
        if (!sconce_path_in_golden(path, job->folder, file->name, job->error))
            return false;
        if (sconce_file_kind(path) != FILE_MISSING)
            continue;
        *job->written = true;
        if (!sconce_image_save(path, file->image, job->error))
            return false;
    }
    *job->written |= !job->is_text_current;
    return job->is_text_current ||
           sconce_file_replace(job->text_path, job->files.text, job->files.size, job->error);
}

/* A picture that stays behind does no harm, and the next update tries again. */
static void remove_unused_pictures(const update *job) {
    folder_listing found;
    if (!sconce_list_folder(job->folder, sconce_is_picture_name, &found))
        return;
    for (int32_t i = 0; i < found.count; i++) {
        char path[LONGEST_PATH];
        if (!strstr(job->files.text, found.names[i]) &&
            sconce_path_in_golden(path, job->folder, found.names[i], NULL) &&
            holds_its_own_picture(path, NULL))
            *job->written |= sconce_remove_file(path);
    }
    sconce_listing_free(&found);
}

/* If only the driver is another, the old pictures stay. Otherwise every update on another machine
 * would be a change in git. */
static bool keep_old_pictures(const snapshot *old, snapshot *taken, const sconce_options *options,
                              const sconce_golden_result *fresh, sconce_error *error) {
    if (!has_same_size(old, taken) || !sconce_look_the_same(old, taken))
        return true;
    sconce_golden_result against = {.verdict = fresh->verdict, .memory = fresh->memory};
    if (!sconce_compare_snapshots(old, taken, 0, options, &against, error))
        return false;
    if (!against.change_count) {
        taken->capture = old->capture;
        taken->art = old->art;
        taken->map = old->map;
    }
    return true;
}

/* A golden that does not open is replaced, unless the trouble is ours or it is from a later
 * release. */
static bool open_old(const update *job, sconce_golden **old) {
    sconce_error why = {0};
    *old = sconce_golden_load(job->folder, &why);
    const bool goes_on =
        *old || (why.code != SCONCE_ERROR_MEMORY && why.code != SCONCE_ERROR_UNSUPPORTED);
    if (!goes_on && job->error)
        *job->error = why;
    return goes_on;
}

static bool save(update *job, snapshot *taken, const sconce_options *options,
                 const sconce_golden_result *result) {
    sconce_golden *old = NULL;
    const bool saved =
        sconce_path_in_golden(job->text_path, job->folder, SCONCE_GOLDEN_FILE, job->error) &&
        open_old(job, &old) &&
        (!old || keep_old_pictures(&old->kept, taken, options, result, job->error)) &&
        sconce_golden_files(taken, result->memory, &job->files, job->error) && inspect_text(job) &&
        inspect_pictures(job) && write_files(job);
    if (saved)
        remove_unused_pictures(job);
    sconce_golden_free(old);
    return saved;
}

bool sconce_golden_update(const char *folder, const sconce_shot *shot, bool unverified,
                          const sconce_options *options, sconce_golden_result *result,
                          bool *written, sconce_error *error) {
    if (!REQUIRE(result, error))
        return false;
    *result = (sconce_golden_result){0};
    if (!REQUIRE(folder, error) || !REQUIRE(written, error))
        return false;
    *written = false;
    snapshot taken = {0};
    bool done = sconce_open_shot(shot, options, result, &taken, error);
    snapshot kept = taken;
    kept.is_unverified = unverified && !result->verdict.pass && !result->verdict.inconclusive;
    const sconce_engine engine = sconce_engine_from_text(taken.origin.engine);
    update job = {.folder = folder,
                  .is_of_godot = engine == SCONCE_ENGINE_GODOT4 || engine == SCONCE_ENGINE_GODOT3,
                  .written = written,
                  .error = error};
    done =
        done &&
        sconce_compare_snapshots(&kept, &taken, shot->verify.min_judged, options, result, error) &&
        (!result->pass || save(&job, &kept, options, result));
    if (!done)
        sconce_golden_result_free(result);
    return done;
}
