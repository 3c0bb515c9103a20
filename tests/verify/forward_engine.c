#include "verify/forward_engine.h"

#include "support/random.h"

#include <math.h>

enum { GLOW_SIDE = 32, UNSHADED = -1 };

typedef struct place {
    int32_t x, y, c;
} place;

/* One draw of the engine: its lights, and the ambient of each layer. */
typedef struct drawing {
    const game *played;
    const sconce_light *lights; /* NULL with the lights off */
    sconce_color ambients[GAME_LAYERS];
} drawing;

static double channel_of(sconce_color color, int32_t c) {
    return c == 0 ? color.r : c == 1 ? color.g : color.b;
}

/* From 0 to 1, in steps of a byte. */
static double stored(double value) {
    return floor(255 * fmin(fmax(value, 0), 1) + 0.5) / 255;
}

static bool is_in(sconce_rect box, place at) {
    return at.x >= box.x && at.y >= box.y && at.x < box.x + box.width && at.y < box.y + box.height;
}

/* A filtered texture, from `most` / 2 to `most`. */
static double art(place at, int32_t sprite, double most) {
    return most * (0.75 + 0.25 * sin(0.37 * at.x + at.c + sprite) * cos(0.23 * at.y - 2 * at.c));
}

/* The lamps' picture is white. The engine holds its alpha in floats. */
static double glow_texel(int32_t x, int32_t y) {
    const double middle = (GLOW_SIDE - 1) / 2.0;
    return fmin(fmax(1.4 - 1.5 * hypot(x - middle, y - middle) / middle, 0), 1);
}

static double weight_of(const sconce_light *light, place at) {
    if (!light->image)
        return light->opacity;
    const double per_pixel = GLOW_SIDE / (2.0 * light->radius);
    const double u = (at.x + 0.5 - light->position.x) * per_pixel + (GLOW_SIDE - 1) / 2.0,
                 v = (at.y + 0.5 - light->position.y) * per_pixel + (GLOW_SIDE - 1) / 2.0;
    const int32_t x = (int32_t)floor(u), y = (int32_t)floor(v);
    const double top = glow_texel(x, y) + (glow_texel(x + 1, y) - glow_texel(x, y)) * (u - x),
                 bottom = glow_texel(x, y + 1) +
                          (glow_texel(x + 1, y + 1) - glow_texel(x, y + 1)) * (u - x);
    return light->opacity * (top + (bottom - top) * (v - y));
}

static double shaded(const drawing *job, place at, int32_t layer, double albedo) {
    if (layer == UNSHADED)
        return albedo;
    double color = albedo * channel_of(job->ambients[layer], at.c);
    for (int32_t i = 0; job->lights && i < GAME_LIGHTS; i++) {
        const sconce_light *light = &job->lights[i];
        if (light->skipped_layers >> layer & 1)
            continue;
        color = job->played->stores_each_light ? stored(color) : color;
        const double given = albedo * channel_of(light->color, at.c) * light->intensity;
        color += weight_of(light, at) * (light->blend == SCONCE_BLEND_SUBTRACT ? -given
                                         : light->blend == SCONCE_BLEND_MIX    ? given - color
                                                                               : given);
    }
    return fmin(fmax(color, 0), 1);
}

static double over(double under, double color, double alpha) {
    return stored(under + (color - under) * alpha);
}

static double draw_value(const drawing *job, place at) {
    const bool is_opaque = job->played->stores_each_light;
    double value = stored(shaded(job, at, FLOOR, art(at, 0, 0.55)));
    const double inside = 0.8 + 5 * sin(at.x / 7.0) * sin(at.y / 6.0) - 2.5;
    if (inside > 0) /* an actor, with a soft edge */
        value =
            over(value, shaded(job, at, ACTORS, art(at, 1, 0.7)), is_opaque ? 1 : fmin(inside, 1));
    if (is_in(SMOKE, at) && !is_opaque)
        value = over(value, shaded(job, at, FLOOR, art(at, 2, 1)), 0.4);
    if (is_in(SPARKS, at) && !is_opaque)
        value = stored(value + 0.3 * shaded(job, at, FLOOR, art(at, 3, 0.9)));
    if (is_in(STAIN, at) && job->played->has_stain)
        value = stored(pow(shaded(job, at, FLOOR, art(at, 4, 0.9)), 2));
    if (is_in(WINDOW, at))
        value = over(value, shaded(job, at, UNSHADED, art(at, 5, 0.9)), is_opaque ? 1 : 0.8);
    if (is_in(PANEL, at))
        value = over(value, shaded(job, at, HUD, art(at, 6, 0.6)), is_opaque ? 1 : 0.75);
    return value;
}

static sconce_image draw(const drawing *job) {
    const sconce_image picture = new_image(GAME_WIDTH, GAME_HEIGHT, 0xff);
    for (place at = {0}; at.y < GAME_HEIGHT; at.y++)
        for (at.x = 0; at.x < GAME_WIDTH; at.x++)
            for (at.c = 0; at.c < 3; at.c++)
                sconce_image_at(&picture, at.x, at.y)[at.c] =
                    (uint8_t)(255 * draw_value(job, at) + 0.5);
    return picture;
}

