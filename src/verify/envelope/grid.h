/* What may touch each pixel, found through square cells. */
#ifndef SCONCE_VERIFY_ENVELOPE_GRID_H
#define SCONCE_VERIFY_ENVELOPE_GRID_H

#include "prepare/bins.h"

typedef struct cell_grid {
    strip_bins cells;
    int32_t shift, columns, rows; /* a cell is 2^shift pixels each way */
} cell_grid;

/* Free the grid even if this fails. */
bool sconce_grid_fill(cell_grid *grid, const pixel_box *boxes, size_t count, pixel_box frame,
                      sconce_error *error);

/* A point off the frame gets the nearest cell. */
static inline index_list grid_at(const cell_grid *grid, point at) {
    const int32_t column = lesser_int((int32_t)greater(at.x, 0) >> grid->shift, grid->columns - 1);
    const int32_t row = lesser_int((int32_t)greater(at.y, 0) >> grid->shift, grid->rows - 1);
    return bin_of(&grid->cells, (size_t)row * (size_t)grid->columns + (size_t)column);
}

#endif
