#ifndef SCONCE_SCENE_PICTURES_H
#define SCONCE_SCENE_PICTURES_H

#include "scene/textures.h"

#define sconce_read_frame_picture sconce_read_frame_sized_texture

#endif
