/* A scene file's lights, and the parts of them that a map's lights share. */
#ifndef SCONCE_SCENE_LIGHT_READ_H
#define SCONCE_SCENE_LIGHT_READ_H

#include "scene/field.h"

bool sconce_read_lights(field list);

/* Reads one field, which must be present, in the form that a scene file has it. Read the fields in
 * the order of LIGHT_FIELDS, since a source and a filter need the image. */
bool sconce_read_light_field(field at, const light_field *key, scene_light *light);

#endif
