/* Each mistake, made on real drivers in seeded levels, gets its name. Correct ports get none. */
#include "gpu/trial.h"
#include "support/random.h"
#include "support/support.h"

#include <math.h>

enum { SEEDS = 2, MOST_SEEDS_TRIED = 16, BATCHES = 4 };

static const char *const DRIVERS[] = {"llvmpipe", "softpipe"};

#define MEDIUMP(shader)                                                                            \
    { shader, "precision highp", "precision mediump" }

static sconce_image drawn(const sconce_frame *frame, const port_edits *edits, sconce_stage stage) {
    const sconce_image capture = new_image(frame->width, frame->height, 0);
    draw_on_gpu(frame, edits, stage, &capture);
    return capture;
}

static sconce_verdict judged(const level *right, sconce_image capture,
                             const sconce_verify_options *wanted) {
    return verdict_on(&right->frame, capture, wanted);
}

static void assert_cause(const sconce_verdict *verdict, const char *cause, uint64_t seed) {
    ck_assert_msg(!verdict->pass, "seed %d: %s passes as %s", (int)seed, cause,
                  sconce_profile_name(verdict->profile));
    ck_assert_msg(strcmp(verdict->cause, cause) == 0, "seed %d: %s is called %s: %s", (int)seed,
                  cause, verdict->cause, verdict->detail);
}

/* In the first level, from this seed on, in which they show. */
static sconce_verdict assert_named(uint64_t seed, level_kind among, const plant *first,
                                   const plant *second) {
    static trial made;
    const uint64_t last = seed + MOST_SEEDS_TRIED;
    while (!draw_trial(seed, among, first, second, &made))
        ck_assert_msg(++seed < last, "%s never shows", first->cause);
    const sconce_verdict verdict = judged(&made.right, level_image(made.wrong_pixels), NULL);
    ck_assert_msg(grade(&made, &verdict) == NAMED, "%s", describe_trial(&made, &verdict));
    ck_assert_str_eq(verdict.cause, verdict.causes[0].cause);
    ck_assert_pstr_eq(verdict.guess.cause, NULL);
    return verdict;
}

/* The drivers take turns, and open once for many. The later batches are in levels with layers. */
START_TEST(a_mistake_is_named) {
    open_driver(DRIVERS[_i % 2]);
    const level_kind among = _i < BATCHES ? ANY_KIND : LAYERS;
    for (int32_t i = _i % BATCHES; i < PLANT_COUNT; i += BATCHES)
        if (PLANTS[i].kinds & among)
            assert_named(100 * (uint64_t)i, among, &PLANTS[i], NULL);
}
END_TEST

static const plant *plant_of(const char *cause) {
    const plant *found = PLANTS;
    while (strcmp(found->cause, cause) != 0)
        found++;
    return found;
}

START_TEST(two_mistakes_are_both_named) {
    static const char *const PAIRS[][2] = {
        {"flip-y", "wrong-gain"},           {"swap-rb", "wrong-radius"},
        {"light-offset", "missing-light"},  {"light-flip-y", "srgb"},
        {"missing-ambient", "wrong-light"}, {"missing-occluder", "wrong-attenuation"}};
    open_driver(DRIVERS[_i]);
    for (int32_t i = _i; i < LENGTH(PAIRS); i += 2)
        assert_named(1, ANY_KIND, plant_of(PAIRS[i][0]), plant_of(PAIRS[i][1]));
    assert_named(1, LAYERS, plant_of(_i ? "wrong-order" : "wrong-layers"), plant_of("swap-rb"));
}
END_TEST

START_TEST(a_cap_on_the_lights_is_found) {
    open_driver(DRIVERS[_i]);
    static level right;
    make_level(1, ROUND_LIGHTS, &right);
    right.lights[5].position.x = -500;
    sconce_frame capped = right.frame;
    capped.light_count = 4;
    const sconce_verdict verdict =
        judged(&right, drawn(&capped, &(port_edits){0}, SCONCE_STAGE_FINAL), NULL);
    assert_cause(&verdict, "missing-light", 1);
    assert_contains(verdict.detail, "first 4");
    ck_assert_uint_eq(verdict.light_count, right.frame.light_count - 5);
    ck_assert(verdict.lights[0] == 4 && verdict.lights[1] == 6);
}
END_TEST

