/* Runs another program under a time limit, and keeps the last lines that it printed. */
#ifndef SCONCE_CLI_CAPTURE_PROGRAM_RUN_H
#define SCONCE_CLI_CAPTURE_PROGRAM_RUN_H

#include "cli/capture/script_errors.h"
#include "cli/capture/session.h"
#include "platform/child.h"

enum { KEPT_LINES = 20, LONGEST_KEPT_LINE = 1024 };

typedef enum run_result {
    RUN_NOT_STARTED,
    RUN_ENDED,
    RUN_DONE, /* it still runs, but has done what was waited for */
    RUN_TIMED_OUT,
    RUN_INTERRUPTED
} run_result;

typedef struct program_run {
    const capture_session *session;
    const char *const *words;
    const char *folder; /* to start in; the temporary one if NULL */
    double seconds;
    const char *activity;                           /* "playing the game" */
    bool (*is_done)(const struct program_run *run); /* optional */

    run_result result;
    int reason;    /* the errno of one that did not start */
    child_end end; /* of one that ended */
    child process;
    char lines[KEPT_LINES][LONGEST_KEPT_LINE]; /* a ring, with no empty ones */
    int64_t line_count;
    char partial[LONGEST_KEPT_LINE];
    char refusal[LONGEST_KEPT_LINE]; /* the last line that began "sconce: ", without that */
    script_errors errors;
} program_run;

/* Starts the program, and waits for a result. Then stop run->process. */
void start_and_watch(program_run *run);

/* The same, and it stops the process. */
void run_program(program_run *run);

/* NULL past the oldest line that is kept. An age of 0 is the last line. */
const char *line_of_age(const program_run *run, int32_t age);

/* Says how a run that should have done more ended, with its last lines, and returns false. */
bool refuse_run(const program_run *run, const char *name);

#endif
