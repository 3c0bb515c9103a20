/* Pieces: a larger round light's falloff from short polynomials, so that a pixel needs no
 * logarithm, no exponential and mostly no root.
 *
 * The light's reach is cut into at most 64 rings, each about 3 pixels wide, called pieces. Each has
 * a polynomial of degree 4 that holds at every pixel of a 4x4 square whose middle lies in that
 * ring. This file finds the squares that a light reaches, and the piece that serves each. The
 * polynomial's value and the piece's width are a bracket, which codes.h turns into the exact codes.
 * Where no polynomial is close enough, as at the rim of a low attenuation, the piece is rough, and
 * its squares are drawn as plain blocks.
 *
 * Proof. Let u = 2^-24. taylor.h gives a polynomial of degree 7 across the piece, and a bound on
 * its distance from the definition's value. fit.h trades its three highest terms for Chebyshev
 * polynomials, which adds 2^(1 - k) of term k. Binary32 adds the slope times 2u * x for rounding
 * the variable x, and (3k + 5)u of term k. A pixel past the rim is given the rim's value, so that
 * is added too. The polynomial is raised by the sum of those, and the width is twice the sum. */
#ifndef SCONCE_RASTER_FAST_PIECES_PIECES_H
#define SCONCE_RASTER_FAST_PIECES_PIECES_H

#include "raster/fast/pieces/polynomials.h"

/* Squares are listed a patch at a time. A patch is four columns of them, with one for each lane. */
enum { PATCH_ROWS = LANES / 4, PATCH_HEIGHT = PATCH_ROWS * SQUARE_SIDE };
_Static_assert(4 * SQUARE_SIDE == OVERSHOOT, "a patch is as wide as the room left for it");

INLINE vi patch_columns(void) {
    return vi_right(lane_numbers(), __builtin_ctz(PATCH_ROWS));
}

INLINE vi patch_rows(void) {
    return vi_and(lane_numbers(), vi_all(PATCH_ROWS - 1));
}

/* From the light to the middle of each lane's square, in pitches. */
INLINE vf square_middles(const pieced_light *own, const centre_places *centres, vi steps,
                         float start) {
    const vf middles =
        vf_mad(V(cvtepi32_ps)(steps), vf_all(SQUARE_SIDE), vf_all((SQUARE_SIDE - 1) / 2.0F));
    return offsets_from(centres, own->light, middles + start) * own->table->per_pitch;
}

/* The rows of patches that hold a light's part of the strip. */
typedef struct patch_column {
    vf dy_squared[STRIP_ROWS / PATCH_HEIGHT]; /* set beyond any reach for rows below that part */
    int32_t top, count;
} patch_column;

INLINE void find_patch_rows(const pieced_light *own, const centre_places *down,
                            patch_column *patches) {
    patches->top = down->first[own->light] & -SQUARE_SIDE;
    patches->count = 0;
    for (int32_t y = patches->top, end = down->end[own->light]; y < end; y += PATCH_HEIGHT) {
        const vf dy = square_middles(own, down, patch_rows(), (float)y);
        const lane_test in_part = vi_is_less(vi_left(patch_rows(), 2), vi_all((uint32_t)(end - y)));
        patches->dy_squared[patches->count++] =
            vf_of_bits(vi_choose(in_part, bits_of(dy * dy), bits_of(vf_all(0x1p30F))));
    }
}

/* Lists the zone's squares in the column of patches that starts at x. The smooth ones go to
 * `smooth`, and the blocks of the others to `rough`. */
INLINE void list_column(const block_drawing *drawing, const pieced_light *own,
                        const piece_zone *zone, const patch_column *patches, int32_t x,
                        uint32_t **smooth, uint32_t **rough) {
    const vf dx = square_middles(own, &drawing->lights.x, patch_columns(), drawing->columns[x]);
    const vi within = vi_or(vi_left(patch_columns(), __builtin_ctz(BLOCK_ROWS) + TAG_BITS),
                            vi_left(patch_rows(), __builtin_ctz(SQUARE_BLOCKS) + TAG_BITS));
    vi entries = V(add_epi32)(within, vi_all(block_number(x, patches->top) << TAG_BITS));
    for (int32_t row = 0; row < patches->count; row++) {
        const vf squared = vf_mad(dx, dx, patches->dy_squared[row]);
        const uint32_t is_smooth = lanes_within(squared, zone->smooth_from, zone->smooth_to);
        const vf pieces = V(sqrt_ps)(V(min_ps)(squared, vf_all(zone->last_smooth)));
        *smooth += store_lanes(*smooth, is_smooth, vi_or(entries, V(cvttps_epi32)(pieces)));
        for (uint32_t block = 0; zone->has_rough && block < SQUARE_BLOCKS; block++)
            *rough += store_lanes(*rough, lanes_within(squared, zone->from, zone->to) ^ is_smooth,
                                  vi_or(entries, vi_all(block << TAG_BITS | own->light)));
        entries = V(add_epi32)(entries, vi_all(PATCH_ROWS * SQUARE_BLOCKS << TAG_BITS));
    }
}

INLINE void add_zone(block_drawing *drawing, pieced_light *own, const patch_column *patches,
                     bool is_core) {
    const piece_zone zone = is_core ? own->table->core : own->table->outer;
    const centre_places *across = &drawing->lights.x;
    const float x = across->coarse[own->light], y = drawing->lights.y.coarse[own->light];
    const float dy = (float)clamp(0, -y, STRIP_ROWS - 1 - y);
    if (fabsf(dy) >= zone.reach)
        return;
    const double half_width = sqrtf((zone.reach - dy) * (zone.reach + dy));
    const int32_t right = (int32_t)lesser(x + half_width, across->end[own->light]);
    int32_t left = (int32_t)greater(x - half_width, across->first[own->light]) & -SQUARE_SIDE;
    uint32_t *const smooth_first = own->smooth.entries, *const rough_first =
                                                            drawing->waiting.entries;
    while (left < right) {
        uint32_t *smooth = smooth_first, *rough = rough_first + drawing->waiting.count;
        for (; left < right && smooth - smooth_first < LIST_LENGTH &&
               rough - rough_first < LIST_LENGTH;
             left += 4 * SQUARE_SIDE)
            list_column(drawing, own, &zone, patches, left, &smooth, &rough);
        own->smooth.count = (int32_t)(smooth - smooth_first);
        drawing->waiting.count = (int32_t)(rough - rough_first);
        if (drawing->waiting.count >= LIST_LENGTH)
            flush_blocks(drawing);
        flush_pieces(drawing, own, is_core);
    }
}

static void add_by_pieces(block_drawing *drawing, uint32_t light, const piece_table *table) {
    const piece_table *next = light + 1 < drawing->lights.count
                                  ? pieces_of(drawing->sums.plan, drawing->lights.index[light + 1])
                                  : NULL;
    if (next)
        prefetch_pieces(next);
    pieced_light own;
    patch_column patches;
    open_pieces(drawing, light, table, &own);
    find_patch_rows(&own, &drawing->lights.y, &patches);
    add_zone(drawing, &own, &patches, true);
    add_zone(drawing, &own, &patches, false);
}

#endif
