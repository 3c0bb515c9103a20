/* The three passes as a table, filled once by the plain model and once for each instruction set. */
#ifndef SCONCE_RASTER_KERNELS_H
#define SCONCE_RASTER_KERNELS_H

#include "core/curves.h"
#include "core/options.h"
#include "raster/light_job.h"
#include "raster/workspace.h"
#include "simd/dispatch.h"

/* A part of the composite: final = diffuse * L * scale over `box`. */
typedef struct composite_job {
    const light_coding *coding;
    double scale;
    pixel_box box; /* of one strip; whole rows, or a slice of them */
    canvas diffuse, light, final;
    const prepared_frame *filtered_for; /* NULL unless the light buffer is smaller than `final` */
    color_curve curve;
    bool is_white; /* all of `diffuse` is white, and the scale is 1 */
} composite_job;

typedef struct kernels {
    /* `clip` and `rows` lie within one strip. */
    void (*draw_quad)(const prepared_quad *quad, pixel_box clip, canvas diffuse);
    void (*draw_normals)(const prepared_quad *quad, pixel_box clip, canvas normals);
    void (*draw_lights)(const light_job *job, light_workspace *workspace);
    void (*multiply)(const composite_job *job);
    light_planner planner;
} kernels;

DECLARE_PER_ISA(kernels, sconce_kernels);

/* NULL, with an error, if this CPU cannot run them. */
static inline const kernels *sconce_kernels_for(sconce_isa isa, sconce_error *error) {
    return sconce_check_isa(isa, error) ? FOR_ISA(sconce_kernels, isa) : NULL;
}

#endif
