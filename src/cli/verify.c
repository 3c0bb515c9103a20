#include "cli/commands.h"
#include "cli/guard.h"
#include "cli/layer_flag.h"
#include "cli/old_pages.h"
#include "cli/verify_run.h"

static const command_help HELP = {
    .name = "sconce verify",
    .usage = "FOLDER | SCENE CAPTURE.png | SCENES_DIR CAPTURES_DIR",
    .about =
        "Checks that a GPU's picture is within what a correct GPU may produce, and names the\n"
        "mistake if it is not. Given two folders, it checks every NAME.STAGE.png and\n"
        "NAME@TIME.STAGE.png, and --diff and --report name folders. One FOLDER is a frame\n"
        "that an engine's exporter saved (see 'sconce engine'), a folder of those at any\n"
        "depth, or the frame.tar that a page downloads.\n\n"
        "By default a capture must fit one of the profiles of real drivers, from tight to\n"
        "phone. The profile spec is all that the specifications allow, and\n"
        "forward is for engines with no light buffer. Flags win over a scene's own \"verify\".\n",
    .examples =
        "  sconce verify frame\n"
        "  sconce verify scenes/dungeon.json capture.png --report report.html\n"
        "  sconce verify lights.json final.png --diffuse diffuse.png --flip-y --adjust-diffuse\n"
        "  sconce verify scenes captures --strict --json\n",
    .least_operands = 1,
    .most_operands = 2};

static bool parse_stage(const char *text, void *target) {
    capture_list *list = target;
    list->stage_given = true;
    return AS_STAGE.parse(text, &list->stage);
}

static const flag_type AS_GIVEN_STAGE = {parse_stage, "final, light, diffuse or normals"};

static bool is_folder(const char *name) {
    return name && sconce_file_kind(name) == FILE_FOLDER;
}

static void warn_of_passed_over(const frame_search *found, json_t **warnings) {
    path folder;
    for (int32_t i = 0; i < found->passed_over.count; i++)
        if (join_path(&folder, found->top, found->passed_over.names[i]))
            warn_unchecked(warnings, "%s was not checked: it holds no frame", folder.text);
}

static exit_status verify_lone_frame(verify_run *job, const frame_search *found) {
    const char *folder = found->top;
    if (job->list.run.part.count)
        return TROUBLE("--shard goes with folders of scenes or of frames, and %s is one frame",
                       folder);
    warn_of_passed_over(found, &job->common_warnings);
    path scene, capture;
    return join_path(&scene, folder, FRAME_SCENE) && join_path(&capture, folder, FRAME_CAPTURE)
               ? verify_one(job, scene.text, capture.text)
               : STATUS_TROUBLE;
}

/* The folder may have gained or lost frames since the last run. So whether the report is one page
 * or a folder of them, it is brought up to date, even if nothing can be judged. */
static exit_status verify_exported(verify_run *job, const char *folder) {
    job->is_exported = true;
    job->list.run.noun = "frames";
    job->list.run.scene_folder = job->list.run.picture_folder = folder;
    frame_search found = {.top = folder, .outputs = {job->diff, job->report}};
    const bool is_found = find_frames(&found);
    const bool is_lone_frame =
        is_found && found.frames.count == 1 && !found.emptied.count && !*found.frames.names[0];
    exit_status status = STATUS_TROUBLE;
    if (is_lone_frame && !is_folder(job->report)) {
        status = verify_lone_frame(job, &found);
    } else if (job->report && sconce_file_kind(job->report) == FILE_REGULAR) {
        if (is_found)
            complain("%s holds several frames, so --report needs a folder, and %s is a file",
                     folder, job->report);
        if (will_write(job->report))
            withdraw_page(job->report, last_complaint());
    } else if (is_found || is_folder(job->report)) {
        if (job->list.run.part.first == 0 && is_found)
            warn_of_passed_over(&found, NULL);
        status = verify_all(job, is_found && list_exported_frames(&job->list, &found));
    }
    free_frame_search(&found);
    return status;
}

