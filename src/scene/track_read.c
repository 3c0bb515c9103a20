#include "scene/track_read.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    size_t fewest, most;
    bool whole;
    const char *expected;
} LISTS[] = {
    [SHAPE_PAIR] = {2, 2, false, "[x, y]"},
    [SHAPE_POINT] = {2, 2, false, "[x, y]"},
    [SHAPE_CONE] = {2, 2, false, "[inner, outer]"},
    [SHAPE_AREA] = {4, 4, false, "[x, y, width, height]"},
    [SHAPE_MATRIX] = {4, 4, false, "[xx, xy, yx, yy]"},
    [SHAPE_SIZE] = {2, 2, true, "[width, height]"},
    [SHAPE_COLOR] = {3, 3, false, "\"#rrggbb\" or [r, g, b]"},
    [SHAPE_TINT] = {3, 4, false, "\"#rrggbb\", \"#rrggbbaa\", [r, g, b] or [r, g, b, a]"},
    [SHAPE_SOURCE] = {4, 4, true, "[x, y, width, height]"},
};

size_t sconce_parse_hex_color(const char *digits, tuple *channels) {
    const size_t length = strspn(digits, "0123456789abcdefABCDEF"), count = length / 2;
    if (digits[length] || (length != 6 && length != 8))
        return 0;
    const unsigned long bits = strtoul(digits, NULL, 16);
    for (size_t i = 0; i < count; i++)
        channels->at[i] = (float)((double)(bits >> 8 * (count - 1 - i) & 0xff) / 255);
    return count;
}

static bool looks_like_bytes(const tuple *color) {
    const double brightest = greater(color->at[0], greater(color->at[1], color->at[2]));
    return brightest > BRIGHTEST_LIKELY_COLOR && brightest <= 255;
}

static bool read_list(field list, shape form, const bounds *allowed, tuple *value) {
    if (item_count(&list) < LISTS[form].fewest || item_count(&list) > LISTS[form].most)
        return FAIL_EXPECTING(list, LISTS[form].expected);
    for (size_t i = 0; i < item_count(&list); i++) {
        int32_t whole = 0;
        if ((LISTS[form].whole && !sconce_read_integer(item(&list, i), allowed, &whole)) ||
            !sconce_read_number(item(&list, i), allowed, &value->at[i]))
            return false;
    }
    return true;
}

static bool read_color(field at, shape form, const bounds *allowed, tuple *color) {
    color->at[3] = 1;
    const char *text = json_string_value(at.value);
    if (text) {
        const size_t count = text[0] == '#' ? sconce_parse_hex_color(text + 1, color) : 0;
        return (count && count <= LISTS[form].most) || FAIL_EXPECTING(at, LISTS[form].expected);
    }
    return read_list(at, form, allowed, color) &&
           (!looks_like_bytes(color) || sconce_warn(at, BYTE_COLOR_WARNING));
}

/* Subtracting, unlike negating, makes no -0. */
static void turn_over(shape form, tuple *value) {
    if (form == SHAPE_ROTATION)
        value->at[0] = 0 - value->at[0];
    if (form == SHAPE_POINT || form == SHAPE_AREA || form == SHAPE_MATRIX)
        value->at[1] = 0 - value->at[1];
    if (form == SHAPE_MATRIX)
        value->at[2] = 0 - value->at[2];
    if (form == SHAPE_AREA)
        value->at[3] = 0 - value->at[3];
}

bool sconce_read_tuple(field at, shape form, const bounds *allowed, tuple *value) {
    if (!at.value)
        return true;
    if (form == SHAPE_COLOR || form == SHAPE_TINT)
        return read_color(at, form, allowed, value);
    if (!(form == SHAPE_NUMBER || form == SHAPE_ROTATION
              ? sconce_read_number(at, allowed, &value->at[0])
              : read_list(at, form, allowed, value)))
        return false;
    if (at.load->y_up)
        turn_over(form, value);
    return form != SHAPE_CONE ||
           sconce_check_cone((sconce_cone){value->at[0], value->at[1]}, at.load->error) ||
           FAIL_HERE(at);
}

static bool read_keys(field list, shape form, motion *moves) {
    if (!list.value)
        return true;
    if (!item_count(&list))
        return FAIL_EXPECTING(list, "a list of one or more [time, value]");
    keyframe *keys = scene_allocate(list.load, item_count(&list), sizeof *keys);
    if (!keys)
        return false;
    moves->keys = keys;
    moves->key_count = item_count(&list);
    for (size_t i = 0; i < moves->key_count; i++) {
        const field key = item(&list, i);
        if (item_count(&key) != 2)
            return FAIL_EXPECTING(key, "[time, value]");
        if (!sconce_read_number(item(&key, 0), &FINITE, &keys[i].time) ||
            !sconce_read_tuple(item(&key, 1), form, moves->allowed, &keys[i].value))
            return false;
        if (i > 0 && keys[i].time <= keys[i - 1].time)
            return FAIL_EXPECTING(item(&key, 0), "a later time than the key before");
    }
    return true;
}

bool sconce_read_track(field at, shape form, const bounds *allowed, track *values) {
    /* {"x": 1, "y": 2} is meant as a value, so its message should say how to write one. */
    if (!json_is_object(at.value) || member(&at, "x").value || member(&at, "r").value)
        return sconce_read_tuple(at, form, allowed, &values->value);
    if (!sconce_allow_keys(at, form == SHAPE_SOURCE ? WORDS("keys", "value", "ease", "loop")
                                                    : WORDS("keys", "value", "ease", "loop",
                                                            "flicker", "rate", "seed")))
        return false;
    const field keys = member(&at, "keys"), value = member(&at, "value");
    if (!keys.value == !value.value)
        return FAIL_AT(at, SCONCE_ERROR_INPUT,
                       "expected a track with either \"keys\" or \"value\"");
    motion *moves = scene_allocate(at.load, 1, sizeof *moves);
    if (!moves)
        return false;
    *moves = (motion){.rate = DEFAULT_FLICKER_RATE, .allowed = allowed};
    values->motion = moves;
    int32_t ease = EASE_LINEAR;
    if (!sconce_read_choice(member(&at, "ease"), WORDS("linear", "step", "smooth"), &ease))
        return false;
    moves->ease = form == SHAPE_SOURCE ? EASE_STEP : (easing)ease;
    return read_keys(keys, form, moves) &&
           sconce_read_tuple(value, form, allowed, &values->value) &&
           sconce_read_flag(member(&at, "loop"), &moves->loop) &&
           sconce_read_number(member(&at, "flicker"), &UNIT, &moves->flicker) &&
           sconce_read_number(member(&at, "rate"), &NOT_NEGATIVE, &moves->rate) &&
           sconce_read_bits(member(&at, "seed"), &moves->seed);
}
