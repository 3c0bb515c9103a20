#include "cli/progress.h"

#include "platform/clock.h"
#include "platform/lock.h"
#include "platform/program.h"

#include <inttypes.h>

static const double QUIET_AT_FIRST_MS = 250, REDRAW_MS = 100;

static thread_lock lock = OPEN_LOCK;
static bool on_terminal, is_shown;
static double quiet_until, next_redraw;
static char count_text[64], activity_text[64];

void begin_progress(void) {
    on_terminal = sconce_errors_go_to_terminal();
    quiet_until = sconce_now_in_ms() + QUIET_AT_FIRST_MS;
}

static void erase(void) {
    if (is_shown)
        fputs("\r\033[K", stderr);
    fflush(stderr);
    is_shown = false;
}

static void draw(void) {
    fprintf(stderr, "\r\033[K%s%s%s", count_text, *count_text && *activity_text ? ", " : "",
            activity_text);
    fflush(stderr);
    is_shown = true;
    next_redraw = sconce_now_in_ms() + REDRAW_MS;
}

static void draw_if_due(void) {
    if (!is_shown || sconce_now_in_ms() >= next_redraw)
        draw();
}

void show_count(const char *noun, int64_t done, int64_t total) {
    if (!on_terminal)
        return;
    sconce_lock(&lock);
    *count_text = *activity_text = '\0';
    if (done < total) {
        snprintf(count_text, sizeof count_text, "%" PRId64 " of %" PRId64 " %s", done, total, noun);
        draw_if_due();
    } else {
        erase();
    }
    sconce_unlock(&lock);
}

bool show_activity(void *context, const sconce_progress *progress) {
    (void)context;
    if (!on_terminal || progress->total == 0 || sconce_now_in_ms() < quiet_until)
        return true;
    sconce_lock(&lock);
    snprintf(activity_text, sizeof activity_text, "%s %" PRId64 "%%", progress->activity,
             100 * progress->done / progress->total);
    draw_if_due();
    sconce_unlock(&lock);
    return true;
}

void show_wait(const char *activity) {
    if (!on_terminal)
        return;
    sconce_lock(&lock);
    snprintf(activity_text, sizeof activity_text, "%s", activity);
    draw();
    sconce_unlock(&lock);
}

void erase_progress(void) {
    sconce_lock(&lock);
    erase();
    sconce_unlock(&lock);
}

void print_above_progress(FILE *stream, const char *prefix, const char *line) {
    sconce_lock(&lock);
    erase();
    fprintf(stream, "%s%s\n", prefix, line);
    fflush(stream); /* keeps results and errors in order in a log */
    if (*count_text)
        draw();
    sconce_unlock(&lock);
}
