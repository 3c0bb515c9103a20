#include "scene/light_read.h"

#include "light/formula.h"
#include "scene/layer_read.h"
#include "scene/pictures.h"
#include "scene/track_read.h"

#include <string.h>

/* It is parsed here only so that an error has its place. Lights in a row often share one. */
static bool read_formula(field at, const char **kept) {
    loader *load = at.load;
    const char *text = "";
    if (!sconce_read_string(at, &text))
        return false;
    if (!load->last_formula || strcmp(text, load->last_formula) != 0) {
        formula *parsed = sconce_formula_parse(text, load->error);
        if (!parsed)
            return FAIL_HERE(at);
        free(parsed);
        load->last_formula = scene_copy(load, text);
    }
    *kept = load->last_formula;
    return *kept != NULL;
}

static bool keep_track(loader *load, const light_field *key, track values, scene_light *light) {
    if (!values.motion)
        return true;
    light_track *moving = scene_allocate(load, 1, sizeof *moving);
    if (!moving)
        return false;
    *moving = (light_track){key, values, light->tracks};
    light->tracks = moving;
    return true;
}

static bool read_numbers(field at, const light_field *key, scene_light *light) {
    static const shape shapes[] = {
        [FIELD_NUMBER] = SHAPE_NUMBER,  [FIELD_ROTATION] = SHAPE_ROTATION,
        [FIELD_POINT] = SHAPE_POINT,    [FIELD_STRETCH] = SHAPE_PAIR,
        [FIELD_CONE] = SHAPE_CONE,      [FIELD_COLOR] = SHAPE_COLOR,
        [FIELD_OPACITY] = SHAPE_NUMBER, [FIELD_MATRIX] = SHAPE_MATRIX};
    const shape form = shapes[key->type];
    track values = {0};
    if (!(key->may_be_track ? sconce_read_track(at, form, key->allowed, &values)
                            : sconce_read_tuple(at, form, key->allowed, &values.value)))
        return false;
    sconce_set_light_numbers(&light->steady, key, values.value.at);
    light->steady.has_cone |= key->type == FIELD_CONE;
    return keep_track(at.load, key, values, light);
}

static bool needs_image(field at, const scene_light *light) {
    return light->steady.image ||
           FAIL_AT(at, SCONCE_ERROR_INPUT, "this needs the light to have an \"image\"");
}

/* In a frame an empty source would mean the whole image. */
static bool check_not_empty(field at, tuple source) {
    const sconce_rect box = rect_of(source);
    return (box.width && box.height) ||
           FAIL_AT(at, SCONCE_ERROR_INPUT, "expected sides of 1 or more, got %dx%d", box.width,
                   box.height);
}

static bool read_source(field at, const light_field *key, scene_light *light) {
    track source;
    if (!needs_image(at, light) || !sconce_read_source(at, light->steady.image, &source) ||
        !check_not_empty(at, source.value))
        return false;
    const field keys = member(&at, "keys");
    for (size_t i = 0; source.motion && i < source.motion->key_count; i++)
        if (!check_not_empty(item(&keys, i), source.motion->keys[i].value))
            return false;
    light->steady.source = rect_of(source.value);
    return keep_track(at.load, key, source, light);
}

static bool read_edge(field at, sconce_edge *edge) {
    LIST_NAMES(edges, sconce_edge_name, sconce_edge);
    int32_t chosen = 0;
    const bool read = sconce_read_choice(at, edges, &chosen);
    *edge = (sconce_edge)chosen;
    return read;
}

static bool read_blend(field at, sconce_light *light) {
    LIST_NAMES(blends, sconce_blend_name, sconce_blend);
    int32_t chosen = 0;
    if (!sconce_read_choice(at, blends, &chosen))
        return false;
    light->has_blend = true;
    light->blend = (sconce_blend)chosen;
    return light->blend == SCONCE_BLEND_ADD || !at.load->scene->settings.light_buffer.dither ||
           FAIL_EXPECTING(at, "\"add\", since the light buffer is dithered");
}

bool sconce_read_light_field(field at, const light_field *key, scene_light *light) {
    void *value = light_member_to_set(&light->steady, key);
    switch (key->type) {
    case FIELD_TEXT:
        return sconce_keep_string(at, value);
    case FIELD_FORMULA:
        return read_formula(at, value);
    case FIELD_IMAGE:
        return sconce_read_picture(at, value);
    case FIELD_SOURCE:
        return read_source(at, key, light);
    case FIELD_FILTER:
        return needs_image(at, light) && sconce_read_filter(at, value);
    case FIELD_EDGE:
        return needs_image(at, light) && read_edge(at, value);
    case FIELD_FLAG:
        return needs_image(at, light) && sconce_read_flag(at, value);
    case FIELD_BLEND:
        return read_blend(at, &light->steady);
    case FIELD_LAYERS:
        return sconce_read_skipped_layers(at, value);
    default:
        return read_numbers(at, key, light);
    }
}

/* A direction stands in place of the keys that other lights require. */
static bool check_sun_keys(field object, const char *const *replaced) {
    for (; *replaced; replaced++)
        if (member(&object, *replaced).value)
            return FAIL_AT(member(&object, *replaced), SCONCE_ERROR_INPUT,
                           "a light with a \"direction\" is a sun, which has no %s", *replaced);
    return true;
}

static bool read_light(field object, scene_light *light) {
    const field direction = member(&object, "direction");
    const char *keys[LIGHT_FIELD_COUNT + 1] = {0}, *required[LIGHT_FIELD_COUNT + 1] = {0};
    for (size_t i = 0, required_count = 0; i < LIGHT_FIELD_COUNT; i++) {
        keys[i] = LIGHT_FIELDS[i].name;
        if (LIGHT_FIELDS[i].required)
            required[required_count++] = keys[i];
    }
    if (!sconce_allow_keys(object, keys) ||
        !(direction.value ? check_sun_keys(object, required)
                          : sconce_require_keys(object, required)))
        return false;
    *light = (scene_light){.steady = sconce_light_default()};
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++) {
        const field at = member(&object, keys[i]);
        if (at.value && !sconce_read_light_field(at, &LIGHT_FIELDS[i], light))
            return false;
    }
    return !json_is_array(direction.value) || is_sun(&light->steady) ||
           FAIL_AT(direction, SCONCE_ERROR_INPUT, "[0, 0] is no direction");
}

bool sconce_read_lights(field list) {
    const size_t count = item_count(&list);
    scene_light *lights = scene_allocate(list.load, count, sizeof *lights);
    if (!lights || !sconce_expect_list(list))
        return false;
    list.load->scene->lights = lights;
    list.load->scene->light_count = count;
    for (size_t i = 0; i < count; i++)
        if (!read_light(item(&list, i), &lights[i]))
            return false;
    return true;
}
