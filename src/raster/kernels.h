/* The three passes as a table, filled once by the plain model and once for each instruction set. */
#ifndef SCONCE_RASTER_KERNELS_H
#define SCONCE_RASTER_KERNELS_H

#include "raster/canvas.h"
#include "raster/light_plan.h"

#include <sconce/render.h>

/* What the vector kernels did, so that tests can show that they reach every path. */
typedef struct path_counts {
    int64_t lights[PATH_COUNT];
    int64_t pieced_blocks, rough_blocks, estimated_columns;
    /* Handed back to the definition: by blocks and columns, by rings, and by shadows. */
    int64_t redone_pixels, redone_crossings, redone_shadow_pixels;
} path_counts;

static inline void add_path_counts(const path_counts *more, path_counts *sum) {
    for (int32_t path = 0; path < PATH_COUNT; path++)
        sum->lights[path] += more->lights[path];
    sum->pieced_blocks += more->pieced_blocks;
    sum->rough_blocks += more->rough_blocks;
    sum->estimated_columns += more->estimated_columns;
    sum->redone_pixels += more->redone_pixels;
    sum->redone_crossings += more->redone_crossings;
    sum->redone_shadow_pixels += more->redone_shadow_pixels;
}

/* What one thread's light pass may scribble on. Each part is aligned for any vector. */
typedef struct light_workspace {
    void *sums, *normals;  /* summed_planes and three planes, of summed_plane_size bytes each */
    void *steps;           /* half of such a plane */
    void *formula_scratch; /* FORMULA_SCRATCH_SIZE bytes */
    void *shadow_scratch;  /* shadow_scratch_size bytes */
    bool sums_are_clear, steps_are_clear;
    bool has_exact_rows; /* this strip's estimate of `ideal` has been replaced */
    path_counts taken;
} light_workspace;

enum { FORMULA_SCRATCH_SIZE = FORMULA_SLOTS * 1088 };

/* Blocks are listed a few at a time, which may go past the light buffer. */
enum { OVERSHOOT = 16 };

static inline int32_t summed_width(int32_t width) {
    return padded_width(width) + OVERSHOOT;
}

static inline size_t summed_plane_size(int32_t width) {
    return sizeof(uint32_t) * STRIP_ROWS * (size_t)summed_width(width);
}

static inline uint32_t summed_planes(const light_plan *plan) {
    return has_codes(&plan->prepared->coding) ? 1 : plan->is_estimate ? 4 : 3;
}

static inline size_t shadow_scratch_size(int32_t width) {
    return (sizeof(uint64_t) + 1) * STRIP_ROWS * (size_t)summed_width(width) + 64;
}

/* A part of the composite: final = diffuse * L * scale over `box`. */
typedef struct composite_job {
    const light_coding *coding;
    double scale;
    pixel_box box; /* whole rows, of one strip */
    canvas diffuse, light, final;
    const prepared_frame *filtered_for; /* NULL unless the light buffer is smaller than `final` */
    const light_plan *estimated_by;     /* NULL unless `light` is an estimate */
    light_workspace *workspace;         /* for settling an estimate */
    bool linear_light;
} composite_job;

typedef struct kernels {
    /* `clip` and `rows` lie within one strip. */
    void (*draw_quad)(const prepared_quad *quad, pixel_box clip, canvas diffuse);
    void (*draw_normals)(const prepared_quad *quad, pixel_box clip, canvas normals);
    void (*draw_lights)(const light_plan *plan, pixel_box rows, light_workspace *workspace,
                        canvas light);
    void (*multiply)(const composite_job *job);
    light_planner planner;
} kernels;

extern const kernels sconce_kernels_scalar, sconce_kernels_sse2, sconce_kernels_avx2,
    sconce_kernels_avx512, sconce_kernels_neon;

/* For a kernel other than SCONCE_ISA_AUTO. NULL, with an error, if it cannot run here. */
const kernels *sconce_kernels_for(sconce_isa isa, sconce_error *error);

#endif
