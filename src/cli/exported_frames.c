#include "cli/exported_frames.h"
#include "engines/folder_words.h"

#include <stdlib.h>

/* A folder, and the chain of those that it was reached through. */
typedef struct visit {
    const struct visit *parent;
    path name; /* from the top folder */
    path folder;
    file_identity identity;
    bool is_within_frame; /* it is a frame, or lies in one */
} visit;

static bool has_any(const folder_listing *entries, const char *const *names) {
    for (; *names; names++)
        for (int32_t i = 0; i < entries->count; i++)
            if (strcmp(entries->names[i], *names) == 0)
                return true;
    return false;
}

/* A failed export may leave only its note of refusal. That counts as a frame, so that loading the
 * scene says why it failed. */
static bool is_frame(const folder_listing *entries) {
    return has_any(entries, (const char *[]){FRAME_SCENE, FRAME_CAPTURE, REFUSAL_MARKER, NULL});
}

static bool is_same_file(const file_identity *identity, const char *file) {
    const file_identity other = sconce_file_identity(file);
    return strcmp(identity->text, other.text) == 0;
}

/* Whether the folder is one of the run's outputs, or the place for one. */
static bool holds_output(const frame_search *search, const visit *here) {
    for (size_t i = 0; i < sizeof search->outputs / sizeof *search->outputs; i++) {
        const char *output = search->outputs[i];
        path parent;
        if (output && (is_same_file(&here->identity, output) ||
                       (make_path(&parent, "%.*s.", (int)folder_length(output), output) &&
                        is_same_file(&here->identity, parent.text))))
            return true;
    }
    return false;
}

static bool is_link_back_up(const visit *here) {
    for (const visit *above = here->parent; above; above = above->parent)
        if (strcmp(above->identity.text, here->identity.text) == 0)
            return true;
    return false;
}

static bool add(folder_listing *list, const char *name) {
    return sconce_listing_add(list, name) || REFUSE("out of memory");
}

static int32_t count_found(const frame_search *search) {
    return search->frames.count + search->emptied.count;
}

/* A folder that is empty, or has only some of a frame's files, is an emptied frame, which fails the
 * run. Any other gets a warning. Within a frame, though, a folder is more likely the scene's art.
 * There a diffuse.png proves nothing, and only an empty folder gets the warning. */
static bool note_folder_without_frames(frame_search *search, const visit *here,
                                       const folder_listing *entries) {
    const bool is_empty = entries->count == 0;
    if (has_any(entries, (const char *[]){"ignore.png", "sconce.sha256", NULL}) ||
        (!here->is_within_frame &&
         (is_empty || has_any(entries, (const char *[]){"diffuse.png", NULL}))))
        return add(&search->emptied, here->name.text);
    return (here->is_within_frame && !is_empty) || add(&search->passed_over, here->name.text);
}

/* A frame that has frames in it is a folder of frames too. So the empty folders that were passed
 * over in it, from `first` on, were frames after all. */
static bool count_as_emptied(frame_search *search, int32_t first) {
    for (int32_t i = first; i < search->passed_over.count; i++)
        if (!add(&search->emptied, search->passed_over.names[i]))
            return false;
    sconce_listing_truncate(&search->passed_over, first);
    return true;
}

static bool search_folder(frame_search *search, visit *here);

/* NOLINTNEXTLINE(misc-no-recursion): the longest path limits the depth. */
static bool search_entry(frame_search *search, const visit *parent, const char *entry) {
    visit *here = calloc(1, sizeof *here); /* too large for a deep stack */
    if (!here)
        return REFUSE("out of memory");
    here->parent = parent;
    const bool searched =
        join_path(&here->name, parent->name.text, entry) &&
        join_path(&here->folder, parent->folder.text, entry) &&
        (sconce_file_kind(here->folder.text) != FILE_FOLDER || search_folder(search, here));
    free(here);
    return searched;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool search_folder(frame_search *search, visit *here) {
    here->identity = sconce_file_identity(here->folder.text);
    if (is_link_back_up(here))
        return true;
    folder_listing entries;
    if (!list_folder(here->folder.text, NULL, &entries))
        return false;
    const int32_t found_before = count_found(search), passed_before = search->passed_over.count;
    here->is_within_frame = is_frame(&entries) || (here->parent && here->parent->is_within_frame);
    bool searched = !is_frame(&entries) || add(&search->frames, here->name.text);
    for (int32_t i = 0; searched && i < entries.count; i++)
        searched = search_entry(search, here, entries.names[i]);

    const int32_t found = count_found(search) - found_before;
    if (searched && found == 0) {
        /* What is said of this folder stands for all those in it. */
        sconce_listing_truncate(&search->passed_over, passed_before);
        searched = holds_output(search, here) || note_folder_without_frames(search, here, &entries);
    } else if (searched && found > 1 && is_frame(&entries)) {
        searched = count_as_emptied(search, passed_before);
    }
    sconce_listing_free(&entries);
    return searched;
}

bool find_frames(frame_search *search) {
    const file_kind kind = sconce_file_kind(search->top);
    if (kind == FILE_MISSING)
        return REFUSE("%s: no such folder", search->top);
    if (sconce_is_archive(search->top))
        return add(&search->frames, "");
    if (kind != FILE_FOLDER)
        return REFUSE("%s is not a folder; after a scene, name its CAPTURE.png", search->top);
    visit top = {0};
    return make_path(&top.folder, "%s", search->top) && search_folder(search, &top) &&
           (search->frames.count > 0 ||
            REFUSE(
                "%s: neither it nor a folder in it has an exporter's scene.json; for a folder of "
                "scenes, name the folder of their captures too",
                search->top));
}

void free_frame_search(frame_search *search) {
    sconce_listing_free(&search->frames);
    sconce_listing_free(&search->emptied);
    sconce_listing_free(&search->passed_over);
}
