/* The renderer's tiles are strips: a few whole rows. Bins say what touches each strip. */
#ifndef SCONCE_PREPARE_BINS_H
#define SCONCE_PREPARE_BINS_H

#include "core/geometry.h"

typedef struct strip_bins {
    size_t *starts;  /* for each strip and one more, an index into `items` */
    uint32_t *items; /* indices of boxes, rising within a strip */
} strip_bins;

typedef struct index_list {
    const uint32_t *items;
    size_t count;
} index_list;

static inline size_t strip_count(int32_t height) {
    return (size_t)(height + STRIP_ROWS - 1) / STRIP_ROWS;
}

static inline pixel_box strip_box(pixel_box buffer, size_t strip) {
    const int32_t top = (int32_t)strip * STRIP_ROWS;
    return (pixel_box){0, top, buffer.right, lesser_int(top + STRIP_ROWS, buffer.bottom)};
}

/* The strip that holds the box's first row. */
static inline size_t strip_of(pixel_box box) {
    return (size_t)box.top / STRIP_ROWS;
}

static inline index_list bin_of(const strip_bins *bins, size_t strip) {
    return (index_list){bins->items + bins->starts[strip],
                        bins->starts[strip + 1] - bins->starts[strip]};
}

/* The boxes lie within `height` rows. Free the bins even if this fails. */
bool sconce_bins_fill(strip_bins *bins, const pixel_box *boxes, size_t count, int32_t height,
                      sconce_error *error);
void sconce_bins_free(strip_bins *bins);

#endif
