/* A scene file's occluders, and its tilemaps' solid tiles. */
#ifndef SCONCE_SCENE_OCCLUDER_READ_H
#define SCONCE_SCENE_OCCLUDER_READ_H

#include "scene/field.h"

bool sconce_read_occluders(field list);

/* A tilemap's `occluder`. The grid has no cells yet. */
bool sconce_read_solid_tiles(field object, tileset *set, grid *map);

#endif
