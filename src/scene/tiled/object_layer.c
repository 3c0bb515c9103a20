/* Object layers: tile objects, lights and occluders. Other objects are not drawn. */
#include "scene/tiled/object_layer.h"

#include "scene/tiled/map_light.h"
#include "scene/tiled/object_occluders.h"
#include "scene/tiled/properties.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Tiled keeps six digits of a size. */
static const double CIRCLE_TOLERANCE = 1e-3;

static bool has_property(const map_object *object, const char *name) {
    return sconce_has_property(&object->own, name) ||
           (object->base && sconce_has_property(&object->base->object, name));
}

static bool has_radius(const map_object *object) {
    return has_property(object, "radius");
}

static bool has_light_class(const map_object *object) {
    return strcasecmp(sconce_object_class(object), "light") == 0;
}

/* Warns about an object that is no light but seems to have been meant as one. */
static bool warn_if_nearly_a_light(const map_object *object) {
    const char *class_name = sconce_object_class(object);
    const char *word = class_name + strspn(class_name, " \t");
    const size_t length = strlen("light");
    if (strncasecmp(word, "light", length) == 0 && !word[length + strspn(word + length, " \t")])
        return sconce_warn(object->own, "this is no light, because its class has a space before "
                                        "or after \"light\"");
    return word[0] || !has_radius(object) ||
           sconce_warn(object->own, "this has a \"radius\" but no class, so it is no light; "
                                    "set its class to light");
}

/* `centre` is relative to the object's position, before its rotation. */
static bool add_light(map_reader *map, const map_object *object, style look, light_object light,
                      point centre, uint32_t flips) {
    uint32_t id = 0;
    if ((object->base && !sconce_read_map_light(&object->base->object, &light.source)) ||
        !sconce_read_map_light(&object->own, &light.source) ||
        !sconce_read_bits(member(&object->own, "id"), &id))
        return false;
    if (id)
        light.seed = id;
    light.source.values = sconce_turned_light(&light.source, flips, object->rotation);
    light.source.values.name = sconce_object_name(object);
    look.offset = sum(look.offset, turned(sconce_turn(object->rotation), centre));
    map->has_lights = true;
    return light.source.values.name &&
           sconce_add_styled(map, object->own, &look,
                             (layer){.kind = LAYER_LIGHT_OBJECT, .light_object = light});
}

static bool add_sun(map_reader *map, const map_object *object, const style *look) {
    if (!object->own.load->map_opts_in)
        return FAIL_AT(object->own, SCONCE_ERROR_INPUT,
                       "this light has a \"direction\" and no \"radius\"; for a sun, give the map "
                       "the property \"" OPT_IN_PROPERTY "\"");
    light_object sun = {.source.values = sconce_light_default()};
    sun.source.values.direction.x = 1; /* any will do to mark it as a sun, until its own is read */
    return add_light(map, object, *look, sun, (point){0, 0}, 0);
}

static bool add_shape_light(map_reader *map, const map_object *object, const style *look) {
    outline_kind form = OUTLINE_POINT;
    if (!sconce_read_outline_kind(&object->own, base_of(object), &form))
        return false;
    if (form != OUTLINE_POINT && form != OUTLINE_ELLIPSE && form != OUTLINE_RECTANGLE)
        return sconce_warn(object->own, "this has the class light, but only a point, a circle, a "
                                        "rectangle or a tile can be a light, so it is ignored");
    /* LDtk has only rectangles. Without the opt-in, such a direction may be the map's own. */
    if (form == OUTLINE_RECTANGLE && !has_radius(object) && object->own.load->map_opts_in &&
        has_property(object, "direction"))
        return add_sun(map, object, look);
    if (form == OUTLINE_RECTANGLE && !has_radius(object))
        return sconce_warn(object->own, "this rectangle has the class light but no \"radius\" "
                                        "property, so it gives no light");
    const point size = form == OUTLINE_POINT ? (point){0, 0} : widened(object->size);
    if (!has_radius(object) && size.x <= 0 && has_property(object, "direction"))
        return add_sun(map, object, look);
    if (!has_radius(object) && size.x <= 0)
        return FAIL_AT(object->own, SCONCE_ERROR_INPUT,
                       "expected this light to have a \"radius\" property, or to be a circle");
    const bool is_oval = !has_radius(object) && fabs(size.x - size.y) > CIRCLE_TOLERANCE * size.x;
    if (is_oval && !(object->own.load->map_opts_in && size.y > 0))
        return FAIL_AT(object->own, SCONCE_ERROR_UNSUPPORTED,
                       "elliptical lights are not supported unless the map has \"" OPT_IN_PROPERTY
                       "\"; make this %gx%g ellipse a circle, or "
                       "give it a \"radius\" property",
                       size.x, size.y);
    light_object light = {.source.values = sconce_light_default()};
    light.source.values.radius = (float)(size.x / 2);
    if (is_oval)
        light.source.values.stretch.y = (float)(size.y / size.x);
    if (form == OUTLINE_RECTANGLE && !member(&object->own, "id").value) /* an LDtk entity */
        light.seed = sconce_mix_bits(++map->lights_without_id);
    return add_light(map, object, *look, light, (point){size.x / 2, size.y / 2}, 0);
}

