/* A frame, parted into its layers. Each layer is a plain frame: one diffuse buffer, one ambient,
 * and the lights that reach it. So whatever takes a frame takes a layer, and need not know that
 * there are others. */
#ifndef SCONCE_COMPOSE_LAYERS_H
#define SCONCE_COMPOSE_LAYERS_H

#include "core/layers.h"
#include "prepare/prepared.h"

static inline layer_gloss gloss_of_layer(const sconce_frame *frame, size_t number) {
    const sconce_layer *given = number ? &frame->layers[number - 1] : NULL;
    if (!given || !given->specular)
        return (layer_gloss){0};
    return (layer_gloss){true, given->shininess,
                         given->shininess_map ? *given->shininess_map : (sconce_image){0}};
}

typedef struct frame_layer {
    /* It has all the frame's lights under their own indices, and those that miss it are off. */
    sconce_frame frame;
    /* That frame, with the layer's gloss. It borrows from the whole, so never free it. */
    prepared_frame prepared;
    const char *name;
    bool light_only;          /* if so, each of its lights has HAS_WEIGHT */
    sconce_light *own_lights; /* NULL if it shares the frame's, because they reach every layer */
} frame_layer;

typedef struct layer_stack {
    const prepared_frame *whole;
    frame_layer *layers; /* main, and then the others in their order */
    size_t count;
} layer_stack;

/* It borrows `whole`. The layers share the normal buffer that it has now, so call
 * sconce_draw_normals first. Free the stack even if this fails. */
bool sconce_part_layers(const prepared_frame *whole, layer_stack *stack, sconce_error *error);
void sconce_layer_stack_free(layer_stack *stack);

/* The same for one layer, which must not move afterwards. Free it even if this fails. */
bool sconce_take_layer(const prepared_frame *whole, size_t number, frame_layer *layer,
                       sconce_error *error);
void sconce_layer_free(frame_layer *layer);

/* A layer that needs no memory of its own, for work on a few pixels. The lights that miss it are
 * still on, so the caller leaves them out with reaches_layer. */
void sconce_view_layer(const prepared_frame *whole, size_t number, frame_layer *layer);

#endif
