/* The search's limits of work. Each search here starts as if it had done most of its work. */
#include "support/support.h"
#include "verify/diagnosis/diagnosis.h"
#include "verify/verification.h"

enum { SIDE = 48 };

static sconce_light lights[2];

static sconce_frame lit_frame(void) {
    sconce_frame frame = sconce_frame_default(SIDE, SIDE);
    frame.background = (sconce_color){0.6F, 0.6F, 0.6F};
    frame.ambient = (sconce_color){0.3F, 0.3F, 0.3F};
    frame.lights = lights;
    frame.light_count = 2;
    for (size_t i = 0; i < 2; i++) {
        lights[i] = sconce_light_default();
        lights[i].position = (sconce_vec2){12.3F + 20 * (float)i, 17.6F};
        lights[i].radius = 25;
    }
    return frame;
}

static sconce_verdict diagnosed(sconce_image capture, double done, bool is_unlimited) {
    const sconce_frame frame = lit_frame();
    sconce_error error;
    watched_search watch;
    sconce_search_begin(&watch, NULL);
    verification run = {
        .wanted = sconce_verify_options_default(), .options = watch.options, .error = &error};
    assert_ok(sconce_verification_open(&run, &frame, &capture, &watch), error);
    pipeline correct = sconce_pipeline_of(&run, SCONCE_PROFILE_TIGHT);
    ck_assert(sconce_tally_count(&run.tally, &correct, EVERY_ROW) > 0);
    correct.reference = NULL;
    diagnosis_request request = {.correct = &correct,
                                 .tally = &run.tally,
                                 .kept = KEEP_ALL_ERRORS,
                                 .work = sconce_no_work_yet(&run.prepared, is_unlimited)};
    request.work.done = done;
    sconce_verdict verdict = {0};
    assert_ok(sconce_diagnose(&request, &verdict, &error), error);
    sconce_verification_close(&run);
    return verdict;
}

static const struct {
    double done;
    bool is_unlimited, is_named;
} STARTS[] = {{0, false, true},
              {WORK_FOR_PAIRS, false, true},
              {WORK_FOR_CAUSES - 5000, false, false},
              {WORK_FOR_ANYTHING - 500, false, false},
              {2.0 * WORK_FOR_ANYTHING, false, false},
              {2.0 * WORK_FOR_ANYTHING, true, true}};

/* Its cause is one of the last to be asked. */
START_TEST(a_mistake_is_named_or_the_search_says_that_it_stopped) {
    const sconce_frame frame = lit_frame();
    lights[1].radius *= 1.5F;
    sconce_verdict verdict =
        diagnosed(rendered(&frame, SCONCE_STAGE_FINAL), STARTS[_i].done, STARTS[_i].is_unlimited);
    ck_assert_pstr_eq(verdict.cause, STARTS[_i].is_named ? "wrong-light" : NULL);
    ck_assert_int_eq(verdict.stopped_early, !STARTS[_i].is_named);
    sconce_verdict_free(&verdict);
}
END_TEST

START_TEST(leads_that_are_not_followed_are_owned_up_to) {
    const sconce_frame frame = lit_frame();
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            for (int32_t c = 0; c < 3; c++)
                sconce_image_at(&capture, x, y)[c] /= (uint8_t)(2 + (x / 5 + y / 7) % 2);
    sconce_verdict verdict = diagnosed(capture, _i * WORK_FOR_PAIRS, false);
    ck_assert_ptr_null(verdict.cause);
    ck_assert_int_eq(verdict.stopped_early, _i);
    sconce_verdict_free(&verdict);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mistake_is_named_or_the_search_says_that_it_stopped, 0,
                        sizeof STARTS / sizeof *STARTS);
    tcase_add_loop_test(tests, leads_that_are_not_followed_are_owned_up_to, 0, 2);
}
