#include "cli/capture/frame_folder.h"

#include "cli/exported_frames.h"
#include "cli/own_files.h"
#include "engines/folder_words.h"

#include <stdlib.h>

static bool has(const char *folder, const char *name) {
    path file;
    return join_path(&file, folder, name) && sconce_file_kind(file.text) != FILE_MISSING;
}

static bool mentions(const char *folder, const char *name, const char *words) {
    path file;
    char *text = join_path(&file, folder, name) ? read_old_text(file.text) : NULL;
    const bool found = text && strstr(text, words);
    free(text);
    return found;
}

/* The frames of release 0.2.0 have no list. */
static bool holds_frame(const char *folder) {
    return mentions(folder, OWN_FILES_LIST, LIST_HEADER) ||
           (mentions(folder, FRAME_SCENE, "\"engine\"") &&
            mentions(folder, FRAME_SCENE, "\"warnings\""));
}

bool mark_refused(const char *folder, const char *reason) {
    path marker;
    if (!join_path(&marker, folder, REFUSAL_MARKER))
        return false;
    if (has(folder, REFUSAL_MARKER) && !mentions(folder, REFUSAL_MARKER, MARKER_NOTE))
        return REFUSE("%s is not the exporter's; move it, or save to another folder", marker.text);
    if (!has(folder, REFUSAL_MARKER) && !holds_frame(folder))
        return true;
    char text[2048];
    snprintf(text, sizeof text, "%.1900s\n" MARKER_NOTE "\n", reason);
    return sconce_write_whole_file(marker.text, text, strlen(text)) ||
           REFUSE("%s: cannot write: %s", marker.text, sconce_system_reason().text);
}

/* The marker is looked for last, because an exporter writes it first. */
bool holds_new_frame(const char *folder) {
    return has(folder, FRAME_SCENE) && mentions(folder, OWN_FILES_LIST, LIST_HEADER) &&
           !has(folder, REFUSAL_MARKER);
}

bool holds_only_a_frame(const char *folder) {
    return has(folder, ".gdignore") && (has(folder, OWN_FILES_LIST) || has(folder, REFUSAL_MARKER));
}
