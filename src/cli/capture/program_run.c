#include "cli/capture/program_run.h"

#include "cli/progress.h"
#include "platform/clock.h"

#include <errno.h>

/* It may print for ever, so the reads after its result are limited. */
enum { READ_SIZE = 1 << 14, MOST_READS_AFTER_THE_END = 16 };

static const char REFUSAL_MARK[] = "sconce: ";

/* Engines colour their errors even in a pipe. */
static void remove_colours(char *line) {
    char *kept = line;
    for (const char *next = line; *next;) {
        const size_t length =
            strncmp(next, "\033[", 2) == 0 ? 2 + strspn(next + 2, "0123456789;") : 0;
        if (length && next[length] == 'm')
            next += length + 1;
        else
            *kept++ = *next++;
    }
    *kept = '\0';
}

static void show_line(const char *line) {
    char plain[LONGEST_KEPT_LINE];
    sconce_print_line(plain, sizeof plain, "%s", line);
    print_above_progress(stderr, "  | ", plain);
}

static void end_line(program_run *run) {
    remove_colours(run->partial);
    if (run->partial[strspn(run->partial, " ")]) {
        memcpy(run->lines[run->line_count++ % KEPT_LINES], run->partial, sizeof run->partial);
        if (strncmp(run->partial, REFUSAL_MARK, strlen(REFUSAL_MARK)) == 0)
            snprintf(run->refusal, sizeof run->refusal, "%s", run->partial + strlen(REFUSAL_MARK));
        note_script_errors(&run->errors, run->partial);
        if (run->session->asked.is_verbose)
            show_line(run->partial);
    }
    *run->partial = '\0';
}

static bool listen(program_run *run) {
    char text[READ_SIZE];
    const size_t count = sconce_child_read(&run->process, text, sizeof text);
    size_t length = strlen(run->partial);
    for (size_t i = 0; i < count; i++) {
        if (text[i] == '\n' || text[i] == '\r') {
            end_line(run);
            length = 0;
        } else if (text[i] && length + 1 < sizeof run->partial) {
            run->partial[length++] = (char)(text[i] == '\t' ? ' ' : text[i]);
            run->partial[length] = '\0';
        }
    }
    return count > 0;
}

static run_result watch(program_run *run) {
    const double deadline = sconce_now_in_ms() + 1000 * run->seconds;
    show_wait(run->activity);
    for (;; listen(run)) {
        if (sconce_interrupt_is_waiting(&run->session->interrupts))
            return RUN_INTERRUPTED;
        if (sconce_child_has_ended(&run->process, &run->end))
            return RUN_ENDED;
        if (run->is_done && run->is_done(run))
            return RUN_DONE;
        if (sconce_now_in_ms() > deadline)
            return RUN_TIMED_OUT;
    }
}

void start_and_watch(program_run *run) {
    const char *folder = run->folder ? run->folder : run->session->temporary.text;
    const bool started = sconce_child_start(&run->process, run->words, folder);
    run->reason = errno;
    run->result = started ? watch(run) : RUN_NOT_STARTED;
    for (int32_t i = 0; started && i < MOST_READS_AFTER_THE_END && listen(run); i++)
        continue;
    end_line(run);
    erase_progress();
}

void run_program(program_run *run) {
    start_and_watch(run);
    sconce_child_stop(&run->process);
}

const char *line_of_age(const program_run *run, int32_t age) {
    return age < KEPT_LINES && age < run->line_count
               ? run->lines[(run->line_count - 1 - age) % KEPT_LINES]
               : NULL;
}

static void say_how_it_ended(const program_run *run, const char *name) {
    errno = run->reason;
    if (run->result == RUN_NOT_STARTED)
        complain("cannot start %s: %s", run->words[0], sconce_system_reason().text);
    else if (*run->errors.of_exporter)
        complain("Sconce's exporter failed, so the frame would not be whole: %s",
                 run->errors.of_exporter);
    else if (*run->refusal)
        complain("%s", run->refusal);
    else if (run->result == RUN_TIMED_OUT)
        complain("%s was still %s after %g seconds, and was stopped; if it is only slow, raise "
                 "--timeout",
                 name, run->activity, run->seconds);
    else if (run->end.has_crashed)
        complain(run->end.code > UINT8_MAX ? "%s crashed while %s, with the exception %X"
                                           : "%s crashed while %s, with signal %u",
                 name, run->activity, run->end.code);
    else
        complain("%s ended too soon while %s, with exit status %u", name, run->activity,
                 run->end.code);
}

bool refuse_run(const program_run *run, const char *name) {
    if (run->result == RUN_INTERRUPTED && !*run->errors.of_exporter)
        return false;
    say_how_it_ended(run, name);
    if (run->line_count > 0 && !run->session->asked.is_verbose) {
        print_above_progress(stderr, "", "Its last lines:");
        for (int32_t age = KEPT_LINES - 1; age >= 0; age--)
            if (line_of_age(run, age))
                show_line(line_of_age(run, age));
    }
    return false;
}
