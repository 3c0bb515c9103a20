#include "cli/verify_run.h"

#include "cli/guard.h"
#include "cli/old_pages.h"

/* A check, and the names and the page that it points to. */
typedef struct named_check {
    capture_check check;
    capture_page page;
    path diff, report;
} named_check;

/* For one capture, *file is the name that the user typed. In a run over folders that name is a
 * folder, and *file is a name in it, which is kept in `room`. */
static bool name_output(const char *typed, const listed_capture *capture, const char *suffix,
                        path *room, const char **file) {
    *file = typed && capture->name ? room->text : typed;
    return *file == typed || make_output_path(room, typed, "%s%s", capture->name, suffix);
}

static bool name_check(verify_run *job, const listed_capture *capture, named_check *named) {
    named->page = (capture_page){.set = &job->pages};
    named->check = job->shared;
    named->check.file = capture->file;
    named->check.judging.stage = capture->stage;
    named->check.page = &named->page;
    return name_output(job->diff, capture, ".diff.png", &named->diff, &named->check.diff) &&
           name_output(job->report, capture, ".html", &named->report, &named->page.file);
}

static bool declare_output(const listed_capture *capture, const char *file) {
    return !file || (capture->name ? will_write_chosen(file) : will_write(file));
}

/* A capture that this run leaves to another shard or stage is declared too, to spare it. */
static bool declare_check(verify_run *job, const listed_capture *capture, bool is_in_shard) {
    named_check named;
    return name_check(job, capture, &named) && declare_capture(&named.check) &&
           (!is_in_shard || !capture->is_selected ||
            (declare_output(capture, named.check.diff) &&
             declare_output(capture, named.page.file)));
}

/* How much of a scene its captures test, from least to most. */
typedef enum coverage { COVERS_NOTHING, COVERS_DIFFUSE, COVERS_WHAT_IS_ASKED } coverage;

/* At one time or, for NaN, at any. */
static coverage coverage_at(const verify_run *job, const listed_capture *captures, float time) {
    coverage most = COVERS_NOTHING;
    for (const listed_capture *capture = captures; capture; capture = capture->next) {
        if (!capture->is_selected || (!isnan(time) && capture->time != time))
            continue;
        if (job->list.stage_given || report_shows_light(capture->stage))
            return COVERS_WHAT_IS_ASKED;
        most = COVERS_DIFFUSE;
    }
    return most;
}

/* These two warn of what a scene's captures leave unchecked, and list the same for its pages. */

static void warn_of_missing_captures(const verify_run *job, const scene_input *input,
                                     const listed_capture *captures, json_t **warnings) {
    const coverage overall = coverage_at(job, captures, NAN);
    if (overall == COVERS_DIFFUSE)
        warn_unchecked(
            warnings,
            "%s: no light was tested: only its diffuse stage or its normals have a capture",
            input->path);
    size_t count = 0;
    const float *times = sconce_scene_golden_times(input->scene, &count);
    for (size_t i = 0; i < count; i++) {
        const coverage then = coverage_at(job, captures, times[i]);
        path name;
        if (then < overall && timed_name(input->path, times[i], &name))
            warn_unchecked(
                warnings, "%s: its golden time %g has %s, such as %s/%s.%s.png", input->path,
                times[i], then == COVERS_NOTHING ? "no capture" : "no capture of its light",
                job->list.run.picture_folder, name.text, sconce_stage_name(job->list.stage));
    }
}

static void repeat_exporter_warnings(const scene_input *input, json_t **warnings) {
    for (size_t i = 0; sconce_scene_exporter_warning(input->scene, i); i++)
        warn_unchecked(warnings, "%s: %s", input->path,
                       sconce_scene_exporter_warning(input->scene, i));
}

static exit_status judge_at(float time, const scene_input *input, capture_check *check,
                            json_t **result) {
    sconce_frame *sampled = time == time_of(input->flags) ? NULL : sample_scene(input, time);
    check->input = input;
    check->frame = time == time_of(input->flags) ? input->frame : sampled;
    const exit_status status = check->frame ? verify_capture(check, result) : STATUS_TROUBLE;
    sconce_frame_free(sampled);
    return status;
}

/* If the scene did not open, the capture's page says so. */
static exit_status judge(verify_run *job, const scene_input *input, const listed_capture *capture,
                         json_t *unchecked, json_t *scene_warnings) {
    named_check named;
    if (!name_check(job, capture, &named))
        return STATUS_TROUBLE;
    named.page.time = capture->time;
    named.page.unchecked = unchecked;
    named.page.warnings = json_copy(scene_warnings);
    copy_warnings_to(&named.page.warnings);
    json_t *result = NULL;
    const exit_status status =
        input->frame ? judge_at(capture->time, input, &named.check, job->json ? &result : NULL)
                     : STATUS_TROUBLE;
    if (status == STATUS_TROUBLE)
        write_trouble_page(&named.page, input->path, capture->file, input->scene != NULL);
    else if (job->json)
        list_in_turn(&job->results, result);
    copy_warnings_to(NULL);
    json_decref(named.page.warnings);
    job->checked++;
    job->passed += status == STATUS_PASSED;
    return status;
}

