#include "scene/tiled/tmx.h"

#include "core/memory.h"
#include "scene/field.h"
#include "scene/tiled/properties.h"
#include "scene/tiled/xml.h"

#include <string.h>

/* What an element becomes in its parent's object. */
typedef enum role {
    ROLE_ITEM,       /* an object in the list under `key` */
    ROLE_LAYER,      /* the same under "layers", with `key` as its type */
    ROLE_MEMBER,     /* an object under `key` */
    ROLE_MARK,       /* its `points` under `key`, or else true */
    ROLE_MERGED,     /* nothing: its attributes and children go to the parent */
    ROLE_IMAGE,      /* the same, with the attributes renamed */
    ROLE_PROPERTY,   /* a string under its name */
    ROLE_CELL,       /* more of the parent's text */
    ROLE_UNSUPPORTED /* an error */
} role;

typedef struct rule {
    const char *parent, *element;
    role role;
    const char *key;
} rule;

/* A NULL parent is any. Elements without a rule are skipped, with all that is in them. */
static const rule RULES[] = {
    {"data", "tile", ROLE_CELL, NULL},
    {"chunk", "tile", ROLE_CELL, NULL},
    {"data", "chunk", ROLE_ITEM, "chunks"},
    {"layer", "data", ROLE_MERGED, NULL},
    {"image", "data", ROLE_UNSUPPORTED, "images embedded in the file"},
    {NULL, "image", ROLE_IMAGE, NULL},
    {NULL, "properties", ROLE_MEMBER, "properties"},
    {"properties", "property", ROLE_PROPERTY, NULL},
    {"map", "tileset", ROLE_ITEM, "tilesets"},
    {"template", "tileset", ROLE_MEMBER, "tileset"},
    {"template", "object", ROLE_MEMBER, "object"},
    {"tileset", "tileoffset", ROLE_MEMBER, "tileoffset"},
    {"tileset", "tile", ROLE_ITEM, "tiles"},
    {"tile", "animation", ROLE_MERGED, NULL},
    {"animation", "frame", ROLE_ITEM, "animation"},
    {"tile", "objectgroup", ROLE_MEMBER, "objectgroup"},
    {NULL, "layer", ROLE_LAYER, "tilelayer"},
    {NULL, "objectgroup", ROLE_LAYER, "objectgroup"},
    {NULL, "imagelayer", ROLE_LAYER, "imagelayer"},
    {NULL, "group", ROLE_LAYER, "group"},
    {"objectgroup", "object", ROLE_ITEM, "objects"},
    {"object", "point", ROLE_MARK, "point"},
    {"object", "ellipse", ROLE_MARK, "ellipse"},
    {"object", "polygon", ROLE_MARK, "polygon"},
    {"object", "polyline", ROLE_MARK, "polyline"},
    {"object", "text", ROLE_MARK, "text"},
    {"object", "capsule", ROLE_MARK, "capsule"},
};

static const char *const *const NUMBER_ATTRIBUTES =
    WORDS("x", "y", "id", "gid", "width", "height", "rotation", "opacity", "offsetx", "offsety",
          "parallaxx", "parallaxy", "parallaxoriginx", "parallaxoriginy", "tilewidth", "tileheight",
          "firstgid", "margin", "spacing", "columns", "tileid", "duration");
static const char *const *const FLAG_ATTRIBUTES =
    WORDS("visible", "infinite", "repeatx", "repeaty");

typedef struct open_element {
    const char *name; /* NULL if it is skipped */
    role role;
    json_t *object; /* receives its attributes and children; NULL if they are skipped */
} open_element;

typedef struct converter {
    sconce_error *error;
    json_t *top;
    open_element open[MAX_NESTING + 1]; /* [0] stands for the file */
    size_t depth;
    json_t *property_name;
    char *text; /* of the innermost <data>, <chunk> or <property> */
    size_t text_size, text_capacity;
} converter;

static bool set(converter *state, json_t *object, const char *key, json_t *value) {
    return json_object_set_new_nocheck(object, key, value) == 0 || FAIL_MEMORY(state->error);
}

static bool append(converter *state, json_t *object, const char *key, json_t *value) {
    if (!json_is_array(json_object_get(object, key)) && !set(state, object, key, json_array())) {
        json_decref(value);
        return false;
    }
    return json_array_append_new(json_object_get(object, key), value) == 0 ||
           FAIL_MEMORY(state->error);
}

static bool add_text(converter *state, const char *text, size_t length) {
    char *grown =
        sconce_grow(state->text, &state->text_capacity, state->text_size + length, 1, state->error);
    if (!grown)
        return false;
    state->text = grown;
    memcpy(grown + state->text_size, text, length);
    state->text_size += length;
    return true;
}

static bool is(const open_element *element, const char *name) {
    return element->name && strcmp(element->name, name) == 0;
}

static bool holds_cells(const open_element *element) {
    return element->object && (is(element, "data") || is(element, "chunk"));
}

static const rule *rule_for(const open_element *parent, const char *element) {
    for (const rule *r = RULES; parent->object && r < RULES + COUNT_OF(RULES); r++)
        if (strcmp(r->element, element) == 0 && (!r->parent || is(parent, r->parent)))
            return r;
    return NULL;
}

