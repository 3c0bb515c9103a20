#include "platform/parallel.h"

#include "platform/system.h"

#include <stdatomic.h>

typedef struct loop {
    parallel_task *task;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_worker;
} loop;

static void work(void *argument) {
    loop *shared = argument;
    const int32_t worker = atomic_fetch_add(&shared->next_worker, 1);
    for (size_t index; (index = atomic_fetch_add(&shared->next_index, 1)) < shared->count;)
        shared->task(shared->context, index, worker);
}

int32_t sconce_thread_count(int32_t threads, size_t count) {
    int64_t wanted = threads > 0 ? threads : sconce_system_core_count();
    if (wanted > MAX_THREADS)
        wanted = MAX_THREADS;
    if (wanted > 0 && (size_t)wanted > count)
        wanted = (int64_t)count;
    return wanted < 1 ? 1 : (int32_t)wanted;
}

void sconce_parallel_for(size_t count, int32_t threads, parallel_task *task, void *context) {
    loop shared = {.task = task, .context = context, .count = count};
    sconce_system_run_threads(sconce_thread_count(threads, count) - 1, work, &shared);
}
