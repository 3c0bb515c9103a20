/* What the parts of a frame count for against the work limit, in pixels of a round light. */
#ifndef SCONCE_PREPARE_WORK_H
#define SCONCE_PREPARE_WORK_H

#include "prepare/prepared.h"

/* Of a quad. */
int64_t sconce_work_of_box(pixel_box box);

/* Of the frame's light `index`, as it has been placed, over all the layers that it reaches.
 * Counting the edges in its reach may visit every one. */
double sconce_work_of_light(const prepared_frame *prepared, size_t index, const light_shape *shape,
                            pixel_box box, bool counts_edges);

#endif
