/* The light that an object's or a tile's properties describe. */
#ifndef SCONCE_SCENE_TILED_MAP_LIGHT_H
#define SCONCE_SCENE_TILED_MAP_LIGHT_H

#include "scene/field.h"

/* Overwrites those of the light's values that the owner has, once its properties are indexed. */
bool sconce_read_map_light(const field *owner, map_light *source);

#endif
