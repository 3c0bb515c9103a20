#include "gpu/level.h"

#include "support/random.h"

#include <math.h>

enum { ACROSS = LEVEL_WIDTH / LEVEL_TILE, DOWN = LEVEL_HEIGHT / LEVEL_TILE };

static sconce_color random_color(uint64_t *seed, double least, double most) {
    const float r = random_float(seed, least, most), g = random_float(seed, least, most);
    return (sconce_color){r, g, random_float(seed, least, most)};
}

static sconce_vec2 random_place(uint64_t *seed) {
    const float x = random_float(seed, 0, LEVEL_WIDTH);
    return (sconce_vec2){x, random_float(seed, 0, LEVEL_HEIGHT)};
}

/* Four tiles of noise. */
static sconce_image random_atlas(uint64_t *seed, uint8_t *pixels, int32_t least_blue,
                                 int32_t least_alpha) {
    const int32_t least[4] = {40, 40, least_blue, least_alpha};
    for (int32_t i = 0; i < 4 * 4 * LEVEL_TILE * LEVEL_TILE; i++)
        pixels[i] = (uint8_t)random_int(seed, least[i % 4], least[i % 4] > 220 ? 255 : 220);
    return (sconce_image){pixels, 4 * LEVEL_TILE, LEVEL_TILE, 4 * 4 * LEVEL_TILE};
}

/* Brighter to one side and to the top, so that a turn or a flip shows. */
static sconce_image draw_glow(uint8_t *pixels) {
    for (int32_t y = 0; y < GLOW_SIDE; y++)
        for (int32_t x = 0; x < GLOW_SIDE; x++) {
            const double u = (2.0 * x + 1) / GLOW_SIDE - 1, v = (2.0 * y + 1) / GLOW_SIDE - 1;
            uint8_t *texel = pixels + 4 * (y * GLOW_SIDE + x);
            texel[0] = 255;
            texel[1] = (uint8_t)(225 + 30 * u);
            texel[2] = 230;
            texel[3] = (uint8_t)(fmax(1 - hypot(u, v), 0) * (200 + 110 * u - 80 * v));
        }
    return (sconce_image){pixels, GLOW_SIDE, GLOW_SIDE, 4 * GLOW_SIDE};
}

static sconce_quad random_quad(uint64_t *seed, const level *made, int32_t index) {
    const bool is_tile = index < ACROSS * DOWN;
    sconce_quad quad = sconce_quad_default(is_tile ? &made->tiles : &made->smoke);
    const int32_t row = index / ACROSS;
    quad.source = (sconce_rect){LEVEL_TILE * random_int(seed, 0, 3), 0, LEVEL_TILE, LEVEL_TILE};
    quad.position = (sconce_vec2){(float)(index % ACROSS * LEVEL_TILE), (float)(row * LEVEL_TILE)};
    quad.normals = made->kind == NORMAL_MAPS ? &made->normals : NULL;
    if (!is_tile) {
        quad.position = random_place(seed);
        quad.rotation = random_float(seed, 0, 360);
        quad.tint = random_color(seed, 0.5, 1);
        quad.opacity = random_float(seed, 0.5, 1);
    }
    return quad;
}

static void give_shape(uint64_t *seed, sconce_light *light) {
    static const char *const FALLOFFS[] = {"smoothstep(0.0, 1.0, 1.0 - d)",
                                           "pow(1.0 - d * d, 2.0) / (1.0 + p * d * d)"};
    light->falloff = FALLOFFS[random_int(seed, 0, 1)];
    light->rotation = random_float(seed, 0, 360);
    light->has_cone = one_in(seed, 3);
    light->cone = (sconce_cone){50, 110};
    if (one_in(seed, 3))
        light->stretch = (sconce_vec2){1.2F, 0.6F};
}

static sconce_light random_light(uint64_t *seed, const level *made) {
    sconce_light light = sconce_light_default();
    light.position = random_place(seed);
    light.radius = random_float(seed, 12, 50) + (made->kind == SHADOWS ? 25.0F : 0);
    light.color = random_color(seed, 0.2, 1);
    light.intensity = random_float(seed, 0.7, 2) * (made->frame.light_buffer.scale > 1 ? 1 : 0.5F);
    light.attenuation = random_float(seed, 0.6, 3);
    if (made->kind == FORMULAS)
        give_shape(seed, &light);
    if (made->kind == IMAGES) {
        light.image = &made->glow;
        light.rotation = random_float(seed, 0, 360);
    }
    if (made->kind == NORMAL_MAPS)
        light.height = random_float(seed, 8, 30);
    if (made->kind == SHADOWS && !one_in(seed, 3))
        light.shadow = one_in(seed, 4) ? 0.75F : 1;
    return light;
}

static void add_occluders(uint64_t *seed, level *made) {
    made->frame.occluders = made->occluders;
    made->frame.occluder_count = LEVEL_OCCLUDERS;
    for (int32_t i = 0; i < LEVEL_OCCLUDERS; i++) {
        const float side = random_float(seed, 6, 16);
        made->corners[i][0] = (sconce_vec2){0, 0};
        made->corners[i][1] = (sconce_vec2){side, 2};
        made->corners[i][2] = (sconce_vec2){3, side};
        made->occluders[i] = (sconce_occluder){i % 2 ? SCONCE_SHAPE_POLYGON : SCONCE_SHAPE_RECT,
                                               {0, 0, side, 9},
                                               made->corners[i],
                                               3,
                                               random_place(seed),
                                               .faces = SCONCE_FACES_BACK};
    }
}

