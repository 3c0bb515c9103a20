/* What `sconce golden` was asked to do. It keeps two kinds of golden: exact pictures of scenes, and
 * the lighting of a game's exported frames. */
#ifndef SCONCE_CLI_GOLDEN_REQUEST_H
#define SCONCE_CLI_GOLDEN_REQUEST_H

#include "cli/scene_flags.h"
#include "cli/tasks.h"

typedef struct golden_request {
    bool update, json, strict;
    const char *source, *goldens;
    shard part;
    scene_flags given;

    const char *failures; /* for scenes */

    /* For frames. */
    const char *report, *junit;
    float min_judged; /* NaN if not given */
    bool unverified;
} golden_request;

exit_status keep_goldens_of_scenes(const golden_request *asked);
exit_status keep_goldens_of_frames(const golden_request *asked);

#endif
