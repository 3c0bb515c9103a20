#include "cli/workloads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_SIDE = 16, PATCHES = 40 };

#define LIGHTS(count, least, most, strength)                                                       \
    .lights = (count), .least_radius = (least), .most_radius = (most), .gain = (strength)
#define FULL_HD .width = 1920, .height = 1080
#define AS_HD FULL_HD, LIGHTS(1000, 32, 160, 1)
#define AS_LAMPS FULL_HD, LIGHTS(24, 200, 500, 1), .image_side = 256, .is_exported = true

const workload WORKLOADS[WORKLOAD_COUNT] = {
    [WORKLOAD_GAME] = {"game", .width = 480, .height = 272, LIGHTS(64, 16, 96, 1)},
    [WORKLOAD_HD] = {"hd", AS_HD},
    [WORKLOAD_SPARKS] = {"sparks", FULL_HD, LIGHTS(100000, 2, 12, 0.5F)},
    [WORKLOAD_HUGE] = {"huge", FULL_HD, LIGHTS(32, 400, 1200, 0.4F)},
    [WORKLOAD_RGB16F] = {"rgb16f", AS_HD, .format = SCONCE_FORMAT_RGB16F},
    [WORKLOAD_IDEAL] = {"ideal", AS_HD, .format = SCONCE_FORMAT_IDEAL},
    [WORKLOAD_FORMULA] = {"formula", AS_HD, .falloff = "pow(1.0 - d*d, 2.0) / (1.0 + p*d*d)"},
    [WORKLOAD_IMAGE] = {"image", AS_HD, .image_side = 64},
    [WORKLOAD_NORMALS] = {"normals", AS_HD, .light_height = 30},
    [WORKLOAD_SHADOWS] = {"shadows", FULL_HD, LIGHTS(200, 100, 300, 1), .solid_cells = 5},
    [WORKLOAD_LAMPS] = {"lamps", AS_LAMPS},
    [WORKLOAD_TURNED] = {"turned", AS_LAMPS, .is_turned = true},
    [WORKLOAD_LEVEL] = {"level", AS_LAMPS, .format = SCONCE_FORMAT_IDEAL, .walls = 160},
    [WORKLOAD_HAZE] = {"haze", AS_LAMPS, .format = SCONCE_FORMAT_IDEAL, .walls = 160,
                       .shadow_blur = 2, .light_height = 100},
    [WORKLOAD_DUSK] = {"dusk", AS_LAMPS, .format = SCONCE_FORMAT_IDEAL, .walls = 160,
                       .is_layered = true},
};

float uniform(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(low + (high - low) * (double)(*seed >> 32) * 0x1p-32);
}

/* The lights are followed by the occluders, and then by the pixels of the images. */
typedef struct workload_memory {
    sconce_image picture, normals, art, figures, hud, windows;
    sconce_layer layers[2];
    sconce_light lights[];
} workload_memory;

static sconce_light random_light(const workload *recipe, const sconce_image *picture,
                                 uint64_t *seed) {
    sconce_light light = sconce_light_default();
    light.position.x = uniform(seed, 0, recipe->width);
    light.position.y = uniform(seed, 0, recipe->height);
    light.radius = uniform(seed, recipe->least_radius, recipe->most_radius);
    light.color.r = uniform(seed, 0.2 * recipe->gain, recipe->gain);
    light.color.g = uniform(seed, 0.2 * recipe->gain, recipe->gain);
    light.color.b = uniform(seed, 0.2 * recipe->gain, recipe->gain);
    light.attenuation = uniform(seed, 0.5, 4);
    light.falloff = recipe->falloff;
    light.image = picture->width ? picture : NULL;
    light.height = recipe->light_height;
    light.shadow = recipe->solid_cells || recipe->walls ? 1 : 0;
    light.shadow_blur = recipe->shadow_blur;
    if (recipe->is_exported) {
        const float most = fmaxf(fmaxf(light.color.r, light.color.g), light.color.b);
        light.color =
            (sconce_color){light.color.r / most, light.color.g / most, light.color.b / most};
        const float angle = uniform(seed, 0, 360);
        light.rotation = recipe->is_turned ? angle : 0;
    }
    return light;
}

