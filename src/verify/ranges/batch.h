/* The ranges of many pixels that lie close together, worked out in vectors. They are the same as
 * those of each pixel alone. */
#ifndef SCONCE_VERIFY_RANGES_BATCH_H
#define SCONCE_VERIFY_RANGES_BATCH_H

#include "verify/ranges/pipeline.h"

/* A batch is cut from square tiles, a few of them side by side. */
enum { BATCH_SIDE = 16, BATCH_PIXELS = BATCH_SIDE * BATCH_SIDE, TILES_IN_A_BATCH = 4 };

typedef struct capture_pixel {
    int32_t x, y;
} capture_pixel;

/* It is quickest if each pixel is near the one before. */
typedef struct pixel_batch {
    int32_t count;
    capture_pixel places[BATCH_PIXELS];
} pixel_batch;

/* Chosen pixels of the capture, in a block of BATCH_SIDE rows and RUN_LENGTH columns. Start it with
 * only its corner set. */
typedef struct pixel_block {
    capture_pixel corner;
    uint16_t chosen[RUN_LENGTH / BATCH_SIDE]
                   [BATCH_SIDE]; /* by tile and row, a bit for each column */
    int32_t next_tile;
} pixel_block;

static inline void choose_pixel_of_block(pixel_block *block, int32_t x, int32_t y) {
    const uint32_t column = (uint32_t)(x - block->corner.x);
    block->chosen[column / BATCH_SIDE][y - block->corner.y] |=
        (uint16_t)(1U << column % BATCH_SIDE);
}

/* Takes some of the chosen pixels. False if none is left. */
bool sconce_next_batch(pixel_block *block, pixel_batch *batch);

/* Each end of each pixel's range, as an opaque pixel. */
typedef struct batch_ranges {
    uint8_t low[4 * BATCH_PIXELS], high[4 * BATCH_PIXELS];
} batch_ranges;

/* A thread needs this many bytes, aligned for any vector. Most frames touch few of them. */
enum { WORKSPACE_SIZE = BATCH_PIXELS * (SCONCE_MAX_LAYERS * 160 + 1024) };

/* As sconce_pixel_range_at, for pixels that are not ignored. If the pipeline has a run, the batch
 * may be any of its pixels. */
void sconce_batch_ranges(const pipeline *gpu, const pixel_batch *batch, void *workspace,
                         batch_ranges *ranges);

/* As sconce_fit_pixel, for pixels that are not ignored. Without a workspace, it takes one at a
 * time.
 */
void sconce_fit_batch(const pipeline *gpu, const sconce_image *capture, const pixel_batch *batch,
                      void *workspace, pixel_fit *fits);

/* --- For the files that work them out --- */

/* What a pixel is read with, besides its place. Each only widens its range. */
enum {
    WITH_SEAMS = 1,
    /* A layer whose picture is black may hold less than half a code. Few pixels need that. */
    WITH_BLACK_LAYERS = 2
};

static inline uint32_t all_that_is_allowed(const pipeline *gpu) {
    return WITH_BLACK_LAYERS | (gpu->allowed.no_seams ? 0 : WITH_SEAMS);
}

/* Codes by which a pixel is outside its range, in the worst channel. */
int32_t sconce_miss_at(const pipeline *gpu, capture_pixel place, uint32_t with,
                       const uint8_t seen[3]);

typedef struct range_kernel {
    void (*find_ranges)(const pipeline *gpu, const pixel_batch *batch, uint32_t with,
                        void *workspace, batch_ranges *ranges);
} range_kernel;

DECLARE_PER_ISA(range_kernel, sconce_range_kernel);

#endif
