/* Goldens of scenes: each stage's exact pixels. */
#include "cli/folder_run.h"
#include "cli/golden/request.h"
#include "cli/guard.h"
#include "cli/own_files.h"
#include "cli/stage_image.h"
#include "report/checksum.h"
#include "report/difference.h"

#include <sconce/compare.h>
#include <sconce/file.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct request {
    bool update, json, strict;
    const char *goldens, *failures;
    scene_flags given;
    folder_run run;
    bool plans_own_scene; /* the scene that is being planned is in this shard */
    _Atomic int32_t total, changed;
    json_t *changes;
} request;

typedef struct mismatch {
    const char *kind; /* NULL if the golden matches */
    char detail[sizeof(sconce_error)];
} mismatch;

/* Reads the golden into `golden` if it can. */
static mismatch compare_with_golden(const char *file, const sconce_image *actual,
                                    sconce_image *golden) {
    if (sconce_file_kind(file) == FILE_MISSING)
        return (mismatch){"missing", "there is no golden"};
    mismatch found = {0};
    sconce_comparison result;
    sconce_error error;
    if (!sconce_image_load(file, golden, &error) ||
        !sconce_compare(golden, actual, NULL, &result, &error)) {
        found.kind = "unreadable";
        snprintf(found.detail, sizeof found.detail, "%s", error.message);
    } else if (!result.same_size) {
        found.kind = "different";
        snprintf(found.detail, sizeof found.detail, "the golden is %dx%d, the scene %dx%d",
                 golden->width, golden->height, actual->width, actual->height);
    } else if (!result.pass) {
        found.kind = "different";
        snprintf(found.detail, sizeof found.detail,
                 "%" PRId64 " pixel%s changed, by up to %d at (%d, %d)", result.pixels_different,
                 plural(result.pixels_different), result.max_diff, result.max_x, result.max_y);
    }
    return found;
}

/* The files of one stage of one frame. */
typedef struct picture_files {
    path golden, actual, diff;
} picture_files;

static bool name_files(const request *job, const char *frame_name, sconce_stage stage,
                       picture_files *files) {
    const char *stage_name = sconce_stage_name(stage);
    return make_output_path(&files->golden, job->goldens, "%s.%s.png", frame_name, stage_name) &&
           make_output_path(&files->actual, job->failures, "%s.%s.actual.png", frame_name,
                            stage_name) &&
           make_output_path(&files->diff, job->failures, "%s.%s.diff.png", frame_name, stage_name);
}

static bool save_into(const char *folder, const path *file, const sconce_image *image) {
    sconce_error error;
    return make_folder(folder) && succeeded(report_save_picture(file->text, image, &error), &error);
}

static void remove_if_ours(const path *file) {
    if (is_missing_or_ours(file->text))
        sconce_remove_file(file->text);
}

/* Writes the pictures of a failure, or removes those of an earlier one. */
static bool update_failure_pictures(const request *job, const picture_files *files,
                                    const mismatch *found, const sconce_image *golden,
                                    const sconce_image *actual) {
    remove_if_ours(&files->actual);
    remove_if_ours(&files->diff);
    sconce_error error;
    return !found->kind ||
           (save_into(job->failures, &files->actual, actual) &&
            (!golden->pixels ||
             succeeded(report_save_difference(files->diff.text, golden, actual, false, &error),
                       &error)));
}

static exit_status check_or_update_picture(request *job, const picture_files *files,
                                           const sconce_image *actual) {
    const char *file = files->golden.text;
    sconce_image golden = {0};
    const mismatch found = compare_with_golden(file, actual, &golden);
    const bool written = job->update
                             ? !found.kind || save_into(job->goldens, &files->golden, actual)
                             : update_failure_pictures(job, files, &found, &golden, actual);
    sconce_image_free(&golden);
    job->total++;
    if (!found.kind || (job->update && !written))
        return written ? STATUS_PASSED : STATUS_TROUBLE;
    job->changed++;
    list_in_turn(&job->changes, json_pack("{so ss so}", "golden", report_text(file), "kind",
                                          found.kind, "detail", report_text(found.detail)));
    if (!job->update && strcmp(found.kind, "unreadable") == 0)
        return TROUBLE("%s", found.detail);
    if (!job->json && job->update)
        say("wrote %s", file);
    else if (!job->json)
        say("FAIL %s: %s", file, found.detail);
    return !written ? STATUS_TROUBLE : job->update ? STATUS_PASSED : STATUS_FAILED;
}

static exit_status check_or_update_frame(request *job, const scene_input *input, const char *name,
                                         float time) {
    sconce_frame *frame = sample_scene(input, time);
    exit_status status = STATUS_PASSED;
    for (sconce_stage stage = 0; sconce_stage_name(stage); stage++) {
        picture_files files;
        sconce_image actual;
        if (!frame || !name_files(job, name, stage, &files) ||
            !render_stage(frame, &input->flags->options, stage, &actual)) {
            status = STATUS_TROUBLE;
            break;
        }
        status = worse(status, check_or_update_picture(job, &files, &actual));
        sconce_image_free(&actual);
    }
    sconce_frame_free(frame);
    return status;
}

static bool golden_matches(const scene_input *input, float time, sconce_stage stage,
                           const char *file) {
    sconce_frame *frame = sample_scene(input, time);
    sconce_image actual = {0}, golden = {0};
    const bool holds = frame && render_stage(frame, &input->flags->options, stage, &actual) &&
                       !compare_with_golden(file, &actual, &golden).kind;
    sconce_image_free(&golden);
    sconce_image_free(&actual);
    sconce_frame_free(frame);
    return holds;
}

