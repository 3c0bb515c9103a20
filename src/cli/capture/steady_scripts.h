/* Makes a Godot game play the same way each time. A seed is not enough: randomize() reads the
 * clock, and no script can hook a call that is built in. So such calls are rewritten, in the copy.
 */
#ifndef SCONCE_CLI_CAPTURE_STEADY_SCRIPTS_H
#define SCONCE_CLI_CAPTURE_STEADY_SCRIPTS_H

#include "cli/capture/session.h"

bool steady_scripts(const capture_session *session);

#endif
