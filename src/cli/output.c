#include "cli/output.h"

#include "cli/progress.h"
#include "platform/lock.h"
#include "platform/program.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 8192 };

/* A line to print, or an item to list. */
typedef struct remark {
    struct remark *next;
    int32_t turn;
    FILE *stream;
    const char *prefix, *line;
    json_t **list, *item;
} remark;

static thread_lock lock = OPEN_LOCK;
static remark *kept_back; /* by turn, and then as they came */
static int32_t current_turn;
static _Thread_local int32_t own_turn;
static bool results_moved, output_dropped;
static _Thread_local char own_complaint[LONGEST_LINE];
static json_t *unchecked, *complaints;
static int32_t unchecked_count;

static FILE *stream_of_results(void) {
    return results_moved ? stderr : stdout;
}

FILE *results(void) {
    erase_progress();
    return stream_of_results();
}

void send_results_to_standard_error(void) {
    results_moved = true;
}

static void deliver(const remark *said) {
    if (said->list)
        *said->list = report_append(*said->list, said->item);
    else if (!output_dropped)
        print_above_progress(said->stream, said->prefix, said->line);
}

static bool keep_back(const remark *said) {
    const size_t size = strlen(said->line) + 1;
    remark *copy = malloc(sizeof *copy + size);
    if (!copy)
        return false;
    remark **place = &kept_back;
    while (*place && (*place)->turn <= said->turn)
        place = &(*place)->next;
    *copy = *said;
    copy->line = memcpy(copy + 1, said->line, size);
    copy->next = *place;
    *place = copy;
    return true;
}

/* With no memory to keep it in, it is better early than lost. */
static void make_remark(remark said) {
    said.turn = own_turn;
    sconce_lock(&lock);
    if (said.turn <= current_turn || !keep_back(&said))
        deliver(&said);
    sconce_unlock(&lock);
}

void print_in_turn(int32_t turn) {
    own_turn = turn;
}

void give_the_turn_to(int32_t turn) {
    sconce_lock(&lock);
    current_turn = turn;
    while (kept_back && kept_back->turn <= turn) {
        remark *first = kept_back;
        kept_back = first->next;
        deliver(first);
        free(first);
    }
    sconce_unlock(&lock);
}

void list_in_turn(json_t **list, json_t *item) {
    make_remark((remark){.line = "", .list = list, .item = item});
}

void drop_further_output(void) {
    sconce_lock(&lock);
    output_dropped = true;
    sconce_unlock(&lock);
}

__attribute__((format(printf, 3, 0))) static void print_line(FILE *stream, const char *prefix,
                                                             const char *format, va_list values) {
    char line[LONGEST_LINE];
    sconce_print_line_v(line, sizeof line, format, values);
    make_remark((remark){.stream = stream, .prefix = prefix, .line = line});
}

void say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stream_of_results(), "", format, values);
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
    sconce_print_line_v(own_complaint, sizeof own_complaint, format, values);
    va_end(values);
    make_remark((remark){.stream = stderr, .prefix = "sconce: ", .line = own_complaint});
    sconce_lock(&lock);
    if (!complaints)
        complaints = json_array();
    sconce_unlock(&lock);
    list_in_turn(&complaints, report_text(own_complaint));
}

const char *last_complaint(void) {
    return own_complaint;
}

json_t *all_complaints(void) {
    return complaints;
}

json_t *all_unchecked(void) {
    return unchecked;
}

exit_status say_json(json_t *object, exit_status status) {
    if (!object)
        return TROUBLE("out of memory");
    erase_progress();
    json_dumpf(object, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(object);
    return status;
}

void warn_unchecked(json_t **list, const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, sizeof line, format, values);
    va_end(values);
    warn("%s", line);
    sconce_lock(&lock);
    if (unchecked_count++ == 0)
        unchecked = json_array();
    sconce_unlock(&lock);
    list_in_turn(&unchecked, report_text(line));
    if (list)
        *list = report_append(*list, report_text(line));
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

void begin_output(void) {
    begin_progress();
    sconce_prepare_output();
}

int end_output(exit_status status) {
    erase_progress();
    if (fflush(stdout) != 0 || ferror(stdout))
        status = TROUBLE("cannot write to standard output: %s", sconce_system_reason().text);
    return (int)status;
}
