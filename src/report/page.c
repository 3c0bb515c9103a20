#include "report/page.h"

#include "report/checksum.h"
#include "report/failure.h"

#include <sconce/file.h>

#include <stdlib.h>
#include <string.h>

static const char STYLE[] = {
#include "page.css.inc"
};

static const char SHARED_SCRIPT[] = {
#include "page.js.inc"
};

static const char START[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>";
static const char BEFORE_DATA[] = "<script>const data = ";

/* A page is written twice: first with `bytes` NULL, to learn its size, and then into memory of that
 * size. */
typedef struct page_text {
    char *bytes;
    size_t size;
} page_text;

static void append(page_text *html, const char *text, size_t size) {
    if (html->bytes)
        memcpy(html->bytes + html->size, text, size);
    html->size += size;
}

static void append_all(page_text *html, const char *const *texts) {
    for (; *texts; texts++)
        append(html, *texts, strlen(*texts));
}

/* In JSON a '<' can only be inside a string, where it could end the script. */
static int append_escaped(const char *text, size_t size, void *html) {
    static const char escaped[] = "\\u003c";
    const char *const end = text + size;
    for (const char *mark; (mark = memchr(text, '<', (size_t)(end - text))); text = mark + 1) {
        append(html, text, (size_t)(mark - text));
        append(html, escaped, sizeof escaped - 1);
    }
    append(html, text, (size_t)(end - text));
    return 0;
}

/* Jansson looks at each character by itself, which takes longer than packing a picture does. */
static bool needs_no_escapes(const json_t *value) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=:;,";
    return json_is_string(value) &&
           strspn(json_string_value(value), plain) == json_string_length(value);
}

/* The keys are our own, and need no escapes either. */
/* NOLINTNEXTLINE(misc-no-recursion): the data is ours, and only a few levels deep. */
static bool append_json(page_text *html, json_t *value) {
    bool is_whole = true;
    const char *comma = "", *key = NULL;
    json_t *item = NULL;
    if (json_is_object(value)) {
        append(html, "{", 1);
        json_object_foreach(value, key, item) {
            append_all(html, (const char *[]){comma, "\"", key, "\":", NULL});
            is_whole = is_whole && append_json(html, item);
            comma = ",";
        }
        append(html, "}", 1);
    } else if (json_is_array(value)) {
        append(html, "[", 1);
        for (size_t i = 0; is_whole && i < json_array_size(value); i++) {
            append(html, ",", i > 0);
            is_whole = append_json(html, json_array_get(value, i));
        }
        append(html, "]", 1);
    } else if (needs_no_escapes(value)) {
        append_all(html, (const char *[]){"\"", json_string_value(value), "\"", NULL});
    } else {
        is_whole = json_dump_callback(value, append_escaped, html,
                                      JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9)) == 0;
    }
    return is_whole;
}

static bool write_html(page_text *html, const report_page *page, json_t *data) {
    append_all(html, (const char *[]){START, page->title, "</title>\n<style>\n", STYLE,
                                      "</style>\n", page->body, BEFORE_DATA, NULL});
    if (!append_json(html, data))
        return false;
    append_all(html, (const char *[]){";</script>\n<script>\n", SHARED_SCRIPT, page->scripts[0],
                                      page->scripts[1], NULL});
    append_all(html, (const char *[]){"</script>\n</html>\n", NULL});
    return true;
}

char *report_page_html(const report_page *page, json_t *data, size_t *size) {
    page_text counted = {0}, html = {0};
    if (data && write_html(&counted, page, data))
        html.bytes = calloc(counted.size + 1, 1);
    const bool whole = html.bytes && write_html(&html, page, data);
    json_decref(data);
    *size = html.size;
    char *finished =
        whole ? report_with_checksum(html.bytes, size, (comment_marks){"<!-- ", " -->"}) : NULL;
    free(html.bytes);
    return finished;
}

const char *report_find_page_data(const char *html) {
    const bool is_page = strncmp(html, START, strlen(START)) == 0 &&
                         strncmp(html + strlen(START), "Sconce", strlen("Sconce")) == 0;
    const char *before = is_page ? strstr(html, BEFORE_DATA) : NULL;
    return before ? before + strlen(BEFORE_DATA) : NULL;
}

json_t *report_read_page_data(const char *html) {
    const char *data = report_find_page_data(html);
    return data ? json_loads(data, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
}

bool report_write_page(const char *path, const report_page *page, json_t *data,
                       sconce_error *error) {
    size_t size = 0;
    char *html = report_page_html(page, data, &size);
    const bool written =
        html ? sconce_file_replace(path, html, size, error) : report_out_of_memory(error);
    free(html);
    return written;
}

json_t *report_light_name(const sconce_frame *frame, size_t light) {
    const char *name = frame->lights[light].name;
    return name ? report_text(name) : json_sprintf("lights[%zu]", light);
}

json_t *report_suns(const sconce_frame *frame) {
    json_t *suns = json_array();
    for (size_t i = 0; i < frame->light_count; i++)
        if (frame->lights[i].direction.x != 0 || frame->lights[i].direction.y != 0)
            suns = report_append(suns, json_integer((json_int_t)i));
    return suns;
}
