/* What the API refuses, and using it from several threads. */
#include "support/random_frame.h"
#include "support/support.h"

#include <math.h>
#include <pthread.h>

typedef struct valid_frame {
    sconce_image texture;
    sconce_light light;
    sconce_quad quad;
    sconce_frame frame;
} valid_frame;

static void make_valid(valid_frame *made) {
    made->texture = new_image(4, 4, 0xffffffff);
    made->light = sconce_light_default();
    made->light.radius = 2;
    made->quad = sconce_quad_default(&made->texture);
    made->frame = sconce_frame_default(8, 8);
    made->frame.lights = &made->light;
    made->frame.quads = &made->quad;
    made->frame.light_count = made->frame.quad_count = 1;
}

static void assert_refused(const sconce_frame *frame, sconce_error_code code, const char *message) {
    const sconce_image target = new_image(8, 8, 0x01020304);
    sconce_error error;
    ck_assert(!sconce_frame_check(frame, NULL, NULL));
    ck_assert(!sconce_render(frame, NULL, SCONCE_STAGE_LIGHT, &target, &error));
    assert_contains(error.message, message);
    ck_assert_int_eq(error.code, code);
    ck_assert_uint_eq(rgb_at(target, 0, 0), 0x010203);
}

START_TEST(no_number_may_be_nan_or_infinite) {
    valid_frame v;
    make_valid(&v);
    const struct {
        float *number;
        const char *name;
    } fields[] = {{&v.frame.background.g, "background"},
                  {&v.frame.ambient.b, "ambient"},
                  {&v.frame.light_buffer.scale, "light_buffer.scale"},
                  {&v.frame.camera.position.x, "camera.position"},
                  {&v.frame.camera.offset.y, "camera.offset"},
                  {&v.frame.camera.zoom, "camera.zoom"},
                  {&v.frame.camera.rotation, "camera.rotation"},
                  {&v.light.position.y, "lights[0].position"},
                  {&v.light.radius, "lights[0].radius"},
                  {&v.light.color.r, "lights[0].color"},
                  {&v.light.intensity, "lights[0].intensity"},
                  {&v.light.attenuation, "lights[0].attenuation"},
                  {&v.quad.position.x, "quads[0].position"},
                  {&v.quad.origin.x, "quads[0].origin"},
                  {&v.quad.scale.y, "quads[0].scale"},
                  {&v.quad.rotation, "quads[0].rotation"},
                  {&v.quad.tint.b, "quads[0].tint"},
                  {&v.quad.opacity, "quads[0].opacity"}};
    for (int32_t i = 0; i < LENGTH(fields); i++) {
        const float good = *fields[i].number;
        *fields[i].number = (const float[]){NAN, INFINITY, -INFINITY}[_i];
        assert_refused(&v.frame, SCONCE_ERROR_INPUT, fields[i].name);
        *fields[i].number = good;
    }
    ck_assert(sconce_frame_check(&v.frame, NULL, NULL));
}
END_TEST

#define ASSERT_REFUSED_WITH(change, code, message)                                                 \
    do {                                                                                           \
        valid_frame v;                                                                             \
        make_valid(&v);                                                                            \
        (change);                                                                                  \
        assert_refused(&v.frame, code, message);                                                   \
    } while (0)

START_TEST(bad_values_are_named) {
    const sconce_error_code bad = SCONCE_ERROR_INPUT;
    ASSERT_REFUSED_WITH(v.light.attenuation = 0, bad,
                        "attenuation: expected a finite number above 0");
    ASSERT_REFUSED_WITH(v.light.radius = -1, bad, "radius: expected a finite number of 0 or more");
    ASSERT_REFUSED_WITH(v.quad.source.x = 1, bad, "inside the 4x4 image");
    ASSERT_REFUSED_WITH(v.quad.image = NULL, bad, "quads[0].image");
    ASSERT_REFUSED_WITH(v.texture.stride = 15, bad, "stride of 16");
    ASSERT_REFUSED_WITH(v.quad.flips = 8, bad, "flips");
    ASSERT_REFUSED_WITH(v.frame.lights = NULL, bad, "lights: expected 1");
    ASSERT_REFUSED_WITH(v.frame.diffuse = &v.texture, bad, "8x8, got 4x4");
    ASSERT_REFUSED_WITH(v.frame.light_buffer.format = (sconce_format)6, bad, "format");
}
END_TEST

