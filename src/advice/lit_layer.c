#include "advice/lit_layer.h"

#include "banding/lone_layer.h"
#include "core/layers.h"
#include "core/light_place.h"
#include "core/memory.h"

#include <string.h>

/* A capture may be so many codes from the model by rounding, and two codes of its light buffer. */
enum { NEAR_CODES = 8 };

/* An engine's shadow may lie so many pixels from ours. */
enum { SHADOW_SLACK = 2 };

static void take_frame(size_t number, lit_layer *layer) {
    const sconce_frame *whole = &layer->whole->frame;
    for (size_t i = 0; i < whole->light_count; i++) {
        sconce_light *light = &layer->lights[i];
        *light = whole->lights[i];
        if (!reaches_layer(light, number))
            switch_off_given(light);
        light->skipped_layers = 0;
    }
    layer->frame = *whole;
    layer->frame.lights = layer->lights;
    layer->frame.ambient = layer_ambient(whole, number);
    layer->frame.diffuse = &layer->art;
    layer->frame.layer_count = 0;
    layer->frame.emissive = NULL;
}

/* Returns whether a quarter of the layer's pixels or more show it alone. */
static bool take_art(size_t number, lit_layer *layer) {
    const sconce_frame *whole = &layer->whole->frame;
    int64_t all = 0, alone = 0;
    for (int32_t y = 0; y < whole->height; y++)
        for (int32_t x = 0; x < whole->width; x++) {
            if (!has_art_at(layer->whole, number, x, y))
                continue;
            memcpy(sconce_image_at(&layer->art, x, y),
                   sconce_image_at(layer_diffuse(whole, number), x, y), 4);
            all++;
            alone += sconce_layer_alone_at(whole, whole->diffuse, x, y) == number;
        }
    return 4 * alone >= all;
}

static int32_t far_codes(const sconce_light_buffer *buffer) {
    const light_coding coding = sconce_light_coding(buffer);
    const double code = has_codes(&coding) ? 255 * coding.scale / coding.largest[0] : 0;
    return NEAR_CODES + (int32_t)lesser(2 * code, 255);
}

static void find_zones(size_t number, lit_layer *layer) {
    const sconce_frame *whole = &layer->whole->frame;
    const int32_t allowed = far_codes(&whole->light_buffer);
    uint8_t *zone = layer->zones;
    for (int32_t y = 0; y < whole->height; y++)
        for (int32_t x = 0; x < whole->width; x++, zone++) {
            if (!has_art_at(layer->whole, number, x, y) ||
                (layer->shown != &layer->model &&
                 sconce_layer_alone_at(whole, whole->diffuse, x, y) != number))
                continue;
            const int32_t off = codes_between(sconce_image_at(layer->shown, x, y),
                                              sconce_image_at(&layer->model, x, y));
            *zone = off > allowed ? ZONE_FAR : ZONE_OPEN;
        }
}

static void mark_penumbra_near(lit_layer *layer, int32_t x, int32_t y) {
    const pixel_box box = box_overlap(
        (pixel_box){x - SHADOW_SLACK, y - SHADOW_SLACK, x + SHADOW_SLACK + 1, y + SHADOW_SLACK + 1},
        frame_box(&layer->frame));
    for (int32_t row = box.top; row < box.bottom; row++)
        for (int32_t column = box.left; column < box.right; column++) {
            uint8_t *zone = &layer->zones[row * layer->frame.width + column];
            *zone = *zone == ZONE_NONE ? ZONE_NONE : ZONE_PENUMBRA;
        }
}

/* The penumbra is where hard shadows would give another picture. */
static bool find_penumbra(lit_layer *layer, sconce_error *error) {
    sconce_frame hard = layer->frame;
    bool has_blur = false;
    for (size_t i = 0; i < hard.light_count; i++)
        has_blur |= hard.lights[i].shadow > 0 && hard.lights[i].shadow_blur > 0;
    if (!has_blur)
        return true;
    sconce_light *lights = sconce_allocate(hard.light_count, sizeof *lights, error);
    for (size_t i = 0; lights && i < hard.light_count; i++) {
        lights[i] = hard.lights[i];
        lights[i].shadow_blur = 0;
    }
    hard.lights = lights;
    sconce_image picture = {0};
    const bool drawn =
        lights && sconce_image_create(hard.width, hard.height, &picture, error) &&
        sconce_render(&hard, &layer->whole->options, SCONCE_STAGE_FINAL, &picture, error);
    for (int32_t y = 0; drawn && y < hard.height; y++)
        for (int32_t x = 0; x < hard.width; x++)
            if (codes_between(sconce_image_at(&picture, x, y),
                              sconce_image_at(&layer->model, x, y)))
                mark_penumbra_near(layer, x, y);
    sconce_image_free(&picture);
    free(lights);
    return drawn;
}

