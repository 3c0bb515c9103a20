#ifndef SCONCE_SCENE_TILED_TILE_LAYER_H
#define SCONCE_SCENE_TILED_TILE_LAYER_H

#include "scene/tiled/style.h"

/* This takes hidden layers too, since they count towards an infinite map's size. */
bool sconce_read_tile_layer(map_reader *map, field source, const style *look);

#endif
