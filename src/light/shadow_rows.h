/* Where an edge's shadow crosses rows of pixels.
 *
 * An edge hides a pixel when three `side`s have the right signs, or four if its shadow has an end.
 * Each is linear in the pixel's x, so in one row the edge hides one interval.
 *
 * Rounding could move its ends, so this finds two intervals. In the inner one every side is further
 * from 0 than side_error, so the plain test would agree; outside the outer one, some side surely
 * fails. For a soft source the gap widens by the most that a side can differ between its rays, and
 * so holds the penumbra. */
#ifndef SCONCE_LIGHT_SHADOW_ROWS_H
#define SCONCE_LIGHT_SHADOW_ROWS_H

#include "light/shadow_outline.h"
#include "simd/real.h"

/* From `left` up to `right`, in each of a vector of rows. */
typedef struct row_parts {
    real y, left, right;
} row_parts;

/* The pixels of each part at which each plane is above `sign` times its own margin. */
INLINE row_parts parts_above(const edge_shadow *shadow, const real margins[MOST_PLANES],
                             double sign, row_parts within) {
    const plane *planes = shadow->planes;
    real left = within.left, right = within.right;
#pragma GCC unroll 4
    for (int32_t i = 0; i < MOST_PLANES; i++) {
        if (i == shadow->plane_count)
            break;
        const real lack = sign * margins[i] - (planes[i].at_origin + planes[i].per_y * within.y);
        if (planes[i].per_x > 0)
            left = real_max(left, lack * planes[i].x_per_unit);
        else if (planes[i].per_x < 0)
            right = real_min(right, lack * planes[i].x_per_unit);
        else
            right = choose(is_less(real_of(0), lack), within.left, right);
    }
    left = -real_floor(-real_min(left, within.right));
    return (row_parts){within.y, left, real_max(-real_floor(-right), left)};
}

/* No target of these parts is further from p. */
INLINE real furthest_from(const target_grid *grid, point p, row_parts parts) {
    const real_point start = {grid->origin.x - p.x + parts.y * grid->per_y.x,
                              grid->origin.y - p.y + parts.y * grid->per_y.y};
    const real_point left = {start.x + parts.left * grid->per_x.x,
                             start.y + parts.left * grid->per_x.y};
    const real_point right = {start.x + parts.right * grid->per_x.x,
                              start.y + parts.right * grid->per_x.y};
    return real_sqrt(
        real_max(left.x * left.x + left.y * left.y, right.x * right.x + right.y * right.y));
}

INLINE void find_soft_margins(const target_grid *grid, const shadow_source *source,
                              const edge_shadow *shadow, row_parts parts,
                              real margins[MOST_PLANES]) {
    real from_end[MOST_PLANES] = {0};
    if (shadow->margins[BESIDE_A].per_end > 0) {
        from_end[BESIDE_A] = furthest_from(grid, widened(shadow->line->a), parts);
        from_end[BESIDE_B] = furthest_from(grid, widened(shadow->line->b), parts);
    }
    const real from_lamp = source->spread > 0 && !is_parallel(*source)
                               ? furthest_from(grid, source->position, parts)
                               : real_of(0);
#pragma GCC unroll 4
    for (int32_t i = 0; i < MOST_PLANES; i++) {
        const plane_margin *margin = &shadow->margins[i];
        margins[i] = shadow->error + margin->fixed + margin->per_end * from_end[i] +
                     margin->per_lamp * from_lamp;
    }
}

/* Narrows `maybe` to where any of the source may be hidden, and returns where all surely is. */
INLINE row_parts find_shadow(const target_grid *grid, const shadow_source *source, bool soft,
                             const edge_shadow *shadow, row_parts *maybe) {
    const real error = real_of(shadow->error);
    real margins[MOST_PLANES] = {error, error, error, error};
    /* A soft source's margins depend on how wide the part is, so a second round narrows it. */
    for (int32_t round = 0; round < (soft ? 2 : 1); round++) {
        if (soft)
            find_soft_margins(grid, source, shadow, *maybe, margins);
        *maybe = parts_above(shadow, margins, -1, *maybe);
    }
    return shadow->is_whole ? parts_above(shadow, margins, 1, *maybe)
                            : (row_parts){maybe->y, maybe->left, maybe->left};
}

#endif
