#ifndef SCONCE_RASTER_QUAD_PASSES_H
#define SCONCE_RASTER_QUAD_PASSES_H

#include "prepare/prepared.h"
#include "raster/canvas.h"

struct kernels;

/* Gives the frame the normal buffer that its quads draw, if a light needs one. Rendering does this
 * for itself, so it only saves drawing the buffer again, or a pixel at a time. */
bool sconce_draw_normals(prepared_frame *prepared, const sconce_options *options,
                         sconce_error *error);

/* The diffuse buffer's `rows`, which lie within one strip. Returns where they are: in `buffer`, or
 * in the frame's finished buffer, whose alpha may be anything. */
canvas sconce_draw_diffuse_rows(const prepared_frame *prepared, const struct kernels *with,
                                pixel_box rows, canvas buffer);

#endif
