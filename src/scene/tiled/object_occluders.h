/* The shadows that a map's objects cast. `look` already has the object's position. */
#ifndef SCONCE_SCENE_TILED_OBJECT_OCCLUDERS_H
#define SCONCE_SCENE_TILED_OBJECT_OCCLUDERS_H

#include "scene/tiled/object.h"
#include "scene/tiled/style.h"

bool sconce_add_shape_occluder(map_reader *map, const map_object *object, style look);
bool sconce_add_tile_occluders(map_reader *map, const map_object *object, style look,
                               const tile_object *placed);

#endif
