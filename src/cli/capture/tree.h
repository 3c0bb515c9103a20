/* The files of a game, at any depth. */
#ifndef SCONCE_CLI_CAPTURE_TREE_H
#define SCONCE_CLI_CAPTURE_TREE_H

#include "cli/capture/session.h"

/* In an engine's cache, the folder where `capture` keeps its last import. */
#define KEPT_IMPORTS "sconce-import"

typedef struct tree_file {
    const char *name; /* from the top folder */
    const char *path;
    const char *bytes; /* with a zero after them; NULL for a folder */
    size_t size;
} tree_file;

typedef struct tree_walk {
    const capture_session *session;
    const char *top;
    bool (*is_wanted)(const char *name); /* if set, only those files are visited, and no folder */
    bool (*visit)(void *context, const tree_file *file);
    void *context;
} tree_walk;

/* Visits in the order of names, through links. It passes over what is no part of a game: version
 * control, saved frames, kept imports, pipes and devices. */
bool walk_tree(const tree_walk *walk);

/* Replaces the files that `to` has already. */
bool copy_tree(const capture_session *session, const char *from, const char *to);

/* Makes its folder too. */
bool write_file_in(const char *folder, const char *name, const void *bytes, size_t size);

#endif
