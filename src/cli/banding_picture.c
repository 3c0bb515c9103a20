/* The forms of `sconce banding` that measure an engine's own picture. */
#include "cli/banding_request.h"
#include "cli/exported_frames.h"
#include "report/banding.h"

#include <sconce/file.h>

#include <string.h>

void print_banding_words(const json_t *words) {
    for (size_t i = 0; i < json_array_size(words); i++) {
        const json_t *line = json_array_get(words, i);
        say("  %-12s %s", json_string_value(json_array_get(line, 0)),
            json_string_value(json_array_get(line, 1)));
    }
}

json_t *with_step_failure(json_t *failures, const banding_request *job, int32_t step) {
    return job->max_step >= 0 && step > job->max_step
               ? report_append(failures, json_sprintf("a step of %d is past --max-step %d", step,
                                                      job->max_step))
               : failures;
}

void print_failures(const json_t *failures) {
    for (size_t i = 0; i < json_array_size(failures); i++)
        say("FAIL: %s", json_string_value(json_array_get(failures, i)));
}

json_t *notes_for_page(const banding_request *job, json_t *failures) {
    const bool is_check = job->max_step >= 0 || job->max_clipped >= 0;
    return json_pack("{so sO?}", "command", typed_command(), "failures",
                     is_check ? failures : NULL);
}

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool save_outputs(const banding_request *job, const bands_view *view, json_t *failures) {
    sconce_error error;
    sconce_image map = {0};
    bool saved =
        !job->page || report_bands_page(job->page, view, notes_for_page(job, failures), &error);
    if (saved && job->map) {
        saved = report_bands_picture(view, &map, &error);
        if (saved)
            report_paint_marks(view->marks, &map);
        saved = saved && sconce_image_save(job->map, &map, &error);
    }
    sconce_image_free(&map);
    return succeeded(saved, &error);
}

static void describe(const bands_view *view) {
    say("%s: the cause of its bands is %s", view->name, text_in(view->json, "cause"));
    print_banding_words(view->words);
    const json_t *findings = json_object_get(view->json, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        say("%s", text_in(json_array_get(findings, i), "advice"));
    if (json_array_size(findings) == 0)
        say("%s", text_in(view->json, "advice"));
}

/* It releases the view's JSON and words. `coarse_error` is how far off a capture is that fails for
 * its rounding alone, or 0. */
static exit_status present(const banding_request *job, const bands_view *view, int32_t step,
                           int32_t coarse_error) {
    json_t *failures = json_array();
    if (job->max_step >= 0 && coarse_error > job->max_step)
        failures = report_append(
            failures,
            json_sprintf("rounding leaves the capture up to %d output codes off", coarse_error));
    failures = with_step_failure(failures, job, step);
    exit_status status = json_array_size(failures) ? STATUS_FAILED : STATUS_PASSED;
    if (!view->json || !view->words || !failures) {
        status = TROUBLE("out of memory");
    } else if (!save_outputs(job, view, failures)) {
        status = STATUS_TROUBLE;
    } else if (job->json) {
        status = say_with_pass(json_incref(view->json), status);
    } else {
        describe(view);
        print_failures(failures);
    }
    json_decref(failures);
    json_decref(view->json);
    json_decref(view->words);
    return status;
}

/* Release the capture even if this fails. */
static bool load_final(const banding_request *job, const sconce_frame *frame, const char *file,
                       sconce_image *capture) {
    return load_capture(file, &job->capture, capture) &&
           (has_size(capture, (sconce_size){frame->width, frame->height}) ||
            REFUSE("%s: it is %s", file,
                   explain_stage_size(capture, &job->capture, frame, SCONCE_STAGE_FINAL).text));
}

static exit_status measure_picture(const banding_request *job, const scene_input *input,
                                   const char *file, const sconce_image *capture) {
    const sconce_frame *frame = input->frame;
    const sconce_options *options = &job->scene.options;
    sconce_error error;
    sconce_capture_banding *figures =
        job->layer_name
            ? sconce_banding_measure_captured_layer(frame, options, job->layer, capture, &error)
            : sconce_banding_measure_capture(frame, options, capture, &error);
    if (!figures)
        return TROUBLE("%s with %s: %s", input->path, file, error.message);
    sconce_frame ideal = *frame;
    ideal.light_buffer.format = SCONCE_FORMAT_IDEAL;
    const bands_view view = {file,
                             frame,
                             options,
                             capture,
                             figures->marks,
                             report_capture_json(frame, figures),
                             report_capture_words(frame, figures),
                             &ideal,
                             "under ideal light"};
    const exit_status status =
        present(job, &view, figures->max_step, figures->too_coarse ? figures->max_error : 0);
    sconce_capture_banding_free(figures);
    return status;
}

exit_status measure_capture(const banding_request *job, const scene_input *input,
                            const char *file) {
    sconce_image capture = {0};
    const exit_status status = load_final(job, input->frame, file, &capture)
                                   ? measure_picture(job, input, file, &capture)
                                   : STATUS_TROUBLE;
    sconce_image_free(&capture);
    return status;
}

static exit_status advise_game(const banding_request *job, const scene_input *input,
                               const sconce_image *capture) {
    const sconce_game game = sconce_scene_game(input->scene);
    sconce_error error;
    sconce_game_banding *figures = sconce_banding_measure_game(
        input->frame, &job->scene.options, &game, job->layer_name ? job->layer : SCONCE_EVERY_LAYER,
        capture, &error);
    if (!figures)
        return TROUBLE("%s: %s", input->path, error.message);
    const game_report report = {input->frame, game.engine, figures};
    const bands_view view = {input->path,
                             input->frame,
                             &job->scene.options,
                             capture,
                             figures->marks,
                             report_game_json(&report),
                             report_game_words(&report),
                             figures->improved,
                             "with the settings changed, as Sconce draws it"};
    const exit_status status = present(job, &view, figures->max_step, 0);
    sconce_game_banding_free(figures);
    return status;
}

exit_status measure_game(const banding_request *job, const scene_input *input, const char *file) {
    const sconce_image *described = sconce_scene_capture(input->scene);
    if (!file && described)
        return advise_game(job, input, described);
    const char *scene = sconce_scene_file(input->scene, 0);
    path own;
    if (!file && !make_path(&own, "%.*s" FRAME_CAPTURE, (int)folder_length(scene), scene))
        return STATUS_TROUBLE;
    /* A folder or an archive must have its capture. A scene file may have travelled alone. */
    if (!file && strcmp(scene, input->path) == 0 && sconce_file_kind(own.text) == FILE_MISSING)
        return advise_game(job, input, NULL);
    sconce_image capture = {0};
    const exit_status status = load_final(job, input->frame, file ? file : own.text, &capture)
                                   ? advise_game(job, input, &capture)
                                   : STATUS_TROUBLE;
    sconce_image_free(&capture);
    return status;
}
