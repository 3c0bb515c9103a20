/* The one parallel loop. */
#ifndef SCONCE_PLATFORM_PARALLEL_H
#define SCONCE_PLATFORM_PARALLEL_H

#include <sconce/base.h>

enum { MAX_THREADS = 256 };

/* `worker` is below the loop's thread count, and no two calls with the same one overlap. */
typedef void parallel_task(void *context, size_t index, int32_t worker);

/* How many threads a request for `threads` (0: one a core) gets for `count` tasks; at least 1. */
int32_t sconce_thread_count(int32_t threads, size_t count);

/* Runs the task for each index below `count` on sconce_thread_count threads, this one included. If
 * a thread cannot start, the others do its work. */
void sconce_parallel_for(size_t count, int32_t threads, parallel_task *task, void *context);

#endif
