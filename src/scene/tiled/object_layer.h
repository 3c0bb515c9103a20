#ifndef SCONCE_SCENE_TILED_OBJECT_LAYER_H
#define SCONCE_SCENE_TILED_OBJECT_LAYER_H

#include "scene/tiled/style.h"

/* This takes hidden layers too, to list their files. */
bool sconce_read_object_layer(map_reader *map, field source, const style *look);

#endif
