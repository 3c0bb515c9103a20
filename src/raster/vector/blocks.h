/* The block path, for round lights that are added: lists of blocks, and what happens to each once
 * its falloff is bracketed. A pixel left in doubt is redone by the definition. */
#ifndef SCONCE_RASTER_VECTOR_BLOCKS_H
#define SCONCE_RASTER_VECTOR_BLOCKS_H

#include "raster/vector/block_lights.h"
#include "raster/vector/redo.h"
#include "raster/vector/shading.h"

/* A list is flushed once it is this long, which is checked after each column of vectors. A loop
 * over one reads a few entries past its end. */
enum { LIST_LENGTH = 512, READ_AHEAD = 6 };
enum { LIST_ROOM = LIST_LENGTH + (BLOCK_ROWS + 1) * LANES + READ_AHEAD };

/* An entry is a block's number over a tag, which names a light of the batch or a piece. */
enum { TAG_BITS = 6 };
_Static_assert(BATCH_LIGHTS <= 1 << TAG_BITS && PROFILE_PIECES <= 1 << TAG_BITS, "tags fit");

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

INLINE vi *planes_of(vi *sums, size_t planes, uint32_t entry) {
    return (vi *)(void *)((char *)sums + planes * vector_offset(entry));
}

/* From a float for each x. */
INLINE vf by_column(const float *values, uint32_t entry) {
    return vf_each_quarter(values + (size_t)(block_in(entry) / BLOCK_ROWS) * BLOCK_WIDTH);
}

/* From a vector for each row of blocks. */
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

/* In rgb16f doubts are too common for a branch, unless add_halves has just taken one for them. */
INLINE void note_doubt(doubt_list *doubts, bool in_halves, uint32_t entry, uint32_t lanes) {
    if ((in_halves && HAS_MASKED_STORES) || __builtin_expect(lanes != 0, 0)) {
        doubts->entries[doubts->count] = entry;
        doubts->lanes[doubts->count] = lanes;
        doubts->count += lanes != 0;
    }
}

typedef struct block_drawing {
    strip_sums sums;
    block_lights lights;
    bool is_dim;           /* add_dim_codes can take the lights being drawn */
    bool is_alone;         /* the blocks being drawn are one unusual light's */
    block_shading shading; /* zeroed, unless one light is being drawn alone */
    bool has_normals;      /* whether the workspace holds this strip's */
    /* Blocks that wait to be worked out one by one. Those of many small lights wait together,
     * since a loop over one's would be too short for the CPU to predict. */
    block_list rough;
    pixel_queue doubtful;
    float columns[SCONCE_MAX_SIDE + 2 * OVERSHOOT];           /* each pixel's x */
    vf rows[BLOCK_ROWS];                                      /* each lane's y */
    float rounding[DITHER_LEVELS][DITHER_SIDE * DITHER_SIDE]; /* by phase and place */
} block_drawing;

INLINE vf x_offsets(const block_drawing *drawing, uint32_t entry) {
    return offsets_from(&drawing->lights.x, tag_in(entry), by_column(drawing->columns, entry));
}

INLINE vf y_offsets(const block_drawing *drawing, uint32_t entry) {
    return offsets_from(&drawing->lights.y, tag_in(entry), by_row(drawing->rows, entry));
}

static void queue_doubtful(block_drawing *drawing, const doubt_list *doubts) {
    const strip_sums *sums = &drawing->sums;
    for (int32_t i = 0; i < doubts->count; i++) {
        const uint32_t block = block_in(doubts->entries[i]);
        const uint32_t index = drawing->lights.index[tag_in(doubts->entries[i])];
        for (uint32_t lanes = doubts->lanes[i]; lanes; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes), x = left_of(block) + lane % BLOCK_WIDTH,
                          y = sums->box.top + top_of(block) + lane / BLOCK_WIDTH;
            if (x < sums->box.right && y < sums->box.bottom)
                queue_pixel(&drawing->doubtful, index, x, y,
                            (uint8_t *)(sums->blocks + block * sums->planes) + 4 * lane);
        }
    }
}

INLINE void shade_run(const block_drawing *drawing, block_run *run) {
    const block_shading shading = drawing->shading;
    const uint32_t *const entries = run->entries;
    if (shading.height > 0)
        FOR_BLOCKS(run) {
            const uint32_t block = block_in(entries[i]);
            run->f[i] = times_n_dot_l(&shading, block, x_offsets(drawing, entries[i]),
                                      y_offsets(drawing, entries[i]), run->f[i]);
        }
    const int32_t top = drawing->sums.box.top;
    if (shading.shadow > 0)
        FOR_BLOCKS(run) {
            const uint32_t block = block_in(entries[i]);
            run->f[i] = times_unhidden(&shading, left_of(block), top + top_of(block), run->f[i]);
        }
}

INLINE vf rounding_for(const block_drawing *drawing, uint32_t entry) {
    return vf_load(drawing->rounding[dither_phase(drawing->lights.index[tag_in(entry)])] +
                   top_of(block_in(entry)) % DITHER_SIDE * DITHER_SIDE);
}

/* A loop over a run, in which `added` adds the block of `entry` and gives its doubtful lanes. */
#define ADD_EACH(in_halves, added)                                                                 \
    FOR_BLOCKS(run) {                                                                              \
        const uint32_t entry = entries[i];                                                         \
        const lane_gains gain = gains_at(&drawing->lights, tag_in(entry));                         \
        note_doubt(&doubts, (in_halves), entry, (added));                                          \
    }

/* Adds a run whose falloffs have been bracketed. */
__attribute__((noinline)) static void add_run(block_drawing *drawing, block_run *run, bool is_dim) {
    shade_run(drawing, run);
    const light_coding coding = drawing->sums.plan->prepared->coding;
    const uint32_t *const entries = run->entries;
    const bracket *const f = run->f;
    vi *const sums = drawing->sums.blocks;
    doubt_list doubts;
    doubts.count = 0;
    if (is_dim)
        ADD_EACH(false, add_dim_codes(planes_of(sums, 1, entry), &gain, f[i].high,
                                      doubt_for(&gain, f[i].width)))
    else if (has_codes(&coding))
        ADD_EACH(false,
                 add_codes(&coding, field_bits(&coding) == 8, planes_of(sums, 1, entry), &gain,
                           f[i], coding.dither ? rounding_for(drawing, entry) : vf_all(0.5F)))
    else if (coding.format == SCONCE_FORMAT_RGB16F)
        ADD_EACH(true, add_halves(planes_of(sums, 3, entry), &gain, &gain, f[i]))
    else
        ADD_EACH(false, add_estimate(planes_of(sums, 4, entry), &gain, f[i]))
    queue_doubtful(drawing, &doubts);
}

#endif
