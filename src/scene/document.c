#include "scene/document.h"

#include "core/file.h"
#include "scene/tiled/tmx.h"

#include <stdlib.h>
#include <string.h>

/* The end of the string that starts at `at`, or else `end`. */
static const char *closing_quote(const char *at, const char *end) {
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at;
}

/* Applies the limits before a tree takes any memory. It need not parse to count: each value or key
 * but the first follows one of [ { , :. */
static bool measure_json(loader *load, const char *text, size_t size) {
    uint64_t values = 1, containers = 0;
    int64_t depth = 0;
    for (const char *at = text, *end = text + size; at < end; at++) {
        const bool opens = *at == '[' || *at == '{';
        values += opens || *at == ',' || *at == ':';
        containers += opens;
        depth += opens - (*at == ']' || *at == '}');
        if (depth > MAX_NESTING)
            return FAIL(load->error, SCONCE_ERROR_LIMIT,
                        "lists and objects go past the nesting limit of %d", MAX_NESTING);
        if (*at == '"')
            at = closing_quote(at, end);
    }
    return sconce_spend(load, RESOURCE_VALUES, values) &&
           sconce_spend(load, RESOURCE_CONTAINERS, containers);
}

/* Jansson names the token that it stopped at, which does not always name the cause. */
static const char *hint_for(const json_error_t *problem) {
    static const char comment[] =
        "; JSON has no comments, but a scene's objects may have a \"meta\" key";
    static const char comma[] = "; is there a comma after the last item?";
    static const char finite[] = "; JSON has only finite numbers";
    static const char quotes[] = "; JSON has straight double quotes around text";
    static const struct {
        const char *part, *hint;
    } hints[] = {
        {"near '/'", comment},
        {"near '#'", comment},
        {"expected near '}'", comma},
        {"token near ']'", comma},
        {"near 'NaN'", finite},
        {"near 'Infinity'", finite},
        {"near '''", quotes},
        {"near '\xe2\x80\x9c'", quotes},
        {"near '`'", "; remove the ``` lines around the JSON"},
        {"\\u0000", "; remove the \\u0000, since text cannot hold it"},
    };
    if (json_error_code(problem) == json_error_invalid_utf8)
        return "; save the file as UTF-8";
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (strstr(problem->text, hints[i].part))
            return hints[i].hint;
    return "";
}

typedef struct text_feed {
    loader *load;
    const char *text;
    size_t size, fed;
} text_feed;

/* A load that is cancelled ends the text early. */
static size_t feed_parser(void *buffer, size_t room, void *context) {
    text_feed *feed = context;
    if (!has_read(feed->load, feed->fed, feed->size))
        return 0;
    const size_t count = room < feed->size - feed->fed ? room : feed->size - feed->fed;
    memcpy(buffer, feed->text + feed->fed, count);
    feed->fed += count;
    return count;
}

/* Every number in the tree is a real. */
static json_t *parse_json(loader *load, const char *text, size_t size) {
    if (!measure_json(load, text, size))
        return NULL;
    json_error_t problem;
    json_t *tree = json_load_callback(
        feed_parser, &(text_feed){load, text, size, 0},
        JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &problem);
    if (!tree && !problem.text[0])
        (void)FAIL_MEMORY(load->error);
    else if (!tree)
        sconce_error_set(load->error, SCONCE_ERROR_INPUT, "line %d, column %d: %s%s", problem.line,
                         problem.column, problem.text, hint_for(&problem));
    return tree;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool check_text(const char *text, size_t size, sconce_error *error) {
    if (size == 0)
        return FAIL(error, SCONCE_ERROR_INPUT, "expected JSON or XML, got an empty file");
    if (starts_with(text, "\x89PNG") || starts_with(text, "\xff\xd8"))
        return FAIL(error, SCONCE_ERROR_INPUT, "expected JSON or XML, got an image");
    if (size > 1 &&
        (!text[0] || !text[1] || starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")))
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "expected UTF-8 text, got UTF-16 or UTF-32; save the file as UTF-8");
    return true;
}

static json_t *parse(loader *load, const char *text, size_t size) {
    if (!sconce_spend(load, RESOURCE_TEXT_BYTES, size) || !check_text(text, size, load->error))
        return NULL;
    const size_t mark = starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    const bool is_xml = text[mark + strspn(text + mark, " \t\r\n")] == '<';
    return (is_xml ? sconce_tmx_parse : parse_json)(load, text + mark, size - mark);
}

/* A project, or a level that is saved apart. LDtk leaves the header out of minified files. */
static bool check_not_ldtk(const json_t *top, sconce_error *error) {
    const char *app = json_string_value(json_object_get(json_object_get(top, "__header__"), "app"));
    const bool is_ldtk = (app && strcmp(app, "LDtk") == 0) ||
                         json_object_get(top, "layerInstances") ||
                         (json_object_get(top, "jsonVersion") && json_object_get(top, "defs"));
    return !is_ldtk ||
           FAIL(error, SCONCE_ERROR_INPUT,
                "this is LDtk's own file; use its Tiled export: switch on the export of Tiled TMX "
                "files in the project's settings, save, and give the level's .tmx file");
}

bool sconce_read_document(loader *load, const char *path, field *top) {
    size_t size = 0;
    uint8_t *text =
        sconce_file_read(path, (size_t)sconce_limit_of(RESOURCE_TEXT_BYTES), &size, load->error);
    if (!text)
        return false;
    *top = top_field(load, path, parse(load, (const char *)text, size));
    free(text);
    if (!top->value)
        return FAIL_WITHIN(load->error, "%s: ", path);
    if (json_array_append_new(load->documents, top->value) != 0)
        return FAIL_MEMORY(load->error);
    return check_not_ldtk(top->value, load->error) || FAIL_WITHIN(load->error, "%s: ", path);
}

document_kind sconce_document_kind(field top) {
    const int32_t declared = sconce_find_word(json_string_value(member(&top, "type").value),
                                              WORDS("map", "tileset", "template"));
    if (declared >= 0)
        return (document_kind)declared;
    /* Old versions of Tiled, and other programs, leave the type out. */
    if (member(&top, "size").value || !member(&top, "tilewidth").value)
        return DOCUMENT_SCENE;
    return member(&top, "layers").value ? DOCUMENT_MAP : DOCUMENT_TILESET;
}

bool sconce_expect_document(field top, document_kind expected) {
    static const char *const names[] = {"a Tiled map", "a Tiled tileset", "a Tiled template",
                                        "a scene or other JSON"};
    const document_kind kind = sconce_document_kind(top);
    return kind == expected ||
           FAIL_AT(top, SCONCE_ERROR_INPUT, "expected %s, got %s", names[expected], names[kind]);
}
