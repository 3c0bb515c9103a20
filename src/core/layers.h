/* A frame's layers, by number: main is 0, and layer k is frame->layers[k - 1]. A set of them has a
 * bit for each. */
#ifndef SCONCE_CORE_LAYERS_H
#define SCONCE_CORE_LAYERS_H

#include <sconce/frame.h>

_Static_assert(SCONCE_MAX_LAYERS <= 32, "a set of layers is 32 bits");

/* Whether its picture is more than one diffuse buffer times one light buffer. */
static inline bool is_layered(const sconce_frame *frame) {
    return frame->layer_count > 0 || frame->emissive;
}

/* NULL for a main layer that the quads draw. */
static inline const sconce_image *layer_diffuse(const sconce_frame *frame, size_t layer) {
    return layer == 0 ? frame->diffuse : frame->layers[layer - 1].diffuse;
}

static inline sconce_color layer_ambient(const sconce_frame *frame, size_t layer) {
    return layer == 0 ? frame->ambient : frame->layers[layer - 1].ambient;
}

static inline bool reaches_layer(const sconce_light *light, size_t layer) {
    return !(light->skipped_layers >> layer & 1);
}

static inline uint32_t layers_reached_by(const sconce_frame *frame, const sconce_light *light) {
    return ~light->skipped_layers & UINT32_MAX >> (31 - frame->layer_count);
}

static inline uint32_t light_only_layers_of(const sconce_frame *frame) {
    uint32_t layers = 0;
    for (size_t i = 0; i < frame->layer_count; i++)
        layers |= (uint32_t)frame->layers[i].light_only << (i + 1);
    return layers;
}

static inline int32_t count_layers(uint32_t layers) {
    return layers == 1 ? 1 : __builtin_popcount(layers); /* the usual case needs no call */
}

/* Checks the layers, the emissive picture and the gamma. The frame's size has been checked. */
bool sconce_check_layers(const sconce_frame *frame, sconce_error *error);

/* Refuses a number that is no layer's. */
bool sconce_check_layer_number(const sconce_frame *frame, size_t layer, sconce_error *error);

#endif
