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

#endif
