#include "simulated.h"

#include "support/random.h"

#include <math.h>

/* --- What all the pipelines share --- */

/* The nearest binary16, for values in its normal range. */
static double in_half(double value) {
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    return ldexp(nearbyint(ldexp(fraction, 11)), exponent - 11);
}

static double nearest(double value) {
    return floor(value + 0.5);
}

static double channel_of(sconce_color color, int32_t c) {
    return c == 0 ? color.r : c == 1 ? color.g : color.b;
}

/* A texture as a filter gives it, with values that are not whole, from `most` / 2 to `most`. */
static double art(int32_t x, int32_t y, int32_t c, double most) {
    return most * (0.75 + 0.25 * sin(0.37 * x + c) * cos(0.23 * y - 2 * c));
}

/* Lights of up to this intensity, on art of up to this brightness. */
static void set_up(simulation *made, sconce_size size, size_t count, float intensity,
                   double brightness) {
    sconce_frame *frame = &made->frame;
    *frame = sconce_frame_default(size.width, size.height);
    made->wanted = sconce_verify_options_default();
    made->capture = new_image(size.width, size.height, 0xff);
    made->diffuse = new_image(size.width, size.height, 0xff);
    for (int32_t y = 0; y < size.height; y++)
        for (int32_t x = 0; x < size.width; x++)
            for (int32_t c = 0; c < 3; c++)
                sconce_image_at(&made->diffuse, x, y)[c] =
                    (uint8_t)nearest(art(x, y, c, brightness));
    frame->diffuse = &made->diffuse;
    frame->ambient = (sconce_color){0.11F, 0.13F, 0.17F};
    frame->light_buffer.scale = 1;
    frame->lights = made->lights;
    frame->light_count = count;
    for (sconce_light *light = made->lights; light < made->lights + count; light++) {
        *light = sconce_light_default();
        light->position.x = (float)size.width * random_float(&made->seed, 0.1, 0.9);
        light->position.y = (float)size.height * random_float(&made->seed, 0.1, 0.9);
        light->radius = (float)size.height * random_float(&made->seed, 0.3, 0.5);
        light->color.g = random_float(&made->seed, 0.6, 1);
        light->color.b = random_float(&made->seed, 0.4, 1);
        light->intensity = intensity * random_float(&made->seed, 0.8, 1);
    }
}

static void go_without_a_buffer(simulation *made) {
    made->frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    made->wanted.profile = SCONCE_PROFILE_FORWARD;
}

/* The light that the game really sends. */
static sconce_light as_sent(const simulation *made, size_t index) {
    sconce_light light = made->lights[index];
    light.intensity *= made->mistake == TOO_BRIGHT ? 1.03F : made->mistake == TOO_DIM ? 0.97F : 1;
    light.intensity *= (float)(made->mistake != LIGHT_MISSING || index > 0);
    light.position.x += made->mistake == SHIFTED ? 3 : 0;
    return light;
}

/* The sum of the lights, as the game really holds it. */
static double as_held(const simulation *made, double light) {
    return made->mistake == COARSE_BUFFER && light < 1 ? nearest(31 * light) / 31 : light;
}

typedef struct place {
    int32_t x, y, c;
} place;

static double distance_in_radii(const sconce_light *light, place at) {
    return hypot(at.x + 0.5 - light->position.x, at.y + 0.5 - light->position.y) / light->radius;
}

static double color_of(const sconce_light *light, place at) {
    return channel_of(light->color, at.c) * light->intensity;
}

static double round_share(const sconce_light *light, place at) {
    return color_of(light, at) * pow(fmax(1 - distance_in_radii(light, at), 0), light->attenuation);
}

static double exact_light(const simulation *made, place at) {
    double sum = channel_of(made->frame.ambient, at.c);
    for (size_t i = 0; i < made->frame.light_count; i++) {
        const sconce_light light = as_sent(made, i);
        sum += round_share(&light, at);
    }
    return as_held(made, sum);
}

static double diffuse_at(const simulation *made, place at) {
    return sconce_image_at(&made->diffuse, at.x, at.y)[at.c];
}

static void draw(simulation *made, double (*byte_at)(const simulation *made, place at)) {
    for (place at = {0}; at.y < made->frame.height; at.y++)
        for (at.x = 0; at.x < made->frame.width; at.x++)
            for (at.c = 0; at.c < 3; at.c++)
                sconce_image_at(&made->capture, at.x, at.y)[at.c] =
                    (uint8_t)fmin(fmax(byte_at(made, at), 0), 255);
}

