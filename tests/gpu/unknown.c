/* What verify says of captures that no cause describes, and of soft shadows by other methods. */
#include "gpu/light_plants.h"
#include "gpu/trial.h"
#include "support/support.h"

static trial made;

static const plant *named(const plant *table, const char *cause) {
    while (strcmp(table->cause, cause) != 0)
        table++;
    return table;
}

static sconce_verdict judged(uint64_t seed, const plant *first, const plant *second,
                             const sconce_verify_options *wanted) {
    open_driver("llvmpipe");
    ck_assert(draw_trial(seed, ANY_KIND, first, second, &made));
    const sconce_verdict verdict =
        verdict_on(&made.right.frame, level_image(made.wrong_pixels), wanted);
    ck_assert_msg(grade(&made, &verdict) == UNNAMED, "%s", describe_trial(&made, &verdict));
    ck_assert_str_eq(verdict.cause, "unknown");
    return verdict;
}

/* The search of a capture that nothing explains is long, so these levels are the plainest. */
static plant in_round_lights(const plant *given) {
    plant plain = *given;
    plain.kinds = ROUND_LIGHTS;
    return plain;
}

static const struct {
    const char *stranger, *tone, *guess;
} STRANGE[] = {
    {"a lit button", "brighter", NULL},
    {"a vignette", "darker", NULL},
    {"bloom", "brighter", NULL},
    {"a light grid", "mixed", NULL},
    {"a white frame", "blank", NULL},
    {"trails", "brighter", "trails"},
    {"uncleared-buffer", "mixed", "uncleared-buffer"},
};

START_TEST(a_guess_needs_evidence_of_its_own) {
    const plant stranger = in_round_lights(named(STRANGERS, STRANGE[_i].stranger));
    const sconce_verdict verdict = judged(1, &stranger, NULL, NULL);
    ck_assert_pstr_eq(verdict.guess.cause, STRANGE[_i].guess);
    ck_assert(STRANGE[_i].guess ? verdict.guess_explains > 0.5F && verdict.guess_explains < 1
                                : verdict.guess_explains == 0);
    ck_assert_pstr_eq(verdict.difference.tone, STRANGE[_i].tone);
    ck_assert(_i > 1 || verdict.difference.light_count == 0);
}
END_TEST

START_TEST(a_renderer_with_no_light_buffer_has_none_to_clear) {
    const plant piled = in_round_lights(named(STRANGERS, "uncleared-buffer"));
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.profile = SCONCE_PROFILE_FORWARD;
    ck_assert_pstr_eq(judged(1, &piled, NULL, &wanted).guess.cause, NULL);
}
END_TEST

START_TEST(a_mistake_that_mends_most_pixels_is_guessed) {
    const plant button = in_round_lights(named(STRANGERS, "a lit button"));
    ck_assert_pstr_eq(judged(1, named(PLANTS, "wrong-gain"), &button, NULL).guess.cause,
                      "wrong-gain");
}
END_TEST

static void ripple_one_light(port *wrong, int32_t variant, uint64_t choice) {
    (void)variant, (void)choice;
    wrong->drawn.lights[3].falloff = "(1.0 - d) * (1.5 + 0.5 * sin(40.0 * d))";
}

static void keep_four_lights(level *scene) {
    scene->frame.light_count = 4;
    scene->lights[3].position = (sconce_vec2){80, 48};
    scene->lights[3].radius = 30;
}

START_TEST(a_difference_says_which_light_it_follows) {
    const plant ripples = {"ripples", ROUND_LIGHTS, .make = ripple_one_light,
                           .set_up = keep_four_lights};
    const sconce_verdict verdict = judged(1, &ripples, NULL, NULL);
    ck_assert_pstr_eq(verdict.difference.tone, "brighter");
    ck_assert_uint_eq(verdict.difference.light_count, 1);
    ck_assert_uint_eq(verdict.difference.lights[0], 3);
    assert_contains(verdict.detail, "is brighter within the box from (");
    assert_contains(verdict.detail, "follows 1 light");
}
END_TEST

#define RAY "vec4 source_side = "
#define HIDDEN "dot(sum, vec4(1.0 / 16.0))"

static const shader_edit SOFT_METHODS[] = {
    {PENUMBRA, RAY, "t = floor(2.5 * t + 0.5) / 2.0; " RAY}, /* five taps */
    {PENUMBRA, RAY, "t = sign(t); " RAY},                    /* two */
    {PENUMBRA, RAY,                                          /* one ray, at random */
     "t = vec4(2.0 * fract(sin(dot(gl_FragCoord.xy, vec2(12.9, 78.2))) * 43758.5) - 1.0); " RAY},
    {LIGHT, HIDDEN, "min(2.0 * " HIDDEN ", 1.0)"},       /* outside the edge only */
    {LIGHT, HIDDEN, "max(2.0 * " HIDDEN " - 1.0, 0.0)"}, /* inside it only */
    {LIGHT, HIDDEN, "smoothstep(0.0, 1.0, " HIDDEN ")"},
};

START_TEST(soft_shadows_pass_by_any_usual_method) {
    open_driver("llvmpipe");
    for (uint64_t seed = 1; seed <= 3; seed++) {
        make_level(seed, SHADOWS, &made.right);
        soften_much(&made.right);
        const sconce_image capture = level_image(made.right_pixels);
        draw_on_gpu(&made.right.frame, &(port_edits){.shaders = {SOFT_METHODS[_i]}},
                    SCONCE_STAGE_FINAL, &capture);
        const sconce_verdict verdict = verdict_on(&made.right.frame, capture, NULL);
        ck_assert_msg(verdict.pass, "seed %d: %s: %s", (int)seed, verdict.cause, verdict.detail);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_guess_needs_evidence_of_its_own, 0, LENGTH(STRANGE));
    tcase_add_test(tests, a_renderer_with_no_light_buffer_has_none_to_clear);
    tcase_add_test(tests, a_mistake_that_mends_most_pixels_is_guessed);
    tcase_add_test(tests, a_difference_says_which_light_it_follows);
    tcase_add_loop_test(tests, soft_shadows_pass_by_any_usual_method, 0, LENGTH(SOFT_METHODS));
}