/* Whether the two operands are a frame's folder and one capture, and not two folders. */
static bool is_picture_of_frame(const char *folder, const char *capture) {
    path scene;
    return (sconce_file_kind(capture) == FILE_REGULAR || has_suffix(capture, ".png")) &&
           !is_folder(capture) && join_path(&scene, folder, FRAME_SCENE) &&
           sconce_file_kind(scene.text) == FILE_REGULAR;
}

static exit_status verify_pair(verify_run *job, const char *scenes, const char *captures) {
    /* A folder of scenes that is gone must still bring its pages up to date. */
    if ((is_folder(scenes) && !is_picture_of_frame(scenes, captures)) ||
        (sconce_file_kind(scenes) == FILE_MISSING &&
         (is_folder(captures) || is_folder(job->report)))) {
        job->list.run.noun = "scenes";
        job->list.run.scene_folder = scenes;
        job->list.run.picture_folder = captures;
        return verify_all(job, list_folder_of_captures(&job->list));
    }
    if (job->list.run.part.count)
        return TROUBLE("--shard goes with folders of scenes or of frames");
    return verify_one(job, scenes, captures);
}

static exit_status verify(verify_run *job, char **operands) {
    job->list.captured_diffuse = job->shared.captured_diffuse;
    job->pages.strict = job->strict;
    job->pages.entries = json_array();
    job->common_warnings = json_array();
    job->results = json_array();
    job->without_capture = json_array();
    const exit_status status = operands[1] ? verify_pair(job, operands[0], operands[1])
                                           : verify_exported(job, operands[0]);
    json_decref(job->pages.entries);
    json_decref(job->common_warnings);
    json_decref(job->results);
    json_decref(job->without_capture);
    free_capture_list(&job->list);
    return status;
}

exit_status run_verify(int argc, char **argv) {
    scene_flags given = no_scene_flags();
    verify_run job = {.shared.judging = no_judging_flags(),
                      .list = {.run.flags = &given, .stage = SCONCE_STAGE_FINAL}};
    capture_check *check = &job.shared;
    bool adjust_diffuse = false;
    const flag flags[] = {
        {"stage", "STAGE", &AS_GIVEN_STAGE, &job.list,
         "what it shows (default: as named, or final)"},
        LAYER_FLAG(&check->judging.layer_name, "whose diffuse or light stage it is (default main)"),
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
        {"diff", "OUT.png", &AS_DESTINATION, &job.diff,
         "draw the reference, the capture and what is outside"},
        {"report", "OUT.html", &AS_DESTINATION, &job.report,
         "write a page with those and the verdict"},
        CAPTURE_FLAGS(&check->capture),
        {"adjust-diffuse", NULL, &AS_SWITCH, &adjust_diffuse, "apply those three to --diffuse too"},
        {"captured-diffuse", NULL, &AS_SWITCH, &check->captured_diffuse,
         "take NAME.diffuse.png as the diffuse buffer"},
        SHARD_FLAG(&job.list.run.part, "folder"),
        STRICT_FLAG(&job.strict),
        SCENE_FLAGS(&given),
        JSON_FLAG(&job.json),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    if (adjust_diffuse && !given.diffuse)
        return TROUBLE("--adjust-diffuse goes with --diffuse IN.png");
    if (check->captured_diffuse && given.diffuse)
        return TROUBLE("--captured-diffuse and --diffuse both give the diffuse buffer; pass one");
    given.diffuse_adjustment = adjust_diffuse ? &check->capture : NULL;
    char hint[LONGEST_LINE];
    if (given.diffuse && !adjust_diffuse && adjusts_anything(&check->capture)) {
        snprintf(
            hint, sizeof hint,
            "%s was taken as it is; if it was read back like the capture, pass --adjust-diffuse",
            given.diffuse);
        job.pages.hint = hint;
    }
    const exit_status status = verify(&job, operands);
    if (status != STATUS_PASSED && job.pages.hint)
        warn("%s", job.pages.hint);
    return status;
}
