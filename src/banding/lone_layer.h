/* Where layers overlap, a capture cannot say whose light made a step. So one layer is judged, on
 * the pixels that show it alone, and all the others are made black. */
#ifndef SCONCE_BANDING_LONE_LAYER_H
#define SCONCE_BANDING_LONE_LAYER_H

#include <sconce/render.h>

/* Asks for the layer that has most pixels to itself, among those that some light reaches. */
#define LARGEST_LIT_LAYER SIZE_MAX

typedef struct lone_layer {
    size_t number;
    sconce_image art, capture; /* black but for those pixels */
} lone_layer;

/* The frame and the capture's size have been checked. Free the result even if this fails. */
bool sconce_single_out_layer(const sconce_frame *frame, const sconce_options *options, size_t layer,
                             const sconce_image *capture, lone_layer *lone, sconce_error *error);
void sconce_lone_layer_free(lone_layer *lone);

/* The one layer that a pixel shows, or SCONCE_MAX_LAYERS. A light-only layer is never alone, since
 * how much of it shows changes with its light. */
size_t sconce_layer_alone_at(const sconce_frame *frame, const sconce_image *main_art, int32_t x,
                             int32_t y);

#endif
