/* What a pass rests on, and what verify is told to let pass. */
#include "support/random.h"
#include "support/support.h"

enum { WIDTH = 64, HEIGHT = 48, FAINT_LIGHTS = 100 };

static sconce_light lights[FAINT_LIGHTS];

static sconce_frame lit_frame(size_t count, float radius, float brightness) {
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
        lights[i].intensity = brightness;
    }
    return frame;
}

static sconce_verdict verified(const sconce_frame *frame, sconce_image capture,
                               sconce_verify_options wanted) {
    wanted.stage = capture.width == frame->width ? SCONCE_STAGE_FINAL : SCONCE_STAGE_LIGHT;
    return verdict_on(frame, capture, &wanted);
}

static sconce_verdict by_default(const sconce_frame *frame, sconce_image capture) {
    return verified(frame, capture, sconce_verify_options_default());
}

static sconce_image final_of(const sconce_frame *frame) {
    return rendered(frame, SCONCE_STAGE_FINAL);
}

/* Each light is 0.57 of a code, which a loose store may round either way. */
START_TEST(faint_lights_pass_only_near_a_way_of_rounding) {
    sconce_frame frame = lit_frame(FAINT_LIGHTS, 10000, 0.009F);
    ck_assert(by_default(&frame, final_of(&frame)).pass);
    assert_contains(by_default(&frame, new_image(WIDTH, HEIGHT, 0x000000ff)).detail,
                    "none of the light");

    const sconce_image noise = new_image(WIDTH, HEIGHT, 0);
    uint64_t seed = 1;
    for (size_t i = 0; i < noise.stride * HEIGHT; i++)
        noise.pixels[i] = (uint8_t)random_int(&seed, 20, 220);
    const sconce_verdict verdict = by_default(&frame, noise);
    ck_assert(!verdict.pass && verdict.inconclusive && !verdict.pixels_outside);
    ck_assert_str_eq(verdict.cause, "inconclusive");
    assert_contains(verdict.fix, "--profile");

    sconce_frame summed = frame;
    summed.light_buffer.format = SCONCE_FORMAT_IDEAL;
    const sconce_verify_options batches = {.profile = SCONCE_PROFILE_ROUND_BATCHES};
    ck_assert_pstr_eq(verified(&frame, final_of(&summed), batches).rests_on,
                      "the sum is rounded to nearest");
}
END_TEST

/* Each light is 1.2 codes, and a store of so few bits may take either neighbour. */
START_TEST(a_gain_does_not_hide_in_four_bits) {
    sconce_frame frame = lit_frame(5, 10000, 0.48F);
    frame.background = (sconce_color){0.3F, 0.3F, 0.3F};
    frame.light_buffer.format = SCONCE_FORMAT_RGB4;
    const sconce_image brighter = final_of(&frame);
    lit_frame(5, 10000, 0.32F);
    ck_assert(by_default(&frame, final_of(&frame)).pass);
    const sconce_verdict verdict = by_default(&frame, brighter);
    ck_assert(!verdict.pass && verdict.profile == SCONCE_PROFILE_TIGHT);
}
END_TEST

START_TEST(a_pass_would_have_caught_what_it_says) {
    sconce_frame frame = lit_frame(4, 24, 0.8F);
    const sconce_sharpness sharp = by_default(&frame, final_of(&frame)).sharpness;
    ck_assert(sharp.shift > 0 && sharp.shift <= 0.5F && sharp.gain > 1 && sharp.gain <= 1.05F);
    ck_assert(sharp.light > 0 && sharp.light < 0.05F);
    lit_frame(4, 24, 0.8F / sharp.gain);
    const sconce_image dimmer = final_of(&frame);
    lit_frame(4, 24, 0.8F);
    sconce_frame wrong = frame;
    wrong.camera.offset.x = sharp.shift;
    ck_assert(!by_default(&frame, dimmer).pass && !by_default(&frame, final_of(&wrong)).pass);
    wrong = frame;
    frame.ambient = (sconce_color){sharp.light, sharp.light, sharp.light};
    ck_assert(!by_default(&frame, final_of(&wrong)).pass);

    frame = lit_frame(4, 24, 0.8F);
    frame.light_buffer.format = SCONCE_FORMAT_RGB4;
    ck_assert(by_default(&frame, final_of(&frame)).sharpness.light > 4 * sharp.light);
}
END_TEST

