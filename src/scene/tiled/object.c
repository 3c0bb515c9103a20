#include "scene/tiled/object.h"

#include "scene/document.h"
#include "scene/named_files.h"
#include "scene/tiled/properties.h"
#include "scene/tiled/style.h"

#include <inttypes.h>

static void *read_template_file(loader *load, const char *path, const void *context) {
    (void)context;
    object_template *base = scratch_allocate(load, 1, sizeof *base);
    if (!base || !sconce_read_document(load, path, &base->top) ||
        !sconce_expect_document(base->top, DOCUMENT_TEMPLATE) ||
        !sconce_require_keys(base->top, WORDS("object")))
        return NULL;
    base->object = member(&base->top, "object");
    const field nested = member(&base->object, "template");
    const char *name = "";
    if (!sconce_expect_object(base->object) || !sconce_index_properties(&base->object) ||
        !sconce_list_property_files(&base->object) ||
        !sconce_read_string(member(&base->object, "name"), &name))
        return NULL;
    base->name = scene_copy(load, name);
    const bool read =
        base->name &&
        (!nested.value || FAIL_AT(nested, SCONCE_ERROR_INPUT,
                                  "a template cannot include a template, itself or another")) &&
        sconce_read_template_tileset(member(&base->top, "tileset"), &base->tileset);
    return read ? base : NULL;
}

field sconce_inherited(const map_object *object, const char *key) {
    return inherited(&object->own, base_of(object), key);
}

bool sconce_read_object(field own, bool layer_is_visible, map_object *object) {
    const file_use as_template = {own.load->map_opts_in ? "template, opted in" : "template",
                                  read_template_file, NULL, true};
    const field template_path = member(&own, "template");
    *object = (map_object){.own = own, .opacity = 1};
    if (!sconce_list_property_files(&own))
        return false;
    if (!layer_is_visible || json_is_false(member(&own, "visible").value))
        return sconce_read_ahead(template_path, as_template);
    object->visible = true;
    if (template_path.value) {
        object->base = sconce_read_once(template_path, as_template);
        if (!object->base)
            return false;
    }
    return sconce_expect_object(own) && sconce_index_properties(&own) &&
           sconce_read_xy(&own, "x", "y", &object->position) &&
           sconce_read_number(sconce_inherited(object, "width"), &COORDINATE, &object->size.x) &&
           sconce_read_number(sconce_inherited(object, "height"), &COORDINATE, &object->size.y) &&
           sconce_read_number(sconce_inherited(object, "rotation"), &FINITE, &object->rotation) &&
           sconce_read_number(sconce_inherited(object, "opacity"), &UNIT, &object->opacity) &&
           sconce_read_flag(sconce_inherited(object, "visible"), &object->visible);
}

const char *sconce_object_class(const map_object *object) {
    const char *own = sconce_class_of(&object->own);
    return own[0] || !object->base ? own : sconce_class_of(&object->base->object);
}

const char *sconce_object_name(const map_object *object) {
    const char *own = "";
    uint32_t id = 0;
    if (!sconce_read_bits(member(&object->own, "id"), &id) ||
        !sconce_read_string(member(&object->own, "name"), &own))
        return NULL;
    if (!own[0] && object->base && object->base->name[0])
        return object->base->name;
    char by_id[32];
    sconce_print_line(by_id, sizeof by_id, "object %" PRIu32, id);
    return scene_copy(object->own.load, own[0] ? own : by_id);
}