static const sconce_size SMALL = {160, 96};

/* --- Forward renderers --- */

enum { SPRITE_BRIGHTNESS = 50 };

static double filtered_sprite(const simulation *made, place at) {
    return nearest(art(at.x, at.y, at.c, SPRITE_BRIGHTNESS) * exact_light(made, at));
}

void simulate_filtered_sprite(simulation *made) {
    set_up(made, SMALL, 2, 3, SPRITE_BRIGHTNESS);
    go_without_a_buffer(made);
    draw(made, filtered_sprite);
}

static double in_ten_bits(const simulation *made, place at) {
    return nearest(diffuse_at(made, at) * exact_light(made, at) * 1023 / 255);
}

static double ten_bits_rounded(const simulation *made, place at) {
    return nearest(in_ten_bits(made, at) * 255 / 1023);
}

/* A code of 2 in 10 bits is just under half a byte, and may have come from 0.62 of one. */
void simulate_ten_bits(simulation *made) {
    set_up(made, SMALL, 3, 1, 200);
    made->frame.ambient = (sconce_color){0.0041F, 0.0041F, 0.0041F};
    go_without_a_buffer(made);
    draw(made, ten_bits_rounded);
}

static double ten_bits_cut(const simulation *made, place at) {
    return floor(in_ten_bits(made, at) / 4);
}

void simulate_ten_bits_cut(simulation *made) {
    set_up(made, SMALL, 3, 1, 120);
    go_without_a_buffer(made);
    draw(made, ten_bits_cut);
}

/* Each step of Phaser 3's light shader, in binary16. Its rows count from the bottom. */
static double phaser_share(const sconce_frame *frame, const sconce_light *light, place at) {
    const double side = frame->height;
    if (distance_in_radii(light, at) > 1.1)
        return 0;
    const double x =
        in_half(in_half(in_half(light->position.x) / side) - in_half(in_half(at.x + 0.5) / side));
    const double y = in_half(in_half(in_half(side - light->position.y) / side) -
                             in_half(in_half(side - at.y - 0.5) / side));
    const double z = in_half(0.05);
    const double length =
        in_half(sqrt(in_half(in_half(in_half(x * x) + in_half(y * y)) + in_half(z * z))));
    const double radius = in_half(in_half(light->radius) / side);
    const double falloff =
        fmax(in_half(1 - in_half(in_half(length * length) / in_half(radius * radius))), 0);
    const double facing = in_half(in_half(channel_of(light->color, at.c)) * in_half(z / length));
    return in_half(in_half(falloff * facing) * in_half(light->intensity));
}

static double phaser_on_a_phone(const simulation *made, place at) {
    double sum = 0;
    for (size_t i = 0; i < made->frame.light_count; i++) {
        const sconce_light light = as_sent(made, i);
        sum = in_half(sum + phaser_share(&made->frame, &light, at));
    }
    sum = as_held(made, in_half(sum + in_half(channel_of(made->frame.ambient, at.c))));
    return nearest(255 * in_half(in_half(diffuse_at(made, at) / 255) * sum));
}

void simulate_phaser_on_a_phone(simulation *made) {
    set_up(made, (sconce_size){1280, 720}, 2, 1.5F, 160);
    for (sconce_light *light = made->lights; light < made->lights + 2; light++) {
        light->radius /= 2;
        light->height = 36;
        light->falloff = "1.0 - d * d - h * h";
    }
    made->lights[0].position.x = random_float(&made->seed, 1050, 1200);
    go_without_a_buffer(made);
    draw(made, phaser_on_a_phone);
}

/* --- Debanding --- */

/* From -0.5 to 0.5, and the same in each channel. */
static double white_noise(const simulation *made, place at) {
    uint64_t state = made->seed + (uint64_t)(at.y * made->frame.width + at.x);
    return random_float(&state, -0.5, 0.5);
}

/* Jimenez's interleaved gradient noise. */
static double gradient_noise(place at) {
    return fmod(52.9829189 * fmod(0.06711056 * at.x + 0.00583715 * at.y, 1), 1) - 0.5;
}

/* A buffer of bytes, to which each light is added by itself. */
static double light_in_bytes(const simulation *made, place at,
                             double (*share)(const sconce_light *light, place at)) {
    double code = nearest(255 * channel_of(made->frame.ambient, at.c));
    for (size_t i = 0; i < made->frame.light_count; i++) {
        const sconce_light light = as_sent(made, i);
        code = fmin(nearest(code + 255 * share(&light, at)), 255);
    }
    return as_held(made, code / 255);
}

