/* The plain model at one pixel of any frame, with a record of each step in each layer. */
#ifndef SCONCE_COMPOSE_TRACE_H
#define SCONCE_COMPOSE_TRACE_H

#include "prepare/prepared.h"

#include <sconce/probe.h>

/* Fills all of a zeroed trace but its ranges. The pixel is in the frame. Free the trace even if
 * this fails. */
bool sconce_trace_pixel(const prepared_frame *prepared, int32_t x, int32_t y, sconce_trace *trace,
                        sconce_error *error);

#endif
