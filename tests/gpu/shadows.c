/* Shadow volumes on Mesa's drivers, in seeded frames that are full of ties, and lights' pictures.
 */
#include "gles/context.h"
#include "gles/draw.h"
#include "support/random.h"
#include "support/random_shapes.h"
#include "support/support.h"

enum { WIDTH = 64, HEIGHT = 48, SEEDS = 40, PICTURE_SEEDS = 24 };

static const char *const DRIVERS[] = {"llvmpipe", "softpipe"};

static void open_driver(const char *name) {
    setenv("GALLIUM_DRIVER", name, 1);
    sconce_error error;
    assert_ok(gles_open_context(&error), error);
}

static sconce_image light_on_gpu(const sconce_frame *frame) {
    sconce_error error;
    sconce_passes *passes = sconce_passes_create(frame, &error);
    assert_ok(passes, error);
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    const sconce_image capture = new_image(size.width, size.height, 0);
    assert_ok(gles_capture(passes, SCONCE_STAGE_LIGHT, &capture, &error), error);
    sconce_passes_free(passes);
    return capture;
}

/* Even light that reaches past the frame, so that a picture shows nothing but shadows. */
static sconce_light even_light(sconce_vec2 position, sconce_color color) {
    sconce_light light = sconce_light_default();
    light.position = position;
    light.radius = 200;
    light.color = color;
    light.falloff = "1";
    light.shadow = 1;
    return light;
}

/* A light for each channel. */
static const sconce_frame *seeded_frame(uint64_t seed) {
    static random_frame made;
    static random_shapes shapes;
    sconce_frame *frame = &made.frame;
    *frame = sconce_frame_default(WIDTH, HEIGHT);
    frame->light_buffer.scale = 1;
    frame->lights = made.lights;
    frame->light_count = 3;
    for (int32_t i = 0; i < 3; i++) {
        const float x = random_float(&seed, -9, WIDTH + 9), y = random_float(&seed, -9, HEIGHT + 9);
        made.lights[i] = even_light(
            (sconce_vec2){x, y}, (sconce_color){(float)(i == 0), (float)(i == 1), (float)(i == 2)});
    }
    add_random_occluders(random_bits(&seed), &made, &shapes);
    if (one_in(&seed, 3)) {
        frame->camera.position = frame->camera.offset = (sconce_vec2){32, 24};
        frame->camera.zoom = random_float(&seed, 0.7, 2);
        frame->camera.rotation = random_float(&seed, 0, 360);
    }
    if (one_in(&seed, 4))
        frame->light_buffer.size = (sconce_size){WIDTH / 2, random_int(&seed, 9, HEIGHT)};
    return frame;
}

static void assert_passes(const sconce_frame *frame, uint64_t seed) {
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.stage = SCONCE_STAGE_LIGHT;
    const sconce_image capture = light_on_gpu(frame);
    sconce_verdict verdict;
    sconce_error error;
    assert_ok(sconce_verify(frame, NULL, &capture, &wanted, &verdict, &error), error);
    ck_assert_msg(verdict.pass, "seed %d: %s; (%d, %d) is %d outside", (int)seed, verdict.detail,
                  verdict.worst_x, verdict.worst_y, verdict.worst);
    sconce_verdict_free(&verdict);
}

START_TEST(seeded_shadows_pass) {
    open_driver(DRIVERS[_i]);
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        assert_passes(seeded_frame(seed), seed);
}
END_TEST

