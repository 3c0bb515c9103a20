#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/scene_input.h"
#include "cli/workloads.h"

#include <sconce/timing.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const command_help HELP = {
    .name = "sconce bench",
    .usage = "[SCENE | --workload NAME]",
    .about = "Times each pass of a scene alone, and the whole frame. With no scene, it runs the\n"
             "standard workloads. A fragment is a pixel of a light's quad that is on screen.\n",
    .examples = "  sconce bench scenes/dungeon.json\n"
                "  sconce bench --threads 1 --isa avx2 --json\n"
                "  sconce bench --workload shadows\n",
    .most_operands = 1};

static const double FRAME_AT_60_HZ_MS = 1000 / 60.0;

typedef struct request {
    scene_flags given;
    float seconds;
    const workload *only; /* NULL for all */
    bool json;
    sconce_options resolved;
    cpu_name cpu;
} request;

static bool parse_workload(const char *text, void *target) {
    for (const workload *recipe = WORKLOADS; recipe < WORKLOADS + WORKLOAD_COUNT; recipe++)
        if (strcmp(text, recipe->name) == 0) {
            *(const workload **)target = recipe;
            return true;
        }
    return false;
}

static const flag_type AS_WORKLOAD = {parse_workload, WORKLOAD_NAMES};

typedef struct result {
    const char *name;
    int32_t width, height;
    size_t lights;
    sconce_timing timing;
    double overdraw, lights_per_second, fragments_per_second, lights_at_60_hz;
    char checksum[17];
} result;

static bool measure(const request *job, const char *name, const sconce_frame *frame, result *out) {
    sconce_error error;
    *out = (result){
        .name = name, .width = frame->width, .height = frame->height, .lights = frame->light_count};
    if (!succeeded(sconce_time_frame(frame, &job->resolved, job->seconds, &out->timing, &error),
                   &error))
        return false;
    const sconce_timing *time = &out->timing;
    const double left_for_lights =
        FRAME_AT_60_HZ_MS - time->diffuse.median - time->composite.median;
    out->overdraw = (double)time->fragments / frame->width / frame->height;
    out->lights_per_second = 1e3 * (double)frame->light_count / time->light.median;
    out->fragments_per_second = 1e3 * (double)time->fragments / time->light.median;
    out->lights_at_60_hz = floor(fmax(left_for_lights, 0) * out->lights_per_second / 1e3);
    snprintf(out->checksum, sizeof out->checksum, "%016" PRIx64, time->checksum);
    return true;
}

static json_t *spread_json(const sconce_duration *time) {
    return json_pack("{sf sf si}", "low_ms", time->low, "high_ms", time->high, "repeats",
                     time->repeats);
}

static json_t *as_json(const request *job, const result *out) {
    const sconce_timing *time = &out->timing;
    /* clang-format off */
    return json_pack("{so so ss si s[ii] sI sI sf so so sI sf sf sf sf s{so so so so} ss}",
        "name", report_text(out->name),
        "cpu", report_text(job->cpu.text),
        "isa", sconce_isa_name(job->resolved.isa),
        "threads", job->resolved.threads,
        "size", out->width, out->height,
        "lights", (json_int_t)out->lights,
        "fragments", (json_int_t)time->fragments,
        "overdraw", out->overdraw,
        "lights_per_second", report_number(out->lights_per_second),
        "fragments_per_second", report_number(out->fragments_per_second),
        "lights_at_60_hz", (json_int_t)out->lights_at_60_hz,
        "diffuse_ms", time->diffuse.median,
        "light_ms", time->light.median,
        "composite_ms", time->composite.median,
        "frame_ms", time->frame.median,
        "spread", "diffuse", spread_json(&time->diffuse), "light", spread_json(&time->light),
            "composite", spread_json(&time->composite), "frame", spread_json(&time->frame),
        "checksum", out->checksum);
    /* clang-format on */
}

static void say_machine(const request *job) {
    say("%s, %s kernel, %d thread%s", job->cpu.text, sconce_isa_name(job->resolved.isa),
        job->resolved.threads, plural(job->resolved.threads));
}

static void say_duration(const char *pass, const sconce_duration *time) {
    say("  %-10s %9.3f ms   80%% of %d repeats within %.3f to %.3f", pass, time->median,
        time->repeats, time->low, time->high);
}

static void describe(const result *out) {
    say("%s: %dx%d, %zu light%s, overdraw %.1f, checksum %s", out->name, out->width, out->height,
        out->lights, plural((int64_t)out->lights), out->overdraw, out->checksum);
    say_duration("diffuse", &out->timing.diffuse);
    say_duration("light", &out->timing.light);
    say_duration("composite", &out->timing.composite);
    say_duration("frame", &out->timing.frame);
    say("  %.0f lights and %.0f million fragments a second; %.0f such lights fit in a 60 Hz frame",
        out->lights_per_second, out->fragments_per_second / 1e6, out->lights_at_60_hz);
}

static exit_status bench_scene(const request *job, const char *file) {
    scene_input input;
    result out;
    const bool measured =
        open_scene(&input, file, &job->given) && measure(job, file, input.frame, &out);
    close_scene(&input);
    if (!measured)
        return STATUS_TROUBLE;
    if (job->json)
        return say_json(as_json(job, &out), STATUS_PASSED);
    say_machine(job);
    describe(&out);
    return STATUS_PASSED;
}

static bool measure_workload(const request *job, const workload *recipe, result *out) {
    sconce_frame frame;
    void *memory = make_workload(recipe, &frame);
    override_light_buffer(&job->given, &frame);
    const bool measured =
        (memory || REFUSE("out of memory")) && measure(job, recipe->name, &frame, out);
    free(memory);
    return measured;
}

static exit_status bench_workloads(const request *job) {
    if (job->given.diffuse || !isnan(job->given.time))
        return TROUBLE("--diffuse and --time need a scene");
    const workload *recipes = job->only ? job->only : WORKLOADS;
    const int32_t count = job->only ? 1 : WORKLOAD_COUNT;
    result all[WORKLOAD_COUNT];
    for (int32_t i = 0; i < count; i++) {
        show_count("workloads", i, count);
        if (!measure_workload(job, &recipes[i], &all[i]))
            return STATUS_TROUBLE;
    }
    show_count("workloads", count, count);
    if (job->json) {
        json_t *list = json_array();
        for (int32_t i = 0; i < count; i++)
            list = report_append(list, as_json(job, &all[i]));
        return say_json(json_pack("{ss si so}", "isa", sconce_isa_name(job->resolved.isa),
                                  "threads", job->resolved.threads, "workloads", list),
                        STATUS_PASSED);
    }
    say_machine(job);
    for (int32_t i = 0; i < count; i++)
        describe(&all[i]);
    return STATUS_PASSED;
}

exit_status run_bench(int argc, char **argv) {
    request job = {.given = no_scene_flags(), .seconds = 2};
    const flag flags[] = {{"seconds", "S", &AS_NOT_NEGATIVE, &job.seconds,
                           "the time to spend on a scene (default 2)"},
                          {"workload", "NAME", &AS_WORKLOAD, &job.only, WORKLOAD_NAMES},
                          SCENE_FLAGS(&job.given),
                          JSON_FLAG(&job.json),
                          {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    if (job.only && operands[0])
        return TROUBLE("give a scene or --workload, not both");
    job.resolved = sconce_options_resolve(&job.given.options);
    job.cpu = name_of_cpu();
    return operands[0] ? bench_scene(&job, operands[0]) : bench_workloads(&job);
}
