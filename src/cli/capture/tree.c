#include "cli/capture/tree.h"

#include "cli/capture/frame_folder.h"

#include <stdlib.h>

/* An entry, and the chain of folders that it was reached through. */
typedef struct place {
    const struct place *parent;
    path name, full;
    file_identity identity;
} place;

static bool is_no_part_of_a_game(const char *entry) {
    static const char *const NAMES[] = {".git", ".hg", ".svn", KEPT_IMPORTS, NULL};
    for (const char *const *name = NAMES; *name; name++)
        if (strcmp(entry, *name) == 0)
            return true;
    return false;
}

/* A link may lead back up, and the temporary folder may lie in the game. */
static bool would_never_end(const tree_walk *walk, const place *here) {
    for (const place *above = here->parent; above; above = above->parent)
        if (strcmp(above->identity.text, here->identity.text) == 0)
            return true;
    const file_identity temporary = sconce_file_identity(walk->session->temporary.text);
    return strcmp(temporary.text, here->identity.text) == 0;
}

static bool visit_file(const tree_walk *walk, const place *here) {
    if (walk->is_wanted && !walk->is_wanted(here->name.text))
        return true;
    uint64_t size = 0;
    char *bytes = (char *)sconce_read_whole_file(here->full.text, SIZE_MAX - 1, &size);
    if (!bytes)
        return REFUSE("%s: cannot read: %s", here->full.text, sconce_system_reason().text);
    const tree_file file = {here->name.text, here->full.text, bytes, (size_t)size};
    const bool visited = walk->visit(walk->context, &file);
    free(bytes);
    return visited;
}

static bool visit_folder(const tree_walk *walk, place *here);

/* NOLINTNEXTLINE(misc-no-recursion): the longest path limits the depth. */
static bool visit_entry(const tree_walk *walk, const place *parent, const char *entry) {
    place *here = calloc(1, sizeof *here); /* too large for a deep stack */
    if (!here)
        return REFUSE("out of memory");
    here->parent = parent;
    bool visited = join_path(&here->name, parent->name.text, entry) &&
                   join_path(&here->full, parent->full.text, entry);
    const file_kind kind = visited ? sconce_file_kind(here->full.text) : FILE_MISSING;
    if (kind == FILE_REGULAR)
        visited = visit_file(walk, here);
    else if (kind == FILE_FOLDER)
        visited = visit_folder(walk, here);
    free(here);
    return visited;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool visit_folder(const tree_walk *walk, place *here) {
    here->identity = sconce_file_identity(here->full.text);
    if (here->parent && (would_never_end(walk, here) || holds_only_a_frame(here->full.text)))
        return true;
    folder_listing entries;
    if (!sconce_list_whole_folder(here->full.text, &entries))
        return REFUSE("%s: cannot read the folder: %s", here->full.text,
                      sconce_system_reason().text);
    const tree_file folder = {.name = here->name.text, .path = here->full.text};
    bool visited = walk->is_wanted || walk->visit(walk->context, &folder);
    for (int32_t i = 0; visited && i < entries.count; i++)
        visited =
            !sconce_interrupt_is_waiting(&walk->session->interrupts) &&
            (is_no_part_of_a_game(entries.names[i]) || visit_entry(walk, here, entries.names[i]));
    sconce_listing_free(&entries);
    return visited;
}

bool walk_tree(const tree_walk *walk) {
    place top = {0};
    return make_path(&top.full, "%s", walk->top) && visit_folder(walk, &top);
}

bool write_file_in(const char *folder, const char *name, const void *bytes, size_t size) {
    path file, parent;
    return join_path(&file, folder, name) &&
           make_path(&parent, "%.*s", (int)folder_length(file.text), file.text) &&
           (sconce_file_kind(parent.text) == FILE_FOLDER || make_folder(parent.text)) &&
           (sconce_write_whole_file(file.text, bytes, size) ||
            REFUSE("%s: cannot write: %s", file.text, sconce_system_reason().text));
}

static bool copy_entry(void *context, const tree_file *file) {
    const path *to = context;
    path folder;
    return file->bytes ? write_file_in(to->text, file->name, file->bytes, file->size)
                       : join_path(&folder, to->text, file->name) && make_folder(folder.text);
}

bool copy_tree(const capture_session *session, const char *from, const char *to) {
    path target;
    return make_path(&target, "%s", to) &&
           walk_tree(&(tree_walk){session, from, NULL, copy_entry, &target});
}
