/* Each light of a seeded scene is left out in turn, on Mesa's drivers. No capture that lacks a
 * visible light passes, and no correct one fails. The lights lie where ranges are widest: on the
 * grid, on occluders' edges and corners, and inside them. SCONCE_SEEDS=FIRST,LAST makes a longer
 * run. */
#include "gles/context.h"
#include "support/random.h"
#include "verify/seeded_scene.h"

#include <math.h>

enum { MOST_LIGHTS = 8, VISIBLE_CODES = 16, VISIBLE_PIXELS = 100 };

static void put_on_wall(uint64_t *seed, const sconce_occluder *wall, sconce_light *light) {
    const int32_t across = random_int(seed, 0, 2), down = random_int(seed, 0, 2);
    light->position = (sconce_vec2){wall->rect.x + wall->rect.width * (float)across / 2,
                                    wall->rect.y + wall->rect.height * (float)down / 2};
    light->shadow = one_in(seed, 4) ? 0.8F : 1;
    light->source_radius = one_in(seed, 3) ? random_float(seed, 1, 12) : 0;
}

static void make_hard_scene(uint64_t seed, scene *made) {
    make_scene(seed, made);
    sconce_frame *frame = &made->frame;
    frame->camera = sconce_frame_default(WIDTH, HEIGHT).camera;
    frame->camera.position.x = (float)random_int(&seed, -8, 8);
    frame->light_count = frame->light_count < MOST_LIGHTS ? frame->light_count : MOST_LIGHTS;
    frame->occluders = made->occluders;
    frame->occluder_count = (size_t)random_int(&seed, 1, OCCLUDERS / 2);
    for (size_t i = 0; i < frame->occluder_count; i++) {
        const int32_t column = random_int(&seed, 0, WIDTH / TILE - 1);
        const int32_t row = random_int(&seed, 0, HEIGHT / TILE - 1);
        const int32_t tiles = random_int(&seed, 1, 4);
        made->occluders[i] = (sconce_occluder){
            .rect = {(float)(TILE * column), (float)(TILE * row), (float)(TILE * tiles), TILE},
            .faces = (sconce_faces)random_int(&seed, 0, 2)};
    }
    for (sconce_light *light = made->lights; light < made->lights + frame->light_count; light++) {
        light->radius = fmaxf(light->radius, 2 * TILE);
        light->position = (sconce_vec2){TILE * roundf(light->position.x / TILE),
                                        TILE * roundf(light->position.y / TILE)};
        if (!one_in(&seed, 3))
            put_on_wall(&seed,
                        &made->occluders[random_int(&seed, 0, (int32_t)frame->occluder_count - 1)],
                        light);
        if (one_in(&seed, 6)) {
            light->has_cone = true;
            light->cone.inner = light->cone.outer = random_float(&seed, 4, 12);
        } else if (one_in(&seed, 8)) {
            light->attenuation = 1;
            light->falloff = "saturate((1.0 - d) / (1.0 - p))";
        }
    }
}

static bool is_visible(sconce_image with, sconce_image without) {
    int32_t pixels = 0;
    for (size_t i = 0; i < with.stride * (size_t)with.height; i += 4) {
        bool differs = false;
        for (size_t c = i; c < i + 3; c++)
            differs |= abs(with.pixels[c] - without.pixels[c]) >= VISIBLE_CODES;
        pixels += differs;
    }
    return pixels >= VISIBLE_PIXELS;
}

typedef struct score {
    int32_t removals, false_passes, false_alarms;
} score;