START_TEST(dither_and_rings_are_reported_on_a_pass) {
    sconce_frame frame = lit_frame(1, 40, 0.5F);
    const sconce_verify_options spec = {.profile = SCONCE_PROFILE_SPEC};
    sconce_verdict verdict = verified(&frame, final_of(&frame), spec);
    ck_assert(verdict.pass && !verdict.dithered && !verdict.ring_pixels);
    sconce_frame other = frame;
    other.light_buffer.dither = true;
    verdict = verified(&frame, final_of(&other), spec);
    ck_assert(verdict.pass && verdict.dithered && !verdict.ring_pixels);
    lights[0].intensity = 0.497F;
    const sconce_image rounded_lower = final_of(&frame);
    lights[0].intensity = 0.5F;
    verdict = verified(&frame, rounded_lower, spec);
    ck_assert(verdict.pass && !verdict.dithered && verdict.ring_pixels > 0);
}
END_TEST

/* Tiles repeat, and so do the pixels at which a driver's composite rounds down. */
START_TEST(differences_that_repeat_with_one_sign_are_no_dither) {
    const sconce_frame frame = lit_frame(1, 40, 0.5F);
    const sconce_image capture = final_of(&frame);
    for (int32_t y = 0; y < capture.height; y += 4)
        for (int32_t x = 0; x < capture.width; x++)
            if (*sconce_image_at(&capture, x, y))
                --*sconce_image_at(&capture, x, y);
    const sconce_verdict verdict =
        verified(&frame, capture, (sconce_verify_options){.profile = SCONCE_PROFILE_SPEC});
    ck_assert(verdict.pass);
    ck_assert(!verdict.dithered);
}
END_TEST

START_TEST(ignored_pixels_count_for_nothing) {
    sconce_frame frame = lit_frame(1, 10, 1);
    lights[0].position = (sconce_vec2){40, 30};
    const sconce_image capture = final_of(&frame), mask = new_image(WIDTH, HEIGHT, 0x000000ff);
    sconce_image_at(&capture, 2, 3)[0] = sconce_image_at(&capture, 40, 30)[1] = 1;
    sconce_image_at(&mask, 40, 30)[2] = 1;
    sconce_rect area = {-5, -5, 8, 9};
    sconce_verify_options wanted = {.ignore = &area, .ignore_count = 1};
    ck_assert_int_eq(verified(&frame, capture, wanted).pixels_outside, 1);
    wanted.ignore_mask = &mask;
    sconce_verdict verdict = verified(&frame, capture, wanted);
    ck_assert(verdict.pass && verdict.ignored_pixels == 3 * 4 + 1);
    area = (sconce_rect){0, 0, 51, 41};
    verdict = verified(&frame, capture, wanted);
    ck_assert(!verdict.pass && verdict.inconclusive);

    frame.light_buffer.size = (sconce_size){WIDTH / 2, HEIGHT / 2};
    area = (sconce_rect){1, 1, 2, 2};
    const sconce_image light = new_image(WIDTH / 2, HEIGHT / 2, 0);
    ck_assert(sconce_render(&frame, NULL, SCONCE_STAGE_LIGHT, &light, NULL));
    verdict = verified(&frame, light, wanted);
    ck_assert(verdict.pass && verdict.ignored_pixels == 4 + 1);
}
END_TEST

/* Two tiles touch at (16.5, 16.5), and the ray through that corner runs through pixel centres. */
static sconce_frame shadowed_frame(sconce_faces faces, float source_radius) {
    static sconce_occluder tiles[2];
    sconce_frame frame = lit_frame(1, 80, 1);
    lights[0].position = (sconce_vec2){4.5F, 4.5F};
    lights[0].shadow = 1;
    lights[0].source_radius = source_radius;
    tiles[0] = (sconce_occluder){.rect = {16.5F, 8.5F, 8, 8}, .faces = faces};
    tiles[1] = (sconce_occluder){.rect = {8.5F, 16.5F, 8, 8}, .faces = faces};
    frame.occluders = tiles;
    frame.occluder_count = 2;
    return frame;
}

