/* A run over a game's frames: what is printed, and the page and the JUnit file. */
#include "cli/golden/one_frame.h"
#include "cli/guard.h"
#include "cli/old_pages.h"
#include "cli/own_files.h"
#include "cli/scene_input.h"
#include "report/golden.h"
#include "report/page.h"

#include <stdlib.h>

enum { MOST_CHANGES_PRINTED = 12 };

typedef struct frame_run {
    const golden_request *asked;
    pair_list pairs;
    json_t *entries;
} frame_run;

static const char *text_in(const json_t *entry, const char *key) {
    return json_string_value(json_object_get(entry, key));
}

static bool has_status(const json_t *entry, const char *status) {
    return strcmp(text_in(entry, "status"), status) == 0;
}

static void describe_failure(const json_t *entry, bool is_update) {
    const json_t *reasons = json_object_get(entry, "reasons");
    const size_t changes = json_array_size(json_object_get(entry, "changes"));
    say(is_update ? "FAIL %s: its golden was not written" : "FAIL %s", text_in(entry, "name"));
    for (size_t i = 0; i < json_array_size(reasons); i++)
        if (i < MOST_CHANGES_PRINTED || i >= changes)
            say("  %s", json_string_value(json_array_get(reasons, i)));
        else if (i == MOST_CHANGES_PRINTED)
            say("  and %zu more changes; --report and --json list them all", changes - i);
    if (text_in(entry, "judged"))
        say("  (%s)", text_in(entry, "judged"));
    if (text_in(entry, "accept"))
        say("  To accept it: %s", text_in(entry, "accept"));
}

static void describe(const json_t *entry, bool is_update) {
    if (!has_status(entry, "pass"))
        describe_failure(entry, is_update);
    else if (!is_update)
        say("pass %s: %s", text_in(entry, "name"), text_in(entry, "judged"));
    else if (json_is_true(json_object_get(entry, "written")))
        say("wrote %s: %s", text_in(entry, "golden"), text_in(entry, "judged"));
}

/* An update removes no golden, since its frame may only have been left out of this run. */
static exit_status run_pair(void *context, int32_t index, const sconce_options *options) {
    frame_run *run = context;
    golden_pair pair;
    if (!pair_at(&run->pairs, index, &pair))
        return STATUS_TROUBLE;
    if (run->asked->update && !pair.has_frame) {
        warn_unchecked(NULL, "there is no frame in %s; if it is gone for good, delete %s",
                       pair.frame.text, pair.golden.text);
        return STATUS_PASSED;
    }
    json_t *entry = check_or_update_frame(run->asked, &pair, options);
    if (!entry)
        return TROUBLE("out of memory");
    const exit_status status = has_status(entry, "pass")    ? STATUS_PASSED
                               : has_status(entry, "error") ? STATUS_TROUBLE
                                                            : STATUS_FAILED;
    if (status != STATUS_TROUBLE && !run->asked->json)
        describe(entry, run->asked->update);
    list_in_turn(&run->entries, entry);
    return status;
}

/* An earlier run's result is surely no input. */
static bool might_be_input(const char *output) {
    char *text = output ? read_old_text(output) : NULL;
    const bool might = text && !report_find_page_data(text) && !report_is_junit(text);
    free(text);
    return might;
}

/* A golden's text is a scene too. One that does not load will be complained of in its turn. */
static bool declare_files_of(const char *scene_file) {
    sconce_error error = {0};
    const scene_input input = {.path = scene_file, .scene = sconce_scene_load(scene_file, &error)};
    const bool declared =
        input.scene ? declare_scene(&input) : succeeded(error.code != SCONCE_ERROR_MEMORY, &error);
    sconce_scene_free(input.scene);
    return declared;
}

/* The library guards a golden's own files. This keeps the run's other outputs off them, and off the
 * frames'. To list their pictures takes long, so that is done only if one may be in the way. */
