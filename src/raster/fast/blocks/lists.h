/* Lists of the blocks that lights reach, and adding a run of them once their falloffs have
 * brackets. */
#ifndef SCONCE_RASTER_FAST_BLOCKS_LISTS_H
#define SCONCE_RASTER_FAST_BLOCKS_LISTS_H

#include "raster/fast/blocks/batch.h"
#include "raster/fast/blocks/redo.h"

/* A list is flushed once it is this long, which is checked after each column of vectors. A loop
 * over one reads a few entries past its end. */
enum { LIST_LENGTH = 512, READ_AHEAD = 6 };
enum { LIST_ROOM = LIST_LENGTH + (BLOCK_ROWS + 1) * LANES + READ_AHEAD };

/* An entry of a list has a block's number in its high bits and a tag in its low ones. The tag says
 * which light of the batch, or which piece of a table, lights that block. */
enum { TAG_BITS = 6 };
_Static_assert(BATCH_LIGHTS <= 1 << TAG_BITS && MOST_PIECES <= 1 << TAG_BITS, "tags fit");

typedef struct block_list {
    uint32_t entries[LIST_ROOM];
    int32_t count;
} block_list;

INLINE uint32_t block_in(uint32_t entry) {
    return entry >> TAG_BITS;
}

INLINE uint32_t tag_in(uint32_t entry) {
    return entry & ((1U << TAG_BITS) - 1);
}

INLINE uint32_t with_tag(uint32_t entry, uint32_t tag) {
    return (entry & UINT32_MAX << TAG_BITS) | tag;
}

/* The hot loops find what a block needs straight from its entry, which takes the fewest steps. */

INLINE size_t vector_offset(uint32_t entry) {
    return with_tag(entry, 0) / ((1 << TAG_BITS) / sizeof(vi));
}

INLINE vi *block_of(vi *sums, uint32_t entry) {
    return (vi *)(void *)((char *)sums + vector_offset(entry));
}

/* The values at an entry's pixels, from an array that has one for each x. */
INLINE vf by_column(const float *values, uint32_t entry) {
    return vf_each_quarter(values + (size_t)(block_in(entry) / BLOCK_ROWS) * BLOCK_WIDTH);
}

/* The same, from an array that has a vector for each row of blocks. */
INLINE vf by_row(const vf *values, uint32_t entry) {
    return vf_of_bits(
        vi_load((const char *)values + vector_offset(entry % (BLOCK_ROWS << TAG_BITS))));
}

/* Some of a list's blocks, tagged with their lights. Each step is a short loop over them all, since
 * the CPU cannot look far enough ahead to overlap the turns of a long one. */
enum { RUN_BLOCKS = 64 };

typedef struct block_run {
    bracket f[RUN_BLOCKS];
    const uint32_t *entries;
    int32_t count;
} block_run;

#define FOR_BLOCKS(run) for (int32_t i = 0, run_count = (run)->count; i < run_count; i++)

enum { DOUBT_ROOM = LIST_ROOM * SQUARE_SIDE / BLOCK_HEIGHT };

/* Blocks, and the lanes of each that are in doubt. */
typedef struct doubt_list {
    uint32_t entries[DOUBT_ROOM], lanes[DOUBT_ROOM];
    int32_t count;
} doubt_list;

INLINE void note_doubt(doubt_list *doubts, uint32_t entry, uint32_t lanes) {
    if (__builtin_expect(lanes != 0, 0)) {
        doubts->entries[doubts->count] = entry;
        doubts->lanes[doubts->count++] = lanes;
    }
}

typedef struct block_drawing {
    strip_sums sums;
    block_lights lights;
    bool is_dim;   /* add_dim_codes can take the lights being drawn */
    bool is_alone; /* the blocks being drawn are those of one light that is unlike the others */
    /* Blocks whose power is still to be worked out. Those of many small lights wait together,
     * since a loop over one light's would be too short for the CPU to predict. */
    block_list waiting;
    pixel_queue doubtful;
    float columns[SCONCE_MAX_SIDE + 2 * OVERSHOOT];           /* each pixel's x */
    vf rows[BLOCK_ROWS];                                      /* each lane's y */
    float rounding[DITHER_LEVELS][DITHER_SIDE * DITHER_SIDE]; /* by phase and place */
} block_drawing;

__attribute__((noinline)) static void queue_doubtful(block_drawing *drawing,
                                                     const doubt_list *doubts) {
    const strip_sums *sums = &drawing->sums;
    for (int32_t i = 0; i < doubts->count; i++) {
        const uint32_t block = block_in(doubts->entries[i]);
        const uint32_t index = drawing->lights.index[tag_in(doubts->entries[i])];
        for (uint32_t lanes = doubts->lanes[i]; lanes; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes), x = left_of(block) + lane % BLOCK_WIDTH,
                          y = sums->box.top + top_of(block) + lane / BLOCK_WIDTH;
            if (x >= sums->box.right || y >= sums->box.bottom)
                continue;
            queue_pixel(&drawing->doubtful, sums->plan->buffer.prepared, index, x, y,
                        (uint8_t *)(sums->blocks + block) + 4 * lane);
            sums->workspace->taken.redone_pixels++;
        }
    }
}

/* One half, and the dither's offset at each pixel of a block. */
INLINE vf rounding_for(const block_drawing *drawing, uint32_t entry) {
    return vf_load(drawing->rounding[dither_phase(drawing->lights.index[tag_in(entry)])] +
                   top_of(block_in(entry)) % DITHER_SIDE * DITHER_SIDE);
}

/* Adds a run whose falloffs have brackets. */
__attribute__((noinline)) static void add_run(block_drawing *drawing, const block_run *run) {
    const light_coding coding = drawing->sums.plan->buffer.prepared->coding;
    const bool is_dim = drawing->is_dim;
    const uint32_t *const entries = run->entries;
    vi *const sums = drawing->sums.blocks;
    doubt_list doubts;
    doubts.count = 0;
    FOR_BLOCKS(run) {
        const uint32_t entry = entries[i];
        const bracket f = run->f[i];
        const lane_gains gain = gains_at(&drawing->lights, tag_in(entry));
        vi *const block = block_of(sums, entry);
        note_doubt(&doubts, entry,
                   is_dim ? add_dim_codes(block, &gain, f.high, margin_for(&gain, f.width))
                          : add_codes(&coding, field_bits(&coding) == 8, block, &gain, f,
                                      coding.dither ? rounding_for(drawing, entry) : vf_all(0.5F)));
    }
    queue_doubtful(drawing, &doubts);
}

#endif
