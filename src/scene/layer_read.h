/* Reading a scene's `layers`, and the list of those that a light reaches. */
#ifndef SCONCE_SCENE_LAYER_READ_H
#define SCONCE_SCENE_LAYER_READ_H

#include "scene/field.h"

/* The scene's own ambient is read first, since it is a layer's default. */
bool sconce_read_layers(field list);

/* From a list of names to a bit for each of the scene's layers that is not in it. */
bool sconce_read_skipped_layers(field list, uint32_t *skipped);

#endif
