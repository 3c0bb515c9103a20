/* A light's shares over a box of the light buffer, a span at a time:
 *
 *     open_walk(&walk, &around, light, box, &scratch);
 *     while (next_span(&walk))
 *         FOR_SPAN(&walk.span)
 *             use walk.span.product[c][i] for the REAL_LANES pixels from (walk.x[i], walk.y[i]) on;
 *
 * With vectors it goes down each column of column.h in turn, so reals come in pairs that lie side
 * by side, and may stick out of the box. It leaves out columns where the picture is clear, and
 * a column's first and last rows if the light cannot reach them or they are wholly in its shadow.
 */
#ifndef SCONCE_LIGHT_WALK_H
#define SCONCE_LIGHT_WALK_H

#include "light/column.h"
#include "light/span.h"

#if REAL_LANES > 1
#include "light/picture_column.h"
#include "light/shadow_drawing.h"
#endif

/* A span's reals from `first` up to `end`, which go down a column from the pixel (x, y). */
typedef struct span_column {
    int32_t x, y, first, end;
} span_column;

/* NOLINTBEGIN(bugprone-macro-parentheses): `column` is declared. */
#define FOR_COLUMNS(column, walk)                                                                  \
    for (const span_column *column = (walk)->columns;                                              \
         column < (walk)->columns + (walk)->column_count; column++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The pixels from (x, y) on have the reals from i on. A body need not use y. */
#define FOR_ROWS(column)                                                                           \
    for (int32_t i = (column)->first, y = (column)->y, x = (column)->x,                            \
                 column_end = (column)->end;                                                       \
         (void)y, i < column_end; i += COLUMN_REALS, y++)

typedef struct light_walk {
    lit_span span;
#if REAL_LANES > 1
    picture_columns picture; /* open if the light has a picture */
    shadow_map shadows;      /* drawn if span.has_hidden */
    span_column columns[STRIP_ROWS];
    int32_t column_count;
    bool shadow_is_black; /* it leaves neither light nor weight */
    bool masks_picture;   /* with its shadow; see mask_picture */
#endif
    /* The first pixel of each of its reals. They are written a vector at a time. */
    int32_t x[SPAN_LENGTH + 2 * REAL_LANES], y[SPAN_LENGTH + 2 * REAL_LANES];

    const prepared_light *light;
    row_ends reached;
    pixel_box left; /* what is still to be walked */
} light_walk;

REAL_INLINE void find_reached(const prepared_light *light, point pixel, pixel_box box,
                              row_ends *reached) {
    const double per_pixel = 1 / pixel.x;
    *reached = (row_ends){0};
    for (int32_t top = box.top & -REAL_LANES; top < box.bottom; top += REAL_LANES) {
        const row_crossing lit = cross_footprint(light, (counting_reals(top) + 0.5) * pixel.y);
        set_row_ends(reached, box, top, real_clamp(lit.left * per_pixel, box.left, box.right),
                     real_clamp(lit.right * per_pixel + 0.5, box.left, box.right));
    }
}

/* `box` is not empty, lies within one strip, and is part of the light's own box. The walk borrows
 * the rest until it ends. */
static inline void open_walk(light_walk *walk, const light_surroundings *around,
                             const prepared_light *light, pixel_box box, light_scratch *scratch) {
    open_span(&walk->span, around, scratch->formula_stack);
    walk->light = light;
    walk->left = box;
    find_reached(light, around->pixel, box, &walk->reached);
#if REAL_LANES > 1
    walk->left = box_of_ends(&walk->reached, box);
    if (box_is_empty(walk->left))
        return;
    walk->span.has_hidden = has_factor(light, FACTOR_SHADOW);
    const light_shape *shape = shape_of(light);
    if (walk->span.has_hidden)
        walk->shadows = draw_shadow_map(around, shape->source, walk->left, scratch);
    walk->shadow_is_black = shape->shadow == 1 && shape->shadow_opacity == 0;
    walk->masks_picture = walk->shadow_is_black && !is_soft(shape->source) && !has_weight(light) &&
                          has_factor(light, FACTOR_PICTURE);
    if (has_factor(light, FACTOR_PICTURE))
        open_picture_columns(&walk->picture, light, around->pixel, box);
#endif
}

#if REAL_LANES > 1

_Static_assert(SPAN_LENGTH == COLUMN_REALS * STRIP_ROWS, "a span holds a column");

/* Where the shadow's factor is only ever 0 or 1, it is quicker to clear the picture's hidden pixels
 * than to multiply all of them. */
INLINE void mask_picture(light_walk *walk, int32_t x, row_range rows, row_set shaded) {
    const int32_t channels = walk->span.picture[1] == walk->span.picture[0] ? 1 : 3;
    const vi umbra = vi_load(umbra_at(&walk->shadows, x));
    for (; shaded; shaded &= shaded - 1) {
        const int32_t row = __builtin_ctz(shaded);
        const vi seen = V_BITS(andnot)(vi_right(umbra, row), vi_all(1));
        for (int32_t c = 0; c < channels; c++) {
            real *const values = walk->picture.colors[c] + COLUMN_REALS * (row - rows.first);
            values[0] *= (real)vd_low(seen);
            values[1] *= (real)vd_high(seen);
        }
    }
}

INLINE void add_to_span(light_walk *walk, int32_t x, row_range rows) {
    const int32_t y = (walk->left.top & -STRIP_ROWS) + rows.first;
    const int32_t first = walk->span.count, end = first + reals_in(rows);
    walk->columns[walk->column_count++] = (span_column){x, y, first, end};
    walk->span.count = end;
    const vi_words place = (vi_words)lane_numbers();
    const vi_words xs = place % COLUMN_REALS * REAL_LANES + (uint32_t)x;
    vi_words ys = place / COLUMN_REALS + (uint32_t)y;
    for (int32_t i = first; i < end; i += LANES, ys += LANES / COLUMN_REALS) {
        vi_store(walk->x + i, (vi)xs);
        vi_store(walk->y + i, (vi)ys);
    }
}

/* Adds the column from x to the span, from its first row that may get any light to its last. */
INLINE void take_column(light_walk *walk, int32_t x) {
    lit_span *span = &walk->span;
    row_set lit = rows_meeting(&walk->reached, x);
    if (span->has_hidden && walk->shadow_is_black)
        lit &= ~dark_rows(&walk->shadows, x);
    const row_range rows = range_of_rows(lit);
    if (!lit ||
        (has_factor(walk->light, FACTOR_PICTURE) && !look_column_up(&walk->picture, x, rows, span)))
        return;
    const row_set shaded =
        span->has_hidden ? shaded_rows(&walk->shadows, x) & set_of_rows(rows) : 0;
    if (shaded && walk->masks_picture)
        mask_picture(walk, x, rows, shaded);
    else if (shaded)
        span->is_in_open = false;
    add_to_span(walk, x, rows);
}

/* Takes as many columns as surely fit. A picture's are each looked up by themselves. */
INLINE void take_columns(light_walk *walk) {
    lit_span *span = &walk->span;
    const int32_t most = has_factor(walk->light, FACTOR_PICTURE)
                             ? 0
                             : SPAN_LENGTH - COLUMN_REALS * (walk->left.bottom - walk->left.top);
    span->is_in_open = true;
    walk->column_count = 0;
    for (span->count = 0; span->count <= most && walk->left.left < walk->left.right;
         walk->left.left += LANES)
        take_column(walk, walk->left.left);
}

INLINE void take_shadows(light_walk *walk) {
    const shadow_map map = walk->shadows;
    FOR_COLUMNS(column, walk) FOR_ROWS(column) {
        const vi points = hidden_points(&map, x, y);
        walk->span.hidden[i] = (real)vd_low(points) * (1.0 / SOURCE_POINTS);
        walk->span.hidden[i + 1] = (real)vd_high(points) * (1.0 / SOURCE_POINTS);
    }
}

/* Under a light buffer of the frame's size, each real's normals lie side by side. */
INLINE void take_normals(light_walk *walk) {
    lit_span *span = &walk->span;
    const sconce_image normals = span->around->normals;
    span->has_normals = normals.pixels && span->around->pixel.x == 1 &&
                        span->around->pixel.y == 1 && walk->left.left <= normals.width;
    if (span->has_normals)
        FOR_SPAN(span) {
            span->normal[i] =
                load_words(sconce_image_at(&normals, walk->x[i], walk->y[i]), REAL_LANES);
        }
}

INLINE void place_points(light_walk *walk) {
    lit_span *span = &walk->span;
    const point pixel = span->around->pixel;
    FOR_COLUMNS(column, walk) {
        real row = real_of(column->y + 0.5);
        FOR_ROWS(column) {
            for (int32_t k = 0; k < COLUMN_REALS; k++) {
                span->x[i + k] = (counting_reals(x + k * REAL_LANES) + 0.5) * pixel.x;
                span->y[i + k] = row * pixel.y;
            }
            row += 1.0;
        }
    }
}

/* Fills in what the light's factors read. */
INLINE void take_points(light_walk *walk) {
    take_columns(walk);
    const feature_set factors =
        features_on(walk->light, walk->span.around->gloss.is_specular) & ((1U << FACTOR_COUNT) - 1);
    if (!walk->span.is_in_open)
        take_shadows(walk);
    if (factors & (HAS_N_DOT_L | HAS_SPECULAR))
        take_normals(walk);
    if (factors & ~(feature_set)(HAS_PICTURE | HAS_SUN | HAS_SHADOW))
        place_points(walk);
}

#else

static inline void take_points(light_walk *walk) {
    walk->span.count = 0;
    for (; walk->left.top < walk->left.bottom; walk->left.top++) {
        const int32_t row = row_in_strip(walk->left.top);
        if (walk->reached.left[row] < walk->reached.right[row]) {
            walk->x[0] = walk->reached.left[row]++;
            walk->y[0] = walk->left.top;
            const point at = centre_of_pixel(walk->span.around->pixel, walk->x[0], walk->y[0]);
            walk->span.x[0] = at.x;
            walk->span.y[0] = at.y;
            walk->span.count = 1;
            return;
        }
    }
}

#endif

/* Finds the shares of the next span. False once there is none. */
static inline bool next_span(light_walk *walk) {
    take_points(walk);
    if (walk->span.count > 0)
        light_shares(walk->light, &walk->span);
    return walk->span.count > 0;
}

#endif
