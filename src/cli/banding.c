#include "report/banding.h"
#include "cli/commands.h"
#include "cli/layer_flag.h"
#include "cli/old_pages.h"
#include "cli/scene_input.h"

#include <sconce/file.h>

#include <stdio.h>

static const command_help HELP = {
    .name = "sconce banding",
    .usage = "SCENE [CAPTURE] [--max-step N] [--max-clipped PERCENT] [--report OUT.html]",
    .about =
        "Measures the bands and the clipping of a scene's light buffer against ideal light,\n"
        "tries other scales and formats, and recommends one. A limit that is given is also a\n"
        "check: past it, the exit status is 1.\n"
        "With a capture, measures the bands in that picture instead, and says which step made\n"
        "them: the light buffer, a light's image, or the 8-bit output.\n",
    .examples = "  sconce banding scenes/dungeon.json --report banding.html\n"
                "  sconce banding scenes/dungeon.json --light-scale 8 --max-step 4 --json\n"
                "  sconce banding scenes/dungeon.json golden/dungeon.final.png --map bands.png\n",
    .least_operands = 1,
    .most_operands = 2};

typedef struct request {
    scene_flags scene;
    capture_flags capture;
    int32_t max_step;  /* negative if not given */
    float max_clipped; /* likewise */
    const char *page, *map;
    const char *layer_name; /* NULL if not given */
    size_t layer;
    bool json;
} request;

static sconce_banding_limits limits_of(const request *job) {
    sconce_banding_limits limits = sconce_banding_limits_default();
    if (job->max_step >= 0)
        limits.max_step = job->max_step;
    if (job->max_clipped >= 0)
        limits.max_clipped_percent = job->max_clipped;
    return limits;
}

static bool save_map(const char *file, const banding_report *report, sconce_error *error) {
    sconce_image map = {0};
    const bool saved =
        report_banding_map(report, &map, error) && sconce_image_save(file, &map, error);
    sconce_image_free(&map);
    return saved;
}

/* A row of the table: the trials of one format, from `first` on. Returns the next row's first. */
static size_t print_steps(const sconce_banding *figures, size_t first) {
    const sconce_format format = figures->sweep[first].buffer.format;
    size_t end = first;
    fprintf(results(), "step, %-8s", sconce_format_name(format));
    for (; end < figures->sweep_count && figures->sweep[end].buffer.format == format; end++) {
        const sconce_banding_trial *tried = &figures->sweep[end];
        fprintf(results(), "%6d%c", tried->max_step,
                is_approved(tried) ? '*'
                : tried->fault     ? '!'
                                   : ' ');
    }
    if (end == first + 1)
        fprintf(results(), " (tried at scale %g alone)", figures->sweep[first].buffer.scale);
    fputc('\n', results());
    return end;
}

static void print_sweep(const banding_report *report) {
    const sconce_banding_trial *sweep = report->figures->sweep;
    size_t scales = 1;
    while (sweep[scales].buffer.format == sweep[0].buffer.format)
        scales++;
    fprintf(results(), "\n%-13s", "scale");
    for (size_t i = 0; i < scales; i++)
        fprintf(results(), "%7g", sweep[i].buffer.scale);
    fprintf(results(), "\n%-13s", "clipped, %");
    for (size_t i = 0; i < scales; i++)
        fprintf(results(), "%7.2f", percent_of_frame(report, sweep[i].clipped_pixels));
    fputc('\n', results());
    for (size_t next = 0; next < report->figures->sweep_count;)
        next = print_steps(report->figures, next);
    fprintf(results(), "* a step within %d output codes and at most %g%% of pixels clipped\n",
            report->limits.max_step, report->limits.max_clipped_percent);
    fputs("! fails whatever its step: too coarse or too small, loses a light, or is saturated\n\n",
          results());
}

static void print_scale(const char *meaning, float scale) {
    if (scale > 0)
        say("%s: %g", meaning, scale);
    else
        say("%s: none", meaning);
}

static void print_words(const json_t *words) {
    for (size_t i = 0; i < json_array_size(words); i++) {
        const json_t *line = json_array_get(words, i);
        say("  %-12s %s", json_string_value(json_array_get(line, 0)),
            json_string_value(json_array_get(line, 1)));
    }
}