START_TEST(limits_are_named_with_their_values) {
    const sconce_error_code limit = SCONCE_ERROR_LIMIT;
    ASSERT_REFUSED_WITH(v.frame.width = 8193, limit, "side limit of 8192");
    ASSERT_REFUSED_WITH(v.frame.light_count = 1000001, limit, "light limit of 1000000");
    ASSERT_REFUSED_WITH(v.frame.quad_count = 4000001, limit, "quad limit of 4000000");
    ASSERT_REFUSED_WITH(v.light.position.x = -1048577, limit, "coordinate limit of 1048576");
    ASSERT_REFUSED_WITH(v.light.attenuation = 2e6F, limit, "attenuation limit of 1048576");
    ASSERT_REFUSED_WITH(v.frame.camera.zoom = 1e6F, limit, "radius on screen");
    ASSERT_REFUSED_WITH(v.quad.scale.x = 1e6F, limit, "quads[0].corner");
}
END_TEST

START_TEST(the_work_limit_can_be_lifted) {
    sconce_light lights[150];
    for (int32_t i = 0; i < LENGTH(lights); i++)
        lights[i] = (sconce_light){.position = {0, 0},
                                   .radius = 9000,
                                   .color = {1, 1, 1},
                                   .intensity = 1,
                                   .attenuation = 1};
    sconce_frame frame = sconce_frame_default(8192, 8192);
    frame.lights = lights;
    frame.light_count = 149;
    sconce_error error;
    assert_ok(sconce_frame_check(&frame, NULL, &error), error);
    frame.light_count = 150;
    ck_assert(!sconce_frame_check(&frame, NULL, &error));
    assert_contains(error.message, "work limit of 10000000000");
    assert_ok(sconce_frame_check(&frame, &(sconce_options){.unlimited_work = true}, &error), error);
}
END_TEST

START_TEST(targets_and_kernels_are_checked) {
    valid_frame v;
    make_valid(&v);
    sconce_error error;
    ck_assert(!sconce_render(&v.frame, NULL, SCONCE_STAGE_FINAL, &v.texture, &error));
    assert_contains(error.message, "final target: expected the frame's size");
    ck_assert(!sconce_render(&v.frame, NULL, SCONCE_STAGE_FINAL, NULL, &error));
    const sconce_image target = new_image(8, 8, 0);
    const sconce_options foreign = {.isa = sconce_isa_available(SCONCE_ISA_NEON) ? SCONCE_ISA_SSE2
                                                                                 : SCONCE_ISA_NEON};
    ck_assert(!sconce_render(&v.frame, &foreign, SCONCE_STAGE_FINAL, &target, &error));
    ck_assert_int_eq(error.code, SCONCE_ERROR_UNSUPPORTED);
}
END_TEST

typedef struct caller {
    pthread_t thread;
    random_frame made;
    sconce_image image;
} caller;

static void *render_on_thread(void *argument) {
    const caller *own = argument;
    for (int32_t i = 0; i < 10; i++)
        sconce_render(&own->made.frame, &(sconce_options){.threads = 3}, SCONCE_STAGE_FINAL,
                      &own->image, NULL);
    return NULL;
}

START_TEST(several_threads_may_render_at_once) {
    static caller callers[6];
    uint64_t seed = 0;
    for (caller *c = callers; c < callers + LENGTH(callers); c++) {
        do
            make_random_frame(seed++, &c->made);
        while (c->made.frame.height < 64 || !sconce_frame_check(&c->made.frame, NULL, NULL));
        c->image = new_image(c->made.frame.width, c->made.frame.height, 0);
        ck_assert_int_eq(pthread_create(&c->thread, NULL, render_on_thread, c), 0);
    }
    for (caller *c = callers; c < callers + LENGTH(callers); c++) {
        pthread_join(c->thread, NULL);
        assert_same_pixels(rendered(&c->made.frame, SCONCE_STAGE_FINAL), c->image, "final");
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_number_may_be_nan_or_infinite, 0, 3);
    tcase_add_test(tests, bad_values_are_named);
    tcase_add_test(tests, limits_are_named_with_their_values);
    tcase_add_test(tests, the_work_limit_can_be_lifted);
    tcase_add_test(tests, targets_and_kernels_are_checked);
    tcase_add_test(tests, several_threads_may_render_at_once);
}
