/* A light's shares along one row. Lights are far quicker to work out a strip at a time, so a thread
 * keeps the products of as many of a strip's lights as it has room for. */
#ifndef SCONCE_BANDING_VECTOR_SHARES_H
#define SCONCE_BANDING_VECTOR_SHARES_H

#include "banding/loops.h"
#include "banding/vector/shorts.h"
#include "light/walk.h"

static inline pixel_box in_whole_shorts(pixel_box box) {
    box.left &= -SHORT_LANES;
    box.right = (box.right + SHORT_LANES - 1) & -SHORT_LANES;
    return box;
}

static inline size_t place_in(pixel_box box, int32_t x, int32_t y) {
    return (size_t)((y - box.top) * (box.right - box.left) + x - box.left);
}

/* Adds a plane at the end: a copy of `first`, or else zeros. */
static double *add_plane(light_products *drawn, const double *first) {
    double *added = drawn->end;
    const size_t count = (size_t)box_area(drawn->box);
    drawn->end += count;
    return first ? memcpy(added, first, count * sizeof *added)
                 : memset(added, 0, count * sizeof *added);
}

static inline void take_span(const light_walk *walk, light_products *drawn) {
    const lit_span *span = &walk->span;
    const bool is_grey =
        span->product[1] == span->product[0] && span->product[2] == span->product[0];
    if (!is_grey && drawn->products[1] == drawn->products[0])
        for (int32_t c = 1; c < 3; c++)
            drawn->products[c] = add_plane(drawn, drawn->products[0]);
    const bool has_colors = drawn->products[1] != drawn->products[0];
    const pixel_box box = drawn->box;
    FOR_SPAN(span) {
        const int32_t x = walk->x[i], y = walk->y[i];
        const size_t at = place_in(box, x, y);
        pixel_run *run = &drawn->runs[y - box.top];
        *run = (pixel_run){lesser_int(run->left, x), greater_int(run->right, x + 1)};
        store_reals(drawn->products[0] + at, span->product[0][i]);
        for (int32_t c = 1; has_colors && c < 3; c++)
            store_reals(drawn->products[c] + at, span->product[c][i]);
        if (drawn->weights)
            store_reals(drawn->weights + at, span->weight[i]);
    }
}

/* `room` has room_for_products doubles. The box is part of the light's, and may be empty. */
static light_products *draw_products(const prepared_frame *prepared, size_t index, pixel_box box,
                                     light_scratch *scratch, double *room) {
    light_products *drawn = (void *)room;
    drawn->end = room + PRODUCTS_HEADER;
    drawn->box = box_is_empty(box) ? (pixel_box){0} : in_whole_shorts(box);
    if (box_is_empty(box))
        return drawn;
    const prepared_light *light = &prepared->lights[index];
    for (int32_t y = box.top; y < box.bottom; y++)
        drawn->runs[y - box.top] = (pixel_run){drawn->box.right, 0};
    drawn->products[0] = drawn->products[1] = drawn->products[2] = add_plane(drawn, NULL);
    drawn->weights = has_weight(light) ? add_plane(drawn, NULL) : NULL;
    const light_surroundings around = surroundings_of(prepared);
    light_walk walk;
    open_walk(&walk, &around, light, box, scratch);
    while (next_span(&walk))
        take_span(&walk, drawn);
    return drawn;
}

static inline pixel_box light_in_rows(const prepared_frame *prepared, size_t index, int32_t top,
                                      int32_t bottom) {
    return box_overlap(prepared->light_boxes[index],
                       (pixel_box){0, top, prepared->light_buffer.right, bottom});
}

static void keep_products(const prepared_frame *prepared, int32_t top, int32_t bottom,
                          draw_scratch *scratch) {
    kept_products *kept = &scratch->kept;
    const index_list lights = bin_of(&prepared->light_bins, (size_t)top / STRIP_ROWS);
    kept->top = top;
    kept->bottom = bottom;
    double *room = kept->room;
    for (kept->count = 0; kept->count < lights.count; kept->count++) {
        const size_t index = lights.items[kept->count];
        const pixel_box box = light_in_rows(prepared, index, top, bottom);
        const size_t pixels = box_is_empty(box) ? 0 : (size_t)box_area(in_whole_shorts(box));
        if (room_for_products(pixels) > kept->size - (size_t)(room - kept->room))
            return;
        room = draw_products(prepared, index, box, &scratch->light, room)->end;
    }
}

/* The lights of one row of the light buffer, in their order. */
typedef struct row_lights {
    const prepared_frame *prepared;
    draw_scratch *scratch;
    int32_t y;
    size_t kept_count; /* that are still to come */
    const double *next_kept;
} row_lights;

static inline row_lights open_row(const prepared_frame *prepared, int32_t y,
                                  draw_scratch *scratch) {
    const kept_products *kept = &scratch->kept;
    const bool is_kept = y >= kept->top && y < kept->bottom;
    return (row_lights){prepared, scratch, y, is_kept ? kept->count : 0, kept->room};
}

static inline const light_products *next_products(row_lights *row, size_t index) {
    if (!row->kept_count)
        return draw_products(row->prepared, index,
                             light_in_rows(row->prepared, index, row->y, row->y + 1),
                             &row->scratch->light, row->scratch->room_for_a_row);
    const light_products *kept = (const void *)row->next_kept;
    row->kept_count--;
    row->next_kept = kept->end;
    return kept;
}

/* Puts the shares of the row's next light, which has this index, into the scratch. It returns the
 * run that it filled, which may stick out of the light's box. The light is dark elsewhere. */
static pixel_run next_shares(row_lights *row, size_t index) {
    const light_products *drawn = next_products(row, index);
    if (row->y < drawn->box.top || row->y >= drawn->box.bottom)
        return (pixel_run){0, 0};
    const pixel_run lit = drawn->runs[row->y - drawn->box.top];
    if (lit.left >= lit.right)
        return (pixel_run){0, 0};
    const pixel_box run = in_whole_shorts((pixel_box){lit.left, 0, lit.right, 0});
    const size_t first = place_in(drawn->box, run.left, row->y);
    const int32_t count = run.right - run.left;
    for (int32_t c = 0; c < 3; c++) {
        const double color = row->prepared->lights[index].color[c];
        const double *products = drawn->products[c] + first;
        double *shares = row->scratch->shares[c] + run.left;
        for (int32_t i = 0; i < count; i += REAL_LANES)
            store_reals(shares + i, color * load_reals(products + i));
    }
    if (drawn->weights)
        memcpy(row->scratch->weights + run.left, drawn->weights + first,
               (size_t)count * sizeof *drawn->weights);
    return (pixel_run){run.left, run.right};
}

#endif