static bool add_tile_light(map_reader *map, const map_object *object, const style *look,
                           const tile_object *placed) {
    const tile_details *details = placed->shown.details;
    light_object light = {.source.values = sconce_light_default()};
    if (details && details->light)
        light.source = *details->light;
    else if (!has_radius(object))
        return has_light_class(object)
                   ? sconce_warn(object->own, "this tile has the class light but no \"radius\" "
                                              "property, so it gives no light")
                   : warn_if_nearly_a_light(object);
    else if (details && !sconce_read_map_light(details->description, &light.source))
        return false;
    return add_light(map, object, *look, light, centre_of(placed->covered), placed->shown.flips);
}

static bool add_tile(map_reader *map, const map_object *object, const style *look, uint32_t cell) {
    /* A template numbers its tiles in its own way. */
    const bool from_template = object->base && !member(&object->own, "gid").value;
    layer added = {.kind = LAYER_TILE_OBJECT, .tile_object.rotation = object->rotation};
    tile_object *placed = &added.tile_object;
    const tile_supply *tilesets = from_template ? &object->base->tileset : &map->tilesets;
    if (!sconce_use_tile(tilesets, cell, &placed->shown))
        return from_template && FAIL_HERE(member(&object->own, "template"));
    if (!placed->shown.still.image) {
        sconce_refuse_cell(tilesets, cell, object->own.load->error);
        return FAIL_HERE(object->own);
    }
    const sconce_rect source = placed->shown.still.source;
    const point size = {object->size.x != 0 ? object->size.x : (float)source.width,
                        object->size.y != 0 ? object->size.y : (float)source.height};
    const point anchor = placed->shown.set->object_anchor;
    placed->covered =
        sconce_tile_area(&placed->shown, (area){{-anchor.x * size.x, -anchor.y * size.y}, size});
    return sconce_add_styled(map, object->own, look, added) &&
           add_tile_light(map, object, look, placed) &&
           sconce_add_tile_occluders(map, object, *look, placed);
}

static bool add_object(map_reader *map, const map_object *object, style look) {
    uint32_t cell = 0;
    if (!sconce_read_bits(sconce_inherited(object, "gid"), &cell))
        return false;
    look.offset = sum(look.offset, object->position);
    look.tint[3] *= object->opacity;
    if (cell & CELL_NUMBER)
        return add_tile(map, object, &look, cell);
    return has_light_class(object)
               ? add_shape_light(map, object, &look)
               : warn_if_nearly_a_light(object) && sconce_add_shape_occluder(map, object, look);
}

static int compare_top_down(const void *first, const void *second) {
    const map_object *a = first, *b = second;
    if (a->position.y != b->position.y)
        return a->position.y < b->position.y ? -1 : 1;
    return (a->own.index > b->own.index) - (a->own.index < b->own.index);
}

bool sconce_read_object_layer(map_reader *map, field source, const style *look) {
    const field list = member(&source, "objects");
    const size_t count = item_count(&list);
    int32_t by_index = 0;
    map_object *objects = sconce_allocate(count, sizeof *objects, source.load->error);
    bool read =
        objects && (!look->visible || (sconce_expect_list(list) &&
                                       sconce_read_choice(member(&source, "draworder"),
                                                          WORDS("topdown", "index"), &by_index)));
    for (size_t i = 0; read && i < count; i++)
        read = sconce_read_object(item(&list, i), look->visible, &objects[i]);
    if (read && !by_index)
        qsort(objects, count, sizeof *objects, compare_top_down);
    for (size_t i = 0; read && i < count; i++)
        read = !objects[i].visible || add_object(map, &objects[i], *look);
    free(objects);
    return read;
}
