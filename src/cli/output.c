#include "cli/output.h"

#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

enum { LONGEST_LINE = 8192 };

static bool results_moved;
static json_t *unchecked;
static int32_t unchecked_count;

FILE *results(void) {
    return results_moved ? stderr : stdout;
}

void send_results_to_standard_error(void) {
    results_moved = true;
}

__attribute__((format(printf, 3, 0))) static void print_line(FILE *stream, const char *prefix,
                                                             const char *format, va_list values) {
    char line[LONGEST_LINE];
    sconce_print_line_v(line, sizeof line, format, values);
    fprintf(stream, "%s%s\n", prefix, line);
}

void say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(results(), "", format, values);
    va_end(values);
}

void warn(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stderr, "sconce: warning: ", format, values);
    va_end(values);
}

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stderr, "sconce: ", format, values);
    va_end(values);
}

exit_status say_json(json_t *object, exit_status status) {
    if (!object)
        return TROUBLE("out of memory");
    json_dumpf(object, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(object);
    return status;
}

void warn_unchecked(const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, sizeof line, format, values);
    va_end(values);
    warn("%s", line);
    unchecked = report_append(unchecked_count++ ? unchecked : json_array(), report_text(line));
}

exit_status apply_strict(bool strict, exit_status status) {
    if (!strict || !unchecked_count)
        return status;
    complain("--strict: %d warning%s of something that was not checked", unchecked_count,
             plural(unchecked_count));
    return worse(status, STATUS_FAILED);
}

exit_status say_check_json(json_t *object, exit_status status) {
    json_t *warnings = unchecked_count ? json_incref(unchecked) : json_array();
    if (json_object_set_new(object, "unchecked", warnings) == 0 &&
        json_object_set_new(object, "pass", json_boolean(status == STATUS_PASSED)) == 0)
        return say_json(object, status);
    json_decref(object);
    return TROUBLE("out of memory");
}

void show_progress(const char *noun, int64_t done, int64_t total) {
    if (!isatty(STDERR_FILENO))
        return;
    if (done < total)
        fprintf(stderr, "\r\033[K%" PRId64 " of %" PRId64 " %s", done, total, noun);
    else
        fputs("\r\033[K", stderr);
}

void begin_output(void) {
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0); /* keeps results and errors in order in a log */
}

int end_output(exit_status status) {
    if (fflush(stdout) != 0 || ferror(stdout))
        status = TROUBLE("cannot write to standard output: %s", sconce_system_reason().text);
    return (int)status;
}