START_TEST(a_leak_between_two_tiles_fails_with_its_place) {
    const sconce_frame frame = shadowed_frame((sconce_faces)(_i % 3), _i < 3 ? 0 : 2);
    sconce_frame open = frame;
    open.occluder_count = 0;
    const sconce_image capture = final_of(&frame), unshadowed = final_of(&open);
    for (int32_t i = 30; i < 36; i++)
        memcpy(sconce_image_at(&capture, i, i), sconce_image_at(&unshadowed, i, i), 4);
    const sconce_verdict verdict =
        verified(&frame, capture, (sconce_verify_options){.shadow_margin = 2});
    ck_assert(!verdict.pass && verdict.pixels_outside == 6);
    ck_assert(verdict.outside.x == 30 && verdict.outside.y == 30 && verdict.outside.width == 6);
}
END_TEST

START_TEST(a_shadow_may_move_by_its_margin_and_have_any_penumbra_but_none) {
    sconce_frame frame = shadowed_frame(SCONCE_FACES_BOTH, 0);
    static sconce_occluder moved[2];
    sconce_frame other = frame;
    other.occluders = memcpy(moved, frame.occluders, sizeof moved);
    moved[0].position.x = moved[1].position.x = 0.4F;
    const sconce_image capture = final_of(&other), hard = final_of(&frame);
    ck_assert(!by_default(&frame, capture).pass);
    ck_assert(verified(&frame, capture, (sconce_verify_options){.shadow_margin = 2}).pass);

    frame = shadowed_frame(SCONCE_FACES_BOTH, 3);
    const sconce_image soft = final_of(&frame);
    ck_assert_pstr_eq(by_default(&frame, hard).cause, "wrong-softness");
    const sconce_frame narrower = shadowed_frame(SCONCE_FACES_BOTH, 2);
    const sconce_image less_soft = final_of(&narrower);
    frame = shadowed_frame(SCONCE_FACES_BOTH, 3);
    ck_assert(by_default(&frame, less_soft).pass);
    frame = shadowed_frame(SCONCE_FACES_BOTH, 0);
    ck_assert(!by_default(&frame, soft).pass);
}
END_TEST

/* Stores each light's product with the diffuse colour by itself. */
static sconce_image drawn_forward(sconce_frame frame) {
    const sconce_image sum = new_image(WIDTH, HEIGHT, 0);
    const size_t count = frame.light_count;
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    frame.light_count = 1;
    for (frame.lights = lights; frame.lights < lights + count; frame.lights++) {
        const sconce_image one = final_of(&frame);
        for (size_t i = 0; i < sum.stride * HEIGHT; i++)
            sum.pixels[i] =
                (uint8_t)(sum.pixels[i] + one.pixels[i] > 255 ? 255
                                                              : sum.pixels[i] + one.pixels[i]);
    }
    return sum;
}

/* On brighter art, this picture is also one that a phone may draw with a light buffer. */
START_TEST(a_forward_renderer_is_told_what_to_write) {
    sconce_frame frame = lit_frame(40, 24, 0.15F);
    frame.background = (sconce_color){0.2F, 0.2F, 0.2F};
    frame.light_buffer.format = _i ? SCONCE_FORMAT_IDEAL : SCONCE_FORMAT_RGB8;
    const sconce_image capture = drawn_forward(frame);
    const sconce_verdict verdict = by_default(&frame, capture);
    ck_assert_pstr_eq(verdict.cause, "other-buffer");
    assert_contains(verdict.fix, "\"verify\": {\"profile\": \"forward\"}");
    ck_assert(
        verified(&frame, capture, (sconce_verify_options){.profile = SCONCE_PROFILE_FORWARD}).pass);
    ck_assert_ptr_null(sconce_profile_name(SCONCE_PROFILE_SPEC + 1));
}
END_TEST

