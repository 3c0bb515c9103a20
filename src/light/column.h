/* A column is LANES pixels of each row of one strip, and starts at a multiple of LANES. The kernels
 * take a light a column at a time, because all that depends on x alone is then found once, and one
 * word can say which rows need any work. */
#ifndef SCONCE_LIGHT_COLUMN_H
#define SCONCE_LIGHT_COLUMN_H

#include "core/geometry.h"
#include "simd/real.h"

/* A bit for each row, by y % STRIP_ROWS. */
typedef uint32_t row_set;

/* The rows from `first` up to `end`, by y % STRIP_ROWS. */
typedef struct row_range {
    int32_t first, end;
} row_range;

/* The least that holds them. */
static inline row_range range_of_rows(row_set rows) {
    return rows ? (row_range){__builtin_ctz(rows), STRIP_ROWS - __builtin_clz(rows)}
                : (row_range){0};
}

/* For a range that is not empty. */
static inline row_set set_of_rows(row_range rows) {
    return UINT32_MAX >> (STRIP_ROWS - (rows.end - rows.first)) << rows.first;
}

/* Each row's pixels from `left` up to `right`, by y % STRIP_ROWS. Start with it zeroed. */
typedef struct row_ends {
    int32_t left[STRIP_ROWS], right[STRIP_ROWS];
} row_ends;

static inline int32_t row_in_strip(int32_t y) {
    return y & (STRIP_ROWS - 1);
}

/* Sets the rows from `top`, which is a multiple of REAL_LANES. The ends are truncated. A row that
 * has no pixels, or is not one of the box's, ends at 0. */
REAL_INLINE void set_row_ends(row_ends *ends, pixel_box box, int32_t top, real left, real right) {
    const real y = counting_reals(top), none = real_of(0);
    right = choose(is_equal(real_clamp(y, box.top, box.bottom - 1), y), right, none);
    store_words((uint8_t *)(ends->left + row_in_strip(top)), REAL_LANES, truncated(left));
    store_words((uint8_t *)(ends->right + row_in_strip(top)), REAL_LANES,
                truncated(choose(is_less(left, right), right, none)));
}

#if REAL_LANES > 1

#include "simd/masks.h"

/* The reals in one row of a column. */
enum { COLUMN_REALS = LANES / REAL_LANES };

INLINE int32_t reals_in(row_range rows) {
    return COLUMN_REALS * (rows.end - rows.first);
}

/* The rows that have pixels in the column from x. */
INLINE row_set rows_meeting(const row_ends *ends, int32_t x) {
    row_set rows = 0;
#pragma GCC unroll 8
    for (int32_t row = 0; row < STRIP_ROWS; row += LANES)
        rows |= (lanes_less(vi_load(ends->left + row), vi_all((uint32_t)x + LANES)) &
                 lanes_less(vi_all((uint32_t)x), vi_load(ends->right + row)))
                << row;
    return rows;
}

/* The least box that holds the rows' pixels and has the rows of `box`, from a column's start. */
INLINE pixel_box box_of_ends(const row_ends *ends, pixel_box box) {
    int32_t left = box.right, right = 0;
    for (int32_t row = 0; row < STRIP_ROWS; row++) {
        left = lesser_int(left, ends->left[row] | (ends->right[row] ? 0 : INT32_MAX));
        right = greater_int(right, ends->right[row]);
    }
    return (pixel_box){left & -LANES, box.top, right, box.bottom};
}

#endif

#endif
