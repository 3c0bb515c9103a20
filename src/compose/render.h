/* Drawing any prepared frame. */
#ifndef SCONCE_COMPOSE_RENDER_H
#define SCONCE_COMPOSE_RENDER_H

#include "raster/render.h"

/* The diffuse and light stages are those of layer number `layer`, and the final stage is the whole
 * picture. The targets have the right sizes. */
bool sconce_render_prepared_layer(const prepared_frame *prepared, const sconce_options *options,
                                  size_t layer, const sconce_targets *targets, sconce_error *error);

static inline bool sconce_render_prepared(const prepared_frame *prepared,
                                          const sconce_options *options,
                                          const sconce_targets *targets, sconce_error *error) {
    return sconce_render_prepared_layer(prepared, options, 0, targets, error);
}

#endif
