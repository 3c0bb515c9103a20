#include "support/random_layers.h"

#include "support/random.h"

#include <string.h>

/* Often 0 or 1. */
static float random_share(uint64_t *seed) {
    return one_in(seed, 2) ? (float)random_int(seed, 0, 4) / 4 : random_float(seed, 0, 1);
}

void add_random_blends(uint64_t seed, const sconce_frame *frame, sconce_light *lights) {
    /* Where few lights differ, those that add come in runs long enough for the short cuts. */
    const int32_t rarity = one_in(&seed, 2) ? 1 : 4;
    for (sconce_light *light = lights; light < lights + frame->light_count; light++) {
        light->has_blend = !frame->light_buffer.dither && one_in(&seed, rarity);
        if (light->has_blend)
            light->blend = (sconce_blend)random_int(&seed, 0, SCONCE_BLEND_MIX);
        if (one_in(&seed, 3))
            light->opacity = random_share(&seed);
        if (one_in(&seed, 2))
            light->shadow_opacity = random_share(&seed);
    }
}

static void paint_patch(uint64_t *seed, const sconce_image *picture, sconce_rect patch) {
    /* A patch may have only colour, or only alpha, so that each alone decides whether it counts. */
    const uint32_t masks[] = {UINT32_MAX, UINT32_MAX, 0xffffff, 0xff000000, 0xff000100};
    const uint32_t mask = masks[random_int(seed, 0, 4)];
    for (int32_t y = patch.y; y < patch.y + patch.height; y++)
        for (int32_t x = patch.x; x < patch.x + patch.width; x++) {
            const uint32_t pixel = (uint32_t)random_bits(seed) & mask;
            memcpy(sconce_image_at(picture, x, y), &pixel, sizeof pixel);
        }
}

/* Empty but for a few patches, from one pixel to the whole frame. */
static const sconce_image *random_picture(uint64_t *seed, const sconce_frame *frame, size_t slot,
                                          random_layers *made) {
    sconce_image *picture = &made->pictures[slot];
    *picture =
        (sconce_image){made->bytes[slot], frame->width, frame->height, 4 * (size_t)frame->width};
    memset(picture->pixels, 0, picture->stride * (size_t)picture->height);
    if (one_in(seed, 4))
        paint_patch(seed, picture, (sconce_rect){0, 0, frame->width, frame->height});
    for (int32_t left = random_int(seed, 0, 5); left > 0; left--) {
        const bool is_speck = one_in(seed, 3);
        sconce_rect patch;
        patch.width = is_speck ? 1 : random_int(seed, 1, (frame->width + 2) / 3);
        patch.height = is_speck ? 1 : random_int(seed, 1, frame->height);
        patch.x = random_int(seed, 0, frame->width - patch.width);
        patch.y = random_int(seed, 0, frame->height - patch.height);
        paint_patch(seed, picture, patch);
    }
    return picture;
}

static sconce_layer random_layer(uint64_t *seed, const sconce_frame *frame, size_t slot,
                                 random_layers *made) {
    static const char *const names[RANDOM_LAYERS] = {"first", "second", "third"};
    sconce_layer layer = {names[slot], .diffuse = random_picture(seed, frame, slot, made)};
    layer.ambient.r = random_share(seed);
    layer.ambient.g = random_share(seed);
    layer.ambient.b = 3 * random_share(seed);
    layer.light_only = one_in(seed, 3);
    layer.specular = one_in(seed, 4);
    layer.shininess = random_share(seed);
    layer.shininess_map = one_in(seed, 2) ? layer.diffuse : NULL;
    return layer;
}

void add_random_layers(uint64_t seed, sconce_frame *frame, sconce_light *lights,
                       random_layers *made) {
    seed = ~seed;
    frame->layers = made->layers;
    frame->layer_count = (size_t)random_int(&seed, 0, RANDOM_LAYERS);
    for (size_t i = 0; i < frame->layer_count; i++)
        made->layers[i] = random_layer(&seed, frame, i, made);
    if (one_in(&seed, 2))
        frame->diffuse = random_picture(&seed, frame, RANDOM_LAYERS, made);
    if (one_in(&seed, 2))
        frame->emissive = random_picture(&seed, frame, RANDOM_LAYERS + 1, made);
    frame->linear_light |= one_in(&seed, 6);
    frame->gamma = one_in(&seed, 2) ? random_float(&seed, 1, 4) : 0;
    for (size_t i = 0; i < frame->light_count; i++)
        lights[i].skipped_layers = one_in(&seed, 2) ? (uint32_t)random_bits(&seed) : 0;
}
