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
