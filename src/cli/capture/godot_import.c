#include "cli/capture/godot_import.h"

#include "cli/capture/program_run.h"
#include "cli/capture/tree.h"
#include "platform/folders.h"
#include "platform/hash.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SECONDS_TO_IMPORT = 600 };

static const char GODOT_3_IMPORT[] = {
#include "import.gd.inc"
};

/* --- Telling one state of the game from another --- */

static bool hash_file(void *context, const tree_file *file) {
    uint64_t *hash = context;
    if (file->bytes)
        *hash = hash_with_bytes(hash_with_text(*hash, file->name), file->bytes, file->size + 1);
    return true;
}

static bool hash_game(const capture_session *session, uint64_t *hash) {
    *hash = hash_with_text(HASH_START, session->version);
    return walk_tree(&(tree_walk){session, session->copy.text, NULL, hash_file, hash});
}

/* --- Keeping an import --- */

typedef struct keeping {
    const char *game;
    path draft;
} keeping;

static bool keep_if_changed(void *context, const tree_file *file) {
    const keeping *work = context;
    path original;
    if (!file->bytes || !join_path(&original, work->game, file->name))
        return !file->bytes;
    uint64_t size = 0;
    uint8_t *bytes = sconce_read_whole_file(original.text, file->size, &size);
    const bool is_same = bytes && size == file->size && memcmp(bytes, file->bytes, file->size) == 0;
    free(bytes);
    return is_same || write_file_in(work->draft.text, file->name, file->bytes, file->size);
}

/* A draft's name has a dash, and another capture may be writing it. */
static bool is_finished_import(const char *name) {
    return !strchr(name, '-');
}

static void remove_other_imports(const path *imports, const path *kept) {
    folder_listing names;
    if (!sconce_list_folder(imports->text, is_finished_import, &names))
        return;
    path old;
    for (int32_t i = 0; i < names.count; i++)
        if (join_path(&old, imports->text, names.names[i]) && strcmp(old.text, kept->text) != 0)
            sconce_remove_tree(old.text);
    sconce_listing_free(&names);
}

/* It only saves time, so a game in a read-only folder does without. The draft is renamed when it is
 * whole, so that captures may run at once. */
static void keep_import(const capture_session *session, const path *imports, const path *kept) {
    keeping work = {.game = session->game.text};
    const char *unique = session->temporary.text + folder_length(session->temporary.text);
    if (!join_path(&work.draft, imports->text, unique) || !sconce_make_folder(work.draft.text))
        return;
    if (walk_tree(&(tree_walk){session, session->copy.text, NULL, keep_if_changed, &work}) &&
        sconce_rename_folder(work.draft.text, kept->text))
        remove_other_imports(imports, kept);
    else
        sconce_remove_tree(work.draft.text);
}

/* --- Importing --- */

/* import.gd prints this. Godot 3's editor is slow to quit, and may crash as it does. */
static bool says_it_is_done(const program_run *run) {
    for (int32_t age = 0; line_of_age(run, age); age++)
        if (strcmp(line_of_age(run, age), "The art is imported.") == 0)
            return true;
    return false;
}

static bool run_editor(const capture_session *session) {
    const char *program = session->program.text, *copy = session->copy.text;
    path script;
    if (!join_path(&script, session->temporary.text, "import.gd") ||
        !write_file_in("", script.text, GODOT_3_IMPORT, strlen(GODOT_3_IMPORT)))
        return false;
    /* Godot 4 has had --import since 4.3. Before that, it imports before it heeds --quit. */
    const char *const godot_4[] = {program,    "--path", copy,       "--headless",
                                   "--editor", "--quit", "--import", NULL};
    const char *const godot_3[] = {program,
                                   "--path",
                                   copy,
                                   "--editor",
                                   "--audio-driver",
                                   "Dummy",
                                   "--video-driver",
                                   "GLES2",
                                   "--disable-render-loop",
                                   "--no-window",
                                   "-s",
                                   script.text,
                                   NULL};
    program_run run = {.session = session,
                       .words = session->engine == ENGINE_GODOT_4 ? godot_4 : godot_3,
                       .seconds = time_limit(session, SECONDS_TO_IMPORT),
                       .activity = "importing the game's art",
                       .is_done = says_it_is_done};
    run_program(&run);
    return run.result == RUN_DONE || says_it_is_done(&run) ||
           (run.result == RUN_ENDED && run.end.code == 0) ||
           refuse_run(&run, engine_name(session->engine));
}

bool import_art(const capture_session *session) {
    const char *cache =
        session->engine == ENGINE_GODOT_4 ? ".godot/" KEPT_IMPORTS : ".import/" KEPT_IMPORTS;
    uint64_t hash = 0;
    path imports, kept;
    if (!hash_game(session, &hash) || !join_path(&imports, session->game.text, cache) ||
        !make_path(&kept, "%s/%016" PRIx64, imports.text, hash))
        return false;
    if (sconce_file_kind(kept.text) == FILE_FOLDER)
        return copy_tree(session, kept.text, session->copy.text);
    if (!run_editor(session))
        return false;
    keep_import(session, &imports, &kept);
    return true;
}
