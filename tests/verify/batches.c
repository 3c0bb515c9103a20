/* A batch of pixels has the ranges that each has alone, on every instruction set. A pixel that
 * needs none would have fitted its own. */
#include "core/memory.h"
#include "raster/render.h"
#include "support/random.h"
#include "support/random_layers.h"
#include "support/random_shapes.h"
#include "support/support.h"
#include "verify/verification.h"

enum { SEEDS_IN_A_TEST = 40, WALLS = 60, WIDEST = 5 * BATCH_SIDE };

static random_frame made;
static random_shapes shapes;
static random_layers layers;

/* Walls in rows and clumps, so that several edges close a beam together, under a few lights of
 * every kind of shadow. */
static void make_level(uint64_t seed) {
    static sconce_occluder walls[WALLS];
    make_random_frame(seed, &made);
    made.frame = sconce_frame_default(200, 120);
    made.frame.background = (sconce_color){0.9F, 0.6F, 0.3F};
    made.frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    made.frame.camera.rotation = one_in(&seed, 4) ? random_float(&seed, -20, 20) : 0;
    const int32_t side = random_int(&seed, 2, 12);
    for (int32_t i = 0; i < WALLS; i++) {
        walls[i] = (sconce_occluder){.rect = {(float)(side * random_int(&seed, 0, 200 / side)),
                                              (float)(side * random_int(&seed, 0, 120 / side)),
                                              (float)side, (float)side}};
        if (i > 0 && one_in(&seed, 2))
            walls[i].rect = (sconce_area){walls[i - 1].rect.x + (float)side, walls[i - 1].rect.y,
                                          (float)side, (float)side};
    }
    for (sconce_light *light = made.lights; light < made.lights + 3; light++) {
        *light = sconce_light_default();
        light->position.x = random_float(&seed, 0, 200);
        light->position.y = random_float(&seed, 0, 120);
        light->radius = 300;
        light->intensity = 0.3F;
        light->shadow = 1;
        light->image = one_in(&seed, 2) ? &made.texture : NULL;
        light->source_radius = one_in(&seed, 3) ? random_float(&seed, 0, 12) : 0;
        light->shadow_blur = one_in(&seed, 3) ? random_float(&seed, 0, 12) : 0;
        if (!light->image && one_in(&seed, 2))
            light->direction = (sconce_vec2){1, random_float(&seed, -2, 2)};
    }
    made.frame.lights = made.lights;
    made.frame.light_count = 3;
    made.frame.occluders = walls;
    made.frame.occluder_count = WALLS;
}

static void make_any_frame(uint64_t seed) {
    make_random_frame(seed, &made);
    if (seed % 5)
        add_random_shapes(seed, &made, &shapes);
    if (seed % 3 == 0) {
        add_random_blends(seed, &made.frame, made.lights);
        add_random_layers(seed, &made.frame, made.lights, &layers);
    }
}

static pipeline_quirks random_quirks(uint64_t *seed) {
    switch (random_int(seed, 0, 15)) {
    case 0:
        return (pipeline_quirks){.flip_y = true, .swap_light = true};
    case 1:
        return (pipeline_quirks){.light_flip_y = true, .output_transfer = SRGB_ENCODE};
    case 2:
        return (pipeline_quirks){.light_border = {9, -2}, .diffuse_offset = {1.5, 0}};
    case 3:
        return (pipeline_quirks){.wiped_corners = true};
    case 4:
        return (pipeline_quirks){.blend = (blend_quirk)random_int(seed, 1, BLEND_SUBTRACT)};
    default:
        return (pipeline_quirks){0};
    }
}

static void make_ceilings(uint64_t *seed, ceiling_map *map) {
    static pixel_ceiling pixels[RANDOM_PICTURE_SIZE / 4];
    *map = (ceiling_map){pixels, made.frame.width, {1, 0, 0.5, 2}};
    for (int32_t i = 0; i < made.frame.width * made.frame.height; i++) {
        const uint32_t bits = (uint32_t)random_bits(seed);
        pixels[i] =
            (pixel_ceiling){{bits & 3, bits >> 2 & 3, bits >> 4 & 3}, bits >> 6 & 7, bits >> 9 & 1};
    }
}

