#include "scene/field.h"

#include <math.h>
#include <string.h>

enum { PLACE_SIZE = 640, LIST_SIZE = 512, LONGEST_GUESSED_WORD = 31 };

const char *sconce_file_of(const field *at) {
    while (at->parent)
        at = at->parent;
    return at->key;
}

static json_int_t line_of(const field *at) {
    for (; at; at = at->parent)
        if (json_is_integer(json_object_get(at->value, LINE_KEY)))
            return json_integer_value(json_object_get(at->value, LINE_KEY));
    return 0;
}

static void describe_place(const field *at, char place[PLACE_SIZE]) {
    char line[32] = "", layer_name[128] = "", way[PLACE_SIZE] = "";
    if (line_of(at))
        sconce_print_line(line, sizeof line, ": line %jd", (intmax_t)line_of(at));
    for (; at->parent && !at->layer_name; at = at->parent) {
        if (at->key)
            sconce_print_line(place, PLACE_SIZE, ".%.80s%s", at->key, way);
        else
            sconce_print_line(place, PLACE_SIZE, "[%zu]%s", at->index, way);
        memcpy(way, place, strlen(place) + 1);
    }
    if (at->layer_name)
        sconce_print_line(layer_name, sizeof layer_name, ": layer \"%.80s\"", at->layer_name);
    sconce_print_line(place, PLACE_SIZE, "%s%s%s%s%s", sconce_file_of(at), line, layer_name,
                      way[0] ? ": " : "", way + (way[0] == '.'));
}

void sconce_locate_error(field at) {
    char place[PLACE_SIZE];
    describe_place(&at, place);
    sconce_error_prefix(at.load->error, "%s: ", place);
}

const char *sconce_keep_place(field at) {
    char place[PLACE_SIZE];
    describe_place(&at, place);
    return scene_copy(at.load, place);
}

const field *sconce_keep_field(field at) {
    size_t depth = 0;
    for (const field *link = &at; link; link = link->parent)
        depth++;
    field *kept = scratch_allocate(at.load, depth, sizeof *kept);
    const field *link = &at;
    for (size_t i = 0; kept && link; i++, link = link->parent) {
        kept[i] = *link;
        kept[i].parent = link->parent ? &kept[i + 1] : NULL;
    }
    return kept;
}

bool sconce_warn(field at, const char *message) {
    sconce_scene *scene = at.load->scene;
    if (scene->warning_count == MAX_WARNINGS)
        return true;
    char place[PLACE_SIZE], line[sizeof at.load->error->message];
    describe_place(&at, place);
    sconce_print_line(line, sizeof line, "%s: %s", place, message);
    for (size_t i = 0; i < scene->warning_count; i++)
        if (strcmp(scene->warnings[i], line) == 0)
            return true;
    const char *kept = scene_copy(at.load, line);
    if (kept)
        scene->warnings[scene->warning_count++] = kept;
    return kept != NULL;
}

void sconce_unexpected(field at, const char *expected) {
    const json_t *value = at.value;
    char got[96];
    if (json_is_string(value))
        sconce_print_line(got, sizeof got, "\"%.80s\"", json_string_value(value));
    else if (json_is_number(value))
        sconce_print_line(got, sizeof got, "%.12g", json_number_value(value));
    else if (json_is_array(value))
        sconce_print_line(got, sizeof got, "a list of %zu", json_array_size(value));
    else if (json_is_boolean(value))
        sconce_print_line(got, sizeof got, "%s", json_is_true(value) ? "true" : "false");
    else
        sconce_print_line(got, sizeof got, "%s",
                          json_is_object(value) ? "an object" : (value ? "null" : "nothing"));
    (void)FAIL_AT(at, SCONCE_ERROR_INPUT, "expected %s, got %s", expected, got);
}

