/* The progress callback, through each call that has one. */
#include "support/support.h"

#include <stdatomic.h>
#include <string.h>

typedef struct witness {
    int32_t calls, cancel_at; /* 0 never cancels */
    atomic_bool inside, overlapped;
    bool disordered;
    sconce_progress last;
} witness;

static bool witness_progress(void *context, const sconce_progress *now) {
    witness *seen = context;
    if (atomic_exchange(&seen->inside, true))
        seen->overlapped = true;
    const bool starts = now->done == 0 && seen->last.done == seen->last.total;
    const bool goes_on = now->total == seen->last.total && now->done >= seen->last.done;
    seen->disordered |= !(starts || goes_on) || now->done > now->total || !*now->activity;
    seen->last = *now;
    const bool continues = ++seen->calls != seen->cancel_at;
    seen->inside = false;
    return continues;
}

typedef bool call(const sconce_frame *frame, const sconce_options *options, sconce_error *error);

static bool render(const sconce_frame *frame, const sconce_options *options, sconce_error *error) {
    const sconce_image image = new_image(frame->width, frame->height, 0);
    return sconce_render(frame, options, SCONCE_STAGE_FINAL, &image, error);
}

static bool render_normals(const sconce_frame *frame, const sconce_options *options,
                           sconce_error *error) {
    const sconce_image image = new_image(frame->width, frame->height, 0);
    sconce_frame flat = *frame;
    flat.draws_normals = true;
    return sconce_render_normals(&flat, options, &image, error);
}

static bool time_frame(const sconce_frame *frame, const sconce_options *options,
                       sconce_error *error) {
    sconce_timing timing;
    return sconce_time_frame(frame, options, 0, &timing, error);
}

/* The capture has its light in the wrong place, so a cause is looked for. */
static bool verify(const sconce_frame *frame, const sconce_options *options, sconce_error *error) {
    sconce_frame moved = *frame;
    moved.camera.offset.y = 3;
    const sconce_image capture = rendered(&moved, SCONCE_STAGE_FINAL);
    const sconce_image low = new_image(frame->width, frame->height, 0);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.low = &low;
    sconce_verdict verdict;
    const bool judged = sconce_verify(frame, options, &capture, &wanted, &verdict, error);
    ck_assert(!verdict.pass && (verdict.cause != NULL) == judged);
    sconce_verdict_free(&verdict);
    return judged;
}

static bool measure_banding(const sconce_frame *frame, const sconce_options *options,
                            sconce_error *error) {
    sconce_banding *figures = sconce_banding_measure(frame, options, NULL, error);
    const bool measured = figures != NULL;
    sconce_banding_free(figures);
    return measured;
}

static bool measure_capture(const sconce_frame *frame, const sconce_options *options,
                            sconce_error *error) {
    const sconce_image capture = rendered(frame, SCONCE_STAGE_FINAL);
    sconce_capture_banding *figures =
        sconce_banding_measure_capture(frame, options, &capture, error);
    const bool measured = figures != NULL;
    sconce_capture_banding_free(figures);
    return measured;
}

static bool measure_game(const sconce_frame *frame, const sconce_options *options,
                         sconce_error *error) {
    sconce_game_banding *figures =
        sconce_banding_measure_game(frame, options, NULL, SCONCE_EVERY_LAYER, NULL, error);
    const bool measured = figures != NULL;
    sconce_game_banding_free(figures);
    return measured;
}

static bool measure_lights(const sconce_frame *frame, const sconce_options *options,
                           sconce_error *error) {
    sconce_light_costs *costs = sconce_light_costs_measure(frame, options, NULL, error);
    const bool measured = costs != NULL;
    sconce_light_costs_free(costs);
    return measured;
}

static bool load(const char *path, const sconce_options *options, sconce_error *error) {
    sconce_scene *scene = sconce_scene_load_with(path, options, error);
    const bool loaded = scene != NULL;
    sconce_scene_free(scene);
    return loaded;
}

static bool load_scene_file(const sconce_frame *frame, const sconce_options *options,
                            sconce_error *error) {
    (void)frame;
    return load(SOURCE_DIR "/scenes/dungeon.json", options, error);
}

#ifdef SCONCE_HAS_TILED
static bool load_map(const sconce_frame *frame, const sconce_options *options,
                     sconce_error *error) {
    (void)frame;
    return load(SOURCE_DIR "/scenes/crypt.tmx", options, error);
}
#endif

static call *const CALLS[] = {
    render,          render_normals, time_frame,     verify,          measure_banding,
    measure_capture, measure_game,   measure_lights, load_scene_file,
#ifdef SCONCE_HAS_TILED
    load_map,
#endif
};

static bool watch(call *work, int32_t threads, witness *seen, sconce_error *error) {
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){8, 60};
    light.radius = 50;
    sconce_frame frame = sconce_frame_default(16, 128);
    frame.background = (sconce_color){0.5F, 0.5F, 0.5F};
    frame.lights = &light;
    frame.light_count = 1;
    sconce_options options = sconce_options_default();
    options.threads = threads;
    options.progress = witness_progress;
    options.progress_context = seen;
    return work(&frame, &options, error);
}

START_TEST(each_step_runs_from_nothing_to_its_total) {
    witness seen = {0};
    sconce_error error;
    assert_ok(watch(CALLS[_i], 4, &seen, &error), error);
    ck_assert(seen.calls >= 2 && !seen.overlapped && !seen.disordered);
    ck_assert(seen.last.total > 0 && seen.last.done == seen.last.total);
}
END_TEST

/* On one thread the calls are the same each time. Under ASan, a leak fails the test too. */
START_TEST(a_call_can_be_cancelled_throughout) {
    enum { TRIES = 25 };
    witness whole = {0};
    sconce_error error;
    assert_ok(watch(CALLS[_i], 1, &whole, &error), error);
    for (int32_t at = whole.calls; at > 0; at -= whole.calls / TRIES + 1) {
        witness seen = {.cancel_at = at};
        ck_assert_msg(!watch(CALLS[_i], 1, &seen, &error), "call %d of %d", at, whole.calls);
        ck_assert_int_eq(error.code, SCONCE_ERROR_CANCELLED);
        ck_assert_int_eq(seen.calls, at);
    }
}
END_TEST

static bool note_walk(void *context, const sconce_progress *now) {
    if (strcmp(now->activity, "measuring") == 0)
        *(int64_t *)context = now->total;
    return true;
}

START_TEST(banding_reports_each_strip_of_a_tall_frame) {
    const sconce_frame frame = sconce_frame_default(1, 8192);
    int64_t total = 0;
    sconce_error error;
    const sconce_options options = {
        .threads = 1, .progress = note_walk, .progress_context = &total};
    assert_ok(measure_banding(&frame, &options, &error), error);
    ck_assert_int_eq(total, 256);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, banding_reports_each_strip_of_a_tall_frame);
    tcase_add_loop_test(tests, each_step_runs_from_nothing_to_its_total, 0, LENGTH(CALLS));
    tcase_add_loop_test(tests, a_call_can_be_cancelled_throughout, 0, LENGTH(CALLS));
}