/* Of noise, under any matrix: from a few texels over many frames, to many texels in each pixel. */
START_TEST(seeded_pictures_pass) {
    enum { SIDE = 512 };
    open_driver(DRIVERS[_i]);
    const sconce_image noise = new_image(SIDE, SIDE, 0);
    uint64_t state = 1;
    for (size_t i = 0; i < noise.stride * SIDE; i++)
        noise.pixels[i] = (uint8_t)random_int(&state, 96, 255); /* so that any one texel shows */
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.light_buffer.scale = 1;
    frame.light_count = 1;
    for (uint64_t seed = 0; seed < PICTURE_SEEDS; seed++) {
        sconce_light light = sconce_light_default();
        frame.lights = &light;
        light.image = &noise;
        light.source =
            seed % 2 ? (sconce_rect){0} : (sconce_rect){random_int(&state, 0, 2), 7, 5, 3};
        light.edge = (sconce_edge)(seed % 3);
        light.premultiplied = one_in(&state, 3);
        light.filter = one_in(&state, 5) ? SCONCE_FILTER_NEAREST : SCONCE_FILTER_LINEAR;
        light.radius = (float)(20 << 3 * random_int(&state, 0, 3));
        light.matrix.x_axis.x = one_in(&state, 2) ? 1 : -1;
        light.matrix.x_axis.y = random_float(&state, -0.4, 0.4);
        light.matrix.y_axis.x = random_float(&state, -1, 1);
        light.matrix.y_axis.y = random_float(&state, 0.6, 1.5);
        /* One of its sides crosses the frame. */
        light.position = (sconce_vec2){40.3F, 24.4F};
        light.offset = (sconce_vec2){-light.radius * light.matrix.x_axis.x,
                                     -light.radius * light.matrix.x_axis.y};
        assert_passes(&frame, seed);
    }
}
END_TEST

/* Verify takes any penumbra, so this holds ours to the definition's. Both faces of the rect hide
 * the same points, which may cost three of the 64 at each end of a run; a tie may cost one. */
START_TEST(a_penumbra_is_near_the_references) {
    open_driver(DRIVERS[_i % 2]);
    sconce_light light = even_light((sconce_vec2){10.3F, 20.6F}, (sconce_color){1, 1, 1});
    const bool is_blurred = _i & 2, from_sun = _i & 4;
    light.source_radius = is_blurred ? 0 : 6;
    light.shadow_blur = is_blurred ? 24 : 0;
    if (from_sun) {
        light.radius = 0;
        light.falloff = NULL;
        light.direction = (sconce_vec2){3, 1};
        light.shadow_length = is_blurred ? 0 : 30;
    }
    const sconce_occluder wall = {.rect = {24, 16, 5, 7}};
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.light_buffer.scale = 1;
    frame.lights = &light;
    frame.occluders = &wall;
    frame.light_count = frame.occluder_count = 1;
    const sconce_image gpu = light_on_gpu(&frame), cpu = rendered(&frame, SCONCE_STAGE_LIGHT);
    int32_t partly_lit = 0;
    for (size_t i = 0; i < cpu.stride * HEIGHT; i += 4) {
        ck_assert_int_le(abs(gpu.pixels[i] - cpu.pixels[i]), 4 * (2 * 3 + 1));
        partly_lit += cpu.pixels[i] > 64 && cpu.pixels[i] < 192;
    }
    ck_assert_int_gt(partly_lit, 200);
}
END_TEST

/* The stencil has 255 marks. The first light's shadow must not fall on the one that reuses its. */
START_TEST(more_lights_than_marks_keep_their_own_shadows) {
    open_driver(DRIVERS[_i]);
    static sconce_light lights[256];
    lights[0] = even_light((sconce_vec2){2, 4}, (sconce_color){1, 0, 0});
    for (int32_t i = 1; i < 256; i++)
        lights[i] = even_light((sconce_vec2){14, 4}, (sconce_color){0, (float)(i == 255), 0});
    const sconce_occluder wall = {.rect = {7, -9, 2, 30}};
    sconce_frame frame = sconce_frame_default(16, 8);
    frame.lights = lights;
    frame.light_count = 256;
    frame.occluders = &wall;
    frame.occluder_count = 1;
    const sconce_image gpu = light_on_gpu(&frame);
    ck_assert_uint_eq(rgb_at(gpu, 3, 3), 0x400000);
    ck_assert_uint_eq(rgb_at(gpu, 8, 3), 0);
    ck_assert_uint_eq(rgb_at(gpu, 12, 3), 0x004000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, seeded_pictures_pass, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, seeded_shadows_pass, 0, LENGTH(DRIVERS));
    tcase_add_loop_test(tests, a_penumbra_is_near_the_references, 0, 4 * LENGTH(DRIVERS));
    tcase_add_loop_test(tests, more_lights_than_marks_keep_their_own_shadows, 0, LENGTH(DRIVERS));
}
