/* The loops over a row's pixels. They are in vector/, and are built for each instruction set. */
#ifndef SCONCE_BANDING_LOOPS_H
#define SCONCE_BANDING_LOOPS_H

#include "banding/row_view.h"
#include "light/scratch.h"
#include "simd/dispatch.h"

/* `max_step` is this percentile of the steps. A step lower than VISIBLE_STEP ends no band. */
enum { STEP_PERCENTILE = 99, VISIBLE_STEP = 2 };

/* An error of this many output codes is never a fault, however low the limit on steps is: the
 * technique's own buffer makes it with two lights. */
enum { LEAST_ALLOWED_ERROR = 4 };

/* The share of the lit pixels that may be far from the ideal picture, as at the edges of shadows.
 */
enum { MOST_FAR_PERCENT = 25 };

/* A light's shares in the form that vector/add_codes.h explains. Each array is a plane. */
typedef struct half_codes {
    uint32_t *fixed;             /* with 16 bits of fraction */
    uint16_t *whole, *fractions; /* the two halves of that */
    int32_t *near_ties;          /* the x of each vector that is left to the definition */
    int32_t near_tie_count;
} half_codes;

/* The pixels of a row from `left` up to, but not including, `right`. */
typedef struct pixel_run {
    int32_t left, right;
} pixel_run;

/* What light_shares gave for one light over a box within a strip. Its planes follow it in memory,
 * and hold the box row by row. */
typedef struct light_products {
    pixel_box box;
    pixel_run runs[STRIP_ROWS]; /* by row of the box; the light is dark outside them */
    double *products[3];        /* the channels share a plane while they are equal */
    double *weights;            /* NULL for a light that has none */
    double *end;
} light_products;

/* Both are in doubles, and keep the planes aligned. */
enum { PRODUCTS_HEADER = (sizeof(light_products) + 63) / 64 * 8 };

static inline size_t room_for_products(size_t pixels) {
    return PRODUCTS_HEADER + 4 * pixels;
}

/* The products of a strip's first `count` lights, one after another, over some of its rows. */
typedef struct kept_products {
    double *room;
    size_t size, count;
    int32_t top, bottom;
} kept_products;

/* What one thread needs to draw a row of a light. */
typedef struct draw_scratch {
    light_scratch light;
    kept_products kept;
    double *room_for_a_row;      /* of a light that is not kept */
    double *shares[3], *weights; /* planes; the weights only of a light that has them */
    half_codes half;
} draw_scratch;

/* Where the strip that holds row `top` ends, but no further down than `bottom`. */
static inline int32_t end_of_strip(int32_t top, int32_t bottom) {
    return lesser_int(top - top % STRIP_ROWS + STRIP_ROWS, bottom);
}

/* The least shares of light that have each effect. */
typedef struct thresholds {
    double stored[3]; /* adds a code; 0 in a format without them */
    double visible;   /* changes the ideal output of a white pixel */
} thresholds;

/* What one light gives by itself, in the frame's own buffer. */
typedef struct light_in_view {
    double brightness;  /* its greatest share in view; 0 if it is off or has none */
    int32_t y, channel; /* where that is, in the light buffer */
    bool too_faint;     /* it would add no code even if it were wholly in view */
    double reach, ideal_reach;
} light_in_view;

/* One buffer's score. It holds whole numbers, so threads may count their rows in any order. */
typedef struct tally {
    int64_t steps[256]; /* how many channels of smooth pixels have each step above 0 */
    int64_t clipped, squared_error;
    int32_t max_error;
} tally;

/* Sums over the pixels that are not clipped. Errors are against the unrounded result. Each sum is
 * kept for each column, since sums of doubles along a row would depend on the vectors' width. */
typedef enum column_sum {
    SUM_PIXELS,
    SUM_SQUARED_ERROR,
    SUM_SQUARED_IDEAL_ERROR,
    SUM_IDEAL_LIGHT,
    SUM_STORED_LIGHT,
    SUM_PAST_WHITE,                     /* this one counts clipped pixels too */
    SUM_ERROR,                          /* one for each channel */
    SUM_SWITCHED_ERROR = SUM_ERROR + 3, /* the same with the other choice of dithering */
    SUM_COUNT = SUM_SWITCHED_ERROR + 3
} column_sum;

/* A pixel's links say how one channel of it compares with the pixels before and after it. These
 * bits are for its row, and the same bits shifted by LINK_DOWN_SHIFT are for its column. */
enum {
    LINK_RISES = 1, /* the next pixel is higher */
    LINK_FALLS = 2,
    LINK_CHANGES = LINK_RISES | LINK_FALLS, /* both are set if there is no next pixel */
    LINK_STARTS_BAND = 4, /* a visible step leads to it, and the next pixel holds its value */
    LINK_ENDS_BAND = 8,   /* the pixel before holds its value, and a visible step follows */
    LINK_DOWN_SHIFT = 4
};

/* A pixel's direction is the way in which the ideal light changes there: from 1 for straight down,
 * to 1 + DIRECTION_RANGE for straight across. It is 0 where the light is flat or clipped, since
 * such a pixel would hold one value at any precision. */
enum { DIRECTION_RANGE = 65534 };

/* One row of a band_map. */
typedef struct link_row {
    uint8_t *links[3], *marks;
    uint16_t *directions[3];
} link_row;

typedef struct row_loops {
    /* Finds all but `too_faint`, and the reaches only in a format with codes. */
    light_in_view (*examine)(const prepared_frame *prepared, size_t index, const thresholds *least,
                             light_scratch *scratch);
    /* Says that these rows of the light buffer, which lie in one strip, are about to be drawn. */
    void (*keep_products)(const prepared_frame *prepared, int32_t top, int32_t bottom,
                          draw_scratch *scratch);
    /* Draws the light buffer's row y, in every buffer of the set. */
    void (*draw_row)(const buffer_set *set, int32_t y, draw_scratch *scratch, uint8_t *stored);
    /* Makes the frame's lit row y from the two stored rows that its filter reads. */
    void (*look_up)(const buffer_set *set, int32_t y, uint8_t *const stored[2],
                    double *const room[2], double *lit);
    /* Fills the view's planes, given the diffuse buffer's row. */
    void (*find_ideal)(const row_view *row, const uint8_t *diffuse);

    /* Fills the first spare plane, and returns how many of the row's pixels clip at this scale. */
    int32_t (*find_clipping)(const row_view *row, double scale);
    /* Adds all but the clipped pixels to the tally, once they have been found at its scale. */
    void (*score)(const row_view *row, const trial_buffer *of, tally *counts);
    /* Adds to a plane for each column_sum. `switched` is `own` with the other choice of dithering.
     */
    void (*add_errors)(const row_view *row, const trial_buffer *own, const trial_buffer *switched,
                       double *sums);
    void (*find_directions)(const row_view *row, const link_row *found);
    /* Call it after find_directions. It marks edges and clipping too. */
    void (*find_links)(const row_view *row, const trial_buffer *of, const link_row *found);
} row_loops;

DECLARE_PER_ISA(row_loops, sconce_row_loops);

#endif
