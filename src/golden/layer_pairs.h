/* Which art of the new frame lay in which layer of the golden.
 *
 * An exporter sorts a game's items into layers by how they are lit. So a changed mask can split a
 * layer, join two, rename them or move an item between them, and a sprite that has only moved
 * changes the layers' pictures too. Two things tell which art is which: a layer's name, and pixels
 * whose unlit art is the same in both frames. */
#ifndef SCONCE_GOLDEN_LAYER_PAIRS_H
#define SCONCE_GOLDEN_LAYER_PAIRS_H

#include "golden/changes.h"

typedef struct layer_pair {
    size_t before, after; /* owners */
    bool is_whole;        /* it stands for all the new layer, and not only the unchanged art */
    const char *name;     /* of its art, in the game's terms; NULL if that is all there is */
} layer_pair;

enum { MOST_LAYER_PAIRS = NO_OWNER * NO_OWNER };

/* Returns how many pairs there are. */
size_t sconce_pair_layers(const snapshot *before, const snapshot *after,
                          layer_pair pairs[MOST_LAYER_PAIRS]);

/* NULL for main and for GLOW. */
static inline const sconce_layer *layer_of(const snapshot *of, size_t owner) {
    return owner == 0 || owner == GLOW ? NULL : &of->frame->layers[owner - 1];
}

static inline const sconce_image *art_of(const snapshot *of, size_t owner) {
    return owner == GLOW ? of->frame->emissive
           : owner == 0  ? of->frame->diffuse
                         : layer_of(of, owner)->diffuse;
}

static inline bool pair_has_pixel(const comparison *job, const layer_pair *pair, int32_t x,
                                  int32_t y) {
    if (pair->is_whole)
        return brightest(sconce_image_at(art_of(job->after, pair->after), x, y)) > 0;
    return owner_at(job->before, x, y) == pair->before &&
           owner_at(job->after, x, y) == pair->after &&
           codes_apart(job->before->art, job->after->art, x, y) <= ART_CODES;
}

#endif
