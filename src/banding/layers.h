/* A few rows of several light buffers at once. Each light is evaluated once, and its share is then
 * blended into every buffer, so a sweep of 35 costs about twice what the ideal one does. */
#ifndef SCONCE_BANDING_LAYERS_H
#define SCONCE_BANDING_LAYERS_H

#include "raster/kernels.h"

/* A rung is a buffer that adds codes at a whole scale, up to the last of the sweep's. Without
 * dithering, a format's rungs at all of these are drawn together, as a ladder. */
enum { RUNGS = 8 };
static const uint16_t SWEEP_SCALES[RUNGS] = {1, 2, 3, 4, 6, 8, 12, 16};

enum {
    MAX_LAYERS = 48,
    BLOCK = 32, /* pixels; the loops take whole blocks, and every row has a spare one at each end */
    TILE_BLOCKS = 4,
    TILE = TILE_BLOCKS * BLOCK,
    IDEAL_LAYER = 0
};

/* One light buffer. Its rows are planes, one for each channel: 16-bit codes in a rung, and
 * elsewhere the doubles of a light_pixel. */
typedef struct layer {
    light_coding coding;
    light_pixel ambient;
    bool is_rung, starts_ladder;
    bool shows_codes;  /* a rung whose output is just diffuse * S * code / M, pixel for pixel */
    bool is_looked_up; /* its L has to be worked out under each of the frame's pixels */
    size_t stored_at;  /* bytes into a stored row */
    size_t lit_at;     /* doubles into a lit row */
} layer;

/* What dithering adds along a row, from a multiple of DITHER_SIDE on, for the widest vector. */
typedef struct dither_pattern {
    double offsets[8];
    uint16_t levels[BLOCK]; /* with the half that rounds, in 32nds of a code */
} dither_pattern;

typedef struct layer_stack {
    prepared_frame prepared; /* ideal at scale 1, so that a light drawn alone gives its share */
    layer layers[MAX_LAYERS];
    size_t count;
    bool has_rungs;
    dither_pattern dither[DITHER_SIDE][DITHER_LEVELS]; /* by row and phase */
    size_t pitch;                                      /* from one plane to the next, in pixels */
    size_t stored_size, lit_size; /* of a row of all the layers, in bytes and in doubles */
} layer_stack;

static inline int32_t whole_blocks(int32_t pixels) {
    return (pixels + BLOCK - 1) / BLOCK * BLOCK;
}

static inline bool has_whole_scale(const light_coding *coding) {
    return coding->scale <= SWEEP_SCALES[RUNGS - 1] && coding->scale == (int32_t)coding->scale;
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

/* The pixels of a row that a light may reach. */
typedef struct light_span {
    uint32_t light;
    int32_t left, right;
} light_span;

enum { QUEUE_LENGTH = 32 };

/* Lights that wait, in order, to be blended into one block of a row. */
typedef struct light_queue {
    _Alignas(64) double shares[3][QUEUE_LENGTH][BLOCK];
    uint32_t lights[QUEUE_LENGTH];
    int32_t count, left, y;
    bool is_first; /* the block has nothing in it yet, not even the ambient light */
} light_queue;

/* What one thread needs to draw lights. */
typedef struct light_bench {
    light_workspace workspace;
    canvas shares;       /* of a light by itself: one row, whatever its number; all zero between */
    light_span *spans;   /* room for the lights of any strip twice: on a row, and in a tile */
    light_queue *queues; /* for the blocks of a tile */
} light_bench;

enum { ABOVE, MIDDLE, BELOW };

/* A step is a band's edge if the ideal light takes this many pixels, or more, to climb it. So the
 * light's change is kept in this many parts of a code, and can be compared with a step as it is. */
enum { CHANGE_UNITS = 4 };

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
    /* The most that the ideal output would change under the light of one of the pixel's four
     * neighbours, in CHANGE_UNITS to a code, rounded up. */
    uint16_t *change[3];

    uint16_t *spare[4];   /* for a loop to scribble on */
    double *spare_values; /* two planes */
} row_view;

static inline int32_t frame_width(const row_view *row) {
    return row->stack->prepared.frame->width;
}

/* One channel of L along the row that is ABOVE, MIDDLE or BELOW, unless the layer shows codes. */
static inline const double *light_along(const row_view *row, int32_t which, const layer *of,
                                        int32_t channel) {
    return of->is_looked_up ? lit_values(row->stack, row->lit[which], of, channel)
                            : stored_values(row->stack, row->stored[which], of, channel);
}

/* The same along the row itself, for any layer. It may be put in `room`. */
static inline const double *light_on_row(const row_view *row, const layer *of, int32_t channel,
                                         double *room) {
    if (!of->shows_codes)
        return light_along(row, MIDDLE, of, channel);
    const uint16_t *codes = stored_codes(row->stack, row->stored[MIDDLE], of, channel);
    const double largest = of->coding.largest[channel];
    for (int32_t x = 0, end = whole_blocks(row->stack->prepared.frame->width); x < end; x++)
        room[x] = codes[x] / largest;
    return room;
}

#endif