/* Mirroring the world's y would take it out of view too. */
START_TEST(a_lone_light_that_is_gone_is_missing) {
    open_driver("llvmpipe");
    static level right;
    make_level(1, ROUND_LIGHTS, &right);
    right.frame.camera = sconce_frame_default(1, 1).camera;
    right.lights[0].position = (sconce_vec2){80, 60};
    right.frame.light_count = 0;
    const sconce_image capture = drawn(&right.frame, &(port_edits){0}, SCONCE_STAGE_FINAL);
    right.frame.light_count = 1;
    const sconce_verdict verdict = judged(&right, capture, NULL);
    assert_cause(&verdict, "missing-light", 1);
}
END_TEST

/* As a tiled renderer would draw it: each tile with the first three lights whose squares meet it.
 */
START_TEST(a_cap_in_each_region_is_found) {
    enum { SIDE = 32, MOST = 3 };
    open_driver(DRIVERS[_i]);
    static level right;
    make_level(2, ROUND_LIGHTS, &right);
    right.frame.camera = sconce_frame_default(1, 1).camera;
    const sconce_image capture = new_image(LEVEL_WIDTH, LEVEL_HEIGHT, 0);
    for (int32_t top = 0; top < LEVEL_HEIGHT; top += SIDE)
        for (int32_t left = 0; left < LEVEL_WIDTH; left += SIDE) {
            sconce_light lights[MOST];
            sconce_frame tile = right.frame;
            tile.lights = lights;
            tile.light_count = 0;
            for (size_t i = 0; i < right.frame.light_count && tile.light_count < MOST; i++) {
                const sconce_light *light = &right.lights[i];
                if (fmax(fabs(left + SIDE / 2.0 - light->position.x),
                         fabs(top + SIDE / 2.0 - light->position.y)) < SIDE / 2.0 + light->radius)
                    lights[tile.light_count++] = *light;
            }
            const sconce_image whole = drawn(&tile, &(port_edits){0}, SCONCE_STAGE_FINAL);
            for (int32_t y = top; y < top + SIDE; y++)
                memcpy(sconce_image_at(&capture, left, y), sconce_image_at(&whole, left, y),
                       4 * SIDE);
        }
    const sconce_verdict verdict = judged(&right, capture, NULL);
    assert_cause(&verdict, "missing-light", 2);
    assert_contains(verdict.detail, "32 by 32 pixels draws only its first 3");
}
END_TEST

/* Only a buffer at scale 1 can be multiplied in by blending. */
START_TEST(a_doubled_product_is_a_blend_or_a_gain) {
    open_driver("llvmpipe");
    static level right;
    make_level(1, ROUND_LIGHTS, &right);
    right.frame.light_buffer.scale = _i ? 4 : 1;
    const port_edits edits = {.shaders = {{COMPOSITE, .after = "gl_FragColor.rgb *= 2.0;"}}};
    const sconce_verdict verdict =
        judged(&right, drawn(&right.frame, &edits, SCONCE_STAGE_FINAL), NULL);
    assert_cause(&verdict, _i ? "wrong-gain" : "wrong-blend", 1);
}
END_TEST

START_TEST(a_colour_limited_to_the_scale_is_named) {
    open_driver("llvmpipe");
    static level right;
    make_level(1, ROUND_LIGHTS, &right);
    right.lights[0].intensity = right.lights[1].intensity = 20;
    const port_edits edits = {
        .shaders = {{LIGHT_VERTEX, .after = "v_color.rgb = min(v_color.rgb, 1.0);"}}};
    const sconce_verdict verdict =
        judged(&right, drawn(&right.frame, &edits, SCONCE_STAGE_FINAL), NULL);
    assert_cause(&verdict, "clamped-color", 1);
}
END_TEST