static pipeline random_pipeline(uint64_t *seed, const coverage *quads, const coverage *lights) {
    static ceiling_map ceilings;
    pipeline gpu = {quads, lights, .quirks = random_quirks(seed)};
    gpu.terms = sconce_profile_rows[random_int(seed, 0, PROFILE_COUNT - 1)].terms;
    gpu.terms.forward &= !has_codes(coding_of(&gpu));
    gpu.terms.screen_position *= gpu.terms.forward;
    gpu.stage = one_in(seed, 6) ? SCONCE_STAGE_LIGHT : SCONCE_STAGE_FINAL;
    gpu.allowed.shadow_margin = one_in(seed, 2) ? random_float(seed, 0, 3) : 0;
    if (gpu.stage == SCONCE_STAGE_FINAL && one_in(seed, 3)) {
        make_ceilings(seed, &ceilings);
        gpu.allowed.ceilings = &ceilings;
    }
    return one_in(seed, 10) ? exact_form_of(&gpu) : gpu;
}

static pixel_block random_block(uint64_t *seed, sconce_size size) {
    pixel_block block = {0};
    block.corner.x = BATCH_SIDE * random_int(seed, 0, (size.width - 1) / BATCH_SIDE);
    block.corner.y = BATCH_SIDE * random_int(seed, 0, (size.height - 1) / BATCH_SIDE);
    const int32_t rarity = one_in(seed, 2) ? 1 : 5;
    for (int32_t y = block.corner.y; y < lesser_int(block.corner.y + BATCH_SIDE, size.height); y++)
        for (int32_t x = block.corner.x; x < lesser_int(block.corner.x + WIDEST, size.width); x++)
            if (one_in(seed, rarity))
                choose_pixel_of_block(&block, x, y);
    return block;
}

static void check_batch(pipeline gpu, const pixel_batch *batch, void *workspace, uint64_t seed) {
    batch_ranges each[ISA_COUNT];
    for (gpu.isa = SCONCE_ISA_SCALAR + 1; (int32_t)gpu.isa < ISA_COUNT; gpu.isa++)
        if (sconce_isa_available(gpu.isa))
            sconce_batch_ranges(&gpu, batch, workspace, &each[gpu.isa]);
    for (int32_t i = 0; i < batch->count; i++) {
        const capture_pixel at = batch->places[i];
        interval alone[3];
        sconce_pixel_range_at(&gpu, at.x, at.y, alone);
        for (sconce_isa isa = SCONCE_ISA_SCALAR + 1; (int32_t)isa < ISA_COUNT; isa++)
            for (int32_t c = 0; sconce_isa_available(isa) && c < 3; c++)
                if (each[isa].low[4 * i + c] != alone[c].low ||
                    each[isa].high[4 * i + c] != alone[c].high)
                    ck_abort_msg("seed %d, (%d, %d), %s: %d to %d, and alone %g to %g", (int)seed,
                                 at.x, at.y, sconce_isa_name(isa), each[isa].low[4 * i + c],
                                 each[isa].high[4 * i + c], alone[c].low, alone[c].high);
    }
}

/* Returns how many pixels it checked. */
static int32_t check_frame(uint64_t seed, void *workspace) {
    prepared_frame prepared;
    coverage quads = {0}, lights = {0};
    int32_t checked = 0;
    if (sconce_prepare(&made.frame, NULL, &prepared, NULL)) {
        sconce_error error;
        assert_ok(sconce_draw_normals(&prepared, NULL, &error) &&
                      sconce_cover_quads(&quads, &prepared, SIZE_MAX, &error) &&
                      sconce_cover_lights(&lights, &prepared, SIZE_MAX, &error),
                  error);
        uint64_t state = seed;
        const pipeline gpu = random_pipeline(&state, &quads, &lights);
        pixel_block block = random_block(&state, sconce_stage_size(&made.frame, gpu.stage));
        for (pixel_batch batch; sconce_next_batch(&block, &batch); checked += batch.count)
            check_batch(gpu, &batch, workspace, seed);
    }
    sconce_coverage_free(&quads);
    sconce_coverage_free(&lights);
    sconce_prepared_free(&prepared);
    return checked;
}

