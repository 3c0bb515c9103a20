/* The one loop over a frame: down its rows on all threads, holding only a few of them at a time. */
#ifndef SCONCE_BANDING_WALK_H
#define SCONCE_BANDING_WALK_H

#include "banding/measured_frame.h"

/* A worker gets the rows of each of its strips in order. */
typedef void row_visitor(void *context, const row_view *row, int32_t worker);

bool sconce_walk_rows(const measured_frame *measured, buffer_set *set, row_visitor *visit,
                      void *context, sconce_error *error);

#endif
