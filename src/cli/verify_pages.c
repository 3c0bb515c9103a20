#include "cli/verify_pages.h"

#include "cli/guard.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_PAGE = 1 << 30 };

/* A process runs one command. Each path is empty until there is one. */
static path index_file;
static json_t *entries; /* of the index */
static _Thread_local path last_page;

static const char *name_in_folder(const char *file) {
    const char *slash = strrchr(file, '/');
    return slash ? slash + 1 : file;
}

/* Gives an object one more key, or releases both and returns NULL. */
static json_t *with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static bool write_page(const char *file, const char *capture, json_t *data) {
    const bool is_warned_of = capture && strncmp(last_unchecked(), capture, strlen(capture)) == 0;
    data = with(data, "unchecked", report_text(is_warned_of ? last_unchecked() : NULL));
    data =
        with(data, "index", report_text(*index_file.text ? name_in_folder(index_file.text) : NULL));
    sconce_error error;
    return succeeded(report_write_verdict_page(file, data, &error), &error);
}

static void add_entry(const char *page, json_t *entry) {
    list_in_turn(&entries, with(entry, "page", report_text(page ? name_in_folder(page) : NULL)));
}

bool write_verdict_page(const char *file, const report_verdict *result) {
    if (!make_path(&last_page, "%s", file) ||
        !write_page(file, result->capture_path, report_verdict_page_data(result)))
        return false;
    if (*index_file.text)
        add_entry(file, report_verdict_index_entry(result));
    return true;
}

static bool is_html(const char *name) {
    return has_suffix(name, ".html");
}

static bool is_verdict_page(const char *file) {
    uint64_t size = 0;
    uint8_t *text = sconce_read_whole_file(file, LARGEST_PAGE, &size);
    const bool is_page = text && report_is_verdict_page((const char *)text);
    free(text);
    return is_page;
}

void write_trouble_page(const char *file, const char *scene, const char *capture,
                        bool scene_loaded) {
    json_t *data = report_trouble_data(scene, capture, last_complaint());
    const bool has_just_failed = strcmp(file, last_page.text) == 0;
    const bool written = !has_just_failed && !any_was_refused() &&
                         (scene_loaded || is_html(file) || is_verdict_page(file)) &&
                         write_page(file, NULL, json_copy(data));
    if (*index_file.text)
        add_entry(written ? file : NULL, json_incref(data));
    json_decref(data);
}

static bool name_index(const page_index *index, path *file) {
    if (index->part.count > 1)
        return make_output_path(file, index->folder, "index.%d-of-%d.html", index->part.first + 1,
                                index->part.count);
    return make_output_path(file, index->folder,
                            index->name_is_taken ? "index.all.html" : "index.html");
}

bool declare_index(const page_index *index) {
    if (!index->folder || *index_file.text)
        return true;
    entries = json_array();
    return name_index(index, &index_file) && will_write(index_file.text);
}

/* An object with a key for each. */
static json_t *pages_in_index(void) {
    json_t *pages = json_object();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *page = json_string_value(json_object_get(json_array_get(entries, i), "page"));
        pages = page ? with(pages, page, json_true()) : pages;
    }
    return pages;
}

/* If in doubt, it stays. */
static bool is_among(const json_t *pages, const char *page) {
    json_t *name = report_text(page);
    const bool found = !pages || !name || json_object_get(pages, json_string_value(name));
    json_decref(name);
    return found;
}

static bool replace_if_stale(const page_index *index, const char *page) {
    const folder_run *run = index->run;
    const path stem = stem_of(page);
    path capture, file, scene;
    if (!make_path(&capture, "%s/%s.png", run->picture_folder, stem.text) ||
        !make_path(&file, "%s/%s", index->folder, page))
        return false;
    const picture_name name = read_picture_name(capture.text);
    if (index->stage && name.has_stage && name.stage != *index->stage)
        return true;
    const listed_range scenes = scenes_named_like(run, &name);
    for (int32_t i = scenes.first; i < scenes.end; i++) {
        const char *listed = sconce_listed_name(&run->scenes, i);
        float time = 0;
        if (!shard_has(index->part, i) || !belongs_to(&name, listed, &time) ||
            !is_verdict_page(file.text))
            continue;
        const char *why = sconce_file_kind(capture.text) == FILE_MISSING
                              ? "The last run found no such capture."
                              : "The last run could not judge this capture. The index says why.";
        return make_path(&scene, "%s/%s", run->scene_folder, listed) &&
               write_page(file.text, NULL, report_trouble_data(scene.text, capture.text, why));
    }
    return true;
}

static bool replace_stale_pages(const page_index *index) {
    if (sconce_file_kind(index->folder) != FILE_FOLDER)
        return true;
    folder_listing pages;
    bool replaced =
        sconce_list_folder(index->folder, is_html, &pages) ||
        REFUSE("%s: cannot read the folder: %s", index->folder, sconce_system_reason().text);
    json_t *fresh = pages_in_index();
    for (int32_t i = 0; replaced && i < pages.count; i++) {
        const char *page = sconce_listed_name(&pages, i);
        replaced = is_among(fresh, page) || replace_if_stale(index, page);
    }
    json_decref(fresh);
    sconce_listing_free(&pages);
    return replaced;
}

bool write_index(const page_index *index, json_t *scenes_without_capture) {
    if (!index->folder)
        return true;
    if (any_was_refused() || !declare_index(index) || !make_folder(index->folder))
        return false;
    const bool replaced = replace_stale_pages(index);
    /* clang-format off */
    json_t *data = json_pack("{so so sO so sO? sO? sb}",
        "scenes", report_text(index->run->scene_folder),
        "captures", report_text(index->run->picture_folder),
        "entries", entries,
        "without_capture", scenes_without_capture ? json_incref(scenes_without_capture) : json_array(),
        "complaints", all_complaints(),
        "unchecked", all_unchecked(),
        "strict", index->strict);
    /* clang-format on */
    sconce_error error;
    return succeeded(report_write_verdict_index(index_file.text, data, &error), &error) && replaced;
}