static void check_frames(void (*make)(uint64_t seed), int32_t test_number) {
    void *workspace = sconce_allocate_vectors(1, WORKSPACE_SIZE, NULL);
    ck_assert_ptr_nonnull(workspace);
    int32_t checked = 0;
    for (int32_t i = 1; i <= SEEDS_IN_A_TEST; i++) {
        const uint64_t seed = (uint64_t)test_number * SEEDS_IN_A_TEST + (uint64_t)i;
        make(seed);
        checked += check_frame(seed, workspace);
    }
    sconce_free_vectors(workspace);
    ck_assert_int_gt(checked, 20 * SEEDS_IN_A_TEST);
}

START_TEST(any_frame_has_the_ranges_of_single_pixels) {
    check_frames(make_any_frame, _i);
}
END_TEST

START_TEST(shadows_of_walls_have_the_ranges_of_single_pixels) {
    check_frames(make_level, _i);
}
END_TEST

/* Dim lights leave many values just above the unlit picture, and bright ones pass white. */
static void make_game_of_pictures(uint64_t seed) {
    make_level(seed);
    made.frame.width = 96;
    made.frame.height = 40;
    made.frame.ambient = (sconce_color){0.1F, 0, random_float(&seed, 0, 1)};
    for (sconce_light *light = made.lights; light < made.lights + made.frame.light_count; light++) {
        light->direction = (sconce_vec2){0, 0};
        light->image = &made.texture;
        light->radius = random_float(&seed, 60, 600);
        light->intensity = exp2f(random_float(&seed, -6, 2));
    }
    if (seed % 2)
        add_random_layers(seed, &made.frame, made.lights, &layers);
    for (size_t i = 0; i < made.frame.layer_count; i++)
        layers.layers[i].light_only = false;
}

/* Returns how many pixels that differ from the reference it cleared. */
static int32_t check_sieve(const verification *run, const pipeline *gpu, int32_t y) {
    const sconce_image *capture = run->tally.capture;
    suspect_pixel suspects[RUN_LENGTH];
    const int32_t count =
        sconce_sift(gpu, run->tally.outputs, capture, row_part_from(capture, 0, y), suspects);
    int32_t cleared = 0;
    for (int32_t x = 0, next = 0; x < capture->width; x++) {
        if (next < count && suspects[next].x == x) {
            next++;
            continue;
        }
        if (sconce_fit_pixel(gpu, capture, x, y).miss)
            ck_abort_msg("(%d, %d) is outside its range", x, y);
        cleared += memcmp(sconce_image_at(capture, x, y),
                          sconce_image_at(&run->reference.picture, x, y), 3) != 0;
    }
    return cleared;
}

START_TEST(a_pixel_that_the_sieve_clears_by_a_code_is_in_its_range) {
    int32_t cleared = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        make_game_of_pictures(seed);
        const sconce_image capture = rendered(&made.frame, SCONCE_STAGE_FINAL);
        uint64_t state = seed;
        for (int32_t i = 0; i < capture.width * capture.height; i++) {
            uint8_t *value = &capture.pixels[4 * i + random_int(&state, 0, 2)];
            *value = (uint8_t)clamp(*value + random_int(&state, -2, 2), 0, 255);
        }
        watched_search watch;
        sconce_search_begin(&watch, NULL);
        sconce_error error;
        verification run = {
            .wanted = {.stage = SCONCE_STAGE_FINAL, .profile = SCONCE_PROFILE_FORWARD},
            .options = watch.options,
            .error = &error};
        assert_ok(sconce_verification_open(&run, &made.frame, &capture, &watch), error);
        const pipeline gpu = sconce_pipeline_of(&run, seed % 3 ? SCONCE_PROFILE_FORWARD
                                                               : SCONCE_PROFILE_FORWARD_10_BIT);
        for (int32_t y = 0; y < capture.height; y++)
            cleared += check_sieve(&run, &gpu, y);
        sconce_verification_close(&run);
    }
    ck_assert_int_gt(cleared, 2000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_frame_has_the_ranges_of_single_pixels, 0, 8);
    tcase_add_loop_test(tests, shadows_of_walls_have_the_ranges_of_single_pixels, 0, 4);
    tcase_add_test(tests, a_pixel_that_the_sieve_clears_by_a_code_is_in_its_range);
}
