/* A round light's falloff as short polynomials, so that a pixel needs no power or formula. Piece i
 * serves the squares whose middles lie from i to i + 1 pitches from the light, and holds for all of
 * their pixels. */
#ifndef SCONCE_RASTER_PROFILE_H
#define SCONCE_RASTER_PROFILE_H

#include <stdbool.h>
#include <stdint.h>

/* A little more than the way from a square's middle to its corner pixels. */
#define SQUARE_REACH 2.13

enum { SQUARE_SIDE = 4, PROFILE_PIECES = 64, PIECE_TERMS = 5 };

/* Where each of a piece's numbers lies, from the piece's own place in `pieces`. Its polynomial is
 * in powers of x - middle. It is never too low, and at most `width` too high. */
enum {
    PIECE_MIDDLE = 0,
    PIECE_WIDTH = PROFILE_PIECES,
    PIECE_DOUBT = 2 * PROFILE_PIECES, /* doubt_for the width */
    PROFILE_NUMBERS = (3 + PIECE_TERMS) * PROFILE_PIECES
};

static inline int32_t piece_term(int32_t power) {
    return (3 + power) * PROFILE_PIECES;
}

/* A ring of pieces. One is rough if no polynomial is close enough: at a kink or a steep rim. */
typedef struct profile_zone {
    /* Squared distances to a square's middle, in pitches: of all its squares that may be lit, and
     * of those from its first smooth piece to its last. */
    float from, to, smooth_from, smooth_to;
    float last_smooth; /* well inside that piece, since the root of its very end may round up */
    float reach;       /* in pixels; it has no square that starts further out */
    bool has_rough_ends, has_rough_between;
} profile_zone;

typedef struct light_profile {
    _Alignas(64) float pieces[PROFILE_NUMBERS];
    /* In the outer zone x is d^2, which needs no root. Near the centre that is too sharp a curve,
     * and x is d. */
    profile_zone core, outer;
    uint64_t rough;   /* a bit for each piece */
    bool crosses_rim; /* a smooth piece does, so x must be held to 1 */

    uint32_t index;   /* of the light, in the frame */
    double per_pixel; /* d */
    float per_pitch;
    float reach; /* pixels; nothing is added further out */
    float peak;  /* no smooth piece is higher */
} light_profile;

/* Starts on their way to the cache the parts that most lights use. */
static inline void fetch_profile(const light_profile *profile) {
    __builtin_prefetch(&profile->core);
    __builtin_prefetch(&profile->per_pixel);
    for (int32_t first = 0; first < PROFILE_NUMBERS; first += PROFILE_PIECES) {
        __builtin_prefetch(profile->pieces + first);
        __builtin_prefetch(profile->pieces + first + 16);
    }
}

#endif
