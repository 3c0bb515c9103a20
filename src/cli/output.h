/* All that the commands print. Control characters in users' text never reach the terminal. */
#ifndef SCONCE_CLI_OUTPUT_H
#define SCONCE_CLI_OUTPUT_H

#include "platform/text.h"
#include "report/json.h"

#include <stdio.h>

enum { LONGEST_LINE = 8192 };

/* The exit statuses 0, 1 and 2. Trouble is bad usage, bad input or an I/O error. */
typedef enum exit_status { STATUS_PASSED, STATUS_FAILED, STATUS_TROUBLE } exit_status;

static inline exit_status worse(exit_status a, exit_status b) {
    return a > b ? a : b;
}

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

/* Standard output, unless a picture or a page has taken that. */
FILE *results(void);
void send_results_to_standard_error(void);

/* One line of results. */
PRINTF_LIKE(1) void say(const char *format, ...);

/* One line to standard error. */
PRINTF_LIKE(1) void warn(const char *format, ...);
PRINTF_LIKE(1) void complain(const char *format, ...);

/* Complain, and give the value that the caller returns: false, or STATUS_TROUBLE. */
#define REFUSE(...) (complain(__VA_ARGS__), false)
#define TROUBLE(...) (complain(__VA_ARGS__), (exit_status)STATUS_TROUBLE)

/* Passes `ok` on, printing the error if it is false. */
static inline bool succeeded(bool ok, const sconce_error *error) {
    return ok || REFUSE("%s", error->message);
}

/* Prints and releases the object, and passes `status` on. NULL is a failed allocation. */
exit_status say_json(json_t *object, exit_status status);

/* The same, with "pass" set from the status. */
exit_status say_with_pass(json_t *object, exit_status status);

/* A warning that a check passed something over. It is remembered for apply_strict and
 * say_check_json, and also appended to *list unless that is NULL. */
PRINTF_LIKE(2) void warn_unchecked(json_t **list, const char *format, ...);

/* For a page to repeat: from now on, this thread's other warnings are appended to *list too. NULL
 * ends that. */
void copy_warnings_to(json_t **list);

/* For a page to repeat: this thread's last complaint, or "". */
const char *last_complaint(void);

/* Every complaint, and every warning of something unchecked, as borrowed arrays or NULL for none.
 * Ask only once the threads are done. */
json_t *all_complaints(void);
json_t *all_unchecked(void);

/* With `strict`, any such warning turns a pass into a failure. */
exit_status apply_strict(bool strict, exit_status status);

/* say_with_pass, with those warnings as "unchecked". */
exit_status say_check_json(json_t *object, exit_status status);

/* Tasks that run at once print as if they had run one after another. A thread names its task's
 * place in that order, its turn, and all that it prints or lists is kept back until that turn is
 * given. Outside a task the turn is 0, and nothing is kept back. */
void print_in_turn(int32_t turn);
void give_the_turn_to(int32_t turn);

/* Appends to a list of results, as report_append does, in this thread's turn. */
void list_in_turn(json_t **list, json_t *item);

/* For a command that an interrupt is about to end. */
void drop_further_output(void);

/* main begins and ends with these, so that a failed write to standard output is reported as an
 * error. */
void begin_output(void);
int end_output(exit_status status);

#endif
