#include "scene/tiled/object.h"

#include "scene/document.h"
#include "scene/named_files.h"
#include "scene/tiled/properties.h"
#include "scene/tiled/style.h"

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
    const field own = member(&object->own, key);
    return own.value || !object->base ? own : member(&object->base->object, key);
}

bool sconce_read_object(field own, bool layer_is_visible, map_object *object) {
    static const file_use as_template = {"template", read_template_file, NULL, true};
    const field template_path = member(&own, "template");
    *object = (map_object){.own = own, .opacity = 1};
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

/* Tiled 1.9 writes `class` where other versions write `type`. */
static const char *class_of(const field *object) {
    const field named = member(object, member(object, "class").value ? "class" : "type");
    return json_is_string(named.value) ? json_string_value(named.value) : "";
}

const char *sconce_object_class(const map_object *object) {
    const char *own = class_of(&object->own);
    return own[0] || !object->base ? own : class_of(&object->base->object);
}