static exit_status fail_for_lack_of_capture(verify_run *job, const char *scene) {
    const path stem = stem_of(scene);
    list_in_turn(&job->without_capture, report_text(scene));
    if (!job->json)
        say("FAIL %s: it has no capture, such as %s/%s.%s.png", scene, job->list.run.picture_folder,
            stem.text, sconce_stage_name(job->list.stage));
    return STATUS_FAILED;
}

/* A folder may hold the normal buffer that a scene is given in place of any maps. */
static bool passes_over(const verify_run *job, const scene_input *input,
                        const listed_capture *capture) {
    if (capture->stage != SCONCE_STAGE_NORMALS || job->list.stage_given ||
        !job->list.run.picture_folder || !input->frame)
        return false;
    sconce_frame sprites = *input->frame;
    sprites.normals = NULL;
    if (sconce_frame_has_normals(&sprites))
        return false;
    warn_unchecked(NULL, "%s was not checked: no sprite of its scene has a normal map",
                   capture->file);
    return true;
}

/* Every form of the command comes through here. */
static exit_status verify_scene(verify_run *job, const char *file, const listed_capture *captures,
                                const scene_flags *flags) {
    scene_input input = {.path = file};
    json_t *scene_warnings = json_array();
    copy_warnings_to(&scene_warnings);
    const bool opened = captures && captures->is_emptied
                            ? REFUSE("%.*s holds no frame; export it again, or delete the folder",
                                     (int)folder_length(file) - 1, file)
                            : open_scene(&input, file, flags);
    copy_warnings_to(NULL);
    json_t *warnings = json_deep_copy(job->common_warnings);
    if (opened &&
        (job->is_exported || sconce_scene_verify_options(input.scene).ignored_by_exporter))
        repeat_exporter_warnings(&input, &warnings);
    if (opened && !job->is_exported && job->list.run.picture_folder)
        warn_of_missing_captures(job, &input, captures, &warnings);
    exit_status status = opened ? STATUS_PASSED : STATUS_TROUBLE;
    for (const listed_capture *capture = captures; capture; capture = capture->next)
        if (capture->is_selected && !passes_over(job, &input, capture))
            status = worse(status, judge(job, &input, capture, warnings, scene_warnings));
    if (opened && coverage_at(job, captures, NAN) == COVERS_NOTHING)
        status = fail_for_lack_of_capture(job, file);
    json_decref(warnings);
    json_decref(scene_warnings);
    close_scene(&input);
    return status;
}

exit_status verify_one(verify_run *job, const char *scene, const char *capture_file) {
    const listed_capture capture = one_capture(&job->list, capture_file);
    scene_flags flags = *job->list.run.flags;
    flags.time = capture.time;
    if (!will_read(scene) || !declare_check(job, &capture, true) ||
        (job->report && !withdraw_old_page(job->report)))
        return STATUS_TROUBLE;
    exit_status status = verify_scene(job, scene, &capture, &flags);
    if (status == STATUS_TROUBLE)
        return status;
    status = apply_strict(job->strict, status);
    return job->json ? say_check_json(json_incref(json_array_get(job->results, 0)), status)
                     : status;
}

static exit_status verify_listed_scene(void *context, int32_t scene,
                                       const sconce_options *options) {
    verify_run *job = context;
    scene_flags flags = *job->list.run.flags;
    flags.options = *options;
    path file;
    return path_of_scene(&job->list.run, scene, &file)
               ? verify_scene(job, file.text, first_capture(&job->list, scene), &flags)
               : STATUS_TROUBLE;
}

static bool declare_checks(verify_run *job) {
    const folder_run *run = &job->list.run;
    for (int32_t scene = 0; scene < run->scenes.count; scene++)
        for (const listed_capture *each = first_capture(&job->list, scene); each; each = each->next)
            if (!declare_check(job, each, shard_has(run->part, scene)))
                return false;
    return true;
}

static exit_status sum_up(const verify_run *job, exit_status status) {
    status = apply_strict(job->strict, status);
    if (job->json)
        return say_check_json(json_pack("{sb sO sO}", "pass", false, "captures", job->results,
                                        "scenes_without_capture", job->without_capture),
                              status);
    say("%d of %d %s pass%s", job->passed, job->checked, job->is_exported ? "frames" : "captures",
        json_array_size(job->without_capture) ? ", but not every scene has one" : "");
    return status;
}

exit_status verify_all(verify_run *job, bool is_listed) {
    folder_run *run = &job->list.run;
    job->pages.folder = job->report;
    /* Loading the scenes may take long, so the old pages go first. Nothing goes if the run is about
     * to be refused. */
    if (!declare_index(&job->pages, &job->list) || !declare_checks(job) ||
        (!any_was_refused() && !withdraw_old_pages(&job->pages, &job->list)))
        return STATUS_TROUBLE;
    /* Without outputs to refuse or stray pictures to find, no scene need be loaded twice. */
    const bool needs_plan = job->diff || job->report || run->pictures.count > 0;
    const bool planned = is_listed && (!needs_plan || plan_scenes(run, NULL, NULL));
    if (!confirm_outputs() || (job->report && !make_folder(job->report)))
        return STATUS_TROUBLE;
    const bool runs = planned && (!job->diff || make_folder(job->diff));
    exit_status status = runs ? run_scenes(run, verify_listed_scene, job) : STATUS_TROUBLE;
    if (!write_index(&job->pages, run, job->without_capture))
        status = STATUS_TROUBLE;
    return runs ? sum_up(job, status) : status;
}
