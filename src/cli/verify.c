#include "cli/commands.h"
#include "cli/folder_run.h"
#include "cli/guard.h"
#include "cli/verify_capture.h"
#include "cli/verify_exported.h"
#include "cli/verify_pages.h"

#include <string.h>

static const command_help HELP = {
    .name = "sconce verify",
    .usage = "FOLDER | SCENE CAPTURE.png | SCENES_DIR CAPTURES_DIR",
    .about =
        "Checks that a GPU's picture is within what a correct GPU may produce, and names the\n"
        "mistake if it is not. Given two folders, it checks every NAME.STAGE.png and\n"
        "NAME@TIME.STAGE.png, and --diff and --report name folders. One FOLDER is a frame\n"
        "that an engine's exporter saved (see 'sconce engine'), or a folder of those.\n\n"
        "By default a capture must fit one of the profiles tight, coarse, mediump, loose-store,\n"
        "round-once and round-batches. spec is all that the specifications allow, and\n"
        "forward is for engines with no light buffer. Flags win over a scene's own \"verify\".\n",
    .examples =
        "  sconce verify frame\n"
        "  sconce verify scenes/dungeon.json capture.png --report report.html\n"
        "  sconce verify lights.json final.png --diffuse diffuse.png --flip-y --adjust-diffuse\n"
        "  sconce verify scenes captures --strict --json\n",
    .least_operands = 1,
    .most_operands = 2};

typedef struct request {
    capture_check check; /* what all captures share */
    scene_flags given;
    bool stage_given, adjust_diffuse, strict, json;
    bool is_exported; /* the one scene is an exporter's */

    shard part;
    folder_run run;
    json_t *results, *without_capture;
    _Atomic int32_t checked, failed;
} request;

static bool parse_stage(const char *text, void *target) {
    request *job = target;
    job->stage_given = true;
    return AS_STAGE.parse(text, &job->check.judging.stage);
}

static const flag_type AS_GIVEN_STAGE = {parse_stage, "final, light or diffuse"};

/* The capture's name gives its stage and time, unless a flag does. */
static exit_status verify_file(request *job, const char *scene, const char *capture) {
    capture_check check = job->check;
    check.file = capture;
    const picture_name name = read_picture_name(capture);
    if (name.has_stage && !job->stage_given)
        check.judging.stage = name.stage;
    if (name.has_time && isnan(job->given.time))
        job->given.time = name.time;
    scene_input input = {0};
    json_t *result = NULL;
    exit_status status = STATUS_TROUBLE;
    if (declare_check(&check) && open_scene(&input, scene, &job->given)) {
        if (job->is_exported)
            repeat_exporter_warnings(&input);
        check.input = &input;
        check.frame = input.frame;
        status = apply_strict(job->strict, verify_capture(&check, job->json ? &result : NULL));
    }
    if (status == STATUS_TROUBLE && check.report)
        write_trouble_page(check.report, scene, capture, input.scene != NULL);
    close_scene(&input);
    return job->json && status != STATUS_TROUBLE ? say_check_json(result, status) : status;
}

/* A picture in the folder of captures, as one scene sees it. */
typedef struct listed_capture {
    const char *name;
    bool belongs, selected; /* --stage may leave out one that belongs */
    sconce_stage stage;
    float time;
} listed_capture;

static listed_capture capture_at(const request *job, const scene_input *input, int32_t index) {
    listed_capture capture = {.name = sconce_listed_name(&job->run.pictures, index),
                              .time = isnan(job->given.time) ? 0 : job->given.time};
    const picture_name name = read_picture_name(capture.name);
    capture.stage = name.has_stage ? name.stage : job->check.judging.stage;
    capture.belongs =
        has_suffix(capture.name, ".png") && belongs_to(&name, input->path, &capture.time);
    capture.selected =
        capture.belongs && (!job->stage_given || capture.stage == job->check.judging.stage);
    if (job->check.captured_diffuse && capture.stage == SCONCE_STAGE_DIFFUSE)
        capture.selected = false;
    return capture;
}

typedef struct check_files {
    path capture, diff, report;
} check_files;

/* Fills a check, which borrows `files`. */
static bool name_files(const request *job, const listed_capture *capture, check_files *files,
                       capture_check *check) {
    const char *diffs = job->check.diff, *reports = job->check.report;
    const path stem = stem_of(capture->name);
    *check = job->check;
    check->judging.stage = capture->stage;
    check->file = files->capture.text;
    check->diff = diffs ? files->diff.text : NULL;
    check->report = reports ? files->report.text : NULL;
    return make_path(&files->capture, "%s/%s", job->run.picture_folder, capture->name) &&
           (!diffs || make_output_path(&files->diff, diffs, "%s.diff.png", stem.text)) &&
           (!reports || make_output_path(&files->report, reports, "%s.html", stem.text));
}

