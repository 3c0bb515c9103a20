/* Tiled maps. docs/reference/tiled.md says what is read and what it means. */
#ifndef SCONCE_SCENE_TILED_MAP_H
#define SCONCE_SCENE_TILED_MAP_H

#include "scene/field.h"

/* Adds a map's layers and lights to the loader's scene. */
bool sconce_place_map(field top, point position);

/* The same, and the map also gives the scene its size and its other settings. */
bool sconce_read_map_as_scene(field top);

#endif