/* Patches of noise on black: props, a row of panels, or windows. */
static sconce_image random_patches(uint64_t *seed, uint8_t *pixels, int32_t which) {
    for (int32_t i = 0; i < 4 * LEVEL_WIDTH * LEVEL_HEIGHT; i++) {
        const int32_t x = i / 4 % LEVEL_WIDTH, y = i / 4 / LEVEL_WIDTH;
        const bool is_painted[] = {(x / 12 + y / 10) % 3 == 0,
                                   y >= LEVEL_HEIGHT - 20 && x % 20 < 14,
                                   x % 50 < 8 && y % 40 < 10};
        pixels[i] = (uint8_t)(is_painted[which] ? random_int(seed, 30, 110) : 0);
    }
    return (sconce_image){pixels, LEVEL_WIDTH, LEVEL_HEIGHT, 4 * LEVEL_WIDTH};
}

static void add_layers(uint64_t *seed, level *made) {
    sconce_frame *frame = &made->frame;
    for (int32_t i = 0; i < 3; i++)
        made->pictures[i] = random_patches(seed, made->picture_pixels[i], i);
    frame->ambient = random_color(seed, 0.4, 0.6);
    made->layers[0] = (sconce_layer){"props", &made->pictures[0], .ambient = frame->ambient};
    made->layers[1] = (sconce_layer){"hud", &made->pictures[1], .ambient = {0.7F, 0.7F, 0.7F}};
    frame->layers = made->layers;
    frame->layer_count = 2;
    frame->emissive = &made->pictures[2];
}

/* The first light becomes a sun that darkens the level for the lamps. */
static void vary_lights(uint64_t *seed, level *made) {
    static const sconce_blend BLENDS[] = {SCONCE_BLEND_ADD, SCONCE_BLEND_MIX, SCONCE_BLEND_ADD,
                                          SCONCE_BLEND_SUBTRACT};
    sconce_light *sun = &made->lights[0];
    *sun = sconce_light_default();
    sun->direction = (sconce_vec2){1, random_float(seed, -1, 1)};
    sun->color = random_color(seed, 0.15, 0.3);
    sun->blend = one_in(seed, 2) ? SCONCE_BLEND_MIX : SCONCE_BLEND_SUBTRACT;
    sun->opacity = 0.8F;
    sun->shadow = 1;
    sun->shadow_length = 30;
    sun->skipped_layers = 1 << HUD_LAYER;
    for (size_t i = 1; i < made->frame.light_count; i++) {
        sconce_light *lamp = &made->lights[i];
        lamp->radius += 15;
        lamp->blend = BLENDS[i % 4];
        lamp->intensity /= lamp->blend == SCONCE_BLEND_SUBTRACT ? 3 : 1;
        lamp->skipped_layers = 1U << HUD_LAYER | (uint32_t)one_in(seed, 3) << PROPS_LAYER;
    }
}

void make_level(uint64_t seed, level_kind kind, level *made) {
    sconce_frame *frame = &made->frame;
    made->kind = kind;
    *frame = sconce_frame_default(LEVEL_WIDTH, LEVEL_HEIGHT);
    frame->ambient = random_color(&seed, 0.05, 0.25);
    if (kind != ROUND_LIGHTS && one_in(&seed, 2))
        frame->light_buffer.scale = 1;
    if (kind == SMALL_BUFFER)
        frame->light_buffer.size = (sconce_size){LEVEL_WIDTH / 2, LEVEL_HEIGHT / 2};
    made->tiles = random_atlas(&seed, made->atlases[0], 40, 255);
    made->smoke = random_atlas(&seed, made->atlases[1], 40, 40);
    made->normals = random_atlas(&seed, made->atlases[2], 225, 255);
    made->glow = draw_glow(made->glow_pixels);
    frame->quads = made->quads;
    frame->quad_count = LEVEL_QUADS;
    for (int32_t i = 0; i < LEVEL_QUADS; i++)
        made->quads[i] = random_quad(&seed, made, i);
    frame->lights = made->lights;
    frame->light_count = (size_t)random_int(&seed, 7, kind == ROUND_LIGHTS ? LEVEL_LIGHTS : 9);
    for (size_t i = 0; i < frame->light_count; i++)
        made->lights[i] = random_light(&seed, made);
    if (kind == SHADOWS || kind == LAYERS)
        add_occluders(&seed, made);
    if (kind == LAYERS) {
        add_layers(&seed, made);
        vary_lights(&seed, made);
    }
    if (one_in(&seed, 2)) {
        frame->camera.position = frame->camera.offset =
            (sconce_vec2){LEVEL_WIDTH / 2.0F, LEVEL_HEIGHT / 2.0F};
        frame->camera.zoom = random_float(&seed, 0.8, 1.1);
        frame->camera.rotation = random_float(&seed, -10, 10);
    }
}

const char *level_kind_name(level_kind kind) {
    static const char *const NAMES[] = {"round lights", "formulas",       "images", "normal maps",
                                        "shadows",      "a small buffer", "layers"};
    return NAMES[__builtin_ctz(kind)];
}
