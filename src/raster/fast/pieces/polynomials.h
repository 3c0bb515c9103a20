/* Adding a list of squares whose falloff comes from a light's table. One piece serves a whole
 * square, so its terms are plain loads. */
#ifndef SCONCE_RASTER_FAST_PIECES_POLYNOMIALS_H
#define SCONCE_RASTER_FAST_PIECES_POLYNOMIALS_H

#include "raster/fast/blocks/blocks.h"

/* A square is a stack of blocks, and is listed as its top one. */
enum { SQUARE_BLOCKS = SQUARE_SIDE / BLOCK_HEIGHT };

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares k. */
#define FOR_SQUARE(k) _Pragma("GCC unroll 4") for (uint32_t k = 0; k < SQUARE_BLOCKS; k++)

/* One light in one strip. */
typedef struct pieced_light {
    vf y_squared[BLOCK_ROWS]; /* the parts of d^2, each rounded once */
    float x_squared[SCONCE_MAX_SIDE + 2 * OVERSHOOT];
    const piece_table *table;
    uint32_t light;
    block_list smooth; /* tagged with their pieces */
} pieced_light;

INLINE void open_pieces(const block_drawing *drawing, uint32_t light, const piece_table *table,
                        pieced_light *own) {
    own->table = table;
    own->light = light;
    const point centre =
        drawing->sums.plan->buffer.prepared->lights[drawing->lights.index[light]].centre;
    const double per_pixel = table->per_pixel;
    const int32_t first = drawing->lights.x.first[light], end = drawing->lights.x.end[light];
    for (int32_t at = first; at < end + OVERSHOOT; at += REAL_LANES) {
        const real u = (counting_reals(at) + 0.5 - centre.x) * per_pixel;
        store_as_floats(own->x_squared + at, u * u);
    }
    float rows[STRIP_ROWS + 2] = {0};
    for (int32_t row = 0; row < STRIP_ROWS; row += REAL_LANES) {
        const real v = (counting_reals(drawing->sums.box.top + row) + 0.5 - centre.y) * per_pixel;
        store_as_floats(rows + row, v * v);
    }
    for (int32_t row = 0; row < BLOCK_ROWS; row++)
        own->y_squared[row] = down_block(rows + row * BLOCK_HEIGHT);
}

/* The variable of a piece's polynomial: d^2, d^2 held to at most 1, or d held so. */
typedef enum piece_variable { SQUARED, SQUARED_UP_TO_RIM, DISTANCE_UP_TO_RIM } piece_variable;

/* The high end of the falloff's bracket, for each block of a square. */
typedef struct square_values {
    vf of[SQUARE_BLOCKS];
} square_values;

INLINE square_values values_on(const pieced_light *own, const float *pieces,
                               piece_variable variable, uint32_t entry) {
    const float *piece = pieces + tag_in(entry);
    KEEP_IN_REGISTER(piece);
    square_values f;
    FOR_SQUARE(k) {
        vf x = by_column(own->x_squared, entry) + by_row(own->y_squared + k, entry);
        if (variable != SQUARED)
            x = V(min_ps)(x, vf_all(1));
        if (variable == DISTANCE_UP_TO_RIM)
            x = V(sqrt_ps)(x);
        x -= piece[PIECE_MIDDLE];
        f.of[k] = vf_all(piece[piece_term(PIECE_TERMS - 1)]);
        for (int32_t power = PIECE_TERMS - 2; power >= 0; power--)
            f.of[k] = vf_mad(f.of[k], x, vf_all(piece[piece_term(power)]));
    }
    return f;
}

/* Polynomials are started two blocks ahead, so that there is always work that need not wait. */
INLINE void add_dim_pieces(block_drawing *drawing, pieced_light *own, piece_variable variable) {
    enum { AHEAD = SQUARE_BLOCKS == 1 ? 2 : 1 };
    const float *const pieces = own->table->pieces;
    const uint32_t light = own->light;
    const lane_gains gain = gains_at(&drawing->lights, light);
    vi *const sums = drawing->sums.blocks;
    uint32_t *next = own->smooth.entries, *const end = next + own->smooth.count;
    end[0] = end[1] = *next;
    square_values coming[2] = {values_on(own, pieces, variable, next[0]),
                               values_on(own, pieces, variable, next[1])};
    doubt_list doubts;
    doubts.count = 0;
    for (; next < end; next++) {
        const uint32_t entry = *next;
        const square_values f = coming[0];
        coming[0] = coming[1];
        coming[AHEAD - 1] = values_on(own, pieces, variable, next[AHEAD]);
        const vf margin = vf_all(pieces[PIECE_MARGIN + (size_t)tag_in(entry)]);
        FOR_SQUARE(k) {
            note_doubt(&doubts, with_tag(entry, k << TAG_BITS | light),
                       add_dim_codes(block_of(sums, entry) + k, &gain, f.of[k], margin));
        }
    }
    queue_doubtful(drawing, &doubts);
}

INLINE void add_any_pieces(block_drawing *drawing, const pieced_light *own,
                           piece_variable variable) {
    enum { RUN_SQUARES = RUN_BLOCKS / SQUARE_BLOCKS };
    const float *const pieces = own->table->pieces;
    const uint32_t light = own->light;
    uint32_t entries[RUN_BLOCKS];
    block_run run;
    run.entries = entries;
    for (int32_t first = 0; first < own->smooth.count; first += RUN_SQUARES) {
        const size_t count = (size_t)lesser_int(own->smooth.count - first, RUN_SQUARES);
        const uint32_t *const squares = own->smooth.entries + first;
        for (size_t i = 0; i < count; i++) {
            const square_values f = values_on(own, pieces, variable, squares[i]);
            const vf width = vf_all(pieces[PIECE_WIDTH + (size_t)tag_in(squares[i])]);
            FOR_SQUARE(k) {
                run.f[i * SQUARE_BLOCKS + k] = (bracket){f.of[k], width};
                entries[i * SQUARE_BLOCKS + k] = with_tag(squares[i], k << TAG_BITS | light);
            }
        }
        run.count = (int32_t)count * SQUARE_BLOCKS;
        add_run(drawing, &run);
    }
}

INLINE void add_pieces(block_drawing *drawing, pieced_light *own, piece_variable variable) {
    if (drawing->is_dim)
        add_dim_pieces(drawing, own, variable);
    else
        add_any_pieces(drawing, own, variable);
}

/* Adds the listed squares, which are all in one zone. */
__attribute__((noinline)) static void flush_pieces(block_drawing *drawing, pieced_light *own,
                                                   bool is_core) {
    if (own->smooth.count == 0)
        return;
    if (is_core)
        add_pieces(drawing, own, DISTANCE_UP_TO_RIM);
    else if (own->table->crosses_rim)
        add_pieces(drawing, own, SQUARED_UP_TO_RIM);
    else
        add_pieces(drawing, own, SQUARED);
    drawing->sums.workspace->taken.pieced_blocks += own->smooth.count * SQUARE_BLOCKS;
}

#endif