static double buffered(const simulation *made, place at) {
    return diffuse_at(made, at) * light_in_bytes(made, at, round_share);
}

static double buffered_with_white_noise(const simulation *made, place at) {
    return nearest(buffered(made, at) + white_noise(made, at));
}

static double buffered_with_gradient_noise(const simulation *made, place at) {
    return nearest(buffered(made, at) + gradient_noise(at));
}

static double buffered_with_strong_noise(const simulation *made, place at) {
    return nearest(buffered(made, at) + 2 * white_noise(made, at));
}

static double forward_with_noise(const simulation *made, place at) {
    return nearest(diffuse_at(made, at) * exact_light(made, at) + white_noise(made, at));
}

enum { DARK_ART = 40 };

void simulate_white_noise(simulation *made) {
    set_up(made, SMALL, 3, 0.8F, DARK_ART);
    draw(made, buffered_with_white_noise);
}

void simulate_gradient_noise(simulation *made) {
    set_up(made, SMALL, 3, 0.8F, DARK_ART);
    draw(made, buffered_with_gradient_noise);
}

void simulate_strong_noise(simulation *made) {
    set_up(made, SMALL, 3, 0.8F, DARK_ART);
    draw(made, buffered_with_strong_noise);
}

void simulate_forward_with_noise(simulation *made) {
    set_up(made, SMALL, 3, 1, DARK_ART);
    go_without_a_buffer(made);
    draw(made, forward_with_noise);
}

/* --- Blenders that work in bytes --- */

static double byte_blender(const simulation *made, place at) {
    return nearest(diffuse_at(made, at) * nearest(255 * exact_light(made, at)) / 255);
}

void simulate_byte_blender(simulation *made) {
    set_up(made, SMALL, 2, 0.4F, 250);
    made->frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    draw(made, byte_blender);
}

enum { GLOW_RADIUS = 32 };

static double product_in_sdl(double a, double b) {
    return floor(a * b / 255);
}

/* The colour and the alpha modulate the texture, which is added, and the buffer is multiplied in.
 */
static double sdl(const simulation *made, place at) {
    double code = nearest(255 * channel_of(made->frame.ambient, at.c));
    for (size_t i = 0; i < made->frame.light_count; i++) {
        const sconce_light light = as_sent(made, i);
        const int32_t x = at.x - (int32_t)light.position.x + GLOW_RADIUS,
                      y = at.y - (int32_t)light.position.y + GLOW_RADIUS;
        if (x < 0 || y < 0 || x >= 2 * GLOW_RADIUS || y >= 2 * GLOW_RADIUS)
            continue;
        const uint8_t *texel = sconce_image_at(&made->glow, x, y);
        const double color =
            product_in_sdl(texel[at.c], nearest(255 * channel_of(light.color, at.c)));
        code += product_in_sdl(color, product_in_sdl(texel[3], nearest(255 * light.intensity)));
    }
    return product_in_sdl(diffuse_at(made, at),
                          nearest(255 * as_held(made, fmin(code, 255) / 255)));
}

void simulate_sdl(simulation *made) {
    set_up(made, SMALL, 4, 0.9F, 250);
    made->glow = new_image(2 * GLOW_RADIUS, 2 * GLOW_RADIUS, 0xfff0d000);
    for (int32_t y = 0; y < 2 * GLOW_RADIUS; y++)
        for (int32_t x = 0; x < 2 * GLOW_RADIUS; x++)
            sconce_image_at(&made->glow, x, y)[3] = (uint8_t)fmax(
                255 * (1 - hypot(x + 0.5 - GLOW_RADIUS, y + 0.5 - GLOW_RADIUS) / GLOW_RADIUS), 0);
    for (sconce_light *light = made->lights; light < made->lights + 4; light++) {
        light->position = (sconce_vec2){floorf(light->position.x), floorf(light->position.y)};
        light->radius = GLOW_RADIUS;
        light->image = &made->glow;
        light->filter = SCONCE_FILTER_NEAREST;
        light->color.g = roundf(255 * light->color.g) / 255;
        light->color.b = roundf(255 * light->color.b) / 255;
        light->intensity = roundf(255 * light->intensity) / 255;
    }
    draw(made, sdl);
}

/* --- Phones --- */

static double half_share(const sconce_light *light, place at) {
    const double base = fmax(in_half(1 - in_half(distance_in_radii(light, at))), 0);
    return in_half(in_half(color_of(light, at)) * in_half(pow(base, light->attenuation)));
}

