/* Pixels that no model covers. Where the unlit art is the same, they are held to the golden's
 * capture. */
#ifndef SCONCE_GOLDEN_HELD_H
#define SCONCE_GOLDEN_HELD_H

#include "golden/changes.h"

typedef struct held_pixels {
    int64_t lit, held; /* all the lit pixels, and those of them that were held */
} held_pixels;

/* Notes it if they differ, unless a change has been found that would explain that.
 * `trusts_model` is false if the new capture failed verify, so that the
 * model vouches for none of its pixels. */
held_pixels sconce_hold_unmodelled(comparison *job, bool trusts_model);

/* Whether two correct drivers may have drawn these of the same frame. */
bool sconce_look_the_same(const snapshot *before, const snapshot *after);

#endif
