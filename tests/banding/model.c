/* The sweep's figures on seeded frames, against the definitions written out the slow way. */
#include "support/random.h"
#include "support/support.h"

#include "raster/model.h"

enum { WIDTH = 139, HEIGHT = 37, SAMPLES = 3 * WIDTH * HEIGHT, LIGHTS = 6 };

static float random_up_to(uint64_t *seed, float most) {
    return most * (float)(random_bits(seed) % 1000 + 1) / 1000;
}

static sconce_frame seeded_frame(uint64_t seed) {
    sconce_image *diffuse = kept(malloc(sizeof *diffuse));
    *diffuse = new_image(WIDTH, HEIGHT, 0);
    for (int32_t i = 0; i < 4 * WIDTH * HEIGHT; i++)
        diffuse->pixels[i] = (uint8_t)random_bits(&seed);
    sconce_light *lights = kept(calloc(LIGHTS, sizeof *lights));
    for (int32_t i = 0; i < LIGHTS; i++) {
        lights[i] = sconce_light_default();
        lights[i].position.x = random_up_to(&seed, WIDTH);
        lights[i].position.y = random_up_to(&seed, HEIGHT);
        lights[i].radius = random_up_to(&seed, i ? 150 : 20);
        lights[i].color.g = random_up_to(&seed, 1);
        lights[i].intensity = random_up_to(&seed, i ? 0.5F : 12);
        lights[i].attenuation = random_up_to(&seed, 3);
    }
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.ambient.b = random_up_to(&seed, 0.5F);
    frame.diffuse = diffuse;
    frame.lights = lights;
    frame.light_count = LIGHTS;
    return frame;
}

enum { KINDS = 7 };

/* Gives the frame something that a round light in a plain buffer does not have. */
static void make_unusual(sconce_frame *frame, int32_t kind) {
    static const sconce_occluder wall = {.rect = {60, 10, 8, 12}};
    sconce_light *lights = kept(calloc(LIGHTS, sizeof *lights));
    frame->lights = memcpy(lights, frame->lights, LIGHTS * sizeof *lights);
    sconce_light_buffer *buffer = &frame->light_buffer;
    if (kind == 1) {
        lights[1].falloff = "1.0 - d * d";
        lights[2].image = frame->diffuse;
        lights[2].source = (sconce_rect){0, 0, 2, 2};
        lights[3].has_cone = true;
        lights[3].cone = (sconce_cone){120, 120};
        lights[4].shadow = 1;
        lights[5].height = 30;
        lights[5].intensity /= 50;
        frame->normals = frame->diffuse;
        frame->occluders = &wall;
        frame->occluder_count = 1;
    }
    if (kind == 2 || kind == 3)
        buffer->size = kind == 2 ? (sconce_size){50, 30} : (sconce_size){40, 9};
    buffer->filter = kind == 3 ? SCONCE_FILTER_NEAREST : SCONCE_FILTER_LINEAR;
    frame->linear_light = kind == 4;
    if (kind >= 5) {
        buffer->blend = kind == 5 ? SCONCE_BLEND_MAX : SCONCE_BLEND_SCREEN;
        buffer->dither = false;
    }
}

/* L * S for each channel of each pixel, by the plain model. */
static const double *light_in(sconce_frame frame, sconce_light_buffer buffer) {
    frame.light_buffer = buffer;
    sconce_error error;
    prepared_frame prepared;
    assert_ok(sconce_prepare(&frame, NULL, &prepared, &error), error);
    double *light = kept(calloc(SAMPLES, sizeof *light));
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const light_pixel pixel = sconce_filtered_light(&prepared, i % WIDTH, i / WIDTH);
        for (int32_t c = 0; c < 3; c++)
            light[3 * i + c] = pixel.of[c] / unit_of(&prepared.coding, c) * buffer.scale;
    }
    sconce_prepared_free(&prepared);
    return light;
}

typedef struct lighting {
    const sconce_frame *frame;
    sconce_light_buffer buffer;
    const double *ideal, *stored;
} lighting;

/* A sample's art under any light, unrounded. */
static double exact(const lighting *lit, int32_t sample, double light) {
    const int32_t byte = sample / 3 * 4 + sample % 3;
    const double diffuse = lit->frame->diffuse->pixels[byte];
    if (!lit->frame->linear_light)
        return diffuse * light;
    const double art = diffuse / 255;
    const double v = light * (art <= 0.04045 ? art / 12.92 : pow((art + 0.055) / 1.055, 2.4));
    return 255 * (v >= 1 ? v : v <= 0.0031308 ? 12.92 * v : 1.055 * pow(v, 1 / 2.4) - 0.055);
}

static int32_t output(const lighting *lit, int32_t sample, double light) {
    return (int32_t)fmin(round_up_ties(exact(lit, sample, light)), 255);
}

/* Left, right, above or below. Past the border it is the sample itself. */
static int32_t neighbour(int32_t sample, int32_t way) {
    const int32_t x = sample / 3 % WIDTH, y = sample / 3 / WIDTH;
    const int32_t ways[] = {x > 0 ? -1 : 0, x < WIDTH - 1 ? 1 : 0, y > 0 ? -WIDTH : 0,
                            y < HEIGHT - 1 ? WIDTH : 0};
    return sample + 3 * ways[way];
}

/* What one more code of the buffer would add to a sample's ideal output. */
static double worth_of_code(const lighting *lit, int32_t i) {
    const int32_t largest = sconce_light_coding(&lit->buffer).largest[i % 3];
    const double code = largest ? (double)lit->buffer.scale / largest : 0;
    return fmin(round_up_ties(exact(lit, i, lit->ideal[i] + code) - exact(lit, i, lit->ideal[i])),
                255);
}

