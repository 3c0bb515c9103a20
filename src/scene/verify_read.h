/* A scene's own options for verify. */
#ifndef SCONCE_SCENE_VERIFY_READ_H
#define SCONCE_SCENE_VERIFY_READ_H

#include "scene/field.h"

/* The scene's size must have been read. */
bool sconce_read_verify(field object);

#endif
