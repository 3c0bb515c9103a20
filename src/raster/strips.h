/* How a strip of the light buffer lies under the frame's rows. */
#ifndef SCONCE_RASTER_STRIPS_H
#define SCONCE_RASTER_STRIPS_H

#include "raster/composite.h"
#include "raster/kernels.h"

/* A strip is drawn with the next one's first row, its halo, where the composite filters. */
enum { STRIP_AND_HALO_ROWS = STRIP_ROWS + 1 };

static inline void draw_halo(const kernels *with, light_job job, light_workspace *workspace) {
    const prepared_frame *prepared = job.plan->buffer.prepared;
    if (!has_smaller_light_buffer(prepared) || job.rows.bottom == prepared->light_buffer.bottom)
        return;
    job.rows.top = job.rows.bottom++;
    with->draw_lights(&job, workspace);
}

/* A whole strip of floats would not stay in the cache from one light to the next. So it is lit and
 * multiplied in slices of this width, each in the same memory, unless it is filtered. */
enum { SLICE_WIDTH = 384 };

static inline bool is_sliced(const prepared_frame *prepared) {
    return !has_codes(&prepared->coding) && !has_smaller_light_buffer(prepared) &&
           prepared->light_buffer.right > SLICE_WIDTH;
}

/* The slice that starts at x. It is empty after the last. */
static inline pixel_box slice_from(const prepared_frame *prepared, pixel_box strip, int32_t x) {
    strip.left = x;
    strip.right = is_sliced(prepared) ? lesser_int(x + SLICE_WIDTH, strip.right) : strip.right;
    return strip;
}

/* A slice's light, in memory that has room for a whole strip's. Each slice's first pixel lies at
 * the same place, one padded row of samples in, so that x = 0 also lies within the memory. */
static inline canvas slice_light(const prepared_frame *prepared, pixel_box slice, uint8_t *memory) {
    const light_coding *coding = &prepared->coding;
    const int32_t width = prepared->light_buffer.right;
    if (!is_sliced(prepared))
        return (canvas){memory, light_stride(coding, width), slice.top};
    return (canvas){memory + light_sample_size(coding) * (size_t)(padded_width(width) - slice.left),
                    light_stride(coding, SLICE_WIDTH), slice.top};
}

/* The frame's columns that a slice lights, over some of its rows. */
static inline pixel_box under_slice(const prepared_frame *prepared, pixel_box slice,
                                    pixel_box rows) {
    return is_sliced(prepared) ? box_overlap(slice, rows) : rows;
}

/* The first of the frame's rows that reads nothing above this row of the light buffer. */
static inline int32_t first_row_from(const prepared_frame *prepared, int32_t light_row) {
    int32_t y = greater_int((int32_t)(light_row * prepared->light_pixel.y) - 1, 0);
    while (y < prepared->frame->height && light_rows(prepared, y).first < light_row)
        y++;
    return y;
}

/* The frame's rows that a strip of the light buffer lights. */
static inline pixel_box rows_lit_by(const prepared_frame *prepared, pixel_box strip) {
    return (pixel_box){0, first_row_from(prepared, strip.top), prepared->frame->width,
                       first_row_from(prepared, strip.bottom)};
}

/* Takes from the top of `rows` those that lie in one of the frame's own strips. */
static inline pixel_box take_strip(pixel_box *rows) {
    pixel_box taken = *rows;
    taken.bottom = lesser_int((rows->top / STRIP_ROWS + 1) * STRIP_ROWS, rows->bottom);
    rows->top = taken.bottom;
    return taken;
}

#endif
