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

    layer_gloss gloss; /* compose/layers.h sets it for a specular layer */

    /* The light buffer. A copy of this struct with another coding is as good as the original. */
    light_coding coding;
    pixel_box light_buffer;
    point light_pixel; /* the size of one of its pixels on screen */

    /* All the frame's lights. */
    prepared_light *lights;
    pixel_box *light_boxes; /* the pixels of the light buffer that each may reach */
    strip_bins light_bins;
    shape_store shapes;
    uint32_t light_only_layers; /* a bit for each, as in a light's skipped_layers */
    uint32_t blends;            /* bit b is set if a light has blend number b */
    edge_tree edges;            /* empty unless a light casts shadows */
} prepared_frame;

/* It borrows the frame. Every light that reaches any layer is on; compose/layers.h parts the
 * layers. Free it even if this fails. */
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
                                prepared->normals, prepared->gloss};
}

/* The frame's pixel that holds a point of the screen, along one axis. */
static inline int32_t frame_pixel(double at) {
    return (int32_t)(at + TIE_MARGIN);
}

static inline bool has_smaller_light_buffer(const prepared_frame *prepared) {
    return box_area(prepared->light_buffer) < box_area(frame_box(prepared->frame));
}

/* Whether some light has this blend. */
static inline bool has_blend(const prepared_frame *prepared, sconce_blend blend) {
    return prepared->blends >> blend & 1;
}

static inline bool all_lights_add(const prepared_frame *prepared) {
    return !(prepared->blends & ~(1U << SCONCE_BLEND_ADD));
}

/* Whether the light buffer may hold a value below 0 before its last light is in. */
static inline bool may_go_below_zero(const prepared_frame *prepared) {
    return !has_codes(&prepared->coding) && has_blend(prepared, SCONCE_BLEND_SUBTRACT);
}

/* Finds every edge that can hide the source from a box of the light buffer's pixels. */
blocker_search sconce_blockers_of(const prepared_frame *prepared, shadow_source source,
                                  pixel_box box);

/* The light buffer's pixels that have their centres in a light's quad, summed over the lights. */
int64_t sconce_count_fragments(const prepared_frame *prepared);

#endif