/* The tile's memory holds floats, and is written out after every third light. */
static double tiler(const simulation *made, place at) {
    double code = 255 * channel_of(made->frame.ambient, at.c);
    for (size_t i = 0; i < made->frame.light_count; i++) {
        const sconce_light light = as_sent(made, i);
        code += 255 * half_share(&light, at);
        code = i % 3 == 2 ? fmin(nearest(code), 255) : code;
    }
    return nearest(diffuse_at(made, at) * as_held(made, code / 255));
}

/* Faint lights show when the sum is rounded. A low attenuation is steep at the rim, where binary16
 * shows. */
void simulate_tiler(simulation *made) {
    set_up(made, (sconce_size){320, 180}, 18, 0.04F, 250);
    for (sconce_light *light = made->lights + 1; light < made->lights + 18; light++)
        light->radius *= 3;
    made->lights[0].intensity = 0.7F;
    made->lights[0].attenuation = 0.2F;
    draw(made, tiler);
}

/* The first light is added to an ambient that has not been rounded yet. */
static double flush_after_each_light(const simulation *made, place at) {
    const double codes = 255 / made->frame.light_buffer.scale;
    double code = codes * channel_of(made->frame.ambient, at.c);
    for (size_t i = 0; i < made->frame.light_count; i++)
        code = nearest(code + codes * round_share(&made->lights[i], at));
    return nearest(diffuse_at(made, at) * code / codes);
}

void simulate_flush_after_each_light(simulation *made) {
    set_up(made, SMALL, 2, 0.3F, 250);
    const float ambient = random_float(&made->seed, 0.05, 0.2);
    made->frame.ambient = (sconce_color){ambient, ambient, ambient};
    made->frame.light_buffer.scale = 4;
    made->lights[0].radius /= 2;
    draw(made, flush_after_each_light);
}

/* An approximation's error swings from one side to the other. This is from -0.95 to 0.95. */
static double ripple(double value) {
    return 0.95 * sin(40 * value);
}

static double share_by_half_logarithm(const sconce_light *light, place at) {
    const double base = fmax(1 - distance_in_radii(light, at), 1e-9);
    const double error = base < 0.5 ? 0 : 0x1p-7 * ripple(1 - base);
    return color_of(light, at) * exp2(light->attenuation * (log2(base) + error));
}

static double half_logarithm(const simulation *made, place at) {
    return nearest(diffuse_at(made, at) * light_in_bytes(made, at, share_by_half_logarithm));
}

void simulate_half_logarithm(simulation *made) {
    set_up(made, SMALL, 2, 0.8F, 250);
    made->lights[0].attenuation = made->lights[1].attenuation = 3;
    draw(made, half_logarithm);
}

static double share_by_half_cosine(const sconce_light *light, place at) {
    const double d = distance_in_radii(light, at);
    return d < 1 ? color_of(light, at) * (cos(1.5 * d) + 0x1p-7 * ripple(d)) : 0;
}

static double half_cosine(const simulation *made, place at) {
    return nearest(diffuse_at(made, at) * light_in_bytes(made, at, share_by_half_cosine));
}

void simulate_half_cosine(simulation *made) {
    set_up(made, SMALL, 2, 0.8F, 250);
    made->lights[0].falloff = made->lights[1].falloff = "cos(1.5 * d)";
    draw(made, half_cosine);
}

/* A beam to the left, whose edges are a fiftieth of a radian wide. */
static double share_by_loose_arctangent(const sconce_light *light, place at) {
    const double exact =
        atan2(fabs(at.y + 0.5 - light->position.y), at.x + 0.5 - light->position.x);
    const double angle = exact + 4096 * ldexp(1, ilogb(exact) - 23) * ripple(exact);
    return distance_in_radii(light, at) < 1
               ? color_of(light, at) * fmin(fmax((angle - 2.25) * 50, 0), 1)
               : 0;
}

static double loose_arctangent(const simulation *made, place at) {
    return nearest(diffuse_at(made, at) * light_in_bytes(made, at, share_by_loose_arctangent));
}

void simulate_loose_arctangent(simulation *made) {
    set_up(made, (sconce_size){320, 180}, 1, 0.8F, 250);
    made->lights[0].position.x = 200;
    made->lights[0].falloff = "saturate((angle - 2.25) * 50.0)";
    made->wanted.profile = SCONCE_PROFILE_TIGHT;
    draw(made, loose_arctangent);
}
