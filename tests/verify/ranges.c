/* Each range contains the value that it stands beside, on seeded frames of every kind. */
#include "light/ranges.h"
#include "light/light_range.h"
#include "light/shadow_range.h"
#include "support/random.h"
#include "support/random_layers.h"
#include "support/random_shapes.h"
#include "support/support.h"
#include "verify/ranges/pipeline.h"

enum { FRAMES = 3000, POINTS = 60, PICTURES = 60 };

static random_frame made;
static random_shapes shapes;

static bool holds(interval range, double value) {
    return range.low <= value && value <= range.high;
}

static point near(point at, double reach, uint64_t *state) {
    const double x = at.x + reach * random_float(state, -1, 1);
    return (point){x, at.y + reach * random_float(state, -1, 1)};
}

/* A light that cannot reach the point leaves `found` as it is. */
static void find_range(const prepared_light *light, range_point here) {
    if (light->radius == 0)
        return;
    const ranged_light ranged = ranged_light_of(light, here.gloss != NULL);
    if (!(ranged.features & HAS_SHADOW))
        here.found->hidden = exactly(0);
    if (place_under_light(&ranged, &here))
        find_light_range(&ranged, &here);
}

/* Returns whether the light shows there. */
static bool check_light(const prepared_light *light, uint64_t *state, uint64_t seed) {
    const error_terms *terms = &sconce_profile_rows[random_int(state, 0, PROFILE_COUNT - 1)].terms;
    /* A sun's footprint stands for everywhere, and the frame is its middle half. */
    const double furthest = is_placed_sun(light) ? 0.6 : 1.2;
    const point at = near(light->centre, light->radius * random_float(state, 0, furthest), state);
    uint8_t normal[4] = {0};
    surface_intervals surface = {.normal_count = random_int(state, 0, 1)};
    light_intervals found = {.hidden = exactly(one_in(state, 4))};
    const bool black = one_in(state, 10);
    for (int32_t c = 0; c < 3; c++) {
        normal[c] = black ? 0 : (uint8_t)random_bits(state);
        surface.normals[0][c] = interval_clamped(
            (interval){normal[c] - random_int(state, 0, 2), normal[c] + one_in(state, 2)}, 0, 255);
    }
    const double hidden = one_in(state, 4) ? random_float(state, 0, 1) : found.hidden.low;
    if (hidden != found.hidden.low)
        found.hidden = (interval){0, 1};
    /* A layer's shininess may have been rounded to a byte. */
    const light_surroundings around = {
        .gloss = {.is_specular = one_in(state, 4), .shininess = pow(random_float(state, 0, 1), 3)}};
    const double shininess = clamp(around.gloss.shininess + random_float(state, -1, 1) *
                                                                terms->shader.stored_texel / 255,
                                   0, 1);
    const light_factors plain =
        sconce_light_on(light, near(at, terms->snap, state),
                        (light_surface){surface.normal_count ? normal : NULL, hidden,
                                        around.gloss.is_specular, shininess});
    find_range(light, (range_point){.at = at_every_lane(at),
                                    .moved = M_SQRT2 * terms->snap,
                                    .errors = &terms->shader,
                                    .surface = &surface,
                                    .gloss = around.gloss.is_specular ? &around.gloss : NULL,
                                    .found = &found});
    for (int32_t c = 0; c < 3; c++)
        if (!holds(found.product[c], plain.product[c]))
            ck_abort_msg("seed %d: %a is not from %a to %a", (int)seed, plain.product[c],
                         found.product[c].low, found.product[c].high);
    if (!holds(found.weight, plain.weight))
        ck_abort_msg("seed %d: the weight %a is not from %a to %a", (int)seed, plain.weight,
                     found.weight.low, found.weight.high);
    return plain.product[1] > 0.01;
}

