/* What byte_color accepts, and that it hides no mistake. */
#include "support/random.h"
#include "support/support.h"

#include <math.h>

enum { LIGHTS = 12, SEEDS = 4 };

typedef struct lit_frame {
    sconce_frame frame;
    sconce_light lights[LIGHTS];
} lit_frame;

static void make_frame(uint64_t seed, lit_frame *made) {
    made->frame = sconce_frame_default(96, 64);
    made->frame.background = (sconce_color){0.5F, 0.45F, 0.4F};
    made->frame.ambient = (sconce_color){0.2F, 0.2F, 0.3F};
    made->frame.lights = made->lights;
    made->frame.light_count = LIGHTS;
    for (sconce_light *light = made->lights; light < made->lights + LIGHTS; light++) {
        *light = sconce_light_default();
        light->position.x = random_float(&seed, 0, 96);
        light->position.y = random_float(&seed, 0, 64);
        light->radius = random_float(&seed, 15, 40);
        light->color.r = random_float(&seed, 0.1, 1);
        light->color.g = random_float(&seed, 0.1, 1);
        light->color.b = random_float(&seed, 0.1, 1);
    }
}

static void send_as_bytes(lit_frame *made, bool rounded) {
    for (sconce_light *light = made->lights; light < made->lights + LIGHTS; light++) {
        float *channels[] = {&light->color.r, &light->color.g, &light->color.b};
        for (int32_t c = 0; c < 3; c++)
            *channels[c] =
                fminf(floorf(*channels[c] / 4 * 255 + (rounded ? 0.5F : 0)), 255) * 4 / 255;
    }
}

static void assert_cause(const lit_frame *right, const lit_frame *drawn, bool flipped,
                         const char *cause) {
    const sconce_image picture = rendered(&drawn->frame, SCONCE_STAGE_FINAL);
    const sconce_image capture = new_image(picture.width, picture.height, 0);
    for (int32_t y = 0; y < picture.height; y++)
        memcpy(sconce_image_at(&capture, 0, flipped ? picture.height - 1 - y : y),
               sconce_image_at(&picture, 0, y), 4 * (size_t)picture.width);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.byte_color = true;
    sconce_verdict verdict;
    sconce_error error;
    assert_ok(sconce_verify(&right->frame, NULL, &capture, &wanted, &verdict, &error), error);
    ck_assert_pstr_eq(verdict.cause, cause);
    sconce_verdict_free(&verdict);
}

START_TEST(mistakes_are_named_under_rounded_and_cut_bytes) {
    static lit_frame right, drawn;
    make_frame((uint64_t)_i, &right);
    make_frame((uint64_t)_i, &drawn);
    send_as_bytes(&drawn, _i % 2);
    assert_cause(&right, &drawn, false, NULL);
    assert_cause(&right, &drawn, true, "flip-y");
    drawn.frame.ambient = (sconce_color){0, 0, 0};
    assert_cause(&right, &drawn, false, "missing-ambient");
}
END_TEST

START_TEST(a_colour_that_a_byte_cannot_hold_is_a_mistake) {
    static lit_frame right, drawn;
    make_frame(1, &right);
    make_frame(1, &drawn);
    right.lights[2].color.r = drawn.lights[2].color.r = 7;
    send_as_bytes(&drawn, _i);
    assert_cause(&right, &drawn, false, "clamped-color");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, mistakes_are_named_under_rounded_and_cut_bytes, 0, 2 * SEEDS);
    tcase_add_loop_test(tests, a_colour_that_a_byte_cannot_hold_is_a_mistake, 0, 2);
}
