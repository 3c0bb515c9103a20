#include "scene/tiled/xml.h"

#include "core/error.h"

#include <expat.h>
#include <string.h>

/* Expat 2.9 deprecates the calls that tell the parser's place, for ones that return 64 bits. */
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
#define EXPAT_CURRENT(what) XML_GetCurrent##what##64
#else
#define EXPAT_CURRENT(what) XML_GetCurrent##what
#endif

enum { MAX_ATTRIBUTES = 64, LONGEST_QUOTE = 24 };

typedef struct xml_reader {
    XML_Parser parser;
    const char *text;
    const xml_handlers *handlers;
    void *context;
    loader *load;
    size_t size;
    int32_t depth;
    bool has_doctype, failed;
} xml_reader;

/* No value may hold a '<', so that ends a tag whatever its quotes. */
static uint64_t count_attributes(const char *tag) {
    uint64_t count = 0;
    for (tag += strcspn(tag, "<>\"'"); *tag == '"' || *tag == '\''; tag += strcspn(tag, "<>\"'")) {
        count++;
        tag += 1 + strcspn(tag + 1, *tag == '"' ? "\"<" : "'<");
        tag += *tag && *tag != '<';
    }
    return count;
}

/* Counts what the tree will hold: an object with its line for an element, and a key and a value for
 * an attribute. A <tile> that is a cell becomes text. */
static bool measure(loader *load, const char *text) {
    uint64_t values = 0, containers = 0;
    for (const char *tag = strchr(text, '<'); tag; tag = strchr(tag, '<')) {
        tag++;
        const uint64_t attributes = count_attributes(tag);
        if (attributes > MAX_ATTRIBUTES && *tag != '!')
            return FAIL(load->error, SCONCE_ERROR_LIMIT,
                        "an element goes past the attribute limit of %d", MAX_ATTRIBUTES);
        const bool is_cell = strncmp(tag, "tile/>", 6) == 0 ||
                             (attributes == 1 && strncmp(tag, "tile gid=", 9) == 0);
        if (*tag != '/' && !is_cell) {
            values += 3 + 2 * attributes;
            containers++;
        }
    }
    return sconce_spend(load, RESOURCE_VALUES, values) &&
           sconce_spend(load, RESOURCE_CONTAINERS, containers);
}

static int32_t line_now(const xml_reader *reader) {
    return (int32_t)EXPAT_CURRENT(LineNumber)(reader->parser);
}

static void stop_unless(xml_reader *reader, bool fine) {
    if (fine)
        return;
    sconce_error_prefix(reader->load->error, "line %d: ", line_now(reader));
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

/* Once a DOCTYPE names a file, which is never read, Expat drops unknown entities in silence. */
static bool check_entities(const xml_reader *reader) {
    static const char *const known[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;", NULL};
    if (!reader->has_doctype)
        return true;
    const char *at = reader->text + EXPAT_CURRENT(ByteIndex)(reader->parser);
    for (const char *end = at + EXPAT_CURRENT(ByteCount)(reader->parser); at < end; at++) {
        const char *const *entity = known;
        while (*at == '&' && *entity && strncmp(at, *entity, strlen(*entity)) != 0)
            entity++;
        if (!*entity)
            return FAIL(reader->load->error, SCONCE_ERROR_INPUT, "undefined entity \"%.*s;\"",
                        lesser_int(LONGEST_QUOTE, (int32_t)strcspn(at, ";")), at);
    }
    return true;
}

static bool goes_on(const xml_reader *reader) {
    return has_read(reader->load, (size_t)EXPAT_CURRENT(ByteIndex)(reader->parser), reader->size);
}

static void on_open(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    bool fine = ++reader->depth <= MAX_NESTING
                    ? check_entities(reader) &&
                          reader->handlers->open(reader->context, name, line_now(reader))
                    : FAIL(reader->load->error, SCONCE_ERROR_LIMIT,
                           "elements go past the nesting limit of %d", MAX_NESTING);
    for (; fine && attributes[0]; attributes += 2)
        fine = reader->handlers->attribute(reader->context, attributes[0], attributes[1],
                                           strlen(attributes[1]));
    stop_unless(reader, fine);
}

static void on_close(void *user, const char *name) {
    (void)name;
    xml_reader *reader = user;
    reader->depth--;
    stop_unless(reader,
                reader->failed || (goes_on(reader) && reader->handlers->close(reader->context)));
}

static void on_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    stop_unless(reader,
                reader->failed || (goes_on(reader) &&
                                   reader->handlers->text(reader->context, text, (size_t)length)));
}

static void on_unknown_entity(void *user, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    stop_unless(user, check_entities(user));
}

/* Declarations are how a small file expands to a huge one, or reads another. Tiled writes none. */
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                       int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    xml_reader *reader = user;
    reader->has_doctype = true;
    stop_unless(reader, !has_declarations ||
                            FAIL(reader->load->error, SCONCE_ERROR_INPUT,
                                 "entity declarations, and any others in a DOCTYPE, are refused"));
}

/* Expat's words for a problem are few, so the text at that place goes with them. */
static bool explain_problem(const xml_reader *reader) {
    const enum XML_Error code = XML_GetErrorCode(reader->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return FAIL_MEMORY(reader->load->error);
    const int64_t index = EXPAT_CURRENT(ByteIndex)(reader->parser);
    const char *at = index < 0 ? "" : reader->text + index;
    int length = 0;
    while (length < LONGEST_QUOTE && at[length] >= ' ' && at[length] <= '~')
        length++;
    char cause[128];
    if (code == XML_ERROR_INVALID_TOKEN && *at & 0x80)
        sconce_print_line(cause, sizeof cause, "a stray byte 0x%02x; save the file as UTF-8",
                          (unsigned char)*at);
    else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN)
        sconce_print_line(cause, sizeof cause, "the file ends too early");
    else
        sconce_print_line(cause, sizeof cause, "%s near '%.*s'", XML_ErrorString(code), length, at);
    return FAIL(reader->load->error, SCONCE_ERROR_INPUT,
                "line %d, column %d: expected well-formed XML in UTF-8: %s", line_now(reader),
                (int32_t)EXPAT_CURRENT(ColumnNumber)(reader->parser) + 1, cause);
}

bool sconce_xml_read(loader *load, const char *text, size_t size, const xml_handlers *handlers,
                     void *context) {
    if (!measure(load, text) || !has_read(load, 0, size))
        return false;
    /* This overrides what a file declares, such as "windows-1252", which Expat would refuse. */
    xml_reader reader = {.parser = XML_ParserCreate("UTF-8"),
                         .text = text,
                         .handlers = handlers,
                         .context = context,
                         .load = load,
                         .size = size};
    if (!reader.parser)
        return FAIL_MEMORY(load->error);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetSkippedEntityHandler(reader.parser, on_unknown_entity);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    const bool parsed = XML_Parse(reader.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK;
    const bool read = !reader.failed && (parsed || explain_problem(&reader));
    XML_ParserFree(reader.parser);
    return read && has_read(load, size, size);
}
