#include "cli/verify_capture.h"

#include "cli/exported_frames.h"
#include "cli/guard.h"
#include "cli/layer_flag.h"
#include "cli/verify_words.h"
#include "report/verdict_pictures.h"

#include <stdio.h>
#include <string.h>

static exit_status fail_for_wrong_size(const capture_check *check, report_verdict *result,
                                       json_t **json) {
    const sconce_size size = sconce_stage_size(check->frame, result->stage);
    const size_advice advice =
        explain_stage_size(&result->capture, &check->capture, check->frame, result->stage);
    result->verdict =
        (sconce_verdict){.cause = "wrong-size",
                         .fix = "Capture the frame at its own size, or pass the flags named.",
                         .pixels_outside = (int64_t)size.width * size.height};
    snprintf(result->verdict.detail, sizeof result->verdict.detail, "%s", advice.text);
    if (!write_verdict_page(check->page, result))
        return STATUS_TROUBLE;
    if (json)
        *json = report_verdict_json(result);
    else
        describe_verdict(&(verdict_telling){result, false});
    return STATUS_FAILED;
}

/* Only a diff or a page needs the ends of each pixel's range. */
static bool make_room_for_ranges(report_verdict *result, sconce_error *error) {
    const int32_t width = result->capture.width, height = result->capture.height;
    return sconce_image_create(width, height, &result->low, error) &&
           sconce_image_create(width, height, &result->high, error);
}

static exit_status judge_pixels(const capture_check *check, sconce_verify_options wanted,
                                report_verdict *result, json_t **json) {
    if (check->diff || check->page->file) {
        wanted.reference = &result->reference;
        wanted.low = &result->low;
        wanted.high = &result->high;
        wanted.ranges_only_outside = !report_keeps_every_range(&result->capture);
    }
    verdict_telling telling = {result, false};
    wanted.on_failure = json ? NULL : announce_failure;
    wanted.failure_context = &telling;
    sconce_error error;
    result->layer = wanted.layer;
    if ((wanted.low && !make_room_for_ranges(result, &error)) ||
        !sconce_verify(check->frame, &check->input->flags->options, &result->capture, &wanted,
                       &result->verdict, &error) ||
        (check->diff && !report_save_verdict_picture(check->diff, result, &error)))
        return TROUBLE("%s", error.message);
    if (!write_verdict_page(check->page, result))
        return STATUS_TROUBLE;
    if (json)
        *json = report_verdict_json(result);
    else
        describe_verdict(&telling);
    return result->verdict.pass ? STATUS_PASSED : STATUS_FAILED;
}

/* An exporter that cannot save a plain PNG has its scene say how to read the capture. */
static bool load_pixels(const capture_check *check, sconce_image *capture) {
    const sconce_image *described = sconce_scene_capture(check->input->scene);
    const size_t folder = folder_length(check->file);
    if (!described || strcmp(check->file + folder, FRAME_CAPTURE) != 0 ||
        folder != folder_length(check->input->path) ||
        strncmp(check->file, check->input->path, folder) != 0)
        return load_capture(check->file, &check->capture, capture);
    sconce_error error;
    if (!sconce_image_create(described->width, described->height, capture, &error))
        return REFUSE("%s", error.message);
    memcpy(capture->pixels, described->pixels, capture->stride * (size_t)capture->height);
    return true;
}

static bool choose_layer(const capture_check *check, sconce_verify_options *options) {
    const char *name = check->judging.layer_name;
    return check_layer_stage(name, check->judging.stage) &&
           find_layer(name, check->input->path, check->frame, &options->layer);
}

/* A picture that was lit by a given normal buffer passes however wrong that buffer is. */
static void warn_if_given_normals_are_wrong(const capture_check *check, const sconce_frame *sprites,
                                            sconce_verify_options wanted) {
    sconce_verdict verdict;
    wanted.stage = SCONCE_STAGE_NORMALS;
    wanted.layer = 0;
    if (!check->frame->normals || !sconce_frame_has_normals(sprites) ||
        !sconce_verify(sprites, &check->input->flags->options, check->frame->normals, &wanted,
                       &verdict, NULL))
        return;
    if (verdict.pixels_outside)
        warn("%s: the lights were judged by its given normal buffer, which is not what its "
             "sprites' maps give: %s: %s; check that buffer with --stage normals",
             check->input->path, verdict.cause, verdict.detail);
    sconce_verdict_free(&verdict);
}

static exit_status load_and_judge(const capture_check *check, json_t **json) {
    sconce_frame sprites = *check->frame;
    sprites.normals = NULL;
    const bool is_of_normals = check->judging.stage == SCONCE_STAGE_NORMALS;
    report_verdict result = {.scene_path = check->input->path,
                             .capture_path = check->file,
                             .frame = is_of_normals ? &sprites : check->frame,
                             .stage = check->judging.stage};
    if (!load_pixels(check, &result.capture))
        return STATUS_TROUBLE;
    const bool same_size = has_size(&result.capture, sconce_stage_size(check->frame, result.stage));
    merged_options merged = {0};
    exit_status status = STATUS_TROUBLE;
    if (!same_size)
        status = fail_for_wrong_size(check, &result, json);
    else if (merge_options(&check->judging, check->input->scene, &merged) &&
             choose_layer(check, &merged.options))
        status = judge_pixels(check, merged.options, &result, json);
    if (status == STATUS_PASSED && report_shows_light(result.stage))
        warn_if_given_normals_are_wrong(check, &sprites, merged.options);
    free_merged_options(&merged);
    sconce_verdict_free(&result.verdict);
    sconce_image_free(&result.capture);
    sconce_image_free(&result.reference);
    sconce_image_free(&result.low);
    sconce_image_free(&result.high);
    return status;
}

/* Whether the check takes its diffuse buffer from beside its capture: NAME@TIME.diffuse.png, or
 * else NAME.diffuse.png. */
static bool name_captured_diffuse(const capture_check *check, path *file) {
    const int folder = (int)folder_length(check->file);
    const picture_name name = read_picture_name(check->file);
    const size_t lengths[] = {strlen(name.stem.text), name.scene_length};
    for (size_t i = 0;
         check->captured_diffuse && check->judging.stage == SCONCE_STAGE_FINAL && i < 2; i++)
        if (make_path(file, "%.*s%.*s.diffuse.png", folder, check->file, (int)lengths[i],
                      name.stem.text) &&
            sconce_file_kind(file->text) != FILE_MISSING)
            return true;
    return false;
}

bool declare_capture(const capture_check *check) {
    path diffuse;
    return will_read(check->file) &&
           (!name_captured_diffuse(check, &diffuse) || will_read(diffuse.text));
}

exit_status verify_capture(const capture_check *check, json_t **json) {
    path file;
    if (!name_captured_diffuse(check, &file)) {
        if (check->captured_diffuse && check->judging.stage == SCONCE_STAGE_FINAL)
            warn("%s has no .diffuse.png beside it, so the scene's own diffuse pass is used",
                 check->file);
        return load_and_judge(check, json);
    }
    sconce_image diffuse = {0};
    sconce_frame frame = *check->frame;
    capture_check with_diffuse = *check;
    frame.diffuse = &diffuse;
    with_diffuse.frame = &frame;
    exit_status status = STATUS_TROUBLE;
    if (load_capture(file.text, &check->capture, &diffuse))
        status =
            has_size(&diffuse, (sconce_size){frame.width, frame.height})
                ? load_and_judge(&with_diffuse, json)
                : TROUBLE("%s: it is %s", file.text,
                          explain_size(&diffuse, &check->capture, frame.width, frame.height).text);
    sconce_image_free(&diffuse);
    return status;
}
