/* The quick ways through a capture give what each pixel's own range does. */
#include "support/random.h"
#include "support/support.h"
#include "verify/ranges/quirky_lights.h"
#include "verify/ranges/reference.h"
#include "verify/ranges/tally.h"

enum { LIGHTS = 60, WIDTH = RUN_LENGTH + 37, HEIGHT = 16 };

/* Some are on pixel centres with whole radii, so that pixels lie on their rims and their cuts. */
static sconce_light random_light(uint64_t *seed) {
    sconce_light light = sconce_light_default();
    light.position.x = random_float(seed, -20, WIDTH + 20);
    light.position.y = random_float(seed, -10, HEIGHT + 10);
    light.radius = random_float(seed, 1, one_in(seed, 12) ? 2000 : 40);
    if (one_in(seed, 4)) {
        light.position =
            (sconce_vec2){floorf(light.position.x) + 0.5F, floorf(light.position.y) + 0.5F};
        light.radius = floorf(light.radius);
    }
    light.color.r = random_float(seed, 0, 1);
    light.color.g = random_float(seed, 0, one_in(seed, 20) ? 30 : 0.2);
    light.color.b = one_in(seed, 2) ? 0 : 0.5F;
    light.attenuation = exp2f(random_float(seed, -4, 4.9));
    return light;
}

/* Successive numbers give each instruction set that this CPU has. */
static sconce_isa available_isa(uint64_t number) {
    sconce_isa isa = (sconce_isa)(SCONCE_ISA_SCALAR + number % SCONCE_ISA_NEON);
    while (!sconce_isa_available(isa))
        isa--;
    return isa;
}

/* It points into itself. */
typedef struct scene {
    sconce_light lights[LIGHTS];
    sconce_image texture;
    sconce_quad sprite;
    sconce_frame frame;
    prepared_frame prepared;
    coverage covered_quads, covered_lights;
    sconce_isa isa;
    bool has_shapes; /* the caller sets this */
} scene;

static void make_scene(scene *made, uint64_t seed, sconce_format format, bool has_sprite,
                       float rotation) {
    made->isa = available_isa(seed);
    for (int32_t i = 0; i < LIGHTS; i++)
        made->lights[i] = random_light(&seed);
    for (int32_t i = 0; made->has_shapes && i < LIGHTS; i += 2) {
        made->lights[i].stretch = (sconce_vec2){1, random_float(&seed, 0.3, 2)};
        made->lights[i].rotation = random_float(&seed, 0, 360);
        made->lights[i].height = (float)(i % 3) * 10;
        made->lights[i].falloff = i % 4 ? NULL : "1.0 - d * d";
    }
    made->texture = new_image(32, 8, 0);
    for (int32_t i = 0; i < 32 * 8 * 4; i++)
        made->texture.pixels[i] = (uint8_t)random_bits(&seed);
    made->sprite = sconce_quad_default(&made->texture);
    made->sprite.source = (sconce_rect){1, 1, 30, 6};
    made->sprite.position = (sconce_vec2){100.5F, 2.5F};
    made->sprite.scale = (sconce_vec2){6, 2};
    made->frame = sconce_frame_default(WIDTH, HEIGHT);
    made->frame.lights = made->lights;
    made->frame.light_count = LIGHTS;
    made->frame.quads = &made->sprite;
    made->frame.quad_count = has_sprite;
    made->frame.background = (sconce_color){0.5F, 0.3F, 0.9F};
    made->frame.ambient = (sconce_color){0.1F, 0.27F, 0};
    made->frame.camera.rotation = rotation;
    made->frame.light_buffer.format = format;
    sconce_error error;
    assert_ok(sconce_prepare(&made->frame, NULL, &made->prepared, &error) &&
                  sconce_cover_quads(&made->covered_quads, &made->prepared, SIZE_MAX, &error) &&
                  sconce_cover_lights(&made->covered_lights, &made->prepared, SIZE_MAX, &error),
              error);
}

static void free_scene(scene *made) {
    sconce_coverage_free(&made->covered_quads);
    sconce_coverage_free(&made->covered_lights);
    sconce_prepared_free(&made->prepared);
}

