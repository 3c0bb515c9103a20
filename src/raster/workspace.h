/* What one thread's light pass may write on. */
#ifndef SCONCE_RASTER_WORKSPACE_H
#define SCONCE_RASTER_WORKSPACE_H

#include "light/scratch.h"
#include "raster/canvas.h"
#include "raster/paths.h"

/* Each part is aligned for any vector. */
typedef struct light_workspace {
    void *sums;  /* for blocks and pieces: sums_size bytes */
    void *steps; /* for rings: half as many */
    light_scratch scratch;
    bool sums_are_clear, steps_are_clear;
    path_counts taken;
} light_workspace;

/* Blocks are listed a few at a time, which may go so many pixels past the light buffer. */
enum { OVERSHOOT = 16 };

static inline int32_t summed_width(int32_t width) {
    return padded_width(width) + OVERSHOOT;
}

static inline size_t sums_size(int32_t width) {
    return sizeof(uint32_t) * STRIP_ROWS * (size_t)summed_width(width);
}

/* What a workspace needs, for a frame of this width. Only lights with shapes use the scratch. */
static inline size_t light_workspace_size(int32_t width, bool has_shapes) {
    return sums_size(width) + sums_size(width) / 2 +
           (has_shapes ? light_scratch_size(padded_width(width)) : 0);
}

/* `memory` has that size, and is aligned for any vector. */
static inline light_workspace light_workspace_in(uint8_t *memory, int32_t width, bool has_shapes) {
    light_workspace made = {.sums = memory, .steps = memory + sums_size(width)};
    if (has_shapes)
        made.scratch = light_scratch_in(memory + light_workspace_size(width, false));
    return made;
}

#endif
