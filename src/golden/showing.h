/* Whether a difference between two frames' lighting shows on the art of a pair of layers. */
#ifndef SCONCE_GOLDEN_SHOWING_H
#define SCONCE_GOLDEN_SHOWING_H

#include "core/layers.h"
#include "golden/layer_pairs.h"
#include "golden/match.h"

/* One frame's part in the comparison of a pair. */
typedef struct side_of_pair {
    const snapshot *of;
    size_t owner;
    const char **names; /* of each of the frame's lights */
    match_list all;    /* the frame's lights that reach any layer, matched with the other frame's */
    match_list lights; /* those that reach this layer, matched likewise */
} side_of_pair;

typedef struct pair_comparison {
    comparison *job;
    const layer_pair *pair;
    side_of_pair before, after;
} pair_comparison;

static inline sconce_color ambient_of(const side_of_pair *side) {
    return side->owner == GLOW ? (sconce_color){1, 1, 1}
                               : layer_ambient(side->of->frame, side->owner);
}

/* The new art is drawn under all of the old lighting, and under all of the new. */
bool sconce_change_shows(const pair_comparison *both);

/* The same for one light by itself, with all else as it is in the new frame. */
bool sconce_light_change_shows(const pair_comparison *both, match_item was, match_item is);

/* Whether any of the pair's pixels lies in the area. */
bool sconce_falls_on_pair(const pair_comparison *both, sconce_rect area);

#endif
