/* A frame that has been checked, placed on screen, culled and binned. Whatever reads one need not
 * check a limit or place a light again. */
#ifndef SCONCE_PREPARE_PREPARED_H
#define SCONCE_PREPARE_PREPARED_H

#include "core/coding.h"
#include "light/light.h"
#include "prepare/bins.h"
#include "prepare/quad.h"

#include <sconce/render.h>

typedef struct prepared_frame {
    const sconce_frame *frame;
    view eye;

    /* The quads that are drawn, as the frame numbers them. A flat one is left zeroed. */
    size_t quad_count;
    prepared_quad *quads;
    pixel_box *quad_boxes; /* the pixels that each may touch */
    strip_bins quad_bins;

    /* The light buffer. A copy of this struct with another coding is as good as the original. */
    light_coding coding;
    pixel_box light_buffer;
    point light_pixel; /* the size of one of its pixels on screen */

    /* All the frame's lights. */
    prepared_light *lights;
    pixel_box *light_boxes; /* the pixels of the light buffer that each may reach */
    strip_bins light_bins;
} prepared_frame;

/* It borrows the frame. Free it even if this fails. */
bool sconce_prepare(const sconce_frame *frame, const sconce_options *options,
                    prepared_frame *prepared, sconce_error *error);
void sconce_prepared_free(prepared_frame *prepared);

/* The point of the screen at which the light buffer's pixel (x, y) takes its light. */
static inline point light_point(const prepared_frame *prepared, int32_t x, int32_t y) {
    return (point){(x + 0.5) * prepared->light_pixel.x, (y + 0.5) * prepared->light_pixel.y};
}

/* The light buffer's pixels that have their centres in a light's quad, summed over the lights. */
int64_t sconce_count_fragments(const prepared_frame *prepared);

#endif
