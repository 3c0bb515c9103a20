/* Scenes or frames, shared out over machines and then over cores. */
#ifndef SCONCE_CLI_TASKS_H
#define SCONCE_CLI_TASKS_H

#include "cli/flags.h"
#include "cli/output.h"

/* The part of a run that one machine does: every `count`th item, starting with item `first`. A
 * zeroed shard has all the items. */
typedef struct shard {
    int32_t first, count;
} shard;

extern const flag_type AS_SHARD;

#define SHARD_FLAG(target, items)                                                                  \
    { "shard", "K/N", &AS_SHARD, target, "take the Kth of N equal parts of the " items }

bool shard_has(shard part, int32_t item);

/* Does one item, with the given options. What it prints comes out in the order of the items. */
typedef exit_status item_task(void *context, int32_t item, const sconce_options *options);

typedef struct task_list {
    const char *noun; /* "frames" */
    int32_t count;
    shard part;
    bool stops_at_trouble;
    bool may_differ_in_cost; /* one item may take far longer than the others */
    item_task *task;
    void *context;
} task_list;

/* Runs the task for each item of the shard, several at a time. Returns the worst status. */
exit_status run_tasks(const task_list *list, const sconce_options *options);

#endif
