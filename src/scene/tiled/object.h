/* An object of a map, with what it inherits from its template. */
#ifndef SCONCE_SCENE_TILED_OBJECT_H
#define SCONCE_SCENE_TILED_OBJECT_H

#include "scene/tiled/tilesets.h"

typedef struct object_template {
    field top, object;
    const char *name; /* in the scene's memory, for all of its objects */
    tile_supply tileset;
} object_template;

typedef struct map_object {
    field own;
    const object_template *base; /* may be NULL */
    point position;
    sconce_vec2 size;
    float rotation, opacity;
    bool visible;
} map_object;

static inline const field *base_of(const map_object *object) {
    return object->base ? &object->base->object : NULL;
}

/* Of a hidden object, this only lists the files. */
bool sconce_read_object(field own, bool layer_is_visible, map_object *object);

/* The object's own value, or else its template's. */
field sconce_inherited(const map_object *object, const char *key);

/* "" if it has none. */
const char *sconce_object_class(const map_object *object);

/* For reports, in the scene's memory. NULL on failure. */
const char *sconce_object_name(const map_object *object);

#endif
