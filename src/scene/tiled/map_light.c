#include "scene/tiled/map_light.h"

#include "scene/light_read.h"
#include "scene/tiled/properties.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 4 };

/* How many numbers a text such as "30, 60" or "[30, 60]" holds; 0 for any other text. */
static size_t parse_numbers(const char *text, double numbers[MOST_NUMBERS]) {
    static const char separators[] = " \t\n,[]";
    size_t count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        char *end = NULL;
        const double number = strtod(text, &end);
        if (end == text || (*end && !strchr(separators, *end)) || !isfinite(number) ||
            count == MOST_NUMBERS)
            return 0;
        numbers[count++] = number;
        text = end;
    }
    return count;
}

/* Tiled has no type for a list, so it is written as text. One number stands for a pair of them. */
static bool read_list(field at, const light_field *key, scene_light *light) {
    const size_t wanted = key->type == FIELD_SOURCE ? 4 : 2;
    double numbers[MOST_NUMBERS] = {json_number_value(at.value)};
    const size_t count = json_is_string(at.value)
                             ? parse_numbers(json_string_value(at.value), numbers)
                             : (size_t)json_is_number(at.value);
    if (key->type == FIELD_POINT && (count != wanted || (numbers[0] == 0 && numbers[1] == 0)))
        return FAIL_EXPECTING(at, "two numbers that are not both 0, as in \"2, 1\"");
    if (count != wanted && !(count == 1 && wanted == 2))
        return FAIL_EXPECTING(at, wanted == 2 ? "one number, or two as in \"30, 60\""
                                              : "four numbers, as in \"0, 0, 64, 64\"");
    at.value = json_array();
    bool made = true;
    for (size_t i = 0; made && i < wanted; i++)
        made = json_array_append_new(at.value, json_real(numbers[i % count])) == 0;
    /* A map's y runs down, whatever the scene's does. */
    const bool y_up = at.load->y_up;
    at.load->y_up = false;
    const bool read = made ? sconce_read_light_field(at, key, light) : FAIL_MEMORY(at.load->error);
    at.load->y_up = y_up;
    json_decref(at.value);
    return read;
}

static bool read_number(const field *owner, field at, const light_field *key, sconce_light *light) {
    const int32_t ticked = key->allowed == &UNIT ? sconce_truth_of(at.value) : -1;
    float number = (float)ticked;
    if (ticked < 0 && !sconce_read_number_property(owner, key->name, key->allowed, &number))
        return false;
    sconce_set_light_numbers(light, key, &number);
    return true;
}

static bool read_property(const field *owner, const light_field *key, scene_light *light) {
    const field properties = member(owner, "properties"), at = member(&properties, key->name);
    switch (key->type) {
    case FIELD_NUMBER:
    case FIELD_ROTATION:
    case FIELD_OPACITY:
        return read_number(owner, at, key, &light->steady);
    case FIELD_COLOR:
        return sconce_read_color_property(owner, key->name,
                                          light_member_to_set(&light->steady, key));
    case FIELD_STRETCH:
    case FIELD_CONE:
    case FIELD_POINT:
    case FIELD_SOURCE:
        return read_list(at, key, light);
    default:
        return sconce_read_light_field(at, key, light);
    }
}

bool sconce_read_map_light(const field *owner, map_light *source) {
    const bool opts_in = owner->load->map_opts_in;
    scene_light light = {source->values, NULL};
    for (const light_field *key = LIGHT_FIELDS; key < LIGHT_FIELDS + LIGHT_FIELD_COUNT; key++) {
        const bool counts = key->in_maps == IN_ALL_MAPS ||
                            (key->in_maps == IN_MAPS_THAT_OPT_IN && opts_in) ||
                            (key->in_maps == ON_SUNS_OF_MAPS && is_sun(&source->values));
        if (counts &&
            !(sconce_has_property(owner, key->name) ? read_property(owner, key, &light)
                                                    : sconce_warn_of_near_miss(owner, key->name)))
            return false;
    }
    source->values = light.steady;
    source->turns = opts_in;
    return sconce_read_number_property(owner, "flicker", &UNIT, &source->flicker) &&
           sconce_warn_of_near_miss(owner, "flicker");
}
