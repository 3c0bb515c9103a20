/* The parallel loop, for work that is long enough to be watched and cancelled. */
#ifndef SCONCE_CORE_PROGRESS_H
#define SCONCE_CORE_PROGRESS_H

#include "platform/parallel.h"

#include <sconce/render.h>

typedef struct watched_loop {
    const char *activity; /* as in sconce_progress */
    size_t count;
    parallel_task *task;
    void *context;
} watched_loop;

/* sconce_parallel_for on the options' threads, telling their callback. It fails only if that
 * cancels, and some tasks have not run then. A task must not start a loop with the same callback.
 */
bool sconce_run_watched(watched_loop loop, const sconce_options *options, sconce_error *error);

/* For a search whose steps have no way to fail. Once it is cancelled they do nothing, so it soon
 * ends, with a result that is thrown away. It points into itself, so it must not be copied. */
typedef struct watched_search {
    sconce_options options; /* for all work within it: their callback remembers a cancellation */
    sconce_options given;
    bool cancelled;
} watched_search;

void sconce_search_begin(watched_search *search, const sconce_options *options);

/* False if it was cancelled. */
bool sconce_search_end(const watched_search *search, sconce_error *error);

void sconce_search_step(watched_search *search, watched_loop loop);

/* For a step that is not a loop of tasks. */
void sconce_search_tell(watched_search *search, const char *activity, size_t done, size_t total);

#endif
