#ifndef SCONCE_COMPOSE_PICTURE_H
#define SCONCE_COMPOSE_PICTURE_H

#include "compose/layers.h"

/* Draws the final stage of a frame's layers and its emissive picture. The normal buffer was drawn
 * before they were parted, and `final` has the frame's size. */
bool sconce_compose_picture(const layer_stack *stack, const sconce_options *options,
                            const sconce_image *final, sconce_error *error);

#endif