int32_t sconce_find_word(const char *word, const char *const *words) {
    for (int32_t i = 0; word && words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

static void list_words(const char *const *words, char list[LIST_SIZE]) {
    list[0] = '\0';
    for (size_t i = 0; words[i]; i++) {
        const char *joint = words[i + 1] ? ", " : " or ";
        const size_t used = strlen(list);
        sconce_print_line(list + used, LIST_SIZE - used, "%s\"%s\"", i ? joint : "", words[i]);
    }
}

int32_t sconce_edit_distance(const char *text, const char *word) {
    const int32_t length = (int32_t)strnlen(word, LONGEST_GUESSED_WORD);
    int32_t row[LONGEST_GUESSED_WORD + 1] = {0};
    for (int32_t j = 0; j <= length; j++)
        row[j] = j;
    for (int32_t i = 0; i < 2 * LONGEST_GUESSED_WORD && text[i]; i++) {
        int32_t diagonal = row[0]++;
        for (int32_t j = 1; j <= length; j++) {
            const int32_t replaced = diagonal + (text[i] != word[j - 1]);
            diagonal = row[j];
            row[j] = lesser_int(replaced, lesser_int(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

static bool refuse_key(field object, const char *key, const char *const *keys) {
    const char *nearest = keys[0];
    for (size_t i = 1; keys[i]; i++)
        if (sconce_edit_distance(key, keys[i]) < sconce_edit_distance(key, nearest))
            nearest = keys[i];
    if (sconce_edit_distance(key, nearest) <= 2)
        return FAIL_AT(member(&object, key), SCONCE_ERROR_INPUT,
                       "unknown key; did you mean \"%s\"?", nearest);
    char list[LIST_SIZE];
    list_words(keys, list);
    return FAIL_AT(member(&object, key), SCONCE_ERROR_INPUT, "unknown key; expected %s", list);
}

bool sconce_allow_keys(field object, const char *const *keys) {
    if (!sconce_expect_object(object))
        return false;
    for (void *at = json_object_iter(object.value); at;
         at = json_object_iter_next(object.value, at)) {
        const char *key = json_object_iter_key(at);
        if (sconce_find_word(key, keys) < 0 && strcmp(key, "meta") != 0)
            return refuse_key(object, key, keys);
    }
    return true;
}

bool sconce_require_keys(field object, const char *const *keys) {
    if (!json_is_object(object.value))
        return FAIL_EXPECTING(object, "an object");
    for (size_t i = 0; keys[i]; i++)
        if (!member(&object, keys[i]).value)
            return FAIL_AT(member(&object, keys[i]), SCONCE_ERROR_INPUT,
                           "missing; this key is required");
    return true;
}

bool sconce_expect_list(field list) {
    return !list.value || json_is_array(list.value) || FAIL_EXPECTING(list, "a list");
}

bool sconce_expect_object(field object) {
    return !object.value || json_is_object(object.value) || FAIL_EXPECTING(object, "an object");
}

static bool check_bounds(field at, double number, const bounds *allowed) {
    if (json_is_number(at.value) && admits(allowed, number))
        return true;
    const double written = json_number_value(at.value);
    if (allowed->limit && (number > allowed->high || (allowed->low < 0 && number < allowed->low)))
        return FAIL_AT(at, SCONCE_ERROR_LIMIT, "%.12g is past the %s limit of %.12g", written,
                       allowed->limit, allowed->high);
    if (isinf(number))
        return FAIL_AT(at, SCONCE_ERROR_INPUT, "expected a number that binary32 can hold, got %g",
                       written);
    if (json_is_number(at.value))
        return FAIL_AT(at, SCONCE_ERROR_INPUT, "expected %s, got %.12g%s", allowed->expected,
                       written, advice_on(allowed, number));
    return FAIL_EXPECTING(at, allowed->expected);
}

bool sconce_read_number(field at, const bounds *allowed, float *number) {
    if (!at.value)
        return true;
    *number = (float)json_number_value(at.value);
    return check_bounds(at, *number, allowed);
}

static bool check_whole(field at, const bounds *allowed) {
    const double number = json_number_value(at.value);
    return check_bounds(at, number, allowed) &&
           (number == floor(number) || FAIL_EXPECTING(at, allowed->expected));
}

bool sconce_read_integer(field at, const bounds *allowed, int32_t *integer) {
    if (at.value && !check_whole(at, allowed))
        return false;
    if (at.value)
        *integer = (int32_t)json_number_value(at.value);
    return true;
}

bool sconce_read_bits(field at, uint32_t *bits) {
    if (at.value && !check_whole(at, &BITS_32))
        return false;
    if (at.value)
        *bits = (uint32_t)json_number_value(at.value);
    return true;
}

bool sconce_read_flag(field at, bool *flag) {
    if (!json_is_boolean(at.value))
        return !at.value || FAIL_EXPECTING(at, "true or false");
    *flag = json_is_true(at.value);
    return true;
}

bool sconce_read_string(field at, const char **text) {
    if (!json_is_string(at.value))
        return !at.value || FAIL_EXPECTING(at, "a string");
    *text = json_string_value(at.value);
    return true;
}

bool sconce_read_choice(field at, const char *const *words, int32_t *index) {
    if (!at.value)
        return true;
    const int32_t found = sconce_find_word(json_string_value(at.value), words);
    if (found >= 0) {
        *index = found;
        return true;
    }
    char list[LIST_SIZE];
    list_words(words, list);
    return FAIL_EXPECTING(at, list);
}

bool sconce_keep_string(field at, const char **text) {
    const char *written = NULL;
    if (!sconce_read_string(at, &written))
        return false;
    if (written)
        *text = scene_copy(at.load, written);
    return !written || *text;
}

bool sconce_read_filter(field at, sconce_filter *filter) {
    LIST_NAMES(words, sconce_filter_name, sconce_filter);
    int32_t index = (int32_t)*filter;
    const bool read = sconce_read_choice(at, words, &index);
    *filter = (sconce_filter)index;
    return read;
}

bool sconce_read_faces(field at, sconce_faces *faces) {
    LIST_NAMES(words, sconce_faces_name, sconce_faces);
    int32_t index = (int32_t)*faces;
    const bool read = sconce_read_choice(at, words, &index);
    *faces = (sconce_faces)index;
    return read;
}
