#include "scene/plain_lights.h"

#include "scene/track_read.h"

#include <string.h>

enum { MOST_DIGITS = 19, HEX_COLOR_LENGTH = 7 };

typedef struct cursor {
    const char *at;
    uint32_t values, containers;
} cursor;

typedef struct word {
    const char *start;
    size_t length;
} word;

static inline void skip_space(cursor *text) {
    while (*text->at == ' ' || *text->at == '\n' || *text->at == '\t' || *text->at == '\r')
        text->at++;
}

static inline bool take(cursor *text, char mark) {
    skip_space(text);
    if (*text->at != mark)
        return false;
    text->at++;
    text->values += mark != ']' && mark != '}';
    text->containers += mark == '[' || mark == '{';
    return true;
}

/* Printable ASCII, with no escapes. */
static inline bool take_word(cursor *text, word *found) {
    skip_space(text);
    if (*text->at != '"')
        return false;
    const char *start = text->at + 1, *at = start;
    while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
        at++;
    if (*at != '"')
        return false;
    *found = (word){start, (size_t)(at - start)};
    text->at = at + 1;
    return true;
}

static inline bool spells(word found, const char *known) {
    return found.length == strlen(known) && memcmp(found.start, known, strlen(known)) == 0;
}

/* Appends them to `digits`, and returns how many there were. */
static inline size_t take_digits(cursor *text, uint64_t *digits) {
    const char *start = text->at, *at = start;
    uint64_t value = *digits;
    for (; *at >= '0' && *at <= '9'; at++)
        value = value * 10 + (uint64_t)(*at - '0');
    *digits = value;
    text->at = at;
    return (size_t)(at - start);
}

/* With no exponent. The product is within 2^-51 of the number, so it rounds to the same binary32
 * as strtod's result unless it is that near a tie. */
static inline bool take_number(cursor *text, float *number) {
    static const double tenths[MOST_DIGITS] = {1,     1e-1,  1e-2,  1e-3,  1e-4,  1e-5,  1e-6,
                                               1e-7,  1e-8,  1e-9,  1e-10, 1e-11, 1e-12, 1e-13,
                                               1e-14, 1e-15, 1e-16, 1e-17, 1e-18};
    skip_space(text);
    const bool is_negative = *text->at == '-';
    text->at += is_negative;
    const bool starts_with_zero = *text->at == '0';
    uint64_t digits = 0;
    const size_t whole = take_digits(text, &digits);
    const bool has_point = *text->at == '.';
    text->at += has_point;
    const size_t decimals = take_digits(text, &digits);
    if (!whole || (starts_with_zero && whole > 1) || (has_point && !decimals) ||
        whole + decimals > MOST_DIGITS)
        return false;
    const double size = (double)digits * tenths[decimals];
    const float below = (float)(size * (1 - 0x1p-50)), above = (float)(size * (1 + 0x1p-50));
    *number = is_negative ? -below : below;
    return below == above;
}

static bool take_hex_color(cursor *text, tuple *color) {
    char digits[HEX_COLOR_LENGTH] = "";
    word written;
    if (!take_word(text, &written) || written.length != HEX_COLOR_LENGTH || *written.start != '#')
        return false;
    memcpy(digits, written.start + 1, HEX_COLOR_LENGTH - 1);
    return sconce_parse_hex_color(digits, color) > 0;
}

static bool take_numbers(cursor *text, const light_field *key, sconce_light *light) {
    const size_t count = number_count(key);
    const double most = key->type == FIELD_COLOR ? BRIGHTEST_LIKELY_COLOR : FLT_MAX;
    tuple value = {0};
    if (count > 1 && !take(text, '[')) {
        if (key->type != FIELD_COLOR || !take_hex_color(text, &value))
            return false;
    } else {
        for (size_t i = 0; i < count; i++)
            if (!take_number(text, &value.at[i]) || !admits(key->allowed, value.at[i]) ||
                value.at[i] > most || (count > 1 && !take(text, i + 1 < count ? ',' : ']')))
                return false;
    }
    sconce_set_light_numbers(light, key, value.at);
    light->has_cone |= key->type == FIELD_CONE;
    return count > 0;
}

