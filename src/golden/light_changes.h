/* How one light differs from what it was. */
#ifndef SCONCE_GOLDEN_LIGHT_CHANGES_H
#define SCONCE_GOLDEN_LIGHT_CHANGES_H

#include "golden/changes.h"

/* A way_counter for lights. The layers that they reach are no part of it. */
int32_t sconce_count_light_changes(comparison *job, const void *before, const void *after);

/* Notes each of those ways, and a move. */
void sconce_note_light_changes(comparison *job, const sconce_light *before,
                               const sconce_light *after, sconce_subject subject);

/* All that it may light. */
extent sconce_extent_of_light(const sconce_light *light);

#endif
