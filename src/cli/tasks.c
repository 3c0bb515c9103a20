#include "cli/tasks.h"

#include "cli/progress.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "platform/parallel.h"

static bool parse_shard(const char *text, void *target) {
    int32_t n[2];
    if (!parse_integers(text, '/', n, 2) || n[0] < 1 || n[0] > n[1])
        return false;
    *(shard *)target = (shard){n[0] - 1, n[1]};
    return true;
}

const flag_type AS_SHARD = {parse_shard, "K/N, whole numbers with 1 <= K <= N"};

static int32_t stride_of(shard part) {
    return part.count ? part.count : 1;
}

bool shard_has(shard part, int32_t item) {
    return item % stride_of(part) == part.first;
}

static int32_t size_of_shard(shard part, int32_t items) {
    return items > part.first ? (items - part.first - 1) / stride_of(part) + 1 : 0;
}

/* The items that the workers share. An item's turn is its place among the shard's items, and turns
 * are handed out in order. */
typedef struct queue {
    const task_list *list;
    sconce_options options; /* of each task */
    int32_t turns, at_once;
    held_interrupts held; /* if several run at once */

    thread_lock lock;
    int32_t next, done;
    _Atomic int32_t earliest;            /* the first turn that is not done */
    int32_t turn_of_worker[MAX_THREADS]; /* `turns` for a worker that is idle */
    exit_status status;
} queue;

static bool is_interrupted(const queue *shared) {
    return shared->at_once > 1 && sconce_interrupt_is_waiting(&shared->held);
}

typedef struct task_watch {
    queue *shared;
    int32_t turn;
} task_watch;

/* The progress line shows only the earliest task, whose results are printed next. */
static bool watch_task(void *context, const sconce_progress *progress) {
    const task_watch *own = context;
    if (is_interrupted(own->shared)) {
        drop_further_output();
        return false;
    }
    return own->turn != own->shared->earliest || show_activity(NULL, progress);
}

static bool take_turn(queue *shared, int32_t *turn) {
    sconce_lock(&shared->lock);
    const bool stops = shared->list->stops_at_trouble && shared->status == STATUS_TROUBLE;
    const bool has_more = shared->next < shared->turns && !stops && !is_interrupted(shared);
    if (has_more)
        *turn = shared->next++;
    sconce_unlock(&shared->lock);
    return has_more;
}

static void end_turn(queue *shared, int32_t *turn, exit_status status) {
    sconce_lock(&shared->lock);
    *turn = shared->turns;
    shared->status = worse(shared->status, status);
    int32_t earliest = shared->next;
    for (int32_t i = 0; i < shared->at_once; i++)
        earliest = shared->turn_of_worker[i] < earliest ? shared->turn_of_worker[i] : earliest;
    shared->earliest = earliest;
    give_the_turn_to(earliest);
    show_count(shared->list->noun, ++shared->done, shared->turns);
    sconce_unlock(&shared->lock);
}

static void work(void *context, size_t index, int32_t worker) {
    (void)index;
    queue *shared = context;
    const task_list *list = shared->list;
    int32_t *turn = &shared->turn_of_worker[worker];
    while (take_turn(shared, turn)) {
        print_in_turn(*turn);
        const int32_t item = list->part.first + *turn * stride_of(list->part);
        sconce_options options = shared->options;
        options.progress = watch_task;
        options.progress_context = &(task_watch){shared, *turn};
        end_turn(shared, turn, list->task(list->context, item, &options));
    }
    print_in_turn(0);
}

/* Reading a scene and encoding a picture use one thread, so threads are better spent on several
 * items than within one. But where one item may be far slower than the rest, each may use every
 * core (0), or that item would finish on just one. A limit that the user set still holds. */
static int32_t threads_per_task(const queue *shared, const sconce_options *options) {
    return shared->list->may_differ_in_cost && options->threads == 0
               ? 0
               : sconce_options_resolve(options).threads / shared->at_once;
}

exit_status run_tasks(const task_list *list, const sconce_options *options) {
    queue shared = {.list = list,
                    .options = *options,
                    .turns = size_of_shard(list->part, list->count),
                    .lock = OPEN_LOCK};
    if (shared.turns == 0)
        warn("shard %d/%d has none of the %s", list->part.first + 1, list->part.count, list->noun);
    shared.at_once = sconce_thread_count(options->threads, (size_t)shared.turns);
    shared.options.threads = threads_per_task(&shared, options);
    for (int32_t i = 0; i < shared.at_once; i++)
        shared.turn_of_worker[i] = shared.turns;

    /* An interrupt waits until all the workers have stopped. Otherwise it could end the program
     * while one of them has a temporary file. */
    if (shared.at_once > 1)
        shared.held = sconce_hold_interrupts();
    give_the_turn_to(0);
    show_count(list->noun, 0, shared.turns);
    sconce_parallel_for((size_t)shared.at_once, shared.at_once, work, &shared);
    show_count(list->noun, shared.turns, shared.turns);
    if (shared.at_once > 1)
        sconce_release_interrupts(&shared.held);
    return shared.status;
}