/* LIGHT_FIELD_COUNT if it is no key of a light. */
static inline size_t row_of(word key) {
#pragma GCC unroll 32
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++)
        if (spells(key, LIGHT_FIELDS[i].name))
            return i;
    return LIGHT_FIELD_COUNT;
}

static inline bool has_required_rows(uint32_t rows) {
#pragma GCC unroll 32
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++)
        if (LIGHT_FIELDS[i].required && !(rows >> i & 1))
            return false;
    return true;
}

/* With its comma, and only if another object follows, so that no comma can be left dangling. */
static bool take_light(cursor *text, sconce_light *light, word *name) {
    uint32_t rows = 0;
    if (!take(text, '{'))
        return false;
    do {
        word key;
        const size_t row = take_word(text, &key) ? row_of(key) : LIGHT_FIELD_COUNT;
        if (row == LIGHT_FIELD_COUNT || rows >> row & 1 || !take(text, ':') ||
            !(LIGHT_FIELDS[row].type == FIELD_TEXT ? take_word(text, name)
                                                   : take_numbers(text, &LIGHT_FIELDS[row], light)))
            return false;
        rows |= 1U << row;
    } while (take(text, ','));
    if (!take(text, '}') || !take(text, ','))
        return false;
    skip_space(text);
    return *text->at == '{' && has_required_rows(rows) &&
           (!light->has_cone || sconce_check_cone(light->cone, NULL));
}

/* Passes an item of a list or an object and its comma, without checking. False at the last. */
static bool pass_item(cursor *text, const char *end) {
    int64_t depth = 0;
    for (const char *at = text->at; at < end && depth >= 0; at++) {
        if (*at == ',' && depth == 0) {
            text->at = at + 1;
            return true;
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (*at == '"')
            at = closing_quote(at, end);
    }
    return false;
}

static bool find_lights(cursor *text, const char *end) {
    word key;
    for (bool more = take(text, '{'); more && take_word(text, &key); more = pass_item(text, end))
        if (spells(key, "lights"))
            return take(text, ':') && take(text, '[');
    return false;
}

static bool leave(remainder_text *rest, const char *start, const char *end, sconce_error *error) {
    const size_t size = (size_t)(end - start);
    if (size == 0)
        return true;
    char *grown = sconce_grow(rest->text, &rest->capacity, rest->size + size, 1, error);
    if (!grown)
        return false;
    rest->text = grown;
    memcpy(grown + rest->size, start, size);
    rest->size += size;
    return true;
}

static bool keep_name(loader *load, word name, sconce_light *light) {
    char *copy = name.start ? scene_allocate(load, name.length + 1, 1) : NULL;
    light->name = copy ? memcpy(copy, name.start, name.length) : NULL;
    return copy || !name.start;
}

bool sconce_take_plain_lights(loader *load, const char *text, size_t size, remainder_text *rest) {
    const char *end = text + size, *unleft = text;
    const sconce_light initial = sconce_light_default();
    plain_lights *found = &load->plain;
    cursor next = {.at = text};
    for (bool more = find_lights(&next, end); more && found->count < SCONCE_MAX_LIGHTS;) {
        scene_light *lights = sconce_grow(found->lights, &found->capacity, found->count + 1,
                                          sizeof *lights, load->error);
        if (!lights)
            return false;
        found->lights = lights;
        scene_light *light = &lights[found->count++];
        cursor tried = {.at = next.at};
        word name = {0};
        *light = (scene_light){.steady = initial};
        if (!take_light(&tried, &light->steady, &name)) {
            light->steady.radius = LEFT_IN_THE_TREE;
            more = pass_item(&next, end);
            continue;
        }
        if (!leave(rest, unleft, next.at, load->error) || !keep_name(load, name, &light->steady))
            return false;
        unleft = next.at = tried.at;
        found->taken++;
        rest->values += tried.values;
        rest->containers += tried.containers;
    }
    return !found->taken || leave(rest, unleft, end, load->error);
}
