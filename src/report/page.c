#include "report/page.h"

#include "report/failure.h"

#include <sconce/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char STYLE[] = {
#include "page.css.inc"
};

/* In JSON a '<' can only be inside a string, where it could end the script. */
static int write_escaped(const char *text, size_t size, void *stream) {
    for (size_t i = 0; i < size; i++)
        if ((text[i] == '<' ? fputs("\\u003c", stream) : fputc(text[i], stream)) == EOF)
            return -1;
    return 0;
}

static bool write_html(FILE *stream, const report_page *page, const json_t *data) {
    return fprintf(stream,
                   "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<title>%s</title>\n<style>\n%s</style>\n%s<script>const data = ",
                   page->title, STYLE, page->body) > 0 &&
           json_dump_callback(data, write_escaped, stream, JSON_COMPACT | JSON_REAL_PRECISION(9)) ==
               0 &&
           fprintf(stream, ";</script>\n<script>\n%s</script>\n</html>\n", page->script) > 0;
}

char *report_page_html(const report_page *page, json_t *data, size_t *size) {
    char *html = NULL;
    FILE *stream = data ? open_memstream(&html, size) : NULL;
    bool whole = stream && write_html(stream, page, data);
    whole = stream && fclose(stream) == 0 && whole;
    json_decref(data);
    if (whole)
        return html;
    free(html);
    return NULL;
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
