#include "cli/verify_pages.h"

#include "cli/guard.h"
#include "cli/old_pages.h"
#include "cli/own_files.h"
#include "cli/verify_words.h"
#include "report/page.h"

#include <stdlib.h>

static json_t *name_in_folder(const char *file) {
    return report_text(file ? file + folder_length(file) : NULL);
}

static bool write_page(const capture_page *page, json_t *data) {
    const page_set *set = page->set;
    data = report_with(data, "unchecked", json_incref(page->unchecked));
    data = report_with(data, "warnings", json_incref(page->warnings));
    data = report_with(data, "hint", report_text(set->hint));
    data = report_with(data, "time", report_number(page->time));
    data = report_with(data, "command", typed_command());
    data = report_with(data, "strict", json_boolean(set->strict));
    data = report_with(data, "index", name_in_folder(set->folder ? set->index.text : NULL));
    sconce_error error;
    return succeeded(report_write_verdict_page(page->file, data, &error), &error);
}

static void add_to_index(const capture_page *page, bool was_written, json_t *entry) {
    entry = report_with(entry, "unchecked", json_incref(page->unchecked));
    entry = report_with(entry, "page", name_in_folder(was_written ? page->file : NULL));
    list_in_turn(&page->set->entries, entry);
}

bool write_verdict_page(capture_page *page, const report_verdict *result) {
    if (!page->file)
        return true;
    json_t *data = report_with(report_verdict_page_data(result), "rows", verdict_rows(result));
    page->has_failed = !write_page(page, data);
    if (!page->has_failed && page->set->folder)
        add_to_index(page, true, report_verdict_index_entry(result));
    return !page->has_failed;
}

/* A scene that did not load cannot say which images are its own, so a file that is named unlike a
 * page might be one of them. Such a file is replaced only if it is an old page. */
void write_trouble_page(const capture_page *page, const char *scene, const char *capture,
                        bool scene_loaded) {
    if (!page->file || any_was_refused())
        return;
    json_t *data = report_trouble_data(scene, capture, last_complaint());
    bool was_written = false;
    if (!page->has_failed && (scene_loaded || has_suffix(page->file, ".html")))
        was_written = write_page(page, json_copy(data));
    else
        withdraw_page(page->file, last_complaint());
    if (page->set->folder)
        add_to_index(page, was_written, json_incref(data));
    json_decref(data);
}

static bool has_capture_named(const capture_list *list, const char *name) {
    for (int32_t scene = 0; scene < list->run.scenes.count; scene++)
        for (const listed_capture *each = first_capture(list, scene); each; each = each->next)
            if (strcmp(each->name, name) == 0)
                return true;
    return false;
}

#define INDEX_OF_SHARD "index.%d-of-%d.html"

bool declare_index(page_set *pages, const capture_list *list) {
    if (!pages->folder)
        return true;
    const shard part = list->run.part;
    const char *name = has_capture_named(list, "index") ? "index.all.html" : "index.html";
    return (part.count > 1 ? make_output_path(&pages->index, pages->folder, INDEX_OF_SHARD,
                                              part.first + 1, part.count)
                           : make_output_path(&pages->index, pages->folder, "%s", name)) &&
           will_write_chosen(pages->index.text);
}

static bool is_index_of_some_shard(const char *name, shard part) {
    const char *dot = strchr(name, '.');
    const int32_t number = (int32_t)strtol(dot + 1, NULL, 10);
    path expected;
    return part.count > 1 && make_path(&expected, INDEX_OF_SHARD, number, part.count) &&
           strcmp(name, expected.text) == 0;
}

/* A run over folders writes an index, and pages that link to it. A page of any other kind was asked
 * for by name, and is none of this run's business. */
static bool withdraw_if_of_a_folder_run(const char *file) {
    char *html = read_old_text(file);
    json_t *data = html ? report_read_page_data(html) : NULL;
    const bool is_of_folder_run =
        json_object_get(data, "entries") || json_is_string(json_object_get(data, "index"));
    json_decref(data);
    free(html);
    if (!is_of_folder_run)
        return true;
    if (is_missing_or_ours(file))
        return withdraw_page(file,
                             "The last run did not find what this page was about: it has been "
                             "deleted or renamed.");
    warn("%s is from an earlier run; it stays, as it has been changed", file);
    return true;
}

static bool is_html(const char *name) {
    return has_suffix(name, ".html");
}

/* `current` has a key for each page that some shard or stage still has a capture for. */
static bool withdraw_orphans(const page_set *pages, shard part, const json_t *current) {
    folder_listing names;
    bool withdrawn = list_folder(pages->folder, is_html, &names);
    for (int32_t i = 0; withdrawn && i < names.count; i++) {
        const char *name = names.names[i];
        const path stem = stem_of(name);
        path file;
        withdrawn =
            json_object_get(current, stem.text) || is_index_of_some_shard(name, part) ||
            (join_path(&file, pages->folder, name) && withdraw_if_of_a_folder_run(file.text));
    }
    sconce_listing_free(&names);
    return withdrawn;
}

bool withdraw_old_pages(const page_set *pages, const capture_list *list) {
    if (!pages->folder || sconce_file_kind(pages->folder) != FILE_FOLDER)
        return true;
    const folder_run *run = &list->run;
    json_t *current = json_object();
    bool withdrawn = withdraw_old_page(pages->index.text);
    for (int32_t scene = 0; scene < run->scenes.count; scene++)
        for (const listed_capture *each = first_capture(list, scene); withdrawn && each;
             each = each->next) {
            path file;
            withdrawn = json_object_set_new_nocheck(current, each->name, json_true()) == 0 ||
                        REFUSE("out of memory");
            if (withdrawn && each->is_selected && shard_has(run->part, scene))
                withdrawn = make_output_path(&file, pages->folder, "%s.html", each->name) &&
                            withdraw_old_page(file.text);
        }
    withdrawn = withdrawn && withdraw_orphans(pages, run->part, current);
    json_decref(current);
    return withdrawn;
}

bool write_index(const page_set *pages, const folder_run *run, json_t *scenes_without_capture) {
    if (!pages->folder)
        return true;
    /* clang-format off */
    json_t *data = json_pack("{so so so sO sO sO? sO? sb}",
        "command", typed_command(),
        "scenes", report_text(run->scene_folder),
        "captures", report_text(run->picture_folder),
        "entries", pages->entries,
        "without_capture", scenes_without_capture,
        "complaints", all_complaints(),
        "unchecked", all_unchecked(),
        "strict", pages->strict);
    /* clang-format on */
    sconce_error error;
    return succeeded(report_write_verdict_index(pages->index.text, data, &error), &error);
}