static pipeline pipeline_of(const scene *made, sconce_profile profile) {
    return (pipeline){&made->covered_quads, &made->covered_lights,
                      .terms = *sconce_terms_of(profile), .stage = SCONCE_STAGE_FINAL,
                      .isa = made->isa};
}

static const sconce_format FORMATS[] = {SCONCE_FORMAT_RGB8, SCONCE_FORMAT_RGB10,
                                        SCONCE_FORMAT_RGB565};

static void assert_bounded(const pipeline *gpu, const round_run *run, int32_t x, bool seams) {
    interval light[LIGHT_CHANNELS];
    sconce_light_range(gpu, x, run->y, seams, light);
    for (int32_t c = 0; c < 3; c++)
        for (run_bound below = OUTER_LOW; below < RUN_BOUNDS; below += 2) {
            const double end = below == OUTER_LOW ? light[c].low : light[c].high;
            const int32_t least = run->codes[below][c][x - run->left];
            const int32_t most = run->codes[below + 1][c][x - run->left];
            if (end < least || end > most)
                ck_abort_msg("(%d, %d): %g is not from %d to %d", x, run->y, end, least, most);
        }
}

/* Returns at how many pixels the runs left no doubt. */
static int32_t check_runs(const pipeline *gpu) {
    int32_t sure = 0;
    round_run run;
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            const row_part pixels = {x, lesser_int(x + RUN_LENGTH, WIDTH), y};
            if (x % RUN_LENGTH == 0 && !sconce_run_under(gpu, pixels, &run))
                break;
            if (run.left_out[x - run.left])
                continue;
            assert_bounded(gpu, &run, x, gpu->terms.cracks);
            sure += !run.doubt[x - run.left];
        }
    return sure;
}

START_TEST(a_run_bounds_each_end_of_each_range) {
    scene made = {0};
    make_scene(&made, (uint64_t)_i, FORMATS[_i % 3], false, 0);
    for (sconce_profile profile = SCONCE_PROFILE_TIGHT; profile <= SCONCE_PROFILE_SPEC; profile++) {
        const pipeline gpu = pipeline_of(&made, profile);
        const int32_t sure = check_runs(&gpu);
        if (_i % 3 == 0 &&
            profile <= SCONCE_PROFILE_ROUND_ONCE) /* or the bounds would say little */
            ck_assert_int_gt(sure, WIDTH * HEIGHT / 2);
    }
    free_scene(&made);
}
END_TEST

static pipeline_quirks quirks_number(int32_t number) {
    switch (number) {
    case 1:
        return (pipeline_quirks){.flip_y = true, .swap_light = true};
    case 2:
        return (pipeline_quirks){
            .light_flip_y = true, .swap_diffuse = true, .output_transfer = SRGB_ENCODE};
    case 3:
        return (pipeline_quirks){.light_border = {9, -2}, .diffuse_offset = {1.5, 0}};
    case 4:
        return (pipeline_quirks){.output_largest = {31, 63, 31}};
    case 5:
        return (pipeline_quirks){.whole_codes = true, .looseness = 0.4};
    case 6:
        return (pipeline_quirks){.fade = 0.7, .clamped_gain = true};
    default:
        return (pipeline_quirks){0};
    }
}

/* Its rows are wrong at every pixel, or at a few, and mostly by a code. */
static sconce_image capture_at_the_ends(const pipeline *gpu, uint64_t seed) {
    const sconce_image capture = new_image(WIDTH, HEIGHT, 0);
    const pipeline exact = pipeline_with(gpu, exact_terms(ROUND_EACH));
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            const bool is_moved = y % 2 || one_in(&seed, 100);
            interval range[3];
            sconce_pixel_range_at(is_moved ? gpu : &exact, x, y, range);
            for (int32_t c = 0; c < 3; c++) {
                const int32_t past = is_moved && one_in(&seed, 4) ? 1 + one_in(&seed, 50) : 0;
                const double seen = one_in(&seed, 2) ? range[c].low - past : range[c].high + past;
                sconce_image_at(&capture, x, y)[c] = (uint8_t)clamp(seen, 0, 255);
            }
        }
    return capture;
}

