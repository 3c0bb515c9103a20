/* All that the commands print. Control characters in users' text never reach the terminal. */
#ifndef SCONCE_CLI_OUTPUT_H
#define SCONCE_CLI_OUTPUT_H

#include "platform/text.h"
#include "report/json.h"

#include <stdio.h>

/* In rising order of how bad. */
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

/* The same, as expressions. */
#define REFUSE(...) (complain(__VA_ARGS__), false)
#define TROUBLE(...) (complain(__VA_ARGS__), (exit_status)STATUS_TROUBLE)

/* Passes `ok` on, printing the error if it is false. */
static inline bool succeeded(bool ok, const sconce_error *error) {
    return ok || REFUSE("%s", error->message);
}

/* Prints and releases the object, and passes `status` on. NULL is a failed allocation. */
exit_status say_json(json_t *object, exit_status status);

/* A warning that a check passed something over. It is remembered for apply_strict and
 * say_check_json, and also appended to *list unless that is NULL. */
PRINTF_LIKE(2) void warn_unchecked(json_t **list, const char *format, ...);

/* For a page to repeat: this thread's last complaint, or "". */
const char *last_complaint(void);

/* Once the threads are done, all of them: borrowed arrays, or NULL for none. */
json_t *all_complaints(void);
json_t *all_unchecked(void);

/* With `strict`, any such warning turns a pass into a failure. */
exit_status apply_strict(bool strict, exit_status status);

/* say_json, with "pass" set from the status and those warnings as "unchecked". */
exit_status say_check_json(json_t *object, exit_status status);

/* Tasks that run at once print as if they had run in turn. What a thread prints or lists is kept
 * back until the turn that it has named comes. Outside a task that is 0, which has always come. */
void print_in_turn(int32_t turn);
void give_the_turn_to(int32_t turn);

/* Appends to a list of results, as report_append does, in this thread's turn. */
void list_in_turn(json_t **list, json_t *item);

/* For a command that an interrupt is about to end. */
void drop_further_output(void);

/* Brackets main: a failed write is an error, not a signal and not silence. */
void begin_output(void);
int end_output(exit_status status);

#endif
