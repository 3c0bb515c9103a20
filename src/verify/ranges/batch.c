#include "verify/ranges/batch.h"

#include "verify/ranges/composite.h"

enum { TILES_IN_A_BLOCK = RUN_LENGTH / BATCH_SIDE, SQUARE_SIDE = 4 };

/* A flipped capture's rows may start within a cell. */
_Static_assert((TILES_IN_A_BATCH * BATCH_SIDE >> LEAST_CELL_SHIFT) *
                       ((BATCH_SIDE >> LEAST_CELL_SHIFT) + 1) <=
                   MOST_WALKED_CELLS,
               "a batch's lights can be walked");

static int32_t count_chosen(const uint16_t rows[BATCH_SIDE]) {
    uint64_t words[BATCH_SIDE / 4];
    memcpy(words, rows, sizeof words);
    int32_t count = 0;
    for (int32_t i = 0; i < BATCH_SIDE / 4; i++)
        count += __builtin_popcountll(words[i]);
    return count;
}

/* By small squares along a Z-order curve, so that any few pixels in a row are close together. */
static void add_tile(const uint16_t rows[BATCH_SIDE], capture_pixel corner, pixel_batch *batch) {
    capture_pixel *next = batch->places + batch->count;
    for (int32_t square = 0; square < BATCH_PIXELS / (SQUARE_SIDE * SQUARE_SIDE); square++) {
        const int32_t left = SQUARE_SIDE * ((square & 1) | (square >> 1 & 2));
        const int32_t top = SQUARE_SIDE * ((square >> 1 & 1) | (square >> 2 & 2));
        uint32_t chosen = 0;
        for (int32_t row = 0; row < SQUARE_SIDE; row++)
            chosen |= (rows[top + row] >> left & 15U) << SQUARE_SIDE * row;
        for (; chosen; chosen &= chosen - 1) {
            const int32_t i = __builtin_ctz(chosen);
            *next++ = (capture_pixel){corner.x + left + i % SQUARE_SIDE,
                                      corner.y + top + i / SQUARE_SIDE};
        }
    }
    batch->count = (int32_t)(next - batch->places);
}

bool sconce_next_batch(pixel_block *block, pixel_batch *batch) {
    batch->count = 0;
    for (int32_t taken = 0; block->next_tile < TILES_IN_A_BLOCK && taken < TILES_IN_A_BATCH;
         block->next_tile++) {
        const uint16_t *rows = block->chosen[block->next_tile];
        const int32_t count = count_chosen(rows);
        if (batch->count + count > BATCH_PIXELS)
            break;
        if (count)
            add_tile(
                rows,
                (capture_pixel){block->corner.x + BATCH_SIDE * block->next_tile, block->corner.y},
                batch);
        taken += batch->count > 0;
    }
    return batch->count > 0;
}

/* A smaller light buffer's own pixels lie too far apart on screen to be lit together. */
static const range_kernel *kernel_for(const pipeline *gpu) {
    const bool is_spread =
        gpu->stage == SCONCE_STAGE_LIGHT && has_smaller_light_buffer(gpu->lights->prepared);
    return FOR_ISA(sconce_range_kernel, is_spread ? SCONCE_ISA_SCALAR : gpu->isa);
}

void sconce_batch_ranges(const pipeline *gpu, const pixel_batch *batch, void *workspace,
                         batch_ranges *ranges) {
    kernel_for(gpu)->find_ranges(gpu, batch, all_that_is_allowed(gpu), workspace, ranges);
}

/* The pixels of a batch that have not fitted yet. */
typedef struct fitting {
    const pipeline *gpu;
    const sconce_image *capture;
    void *workspace;
    pixel_batch left;
    pixel_fit *fits[BATCH_PIXELS]; /* of each that is left */
} fitting;

static void try_with(fitting *job, uint32_t with, bool is_by_seam) {
    const pipeline *gpu = job->gpu;
    pixel_batch *left = &job->left;
    const bool is_together = job->workspace && !gpu->quirks.whole_codes && left->count > 0;
    batch_ranges ranges;
    if (is_together)
        kernel_for(gpu)->find_ranges(gpu, left, with, job->workspace, &ranges);
    int32_t kept = 0;
    for (int32_t i = 0; i < left->count; i++) {
        const capture_pixel place = left->places[i];
        const uint8_t *seen = sconce_image_at(job->capture, place.x, place.y);
        int32_t miss = is_together ? 0 : sconce_miss_at(gpu, place, with, seen);
        for (int32_t c = 0; is_together && c < 3; c++)
            miss = greater_int(miss, miss_of(&gpu->quirks, c, ranges.low[4 * i + c],
                                             ranges.high[4 * i + c], seen[c]));
        *job->fits[i] = (pixel_fit){miss, is_by_seam && !miss};
        left->places[kept] = place;
        job->fits[kept] = job->fits[i];
        kept += miss > 0;
    }
    left->count = kept;
}

void sconce_fit_batch(const pipeline *gpu, const sconce_image *capture, const pixel_batch *batch,
                      void *workspace, pixel_fit *fits) {
    fitting job;
    job.gpu = gpu;
    job.capture = capture;
    job.workspace = workspace;
    job.left.count = batch->count;
    for (int32_t i = 0; i < batch->count; i++) {
        job.left.places[i] = batch->places[i];
        job.fits[i] = &fits[i];
    }
    if (shows_layers(gpu) && lights_unrounded_art(gpu))
        try_with(&job, 0, false);
    try_with(&job, WITH_BLACK_LAYERS, false);
    if (!gpu->allowed.no_seams && (gpu->terms.cracks || gpu->quads->prepared->quad_count))
        try_with(&job, WITH_BLACK_LAYERS | WITH_SEAMS, true);
}

pixel_fit sconce_fit_pixel(const pipeline *gpu, const sconce_image *capture, int32_t x, int32_t y) {
    pixel_fit fit = {0, false};
    pixel_batch one;
    one.count = !sconce_is_ignored(gpu, x, y);
    one.places[0] = (capture_pixel){x, y};
    sconce_fit_batch(gpu, capture, &one, NULL, &fit);
    return fit;
}
