/* Which of a new frame's lights, or occluders, is which of the golden's. */
#ifndef SCONCE_GOLDEN_MATCH_H
#define SCONCE_GOLDEN_MATCH_H

#include "golden/changes.h"

#define UNMATCHED SIZE_MAX

typedef struct match_item {
    const void *thing;
    const char *name; /* may be NULL */
    point place;
    size_t partner; /* its index in the other list, or UNMATCHED */
} match_item;

typedef struct match_list {
    match_item *items;
    size_t count;
} match_list;

/* In how many ways two things differ, besides their names and their places. */
typedef int32_t way_counter(comparison *job, const void *before, const void *after);

/* An empty list with room for so many items. Its items are NULL if memory ran out. */
match_list sconce_match_list(comparison *job, size_t room);

static inline void add_to_match(match_list *list, const void *thing, const char *name,
                                point place) {
    list->items[list->count++] = (match_item){thing, name && *name ? name : NULL, place, UNMATCHED};
}

/* Sets each item's partner. */
void sconce_match(comparison *job, match_list before, match_list after, way_counter *count_ways);

/* What to call an item: its name, or else "the light at (40, 96)". */
phrase sconce_item_name(const snapshot *of, const match_item *item, const char *noun);

#endif