/* The quad's left side runs through pixel centres, where a lookup may reach the texel before it. */
START_TEST(seams_fail_on_demand) {
    sconce_frame frame = lit_frame(1, 80, 1);
    const sconce_image atlas = new_image(16, 8, 0x808080ff);
    sconce_quad quad = sconce_quad_default(&atlas);
    quad.source = (sconce_rect){8, 0, 8, 8};
    quad.position = (sconce_vec2){10.5F, 10};
    frame.quads = &quad;
    frame.quad_count = 1;
    sconce_image_at(&atlas, 7, 2)[0] = 0;
    const sconce_image capture = final_of(&frame);
    sconce_image_at(&capture, 10, 12)[0] = 0;
    ck_assert(by_default(&frame, capture).pass && by_default(&frame, capture).seam_pixels == 1);
    const sconce_verdict verdict =
        verified(&frame, capture, (sconce_verify_options){.no_seams = true});
    ck_assert(!verdict.pass && verdict.worst_x == 10 && verdict.worst_y == 12);
    ck_assert_str_eq(verdict.cause, "seams");
}
END_TEST

/* The capture is large enough to be searched in every other row, and only rows between those refute
 * the gain. Which of them a search stumbles on first must not decide what it says. */
START_TEST(a_diagnosis_is_the_same_on_any_threads) {
    sconce_frame frame = lit_frame(2, 400, 0.6F);
    frame.width = frame.height = 320;
    const sconce_image capture = final_of(&frame);
    lights[0].intensity = lights[1].intensity = 0.4F;
    for (int32_t y = 1; y < frame.height; y += 8)
        sconce_image_at(&capture, y, y)[y % 3] = (uint8_t)(255 - y / 4);
    float on_one_thread = 0;
    for (int32_t threads = 1; threads <= 16; threads *= 2) {
        sconce_verdict verdict;
        sconce_error error;
        assert_ok(sconce_verify(&frame, &(sconce_options){.threads = threads}, &capture, NULL,
                                &verdict, &error),
                  error);
        ck_assert_pstr_eq(verdict.guess.cause, "wrong-gain");
        on_one_thread = threads == 1 ? verdict.guess_explains : on_one_thread;
        ck_assert_float_eq(verdict.guess_explains, on_one_thread);
        sconce_verdict_free(&verdict);
    }
}
END_TEST

static void keep_failure(void *heard, const sconce_verdict *so_far) {
    sconce_verdict *kept = heard;
    ck_assert(!kept->pixels_outside && !so_far->cause);
    *kept = *so_far;
}

START_TEST(a_failure_is_heard_of_before_its_cause) {
    const sconce_frame frame = lit_frame(2, 40, 0.6F);
    const sconce_image capture = final_of(&frame);
    sconce_verdict heard = {0};
    const sconce_verify_options wanted = {.on_failure = keep_failure, .failure_context = &heard};
    ck_assert(verified(&frame, capture, wanted).pass && !heard.pixels_outside);
    lights[0].intensity *= 2;
    const sconce_verdict verdict = verified(&frame, capture, wanted);
    ck_assert(verdict.cause_count && heard.pixels_outside > 0);
    ck_assert(heard.pixels_outside == verdict.pixels_outside && heard.worst == verdict.worst &&
              heard.measured_by == verdict.measured_by);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_failure_is_heard_of_before_its_cause);
    tcase_add_test(tests, faint_lights_pass_only_near_a_way_of_rounding);
    tcase_add_test(tests, a_gain_does_not_hide_in_four_bits);
    tcase_add_test(tests, a_pass_would_have_caught_what_it_says);
    tcase_add_test(tests, dither_and_rings_are_reported_on_a_pass);
    tcase_add_test(tests, differences_that_repeat_with_one_sign_are_no_dither);
    tcase_add_test(tests, ignored_pixels_count_for_nothing);
    tcase_add_loop_test(tests, a_leak_between_two_tiles_fails_with_its_place, 0, 6);
    tcase_add_test(tests, a_shadow_may_move_by_its_margin_and_have_any_penumbra_but_none);
    tcase_add_loop_test(tests, a_forward_renderer_is_told_what_to_write, 0, 2);
    tcase_add_test(tests, seams_fail_on_demand);
    tcase_add_test(tests, a_diagnosis_is_the_same_on_any_threads);
}
