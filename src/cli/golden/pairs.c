#include "cli/golden/pairs.h"

#include "cli/folder_run.h"
#include "engines/folder_words.h"
#include "platform/folders.h"

#include <sconce/golden.h>

#include <stdlib.h>

static bool folder_has(const char *folder, const char *name) {
    path file;
    return join_path(&file, folder, name) && sconce_file_kind(file.text) != FILE_MISSING;
}

/* --- The goldens --- */

typedef struct golden_search {
    const char *top;
    json_t *seen; /* the folders' identities, as keys, since links may lead round in a ring */
    folder_listing *found;
} golden_search;

/* NOLINTNEXTLINE(misc-no-recursion): the longest path limits the depth. */
static bool find_goldens_in(golden_search *search, const char *name) {
    struct {
        path folder, child;
        file_identity identity;
    } *here = malloc(sizeof *here); /* too large for a deep stack */
    folder_listing entries = {0};
    bool searched =
        (here || REFUSE("out of memory")) && join_path(&here->folder, search->top, name);
    if (searched && sconce_file_kind(here->folder.text) == FILE_FOLDER) {
        here->identity = sconce_file_identity(here->folder.text);
        if (!json_object_get(search->seen, here->identity.text))
            searched = ((json_object_set_new_nocheck(search->seen, here->identity.text,
                                                     json_true()) == 0 &&
                         (!folder_has(here->folder.text, SCONCE_GOLDEN_FILE) ||
                          sconce_listing_add(search->found, name))) ||
                        REFUSE("out of memory")) &&
                       list_folder(here->folder.text, NULL, &entries);
    }
    for (int32_t i = 0; searched && i < entries.count; i++)
        searched = join_path(&here->child, name, entries.names[i]) &&
                   find_goldens_in(search, here->child.text);
    sconce_listing_free(&entries);
    free(here);
    return searched;
}

/* Their names, from the top folder. */
static bool find_goldens(const char *top, folder_listing *found) {
    golden_search search = {top, json_object(), found};
    const bool searched = find_goldens_in(&search, "");
    json_decref(search.seen);
    return searched;
}

/* --- Frames or scenes --- */

static bool is_one_frame(const char *source) {
    return sconce_is_archive(source) || folder_has(source, REFUSAL_MARKER) ||
           (folder_has(source, FRAME_SCENE) &&
            (folder_has(source, FRAME_CAPTURE) || folder_has(source, "sconce.sha256")));
}

static source_kind kind_of_entries(const char *source, const folder_listing *entries) {
    source_kind kind = SOURCE_EMPTY;
    for (int32_t i = 0; i < entries->count; i++) {
        path entry;
        if (is_scene_name(entries->names[i]))
            return SOURCE_SCENES;
        if (join_path(&entry, source, entries->names[i]) &&
            sconce_file_kind(entry.text) == FILE_FOLDER)
            kind = SOURCE_FRAMES;
    }
    return kind;
}

/* A frame's folder is also a folder of one scene, and may have that kind of golden. */
source_kind kind_of_source(const golden_request *asked) {
    if (is_one_frame(asked->source))
        return folder_has(asked->goldens, "scene.final.png") ? SOURCE_SCENES : SOURCE_FRAMES;
    folder_listing entries = {0}, goldens = {0};
    source_kind kind = SOURCE_UNREADABLE;
    if (sconce_file_kind(asked->source) != FILE_FOLDER ||
        list_folder(asked->source, NULL, &entries))
        kind = kind_of_entries(asked->source, &entries);
    if (kind == SOURCE_EMPTY && !find_goldens(asked->goldens, &goldens))
        kind = SOURCE_UNREADABLE;
    else if (kind == SOURCE_EMPTY && goldens.count)
        kind = SOURCE_FRAMES;
    sconce_listing_free(&entries);
    sconce_listing_free(&goldens);
    return kind;
}

/* --- The pairs --- */

/* A path's last name, also if it is given as "." or ends with a slash. */
static bool last_name_of(const char *given, path *name) {
    path whole;
    if (!sconce_absolute_path(given, whole.text))
        return REFUSE("%s: %s", given, sconce_system_reason().text);
    for (;;) {
        char *last = whole.text + folder_length(whole.text);
        if (last == whole.text || (*last && strcmp(last, ".") != 0))
            return make_path(name, "%s", *last && strcmp(last, "..") != 0 ? last : "frame");
        last[-1] = '\0';
    }
}

/* A frame that is given by itself has the golden of its own name. So that the same command may name
 * that golden too, a folder that is a golden or that has the frame's name is taken as it is. */
static bool pair_top_frame(const pair_list *list, golden_pair *pair) {
    const golden_request *asked = list->asked;
    path of_goldens;
    if (!last_name_of(asked->source, &pair->name) || !last_name_of(asked->goldens, &of_goldens))
        return false;
    if (sconce_is_archive(asked->source))
        pair->name = stem_of(pair->name.text);
    const bool is_named = folder_has(asked->goldens, SCONCE_GOLDEN_FILE) ||
                          strcmp(pair->name.text, of_goldens.text) == 0;
    return make_path(&pair->frame, "%s", asked->source) &&
           (is_named ? make_path(&pair->golden, "%s", asked->goldens)
                     : join_path(&pair->golden, asked->goldens, pair->name.text));
}

int32_t count_pairs(const pair_list *list) {
    return list->found.frames.count + list->found.emptied.count + list->orphans.count;
}

bool pair_at(const pair_list *list, int32_t index, golden_pair *pair) {
    const folder_listing *names = &list->found.frames;
    pair->has_frame = index < names->count;
    if (index >= names->count) {
        index -= names->count;
        names = &list->found.emptied;
    }
    if (index >= names->count) {
        index -= names->count;
        names = &list->orphans;
    }
    const char *name = names->names[index];
    if (!*name && pair->has_frame)
        return pair_top_frame(list, pair);
    return make_path(&pair->name, "%s", *name ? name : ".") &&
           join_path(&pair->frame, list->asked->source, name) &&
           join_path(&pair->golden, list->asked->goldens, name);
}

static bool is_in(const folder_listing *list, const char *name) {
    for (int32_t i = 0; i < list->count; i++)
        if (strcmp(list->names[i], name) == 0)
            return true;
    return false;
}

/* A frame that is given by itself says nothing of the other goldens. */
bool list_pairs(pair_list *list) {
    const golden_request *asked = list->asked;
    list->found = (frame_search){.top = asked->source, .outputs = {asked->goldens, asked->report}};
    if (!find_frames(&list->found))
        return false;
    if (is_in(&list->found.frames, ""))
        return true;
    folder_listing goldens = {0};
    bool listed = find_goldens(asked->goldens, &goldens);
    for (int32_t i = 0; listed && i < goldens.count; i++)
        listed = is_in(&list->found.frames, goldens.names[i]) ||
                 is_in(&list->found.emptied, goldens.names[i]) ||
                 sconce_listing_add(&list->orphans, goldens.names[i]) || REFUSE("out of memory");
    sconce_listing_free(&goldens);
    return listed;
}

void free_pair_list(pair_list *list) {
    free_frame_search(&list->found);
    sconce_listing_free(&list->orphans);
}
