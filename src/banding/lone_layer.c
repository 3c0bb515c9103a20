#include "banding/lone_layer.h"

#include "core/error.h"
#include "core/layers.h"
#include "raster/canvas.h"

enum { NO_LAYER = SCONCE_MAX_LAYERS };

static uint32_t pixel_of(const sconce_image *picture, int32_t x, int32_t y) {
    return load_word(sconce_image_at(picture, 0, y), x);
}

size_t sconce_layer_alone_at(const sconce_frame *frame, const sconce_image *main_art, int32_t x,
                             int32_t y) {
    if (frame->emissive && pixel_of(frame->emissive, x, y) & ~OPAQUE)
        return NO_LAYER;
    size_t found = pixel_of(main_art, x, y) & ~OPAQUE ? 0 : NO_LAYER;
    for (size_t i = 0; i < frame->layer_count; i++) {
        const sconce_layer *layer = &frame->layers[i];
        if (!(pixel_of(layer->diffuse, x, y) & (layer->light_only ? OPAQUE : ~OPAQUE)))
            continue;
        if (layer->light_only || found != NO_LAYER)
            return NO_LAYER;
        found = i + 1;
    }
    return found;
}

static size_t largest_lit_layer(const sconce_frame *frame, const int64_t pixels[NO_LAYER + 1]) {
    uint32_t lit = 0;
    for (size_t i = 0; i < frame->light_count; i++)
        lit |= layers_reached_by(frame, &frame->lights[i]);
    size_t largest = lit ? (size_t)__builtin_ctz(lit) : 0;
    for (size_t layer = largest; layer <= frame->layer_count; layer++)
        if (lit >> layer & 1 && pixels[layer] > pixels[largest])
            largest = layer;
    return largest;
}

/* lone->art holds main's art, and comes to hold the layer's. */
static void keep_its_pixels(const sconce_frame *frame, const sconce_image *capture,
                            const lone_layer *lone) {
    const sconce_image *art = lone->number ? layer_diffuse(frame, lone->number) : &lone->art;
    for (int32_t y = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++) {
            const uint32_t kept =
                sconce_layer_alone_at(frame, &lone->art, x, y) == lone->number ? ~0U : 0;
            store_word(sconce_image_at(&lone->art, 0, y), x, pixel_of(art, x, y) & kept);
            store_word(sconce_image_at(&lone->capture, 0, y), x, pixel_of(capture, x, y) & kept);
        }
}

bool sconce_single_out_layer(const sconce_frame *frame, const sconce_options *options, size_t layer,
                             const sconce_image *capture, lone_layer *lone, sconce_error *error) {
    *lone = (lone_layer){0};
    if (!sconce_image_create(frame->width, frame->height, &lone->art, error) ||
        !sconce_image_create(frame->width, frame->height, &lone->capture, error) ||
        !sconce_render(frame, options, SCONCE_STAGE_DIFFUSE, &lone->art, error))
        return false;
    int64_t pixels[NO_LAYER + 1] = {0};
    for (int32_t y = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++)
            pixels[sconce_layer_alone_at(frame, &lone->art, x, y)]++;
    lone->number = layer == LARGEST_LIT_LAYER ? largest_lit_layer(frame, pixels) : layer;
    if (pixels[lone->number] == 0)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "no pixel shows the layer \"%s\" alone, so the capture cannot tell its bands; "
                    "measure the scene without the capture",
                    sconce_layer_name(frame, lone->number));
    keep_its_pixels(frame, capture, lone);
    return true;
}

void sconce_lone_layer_free(lone_layer *lone) {
    sconce_image_free(&lone->art);
    sconce_image_free(&lone->capture);
}