static void assert_row_counted(const capture_tally *tally, const pipeline *gpu, int32_t y) {
    const row_tally *counted = &tally->rows[y];
    row_tally row = {0};
    for (int32_t x = 0; x < WIDTH; x++) {
        const pixel_fit fit = sconce_fit_pixel(gpu, tally->capture, x, y);
        if ((counted->outside && tally->outside[y * WIDTH + x]) != (fit.miss > 0))
            ck_abort_msg("(%d, %d) misses by %d", x, y, fit.miss);
        row.outside += fit.miss > 0;
        row.seams += fit.by_seam;
        row.worst_x = fit.miss > row.worst ? x : row.worst_x;
        row.worst = greater_int(row.worst, fit.miss);
    }
    ck_assert_int_eq(counted->outside, row.outside);
    ck_assert_int_eq(counted->seams, row.seams);
    ck_assert_int_eq(counted->worst, row.worst);
    ck_assert_int_eq(counted->worst_x, row.worst_x);
}

START_TEST(a_tally_is_that_of_single_pixels) {
    scene made = {0};
    make_scene(&made, (uint64_t)_i, FORMATS[_i % 4 % 3], _i % 3 == 0, 0);
    pipeline gpu = pipeline_of(&made, (sconce_profile)(SCONCE_PROFILE_TIGHT + _i / 7 % 7));
    gpu.quirks = quirks_number(_i % 7);
    const sconce_image capture = capture_at_the_ends(&gpu, (uint64_t)_i);
    watched_search watch;
    sconce_search_begin(&watch, NULL);
    capture_tally tally;
    reference_stages drawn = {0};
    sconce_error error;
    assert_ok(sconce_tally_create(&tally, &capture, &watch, &error) &&
                  sconce_draw_reference(&made.prepared, gpu.stage, 0, NULL, &drawn, &error),
              error);
    const reference_stages valid = reference_despite(&drawn, &gpu.quirks);
    if (gpu.terms.rounding != ROUND_ONCE && !has_diffuse_quirk(&gpu.quirks))
        gpu.reference = &valid;
    ck_assert_int_gt(sconce_tally_count(&tally, &gpu, EVERY_ROW), 0);
    for (int32_t y = 0; y < HEIGHT; y++)
        assert_row_counted(&tally, &gpu, y);
    sconce_reference_free(&drawn);
    sconce_tally_free(&tally);
    free_scene(&made);
}
END_TEST

START_TEST(quirky_lights_are_in_their_ranges) {
    scene made = {.has_shapes = _i >= 24};
    make_scene(&made, (uint64_t)_i, SCONCE_FORMAT_RGB8, false, _i % 5 ? 0 : 4);
    static const uint32_t first_dropped[] = {10, LIGHTS, 30, 0, 45, 20};
    pipeline gpu = pipeline_of(&made, SCONCE_PROFILE_TIGHT);
    gpu.quirks = (pipeline_quirks){.blend = (blend_quirk)(_i % 6), .wiped_corners = _i / 6 % 2};
    if (_i / 12 % 2)
        gpu.quirks.region_caps = (region_caps){first_dropped, {WIDTH / 2.0, 6}, -2, 2};
    ck_assert(can_draw_quirky_lights(&gpu));
    const sconce_image drawn = new_image(WIDTH, HEIGHT, 0);
    FOR_ISA(sconce_quirky_kernel, gpu.isa)->draw_strip(&(quirky_drawing){&gpu, &drawn}, 0, 0);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            interval light[LIGHT_CHANNELS];
            sconce_light_range(&gpu, x, y, false, light);
            const uint8_t *codes = sconce_image_at(&drawn, x, y);
            for (int32_t c = 0; c < 3; c++)
                if (codes[c] < light[c].low || codes[c] > light[c].high)
                    ck_abort_msg("(%d, %d): %d is outside", x, y, codes[c]);
        }
    free_scene(&made);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_run_bounds_each_end_of_each_range, 0, 18);
    tcase_add_loop_test(tests, a_tally_is_that_of_single_pixels, 0, 49);
    tcase_add_loop_test(tests, quirky_lights_are_in_their_ranges, 0, 48);
}
