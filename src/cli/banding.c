#include "report/banding.h"
#include "cli/banding_request.h"
#include "cli/commands.h"
#include "cli/layer_flag.h"
#include "cli/old_pages.h"

#include <sconce/file.h>

#include <stdio.h>

static const command_help HELP = {
    .name = "sconce banding",
    .usage = "FRAME|SCENE [CAPTURE] [--max-step N] [--max-clipped PERCENT] [--report OUT.html]",
    .about =
        "Measures the bands and the clipping of a scene's light buffer against ideal light,\n"
        "tries other scales and formats, and recommends one. A limit that is given is also a\n"
        "check: past it, the exit status is 1.\n"
        "With a capture, measures the bands in that picture instead, and says which step made\n"
        "them: the light buffer, a light's image, or the 8-bit output.\n"
        "With a game's frame, measures its capture, and says what to change in its engine.\n",
    .examples = "  sconce banding frames/cave --report bands.html\n"
                "  sconce banding scenes/dungeon.json --report banding.html\n"
                "  sconce banding scenes/dungeon.json --light-scale 8 --max-step 4 --json\n"
                "  sconce banding scenes/dungeon.json golden/dungeon.final.png --map bands.png\n",
    .least_operands = 1,
    .most_operands = 2};

static sconce_banding_limits limits_of(const banding_request *job) {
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

static bool describe(const banding_report *report) {
    json_t *words = report_banding_words(report), *advice = report_banding_advice(report);
    const bool worded = words && advice;
    if (worded) {
        const sconce_light_buffer buffer = report->figures->own.buffer;
        say("%s: %s at scale %g%s", report->scene, sconce_format_name(buffer.format), buffer.scale,
            buffer.dither ? ", dithered" : "");
        print_banding_words(words);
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

static json_t *failures_of(const banding_request *job, const banding_report *report) {
    const sconce_banding_trial *own = &report->figures->own;
    /* A buffer that holds no light clips none, so that fault fails either check. */
    const bool is_faulty = job->max_step >= 0
                               ? own->fault != SCONCE_BUFFER_SOUND
                               : job->max_clipped >= 0 && own->fault == SCONCE_BUFFER_LOSES_LIGHT;
    json_t *failures = is_faulty ? json_pack("[o]", report_fault_words(report)) : json_array();
    failures = with_step_failure(failures, job, own->max_step);
    if (job->max_clipped < 0 || own->unclipped)
        return failures;
    return report_append(
        failures, json_sprintf("%.3g%% of pixels clip, which is past --max-clipped %g",
                               percent_of_frame(report, own->clipped_pixels), job->max_clipped));
}

static exit_status present(const banding_request *job, const banding_report *report,
                           json_t *failures) {
    sconce_error error;
    if ((job->page &&
         !report_banding_page(job->page, report, notes_for_page(job, failures), &error)) ||
        (job->map && !save_map(job->map, report, &error)))
        return TROUBLE("%s", error.message);
    const exit_status status = json_array_size(failures) ? STATUS_FAILED : STATUS_PASSED;
    if (job->json)
        return say_with_pass(report_banding_json(report), status);
    if (!describe(report))
        return STATUS_TROUBLE;
    print_failures(failures);
    return status;
}

static exit_status measure(const banding_request *job, const scene_input *input) {
    banding_report report = {input->path, input->frame, &job->scene.options, limits_of(job),
                             .is_of_game =
                                 sconce_scene_game(input->scene).engine != SCONCE_ENGINE_NONE};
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
    json_t *failures = failures_of(job, &report);
    const exit_status status =
        failures ? present(job, &report, failures) : TROUBLE("out of memory");
    json_decref(failures);
    sconce_banding_free(figures);
    return status;
}

/* A flag that would do nothing is refused, so that nobody takes it for a check. */
static bool check_flags(const banding_request *job, const char *capture) {
    if (!capture)
        return !adjusts_anything(&job->capture) ||
               REFUSE("--crop, --capture-scale and --flip-y need a capture");
    return job->max_clipped < 0 ||
           REFUSE("--max-clipped is for the scene's own light buffer; leave it or the capture out");
}

static exit_status measure_as_asked(const banding_request *job, const scene_input *input,
                                    const char *capture) {
    const bool asks_of_buffer =
        job->max_clipped >= 0 || job->scene.light_scale > 0 || job->scene.light_format >= 0;
    if (sconce_scene_game(input->scene).engine && !job->as_scene && !asks_of_buffer)
        return measure_game(job, input, capture);
    return capture ? measure_capture(job, input, capture) : measure(job, input);
}

exit_status run_banding(int argc, char **argv) {
    banding_request job = {.scene = no_scene_flags(), .max_step = -1, .max_clipped = -1};
    const flag flags[] = {
        {"max-step", "N", &AS_COUNT, &job.max_step, "allow band edges of N codes (default 4)"},
        {"max-clipped", "PERCENT", &AS_PERCENT, &job.max_clipped,
         "allow this share of pixels to clip (default 0.1)"},
        {"report", "OUT.html", &AS_OUTPUT, &job.page, "write a page with pictures and charts"},
        {"map", "OUT.png", &AS_OUTPUT, &job.map, "draw band edges and clipping"},
        LAYER_FLAG(&job.layer_name, "measure this layer alone"),
        {"as-scene", NULL, &AS_SWITCH, &job.as_scene, "measure a game's frame as any other scene"},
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
        status = measure_as_asked(&job, &input, capture);
    close_scene(&input);
    return status;
}