static const struct correct {
    const char *driver;
    port_edits edits;
    bool byte_color;
    sconce_profile profile; /* the widest that it may need */
} CORRECT[] = {
    {"llvmpipe", .profile = SCONCE_PROFILE_TIGHT},
    {"softpipe", .profile = SCONCE_PROFILE_ROUND_ONCE},
    {"llvmpipe", {.shaders = {MEDIUMP(SPRITE), MEDIUMP(LIGHT)}}, .profile = SCONCE_PROFILE_MEDIUMP},
    {"llvmpipe",
     {.shaders = {{SPRITE, .after = "gl_FragColor.rgb *= gl_FragColor.a;"}},
      .sprite_blend = {SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE_MINUS_SRC_ALPHA}},
     .profile = SCONCE_PROFILE_TIGHT},
    {"llvmpipe",
     {.shaders = {{LIGHT, .after = "gl_FragColor.rgb -= 0.09 / 255.0;"}}},
     .profile = SCONCE_PROFILE_LOOSE_STORE},
    {"llvmpipe",
     {.shaders = {{LIGHT_VERTEX, .after = "v_color.rgb = floor(a_color.rgb * 255.0) / 255.0;"}}},
     true,
     SCONCE_PROFILE_TIGHT},
};

START_TEST(a_correct_port_passes) {
    const struct correct *sound = &CORRECT[_i];
    open_driver(sound->driver);
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        static level right;
        make_level(seed, ROUND_LIGHTS, &right);
        sconce_verify_options wanted = sconce_verify_options_default();
        wanted.byte_color = sound->byte_color;
        for (wanted.stage = 0; sconce_stage_name(wanted.stage); wanted.stage++) {
            const sconce_verdict verdict =
                judged(&right, drawn(&right.frame, &sound->edits, wanted.stage), &wanted);
            ck_assert_msg(verdict.pass && verdict.profile <= sound->profile, "seed %d, %s: %s %s",
                          (int)seed, sconce_stage_name(wanted.stage),
                          verdict.pass ? sconce_profile_name(verdict.profile) : verdict.cause,
                          verdict.detail);
        }
    }
}
END_TEST

static void make_level_of_large_lights(uint64_t seed, level *made) {
    make_level(seed, ROUND_LIGHTS, made);
    made->frame.light_count = 1 + seed % 4;
    for (size_t i = 0; i < made->frame.light_count; i++) {
        made->lights[i].radius *= 20;
        made->lights[i].intensity /= 2;
    }
}

/* Half a pixel of a large light is within the error of a binary16 shader. */
START_TEST(a_shift_of_large_lights_does_not_pass_as_imprecision) {
    open_driver(DRIVERS[_i]);
    const port_edits shifted = {
        .shaders = {{LIGHT_VERTEX, .after = "gl_Position.xy += vec2(1.0 / 160.0, -1.0 / 96.0);"}}};
    for (uint64_t seed = 1; seed <= 4 * SEEDS; seed++) {
        static level right;
        make_level_of_large_lights(seed, &right);
        sconce_verify_options wanted = sconce_verify_options_default();
        const sconce_image capture = drawn(&right.frame, &shifted, wanted.stage);
        sconce_verdict verdict = judged(&right, capture, &wanted);
        assert_cause(&verdict, "light-offset", seed);
        ck_assert_int_gt(verdict.pixels_outside, 0);
        const sconce_image sound = drawn(&right.frame, &(port_edits){0}, wanted.stage);
        const float sharpness = judged(&right, sound, &wanted).sharpness.shift;
        ck_assert_msg(sharpness > 0 && sharpness <= 1, "seed %d: %g", (int)seed, sharpness);
        wanted.profile = SCONCE_PROFILE_TIGHT;
        verdict = judged(&right, capture, &wanted);
        assert_cause(&verdict, "light-offset", seed);
    }
}
END_TEST

