/* A strip's codes while they are being added up. Pixels are grouped in blocks 4 wide, one to a
 * vector, which round lights fill better than they do rows. */
#ifndef SCONCE_RASTER_FAST_BLOCKS_SUMS_H
#define SCONCE_RASTER_FAST_BLOCKS_SUMS_H

#include "raster/light_plan.h"
#include "raster/workspace.h"
#include "simd/floats.h"
#include "simd/shuffles.h"

enum {
    BLOCK_WIDTH = 4,
    BLOCK_HEIGHT = LANES / BLOCK_WIDTH,
    BLOCK_ROWS = STRIP_ROWS / BLOCK_HEIGHT
};

typedef struct strip_sums {
    const light_plan *plan;
    light_workspace *workspace;
    pixel_box box;
    vi *blocks;
} strip_sums;

/* Blocks are numbered down each column of the strip. */

INLINE uint32_t block_number(int32_t x, int32_t y) {
    return (uint32_t)x / BLOCK_WIDTH * BLOCK_ROWS + (uint32_t)y % STRIP_ROWS / BLOCK_HEIGHT;
}

INLINE int32_t left_of(uint32_t block) {
    return (int32_t)(block / BLOCK_ROWS * BLOCK_WIDTH);
}

/* From the top of the strip. */
INLINE int32_t top_of(uint32_t block) {
    return (int32_t)(block % BLOCK_ROWS * BLOCK_HEIGHT);
}

/* Spreads a float for each of a block's rows along that row's lanes. It may read four floats. */
INLINE vf down_block(const float *rows) {
#if LANES > 4
    return vf_look_up(vf_each_quarter(rows), vi_right(lane_numbers(), 2));
#else
    return vf_all(*rows);
#endif
}

INLINE vi ambient_block(const strip_sums *sums) {
    const code_buffer *buffer = &sums->plan->buffer;
    return vi_all(packed_codes(&buffer->prepared->coding, buffer->ambient));
}

static inline void clear_sums(const strip_sums *sums) {
    const vi ambient = ambient_block(sums);
    vi *const end = sums->blocks + block_number(summed_width(sums->box.right), 0);
    for (vi *block = sums->blocks; block < end; block++)
        *block = ambient;
}

/* Starts the sums from rows of the light buffer that already hold some lights. */
static inline void take_from_rows(const strip_sums *sums, canvas rows) {
    const pixel_box box = sums->box;
    for (int32_t y = box.top; y < box.bottom; y += BLOCK_HEIGHT) {
        vi *block = sums->blocks + block_number(0, y);
        for (int32_t x = 0; x < box.right; x += LANES) {
            vi words[BLOCK_HEIGHT];
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                words[i] = vi_load_first(row_of(rows, lesser_int(y + i, box.bottom - 1)) + 4 * x,
                                         lesser_int(LANES, box.right - x));
            transpose_quarters(words);
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++, block += BLOCK_ROWS)
                *block = words[i];
        }
    }
}

/* Stores the sums as rows of the light buffer. It leaves the ambient behind, which clears them for
 * the next strip while they are cached. Below a short strip it does not, but that is the frame's
 * last. */
static inline void move_to_rows(const strip_sums *sums, canvas rows) {
    const pixel_box box = sums->box;
    const vi ambient = ambient_block(sums);
    for (int32_t y = box.top; y < box.bottom; y += BLOCK_HEIGHT) {
        vi *block = sums->blocks + block_number(0, y);
        uint8_t *const row = row_of(rows, y);
        const int32_t height = lesser_int(BLOCK_HEIGHT, box.bottom - y);
        for (int32_t x = 0; x < box.right; x += LANES) {
            vi words[BLOCK_HEIGHT];
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++, block += BLOCK_ROWS) {
                words[i] = *block;
                *block = ambient;
            }
            transpose_quarters(words);
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                __builtin_prefetch(row + (size_t)i * rows.stride + 4 * x + 128);
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                if (i < height)
                    vi_store_first(row + (size_t)i * rows.stride + 4 * x,
                                   lesser_int(LANES, box.right - x), words[i]);
        }
    }
}

#endif
