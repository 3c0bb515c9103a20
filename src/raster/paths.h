#ifndef SCONCE_RASTER_PATHS_H
#define SCONCE_RASTER_PATHS_H

#include <stdint.h>

/* The ways in which the vector kernels can draw a light. */
typedef enum light_path {
    PATH_RINGS,
    PATH_PIECES,
    PATH_BLOCKS,
    PATH_COLUMNS,
    PATH_CELLS, /* columns of a turned picture */
    PATH_ROWS,  /* the general path, which takes everything */
    PATH_COUNT
} light_path;

/* The ways in which a column's picture is filtered. */
typedef enum column_kind {
    UPRIGHT_COLORS,
    UPRIGHT_TONE,
    CELLS_INSIDE,
    CELLS_AT_SIDE,
    COLUMN_KINDS
} column_kind;

/* What the vector kernels did, so that tests can show that they reach every path. */
typedef struct path_counts {
    int64_t lights[PATH_COUNT];
    int64_t pieced_blocks, plain_blocks, columns[COLUMN_KINDS], row_vectors;
    int64_t later_runs; /* drawn by short cuts, after a light that does not add */
    /* Handed back to the definition: by blocks, pieces and columns; by rings; by a shadow map. */
    int64_t redone_pixels, redone_crossings, redone_shadow_pixels;
} path_counts;

static inline void add_path_counts(const path_counts *more, path_counts *sum) {
    for (int32_t path = 0; path < PATH_COUNT; path++)
        sum->lights[path] += more->lights[path];
    sum->pieced_blocks += more->pieced_blocks;
    sum->plain_blocks += more->plain_blocks;
    for (int32_t kind = 0; kind < COLUMN_KINDS; kind++)
        sum->columns[kind] += more->columns[kind];
    sum->row_vectors += more->row_vectors;
    sum->later_runs += more->later_runs;
    sum->redone_pixels += more->redone_pixels;
    sum->redone_crossings += more->redone_crossings;
    sum->redone_shadow_pixels += more->redone_shadow_pixels;
}

#endif
