/* Timing a frame's passes. */
#ifndef SCONCE_TIMING_H
#define SCONCE_TIMING_H

#include <sconce/render.h>

SCONCE_BEGIN_DECLS

/* Milliseconds, over all repeats. `low` and `high` are the 10th and 90th percentiles. */
typedef struct sconce_duration {
    double median, low, high;
    int32_t repeats;
} sconce_duration;

typedef struct sconce_timing {
    /* Each pass alone, and all three. Checking, set-up and binning are inside the times. Of a frame
     * with layers, the passes are main's, and `frame` is the whole picture's. */
    sconce_duration diffuse, light, composite, frame;
    int64_t fragments; /* pixels of the lights' quads that are on screen, in each layer */
    uint64_t checksum; /* FNV-1a of the final picture's red, green and blue, row by row */
} sconce_timing;

/* After a warm-up, repeats each of the four for a quarter of `seconds`, and at least 5 times. */
SCONCE_API bool sconce_time_frame(const sconce_frame *frame, const sconce_options *options,
                                  double seconds, sconce_timing *timing, sconce_error *error);

SCONCE_END_DECLS

#endif
