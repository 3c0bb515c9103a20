#include "scene/tiled/object_occluders.h"

/* Afterwards `has_faces` tells whether the object has its own, which override its tile's. */
static bool read_style(const map_object *object, shadow_style *shadows) {
    const field *base = base_of(object);
    const bool has_own_class = sconce_class_of(&object->own)[0] != '\0';
    shadows->has_faces = false;
    return (!base ||
            sconce_read_shadow_style(base, has_own_class ? "" : sconce_class_of(base), shadows)) &&
           sconce_read_shadow_style(&object->own, sconce_class_of(&object->own), shadows);
}

static bool add_occluder(map_reader *map, const map_object *object, const style *look,
                         tile_shape shape, const char *name) {
    const sconce_faces faces =
        shape.has_faces && !look->shadows.has_faces ? shape.faces : look->shadows.faces;
    const sconce_occluder occluder = {.shape = shape.kind,
                                      .points = shape.points,
                                      .point_count = shape.point_count,
                                      .rotation = object->rotation,
                                      .faces = shape.kind == SCONCE_SHAPE_LINE ? SCONCE_FACES_BOTH
                                                                               : faces,
                                      .name = name};
    return name && sconce_add_styled(map, object->own, look,
                                     (layer){.kind = LAYER_OCCLUDER, .occluder = occluder});
}

bool sconce_add_shape_occluder(map_reader *map, const map_object *object, style look) {
    const casting of_layer = look.shadows.casts;
    tile_shape shape;
    if (!read_style(object, &look.shadows))
        return false;
    if (look.shadows.casts != CASTS_ALL)
        return true;
    if (!sconce_read_outline(&object->own, base_of(object), &shape))
        return false;
    if (shape.point_count)
        return add_occluder(map, object, &look, shape, sconce_object_name(object));
    return of_layer == CASTS_ALL ||
           sconce_warn(object->own, "this occluder has no outline, so it casts no shadow");
}

bool sconce_add_tile_occluders(map_reader *map, const map_object *object, style look,
                               const tile_object *placed) {
    const tile_details *details = placed->shown.details;
    if (!read_style(object, &look.shadows))
        return false;
    tile_shape shape = {0};
    if (fills_its_place(look.shadows.casts, &placed->shown))
        return sconce_box_shape(object->own, placed->covered, &shape) &&
               add_occluder(map, object, &look, shape, sconce_object_name(object));
    const size_t count = shape_count_of(look.shadows.casts, &placed->shown);
    const char *name = count ? sconce_object_name(object) : NULL;
    for (size_t n = 0; n < count; n++) {
        shape = details->shapes[n];
        shape.points = name ? sconce_allocate_points(object->own, shape.point_count) : NULL;
        for (size_t i = 0; shape.points && i < shape.point_count; i++)
            shape.points[i] = narrowed(
                sconce_tile_point(&placed->shown, placed->covered, details->shapes[n].points[i]));
        if (!shape.points || !add_occluder(map, object, &look, shape, name))
            return false;
    }
    return true;
}