START_TEST(the_imprecision_of_large_lights_is_not_a_shift) {
    const struct correct *sound = &CORRECT[_i];
    open_driver(sound->driver);
    for (uint64_t seed = 1; seed <= 4 * SEEDS; seed++) {
        static level right;
        make_level_of_large_lights(seed, &right);
        sconce_verify_options wanted = sconce_verify_options_default();
        wanted.byte_color = sound->byte_color;
        const sconce_verdict verdict =
            judged(&right, drawn(&right.frame, &sound->edits, wanted.stage), &wanted);
        ck_assert_msg(verdict.pass, "seed %d: %s", (int)seed, verdict.detail);
    }
}
END_TEST

START_TEST(mediump_is_not_tight) {
    open_driver("llvmpipe");
    static level right;
    make_level(1, ROUND_LIGHTS, &right);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.profile = SCONCE_PROFILE_TIGHT;
    const sconce_verdict verdict = judged(
        &right, drawn(&right.frame, &(port_edits){.shaders = {MEDIUMP(LIGHT)}}, wanted.stage),
        &wanted);
    ck_assert(!verdict.pass && verdict.profile > SCONCE_PROFILE_TIGHT);
}
END_TEST

/* The specifications let a store take either neighbour, but no real driver truncates. */
START_TEST(what_only_the_specifications_allow_fails) {
    open_driver("llvmpipe");
    static level right;
    make_level(1, ROUND_LIGHTS, &right);
    const port_edits truncating = {
        .shaders = {{LIGHT, .after = "gl_FragColor.rgb = floor(light * 255.0) / 255.0;"}}};
    sconce_verify_options wanted = sconce_verify_options_default();
    const sconce_image capture = drawn(&right.frame, &truncating, wanted.stage);
    const sconce_verdict verdict = judged(&right, capture, &wanted);
    ck_assert(!verdict.pass && verdict.profile == SCONCE_PROFILE_SPEC);
    wanted.profile = SCONCE_PROFILE_SPEC;
    ck_assert(judged(&right, capture, &wanted).pass);
}
END_TEST

/* 16-bit indices reach 16,384 lights. */
START_TEST(a_batch_of_any_size_is_drawn) {
    open_driver("llvmpipe");
    static level right;
    make_level(1, ROUND_LIGHTS, &right);
    uint64_t seed = 1;
    right.frame.light_count = 16384 + (size_t)_i;
    sconce_light *lights = kept(calloc(right.frame.light_count, sizeof *lights));
    for (size_t i = 0; i < right.frame.light_count; i++) {
        lights[i] = right.lights[i % 7];
        lights[i].position.x = random_float(&seed, 0, LEVEL_WIDTH);
        lights[i].position.y = random_float(&seed, 0, LEVEL_HEIGHT);
        lights[i].radius = i + 1 < right.frame.light_count ? 1 : 40;
    }
    right.frame.lights = lights;
    ck_assert(judged(&right, drawn(&right.frame, &(port_edits){0}, SCONCE_STAGE_FINAL), NULL).pass);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mistake_is_named, 0, 2 * BATCHES);
    tcase_add_loop_test(tests, two_mistakes_are_both_named, 0, 2);
    tcase_add_loop_test(tests, a_cap_in_each_region_is_found, 0, 2);
    tcase_add_loop_test(tests, a_doubled_product_is_a_blend_or_a_gain, 0, 2);
    tcase_add_test(tests, a_colour_limited_to_the_scale_is_named);
    tcase_add_loop_test(tests, a_cap_on_the_lights_is_found, 0, 2);
    tcase_add_loop_test(tests, a_correct_port_passes, 0, LENGTH(CORRECT));
    tcase_add_loop_test(tests, a_shift_of_large_lights_does_not_pass_as_imprecision, 0, 2);
    tcase_add_loop_test(tests, the_imprecision_of_large_lights_is_not_a_shift, 0, LENGTH(CORRECT));
    tcase_add_test(tests, a_lone_light_that_is_gone_is_missing);
    tcase_add_test(tests, mediump_is_not_tight);
    tcase_add_test(tests, what_only_the_specifications_allow_fails);
    tcase_add_loop_test(tests, a_batch_of_any_size_is_drawn, 0, 2);
}
