/* Drawing a prepared frame. */
#ifndef SCONCE_RASTER_RENDER_H
#define SCONCE_RASTER_RENDER_H

#include "raster/kernels.h"

/* The light buffer as it is stored. Read it with stored_light(&raw.coding, raw.rows, ...). */
typedef struct raw_light {
    light_coding coding;
    canvas rows;
    path_counts taken;
} raw_light;

/* Gives the frame the normal buffer that its quads draw, if a light needs one. Rendering does this
 * for itself, so it only saves drawing the buffer again, or a pixel at a time. */
bool sconce_draw_normals(prepared_frame *prepared, const sconce_options *options,
                         sconce_error *error);

/* The diffuse buffer's `rows`, which lie within one strip. Returns where they are: in `buffer`, or
 * in the frame's finished buffer, whose alpha may be anything. */
canvas sconce_draw_diffuse_rows(const prepared_frame *prepared, const kernels *with, pixel_box rows,
                                canvas buffer);

/* The targets have the right sizes. */
bool sconce_render_prepared(const prepared_frame *prepared, const sconce_options *options,
                            const sconce_targets *targets, sconce_error *error);

/* Release it with sconce_raw_light_free, even if this fails. */
bool sconce_raw_light_render(const prepared_frame *prepared, const sconce_options *options,
                             raw_light *light, sconce_error *error);
void sconce_raw_light_free(raw_light *light);

/* The composite alone, with the frame's own raw light. */
bool sconce_raw_light_multiply(const prepared_frame *prepared, const raw_light *light,
                               const sconce_image *diffuse, const sconce_options *options,
                               const sconce_image *final, sconce_error *error);

#endif