/* A glow that fades in alpha towards its rim. Unless it is white, it also reddens there, so that no
 * channel is constant. */
static void draw_glow(const sconce_image *picture, bool is_white) {
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = 0; x < picture->width; x++) {
            const double u = (2.0 * x + 1) / picture->width - 1;
            const double v = (2.0 * y + 1) / picture->height - 1;
            const double d = fmin(sqrt(u * u + v * v), 1);
            uint8_t *texel = sconce_image_at(picture, x, y);
            for (int32_t c = 0; c < 3; c++)
                texel[c] = is_white ? 255 : (uint8_t)(255 - 32 * (c + 1) * d);
            texel[3] = (uint8_t)(255 * (1 - d));
        }
}

static void draw_noisy_normals(const sconce_image *normals, uint64_t *seed) {
    for (int32_t y = 0; y < normals->height; y++)
        for (int32_t x = 0; x < normals->width; x++) {
            uint8_t *pixel = sconce_image_at(normals, x, y);
            pixel[0] = (uint8_t)uniform(seed, 64, 192);
            pixel[1] = (uint8_t)uniform(seed, 64, 192);
            pixel[2] = (uint8_t)uniform(seed, 208, 255);
            pixel[3] = 255;
        }
}

static size_t bytes_in(const sconce_image *image) {
    return image->stride * (size_t)image->height;
}

/* Every byte occurs in it, so a flat ambient lands on as many ties as it does over real art. */
static void draw_noisy_art(const sconce_image *art, uint64_t *seed) {
    for (size_t i = 0; i < bytes_in(art); i++)
        art->pixels[i] = i % 4 == 3 ? 255 : (uint8_t)uniform(seed, 0, 255.99);
}

static size_t cells_along(int32_t pixels) {
    return ((size_t)pixels + TILE_SIDE - 1) / TILE_SIDE;
}

static size_t place_solid_cells(const workload *recipe, sconce_occluder *cells, uint64_t *seed) {
    size_t count = 0;
    for (int32_t y = 0; y < recipe->height; y += TILE_SIDE)
        for (int32_t x = 0; x < recipe->width; x += TILE_SIDE)
            if (uniform(seed, 0, 100) < (float)recipe->solid_cells)
                cells[count++].rect = (sconce_area){(float)x, (float)y, TILE_SIDE, TILE_SIDE};
    return count;
}

static size_t place_walls(const workload *recipe, sconce_occluder *walls, uint64_t *seed) {
    for (int32_t i = 0; i < recipe->walls; i++) {
        const float x = floorf(uniform(seed, 0, recipe->width) / TILE_SIDE) * TILE_SIDE;
        const float y = floorf(uniform(seed, 0, recipe->height) / TILE_SIDE) * TILE_SIDE;
        walls[i].rect = (sconce_area){x, y, TILE_SIDE, TILE_SIDE};
    }
    return (size_t)recipe->walls;
}

/* Moves a rectangle of the art to another picture. */
static void move_art(const sconce_image *art, sconce_rect rect, const sconce_image *to) {
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        memcpy(sconce_image_at(to, rect.x, y), sconce_image_at(art, rect.x, y),
               4 * (size_t)rect.width);
        memset(sconce_image_at(art, rect.x, y), 0, 4 * (size_t)rect.width);
    }
}

static void scatter_art(const sconce_image *art, int32_t side, const sconce_image *to,
                        uint64_t *seed) {
    for (int32_t i = 0; i < PATCHES; i++) {
        const int32_t x = (int32_t)uniform(seed, 0, art->width - side);
        move_art(art, (sconce_rect){x, (int32_t)uniform(seed, 0, art->height - side), side, side},
                 to);
    }
}

