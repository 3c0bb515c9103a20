/* Which quads and lights a GPU may draw at each pixel, so that any one can be worked out alone. */
#ifndef SCONCE_VERIFY_RANGES_COVERAGE_H
#define SCONCE_VERIFY_RANGES_COVERAGE_H

#include "prepare/prepared.h"

/* Of one pass of a prepared frame: its quads, or its lights. */
typedef struct coverage {
    const prepared_frame *prepared;
    /* For each: the size, in pixels, of the coordinates that a GPU adds up to place a vertex. */
    double *magnitudes;
    pixel_box *boxes;
    strip_bins cells;
    int32_t shift, columns, rows; /* a cell is 2^shift pixels of the screen each way */
} coverage;

/* `pixels` is about how many will be looked up. Free the coverage even if these fail. */
bool sconce_cover_quads(coverage *made, const prepared_frame *prepared, size_t pixels,
                        sconce_error *error);
bool sconce_cover_lights(coverage *made, const prepared_frame *prepared, size_t pixels,
                         sconce_error *error);
void sconce_coverage_free(coverage *made);

/* Along an axis of so many cells. A point off the screen gets the nearest. */
static inline int32_t cell_along(const coverage *pass, double at, int32_t cells) {
    return lesser_int((int32_t)greater(at, 0) >> pass->shift, cells - 1);
}

static inline index_list covering_cell(const coverage *pass, int32_t column, int32_t row) {
    return bin_of(&pass->cells, (size_t)row * (size_t)pass->columns + (size_t)column);
}

/* In drawing order. */
static inline index_list covering(const coverage *pass, point at) {
    return covering_cell(pass, cell_along(pass, at.x, pass->columns),
                         cell_along(pass, at.y, pass->rows));
}

/* The same for any point in a box of the screen, which touches no more than MOST_WALKED_CELLS. */
enum { LEAST_CELL_SHIFT = 3, MOST_WALKED_CELLS = 32 };
typedef struct covering_walk {
    index_list left[MOST_WALKED_CELLS]; /* of each cell's list */
    int32_t count;
} covering_walk;

void sconce_start_covering(const coverage *pass, world_box box, covering_walk *walk);

/* False after the last. */
bool sconce_next_covering(covering_walk *walk, size_t *index);

/* Whether a light changes pixels outside its quad: by max, its share of 0 lifts a negative value.
 */
bool sconce_lifts_to_zero(const prepared_frame *prepared, size_t light);

/* The sizes of a light's and a point's positions, added along each axis: what the error of their
 * difference is relative to. A shader may count rows from either the top or the bottom. */
static inline double position_sizes(const prepared_frame *prepared, size_t light, point at) {
    const point centre = prepared->lights[light].centre;
    const double height = prepared->frame->height;
    return hypot(
        fabs(centre.x) + fabs(at.x),
        greater(fabs(centre.y) + fabs(at.y), fabs(height - centre.y) + fabs(height - at.y)));
}

/* On screen. */
void sconce_corners_of_quad(const prepared_frame *prepared, size_t index, point corners[4]);
void sconce_corners_of_light(const prepared_frame *prepared, size_t index, point corners[4]);

/* A driver cuts a quad that crosses the frame's edge into several triangles. One that rasterises
 * in floating point, as softpipe does, may give a pixel exactly on a cut to both or to neither.
 * This tells whether `at` is within `tolerance` of a line that could be such a cut. */
bool sconce_is_on_cut(const point corners[4], pixel_box frame, point at, double tolerance);

/* Sets the flag of each pixel in a part of one row that is on such a cut of a light. */
void sconce_flag_cuts(const coverage *lights, size_t index, pixel_box row, double tolerance,
                      bool *flags);

#endif
