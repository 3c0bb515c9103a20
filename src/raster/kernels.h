/* The three passes as a table, filled once by the plain model and once for each instruction set. */
#ifndef SCONCE_RASTER_KERNELS_H
#define SCONCE_RASTER_KERNELS_H

#include "raster/canvas.h"
#include "raster/light_plan.h"

#include <sconce/render.h>

/* What one thread's light pass may scribble on, and what it counts. */
typedef struct light_workspace {
    /* Each is aligned for any vector. */
    void *scratch;         /* light_scratch_size bytes */
    void *formula_scratch; /* FORMULA_SCRATCH_SIZE bytes */
    uint64_t *blocked;     /* for each pixel of a padded strip */
    int64_t pieced_boxes;  /* that took the short cut */
    int64_t redone_pixels; /* handed back to the plain model by the block path */
    int64_t redone_rows;   /* by the ring path */
    int64_t redone_shadow_pixels;
    bool sums_are_clear;
} light_workspace;

enum { FORMULA_SCRATCH_SIZE = FORMULA_SLOTS * 1088 };

static inline size_t light_scratch_size(int32_t width) {
    return 3 * sizeof(uint32_t) * STRIP_ROWS * (size_t)padded_width(width);
}

/* A part of the composite: final = diffuse * L * scale over `box`. */
typedef struct composite_job {
    const light_coding *coding;
    double scale;
    pixel_box box; /* whole rows */
    canvas diffuse, light, final;
    const prepared_frame *filtered_for; /* NULL unless the light buffer is smaller than `final` */
    bool linear_light;
} composite_job;

typedef struct kernels {
    /* `clip` and `rows` lie within one strip. */
    void (*draw_quad)(const prepared_quad *quad, pixel_box clip, canvas diffuse);
    void (*draw_normals)(const prepared_quad *quad, pixel_box clip, canvas normals);
    void (*draw_lights)(const light_plan *plan, pixel_box rows, light_workspace *workspace,
                        canvas light);
    void (*multiply)(const composite_job *job);
    double pixel_cost; /* cycles for a pixel of a light's box on the block path; 0 for the model */
} kernels;

extern const kernels sconce_kernels_scalar, sconce_kernels_sse2, sconce_kernels_avx2,
    sconce_kernels_avx512, sconce_kernels_neon;

/* For a kernel other than SCONCE_ISA_AUTO. NULL, with an error, if it cannot run here. */
const kernels *sconce_kernels_for(sconce_isa isa, sconce_error *error);

#endif
