/* Naming a mistake among thousands of lights or occluders. */
#include "support/random.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 400, HEIGHT = 300, LIGHTS = 5000, OCCLUDERS = 300, TILES = 1600 };

static sconce_light lights[LIGHTS];

static sconce_frame lit_frame(size_t count, float radius) {
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    uint64_t seed = 1;
    frame.background = (sconce_color){0.6F, 0.6F, 0.6F};
    frame.lights = lights;
    frame.light_count = count;
    for (size_t i = 0; i < count; i++) {
        lights[i] = sconce_light_default();
        lights[i].position.x = random_float(&seed, 0, WIDTH);
        lights[i].position.y = random_float(&seed, 0, HEIGHT);
        lights[i].radius = radius;
        lights[i].color.r = random_float(&seed, 0.1F, 0.5F);
        lights[i].color.g = random_float(&seed, 0.1F, 0.5F);
        lights[i].color.b = random_float(&seed, 0.1F, 0.5F);
    }
    return frame;
}

static sconce_verdict failure_of(const sconce_frame *frame, sconce_image capture) {
    const sconce_verdict verdict = verdict_on(frame, capture, NULL);
    ck_assert(!verdict.pass);
    return verdict;
}

START_TEST(more_lights_are_missing_than_the_samples_meet) {
    sconce_frame frame = lit_frame(LIGHTS, 5);
    for (size_t i = 0; i < LIGHTS; i += 2)
        lights[i].radius = 0;
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    frame = lit_frame(LIGHTS, 5);
    const sconce_verdict verdict = failure_of(&frame, capture);
    ck_assert_str_eq(verdict.cause, "missing-light");
    ck_assert_uint_eq(verdict.light_count, LIGHTS / 2);
    for (size_t i = 0; i < verdict.light_count; i++)
        ck_assert_uint_eq(verdict.lights[i], 2 * i);
}
END_TEST

/* Each is far smaller than the source, so it casts only a penumbra. */
START_TEST(a_speck_is_missing_under_a_soft_light) {
    sconce_frame frame = lit_frame(1, 120);
    lights[0].position = (sconce_vec2){200, 150};
    lights[0].intensity = 4;
    lights[0].shadow = 1;
    lights[0].source_radius = 4;
    static sconce_occluder specks[OCCLUDERS];
    uint64_t seed = 2;
    for (size_t i = 0; i < OCCLUDERS; i++) {
        specks[i] = sconce_occluder_default();
        const float x = random_float(&seed, 0, WIDTH), y = random_float(&seed, 0, HEIGHT);
        specks[i].rect = (sconce_area){x, y, 1, 1};
    }
    specks[OCCLUDERS - 1].rect = (sconce_area){230.2F, 160.3F, 1, 1};
    frame.occluders = specks;
    frame.occluder_count = OCCLUDERS - 1;
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    frame.occluder_count = OCCLUDERS;
    const sconce_verdict verdict = failure_of(&frame, capture);
    ck_assert_str_eq(verdict.cause, "missing-occluder");
    ck_assert(verdict.occluder_count == 1 && verdict.occluders[0] == OCCLUDERS - 1);
}
END_TEST

/* Tiles lie side by side round a room, which has two pillars. */
static sconce_frame tiled_frame(sconce_occluder tiles[TILES]) {
    sconce_frame frame = lit_frame(1, 160);
    lights[0].position = (sconce_vec2){201.3F, 152.6F};
    lights[0].intensity = 4;
    lights[0].shadow = 1;
    frame.occluders = tiles;
    for (int32_t cell = 0; frame.occluder_count < TILES; cell++) {
        const int32_t x = cell % 50, y = cell / 50;
        const bool is_pillar = (x == 21 && y == 16) || (x == 29 && y == 21);
        if (abs(x - 25) < 10 && abs(y - 19) < 8 && !is_pillar)
            continue;
        tiles[frame.occluder_count++] =
            (sconce_occluder){.rect = {8 * (float)x, 8 * (float)y, 8, 8}};
    }
    return frame;
}

START_TEST(tiles_are_moved) {
    static sconce_occluder tiles[TILES];
    const sconce_frame frame = tiled_frame(tiles);
    for (size_t i = 0; i < TILES; i++)
        tiles[i].position = (sconce_vec2){4, -4};
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    tiled_frame(tiles);
    const sconce_verdict verdict = failure_of(&frame, capture);
    ck_assert_str_eq(verdict.cause, "shadow-offset");
    ck_assert(verdict.offset.x == 4 && verdict.offset.y == -4);
}
END_TEST

/* No known mistake darkens the corners. */
static sconce_image with_vignette(const sconce_frame *frame) {
    const sconce_image capture = rendered(frame, SCONCE_STAGE_FINAL);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            for (int32_t c = 0; c < 3; c++) {
                uint8_t *value = &sconce_image_at(&capture, x, y)[c];
                *value = (uint8_t)(*value * (1 - hypot(x - WIDTH / 2.0, y - HEIGHT / 2.0) / WIDTH));
            }
    return capture;
}

START_TEST(a_search_among_tiles_is_within_its_limit) {
    static sconce_occluder tiles[TILES];
    sconce_frame frame = tiled_frame(tiles);
    frame.ambient = (sconce_color){0.5F, 0.5F, 0.5F};
    const sconce_verdict verdict = failure_of(&frame, with_vignette(&frame));
    ck_assert_str_eq(verdict.cause, "unknown");
    ck_assert(!verdict.stopped_early);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, tiles_are_moved);
    tcase_add_test(tests, a_search_among_tiles_is_within_its_limit);
    tcase_add_test(tests, more_lights_are_missing_than_the_samples_meet);
    tcase_add_test(tests, a_speck_is_missing_under_a_soft_light);
}
