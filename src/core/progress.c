#include "core/progress.h"

#include "core/error.h"

#include <stdatomic.h>

typedef struct watch {
    watched_loop loop;
    const sconce_options *options;
    atomic_size_t done;
    atomic_flag reporting;
    atomic_bool cancelled;
} watch;

static void report(watch *shared) {
    const sconce_progress now = {shared->loop.activity, (int64_t)atomic_load(&shared->done),
                                 (int64_t)shared->loop.count};
    if (!atomic_load(&shared->cancelled) &&
        !shared->options->progress(shared->options->progress_context, &now))
        atomic_store(&shared->cancelled, true);
}

/* A thread that finds another one reporting goes on, so a slow callback holds up only one. */
static void run_task(void *context, size_t index, int32_t worker) {
    watch *shared = context;
    if (atomic_load(&shared->cancelled))
        return;
    shared->loop.task(shared->loop.context, index, worker);
    atomic_fetch_add(&shared->done, 1);
    if (!atomic_flag_test_and_set(&shared->reporting)) {
        report(shared);
        atomic_flag_clear(&shared->reporting);
    }
}

bool sconce_run_watched(watched_loop loop, const sconce_options *options, sconce_error *error) {
    const int32_t threads = options ? options->threads : 0;
    if (!options || !options->progress) {
        sconce_parallel_for(loop.count, threads, loop.task, loop.context);
        return true;
    }
    watch shared = {.loop = loop, .options = options, .reporting = ATOMIC_FLAG_INIT};
    report(&shared);
    sconce_parallel_for(loop.count, threads, run_task, &shared);
    report(&shared);
    return !atomic_load(&shared.cancelled) ||
           FAIL(error, SCONCE_ERROR_CANCELLED, "cancelled while %s", loop.activity);
}

static bool pass_on_until_cancelled(void *context, const sconce_progress *progress) {
    watched_search *search = context;
    search->cancelled =
        search->cancelled || !search->given.progress(search->given.progress_context, progress);
    return !search->cancelled;
}

void sconce_search_begin(watched_search *search, const sconce_options *options) {
    const sconce_options given = options ? *options : sconce_options_default();
    *search = (watched_search){given, given, false};
    search->options.progress = given.progress ? pass_on_until_cancelled : NULL;
    search->options.progress_context = search;
}

bool sconce_search_end(const watched_search *search, sconce_error *error) {
    return !search->cancelled || FAIL(error, SCONCE_ERROR_CANCELLED, "cancelled");
}

void sconce_search_step(watched_search *search, watched_loop loop) {
    sconce_run_watched(loop, &search->options, NULL);
}

void sconce_search_tell(watched_search *search, const char *activity, size_t done, size_t total) {
    const sconce_progress now = {activity, (int64_t)done, (int64_t)total};
    if (search->given.progress)
        pass_on_until_cancelled(search, &now);
}
