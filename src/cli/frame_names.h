/* The files of a range of frames. A function that returns false has printed why. */
#ifndef SCONCE_CLI_FRAME_NAMES_H
#define SCONCE_CLI_FRAME_NAMES_H

#include "cli/paths.h"
#include "cli/stage_output.h"
#include "cli/tasks.h"

typedef struct frame_range {
    int32_t first, end;
    shard part;
} frame_range;

/* Whether it has a %d or a %04d. If it has several, the last counts. Any other % is a character. */
bool has_place_for_number(const char *pattern);

bool name_frame(const char *pattern, int32_t number, path *result);

/* Declares the frames to the guard. That takes as long as the folder is large, however long the
 * range is. */
bool declare_frames(const stage_output *pattern, const char *scene_path, frame_range range);

#endif