/* Any golden may be replaced, since that is what the user asks of an update. A read-only one stands
 * in the way only if it has to change. */
static bool plan_update(const scene_input *input, float time, sconce_stage stage,
                        const char *golden) {
    return !sconce_can_write(golden) && golden_matches(input, time, stage, golden)
               ? will_read(golden)
               : will_write(golden);
}

/* A file of the user's stands in the way of a failure's pictures only if there is a failure. */
static bool plan_failure(const scene_input *input, float time, sconce_stage stage,
                         const picture_files *files) {
    const char *actual = files->actual.text, *diff = files->diff.text;
    if ((is_missing_or_ours(actual) && is_missing_or_ours(diff)) ||
        golden_matches(input, time, stage, files->golden.text))
        return may_write(actual) && may_write(diff);
    return will_write_chosen(actual) && will_write_chosen(diff);
}

/* Of another shard's frame, only the goldens are declared, so that they count as no strays. */
static exit_status plan_frame(request *job, const scene_input *input, const char *name,
                              float time) {
    bool planned = true;
    for (sconce_stage stage = 0; planned && sconce_stage_name(stage); stage++) {
        picture_files files;
        if (!name_files(job, name, stage, &files))
            planned = false;
        else if (job->update)
            planned = plan_update(input, time, stage, files.golden.text);
        else
            planned = will_read(files.golden.text) &&
                      (!job->plans_own_scene || plan_failure(input, time, stage, &files));
    }
    return planned ? STATUS_PASSED : STATUS_TROUBLE;
}

typedef exit_status frame_task(request *job, const scene_input *input, const char *name,
                               float time);

/* 0 and -0 count as two times, since their goldens have different names. */
static bool repeats_an_earlier_time(const float *times, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (times[i] == times[index] && !signbit(times[i]) == !signbit(times[index]))
            return true;
    return false;
}

static exit_status for_each_frame(request *job, const scene_input *input, frame_task *task) {
    size_t count = 0;
    const float *times = sconce_scene_golden_times(input->scene, &count);
    if (!isnan(job->given.time)) {
        times = &job->given.time;
        count = 1;
    }
    path name = stem_of(input->path);
    exit_status status = count ? STATUS_PASSED : task(job, input, name.text, 0);
    for (size_t i = 0; i < count; i++)
        if (!repeats_an_earlier_time(times, i))
            status = worse(status, timed_name(input->path, times[i], &name)
                                       ? task(job, input, name.text, times[i])
                                       : STATUS_TROUBLE);
    return status;
}

/* The goldens that the run uses are declared, so nothing warns of them. With --time, the scene's
 * goldens at other times deserve no warning either. */
static bool plan_scene(void *context, const scene_input *input, bool is_in_shard) {
    request *job = context;
    job->plans_own_scene = is_in_shard;
    const listed_range own = pictures_named_like(&job->run, input->path);
    for (int32_t i = own.first; !isnan(job->given.time) && i < own.end; i++) {
        const picture_name name = read_picture_name(job->run.pictures.names[i]);
        float time = 0;
        job->run.is_expected[i] |= belongs_to(&name, input->path, &time);
    }
    return for_each_frame(job, input, plan_frame) == STATUS_PASSED;
}

static exit_status check_or_update_scene(void *context, int32_t scene,
                                         const sconce_options *options) {
    request *job = context;
    scene_flags flags = job->given;
    flags.options = *options;
    path file;
    scene_input input = {0};
    exit_status status = STATUS_TROUBLE;
    if (path_of_scene(&job->run, scene, &file) && open_scene(&input, file.text, &flags)) {
        warn_if_diffuse_is_black(&input, input.frame);
        status = for_each_frame(job, &input, check_or_update_frame);
    }
    close_scene(&input);
    return status;
}

static exit_status sum_up(const request *job, exit_status status) {
    status = apply_strict(job->strict, status);
    if (job->json)
        return say_check_json(json_pack("{sb si sO}", "pass", false, "goldens", job->total,
                                        job->update ? "written" : "failures", job->changes),
                              status);
    if (job->update)
        say("%d of %d goldens written", job->changed, job->total);
    else if (job->changed)
        say("%d of %d goldens fail; the pictures are in %s. If the change is meant, run "
            "'sconce golden update'.",
            job->changed, job->total, job->failures);
    else
        say("%d goldens hold%s", job->total, status ? ", but not everything was checked" : "");
    return status;
}

exit_status keep_goldens_of_scenes(const golden_request *asked) {
    request job = {.update = asked->update,
                   .json = asked->json,
                   .strict = asked->strict,
                   .goldens = asked->goldens,
                   .failures = asked->failures,
                   .given = asked->given,
                   .run = {.noun = "scenes",
                           .flags = &asked->given,
                           .part = asked->part,
                           .scene_folder = asked->source,
                           .picture_folder = asked->goldens},
                   .changes = json_array()};
    const bool planned = list_scenes_and_pictures(&job.run, false) &&
                         plan_scenes(&job.run, plan_scene, &job) && confirm_outputs();
    const exit_status status =
        planned ? sum_up(&job, run_scenes(&job.run, check_or_update_scene, &job)) : STATUS_TROUBLE;
    json_decref(job.changes);
    close_folder_run(&job.run);
    return status;
}
