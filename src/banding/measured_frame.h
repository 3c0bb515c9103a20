/* One layer of a frame, ready to be measured, with what its threads need to draw it. */
#ifndef SCONCE_BANDING_MEASURED_FRAME_H
#define SCONCE_BANDING_MEASURED_FRAME_H

#include "banding/loops.h"
#include "compose/layers.h"
#include "core/pool.h"
#include "raster/kernels.h"

typedef struct measured_frame {
    prepared_frame whole;
    frame_layer layer;
    size_t layer_number;
    prepared_frame prepared; /* the layer's */
    const kernels *kernels;
    const row_loops *loops;
    sconce_options options;  /* with the number of threads that really run */
    bool on_white;           /* its diffuse buffer is all black, so white stands in for it */
    draw_scratch *scratches; /* one for each thread */
    pool memory;
} measured_frame;

/* It borrows the frame, and must not move afterwards. Free it even if this fails. */
bool sconce_measured_frame_create(const sconce_frame *frame, const sconce_options *options,
                                  size_t layer, measured_frame *measured, sconce_error *error);
void sconce_measured_frame_free(measured_frame *measured);

/* One strip of the diffuse buffer that is measured. It may be drawn into `room`. */
canvas sconce_measured_diffuse(const measured_frame *measured, pixel_box strip, canvas room);

/* Takes many planes from a pool, so that the caller checks for failure once, after the last. */
typedef struct plane_source {
    pool *memory;
    sconce_error *error;
    bool has_failed;
} plane_source;

/* Zeroed, and aligned for any vector. */
void *sconce_take_plane(plane_source *from, size_t count, size_t size);

#endif
