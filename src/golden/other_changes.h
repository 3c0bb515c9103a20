/* What can change besides the lights that a frame describes. */
#ifndef SCONCE_GOLDEN_OTHER_CHANGES_H
#define SCONCE_GOLDEN_OTHER_CHANGES_H

#include "golden/changes.h"

/* Notes it if the two frames do not show the same place, and returns whether they do. */
bool sconce_compare_views(comparison *job);

/* The light buffer, and the colour curve. */
void sconce_compare_settings(comparison *job);

/* An exporter lists only the occluders near its lights. So one that is gone or new is noted only if
 * it touches one of these boxes, where a light casts shadows in both frames. */
void sconce_compare_occluders(comparison *job, const extent *shaded, size_t shaded_count);

/* The lights that the exporter could not describe, of which only names and areas are known. */
void sconce_compare_left_out(comparison *job);

/* The left-out light with this name, or NULL. The name may be NULL. */
const sconce_left_out_light *sconce_find_left_out(const snapshot *of, const char *name);

#endif