START_TEST(the_range_contains_the_light) {
    int32_t lit = 0;
    for (uint64_t seed = 1; seed <= FRAMES; seed++) {
        make_random_frame(seed, &made);
        if (seed % 3)
            add_random_shapes(seed, &made, &shapes);
        if (seed % 4 == 0 && !made.frame.light_buffer.dither) /* so that its lights have weights */
            for (size_t i = 0; i < made.frame.light_count; i++) {
                made.lights[i].blend = SCONCE_BLEND_MIX;
                made.lights[i].opacity = 0.75F;
            }
        prepared_frame prepared;
        uint64_t state = seed;
        if (sconce_prepare(&made.frame, NULL, &prepared, NULL))
            for (size_t i = 0; i < POINTS; i++)
                lit += check_light(&prepared.lights[i % made.frame.light_count], &state, seed);
        sconce_prepared_free(&prepared);
    }
    ck_assert_int_gt(lit, FRAMES * POINTS / 8);
}
END_TEST

/* Counts the points that are surely lit, unsure, and surely dark. */
static void check_shadow(const prepared_frame *prepared, shadow_source source, uint64_t *state,
                         uint64_t seed, int32_t counts[3]) {
    const sconce_frame *frame = prepared->frame;
    const int32_t x = random_int(state, 0, frame->width - 1);
    const point target =
        shadow_target(&prepared->eye, (point){x + 0.5, random_int(state, 0, frame->height) + 0.5});
    const double margin = one_in(state, 2) ? 0.003 : random_float(state, 0.003, 2);
    const interval found = sconce_hidden_around(&prepared->edges, source, target, margin, 1e-4);
    for (int32_t i = 0; i < 4; i++) {
        const point moved = near(target, i ? margin / M_SQRT2 : 0, state);
        const double hidden = sconce_hidden_share(&prepared->edges, source, moved);
        if (!holds(found, hidden))
            ck_abort_msg("seed %d: %g is not from %g to %g (source radius %g, margin %g)",
                         (int)seed, hidden, found.low, found.high, source.radius, margin);
    }
    counts[(int32_t)(found.low + found.high)]++;
}

START_TEST(the_range_contains_the_shadow) {
    int32_t counts[3] = {0};
    for (uint64_t seed = 1; seed <= FRAMES / 3; seed++) {
        make_random_frame(seed, &made);
        add_random_occluders(seed, &made, &shapes);
        prepared_frame prepared;
        uint64_t state = seed;
        if (sconce_prepare(&made.frame, NULL, &prepared, NULL))
            for (size_t i = 0; i < POINTS; i++) {
                const light_shape *shape = shape_of(&prepared.lights[i % made.frame.light_count]);
                if (shape->shadow > 0)
                    check_shadow(&prepared, shape->source, &state, seed, counts);
            }
        sconce_prepared_free(&prepared);
    }
    ck_assert_int_gt(counts[0], counts[1] / 2);
    ck_assert_int_gt(counts[2], counts[1] / 2);
}
END_TEST

/* Godot fades a light's colour and its weight apart, so its penumbra glows even where the shadows
 * have no opacity. Half hidden, it shows a quarter of their colour. */
START_TEST(the_range_contains_an_engines_colored_penumbra) {
    sconce_light sun = sconce_light_default();
    sun.direction = (sconce_vec2){1, 0};
    sun.color = (sconce_color){0, 0, 0};
    sun.shadow = 1;
    sun.shadow_color = (sconce_color){1, 1, 1};
    sconce_frame frame = sconce_frame_default(8, 8);
    frame.lights = &sun;
    frame.occluders = &(sconce_occluder){.rect = {1, 1, 2, 2}};
    frame.light_count = frame.occluder_count = 1;
    prepared_frame prepared;
    sconce_error error;
    assert_ok(sconce_prepare(&frame, NULL, &prepared, &error), error);
    light_intervals found[2] = {{.hidden = {0, 1}}, {.hidden = {1, 1}}};
    for (int32_t i = 0; i < 2; i++)
        find_range(prepared.lights,
                   (range_point){.at = {4, 4},
                                 .errors = &(shader_errors){0},
                                 .surface = &(surface_intervals){.normal_count = 0},
                                 .found = &found[i]});
    ck_assert_double_eq(found[0].product[0].high, 0.25);
    ck_assert_double_eq(found[1].product[0].high, 0);
    sconce_prepared_free(&prepared);
}
END_TEST

/* verify looks no further at a pixel that equals the reference's, and this is why it may. Each
 * profile and stage comes twice, the second time with layers and blends. */
