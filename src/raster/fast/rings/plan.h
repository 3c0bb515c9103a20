/* The rings of a frame's large lights, worked out once for all strips. rings.h draws them. */
#ifndef SCONCE_RASTER_FAST_RINGS_PLAN_H
#define SCONCE_RASTER_FAST_RINGS_PLAN_H

#include "raster/fast/buffer.h"

/* The circle inside which a light gives a channel at least `code`. */
typedef struct ring {
    double squared_radius; /* in pixels */
    float short_square;    /* the same, rounded */
    float margin;          /* a squared distance this near could fall on either side, in binary32 */
    uint32_t step;         /* one code, in the channel's field of a word */
    uint16_t channel, code;
} ring;

typedef struct ring_light {
    uint32_t index;        /* in the frame */
    uint32_t first, count; /* in the plan's rings, from the outside in */
    pixel_box box;         /* the pixels to which it may add a code */
    int32_t x;             /* the last pixel whose centre is not past the light's */
    float shift;           /* from that pixel's left edge to the light */
    double margin;         /* as a ring's, in binary64 */
    point centre;          /* in pixel indices, which are half a pixel off the screen's */
} ring_light;

/* Zeroed, it is empty. */
typedef struct ring_plan {
    ring_light *lights;
    ring *rings;
    uint32_t light_count, ring_count;
    size_t light_room;
    size_t budget; /* no light is added once it has more rings than this */
} ring_plan;

/* Whether rings can draw a light that adds codes within `box`, in fewer than `cycles` for each of
 * that box's pixels. */
bool sconce_rings_pay(const ring_plan *plan, const code_buffer *buffer, const prepared_light *light,
                      pixel_box box, double cycles);

/* Adds the frame's light number `index`, as yet without its rings. */
bool sconce_add_ring_light(ring_plan *plan, const code_buffer *buffer, uint32_t index,
                           pixel_box box, sconce_error *error);

/* Lists one light's rings, once `rings` has room for all. */
void sconce_list_rings(const ring_plan *plan, const code_buffer *buffer, const ring_light *own);

#endif
