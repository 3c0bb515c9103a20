/* A frame that has been checked, placed on screen, culled and binned. Whatever reads one need not
 * check a limit or place a light again. */
#ifndef SCONCE_PREPARE_PREPARED_H
#define SCONCE_PREPARE_PREPARED_H

#include "core/coding.h"
#include "light/surroundings.h"
#include "prepare/bins.h"
#include "prepare/quad.h"
#include "prepare/shapes.h"

#include <sconce/render.h>

typedef struct prepared_frame {
    const sconce_frame *frame;
    view eye;

    /* The frame's quads, unless ready buffers replace all that they would draw. A flat one is left
     * zeroed. */
    size_t quad_count;
    prepared_quad *quads;
    pixel_box *quad_boxes; /* the pixels that each may touch */
    strip_bins quad_bins;

    /* The normal buffer. One that the quads draw has no pixels until sconce_draw_normals. */
    bool has_normals;
    sconce_image normals;

    /* The light buffer. A copy of this struct with another coding is as good as the original. */
    light_coding coding;
    pixel_box light_buffer;
    point light_pixel; /* the size of one of its pixels on screen */

    /* All the frame's lights. */
    prepared_light *lights;
    pixel_box *light_boxes; /* the pixels of the light buffer that each may reach */
    strip_bins light_bins;
    shape_store shapes;
    edge_tree edges; /* empty unless a light casts shadows */
} prepared_frame;

/* It borrows the frame. Free it even if this fails. */
bool sconce_prepare(const sconce_frame *frame, const sconce_options *options,
                    prepared_frame *prepared, sconce_error *error);
void sconce_prepared_free(prepared_frame *prepared);

/* Places a light of the frame on screen, with `prepared`'s camera and edges, and adds its shape to
 * that frame's store. It checks the light too, and a message starts with a field's name. */
bool sconce_place_light(prepared_frame *prepared, const sconce_light *light, prepared_light *placed,
                        sconce_error *error);

/* The point of the screen at which the light buffer's pixel (x, y) takes its light. */
static inline point light_point(const prepared_frame *prepared, int32_t x, int32_t y) {
    return centre_of_pixel(prepared->light_pixel, x, y);
}

/* If the quads draw the normal buffer, it is in these only after sconce_draw_normals. */
static inline light_surroundings surroundings_of(const prepared_frame *prepared) {
    return (light_surroundings){prepared->eye, prepared->light_pixel, &prepared->edges,
                                prepared->normals};
}

/* The frame's pixel that holds a point of the screen, along one axis. */
static inline int32_t frame_pixel(double at) {
    return (int32_t)(at + TIE_MARGIN);
}

static inline bool has_smaller_light_buffer(const prepared_frame *prepared) {
    return box_area(prepared->light_buffer) < box_area(frame_box(prepared->frame));
}

/* Holds every edge that can hide the source from a box of the light buffer's pixels. */
world_box sconce_shadow_reach(const prepared_frame *prepared, shadow_source source, pixel_box box);

/* The light buffer's pixels that have their centres in a light's quad, summed over the lights. */
int64_t sconce_count_fragments(const prepared_frame *prepared);

#endif
