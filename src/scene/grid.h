/* A layer of cells. It is kept as runs, so gaps cost nothing and a view costs what it shows. */
#ifndef SCONCE_SCENE_GRID_H
#define SCONCE_SCENE_GRID_H

#include "scene/tileset.h"
#include "scene/window.h"

/* Cells side by side in one row. */
typedef struct cell_run {
    const uint32_t *cells;
    int32_t column, row, length;
} cell_run;

/* How far something goes from the top left corner of its cell. */
typedef struct reach {
    interval x, y;
} reach;

typedef struct grid {
    const tileset_list *tiles;
    point cell_size;
    const cell_run *runs; /* row by row, left to right */
    size_t run_count;
    bool leftwards, upwards; /* the order of drawing */
    reach tile_reach, light_reach;
} grid;

/* A grid with no cells, and so with no reach. */
grid sconce_grid_empty(const tileset_list *tiles, point cell_size);

/* Widens the grid's reach for a tile that it holds. */
void sconce_grid_admit(grid *map, const tile *held);

static inline bool reaches_anywhere(reach extent) {
    return extent.x.low <= extent.x.high;
}

/* Returns whether to go on. */
typedef bool cell_visitor(void *context, int32_t column, int32_t row, uint32_t cell);

/* Visits, in drawing order, each cell that has a tile and may reach the window. */
void sconce_grid_visit(const grid *map, const window *seen, reach extent, cell_visitor *visit,
                       void *context);

#endif
