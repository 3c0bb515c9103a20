#include "scene/tiled/properties.h"

#include "core/memory.h"
#include "scene/named_files.h"
#include "scene/textures.h"
#include "scene/track_read.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 64, LONGEST_NAME = 24 };

/* The key under which an owner's indexed properties keep their likely misspellings of our names. */
#define NEAR_MISSES_KEY "@near"

/* This key marks properties as indexed. It holds an integer, and every number from a file is a
 * real. */
#define IS_INDEX_KEY "@index"

json_t *sconce_number_from_text(const json_t *text) {
    const char *start = json_string_value(text);
    if (!start || json_string_length(text) > LONGEST_NUMBER)
        return NULL;
    char *end = NULL;
    const double number = strtod(start, &end);
    return end != start && !end[strspn(end, " \t\n")] ? json_real(number) : NULL;
}

int32_t sconce_truth_of(const json_t *value) {
    if (json_is_boolean(value))
        return json_is_true(value);
    if (json_is_number(value))
        return json_number_value(value) == 1 ? 1 : (json_number_value(value) == 0 ? 0 : -1);
    const int32_t word =
        sconce_find_word(json_string_value(value), WORDS("0", "1", "false", "true"));
    return word < 0 ? -1 : word % 2;
}

static bool parse_color(const char *text, tuple *color) {
    tuple written = {0};
    const size_t count = text ? sconce_parse_hex_color(text + (text[0] == '#'), &written) : 0;
    const float *at = written.at;
    if (count)
        *color =
            count == 4 ? (tuple){{at[1], at[2], at[3], at[0]}} : (tuple){{at[0], at[1], at[2], 1}};
    return count > 0;
}

/* Tiled writes "" for a value that is not set, and LDtk writes "null". */
static bool is_unset(field at) {
    return !at.value || json_is_null(at.value) ||
           sconce_find_word(json_string_value(at.value), WORDS("", "null")) >= 0;
}

static bool read_color(field at, tuple *color) {
    return is_unset(at) || parse_color(json_string_value(at.value), color) ||
           FAIL_EXPECTING(at, "\"#aarrggbb\" or \"#rrggbb\"");
}

bool sconce_read_tiled_color(field at, tuple *color) {
    tuple ignored;
    if (is_unset(at) || !json_is_string(at.value) || json_string_value(at.value)[0] == '#')
        return read_color(at, color);
    return read_color(at, &ignored) &&
           sconce_warn(at, "this colour has no '#', so it is ignored, as it is in Tiled");
}

bool sconce_read_color_key(const field *owner, int32_t *color_key) {
    const field at = member(owner, "transparentcolor");
    tuple color = {0};
    if (!read_color(at, &color))
        return false;
    int32_t rrggbb = 0;
    for (size_t i = 0; i < 3; i++)
        rrggbb = rrggbb * 256 + (int32_t)lroundf(color.at[i] * 255);
    *color_key = is_unset(at) ? NO_COLOR_KEY : rrggbb;
    return true;
}

/* The name of each property that can mean something here, and NULL past the last. */
static const char *known_name(size_t index) {
    static const char *const others[] = {"flicker", "ambient",  "scale",         "normals",
                                         "faces",   "occluder", OPT_IN_PROPERTY, NULL};
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++)
        if (LIGHT_FIELDS[i].in_maps != NOT_IN_MAPS && index-- == 0)
            return LIGHT_FIELDS[i].name;
    return others[index];
}

/* Whether a name looks like a misspelling of ours, as "colour" and "raduis" do and "cover" does
 * not. */
static bool is_near_miss(const char *name, const char *known) {
    const size_t length = strnlen(name, LONGEST_NAME), known_length = strlen(known);
    const size_t slips = known_length > strlen("color") ? 2 : 1;
    if (length == LONGEST_NAME || length > known_length + slips || known_length > length + slips)
        return false;
    char lower[LONGEST_NAME] = "";
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    return (size_t)sconce_edit_distance(lower, known) <= slips;
}

static bool note_near_miss(json_t *index, const char *name, const char *known) {
    return (json_object_get(index, NEAR_MISSES_KEY) ||
            json_object_set_new(index, NEAR_MISSES_KEY, json_object()) == 0) &&
           json_object_set_new(json_object_get(index, NEAR_MISSES_KEY), known,
                               json_string_nocheck(name)) == 0;
}

