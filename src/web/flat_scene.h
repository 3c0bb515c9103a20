/* A frame as a scene file that draws the same bytes, with no tracks, sprites or maps. */
#ifndef SCONCE_WEB_FLAT_SCENE_H
#define SCONCE_WEB_FLAT_SCENE_H

#include "report/json.h"

#include <sconce/frame.h>

/* It lacks `buffers`, and each light's `image` is the index of the first light that has it. */
json_t *flat_scene(const sconce_frame *frame);

size_t first_light_with_image_of(const sconce_frame *frame, size_t light);

#endif
