/* How much of a light's source is hidden at each pixel of a box, exactly as the plain test has it.
 * It needs vectors. shadow_drawing.h draws such a map. */
#ifndef SCONCE_LIGHT_SHADOW_MAP_H
#define SCONCE_LIGHT_SHADOW_MAP_H

#include "light/column.h"
#include "light/shadow.h"

/* A bit for each of a soft source's hidden points, at each pixel of one row of a column. */
typedef struct blocked_row {
    real_bits of[COLUMN_REALS];
} blocked_row;

typedef struct shadow_map {
    pixel_box box;     /* whole columns of one strip */
    row_set *umbra;    /* for each x, rows in which all of the source is hidden */
    row_set *penumbra; /* for each column, the rows that have a blocked_row */
    blocked_row *blocked;
} shadow_map;

INLINE row_set *umbra_at(const shadow_map *map, int32_t x) {
    return map->umbra + (x - map->box.left);
}

/* In all of these, x is where a column starts. */

INLINE row_set *penumbra_at(const shadow_map *map, int32_t x) {
    return map->penumbra + (uint32_t)(x - map->box.left) / LANES;
}

INLINE blocked_row *blocked_at(const shadow_map *map, int32_t x, int32_t row) {
    return map->blocked + (x - map->box.left) * (STRIP_ROWS / LANES) + row;
}

/* Rows in which all of the source is hidden from every pixel. */
INLINE row_set dark_rows(const shadow_map *map, int32_t x) {
    row_set rows = UINT32_MAX;
    for (int32_t lane = 0; lane < LANES; lane++)
        rows &= umbra_at(map, x)[lane];
    return rows;
}

/* Outside these rows nothing is hidden. */
INLINE row_set shaded_rows(const shadow_map *map, int32_t x) {
    row_set rows = *penumbra_at(map, x);
    for (int32_t lane = 0; lane < LANES; lane++)
        rows |= umbra_at(map, x)[lane];
    return rows;
}

/* From 0 to SOURCE_POINTS, for each pixel of a column's row. */
INLINE vi hidden_points(const shadow_map *map, int32_t x, int32_t y) {
    const int32_t row = row_in_strip(y);
    const vi in_umbra = vi_and(vi_right(vi_load(umbra_at(map, x)), row), vi_all(1));
    const vi whole = (vi)((vi_words)in_umbra * SOURCE_POINTS);
    if (!(*penumbra_at(map, x) >> row & 1))
        return whole;
    vi_words counts = {0};
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < LANES; lane++)
        counts[lane] = (uint32_t)__builtin_popcountll(
            blocked_at(map, x, row)->of[lane / REAL_LANES][lane % REAL_LANES]);
    return V(max_epi16)(whole, (vi)counts);
}

#endif