static bool plan_scene(void *context, const scene_input *input) {
    request *job = context;
    const listed_range own = pictures_named_like(&job->run, input->path);
    for (int32_t i = own.first; i < own.end; i++) {
        const listed_capture capture = capture_at(job, input, i);
        job->run.claimed[i] |= capture.belongs;
        check_files files;
        capture_check check;
        if (capture.selected &&
            !(name_files(job, &capture, &files, &check) && declare_check(&check)))
            return false;
    }
    return true;
}

static exit_status verify_listed(request *job, const scene_input *input,
                                 const listed_capture *capture) {
    check_files files;
    capture_check check;
    json_t *result = NULL;
    sconce_frame *frame = sample_scene(input, capture->time);
    const bool ready = frame && name_files(job, capture, &files, &check) &&
                       (!check.diff || make_folder(job->check.diff)) &&
                       (!check.report || make_folder(job->check.report));
    check.input = input;
    check.frame = frame;
    const exit_status status =
        ready ? verify_capture(&check, job->json ? &result : NULL) : STATUS_TROUBLE;
    if (job->json && status != STATUS_TROUBLE)
        list_in_turn(&job->results, result);
    if (status == STATUS_TROUBLE && job->check.report && name_files(job, capture, &files, &check))
        write_trouble_page(check.report, input->path, check.file, true);
    job->checked++;
    job->failed += status != STATUS_PASSED;
    sconce_frame_free(frame);
    return status;
}

/* How much of a scene its captures test, from least to most. */
typedef enum coverage { COVERS_NOTHING, COVERS_DIFFUSE, COVERS_WHAT_IS_ASKED } coverage;

/* At one time or, for NaN, at any. */
static coverage coverage_at(const request *job, const scene_input *input, float time) {
    coverage most = COVERS_NOTHING;
    const listed_range own = pictures_named_like(&job->run, input->path);
    for (int32_t i = own.first; i < own.end; i++) {
        const listed_capture capture = capture_at(job, input, i);
        if (!capture.selected || (!isnan(time) && capture.time != time))
            continue;
        if (job->stage_given || capture.stage != SCONCE_STAGE_DIFFUSE)
            return COVERS_WHAT_IS_ASKED;
        most = COVERS_DIFFUSE;
    }
    return most;
}

static void warn_of_gaps(const request *job, const scene_input *input) {
    const coverage overall = coverage_at(job, input, NAN);
    if (overall == COVERS_DIFFUSE)
        warn_unchecked("%s: no light was tested: only its diffuse stage has a capture",
                       input->path);
    size_t count = 0;
    const float *times = sconce_scene_golden_times(input->scene, &count);
    for (size_t i = 0; i < count; i++) {
        const coverage then = coverage_at(job, input, times[i]);
        path name;
        if (then < overall && timed_name(input->path, times[i], &name))
            warn_unchecked(
                "%s: its golden time %g has %s, such as %s/%s.%s.png", input->path, times[i],
                then == COVERS_NOTHING ? "no capture" : "no capture of its light",
                job->run.picture_folder, name.text, sconce_stage_name(job->check.judging.stage));
    }
}

static exit_status verify_scene(void *context, const scene_input *input) {
    request *job = context;
    exit_status status = STATUS_PASSED;
    const listed_range own = pictures_named_like(&job->run, input->path);
    for (int32_t i = own.first; i < own.end; i++) {
        const listed_capture capture = capture_at(job, input, i);
        if (capture.selected)
            status = worse(status, verify_listed(job, input, &capture));
    }
    if (coverage_at(job, input, NAN) != COVERS_NOTHING) {
        warn_of_gaps(job, input);
        return status;
    }
    const path scene = stem_of(input->path);
    list_in_turn(&job->without_capture, report_text(input->path));
    if (!job->json)
        say("FAIL %s: it has no capture, such as %s/%s.%s.png", input->path,
            job->run.picture_folder, scene.text, sconce_stage_name(job->check.judging.stage));
    return STATUS_FAILED;
}

static exit_status sum_up(const request *job) {
    const exit_status status = apply_strict(job->strict, job->run.status);
    if (job->json)
        return say_check_json(json_pack("{sb sO sO}", "pass", false, "captures", job->results,
                                        "scenes_without_capture", job->without_capture),
                              status);
    const size_t lacking = json_array_size(job->without_capture);
    say("%d of %d captures pass%s", job->checked - job->failed, job->checked,
        lacking ? ", but not every scene has one" : "");
    return status;
}

