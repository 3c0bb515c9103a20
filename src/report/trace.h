#ifndef SCONCE_REPORT_TRACE_H
#define SCONCE_REPORT_TRACE_H

#include "report/json.h"

#include <sconce/probe.h>

/* What `sconce probe --json` prints. */
json_t *report_trace_json(const sconce_frame *frame, const sconce_trace *trace);

/* The mean of the occluder's points, in the world. A tile has no name, so this tells the user which
 * one is meant. */
sconce_vec2 report_middle_of(const sconce_occluder *occluder);

#endif
