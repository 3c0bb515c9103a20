#include "verify/seeded_scene.h"

#include "gles/context.h"
#include "gles/draw.h"
#include "support/random.h"

#include <math.h>

static sconce_color random_color(uint64_t *seed, double least, double most) {
    const float r = random_float(seed, least, most), g = random_float(seed, least, most);
    return (sconce_color){r, g, random_float(seed, least, most)};
}

/* Often on whole pixels, as games place things. */
static sconce_vec2 random_place(uint64_t *seed) {
    const float x = random_float(seed, -10, WIDTH + 10), y = random_float(seed, -10, HEIGHT + 10);
    return one_in(seed, 3) ? (sconce_vec2){floorf(x), floorf(y)} : (sconce_vec2){x, y};
}

static void make_images(uint64_t *seed, scene *made) {
    made->tiles = new_image(4 * TILE, TILE, 0);
    made->normals = new_image(4 * TILE, TILE, 0);
    made->glow = new_image(32, 32, 0);
    for (size_t i = 0; i < made->tiles.stride * TILE; i++) {
        const bool opaque = i % 4 == 3 && i / 4 % (4 * TILE) < 3 * TILE;
        made->tiles.pixels[i] = (uint8_t)(opaque ? 255 : random_int(seed, 20, 240));
        made->normals.pixels[i] =
            (uint8_t)random_int(seed, i % 4 < 2 ? 60 : 200, i % 4 < 2 ? 200 : 255);
    }
    for (int32_t y = 0; y < 32; y++)
        for (int32_t x = 0; x < 32; x++) {
            const double alpha = fmax(1 - hypot(x - 15.5, y - 15.5) / 16, 0) * (x % 8 ? 255 : 60);
            memcpy(sconce_image_at(&made->glow, x, y),
                   (uint8_t[]){255, (uint8_t)(120 + 4 * y), (uint8_t)random_int(seed, 100, 255),
                               (uint8_t)alpha},
                   4);
        }
}

static sconce_quad random_quad(uint64_t *seed, const scene *made, int32_t index, bool mapped) {
    const int32_t across = WIDTH / TILE, row = index / across;
    sconce_quad quad = sconce_quad_default(&made->tiles);
    quad.source = (sconce_rect){TILE * random_int(seed, 0, 3), 0, TILE, TILE};
    quad.position = (sconce_vec2){(float)(index % across * TILE), (float)(row * TILE)};
    quad.flips = (uint32_t)random_int(seed, 0, 7);
    quad.normals = mapped && !one_in(seed, 4) ? &made->normals : NULL;
    if (row * TILE >= HEIGHT) {
        quad.position = random_place(seed);
        quad.rotation = one_in(seed, 2) ? 0 : random_float(seed, 0, 360);
        quad.scale.x = quad.scale.y = one_in(seed, 2) ? 1 : random_float(seed, 0.5, 3);
        quad.tint = random_color(seed, 0.5, 1);
        quad.opacity = one_in(seed, 2) ? 1 : random_float(seed, 0.3, 1);
    }
    return quad;
}

static void add_shape(uint64_t *seed, const scene *made, sconce_light *light) {
    static const char *const formulas[] = {
        "smoothstep(0.0, 1.0, 1.0 - d)",       "pow(1.0 - d*d, 2.0) / (1.0 + p*d*d)",
        "floor((1.0 - d) * 4.0) / 4.0",        "exp(-3.0 * d) * (0.7 + 0.3 * cos(angle * 5.0))",
        "n_dot_l * saturate(1.0 - d*d - h*h)", "mix(1.0, 0.1, sqrt(d)) * step(0.2, d)"};
    light->rotation = one_in(seed, 2) ? 0 : random_float(seed, 0, 360);
    if (one_in(seed, 3))
        light->falloff = formulas[random_int(seed, 0, LENGTH(formulas) - 1)];
    if (one_in(seed, 3)) {
        light->image = &made->glow;
        light->source = one_in(seed, 3) ? (sconce_rect){4, 6, 20, 17} : (sconce_rect){0};
        light->filter = one_in(seed, 3) ? SCONCE_FILTER_NEAREST : SCONCE_FILTER_LINEAR;
    }
    if (one_in(seed, 3))
        light->stretch = (sconce_vec2){1, random_float(seed, 0.2, 2)};
    light->has_cone = one_in(seed, 3);
    light->cone.outer = random_float(seed, 10, 360);
    light->cone.inner = light->cone.outer * (one_in(seed, 3) ? 1 : random_float(seed, 0, 1));
    light->height = one_in(seed, 3) ? random_float(seed, 2, 40) : 0;
    light->shadow = one_in(seed, 2) ? 0 : one_in(seed, 2) ? 1 : random_float(seed, 0.3, 1);
    light->source_radius = one_in(seed, 3) ? random_float(seed, 0.5, 6) : 0;
}

