/* What the parts of `sconce capture` share. The game is played from a copy in a temporary folder,
 * so that nothing which the engine or the game writes can reach the user's files. Here and in the
 * other parts, a function that returns false has printed why, unless an interrupt is waiting. */
#ifndef SCONCE_CLI_CAPTURE_SESSION_H
#define SCONCE_CLI_CAPTURE_SESSION_H

#include "cli/paths.h"

#define EXPORTER_FOLDER "exporter" /* in the temporary one */

typedef enum game_engine { ENGINE_GODOT_4, ENGINE_GODOT_3, ENGINE_LOVE } game_engine;

typedef struct capture_request {
    const char *game, *folder;
    const char *scene, *program; /* or NULL */
    int32_t frame;               /* or 0, to wait for light */
    float seconds;               /* or 0, for each step's own limit */
    bool waits_for_key, is_verbose;
} capture_request;

/* Every path is absolute. */
typedef struct capture_session {
    capture_request asked;
    held_interrupts interrupts;
    game_engine engine;
    path program;      /* or a name on the PATH */
    char version[128]; /* as Godot prints it */
    path game;         /* the user's folder, or a .love file */
    path temporary;
    path copy; /* what is played */
} capture_session;

/* Also the name of its exporter. */
static inline const char *engine_key(game_engine engine) {
    return engine == ENGINE_GODOT_4 ? "godot4" : engine == ENGINE_GODOT_3 ? "godot" : "love";
}

static inline const char *engine_name(game_engine engine) {
    return engine == ENGINE_GODOT_4 ? "Godot 4" : engine == ENGINE_GODOT_3 ? "Godot 3" : "LÖVE";
}

static inline double time_limit(const capture_session *session, double usual_seconds) {
    return session->asked.seconds > 0 ? session->asked.seconds : usual_seconds;
}

#endif
