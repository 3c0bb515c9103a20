/* Which frame goes with which golden. The names of folders decide, so nothing is loaded here. A
 * function that returns false has printed why. */
#ifndef SCONCE_CLI_GOLDEN_PAIRS_H
#define SCONCE_CLI_GOLDEN_PAIRS_H

#include "cli/exported_frames.h"
#include "cli/golden/request.h"

typedef enum source_kind {
    SOURCE_SCENES,
    SOURCE_FRAMES,
    SOURCE_EMPTY,
    SOURCE_UNREADABLE
} source_kind;

source_kind kind_of_source(const golden_request *asked);

/* The pairs are numbered through the frames, the emptied frames and the orphans. */
typedef struct pair_list {
    const golden_request *asked;
    frame_search found;
    folder_listing orphans; /* the goldens that have no frame */
} pair_list;

typedef struct golden_pair {
    path name;          /* "cave" or "level1/boss" */
    path frame, golden; /* their folders */
    bool has_frame;
} golden_pair;

/* Free the list even if this fails. */
bool list_pairs(pair_list *list);
void free_pair_list(pair_list *list);

int32_t count_pairs(const pair_list *list);
bool pair_at(const pair_list *list, int32_t index, golden_pair *pair);

#endif