static void try_seed(uint64_t seed, bool has_layers, score *total) {
    static scene made;
    make_hard_scene(seed, &made);
    if (has_layers)
        add_layers_and_blends(seed, &made);
    const sconce_frame *frame = &made.frame;
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.stage = seed % 3 ? SCONCE_STAGE_FINAL : SCONCE_STAGE_LIGHT;
    wanted.shadow_margin = seed % 5 ? 0 : 2;
    const sconce_image reference = rendered(frame, wanted.stage),
                       correct = drawn_by_driver(frame, wanted.stage);
    const int32_t removals_before = total->removals;
    for (size_t i = 0; i < frame->light_count; i++) {
        const sconce_light light = made.lights[i];
        made.lights[i] = sconce_light_default();
        const sconce_image expected = rendered(frame, wanted.stage),
                           capture = drawn_by_driver(frame, wanted.stage);
        made.lights[i] = light;
        if (!is_visible(reference, expected) || !is_visible(correct, capture))
            continue;
        total->removals++;
        if (verdict_on(frame, capture, &wanted).pass) {
            fprintf(stderr, "seed %d on %s: it passes without light %zu\n", (int)seed,
                    gles_renderer(), i);
            total->false_passes++;
        }
    }
    /* A scene in which no light is visible may well be inconclusive. */
    const sconce_verdict verdict = verdict_on(frame, correct, &wanted);
    if (!verdict.pass && (total->removals > removals_before || !verdict.inconclusive)) {
        fprintf(stderr, "seed %d on %s: %s: %s\n", (int)seed, gles_renderer(), verdict.cause,
                verdict.detail);
        total->false_alarms++;
    }
}

/* On each driver, and then again with layers and blends. */
START_TEST(no_visible_removal_passes_and_no_correct_capture_fails) {
    static const uint64_t SEEDS[] = {16, 4, 8, 2};
    open_driver(_i % 2);
    const seed_range seeds = seeds_to_run(SEEDS[_i]);
    score total = {0};
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++)
        try_seed(seed, _i / 2, &total);
    printf("%s: %d lights were left out\n", gles_renderer(), total.removals);
    ck_assert_int_eq(total.false_passes, 0);
    ck_assert_int_eq(total.false_alarms, 0);
    ck_assert_int_gt(total.removals, (int32_t)(seeds.last - seeds.first));
}
END_TEST

/* This scene has a light that is worth one code of rgb4, which softpipe rounds away. */
START_TEST(a_light_of_one_coarse_code_is_not_missed_on_softpipe) {
    open_driver(1);
    static scene made;
    make_hard_scene(170, &made);
    ck_assert_int_eq(made.frame.light_buffer.format, SCONCE_FORMAT_RGB4);
    ck_assert(verdict_on(&made.frame, drawn_by_driver(&made.frame, SCONCE_STAGE_FINAL), NULL).pass);
}
END_TEST

/* llvmpipe loses up to a code of rgb565 with each light, which adds up to more than any one is
 * worth. */
START_TEST(a_crowd_in_few_bits_passes_on_llvmpipe) {
    open_driver(0);
    sconce_light lights[LIGHTS];
    sconce_frame frame = sconce_frame_default(96, 64);
    frame.background = (sconce_color){0.8F, 0.8F, 0.8F};
    frame.light_buffer.format = SCONCE_FORMAT_RGB565;
    frame.light_buffer.scale = 2;
    frame.lights = lights;
    for (uint64_t i = 1; i <= 8; i++) {
        uint64_t seed = i;
        frame.light_count = 5 * i;
        for (sconce_light *light = lights; light < lights + frame.light_count; light++) {
            *light = sconce_light_default();
            light->position.x = random_float(&seed, 0, 96);
            light->position.y = random_float(&seed, 0, 64);
            light->radius = random_float(&seed, 25, 60);
            light->intensity = 0.15F;
        }
        const sconce_verdict verdict =
            verdict_on(&frame, drawn_by_driver(&frame, SCONCE_STAGE_FINAL), NULL);
        ck_assert_msg(verdict.pass, "%zu lights: %s", frame.light_count, verdict.detail);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_crowd_in_few_bits_passes_on_llvmpipe);
    tcase_add_test(tests, a_light_of_one_coarse_code_is_not_missed_on_softpipe);
    tcase_add_loop_test(tests, no_visible_removal_passes_and_no_correct_capture_fails, 0, 4);
}