static bool declare_pairs(const frame_run *run) {
    const bool lists_pictures =
        might_be_input(run->asked->report) || might_be_input(run->asked->junit);
    for (int32_t i = 0; i < count_pairs(&run->pairs); i++) {
        golden_pair pair;
        path scene, capture, text;
        if (!pair_at(&run->pairs, i, &pair) || !join_path(&scene, pair.frame.text, FRAME_SCENE) ||
            !join_path(&capture, pair.frame.text, FRAME_CAPTURE) ||
            !join_path(&text, pair.golden.text, SCONCE_GOLDEN_FILE) || !will_read(scene.text) ||
            !will_read(capture.text) || !(run->asked->update ? may_write : will_read)(text.text) ||
            (lists_pictures && (!declare_files_of(scene.text) || !declare_files_of(text.text))))
            return false;
    }
    return true;
}

static bool is_reason_of_entry(const json_t *entries, const json_t *line) {
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (json_equal(json_array_get(json_object_get(json_array_get(entries, i), "reasons"), 0),
                       line))
            return true;
    return false;
}

/* What went wrong besides the frames, so that no failed run looks like a pass. */
static json_t *errors_of_run(const frame_run *run) {
    json_t *errors = json_array();
    for (size_t i = 0; i < json_array_size(all_complaints()); i++) {
        json_t *line = json_array_get(all_complaints(), i);
        if (!is_reason_of_entry(run->entries, line))
            errors = report_append(errors, json_incref(line));
    }
    if (run->asked->strict && json_array_size(all_unchecked()))
        errors = report_append(errors, json_string("--strict fails on what was not checked"));
    return errors;
}

/* An old result must never stand for this run, however it ends. */
static bool withdraw_old_results(const golden_request *asked) {
    if (asked->junit && !sconce_names_open_file(asked->junit) && !might_be_input(asked->junit))
        sconce_remove_file(asked->junit);
    return !asked->report || withdraw_old_page(asked->report);
}

static exit_status write_results(const frame_run *run, exit_status status) {
    const golden_request *asked = run->asked;
    if (!asked->report && !asked->junit)
        return status;
    json_t *results = json_pack("{sb sO so so so}", "pass", status == STATUS_PASSED, "frames",
                                run->entries, "errors", errors_of_run(run), "unchecked",
                                all_unchecked() ? json_incref(all_unchecked()) : json_array(),
                                "command", typed_command());
    sconce_error error;
    const bool written =
        (!asked->report ||
         succeeded(report_write_golden_page(asked->report, results, &error), &error)) &&
        (!asked->junit || succeeded(report_write_junit(asked->junit, results, &error), &error));
    json_decref(results);
    return written ? status : STATUS_TROUBLE;
}

static exit_status sum_up(const frame_run *run, exit_status status) {
    const size_t count = json_array_size(run->entries);
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        json_t *entry = json_array_get(run->entries, i);
        json_object_del(entry, "pictures");
        done += json_is_true(json_object_get(entry, run->asked->update ? "written" : "pass"));
    }
    if (run->asked->json)
        return say_check_json(json_pack("{sb sO}", "pass", false, "frames", run->entries), status);
    say(run->asked->update ? "%zu of %zu goldens written" : "%zu of %zu frames hold", done, count);
    return status;
}

static exit_status run_pairs(frame_run *run) {
    const golden_request *asked = run->asked;
    for (int32_t i = 0; asked->part.first == 0 && i < run->pairs.found.passed_over.count; i++)
        warn_unchecked(NULL, "%s/%s holds no frame", asked->source,
                       run->pairs.found.passed_over.names[i]);
    const task_list tasks = {.noun = "frames",
                             .count = count_pairs(&run->pairs),
                             .part = asked->part,
                             .may_differ_in_cost = true,
                             .task = run_pair,
                             .context = run};
    const exit_status status = run_tasks(&tasks, &asked->given.options);
    return run->entries ? apply_strict(asked->strict, status) : TROUBLE("out of memory");
}

exit_status keep_goldens_of_frames(const golden_request *asked) {
    frame_run run = {asked, {.asked = asked}, json_array()};
    const bool is_listed = list_pairs(&run.pairs) && declare_pairs(&run);
    exit_status status = STATUS_TROUBLE;
    if (confirm_outputs() && withdraw_old_results(asked)) {
        status = is_listed ? run_pairs(&run) : STATUS_TROUBLE;
        if (!any_was_refused())
            status = write_results(&run, status);
        if (is_listed)
            status = sum_up(&run, status);
    }
    json_decref(run.entries);
    free_pair_list(&run.pairs);
    return status;
}
