/* A scene file's lights, and the parts of them that a map's lights share. */
#ifndef SCONCE_SCENE_LIGHT_READ_H
#define SCONCE_SCENE_LIGHT_READ_H

#include "scene/field.h"

bool sconce_read_lights(field list);

/* One field that is there, as a scene file writes it. Read them in the order of their table. */
bool sconce_read_light_field(field at, const light_field *key, scene_light *light);

#endif
