/* The one loop over a frame: down its rows on all threads, holding only a few of them at a time. */
#ifndef SCONCE_BANDING_WALK_H
#define SCONCE_BANDING_WALK_H

#include "banding/loops.h"

/* The frame that is measured, and the means of drawing it. */
typedef struct subject {
    prepared_frame prepared; /* ideal at scale 1, as a layer_stack's */
    const kernels *kernels;
    const row_loops *loops;
    int32_t threads;
    sconce_options options; /* with that many threads */
    bool on_white;          /* its diffuse buffer is all black, so white stands in for it */
    light_bench *benches;   /* one for each thread */
    uint8_t *memory;
} subject;

/* It borrows the frame. Free it even if this fails. */
bool sconce_subject_create(const sconce_frame *frame, const sconce_options *options,
                           subject *measured, sconce_error *error);
void sconce_subject_free(subject *measured);

/* Starts a stack with the ideal layer. */
void sconce_stack_begin(const subject *measured, layer_stack *stack);

/* Adds a layer, or with sconce_stack_sweep one at each of the sweep's scales. A format, a scale
 * and dithering are all that they take from the buffer. */
layer *sconce_stack_add(layer_stack *stack, sconce_light_buffer buffer);
void sconce_stack_sweep(layer_stack *stack, sconce_light_buffer buffer);

/* Sets `is_reached` to 1 where a light adds to the ambient on art that can show it, and to 0
 * elsewhere. Returns how many such pixels the row has. */
int32_t sconce_mark_reached(const row_view *row, uint16_t *is_reached);

/* A worker gets its rows in order, from the start of a strip. */
typedef void row_visitor(void *context, const row_view *row, int32_t worker);

bool sconce_walk_rows(const subject *measured, layer_stack *stack, row_visitor *visit,
                      void *context, sconce_error *error);

#endif
