/* Which engine a game is made in, and which program that is. */
#ifndef SCONCE_CLI_CAPTURE_ENGINES_H
#define SCONCE_CLI_CAPTURE_ENGINES_H

#include "cli/capture/session.h"

/* Sets the session's game, engine, program and version. */
bool find_game_and_engine(capture_session *session);

#endif
