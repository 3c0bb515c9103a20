/* Has Godot's editor import the art of the game's copy. That takes long, so what it wrote is kept
 * in the game's own import cache, and used again for as long as the game and the engine are the
 * same. */
#ifndef SCONCE_CLI_CAPTURE_GODOT_IMPORT_H
#define SCONCE_CLI_CAPTURE_GODOT_IMPORT_H

#include "cli/capture/session.h"

bool import_art(const capture_session *session);

#endif
