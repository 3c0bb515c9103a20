/* A scene file's sprites, tilemaps and Tiled maps. */
#ifndef SCONCE_SCENE_DIFFUSE_READ_H
#define SCONCE_SCENE_DIFFUSE_READ_H

#include "scene/field.h"

bool sconce_read_diffuse(field list);

#endif
