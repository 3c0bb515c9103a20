/* The shapes that are drawn in Tiled, and whether they cast shadows. */
#ifndef SCONCE_SCENE_TILED_OUTLINE_H
#define SCONCE_SCENE_TILED_OUTLINE_H

#include "scene/field.h"

typedef enum outline_kind {
    OUTLINE_RECTANGLE,
    OUTLINE_POLYGON,
    OUTLINE_POLYLINE,
    OUTLINE_TEXT,
    OUTLINE_CAPSULE,
    OUTLINE_POINT,
    OUTLINE_ELLIPSE
} outline_kind;

/* `base` is the object of its template, and may be NULL. */
static inline field inherited(const field *own, const field *base, const char *key) {
    const field found = member(own, key);
    return found.value || !base ? found : member(base, key);
}

/* Of a layer, an object or a tile; "" if it has none. */
const char *sconce_class_of(const field *owner);

bool sconce_read_outline_kind(const field *own, const field *base, outline_kind *kind);

/* An object's points, from its position and before its rotation, in the scene's memory. It has
 * none if it could block no light. */
bool sconce_read_outline(const field *own, const field *base, tile_shape *shape);

/* How a layer, an object or a tile casts shadows. */
typedef struct shadow_style {
    casting casts;
    sconce_faces faces;
    bool has_faces;
} shadow_style;

/* Changes what the owner's class and its properties `occluder` and `faces` say. */
bool sconce_read_shadow_style(const field *owner, const char *class_name, shadow_style *style);

/* A tile's collision shapes, or all of a picture of this size if it is an occluder without any. */
bool sconce_read_tile_shapes(tile_details *details, sconce_size size);

/* Room for so many points, counted against their limit. */
sconce_vec2 *sconce_allocate_points(field owner, size_t count);

/* The same, holding the corners of a box. */
bool sconce_box_shape(field owner, area box, tile_shape *shape);

#endif