static int32_t step_towards(const lighting *lit, int32_t i, int32_t way) {
    const double smooth = fmax(worth_of_code(lit, i) / 4, 1);
    for (int32_t other = 0; other < 4; other++)
        if (fabs(exact(lit, i, lit->ideal[neighbour(i, other)]) - exact(lit, i, lit->ideal[i])) >
            smooth)
            return 0;
    return abs(output(lit, i, lit->stored[neighbour(i, way)]) - output(lit, i, lit->stored[i]));
}

static bool is_clipped(const lighting *lit, int32_t pixel) {
    bool clipped = false;
    for (int32_t i = 3 * pixel; i < 3 * pixel + 3; i++)
        clipped |= output(lit, i, lit->ideal[i]) > output(lit, i, lit->buffer.scale);
    return clipped;
}

static int rising(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

static sconce_banding_trial by_definition(const lighting *lit) {
    sconce_banding_trial expected = {0};
    int32_t steps[SAMPLES], step_count = 0, kept_count = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        steps[step_count] = 0;
        for (int32_t way = 0; way < 4; way++)
            steps[step_count] = greater_int(steps[step_count], step_towards(lit, i, way));
        step_count += steps[step_count] > 0;
        if (is_clipped(lit, i / 3))
            continue;
        const int32_t error = abs(output(lit, i, lit->ideal[i]) - output(lit, i, lit->stored[i]));
        expected.max_error = greater_int(expected.max_error, error);
        expected.rms_error += error * error;
        kept_count++;
    }
    qsort(steps, (size_t)step_count, sizeof *steps, rising);
    expected.clipped_pixels = (SAMPLES - kept_count) / 3;
    expected.rms_error = sqrt(expected.rms_error / greater(kept_count, 1));
    expected.max_step = step_count ? steps[(99 * step_count + 99) / 100 - 1] : 0;
    expected.largest_step = step_count ? steps[step_count - 1] : 0;
    return expected;
}

static bool is_in_band(const lighting *lit, int32_t i) {
    if (lit->ideal[neighbour(i, 0)] == lit->ideal[neighbour(i, 1)] &&
        lit->ideal[neighbour(i, 2)] == lit->ideal[neighbour(i, 3)])
        return false;
    for (int32_t way = 0; way < 4; way += 2) {
        int32_t ends[2] = {i, i};
        for (int32_t end = 0; end < 2; end++)
            while (neighbour(ends[end], way + end) != ends[end] &&
                   lit->stored[neighbour(ends[end], way + end)] == lit->stored[i])
                ends[end] = neighbour(ends[end], way + end);
        if (ends[0] != ends[1] &&
            (step_towards(lit, ends[0], way) >= 2 || step_towards(lit, ends[1], way + 1) >= 2))
            return true;
    }
    return false;
}

static void assert_same_bands(const lighting *lit, const uint8_t *marks) {
    int32_t wrong = 0;
    for (int32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        bool banded = false;
        for (int32_t i = 3 * pixel; i < 3 * pixel + 3; i++)
            banded |= is_in_band(lit, i) && !is_clipped(lit, pixel);
        wrong += banded != ((marks[pixel] & SCONCE_MARK_BAND) != 0);
    }
    ck_assert_int_eq(wrong, 0);
}

static const char *summary(sconce_light_buffer buffer, sconce_banding_trial trial) {
    return text_of("%s x%g: step %d, largest %d, clipped %d, error %d, RMS %.9f",
                   sconce_format_name(buffer.format), buffer.scale, trial.max_step,
                   trial.largest_step, (int32_t)trial.clipped_pixels, trial.max_error,
                   trial.rms_error);
}

enum { FORMATS = SCONCE_FORMAT_IDEAL + 1 };

/* Each format with round lights, and then each other kind of frame. */
START_TEST(every_trial_of_the_sweep_follows_the_definitions) {
    const int32_t kind = greater_int(_i - FORMATS + 1, 0);
    sconce_frame frame = seeded_frame((uint64_t)_i);
    frame.light_buffer =
        (sconce_light_buffer){.format = kind ? SCONCE_FORMAT_RGB8 : (sconce_format)_i,
                              .scale = _i % 3 ? 4 : 5.5F,
                              .dither = !kind && _i % 2};
    make_unusual(&frame, kind);
    sconce_light_buffer unrounded = frame.light_buffer;
    unrounded.format = SCONCE_FORMAT_IDEAL;
    lighting lit = {&frame, frame.light_buffer, light_in(frame, unrounded),
                    light_in(frame, frame.light_buffer)};
    const sconce_banding_trial own = by_definition(&lit);
    const char *trials[48] = {0};
    for (sconce_isa isa = SCONCE_ISA_SCALAR; sconce_isa_name(isa); isa++) {
        if (!sconce_isa_available(isa))
            continue;
        sconce_banding *figures =
            sconce_banding_measure(&frame, &(sconce_options){.isa = isa}, NULL, NULL);
        ck_assert_str_eq(summary(figures->own.buffer, figures->own),
                         summary(frame.light_buffer, own));
        if (!frame.light_buffer.size.width) /* else flatness is judged in the light buffer */
            assert_same_bands(&lit, figures->marks);
        ck_assert_uint_ge(figures->sweep_count, kind == 6 ? 5 : 33);
        for (size_t i = 0; i < figures->sweep_count; i++) {
            const sconce_light_buffer buffer = figures->sweep[i].buffer;
            if (!trials[i])
                trials[i] = summary(buffer, by_definition(&(lighting){&frame, buffer, lit.ideal,
                                                                      light_in(frame, buffer)}));
            ck_assert_str_eq(summary(buffer, figures->sweep[i]), trials[i]);
        }
        sconce_banding_free(figures);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_trial_of_the_sweep_follows_the_definitions, 0,
                        FORMATS + KINDS - 1);
}