/* The first light becomes the sun. */
static void add_layers(workload_memory *memory, sconce_frame *frame, uint64_t *seed) {
    enum { FIGURES = 1 << 1, HUD = 1 << 2 };
    move_art(&memory->art, (sconce_rect){0, 0, frame->width, 4 * TILE_SIDE}, &memory->hud);
    scatter_art(&memory->art, 4 * TILE_SIDE, &memory->figures, seed);
    scatter_art(&memory->art, TILE_SIDE, &memory->windows, seed);
    memory->layers[0] = (sconce_layer){"figures", &memory->figures, .ambient = frame->ambient};
    memory->layers[1] = (sconce_layer){"hud", &memory->hud, .ambient = {1, 1, 1}};
    frame->layers = memory->layers;
    frame->layer_count = 2;
    frame->emissive = &memory->windows;
    sconce_light *sun = &memory->lights[0];
    *sun = sconce_light_default();
    sun->direction = (sconce_vec2){2, 1};
    sun->color = (sconce_color){1, 0.6F, 0.3F};
    sun->opacity = 0.5F;
    sun->shadow = 1;
    for (size_t i = 0; i < frame->light_count; i++) {
        memory->lights[i].blend = i % 3 == 0 ? SCONCE_BLEND_MIX : SCONCE_BLEND_ADD;
        memory->lights[i].skipped_layers = i % 2 ? HUD | FIGURES : HUD;
    }
}

static sconce_image image_without_pixels(int32_t width, int32_t height) {
    return (sconce_image){NULL, width, height, 4 * (size_t)width};
}

void *make_workload(const workload *recipe, sconce_frame *frame) {
    *frame = sconce_frame_default(recipe->width, recipe->height);
    frame->background = (sconce_color){0.5F, 0.5F, 0.5F};
    frame->light_buffer.format = recipe->format;
    sconce_image picture = image_without_pixels(recipe->image_side, recipe->image_side);
    sconce_image normals =
        image_without_pixels(recipe->width, recipe->light_height > 0 ? recipe->height : 0);
    sconce_image art =
        image_without_pixels(recipe->width, recipe->is_exported ? recipe->height : 0);
    const sconce_image layer =
        image_without_pixels(recipe->width, recipe->is_layered ? recipe->height : 0);
    const size_t cell_count = recipe->solid_cells
                                  ? cells_along(recipe->width) * cells_along(recipe->height)
                                  : (size_t)recipe->walls;
    workload_memory *memory =
        calloc(1, sizeof *memory + (size_t)recipe->lights * sizeof(sconce_light) +
                      cell_count * sizeof(sconce_occluder) + bytes_in(&picture) +
                      bytes_in(&normals) + bytes_in(&art) + 3 * bytes_in(&layer));
    if (!memory)
        return NULL;
    sconce_occluder *cells = (void *)(memory->lights + recipe->lights);
    picture.pixels = (void *)(cells + cell_count);
    normals.pixels = picture.pixels + bytes_in(&picture);
    art.pixels = normals.pixels + bytes_in(&normals);
    *memory =
        (workload_memory){picture, normals, art, .figures = layer, .hud = layer, .windows = layer};
    memory->figures.pixels = art.pixels + bytes_in(&art);
    memory->hud.pixels = memory->figures.pixels + bytes_in(&layer);
    memory->windows.pixels = memory->hud.pixels + bytes_in(&layer);

    uint64_t seed = 1;
    frame->lights = memory->lights;
    frame->light_count = (size_t)recipe->lights;
    for (int32_t i = 0; i < recipe->lights; i++)
        memory->lights[i] = random_light(recipe, &memory->picture, &seed);
    draw_glow(&picture, recipe->is_exported);
    draw_noisy_normals(&normals, &seed);
    frame->normals = normals.height ? &memory->normals : NULL;
    frame->occluders = cells;
    frame->occluder_count =
        (recipe->solid_cells ? place_solid_cells : place_walls)(recipe, cells, &seed);
    if (recipe->is_exported) {
        draw_noisy_art(&art, &seed);
        frame->diffuse = &memory->art;
        frame->ambient = (sconce_color){0.1F, 0.1F, 0.15F};
        frame->light_buffer.scale = 1;
    }
    if (recipe->is_layered)
        add_layers(memory, frame, &seed);
    return memory;
}