static bool describe(const banding_report *report) {
    json_t *words = report_banding_words(report), *advice = report_banding_advice(report);
    const bool worded = words && advice;
    if (worded) {
        const sconce_light_buffer buffer = report->figures->own.buffer;
        say("%s: %s at scale %g%s", report->scene, sconce_format_name(buffer.format), buffer.scale,
            buffer.dither ? ", dithered" : "");
        print_words(words);
        print_sweep(report);
        print_scale("smallest scale within the clipping limit",
                    report->figures->min_scale_unclipped);
        print_scale("highest scale within the step limit", report->figures->max_scale_unbanded);
        say("%s", json_string_value(advice));
    }
    json_decref(words);
    json_decref(advice);
    return worded || REFUSE("out of memory");
}

static bool say_fault(const banding_report *report) {
    json_t *fault = report_fault_words(report);
    if (!fault)
        return REFUSE("out of memory");
    say("FAIL: %s", json_string_value(fault));
    json_decref(fault);
    return true;
}

static exit_status present(const request *job, const banding_report *report) {
    sconce_error error;
    if ((job->page && !report_banding_page(job->page, report, &error)) ||
        (job->map && !save_map(job->map, report, &error)))
        return TROUBLE("%s", error.message);
    const sconce_banding_trial *own = &report->figures->own;
    const bool too_banded = job->max_step >= 0 && own->max_step > job->max_step;
    /* A buffer that holds no light clips none, so that fault fails either check. */
    const bool is_faulty = job->max_step >= 0
                               ? own->fault != SCONCE_BUFFER_SOUND
                               : job->max_clipped >= 0 && own->fault == SCONCE_BUFFER_LOSES_LIGHT;
    const bool too_clipped = job->max_clipped >= 0 && !own->unclipped;
    const exit_status status =
        too_banded || too_clipped || is_faulty ? STATUS_FAILED : STATUS_PASSED;
    if (job->json)
        return say_with_pass(report_banding_json(report), status);
    if (!describe(report) || (is_faulty && !say_fault(report)))
        return STATUS_TROUBLE;
    if (too_banded)
        say("FAIL: a step of %d is past --max-step %d", own->max_step, job->max_step);
    if (too_clipped)
        say("FAIL: %.3g%% of pixels clip, which is past --max-clipped %g",
            percent_of_frame(report, own->clipped_pixels), job->max_clipped);
    return status;
}

static exit_status measure(const request *job, const scene_input *input) {
    banding_report report = {input->path, input->frame, &job->scene.options, limits_of(job), NULL};
    sconce_error error;
    sconce_banding *figures =
        job->layer_name
            ? sconce_banding_measure_layer(report.frame, report.options, job->layer, &report.limits,
                                           &error)
            : sconce_banding_measure(report.frame, report.options, &report.limits, &error);
    if (!figures)
        return TROUBLE("%s: %s", input->path, error.message);
    if (figures->on_white)
        warn("%s: the diffuse buffer is all black, so the lights are judged on white; to judge "
             "them on your art, add a \"background\" or something to \"diffuse\", or pass "
             "--diffuse",
             input->path);
    report.figures = figures;
    const exit_status status = present(job, &report);
    sconce_banding_free(figures);
    return status;
}

static bool describe_capture(const char *file, const sconce_frame *frame,
                             const sconce_capture_banding *figures) {
    json_t *words = report_capture_words(figures), *advice = report_capture_advice(frame, figures);
    const bool worded = words && advice;
    if (worded) {
        say("%s: the cause of its bands is %s", file, sconce_band_cause_name(figures->cause));
        if (frame->layer_count > 0 || frame->emissive)
            say("  %-12s %s, on the pixels that show it alone", "layer",
                sconce_layer_name(frame, figures->layer));
        print_words(words);
        say("%s", json_string_value(advice));
    }
    json_decref(words);
    json_decref(advice);
    return worded || REFUSE("out of memory");
}

