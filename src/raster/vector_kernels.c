/* The vector kernels: the general paths, and the short cuts in front of them. This file is built
 * once for each instruction set. */
#include "raster/fast/integers/integers.h"
#include "raster/fast/pieces/fit.h"
#include "raster/general/composite.h"
#include "raster/general/quads.h"
#include "raster/vector_lights.h"

static void multiply(const composite_job *job) {
    (integers_accept(job) ? multiply_in_integers : multiply_in_reals)(job);
}

/* In cycles, for a pixel by blocks. */
#define BLOCK_PIXEL_COST (LANES == 16 ? 0.5 : LANES == 8 ? 0.8 : 3.0)

const kernels THIS_ISA(sconce_kernels) = {
    draw_quad, draw_normals, draw_lights, multiply, {fit_table, BLOCK_PIXEL_COST}};