static bool index_property(json_t *index, const char *name, json_t *value) {
    const char *known = NULL;
    for (size_t i = 0; name && value && (known = known_name(i)) != NULL; i++) {
        if (strcasecmp(name, known) == 0)
            return json_object_set(index, known, value) == 0;
        if (is_near_miss(name, known) && !note_near_miss(index, name, known))
            return false;
    }
    return true;
}

/* JSON has a list of names and values. XML, like JSON before Tiled 1.2, gives one object. */
bool sconce_index_properties(const field *owner) {
    json_t *written = member(owner, "properties").value;
    if (!written || json_is_integer(json_object_get(written, IS_INDEX_KEY)))
        return true;
    json_t *index = json_object();
    bool made = json_object_set_new(index, IS_INDEX_KEY, json_integer(1)) == 0;
    for (void *at = json_object_iter(written); made && at; at = json_object_iter_next(written, at))
        made = index_property(index, json_object_iter_key(at), json_object_iter_value(at));
    for (size_t i = 0; made && i < json_array_size(written); i++) {
        const json_t *entry = json_array_get(written, i);
        made = index_property(index, json_string_value(json_object_get(entry, "name")),
                              json_object_get(entry, "value"));
    }
    made = made && json_object_set(owner->value, "properties", index) == 0;
    json_decref(index);
    return made || FAIL_MEMORY(owner->load->error);
}

bool sconce_has_property(const field *owner, const char *name) {
    const field properties = member(owner, "properties");
    return !is_unset(member(&properties, name));
}

/* Tiled gives a new property the type string, so a number often arrives as text. */
bool sconce_read_number_property(const field *owner, const char *name, const bounds *allowed,
                                 float *number) {
    const field properties = member(owner, "properties");
    field at = member(&properties, name);
    if (is_unset(at))
        return true;
    json_t *parsed = sconce_number_from_text(at.value);
    if (parsed)
        at.value = parsed;
    const bool read = sconce_read_number(at, allowed, number);
    json_decref(parsed);
    return read;
}

bool sconce_read_color_property(const field *owner, const char *name, sconce_color *color) {
    static const bounds greys = {0, FLT_MAX, .expected = "a colour, or a number of 0 or more"};
    const field properties = member(owner, "properties"), at = member(&properties, name);
    tuple value = {0};
    if (is_unset(at))
        return true;
    if (!parse_color(json_string_value(at.value), &value)) {
        if (!sconce_read_number_property(owner, name, &greys, &value.at[0]) ||
            (value.at[0] > BRIGHTEST_LIKELY_COLOR && !sconce_warn(at, BYTE_COLOR_WARNING)))
            return false;
        value.at[1] = value.at[2] = value.at[0];
    }
    *color = color_of(value);
    return true;
}

bool sconce_warn_of_near_miss(const field *owner, const char *known) {
    const field properties = member(owner, "properties");
    const field near_misses = member(&properties, NEAR_MISSES_KEY);
    const char *written = json_string_value(member(&near_misses, known).value);
    if (!written || member(&properties, known).value)
        return true;
    char message[128];
    sconce_print_line(message, sizeof message, "\"%s\" is ignored; did you mean \"%s\"?", written,
                      known);
    return sconce_warn(properties, message);
}

bool sconce_read_flag_property(const field *owner, const char *name, bool *flag) {
    const field properties = member(owner, "properties"), at = member(&properties, name);
    const int32_t written = sconce_truth_of(at.value);
    if (written >= 0)
        *flag = written;
    return written >= 0 || is_unset(at) ||
           sconce_warn(at, "this is ignored, since it is neither true nor false");
}

bool sconce_read_normals_property(const field *owner, const sconce_image *image,
                                  const sconce_image **normals) {
    const field properties = member(owner, "properties");
    if (!owner->load->map_opts_in)
        return true;
    return sconce_has_property(owner, "normals")
               ? sconce_read_normals(member(&properties, "normals"), image, normals)
               : sconce_warn_of_near_miss(owner, "normals");
}

bool sconce_list_property_files(const field *owner) {
    if (!owner->load->map_opts_in)
        return true;
    if (!sconce_index_properties(owner))
        return false;
    const field properties = member(owner, "properties");
    return sconce_list_unread_file(member(&properties, "image")) &&
           sconce_list_unread_file(member(&properties, "normals"));
}
