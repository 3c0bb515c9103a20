/* One row of the frame, with all that is known of it and of the rows beside it. */
#ifndef SCONCE_BANDING_ROW_VIEW_H
#define SCONCE_BANDING_ROW_VIEW_H

#include "banding/buffers.h"

enum { ABOVE, MIDDLE, BELOW };

/* A step is a band's edge if the ideal light takes this many pixels, or more, to climb it. So the
 * light's change is kept in this many parts of a code, and can be compared with a step as it is. */
enum { CHANGE_UNITS = 4 };

/* Past the frame's edge, a row stands in for its own neighbour. */
typedef struct row_view {
    const buffer_set *set;
    int32_t y, light_y; /* the second is the light buffer's row that lies under it */
    uint8_t *stored[3]; /* the stored rows around light_y */
    double *lit[3];     /* the lit rows around y */

    /* A plane for each channel. Past the frame's width the diffuse value is 0. */
    uint16_t *diffuse[3];
    uint16_t *ideal_output[3];
    double *unrounded[3]; /* the ideal output before it is rounded and limited to 255 */
    /* The most that the ideal output would change under the light of one of the pixel's four
     * neighbours, in CHANGE_UNITS to a code, rounded up. */
    uint16_t *change[3];

    /* Planes that any function may use until it returns. */
    uint16_t *spare[4];
    double *spare_values[2];
} row_view;

static inline int32_t frame_width(const row_view *row) {
    return row->set->prepared->frame->width;
}

/* One channel of a buffer's light L, along the row that is ABOVE, MIDDLE or BELOW. */
static inline const double *light_along(const row_view *row, int32_t which, const trial_buffer *of,
                                        int32_t channel) {
    return lit_values(row->set, row->lit[which], of, channel);
}

/* Sets `is_reached` to 1 where a light changes the ambient light on art that can show it, and to 0
 * elsewhere. Returns how many such pixels the row has. */
static inline int32_t mark_reached(const row_view *row, uint16_t *is_reached) {
    const trial_buffer *ideal = &row->set->buffers[IDEAL_BUFFER];
    const int32_t width = frame_width(row);
    memset(is_reached, 0, (size_t)width * sizeof *is_reached);
    for (int32_t c = 0; c < 3; c++) {
        const double *light = light_along(row, MIDDLE, ideal, c);
        const double unlit = ideal->ambient.of[c],
                     margin = unlit * TIE_MARGIN; /* for a filter's rounding */
        const uint16_t *diffuse = row->diffuse[c];
        for (int32_t x = 0; x < width; x++)
            is_reached[x] |= (uint16_t)((fabs(light[x] - unlit) > margin) & (diffuse[x] > 0));
    }
    int32_t count = 0;
    for (int32_t x = 0; x < width; x++)
        count += is_reached[x];
    return count;
}

/* Along one axis, the light buffer's pixel that lies under one of the frame's. */
static inline int32_t light_pixel_under(int32_t pixel, double light_pixel_size) {
    return frame_pixel((pixel + 0.5) / light_pixel_size);
}

#endif
