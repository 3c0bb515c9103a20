/* A few rows of several light buffers at once. Each light is evaluated once, and its share is then
 * blended into every buffer, so a sweep of 35 costs little more than the ideal one alone. */
#ifndef SCONCE_BANDING_LAYERS_H
#define SCONCE_BANDING_LAYERS_H

#include "raster/kernels.h"

/* The scales of the sweep. Buffers of one format at all of them are drawn together, as a ladder. */
enum { RUNGS = 8 };
static const uint16_t SWEEP_SCALES[RUNGS] = {1, 2, 3, 4, 6, 8, 12, 16};

enum {
    MAX_LAYERS = 48,
    BLOCK = 32, /* pixels; the loops take whole blocks, and every row has a spare one at each end */
    TILE = 4 * BLOCK, /* so much of every layer stays in the nearest cache while lights are added */
    IDEAL_LAYER = 0
};

/* One light buffer. Its rows are planes, one for each channel: 16-bit codes in a ladder, and
 * elsewhere the doubles of a light_pixel. */
typedef struct layer {
    light_coding coding;
    light_pixel ambient;
    int32_t rung;      /* its place in a ladder, or -1 */
    bool is_looked_up; /* its L is found under each of the frame's pixels */
    size_t stored_at;  /* bytes into a stored row */
    size_t lit_at;     /* doubles into a lit row */
} layer;

typedef struct layer_stack {
    prepared_frame prepared; /* ideal at scale 1, so that a light drawn alone gives its share */
    layer layers[MAX_LAYERS];
    size_t count;
    size_t pitch;                 /* from one plane to the next, in pixels */
    size_t stored_size, lit_size; /* of a row of all the layers, in bytes and in doubles */
} layer_stack;

static inline int32_t whole_blocks(int32_t pixels) {
    return (pixels + BLOCK - 1) / BLOCK * BLOCK;
}

/* Whether the output is just diffuse * L * S, pixel for pixel. */
static inline bool composites_plainly(const prepared_frame *prepared) {
    return !has_smaller_light_buffer(prepared) && !prepared->frame->linear_light;
}

/* Along one axis, the light buffer's pixel that lies under one of the frame's. */
static inline int32_t light_pixel_under(int32_t pixel, double light_pixel_size) {
    return frame_pixel((pixel + 0.5) / light_pixel_size);
}

/* A stored row is one of the light buffer's. A lit row holds L under one of the frame's. In both,
 * the pixel past each end repeats that end. */

static inline uint16_t *stored_codes(const layer_stack *stack, uint8_t *row, const layer *of,
                                     int32_t channel) {
    return (uint16_t *)(void *)(row + of->stored_at) + (size_t)channel * stack->pitch + BLOCK;
}

static inline double *stored_values(const layer_stack *stack, uint8_t *row, const layer *of,
                                    int32_t channel) {
    return (double *)(void *)(row + of->stored_at) + (size_t)channel * stack->pitch + BLOCK;
}

static inline double *lit_values(const layer_stack *stack, double *row, const layer *of,
                                 int32_t channel) {
    return row + of->lit_at + (size_t)channel * stack->pitch + BLOCK;
}

/* What one thread needs to draw a light by itself. */
typedef struct light_bench {
    light_workspace workspace;
    canvas shares;    /* one row, whatever its number; all zero between lights */
    uint32_t *on_row; /* room for the lights of any strip */
} light_bench;

enum { ABOVE, MIDDLE, BELOW };

/* One row of the frame. Past the frame's edge a row stands in for its own neighbour. */
typedef struct row_view {
    const layer_stack *stack;
    int32_t y, light_y; /* the light buffer's row that lies under it */
    uint8_t *stored[3]; /* around light_y */
    double *lit[3];     /* around y */

    /* By channel. Past the frame's width the diffuse value is 0. */
    uint16_t *diffuse[3];
    double *exact[3];    /* the ideal output, neither rounded nor limited */
    uint16_t *wanted[3]; /* the ideal output */
    uint16_t *smooth[3]; /* all ones where the pixel is smooth */

    uint16_t *spare[3];   /* for a loop to scribble on */
    double *spare_values; /* two planes */
} row_view;

#endif
