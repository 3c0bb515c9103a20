/* A run as JUnit's XML, which CI services show: a test for each frame. */
#include "report/failure.h"
#include "report/golden.h"

#include <sconce/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SUITE[] = "  <testsuite name=\"sconce golden\"";

bool report_is_junit(const char *text) {
    return strstr(text, SUITE) != NULL;
}

/* It is written twice: first with `bytes` NULL, to learn its size. */
typedef struct xml {
    char *bytes;
    size_t size;
} xml;

static void put_bytes(xml *out, const char *text, size_t size) {
    if (out->bytes)
        memcpy(out->bytes + out->size, text, size);
    out->size += size;
}

static void put(xml *out, const char *markup) {
    put_bytes(out, markup, strlen(markup));
}

/* XML has no way to write control characters, U+FFFE or U+FFFF. */
static void put_text(xml *out, const json_t *string) {
    static const char special[] = "&<>\"";
    static const char *const escapes[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (const char *c = json_string_value(string); c && *c; c++) {
        const char *found = strchr(special, *c);
        const bool is_no_character =
            strncmp(c, "\xef\xbf\xbe", 3) == 0 || strncmp(c, "\xef\xbf\xbf", 3) == 0;
        if (found)
            put(out, escapes[found - special]);
        else
            put_bytes(out, (unsigned char)*c < ' ' || is_no_character ? "?" : c, 1);
        c += is_no_character ? 2 : 0;
    }
}

static void put_fault(xml *out, const char *tag, const json_t *lines, const json_t *accept) {
    put(out, "<");
    put(out, tag);
    put(out, " message=\"");
    put_text(out, json_array_get(lines, 0));
    put(out, "\">");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        put_text(out, json_array_get(lines, i));
        put(out, "\n");
    }
    put(out, json_is_string(accept) ? "To accept it: " : "");
    put_text(out, accept);
    put(out, "</");
    put(out, tag);
    put(out, ">");
}

static bool is_error(const json_t *entry) {
    return strcmp(json_string_value(json_object_get(entry, "status")), "error") == 0;
}

static bool passes(const json_t *entry) {
    return json_is_true(json_object_get(entry, "pass"));
}

static void put_frame(xml *out, const json_t *entry) {
    put(out, "    <testcase classname=\"sconce.golden\" name=\"");
    put_text(out, json_object_get(entry, "name"));
    put(out, "\">");
    if (!passes(entry))
        put_fault(out, is_error(entry) ? "error" : "failure", json_object_get(entry, "reasons"),
                  json_object_get(entry, "accept"));
    put(out, "<system-out>");
    put_text(out, json_object_get(entry, "judged"));
    put(out, "</system-out></testcase>\n");
}

static void put_run(xml *out, const json_t *run) {
    const json_t *frames = json_object_get(run, "frames"), *of_run = json_object_get(run, "errors");
    const size_t extra = json_array_size(of_run) > 0;
    size_t failures = 0, errors = extra;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *entry = json_array_get(frames, i);
        errors += is_error(entry);
        failures += !is_error(entry) && !passes(entry);
    }
    char counts[128];
    snprintf(counts, sizeof counts, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
             json_array_size(frames) + extra, failures, errors);
    put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    put(out, counts);
    put(out, SUITE);
    put(out, counts);
    for (size_t i = 0; i < json_array_size(frames); i++)
        put_frame(out, json_array_get(frames, i));
    if (extra) {
        put(out, "    <testcase classname=\"sconce.golden\" name=\"the whole run\">");
        put_fault(out, "error", of_run, NULL);
        put(out, "</testcase>\n");
    }
    put(out, "  </testsuite>\n</testsuites>\n");
}

bool report_write_junit(const char *path, const json_t *run, sconce_error *error) {
    xml counted = {0};
    put_run(&counted, run);
    xml out = {.bytes = run ? malloc(counted.size) : NULL};
    if (!out.bytes)
        return report_out_of_memory(error);
    put_run(&out, run);
    const bool written = sconce_file_replace(path, out.bytes, out.size, error);
    free(out.bytes);
    return written;
}
