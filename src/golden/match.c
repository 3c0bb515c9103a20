/* Things that are the same in all but name pair off before those that only share a name. Some
 * engines have no names, and their exporters number the lights, so that deleting one renames all
 * those after it. */
#include "golden/match.h"

#include <string.h>

/* A round pairs off what the rounds before it have left. */
typedef struct match_round {
    bool needs_name, needs_place;
    int32_t most_ways;
} match_round;

static const match_round ROUNDS[] = {
    {.needs_name = true, .needs_place = true},     /* unchanged */
    {.needs_place = true},                         /* renamed */
    {.needs_name = true, .most_ways = INT32_MAX},  /* changed */
    {.needs_place = true, .most_ways = INT32_MAX}, /* changed, with no name to tell it by */
    {0}};                                          /* moved, with none */

match_list sconce_match_list(comparison *job, size_t room) {
    return (match_list){sconce_comparison_memory(job, room, sizeof(match_item)), 0};
}

static bool may_pair(const comparison *job, match_round round, const match_item *before,
                     const match_item *after) {
    return after->partner == UNMATCHED &&
           (!round.needs_place || is_same_place(job->after, before->place, after->place)) &&
           (!round.needs_name ||
            (before->name && after->name && strcmp(before->name, after->name) == 0));
}

/* The one that differs in the fewest ways, and of those the nearest. The search starts at `first`,
 * where it ends at once if nothing has changed. */
static size_t likest(comparison *job, match_round round, const match_item *item, match_list after,
                     size_t first, way_counter *count_ways) {
    size_t best = UNMATCHED;
    int32_t fewest = round.most_ways;
    double nearest = HUGE_VAL;
    for (size_t step = 0; step < after.count; step++) {
        const size_t i = (first + step) % after.count;
        if (!may_pair(job, round, item, &after.items[i]))
            continue;
        const point away = difference(after.items[i].place, item->place);
        if (fewest == 0 && dot(away, away) >= nearest)
            continue;
        const int32_t ways = count_ways(job, item->thing, after.items[i].thing);
        if (ways < fewest || (ways == fewest && dot(away, away) < nearest)) {
            best = i;
            fewest = ways;
            nearest = dot(away, away);
        }
        if (ways == 0 && round.needs_place)
            break;
    }
    return best;
}

void sconce_match(comparison *job, match_list before, match_list after, way_counter *count_ways) {
    for (const match_round *round = ROUNDS; round < ROUNDS + sizeof ROUNDS / sizeof *ROUNDS;
         round++)
        for (size_t i = 0, next = 0; i < before.count; i++) {
            match_item *item = &before.items[i];
            if (item->partner == UNMATCHED)
                item->partner = likest(job, *round, item, after, next, count_ways);
            if (item->partner != UNMATCHED) {
                after.items[item->partner].partner = i;
                next = item->partner + 1;
            }
        }
}

phrase sconce_item_name(const snapshot *of, const match_item *item, const char *noun) {
    return item->name
               ? sconce_phrase("%s", item->name)
               : sconce_phrase("the %s at %s", noun, sconce_place_words(of, item->place).text);
}
