/* A layer of cells. It is kept as runs, so gaps cost nothing and a view costs what it shows. */
#ifndef SCONCE_SCENE_GRID_H
#define SCONCE_SCENE_GRID_H

#include "scene/corridors.h"
#include "scene/tileset.h"

/* Cells side by side in one row. */
typedef struct cell_run {
    const uint32_t *cells;
    int32_t column, row, length;
} cell_run;

/* Which of a layer's tiles cast shadows. */
typedef enum casting {
    CASTS_NOTHING,
    CASTS_SHAPES, /* those that have shapes */
    CASTS_ALL     /* and the others fill their cells */
} casting;

typedef struct grid {
    const tileset_list *tiles;
    point cell_size;
    const cell_run *runs; /* row by row, left to right */
    size_t run_count;
    bool leftwards, upwards; /* the order of drawing */
    casting casts;
    sconce_faces faces;
    const char *name;                            /* starts the names of its occluders */
    reach tile_reach, light_reach, shadow_reach; /* from the top left corner of a cell */
} grid;

/* A grid with no cells, and so with no reach. */
grid sconce_grid_empty(const tileset_list *tiles, point cell_size);

/* Widens the grid's reach for a tile that it holds. */
void sconce_grid_admit(grid *map, const tile *held);

/* What a tile's shadow comes from: its own shapes, or else its whole cell, or nothing. */
static inline size_t shape_count_of(casting casts, const tile *held) {
    return casts && held->details ? held->details->shape_count : 0;
}

static inline bool fills_its_place(casting casts, const tile *held) {
    return casts == CASTS_ALL &&
           !(held->details && (held->details->shape_count || held->details->is_clear));
}

/* Returns whether to go on. */
typedef bool cell_visitor(void *context, int32_t column, int32_t row, uint32_t cell);

/* Visits, in drawing order, each cell that has a tile and may reach the window. */
void sconce_grid_visit(const grid *map, const window *seen, reach extent, cell_visitor *visit,
                       void *context);

/* Visits once each cell whose shapes may cross one of the corridors. `origin` is the grid's
 * position.
 */
void sconce_grid_visit_corridors(const grid *map, const corridor_list *corridors, point origin,
                                 cell_visitor *visit, void *context);

#endif
