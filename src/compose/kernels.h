/* The sum of a frame's layers, over some rows. kernels.c is built for the plain model and for each
 * instruction set. */
#ifndef SCONCE_COMPOSE_KERNELS_H
#define SCONCE_COMPOSE_KERNELS_H

#include "prepare/prepared.h"
#include "raster/canvas.h"
#include "simd/dispatch.h"

/* Rows are cut into tiles so many pixels wide. A layer is lit and read only in the tiles where it
 * has pixels. */
enum { TILE_WIDTH = 2 * WIDEST_VECTOR, MOST_TILES = SCONCE_MAX_SIDE / TILE_WIDTH };

/* One layer's buffers, as raster/light_job.h has them. */
typedef struct layer_rows {
    canvas diffuse, light, cover;
} layer_rows;

typedef struct sum_job {
    const prepared_frame *prepared;
    const double *amounts; /* what each of the 256 codes is worth, if the frame has a curve */
    pixel_box box;         /* whole rows, or a slice of them */
    uint32_t present[MOST_TILES]; /* for each tile, the layers that may have pixels there */
    layer_rows layers[SCONCE_MAX_LAYERS];
    canvas final;
} sum_job;

typedef struct layer_kernels {
    /* Adds `layer` to the set of each tile in which some pixel of `rows` has one of `bits`. */
    void (*find_tiles)(const sconce_image *picture, uint32_t bits, pixel_box rows, uint32_t layer,
                       uint32_t present[MOST_TILES]);
    void (*sum_layers)(const sum_job *job);
} layer_kernels;

DECLARE_PER_ISA(layer_kernels, sconce_layer_kernels);

#endif