START_TEST(the_ranges_contain_the_reference) {
    for (uint64_t seed = 1; seed <= PICTURES; seed++) {
        make_random_frame(seed, &made);
        if (seed % 3)
            add_random_shapes(seed, &made, &shapes);
        if (_i >= 9) {
            static random_layers layers;

            add_random_blends(seed, &made.frame, made.lights);
            add_random_layers(seed, &made.frame, made.lights, &layers);
        }
        if (made.frame.width > 70 || !sconce_frame_check(&made.frame, NULL, NULL))
            continue;
        static const sconce_profile profiles[] = {
            SCONCE_PROFILE_TIGHT, SCONCE_PROFILE_ROUND_BATCHES, SCONCE_PROFILE_FORWARD};
        if (profiles[_i % 3] == SCONCE_PROFILE_FORWARD)
            made.frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
        const sconce_image reference = rendered(&made.frame, (sconce_stage)(_i / 3 % 3));
        const sconce_image low = new_image(reference.width, reference.height, 0);
        const sconce_image high = new_image(reference.width, reference.height, 0);
        const sconce_verify_options wanted = {.stage = (sconce_stage)(_i / 3 % 3),
                                              .profile = profiles[_i % 3],
                                              .low = &low,
                                              .high = &high};
        sconce_verdict verdict;
        sconce_error error;
        assert_ok(sconce_verify(&made.frame, NULL, &reference, &wanted, &verdict, &error), error);
        ck_assert_msg(verdict.pass, "seed %d: %s", (int)seed, verdict.detail);
        sconce_verdict_free(&verdict);
        for (size_t i = 0; i < reference.stride * (size_t)reference.height; i++)
            if (reference.pixels[i] < low.pixels[i] || reference.pixels[i] > high.pixels[i])
                ck_abort_msg("seed %d, byte %zu: %d is not from %d to %d", (int)seed, i,
                             reference.pixels[i], low.pixels[i], high.pixels[i]);
    }
}
END_TEST

START_TEST(a_page_gets_the_reference_and_only_the_ranges_that_it_needs) {
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){8, 8};
    light.radius = 7;
    sconce_frame frame = sconce_frame_default(16, 16);
    frame.background = (sconce_color){0.5F, 0.5F, 0.5F};
    frame.lights = &light;
    frame.light_count = 1;
    const sconce_image right = rendered(&frame, SCONCE_STAGE_FINAL);
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    sconce_image_at(&capture, 8, 8)[1] += 50;
    const sconce_image low = new_image(16, 16, 0), high = new_image(16, 16, 0);
    sconce_image reference = {0};
    const sconce_verify_options wanted = {.stage = SCONCE_STAGE_FINAL,
                                          .low = &low,
                                          .high = &high,
                                          .ignore = &(sconce_rect){0, 0, 1, 1},
                                          .ignore_count = 1,
                                          .ranges_only_outside = true,
                                          .reference = &reference};
    sconce_verdict verdict;
    sconce_error error;
    assert_ok(sconce_verify(&frame, NULL, &capture, &wanted, &verdict, &error), error);
    sconce_verdict_free(&verdict);
    ck_assert_mem_eq(reference.pixels, right.pixels, right.stride * 16);
    sconce_image_free(&reference);
    for (int32_t i = 0; i < 16 * 16; i++)
        ck_assert_int_eq(low.pixels[4 * i + 3], i == 0 || i == 8 * 16 + 8 ? 255 : 0);
    ck_assert_mem_eq(high.pixels, "\xff\xff\xff", 3);
    const uint8_t green = sconce_image_at(&right, 8, 8)[1];
    ck_assert_int_le(sconce_image_at(&low, 8, 8)[1], green);
    ck_assert_int_ge(sconce_image_at(&high, 8, 8)[1], green);
    ck_assert_int_lt(sconce_image_at(&high, 8, 8)[1], green + 50);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_range_contains_the_light);
    tcase_add_test(tests, the_range_contains_the_shadow);
    tcase_add_test(tests, the_range_contains_an_engines_colored_penumbra);
    tcase_add_test(tests, a_page_gets_the_reference_and_only_the_ranges_that_it_needs);
    tcase_add_loop_test(tests, the_ranges_contain_the_reference, 0, 18);
}
