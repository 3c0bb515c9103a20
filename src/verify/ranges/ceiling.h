/* An engine limits each translucent or added sprite to white by itself, before it blends it into
 * the picture. That can only darken, and only in strong light. A channel's ceiling is the amount of
 * light up to which it is known not to happen, so a range's low end takes no more light than that.
 */
#ifndef SCONCE_VERIFY_RANGES_CEILING_H
#define SCONCE_VERIFY_RANGES_CEILING_H

#include <sconce/base.h>

enum { MOST_LEVELS = 64 };

/* A map's levels start with 1, which no sprite outgrows, and 0. The calibration's own follow. */
enum { LEVEL_ONE, LEVEL_ZERO, FIRST_STEP };

/* How many sprites under the top one a stack is allowed, each with a rounding of its own. */
enum { EARLIER_DRAWS_IN_A_STACK = 3 };

typedef struct pixel_ceiling {
    uint8_t levels[3]; /* for each channel, an index into the map's */
    /* A bit for each channel that was seen to fall behind its light before it was white, or that
     * may do so unseen. The others may do so only between two of the levels that were tried. */
    uint8_t falls_behind;
    /* Whether it was seen to be a stack of translucent sprites, each of which rounds it again. */
    bool is_stacked;
} pixel_ceiling;

typedef struct ceiling_map {
    pixel_ceiling *pixels; /* for each of the frame's; NULL if there is no calibration */
    int32_t width;
    double levels[FIRST_STEP + MOST_LEVELS];
} ceiling_map;

/* NULL where there is none. `map` may be NULL. */
static inline const pixel_ceiling *ceiling_at(const ceiling_map *map, int32_t x, int32_t y) {
    return map && map->pixels ? &map->pixels[y * map->width + x] : NULL;
}

#endif
