/* The loops over a row, as a table that is filled once for each instruction set. */
#ifndef SCONCE_BANDING_LOOPS_H
#define SCONCE_BANDING_LOOPS_H

#include "banding/layers.h"

enum { STEP_PERCENTILE = 99, VISIBLE_STEP = 2 };

/* An error of this many output codes is never a fault, however low the limit on steps is: the
 * technique's own buffer makes it with two lights. */
enum { LEAST_ALLOWED_ERROR = 4 };

/* The share of the lit pixels that may be far from the ideal picture, as at the edges of shadows.
 */
enum { MOST_FAR_PERCENT = 25 };

/* What the sweep compares. Whole numbers only, so it does not matter which thread counts a row. */
typedef struct tally {
    /* How many channels of smooth pixels have each step above 0. Once enough lie above `floor` to
     * put the percentile there too, it rises, and lower steps are counted as the floor. */
    int64_t steps[256], above_floor;
    int32_t floor;
    int32_t max_error;
    int64_t clipped, squared_error;
} tally;

/* The errors against the unrounded result, for each column of a few rows, without its clipped
 * pixels. Sums down a column come out the same at any vector width. */
typedef enum column_sum {
    SUM_PIXELS,
    SUM_SQUARED_ERROR,
    SUM_SQUARED_IDEAL_ERROR,
    SUM_IDEAL_LIGHT,
    SUM_STORED_LIGHT,
    SUM_PAST_WHITE, /* clipped or not */
    SUM_ERROR,      /* one for each channel */
    SUM_SWITCHED_ERROR = SUM_ERROR + 3,
    SUM_COUNT = SUM_SWITCHED_ERROR + 3
} column_sum;

/* How one channel of a pixel lies in its row and, shifted up, in its column. */
enum {
    LINK_RISES = 1, /* to the next pixel; both are set if there is none */
    LINK_FALLS = 2,
    LINK_CHANGES = LINK_RISES | LINK_FALLS,
    LINK_STARTS_BAND = 4, /* a visible step leads to it, and the next pixel holds its value */
    LINK_ENDS_BAND = 8,   /* the same, the other way */
    LINK_DOWN_SHIFT = 4
};

/* A slant is the way that the ideal light changes: 1 straight down, up to 1 + SLANT_RANGE straight
 * across. It is 0 where the light would hold one value at any precision. */
enum { SLANT_RANGE = 65534 };

/* One row of a band_map. */
typedef struct link_row {
    uint8_t *links[3], *marks;
    uint16_t *slants[3];
} link_row;

typedef struct row_loops {
    /* Adds one light's shares to bench->shares, over a box one row high. */
    void (*draw_light)(const prepared_frame *prepared, size_t index, pixel_box box,
                       light_bench *bench);
    void (*draw_row)(const layer_stack *stack, int32_t y, light_bench *bench, uint8_t *stored);
    /* From the two stored rows that the frame's row y reads. */
    void (*look_up)(const layer_stack *stack, int32_t y, uint8_t *const stored[2],
                    const row_view *scratch, double *lit);
    void (*find_ideal)(const row_view *row, const uint8_t *diffuse);

    /* The layers after the ideal one and before `end`, each into the tally of its number. */
    void (*score)(const row_view *row, size_t end, tally *tallies);
    /* `switched` is `own` with the other choice of dithering. The sums are `pitch` apart. */
    void (*add_errors)(const row_view *row, const layer *own, const layer *switched, double *sums);
    void (*find_slants)(const row_view *row, const link_row *found);
    /* After find_slants. It marks edges and clipping too. */
    void (*find_links)(const row_view *row, const layer *of, const link_row *found);
} row_loops;

DECLARE_PER_ISA(row_loops, sconce_row_loops);

#endif
