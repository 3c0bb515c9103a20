#include "cli/golden/one_frame.h"

#include "cli/scene_input.h"
#include "report/golden.h"

typedef struct frame_job {
    const golden_request *asked;
    const golden_pair *pair;
    const sconce_options *options;
    path accept, accept_unverified;
    report_golden report;
} frame_job;

/* As a POSIX shell, and PowerShell for all but a quote, reads it. */
static bool quote(const char *word, path *quoted) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@";
    const char *start = *word == '-' ? "./" : "";
    if (!word[strspn(word, plain)])
        return make_path(quoted, "%s%s", start, word);
    path done = {""};
    for (const char *mark; (mark = strchr(word, '\'')); word = mark + 1) {
        if (!make_path(quoted, "%s%.*s'\\''", done.text, (int)(mark - word), word))
            return false;
        done = *quoted;
    }
    return make_path(quoted, "'%s%s%s'", start, done.text, word);
}

static bool name_commands(frame_job *job) {
    path frame, golden, share = {""};
    return quote(job->pair->frame.text, &frame) && quote(job->pair->golden.text, &golden) &&
           (isnan(job->asked->min_judged) ||
            make_path(&share, " --min-judged %g", job->asked->min_judged)) &&
           make_path(&job->accept, "sconce golden update %s %s%s", frame.text, golden.text,
                     share.text) &&
           make_path(&job->accept_unverified, "%s --unverified", job->accept.text);
}

static json_t *error_entry(const frame_job *job) {
    report_golden named = job->report;
    named.accept = NULL;
    return report_golden_absence(&named, "error", last_complaint());
}

static json_t *failed_call(const frame_job *job, const sconce_error *error) {
    if (strstr(error->message, job->pair->golden.text))
        complain("%s", error->message);
    else
        complain("%s: %s", job->pair->frame.text, error->message);
    return error_entry(job);
}

static json_t *with_pictures(const frame_job *job, json_t *entry) {
    if (!job->asked->report || json_is_true(json_object_get(entry, "pass")))
        return entry;
    return report_with(entry, "pictures",
                       report_golden_pictures(sconce_golden_capture(job->report.golden),
                                              job->report.shot->capture));
}

/* No command is offered that would be refused. */
static json_t *entry_of(const frame_job *job, const sconce_golden_result *result) {
    report_golden report = job->report;
    report.result = result;
    if (result->misdrawn)
        report.accept = job->accept_unverified.text;
    else if (result->inconclusive && (job->asked->update || !result->verdict.ignored_pixels))
        report.accept = NULL;
    return with_pictures(job, report_golden_entry(&report));
}

static json_t *update(const frame_job *job) {
    sconce_golden_result result;
    sconce_error error;
    bool written = false;
    if (!sconce_golden_update(job->pair->golden.text, job->report.shot, job->asked->unverified,
                              job->options, &result, &written, &error))
        return failed_call(job, &error);
    if (result.pass && !result.verdict.pass && !result.verdict.inconclusive)
        warn("%s fails verify (%s), so its golden holds only where the art stays the same",
             job->pair->frame.text, result.verdict.cause);
    json_t *entry = report_with(entry_of(job, &result), "written", json_boolean(written));
    sconce_golden_result_free(&result);
    return entry;
}

static json_t *check(frame_job *job) {
    path text;
    if (!join_path(&text, job->pair->golden.text, SCONCE_GOLDEN_FILE))
        return error_entry(job);
    if (sconce_file_kind(text.text) == FILE_MISSING)
        return with_pictures(job,
                             report_golden_absence(&job->report, "no-golden", "it has no golden"));
    sconce_golden_result result = {0};
    sconce_error error;
    sconce_golden *golden = sconce_golden_load(job->pair->golden.text, &error);
    job->report.golden = golden;
    json_t *entry =
        golden && sconce_golden_check(golden, job->report.shot, job->options, &result, &error)
            ? entry_of(job, &result)
            : failed_call(job, &error);
    sconce_golden_result_free(&result);
    sconce_golden_free(golden);
    return entry;
}

static json_t *judge(frame_job *job, const scene_input *input) {
    sconce_shot shot = {input->frame, sconce_scene_capture(input->scene),
                        sconce_scene_verify_options(input->scene),
                        sconce_scene_origin(input->scene)};
    if (!isnan(job->asked->min_judged))
        shot.verify.min_judged = job->asked->min_judged;
    for (size_t i = 0; sconce_scene_exporter_warning(input->scene, i); i++)
        warn_unchecked(NULL, "%s: %s", job->pair->frame.text,
                       sconce_scene_exporter_warning(input->scene, i));
    path file;
    sconce_image capture = {0};
    if (!shot.capture) {
        if (!join_path(&file, job->pair->frame.text, FRAME_CAPTURE) ||
            !load_picture(file.text, &capture))
            return error_entry(job);
        shot.capture = &capture;
    }
    job->report.shot = &shot;
    json_t *entry = job->asked->update ? update(job) : check(job);
    job->report.shot = NULL;
    sconce_image_free(&capture);
    return entry;
}

static json_t *lack_frame(frame_job *job) {
    path reason;
    job->report.accept = NULL;
    return make_path(
               &reason, "there is no frame in %s; capture it, or delete %s", job->pair->frame.text,
               sconce_file_kind(job->pair->golden.text) == FILE_MISSING ? "that folder"
                                                                        : job->pair->golden.text)
               ? report_golden_absence(&job->report, "no-frame", reason.text)
               : error_entry(job);
}

json_t *check_or_update_frame(const golden_request *asked, const golden_pair *pair,
                              const sconce_options *options) {
    frame_job job = {asked, pair, options,
                     .report = {.name = pair->name.text,
                                .frame_path = pair->frame.text,
                                .golden_path = pair->golden.text}};
    job.report.accept = job.accept.text;
    if (!pair->has_frame)
        return lack_frame(&job);
    scene_flags flags = asked->given;
    flags.options = *options;
    scene_input input = {0};
    json_t *entry = name_commands(&job) && open_scene(&input, pair->frame.text, &flags)
                        ? judge(&job, &input)
                        : error_entry(&job);
    close_scene(&input);
    return entry;
}
