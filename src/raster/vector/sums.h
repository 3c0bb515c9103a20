/* A strip's light while it is being added up. Pixels are grouped in blocks 4 wide, one to a vector,
 * which small round lights fill better than rows. */
#ifndef SCONCE_RASTER_VECTOR_SUMS_H
#define SCONCE_RASTER_VECTOR_SUMS_H

#include "raster/kernels.h"
#include "raster/vector/lanes.h"

enum { BLOCK_WIDTH = 4, BLOCK_HEIGHT = LANES / BLOCK_WIDTH };

/* Saturating 16-bit sums. Blue is in its words' high halves; the low ones hold junk. */
typedef struct block_sums {
    vi red_green, blue;
} block_sums;

typedef struct strip_sums {
    const light_plan *plan;
    const light_coding *coding;
    light_workspace *workspace;
    pixel_box box;
    int32_t blocks_across;
    block_sums *blocks;
} strip_sums;

/* Each lane's place in its block. */

INLINE vi column_of(vi lanes) {
    return vi_and(lanes, vi_all(BLOCK_WIDTH - 1));
}

INLINE vi row_in_block(vi lanes) {
    return vi_right(lanes, 2);
}

INLINE vf block_columns(void) {
    return V(cvtepi32_ps)(column_of(lane_numbers()));
}

INLINE vf block_rows(void) {
    return V(cvtepi32_ps)(row_in_block(lane_numbers()));
}

INLINE uint32_t block_index(const strip_sums *sums, int32_t x, int32_t y) {
    return (uint32_t)(y - sums->box.top) / BLOCK_HEIGHT * (uint32_t)sums->blocks_across +
           (uint32_t)x / BLOCK_WIDTH;
}

INLINE block_sums *block_at(const strip_sums *sums, int32_t x, int32_t y) {
    return sums->blocks + block_index(sums, x, y);
}

INLINE void add_to_block(block_sums *block, vi red_green, vi blue) {
    block->red_green = V(adds_epu16)(block->red_green, red_green);
    block->blue = V(adds_epu16)(block->blue, blue);
}

/* The codes that one light adds to a pixel, by the plain model. */
static void find_plain_codes(const strip_sums *sums, size_t index, int32_t x, int32_t y,
                             int32_t codes[3]) {
    light_pixel pixel = {{0}};
    sconce_blend_light(sums->plan->prepared, index, x, y, &pixel);
    for (int32_t c = 0; c < 3; c++)
        codes[c] = (int32_t)pixel.of[c];
}

static void add_plainly(const strip_sums *sums, size_t index, pixel_box box) {
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = box.left; x < box.right; x++) {
            int32_t share[3];
            find_plain_codes(sums, index, x, y, share);
            const int32_t lane = y % BLOCK_HEIGHT * BLOCK_WIDTH + x % BLOCK_WIDTH;
            const vi others = vi_or(vi_less(lane_numbers(), vi_all((uint32_t)lane)),
                                    vi_less(vi_all((uint32_t)lane), lane_numbers()));
            add_to_block(block_at(sums, x, y),
                         V_BITS(andnot)(others, vi_halves(share[0], share[1])),
                         V_BITS(andnot)(others, vi_halves(0, share[2])));
        }
}

INLINE block_sums ambient_sums(const light_plan *plan) {
    const double *ambient = plan->ambient.of;
    return (block_sums){vi_halves((int32_t)ambient[0], (int32_t)ambient[1]),
                        vi_halves(0, (int32_t)ambient[2])};
}

static void clear_sums(const strip_sums *sums) {
    const block_sums start = ambient_sums(sums->plan);
    for (int32_t i = 0; i < sums->blocks_across * (STRIP_ROWS / BLOCK_HEIGHT); i++)
        sums->blocks[i] = start;
}

/* Limits the sums to M and writes them as rows of words. Clears them for the next strip too,
 * while they are in the cache. */
INLINE void store_sums(const strip_sums *sums, int32_t bits, canvas light) {
    const light_coding *coding = sums->coding;
    const vi most_red_green = vi_halves(coding->largest[0], coding->largest[1]);
    const vi most_blue = vi_halves(0, coding->largest[2]), spare = vi_all(spare_bits(coding));
    const vi red_and_green_places = vi_halves(1, 1 << bits);
    const pixel_box box = sums->box;
    const block_sums start = ambient_sums(sums->plan);
    for (int32_t y = box.top; y < box.bottom; y += BLOCK_HEIGHT) {
        block_sums *block = block_at(sums, 0, y);
        for (int32_t x = 0; x < box.right; x += LANES) {
            vi words[BLOCK_HEIGHT];
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++, block++) {
                const vi red_green = V(madd_epi16)(halves_min(block->red_green, most_red_green),
                                                   red_and_green_places);
                const vi blue = vi_left(halves_min(block->blue, most_blue), 2 * bits - 16);
                words[i] = vi_or(vi_or(red_green, blue), spare);
                *block = start;
            }
            transpose_quarters(words);
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                if (y + i < box.bottom)
                    vi_store_first(row_of(light, y + i) + 4 * x, lesser_int(LANES, box.right - x),
                                   words[i]);
        }
    }
}

#endif
