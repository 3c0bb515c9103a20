/* Reading typed values from a JSON tree, with messages that say where they are.
 *
 * Reading a field that is absent succeeds and leaves the result alone, so it holds the default. */
#ifndef SCONCE_SCENE_FIELD_H
#define SCONCE_SCENE_FIELD_H

#include "core/error.h"
#include "scene/loader.h"

static const bounds SIDE = {1, SCONCE_MAX_SIDE, .expected = "a whole number of 1 or more",
                            .limit = "side"};
static const bounds TEXELS = {0, SCONCE_MAX_SIDE, .expected = "a whole number of 0 or more",
                              .limit = "side"};
static const bounds BITS_32 = {0, UINT32_MAX, .expected = "a whole number from 0 to 4294967295"};

/* A value and the way to it. */
typedef struct field {
    json_t *value;              /* NULL if absent */
    const struct field *parent; /* NULL at the top of a file */
    const char *key;            /* the file's path at the top, and NULL in a list */
    size_t index;
    loader *load;
    const char *layer_name; /* if this is a layer of a map; it stands for the way here */
} field;

/* In a tree made from XML, an object holds its line under this key. */
#define LINE_KEY "@line"

/* A list of words that ends in NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline field top_field(loader *load, const char *path, json_t *tree) {
    return (field){.value = tree, .key = path, .load = load};
}

static inline field member(const field *object, const char *key) {
    return (field){json_object_get(object->value, key), object, key, 0, object->load, NULL};
}

static inline field item(const field *list, size_t index) {
    return (field){json_array_get(list->value, index), list, NULL, index, list->load, NULL};
}

static inline size_t item_count(const field *list) {
    return json_array_size(list->value);
}

/* The path of the file that it is in. */
const char *sconce_file_of(const field *at);

/* Puts "level.json: lights[3].radius: " in front of the loader's message. */
void sconce_locate_error(field at);

/* Sets "PLACE: expected ..., got VALUE". */
void sconce_unexpected(field at, const char *expected);

/* The same two, and any other message, as expressions that are false. */
#define FAIL_HERE(at) (sconce_locate_error(at), false)
#define FAIL_EXPECTING(at, expected) (sconce_unexpected(at, expected), false)
#define FAIL_AT(at, ...) (sconce_error_set((at).load->error, __VA_ARGS__), FAIL_HERE(at))

/* "level.json: lights[3]", in the scene's memory. */
const char *sconce_keep_place(field at);

/* A copy that outlives the fields above it, until the load ends. */
const field *sconce_keep_field(field at);

/* The same words at the same place are kept once. False only if memory runs out. */
bool sconce_warn(field at, const char *message);

/* An object that has all of these keys. */
bool sconce_require_keys(field object, const char *const *keys);

/* An object that has no keys but these and "meta". */
bool sconce_allow_keys(field object, const char *const *keys);

bool sconce_expect_list(field list);
bool sconce_expect_object(field object);

/* Rounds to binary32. */
bool sconce_read_number(field at, const bounds *allowed, float *number);
bool sconce_read_integer(field at, const bounds *allowed, int32_t *integer);
bool sconce_read_bits(field at, uint32_t *bits);
bool sconce_read_flag(field at, bool *flag);

/* The text belongs to the tree. */
bool sconce_read_string(field at, const char **text);

/* The index of `word`, which may be NULL, or -1. */
int32_t sconce_find_word(const char *word, const char *const *words);

/* Levenshtein's, from any text to one of our own words. */
int32_t sconce_edit_distance(const char *text, const char *word);

/* The index of the word that the field holds. */
bool sconce_read_choice(field at, const char *const *words, int32_t *index);

/* The names of a public enum, from the function that gives each, as words. */
enum { MOST_NAMES = 16 };
#define LIST_NAMES(words, name_of, type)                                                           \
    const char *words[MOST_NAMES + 1] = {0};                                                       \
    for (int32_t each = 0; each < MOST_NAMES; each++)                                              \
    (words)[each] = name_of((type)each)

/* A copy in the scene's memory. */
bool sconce_keep_string(field at, const char **text);

bool sconce_read_filter(field at, sconce_filter *filter);
bool sconce_read_faces(field at, sconce_faces *faces);

#endif
