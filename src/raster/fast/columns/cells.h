/* A turned picture of one tone, filtered in binary32. A pixel's place in it is the sum of two whole
 * numbers, one for its x and one for its y. The high bits pick a cell, whose one word has all four
 * corners, and the low bits are the weights.
 *
 * Proof. Let u = 2^-24, and a step be 2^-bits texels. Each of the two numbers is rounded to a step,
 * so a place is off by at most one step, and by binary64's roundings, which are under 2^-20 of one.
 * The filter is continuous, and changes by at most its largest value over a texel along each axis.
 * As a part of that value, the arithmetic adds 2u along x, 3u along y and 3u in scaling. So with e
 * = 2 steps + 12u, the value is raised by e, and its bracket is 2e wide and has 3u to spare at each
 * end. Only the picture's sides are abrupt, so a pixel within two steps of one is in doubt. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_CELLS_H
#define SCONCE_RASTER_FAST_COLUMNS_CELLS_H

#include "light/picture_view.h"
#include "raster/fast/codes.h"
#include "raster/fast/columns/plan.h"

/* Along one of the picture's axes. All is in steps. */
typedef struct cell_axis {
    vi of_column; /* for the column in hand */
    int32_t of_row[STRIP_ROWS];
    int32_t start, end; /* the picture's sides */
    double per_u;
} cell_axis;

typedef struct cell_filter {
    cell_axis axes[2];
    /* For the column in hand: each pixel's cell, and its tone. */
    uint32_t corners[STRIP_ROWS][LANES];
    bracket tones[STRIP_ROWS];
    picture_view placed;
    const uint32_t *cells;
    int32_t bits;
    float step, error;
} cell_filter;

INLINE real in_steps(const cell_axis *axis, real u) {
    return real_floor(u * axis->per_u + 0.5);
}

static inline void open_cell_filter(cell_filter *filter, picture_view placed,
                                    const picture_tone *tone, int32_t bits, pixel_box box) {
    filter->placed = placed;
    filter->cells = tone->cells;
    filter->bits = bits;
    filter->step = 1.0F / (float)(1 << bits);
    filter->error = 2 * filter->step + 12 * 0x1p-24F;
    for (int32_t i = 0; i < 2; i++) {
        cell_axis *axis = &filter->axes[i];
        const int32_t size = i == 0 ? tone->picture.width : tone->picture.height;
        axis->start = 1 << (bits - 1); /* the first cell begins half a texel before the picture */
        axis->end = axis->start + (size << bits);
        axis->per_u = size << (bits - 1);
        for (int32_t y = box.top & -REAL_LANES; y < box.bottom; y += REAL_LANES) {
            const real_point u = u_of_rows(&placed, y);
            store_words(
                (uint8_t *)(axis->of_row + row_in_strip(y)), REAL_LANES,
                truncated(in_steps(axis, i == 0 ? u.x : u.y) + (axis->per_u + axis->start)));
        }
    }
}

INLINE vi place_in(const cell_axis *axis, int32_t row) {
    return V(add_epi32)(axis->of_column, vi_all((uint32_t)axis->of_row[row]));
}

/* The lanes that are more than `margin` inside the picture's sides. */
INLINE vi lanes_in_picture(const cell_filter *filter, int32_t row, int32_t margin) {
    vi inside = vi_all(UINT32_MAX);
    for (const cell_axis *axis = filter->axes; axis < filter->axes + 2; axis++) {
        const vi place = place_in(axis, row);
        inside = vi_and(inside, vi_and(vi_less(vi_all((uint32_t)(axis->start + margin)), place),
                                       vi_less(place, vi_all((uint32_t)(axis->end - margin)))));
    }
    return inside;
}

enum { SIDE_MARGIN = 2 };

/* Moves to the column from x, and says whether all of these rows are surely inside the picture. */
INLINE bool move_to_column(cell_filter *filter, int32_t x, row_range rows) {
    const real_point low = u_of_columns(&filter->placed, x);
    const real_point high = u_of_columns(&filter->placed, x + REAL_LANES);
    cell_axis *axes = filter->axes;
    axes[0].of_column = vi_truncated((vd)in_steps(axes, low.x), (vd)in_steps(axes, high.x));
    axes[1].of_column = vi_truncated((vd)in_steps(axes + 1, low.y), (vd)in_steps(axes + 1, high.y));
    return lanes_equal(vi_and(lanes_in_picture(filter, rows.first, SIDE_MARGIN),
                              lanes_in_picture(filter, rows.end - 1, SIDE_MARGIN)),
                       vi_all(0)) == 0;
}

/* False if all the corners are 0. */
INLINE bool fetch_cells(cell_filter *filter, bool is_inside, row_range rows) {
    const vi strides = vi_halves(1, filter->placed.reader.across.size + 1);
    const int32_t bits = filter->bits;
    uint32_t numbers[STRIP_ROWS][LANES];
    for (int32_t row = rows.first; row < rows.end; row++) {
        const vi cell = vi_or(vi_right(place_in(filter->axes, row), bits),
                              vi_left(vi_right(place_in(filter->axes + 1, row), bits), 16));
        const vi number = V(madd_epi16)(cell, strides);
        vi_store(numbers[row],
                 is_inside ? number : vi_and(number, lanes_in_picture(filter, row, -SIDE_MARGIN)));
    }
    const uint32_t *const cells = filter->cells;
    uint32_t seen = 0;
    for (int32_t row = rows.first; row < rows.end; row++)
#pragma GCC unroll 16
        for (int32_t lane = 0; lane < LANES; lane++) {
            uint32_t corners = cells[numbers[row][lane]];
            KEEP_IN_REGISTER(corners); /* gathering into a vector is slower */
            seen |= filter->corners[row][lane] = corners;
        }
    return seen != 0;
}

/* The tone, from 0 to 1, in a row of the column. */
INLINE bracket cell_bracket(const cell_filter *filter, bool is_inside, int32_t row) {
    const vi corners = vi_load(filter->corners[row]), fraction = vi_all((1U << filter->bits) - 1);
    const vf across = V(cvtepi32_ps)(vi_and(place_in(filter->axes, row), fraction)) * filter->step;
    const vf down =
        V(cvtepi32_ps)(vi_and(place_in(filter->axes + 1, row), fraction)) * filter->step;
    const vf a = channel_of(corners, 0), c = channel_of(corners, 2);
    const vf upper = vf_mad(channel_of(corners, 1) - a, across, a);
    const vf lower = vf_mad(channel_of(corners, 3) - c, across, c);
    const bracket found = {
        vf_mad(vf_mad(lower - upper, down, upper), vf_all(1.0F / 255), vf_all(filter->error)),
        vf_all(2 * filter->error)};
    if (is_inside)
        return found;
    const vi maybe = lanes_in_picture(filter, row, -SIDE_MARGIN);
    const vi on_side = V_BITS(andnot)(lanes_in_picture(filter, row, SIDE_MARGIN), maybe);
    return (bracket){vf_of_bits(vi_and(bits_of(found.high), maybe)),
                     found.width + vf_of_bits(vi_and(bits_of(found.high), on_side))};
}

/* False if the tone is 0 in all of these rows. */
INLINE bool filter_cells(cell_filter *restrict filter, bool is_inside, row_range rows) {
    if (!fetch_cells(filter, is_inside, rows))
        return false;
    for (int32_t row = rows.first; row < rows.end; row++)
        filter->tones[row] = cell_bracket(filter, is_inside, row);
    return true;
}

#endif
