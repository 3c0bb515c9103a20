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

/* A turn is a place among the shard's items. They are handed out in order. */
typedef struct queue {
    const task_list *list;
    sconce_options options; /* of each task */
    int32_t turns, at_once;
    held_interrupts held; /* if several run at once */

    thread_lock lock;
    int32_t next, done;
    _Atomic int32_t earliest;     /* of those that are not done */
    int32_t in_hand[MAX_THREADS]; /* each worker's turn, or `turns` */
    exit_status status;
} queue;

static bool is_interrupted(const queue *shared) {
    return shared->at_once > 1 && sconce_interrupt_is_waiting(&shared->held);
}

typedef struct task_watch {
    queue *shared;
    int32_t turn;
} task_watch;

/* The line follows the earliest task, whose results come next. */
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
        earliest = shared->in_hand[i] < earliest ? shared->in_hand[i] : earliest;
    shared->earliest = earliest;
    give_the_turn_to(earliest);
    show_count(shared->list->noun, ++shared->done, shared->turns);
    sconce_unlock(&shared->lock);
}

static void work(void *context, size_t index, int32_t worker) {
    (void)index;
    queue *shared = context;
    const task_list *list = shared->list;
    int32_t *turn = &shared->in_hand[worker];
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

/* Reading and encoding have one thread, so items get the threads first. Unless the user has set a
 * limit, an uneven item may use every core too, so that a slow one does not finish on just one. */
static int32_t threads_of_each(const queue *shared, const sconce_options *options) {
    return shared->list->is_uneven && options->threads == 0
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
    shared.options.threads = threads_of_each(&shared, options);
    for (int32_t i = 0; i < shared.at_once; i++)
        shared.in_hand[i] = shared.turns;

    /* Taken by one thread, an interrupt would leave another's temporary file behind. */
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