sconce_image play_game(const game *played, const sconce_light lights[GAME_LIGHTS]) {
    return draw(
        &(drawing){played,
                   lights,
                   {played->frame.ambient, played->layers[0].ambient, played->layers[1].ambient}});
}

/* --- The exporter --- */

/* With the lights off, and the layers before `end` at this level. */
static sconce_image draw_unlit(const game *played, int32_t end, float level) {
    drawing job = {.played = played};
    for (int32_t layer = 0; layer < end; layer++)
        job.ambients[layer] = (sconce_color){level, level, level};
    return draw(&job);
}

static void draw_layers(game *made) {
    sconce_image before = made->emissive = draw_unlit(made, 0, 0);
    for (int32_t layer = 0; layer < GAME_LAYERS; layer++) {
        const sconce_image with = draw_unlit(made, layer + 1, 1);
        made->arts[layer] = new_image(GAME_WIDTH, GAME_HEIGHT, 0xff);
        for (size_t i = 0; i < with.stride * GAME_HEIGHT; i++)
            made->arts[layer].pixels[i] = (uint8_t)(with.pixels[i] - before.pixels[i]);
        before = with;
    }
    for (int32_t i = 0; i < GAME_LEVELS; i++) {
        const float level = i < 2 ? 0.25F * (float)(i + 1) : exp2f((float)(i - 2) / 4);
        made->levels[i] = draw_unlit(made, GAME_LAYERS, level);
        made->calibration[i] = (sconce_calibration){level, &made->levels[i]};
    }
}

static sconce_color random_color(uint64_t *seed, double least, double most) {
    const float r = random_float(seed, least, most), g = random_float(seed, least, most);
    return (sconce_color){r, g, random_float(seed, least, most)};
}

/* The sun subtracts, mixes or adds, by the seed. Of the lamps, one lights only the actors, one only
 * the floor, and the last mixes or subtracts. */
static void place_lights(game *made, uint64_t *seed) {
    static const sconce_blend of_sun[] = {SCONCE_BLEND_SUBTRACT, SCONCE_BLEND_MIX,
                                          SCONCE_BLEND_ADD};
    static const uint32_t missed[GAME_LIGHTS] = {0, 0, 1 << FLOOR, 1 << ACTORS, 0};
    for (int32_t i = 0; i < GAME_LIGHTS; i++) {
        sconce_light *light = &made->lights[i];
        *light = sconce_light_default();
        light->skipped_layers = missed[i] | 1 << HUD;
        light->color = random_color(seed, 0.5, 1);
        if (i == 0)
            continue;
        light->image = &made->glow;
        light->position.x = random_float(seed, 16, GAME_WIDTH - 16);
        light->position.y = random_float(seed, 12, GAME_HEIGHT - 24);
        light->radius = random_float(seed, 24, 40);
        light->intensity =
            random_float(seed, 0.6, 1.2) * (made->brightness > 0 ? made->brightness : 1);
    }
    sconce_light *sun = &made->lights[0], *last = &made->lights[GAME_LIGHTS - 1];
    sun->direction = (sconce_vec2){1, 2};
    sun->blend = of_sun[made->seed % 3];
    sun->opacity = sun->blend == SCONCE_BLEND_MIX ? 0.7F : 1;
    sun->intensity = sun->blend == SCONCE_BLEND_SUBTRACT ? 0.7F : 0.25F;
    last->blend = made->seed % 2 ? SCONCE_BLEND_MIX : SCONCE_BLEND_SUBTRACT;
    last->intensity /= 2;
    made->frame.ambient =
        sun->blend == SCONCE_BLEND_ADD ? random_color(seed, 0.1, 0.3) : random_color(seed, 0.6, 1);
}

void export_game(game *made) {
    uint64_t seed = made->seed;
    sconce_frame *frame = &made->frame;
    *frame = sconce_frame_default(GAME_WIDTH, GAME_HEIGHT);
    frame->light_buffer.format = SCONCE_FORMAT_IDEAL;
    frame->light_buffer.scale = 1;
    made->glow = new_image(GLOW_SIDE, GLOW_SIDE, 0xffffffff);
    for (int32_t y = 0; y < GLOW_SIDE; y++)
        for (int32_t x = 0; x < GLOW_SIDE; x++)
            sconce_image_at(&made->glow, x, y)[3] = (uint8_t)(255 * glow_texel(x, y) + 0.5);
    place_lights(made, &seed);
    frame->lights = made->lights;
    frame->light_count = GAME_LIGHTS;

    draw_layers(made);
    frame->diffuse = &made->arts[FLOOR];
    frame->emissive = &made->emissive;
    made->layers[0] = (sconce_layer){"actors", &made->arts[ACTORS], .ambient = frame->ambient};
    made->layers[1] = (sconce_layer){"hud", &made->arts[HUD], .ambient = {1, 1, 1}};
    frame->layers = made->layers;
    frame->layer_count = GAME_LAYERS - 1;

    made->wanted = sconce_verify_options_default();
    made->wanted.profile = SCONCE_PROFILE_FORWARD;
    made->wanted.calibration = made->calibration;
    made->wanted.calibration_count = GAME_LEVELS;
}
