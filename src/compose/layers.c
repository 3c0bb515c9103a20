#include "compose/layers.h"

#include "core/memory.h"
#include "light/factors/table.h"

static bool all_lights_reach_all_layers(const sconce_frame *frame) {
    for (size_t i = 0; i < frame->light_count; i++)
        if (frame->lights[i].skipped_layers)
            return false;
    return true;
}

/* Only what messages say about a light is left. */
static sconce_light switched_off(const sconce_light *light) {
    sconce_light off = sconce_light_default();
    off.name = light->name;
    off.position = light->position;
    return off;
}

static bool choose_lights(const prepared_frame *whole, size_t number, frame_layer *layer,
                          sconce_error *error) {
    const size_t count = whole->frame->light_count;
    prepared_frame *own = &layer->prepared;
    layer->frame.lights = layer->own_lights =
        sconce_allocate_raw(count, sizeof *layer->own_lights, error);
    if (!layer->own_lights)
        return false;
    own->lights = sconce_allocate_vectors(count, sizeof *own->lights, error);
    own->light_boxes = sconce_allocate(count, sizeof *own->light_boxes, error);
    own->light_bins = (strip_bins){0};
    if (!own->lights || !own->light_boxes)
        return false;
    own->blends = 0;
    for (size_t i = 0; i < count; i++) {
        const sconce_light *given = &whole->frame->lights[i];
        own->lights[i] = whole->lights[i];
        if (!reaches_layer(given, number)) {
            layer->own_lights[i] = switched_off(given);
            switch_off(&own->lights[i]);
            continue;
        }
        layer->own_lights[i] = *given;
        layer->own_lights[i].skipped_layers = 0;
        own->light_boxes[i] = whole->light_boxes[i];
        own->blends |= 1U << blend_of_light(&own->lights[i], own->coding.blend);
    }
    return sconce_bins_fill(&own->light_bins, own->light_boxes, count, own->light_buffer.bottom,
                            error);
}

static void take_surface(const sconce_layer *given, frame_layer *layer) {
    layer->frame.diffuse = given->diffuse;
    layer->frame.ambient = given->ambient;
    layer->light_only = given->light_only;
}

void sconce_view_layer(const prepared_frame *whole, size_t number, frame_layer *layer) {
    const sconce_frame *frame = whole->frame;
    *layer = (frame_layer){*frame, *whole, .name = sconce_layer_name(frame, number)};
    layer->prepared.frame = &layer->frame;
    layer->frame.layers = NULL;
    layer->frame.layer_count = 0;
    layer->frame.emissive = NULL;
    if (number > 0)
        take_surface(&frame->layers[number - 1], layer);
    layer->prepared.gloss = gloss_of_layer(frame, number);
    layer->prepared.light_only_layers = layer->light_only;
}

bool sconce_take_layer(const prepared_frame *whole, size_t number, frame_layer *layer,
                       sconce_error *error) {
    sconce_view_layer(whole, number, layer);
    return all_lights_reach_all_layers(whole->frame) || choose_lights(whole, number, layer, error);
}

void sconce_layer_free(frame_layer *layer) {
    if (!layer->own_lights)
        return;
    free(layer->own_lights);
    sconce_free_vectors(layer->prepared.lights);
    free(layer->prepared.light_boxes);
    sconce_bins_free(&layer->prepared.light_bins);
    layer->own_lights = NULL;
}

bool sconce_part_layers(const prepared_frame *whole, layer_stack *stack, sconce_error *error) {
    const size_t count = whole->frame->layer_count + 1;
    *stack = (layer_stack){whole, sconce_allocate(count, sizeof *stack->layers, error), 0};
    if (!stack->layers)
        return false;
    while (stack->count < count) {
        const size_t number = stack->count++;
        if (!sconce_take_layer(whole, number, &stack->layers[number], error))
            return false;
    }
    return true;
}

void sconce_layer_stack_free(layer_stack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        sconce_layer_free(&stack->layers[i]);
    free(stack->layers);
    *stack = (layer_stack){0};
}