bool sconce_lit_layer_create(const game_frame *whole, size_t number, const sconce_image *capture,
                             lit_layer *layer, sconce_error *error) {
    const int32_t width = whole->frame.width, height = whole->frame.height;
    *layer = (lit_layer){
        .whole = whole,
        .lights = sconce_allocate(whole->frame.light_count, sizeof *layer->lights, error),
        .zones = sconce_allocate((size_t)width, (size_t)height, error)};
    if (!layer->lights || !layer->zones ||
        !sconce_image_create(width, height, &layer->art, error) ||
        !sconce_image_create(width, height, &layer->model, error))
        return false;
    take_frame(number, layer);
    layer->shown = take_art(number, layer) && capture ? capture : &layer->model;
    if (!sconce_render(&layer->frame, &whole->options, SCONCE_STAGE_FINAL, &layer->model, error))
        return false;
    find_zones(number, layer);
    if (!find_penumbra(layer, error))
        return false;
    for (int32_t i = 0; i < width * height; i++)
        layer->pixels_in[layer->zones[i]]++;
    return true;
}

void sconce_lit_layer_free(lit_layer *layer) {
    free(layer->lights);
    free(layer->zones);
    sconce_image_free(&layer->art);
    sconce_image_free(&layer->model);
}

/* No step shows on black, so that takes the other pixels out. `to` may be `from`. */
static void keep_open(const lit_layer *layer, const sconce_image *from, const sconce_image *to) {
    const uint8_t *here = layer->zones;
    for (int32_t y = 0; y < to->height; y++)
        for (int32_t x = 0; x < to->width; x++, here++)
            for (int32_t c = 0; c < 3; c++)
                sconce_image_at(to, x, y)[c] =
                    *here == ZONE_OPEN ? sconce_image_at(from, x, y)[c] : 0;
}

static band_measure count_in_the_open(const lit_layer *layer, const sconce_capture_banding *figures,
                                      uint8_t *marks) {
    band_measure found = {figures->max_step, figures->largest_step, .light = figures->light};
    for (int32_t i = 0; i < layer->frame.width * layer->frame.height; i++) {
        const uint8_t mark = layer->zones[i] == ZONE_OPEN ? figures->marks[i] : 0;
        found.edges += (mark & SCONCE_MARK_EDGE) != 0;
        found.image_edges += (mark & MARK_IMAGE_EDGE) != 0;
        if (marks)
            marks[i] |= mark & (SCONCE_MARK_EDGE | SCONCE_MARK_BAND);
    }
    return found;
}

bool sconce_measure_open_light(const lit_layer *layer, const sconce_frame *lit,
                               const sconce_image *picture, uint8_t *marks, band_measure *found,
                               sconce_error *error) {
    *found = (band_measure){.light = -1};
    if (layer->pixels_in[ZONE_OPEN] == 0)
        return true;
    const sconce_options *options = &layer->whole->options;
    sconce_image art = {0}, shown = {0};
    sconce_capture_banding *figures = NULL;
    if (sconce_image_create(lit->width, lit->height, &art, error) &&
        sconce_image_create(lit->width, lit->height, &shown, error) &&
        (picture || sconce_render(lit, options, SCONCE_STAGE_FINAL, &shown, error))) {
        keep_open(layer, &layer->art, &art);
        keep_open(layer, picture ? picture : &shown, &shown);
        sconce_frame smooth = *lit;
        smooth.diffuse = &art;
        /* The blocks of a small buffer would else be part of the ideal light, and never count. */
        smooth.light_buffer.filter = SCONCE_FILTER_LINEAR;
        figures = sconce_find_bands_in(&smooth, options, &shown, error);
    }
    const bool measured = figures != NULL;
    if (measured)
        *found = count_in_the_open(layer, figures, marks);
    sconce_capture_banding_free(figures);
    sconce_image_free(&art);
    sconce_image_free(&shown);
    return measured;
}
