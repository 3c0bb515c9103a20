/* The plain model at one pixel, with a record of each step. */
#ifndef SCONCE_RASTER_TRACE_H
#define SCONCE_RASTER_TRACE_H

#include "prepare/prepared.h"

#include <sconce/probe.h>

/* Fills a zeroed trace's diffuse and light stages, for a plain frame. The pixel is in the frame.
 * Free the trace even if this fails. */
bool sconce_trace_layer(const prepared_frame *prepared, int32_t x, int32_t y, sconce_trace *trace,
                        sconce_error *error);

#endif
