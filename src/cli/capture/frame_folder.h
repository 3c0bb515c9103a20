/* The folder that the frame goes in. The exporter writes the frame, and spares the user's files.
 * But a capture can fail before the exporter runs, and an earlier frame must not pass in its place.
 */
#ifndef SCONCE_CLI_CAPTURE_FRAME_FOLDER_H
#define SCONCE_CLI_CAPTURE_FRAME_FOLDER_H

#include <stdbool.h>

/* Leaves a note that makes `verify` refuse the folder for this reason, until an exporter has saved
 * a frame there. A folder with no trace of an exporter needs none, and gets none. */
bool mark_refused(const char *folder, const char *reason);

/* After mark_refused, whether an exporter has since saved a whole frame. */
bool holds_new_frame(const char *folder);

/* Whether an exporter made the folder, so that it has none of the game's files. */
bool holds_only_a_frame(const char *folder);

#endif
