/* A strip's light while it is being added up. Pixels are grouped in blocks 4 wide, one to a vector,
 * which round lights fill better than rows do. A block holds what the light buffer's rows hold: a
 * plane of words, or a plane of floats for each channel. */
#ifndef SCONCE_RASTER_VECTOR_SUMS_H
#define SCONCE_RASTER_VECTOR_SUMS_H

#include "raster/kernels.h"
#include "raster/vector/floats.h"
#include "raster/vector/shuffles.h"

enum {
    BLOCK_WIDTH = 4,
    BLOCK_HEIGHT = LANES / BLOCK_WIDTH,
    BLOCK_ROWS = STRIP_ROWS / BLOCK_HEIGHT
};

typedef struct strip_sums {
    const light_plan *plan;
    light_workspace *workspace;
    pixel_box box;
    uint32_t planes;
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

/* From a float for each of a block's rows. It may read four. */
INLINE vf down_block(const float *rows) {
#if LANES > 4
    return vf_look_up(vf_each_quarter(rows), vi_right(lane_numbers(), 2));
#else
    return vf_all(*rows);
#endif
}

INLINE vi *planes_at(const strip_sums *sums, int32_t x, int32_t y) {
    return sums->blocks + block_number(x, y) * sums->planes;
}

INLINE uint8_t *plane_row(const strip_sums *sums, canvas rows, int32_t y, uint32_t plane) {
    return row_of(rows, y) + plane * (rows.stride / sums->planes);
}

/* An estimate leaves the ambient out, and so keeps it exact. */
INLINE vi ambient_plane(const strip_sums *sums, uint32_t plane) {
    const light_plan *plan = sums->plan;
    if (has_codes(&plan->prepared->coding))
        return vi_all(packed_codes(&plan->prepared->coding, plan->ambient));
    return bits_of(vf_all(plan->is_estimate ? 0 : (float)plan->ambient.of[plane]));
}

static void clear_sums(const strip_sums *sums) {
    const uint32_t count = block_number(summed_width(sums->box.right), 0);
    const strip_sums own = *sums;
    for (uint32_t plane = 0; plane < own.planes; plane++) {
        const vi ambient = ambient_plane(&own, plane);
        for (uint32_t block = 0; block < count; block++)
            own.blocks[block * own.planes + plane] = ambient;
    }
}

/* Whole vectors of whole blocks, which hold `box`. */
INLINE pixel_box in_vectors(pixel_box box) {
    return (pixel_box){box.left & -LANES, box.top & -BLOCK_HEIGHT, box.right, box.bottom};
}

INLINE void move_to_rows_as(const strip_sums *sums, uint32_t planes, pixel_box box, canvas rows) {
    const int32_t width = sums->box.right;
    for (int32_t y = box.top; y < box.bottom; y += BLOCK_HEIGHT)
        for (uint32_t plane = 0; plane < planes; plane++) {
            const vi ambient = ambient_plane(sums, plane);
            vi *block = planes_at(sums, box.left, y) + plane;
            uint8_t *const row = plane_row(sums, rows, y, plane);
            const int32_t height = lesser_int(BLOCK_HEIGHT, sums->box.bottom - y);
            for (int32_t x = box.left; x < box.right; x += LANES) {
                vi words[BLOCK_HEIGHT];
                for (int32_t i = 0; i < BLOCK_HEIGHT; i++, block += BLOCK_ROWS * planes) {
                    words[i] = *block;
                    *block = ambient;
                    if (planes == 3) /* past the largest binary16, a sum stays there */
                        words[i] = bits_of(V(min_ps)(vf_of_bits(words[i]), vf_all(LARGEST_HALF)));
                }
                transpose_quarters(words);
                for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                    __builtin_prefetch(row + (size_t)i * rows.stride + 4 * x + 128);
                for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                    if (i < height)
                        vi_store_first(row + (size_t)i * rows.stride + 4 * x,
                                       planes == 1 ? lesser_int(LANES, width - x) : LANES,
                                       words[i]);
            }
        }
}

/* It leaves the ambient behind, which clears the sums for the next strip while they are cached.
 * Below a short strip it does not, but that is the frame's last. */
static void move_to_rows(const strip_sums *sums, pixel_box box, canvas rows) {
    if (sums->planes == 1)
        move_to_rows_as(sums, 1, in_vectors(box), rows);
    else
        move_to_rows_as(sums, sums->planes, in_vectors(box), rows);
}

/* The reverse, for planes of floats. */
static void move_to_blocks(const strip_sums *sums, pixel_box box, canvas rows) {
    box = in_vectors(box);
    for (int32_t y = box.top; y < box.bottom; y += BLOCK_HEIGHT)
        for (uint32_t plane = 0; plane < sums->planes; plane++)
            for (int32_t x = box.left; x < box.right; x += LANES) {
                vi words[BLOCK_HEIGHT];
                for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                    words[i] = vi_load(
                        plane_row(sums, rows, lesser_int(y + i, sums->box.bottom - 1), plane) +
                        4 * x);
                transpose_quarters(words);
                for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                    planes_at(sums, x + i * BLOCK_WIDTH, y)[plane] = words[i];
            }
}

#endif
