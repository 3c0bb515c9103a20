/* Plays the game in its engine, under the exporter, until that has saved a frame. */
#ifndef SCONCE_CLI_CAPTURE_PLAY_H
#define SCONCE_CLI_CAPTURE_PLAY_H

#include "cli/capture/session.h"

/* The session needs its request, its interrupts and its temporary folder. */
bool play_game(capture_session *session);

#endif
