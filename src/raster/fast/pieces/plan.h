/* A light's falloff as a table of short polynomials. fit.h makes it, and pieces.h draws with it. */
#ifndef SCONCE_RASTER_FAST_PIECES_PLAN_H
#define SCONCE_RASTER_FAST_PIECES_PLAN_H

#include "raster/fast/buffer.h"

/* A little more than the way from a square's middle to its corner pixels. */
#define SQUARE_REACH 2.13

enum { SQUARE_SIDE = 4, MOST_PIECES = 64, PIECE_TERMS = 5 };

/* Where each of a piece's numbers lies, from the piece's own place in `pieces`. Its polynomial is
 * in powers of x - middle. It is never too low, and at most `width` too high. */
enum {
    PIECE_MIDDLE = 0,
    PIECE_WIDTH = MOST_PIECES,
    PIECE_MARGIN = 2 * MOST_PIECES, /* margin_for that width */
    TABLE_NUMBERS = (3 + PIECE_TERMS) * MOST_PIECES
};

static inline int32_t piece_term(int32_t power) {
    return (3 + power) * MOST_PIECES;
}

/* Neighbouring pieces whose polynomials have the same variable. One run of them is smooth. Those
 * before and after it are rough: no polynomial is close enough, as at a steep rim. */
typedef struct piece_zone {
    /* Squared distances to a square's middle, in pitches: of all its squares that may be lit, and
     * of those in its smooth pieces. */
    float from, to, smooth_from, smooth_to;
    float last_smooth; /* well inside the last of those, since the root of its very end may round up
                        */
    float reach;       /* in pixels; it has no square that starts further out */
    bool has_rough;
} piece_zone;

/* Piece i serves the squares whose middles lie from i to i + 1 pitches from the light. */
typedef struct piece_table {
    _Alignas(64) float pieces[TABLE_NUMBERS];
    /* In the outer zone the variable x is d^2, which needs no root. Near the centre the falloff is
     * too sharp a curve in that, so there x is d. */
    piece_zone core, outer;
    bool crosses_rim; /* a smooth piece does, so x must be held to 1 */
    double per_pixel; /* d for one pixel */
    float per_pitch;
} piece_table;

/* Fills in the table. False if so much of it is rough that the light is better without. */
typedef bool piece_fitter(const code_buffer *buffer, const prepared_light *light,
                          piece_table *table);

/* Fitting costs about what 80 pixels do for each pixel of the light's reach, and a small light pays
 * as one of 55 would. A reach that is a tiny part of the radius would take the terms past binary32.
 */
static inline bool pieces_pay(const prepared_light *light, double reach, pixel_box box) {
    return reach >= light->radius / 64 && (double)box_area(box) >= 80 * clamp(reach, 55, 200);
}

/* Starts on their way to the cache the parts that most lights use. */
static inline void prefetch_pieces(const piece_table *table) {
    __builtin_prefetch(&table->core);
    __builtin_prefetch(&table->per_pixel);
    for (int32_t first = 0; first < TABLE_NUMBERS; first += MOST_PIECES) {
        __builtin_prefetch(table->pieces + first);
        __builtin_prefetch(table->pieces + first + 16);
    }
}

#endif
