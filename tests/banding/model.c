/* The sweep's figures on seeded frames, against the definitions written out the slow way. */
#include "support/random.h"
#include "support/support.h"

#include "raster/render.h"
#include "raster/store.h"

enum { WIDTH = 70, HEIGHT = 45, SAMPLES = 3 * WIDTH * HEIGHT, LIGHTS = 6 };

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

/* L * S for each channel of each pixel. */
static const double *light_in(sconce_frame frame, sconce_light_buffer buffer) {
    frame.light_buffer = buffer;
    raw_light raw;
    sconce_error error;
    prepared_frame prepared;
    assert_ok(sconce_prepare(&frame, NULL, &prepared, &error), error);
    assert_ok(sconce_raw_light_render(&prepared, NULL, &raw, &error), error);
    sconce_prepared_free(&prepared);
    double *light = kept(calloc(SAMPLES, sizeof *light));
    for (int32_t i = 0; i < SAMPLES; i++)
        light[i] =
            stored_light(&raw.coding, raw.rows, i / 3 % WIDTH, i / 3 / WIDTH, i % 3) * buffer.scale;
    sconce_raw_light_free(&raw);
    return light;
}

static int32_t step_of(int32_t sample, int32_t diffuse, const double *ideal, const double *stored) {
    const int32_t x = sample / 3 % WIDTH, y = sample / 3 / WIDTH;
    const int32_t ways[] = {x > 0 ? -1 : 0, x < WIDTH - 1 ? 1 : 0, y > 0 ? -WIDTH : 0,
                            y < HEIGHT - 1 ? WIDTH : 0};
    int32_t step = 0;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t other = sample + 3 * ways[i];
        if (fabs(diffuse * ideal[other] - diffuse * ideal[sample]) > 1)
            return 0;
        step = greater_int(step, abs((int32_t)composite(diffuse, stored[other], 1) -
                                     (int32_t)composite(diffuse, stored[sample], 1)));
    }
    return step;
}

static int rising(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

static sconce_banding_trial by_definition(const sconce_frame *frame, sconce_light_buffer buffer) {
    const double *stored = light_in(*frame, buffer);
    const double *ideal = light_in(*frame, (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL,
                                                                 .scale = buffer.scale,
                                                                 .dither = false});
    sconce_banding_trial expected = {0};
    int32_t steps[SAMPLES], step_count = 0;
    for (int32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        bool clipped = false;
        int32_t error = 0;
        for (int32_t c = 0; c < 3; c++) {
            const int32_t i = 3 * pixel + c, diffuse = frame->diffuse->pixels[4 * pixel + c];
            const int32_t wanted = (int32_t)composite(diffuse, ideal[i], 1);
            clipped |= wanted > (int32_t)composite(diffuse, lesser(ideal[i], buffer.scale), 1);
            error = greater_int(error, abs(wanted - (int32_t)composite(diffuse, stored[i], 1)));
            steps[step_count] = step_of(i, diffuse, ideal, stored);
            step_count += steps[step_count] > 0;
        }
        expected.clipped_pixels += clipped;
        expected.max_error = greater_int(expected.max_error, clipped ? 0 : error);
    }
    qsort(steps, (size_t)step_count, sizeof *steps, rising);
    expected.max_step = step_count ? steps[(99 * step_count + 99) / 100 - 1] : 0;
    expected.largest_step = step_count ? steps[step_count - 1] : 0;
    return expected;
}

static const char *summary(sconce_light_buffer buffer, sconce_banding_trial trial) {
    return text_of("%s x%g: step %d, largest %d, clipped %d, error %d",
                   sconce_format_name(buffer.format), buffer.scale, trial.max_step,
                   trial.largest_step, (int32_t)trial.clipped_pixels, trial.max_error);
}

START_TEST(every_trial_of_the_sweep_follows_the_definitions) {
    sconce_frame frame = seeded_frame((uint64_t)_i);
    frame.light_buffer =
        (sconce_light_buffer){.format = (sconce_format)_i, .scale = 4, .dither = _i % 2};
    sconce_banding *figures = sconce_banding_measure(&frame, NULL, NULL, NULL);
    ck_assert_uint_ge(figures->sweep_count, 33);
    for (size_t i = 0; i < figures->sweep_count; i++) {
        const sconce_light_buffer buffer = figures->sweep[i].buffer;
        ck_assert_str_eq(summary(buffer, figures->sweep[i]),
                         summary(buffer, by_definition(&frame, buffer)));
    }
    sconce_banding_free(figures);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_trial_of_the_sweep_follows_the_definitions, 0,
                        SCONCE_FORMAT_IDEAL + 1);
}
