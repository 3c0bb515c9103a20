/* Drawing a plain frame, which has one layer. compose/render.h draws any frame. */
#ifndef SCONCE_RASTER_RENDER_H
#define SCONCE_RASTER_RENDER_H

#include "raster/paths.h"
#include "raster/quad_passes.h"

/* The light buffer as it is stored. Read it with stored_light(&raw.coding, raw.rows, ...). */
typedef struct raw_light {
    light_coding coding;
    canvas rows;
    path_counts taken;
} raw_light;

/* The targets have the right sizes. */
bool sconce_render_plain(const prepared_frame *prepared, const sconce_options *options,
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