static bool open_top(converter *state, open_element *opened, const char *element, int32_t line) {
    static const char *const tops[] = {"map", "tileset", "template", NULL};
    const int32_t index = sconce_find_word(element, tops);
    if (index < 0)
        return FAIL(state->error, SCONCE_ERROR_INPUT,
                    "expected Tiled's <map>, <tileset> or <template>, got <%.80s>", element);
    opened->name = tops[index];
    state->top = opened->object = json_object();
    return set(state, state->top, "type", json_string(opened->name)) &&
           set(state, state->top, LINE_KEY, json_integer(line));
}

static bool open_object(converter *state, const rule *how, json_t *parent, int32_t line) {
    json_t *object = state->open[state->depth].object = json_object();
    const bool is_layer = how->role == ROLE_LAYER;
    return (how->role == ROLE_MEMBER
                ? set(state, parent, how->key, object)
                : append(state, parent, is_layer ? "layers" : how->key, object)) &&
           set(state, object, LINE_KEY, json_integer(line)) &&
           (!is_layer || set(state, object, "type", json_string(how->key)));
}

static bool on_open(void *context, const char *element, int32_t line) {
    converter *state = context;
    const open_element *parent = &state->open[state->depth];
    open_element *opened = &state->open[++state->depth];
    *opened = (open_element){0};
    if (state->depth == 1)
        return open_top(state, opened, element, line);
    const rule *how = rule_for(parent, element);
    if (!how)
        return true;
    opened->name = how->element;
    opened->role = how->role;
    if (how->role == ROLE_CELL) /* as CSV; a gid follows this 0 if there is one */
        return add_text(state, "0", 1);
    state->text_size = 0;
    switch (how->role) {
    case ROLE_MERGED:
    case ROLE_IMAGE:
        opened->object = parent->object;
        return true;
    case ROLE_PROPERTY:
        return true;
    case ROLE_MARK:
        return set(state, parent->object, how->key, json_true());
    case ROLE_UNSUPPORTED:
        return FAIL(state->error, SCONCE_ERROR_UNSUPPORTED, "%s are not supported", how->key);
    default:
        return open_object(state, how, parent->object, line);
    }
}

/* A value that is not of its type stays a string, for the reader to refuse in its place. */
static json_t *typed_value(const char *name, const char *value, size_t length) {
    json_t *text = json_stringn_nocheck(value, length), *typed = NULL;
    const int32_t truth = sconce_truth_of(text);
    if (sconce_find_word(name, NUMBER_ATTRIBUTES) >= 0)
        typed = sconce_number_from_text(text);
    else if (truth >= 0 && sconce_find_word(name, FLAG_ATTRIBUTES) >= 0)
        typed = json_boolean(truth);
    if (typed)
        json_decref(text);
    return typed ? typed : text;
}

static bool on_attribute(void *context, const char *name, const char *value, size_t length) {
    converter *state = context;
    const open_element *element = &state->open[state->depth];
    if (element->role == ROLE_PROPERTY && strcmp(name, "name") == 0) {
        json_decref(state->property_name);
        state->property_name = json_stringn_nocheck(value, length);
        return state->property_name || FAIL_MEMORY(state->error);
    }
    if (element->role == ROLE_PROPERTY || element->role == ROLE_CELL)
        return strcmp(name, element->role == ROLE_CELL ? "gid" : "value") != 0 ||
               add_text(state, value, length);
    if (element->role == ROLE_MARK && strcmp(name, "points") == 0)
        return set(state, element[-1].object, element->name, json_stringn_nocheck(value, length));
    if (element->role == ROLE_IMAGE) {
        const int32_t index = sconce_find_word(name, WORDS("source", "trans"));
        if (index < 0)
            return true;
        name = index ? "transparentcolor" : "image";
    }
    return !element->object || set(state, element->object, name, typed_value(name, value, length));
}

static bool on_text(void *context, const char *text, size_t length) {
    converter *state = context;
    const open_element *element = &state->open[state->depth];
    return (!holds_cells(element) && element->role != ROLE_PROPERTY) ||
           add_text(state, text, length);
}

static bool set_to_text(converter *state, json_t *object, const char *key) {
    const size_t size = state->text_size;
    state->text_size = 0;
    return set(state, object, key, json_stringn_nocheck(size ? state->text : "", size));
}

static bool on_close(void *context) {
    converter *state = context;
    const open_element *element = &state->open[state->depth--];
    if (element->role == ROLE_CELL)
        return add_text(state, ",", 1);
    /* The limits count nothing for a <tile> with no id, which looks like a cell. It must be refused
     * anywhere else, or a file could have any number of them. */
    if (element->object && is(element, "tile") && !json_object_get(element->object, "id"))
        return FAIL(state->error, SCONCE_ERROR_INPUT, "expected a tileset's <tile> to have an id");
    if (holds_cells(element))
        return set_to_text(state, element->object, "data");
    if (element->role != ROLE_PROPERTY || !state->property_name)
        return true;
    const bool stored = set_to_text(state, state->open[state->depth].object,
                                    json_string_value(state->property_name));
    json_decref(state->property_name);
    state->property_name = NULL;
    return stored;
}

json_t *sconce_tmx_parse(loader *load, const char *text, size_t size) {
    static const xml_handlers handlers = {on_open, on_attribute, on_text, on_close};
    converter state = {.error = load->error};
    const bool converted = sconce_xml_read(load, text, size, &handlers, &state);
    json_decref(state.property_name);
    free(state.text);
    if (converted)
        return state.top;
    json_decref(state.top);
    return NULL;
}
