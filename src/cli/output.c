#include "cli/output.h"

#include "cli/progress.h"
#include "platform/lock.h"
#include "platform/program.h"

#include <stdlib.h>
#include <string.h>

/* A line to print or, if `list` is set, an item to append to that list. */
typedef struct message {
    struct message *next;
    int32_t turn;
    FILE *stream;
    const char *prefix, *line;
    json_t **list, *item;
} message;

static thread_lock lock = OPEN_LOCK;
static message *kept_back; /* sorted by turn, and within a turn in the order of their coming */
static int32_t current_turn;
static _Thread_local int32_t turn_of_thread;
static bool results_moved, output_dropped;
static _Thread_local char complaint_of_thread[LONGEST_LINE];
static _Thread_local json_t **warnings_of_thread;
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

static void deliver(const message *sent) {
    if (sent->list)
        *sent->list = report_append(*sent->list, sent->item);
    else if (!output_dropped)
        print_above_progress(sent->stream, sent->prefix, sent->line);
}

static bool keep_back(const message *sent) {
    const size_t size = strlen(sent->line) + 1;
    message *copy = malloc(sizeof *copy + size);
    if (!copy)
        return false;
    message **place = &kept_back;
    while (*place && (*place)->turn <= sent->turn)
        place = &(*place)->next;
    *copy = *sent;
    copy->line = memcpy(copy + 1, sent->line, size);
    copy->next = *place;
    *place = copy;
    return true;
}

/* If there is no memory to keep it back, it is printed out of order, which is better than losing
 * it. */
static void send_message(message sent) {
    sent.turn = turn_of_thread;
    sconce_lock(&lock);
    if (sent.turn <= current_turn || !keep_back(&sent))
        deliver(&sent);
    sconce_unlock(&lock);
}

void print_in_turn(int32_t turn) {
    turn_of_thread = turn;
}

void give_the_turn_to(int32_t turn) {
    sconce_lock(&lock);
    current_turn = turn;
    while (kept_back && kept_back->turn <= turn) {
        message *first = kept_back;
        kept_back = first->next;
        deliver(first);
        free(first);
    }
    sconce_unlock(&lock);
}

void list_in_turn(json_t **list, json_t *item) {
    send_message((message){.line = "", .list = list, .item = item});
}

void drop_further_output(void) {
    sconce_lock(&lock);
    output_dropped = true;
    sconce_unlock(&lock);
}

void say(const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, sizeof line, format, values);
    va_end(values);
    send_message((message){.stream = stream_of_results(), .prefix = "", .line = line});
}

static void send_warning(const char *line, json_t **list) {
    send_message((message){.stream = stderr, .prefix = "sconce: warning: ", .line = line});
    if (list)
        *list = report_append(*list, report_text(line));
}

void warn(const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, sizeof line, format, values);
    va_end(values);
    send_warning(line, warnings_of_thread);
}

void copy_warnings_to(json_t **list) {
    warnings_of_thread = list;
}

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    sconce_print_line_v(complaint_of_thread, sizeof complaint_of_thread, format, values);
    va_end(values);
    send_message((message){.stream = stderr, .prefix = "sconce: ", .line = complaint_of_thread});
    sconce_lock(&lock);
    if (!complaints)
        complaints = json_array();
    sconce_unlock(&lock);
    list_in_turn(&complaints, report_text(complaint_of_thread));
}

const char *last_complaint(void) {
    return complaint_of_thread;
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

exit_status say_with_pass(json_t *object, exit_status status) {
    return say_json(report_with(object, "pass", json_boolean(status == STATUS_PASSED)), status);
}

void warn_unchecked(json_t **list, const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(line, sizeof line, format, values);
    va_end(values);
    send_warning(line, list);
    sconce_lock(&lock);
    if (unchecked_count++ == 0)
        unchecked = json_array();
    sconce_unlock(&lock);
    list_in_turn(&unchecked, report_text(line));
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
    return say_with_pass(report_with(object, "unchecked", warnings), status);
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