static void add_shapes(uint64_t *seed, scene *made) {
    sconce_frame *frame = &made->frame;
    for (size_t i = 0; i < frame->light_count; i++)
        add_shape(seed, made, &made->lights[i]);
    frame->occluders = made->occluders;
    frame->occluder_count = (size_t)random_int(seed, 0, OCCLUDERS);
    for (size_t i = 0; i < frame->occluder_count; i++)
        made->occluders[i] = (sconce_occluder){.rect = {0, 0, 12, 8},
                                               .position = random_place(seed),
                                               .rotation = i % 2 ? 0 : (float)(37 * i),
                                               .faces = (sconce_faces)(i % 3)};
    frame->linear_light = one_in(seed, 5);
    if (one_in(seed, 3)) {
        const int32_t part = random_int(seed, 2, 4);
        frame->light_buffer.size = (sconce_size){WIDTH / part, HEIGHT / part};
        frame->light_buffer.filter = (sconce_filter)random_int(seed, 0, 1);
    }
    if (!frame->light_buffer.dither && one_in(seed, 3))
        frame->light_buffer.blend = one_in(seed, 2) ? SCONCE_BLEND_MAX : SCONCE_BLEND_SCREEN;
}

void make_scene(uint64_t seed, scene *made) {
    static const sconce_format formats[] = {SCONCE_FORMAT_RGB4, SCONCE_FORMAT_RGB565,
                                            SCONCE_FORMAT_RGB16F};
    const bool shaped = seed % 2 == 0, mapped = shaped && one_in(&seed, 2);
    sconce_frame *frame = &made->frame;
    *frame = sconce_frame_default(WIDTH, HEIGHT);
    frame->ambient = random_color(&seed, 0, 0.25);
    frame->light_buffer.scale = (float)(1 << random_int(&seed, 0, 2));
    frame->light_buffer.dither = one_in(&seed, 6);
    if (one_in(&seed, 3))
        frame->light_buffer.format = formats[random_int(&seed, 0, 2)];
    if (one_in(&seed, 2)) {
        frame->camera.position = random_place(&seed);
        frame->camera.offset = (sconce_vec2){WIDTH / 2.0F, HEIGHT / 2.0F};
        frame->camera.zoom =
            one_in(&seed, 2) ? (float)random_int(&seed, 1, 2) : random_float(&seed, 0.6, 2);
        frame->camera.rotation = one_in(&seed, 2) ? 0 : random_float(&seed, -180, 180);
    }
    make_images(&seed, made);
    frame->quads = made->quads;
    frame->quad_count = QUADS;
    for (int32_t i = 0; i < QUADS; i++)
        made->quads[i] = random_quad(&seed, made, i, mapped);
    frame->lights = made->lights;
    frame->light_count = (size_t)random_int(&seed, 1, one_in(&seed, 4) ? LIGHTS : 10);
    for (sconce_light *light = made->lights; light < made->lights + frame->light_count; light++) {
        *light = sconce_light_default();
        light->position = random_place(&seed);
        light->radius = random_float(&seed, 4, one_in(&seed, 8) ? 600 : 70);
        light->color = random_color(&seed, 0.1, 1);
        light->intensity = random_float(&seed, 0.2, one_in(&seed, 8) ? 6 : 1.5);
        light->attenuation = random_float(&seed, 0.2, 4);
    }
    if (shaped)
        add_shapes(&seed, made);
}

static sconce_light random_sun(uint64_t *seed) {
    sconce_light sun = sconce_light_default();
    sun.direction = (sconce_vec2){1, one_in(seed, 2) ? 0 : random_float(seed, -2, 2)};
    sun.rotation = one_in(seed, 2) ? 0 : random_float(seed, 0, 360);
    sun.color = random_color(seed, 0.1, 0.6);
    sun.height = one_in(seed, 2) ? 0 : random_float(seed, 0.3, 2);
    sun.shadow = one_in(seed, 3) ? 0 : 1;
    sun.shadow_length = one_in(seed, 2) ? 0 : random_float(seed, 10, 60);
    return sun;
}

void add_layers_and_blends(uint64_t seed, scene *made) {
    sconce_frame *frame = &made->frame;
    uint64_t state = 31 * seed;
    if (one_in(&state, 2))
        made->lights[random_int(&state, 0, (int32_t)frame->light_count - 1)] = random_sun(&state);
    for (sconce_light *light = made->lights; light < made->lights + frame->light_count; light++) {
        light->shadow_blur = one_in(&state, 5) ? random_float(&state, 1, 10) : 0;
        if (one_in(&state, 5))
            light->shadow_color = random_color(&state, 0, 0.4);
    }
    add_random_blends(seed, frame, made->lights);
    add_random_layers(seed, frame, made->lights, &made->layers);
}

void open_driver(int32_t number) {
    const char *driver = number ? "softpipe" : "llvmpipe";
    sconce_error error;
    setenv("GALLIUM_DRIVER", driver, 1);
    assert_ok(gles_open_context(&error), error);
    assert_contains(gles_renderer(), driver);
}

sconce_image drawn_by_driver(const sconce_frame *frame, sconce_stage stage) {
    sconce_error error;
    const sconce_size size = sconce_stage_size(frame, stage);
    const sconce_image capture = new_image(size.width, size.height, 0);
    sconce_passes *list = sconce_passes_create(frame, &error);
    assert_ok(list && gles_capture(list, stage, &capture, &error), error);
    sconce_passes_free(list);
    return capture;
}

seed_range seeds_to_run(uint64_t usual) {
    const char *seeds = getenv("SCONCE_SEEDS");
    if (!seeds)
        return (seed_range){1, usual};
    char *rest = NULL;
    const uint64_t first = strtoul(seeds, &rest, 10);
    return (seed_range){first, *rest ? strtoul(rest + 1, NULL, 10) : first};
}