/* The capture becomes the map. */
static exit_status present_capture(const request *job, const sconce_frame *frame, const char *file,
                                   const sconce_image *capture,
                                   const sconce_capture_banding *figures) {
    sconce_error error;
    if (job->map) {
        report_paint_marks(figures->marks, capture);
        if (!sconce_image_save(job->map, capture, &error))
            return TROUBLE("%s", error.message);
    }
    const bool too_banded = job->max_step >= 0 && figures->max_step > job->max_step;
    const bool too_coarse =
        job->max_step >= 0 && figures->too_coarse && figures->max_error > job->max_step;
    const exit_status status = too_banded || too_coarse ? STATUS_FAILED : STATUS_PASSED;
    if (job->json)
        return say_with_pass(report_capture_json(frame, figures), status);
    if (!describe_capture(file, frame, figures))
        return STATUS_TROUBLE;
    if (too_coarse)
        say("FAIL: rounding leaves the capture up to %d output codes off", figures->max_error);
    if (too_banded)
        say("FAIL: a step of %d is past --max-step %d", figures->max_step, job->max_step);
    return status;
}

static exit_status measure_picture(const request *job, const scene_input *input, const char *file,
                                   const sconce_image *capture) {
    const sconce_frame *frame = input->frame;
    if (!has_size(capture, (sconce_size){frame->width, frame->height})) {
        const size_advice advice =
            explain_stage_size(capture, &job->capture, frame, SCONCE_STAGE_FINAL);
        return TROUBLE("%s: it is %s", file, advice.text);
    }
    sconce_error error;
    sconce_capture_banding *figures =
        job->layer_name
            ? sconce_banding_measure_captured_layer(frame, &job->scene.options, job->layer, capture,
                                                    &error)
            : sconce_banding_measure_capture(frame, &job->scene.options, capture, &error);
    const exit_status status = figures
                                   ? present_capture(job, frame, file, capture, figures)
                                   : TROUBLE("%s with %s: %s", input->path, file, error.message);
    sconce_capture_banding_free(figures);
    return status;
}

static exit_status measure_capture(const request *job, const scene_input *input, const char *file) {
    sconce_image capture = {0};
    const exit_status status = load_capture(file, &job->capture, &capture)
                                   ? measure_picture(job, input, file, &capture)
                                   : STATUS_TROUBLE;
    sconce_image_free(&capture);
    return status;
}

/* A flag that would do nothing is refused, so that nobody takes it for a check. */
static bool check_flags(const request *job, const char *capture) {
    if (!capture)
        return !adjusts_anything(&job->capture) ||
               REFUSE("--crop, --capture-scale and --flip-y need a capture");
    if (job->page || job->max_clipped >= 0)
        return REFUSE("%s is for the scene's own light buffer; leave it or the capture out",
                      job->page ? "--report" : "--max-clipped");
    return true;
}

exit_status run_banding(int argc, char **argv) {
    request job = {.scene = no_scene_flags(), .max_step = -1, .max_clipped = -1};
    const flag flags[] = {
        {"max-step", "N", &AS_COUNT, &job.max_step, "allow band edges of N codes (default 4)"},
        {"max-clipped", "PERCENT", &AS_PERCENT, &job.max_clipped,
         "allow this share of pixels to clip (default 0.1)"},
        {"report", "OUT.html", &AS_OUTPUT, &job.page, "write a page with pictures and charts"},
        {"map", "OUT.png", &AS_OUTPUT, &job.map, "draw band edges and clipping"},
        LAYER_FLAG(&job.layer_name, "measure this layer alone"),
        CAPTURE_FLAGS(&job.capture),
        SCENE_FLAGS(&job.scene),
        JSON_FLAG(&job.json),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    const char *capture = operands[1];
    if (!check_flags(&job, capture) || (job.page && !withdraw_old_page(job.page)))
        return STATUS_TROUBLE;
    scene_input input;
    exit_status status = STATUS_TROUBLE;
    if (open_scene(&input, operands[0], &job.scene) &&
        find_layer(job.layer_name, input.path, input.frame, &job.layer))
        status = capture ? measure_capture(&job, &input, capture) : measure(&job, &input);
    close_scene(&input);
    return status;
}
