/* A turned picture is looked up at each pixel of a column. Well inside it nothing needs clamping,
 * and a pair of texels is one load. */
#ifndef SCONCE_LIGHT_PICTURE_TURNED_H
#define SCONCE_LIGHT_PICTURE_TURNED_H

#include "light/picture_texels.h"
#include "light/picture_view.h"

/* u_of_rows, by y % STRIP_ROWS. */
typedef struct turned_rows {
    double x[STRIP_ROWS], y[STRIP_ROWS];
} turned_rows;

static inline void find_turned_rows(const picture_view *placed, pixel_box box, turned_rows *rows) {
    for (int32_t y = box.top & -REAL_LANES; y < box.bottom; y += REAL_LANES) {
        const real_point u = u_of_rows(placed, y);
        store_reals(rows->x + row_in_strip(y), u.x);
        store_reals(rows->y + row_in_strip(y), u.y);
    }
}

typedef struct turned_column {
    real_point of_columns[COLUMN_REALS];
    picture_reader reader;
    const turned_rows *of_rows;
    row_range rows;
} turned_column;

/* At the real numbered k of a row. */
INLINE real_point u_in_column(const turned_column *column, int32_t row, int32_t k) {
    return (real_point){column->of_columns[k].x + column->of_rows->x[row],
                        column->of_columns[k].y + column->of_rows->y[row]};
}

INLINE real texels_along(picture_axis axis, real u) {
    return across_picture(u) * (double)axis.size;
}

/* Whether a linear filter reads only the picture's own texels in that row. */
INLINE bool is_well_inside(const turned_column *column, int32_t row) {
    const picture_axis across = column->reader.across, down = column->reader.down;
    real room = real_of(1);
    for (int32_t k = 0; k < COLUMN_REALS; k++) {
        const real_point u = u_in_column(column, row, k);
        const real x = texels_along(across, u.x), y = texels_along(down, u.y);
        room = real_min(room, real_min(real_min(x, (double)across.size - x),
                                       real_min(y, (double)down.size - y)));
    }
    return !lanes_passing(is_less(room, real_of(0.75)));
}

INLINE texel_pairs gather_pairs(const uint8_t *base, const uint64_t offsets[REAL_LANES]) {
    texel_pairs pairs = {0};
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < REAL_LANES; lane++) {
        uint64_t pair;
        memcpy(&pair, base + offsets[lane], sizeof pair);
        pairs[lane] = pair;
    }
    return pairs;
}

INLINE void fetch_inside(const turned_column *column, column_texels *out) {
    const picture_reader *reader = &column->reader;
    uint64_t offsets[SPAN_LENGTH][REAL_LANES];
    int32_t count = 0;
    for (int32_t row = column->rows.first; row < column->rows.end; row++)
#pragma GCC unroll 2
        for (int32_t k = 0; k < COLUMN_REALS; k++, count++) {
            const real_point u = u_in_column(column, row, k);
            const taps across =
                linear_taps(texels_along(reader->across, u.x) + (double)reader->across.before);
            const taps down =
                linear_taps(texels_along(reader->down, u.y) + (double)reader->down.before);
            out->across_weight[count] = across.weight;
            out->down_weight[count] = down.weight;
            const real_bits at =
                whole_numbers(corner_offset(0, across, down, 4, (double)reader->stride));
            memcpy(offsets[count], &at, sizeof at);
        }
    for (int32_t i = 0; i < count; i++) {
        out->pairs[2 * i] = gather_pairs(reader->first, offsets[i]);
        out->pairs[2 * i + 1] = gather_pairs(reader->first + reader->stride, offsets[i]);
    }
}

INLINE void fetch_anywhere(const turned_column *column, column_texels *out) {
    const picture_reader *reader = &column->reader;
    for (int32_t i = 0; i < reals_in(column->rows); i++) {
        const real_point u =
            u_in_column(column, column->rows.first + i / COLUMN_REALS, i % COLUMN_REALS);
        const axis_taps across = taps_along(reader, reader->across, u.x);
        const axis_taps down = taps_along(reader, reader->down, u.y);
        out->across_weight[i] = across.between.weight;
        out->down_weight[i] = down.between.weight;
        out->left[i] = across.left * down.left;
        real_bits texels[4];
#pragma GCC unroll 4
        for (int32_t corner = 0; corner < 4; corner++) {
            const real offset =
                corner_offset(corner, across.between, down.between, 4, (double)reader->stride);
            texels[corner] =
                __builtin_convertvector(gather_words(reader->first, offset), real_bits);
        }
        out->pairs[2 * i] = texels[0] | texels[1] << 32;
        out->pairs[2 * i + 1] = texels[2] | texels[3] << 32;
    }
}

/* It gives upper and lower pairs, and weights, for each real. */
static inline void fetch_turned(const picture_view *placed, const turned_rows *of_rows, int32_t x,
                                row_range rows, column_texels *out) {
    const turned_column column = {{u_of_columns(placed, x), u_of_columns(placed, x + REAL_LANES)},
                                  placed->reader,
                                  of_rows,
                                  rows};
    /* Even as it is rounded, u only rises or falls down a column, so its ends decide. */
    out->is_whole = placed->reader.filter == SCONCE_FILTER_LINEAR &&
                    is_well_inside(&column, rows.first) && is_well_inside(&column, rows.end - 1);
    out->pair_count = 2 * reals_in(rows);
    if (out->is_whole)
        fetch_inside(&column, out);
    else
        fetch_anywhere(&column, out);
}

INLINE void filter_turned(const column_texels *texels, int32_t channel, real *restrict out) {
    for (int32_t i = 0; 2 * i < texels->pair_count; i++) {
        const real across = texels->across_weight[i];
        out[i] =
            mixed(mixed_pair(texels->pairs[2 * i], channel, across),
                  mixed_pair(texels->pairs[2 * i + 1], channel, across), texels->down_weight[i]);
    }
}

#endif