static exit_status verify_folders(request *job, const char *scenes, const char *captures) {
    job->results = json_array();
    job->without_capture = json_array();
    const bool opened = open_folder_run(&job->run, scenes, captures, true);
    const page_index index = {.folder = job->check.report,
                              .run = &job->run,
                              .part = job->part,
                              .stage = job->stage_given ? &job->check.judging.stage : NULL,
                              .name_is_taken = is_listed(&job->run.pictures, "index.png"),
                              .strict = job->strict};
    const bool ran =
        opened && declare_index(&index) &&
        for_each_scene(&job->run, job->part, &job->given, plan_scene, verify_scene, job);
    if (!write_index(&index, job->without_capture))
        job->run.status = STATUS_TROUBLE;
    const exit_status status = ran ? sum_up(job) : STATUS_TROUBLE;
    json_decref(job->results);
    json_decref(job->without_capture);
    close_folder_run(&job->run);
    return status;
}

static exit_status verify_exported(request *job, const char *folder) {
    if (sconce_file_kind(folder) == FILE_MISSING)
        return TROUBLE("%s: no such folder", folder);
    if (sconce_file_kind(folder) != FILE_FOLDER)
        return TROUBLE("%s is not a folder; after a scene, name its CAPTURE.png", folder);
    exported_frame frame;
    job->is_exported = find_exported(folder, &frame);
    if (!job->is_exported)
        return verify_all_exported(
            &(exported_run){folder, &job->check, &job->given, job->part, job->strict, job->json});
    if (job->part.count)
        return TROUBLE("--shard goes with folders of scenes or of frames, and %s is one frame",
                       folder);
    return verify_file(job, frame.scene.text, frame.capture.text);
}

exit_status run_verify(int argc, char **argv) {
    request job = {.check = {.judging = no_judging_flags()}, .given = no_scene_flags()};
    capture_check *check = &job.check;
    const flag flags[] = {
        {"stage", "STAGE", &AS_GIVEN_STAGE, &job, "what it shows (default: as named, or final)"},
        {"profile", "NAME", &AS_PROFILE, &check->judging.profile, "demand this profile"},
        {"byte-color", NULL, &AS_SWITCH, &check->judging.byte_color,
         "accept 8-bit vertex colours for lights"},
        {"no-seams", NULL, &AS_SWITCH, &check->judging.no_seams, "fail a capture that has seams"},
        {"shadow-margin", "PIXELS", &AS_NOT_NEGATIVE, &check->judging.shadow_margin,
         "accept anything this near a shadow's edge"},
        {"ignore", "WHERE", &AS_IGNORED, &check->judging.ignore,
         "leave out X,Y,W,H, or where MASK.png is not black"},
        {"min-judged", "PERCENT", &AS_PERCENT, &check->judging.min_judged,
         "a pass must judge this share of lit pixels (default 50)"},
        {"diff", "OUT.png", &AS_DESTINATION, &check->diff,
         "draw the reference, the capture and what is outside"},
        {"report", "OUT.html", &AS_DESTINATION, &check->report,
         "write a page with those and the verdict"},
        CAPTURE_FLAGS(&check->capture),
        {"adjust-diffuse", NULL, &AS_SWITCH, &job.adjust_diffuse,
         "apply those three to --diffuse too"},
        {"captured-diffuse", NULL, &AS_SWITCH, &check->captured_diffuse,
         "take NAME.diffuse.png as the diffuse buffer"},
        SHARD_FLAG(&job.part, "folder"),
        STRICT_FLAG(&job.strict),
        SCENE_FLAGS(&job.given),
        JSON_FLAG(&job.json),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    if (job.adjust_diffuse && !job.given.diffuse)
        return TROUBLE("--adjust-diffuse goes with --diffuse IN.png");
    if (check->captured_diffuse && job.given.diffuse)
        return TROUBLE("--captured-diffuse and --diffuse both give the diffuse buffer; pass one");
    job.given.diffuse_adjustment = job.adjust_diffuse ? &check->capture : NULL;
    const bool folders = operands[1] && sconce_file_kind(operands[0]) == FILE_FOLDER;
    if (!operands[1])
        return verify_exported(&job, operands[0]);
    if (job.part.count && !folders)
        return TROUBLE("--shard goes with folders of scenes or of frames");
    const exit_status status =
        (folders ? verify_folders : verify_file)(&job, operands[0], operands[1]);
    if (status != STATUS_PASSED && job.given.diffuse && !job.adjust_diffuse &&
        adjusts_anything(&check->capture))
        warn("%s was taken as it is; if it was read back like the capture, pass --adjust-diffuse",
             job.given.diffuse);
    return status;
}
