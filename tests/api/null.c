/* Every public function, with NULL for each pointer that it takes. */
#include "support/support.h"

static sconce_error error;
static sconce_image image;
static sconce_frame frame;

static void prepare(void) {
    image = new_image(2, 2, 0x000000ff);
    frame = sconce_frame_default(2, 2);
}

static void check_refusal(bool accepted, const char *call) {
    ck_assert_msg(!accepted, "%s succeeded", call);
    ck_assert_msg(error.code == SCONCE_ERROR_INPUT && *error.message, "%s gave no reason", call);
    error = (sconce_error){0};
}

/* Calls it with an error to fill, and with none. */
#define assert_refuses(function, ...)                                                              \
    (check_refusal(function(__VA_ARGS__, &error) || function(__VA_ARGS__, NULL),                   \
                   #function "(" #__VA_ARGS__ ")"))

START_TEST(every_free_takes_null) {
    sconce_banding_free(NULL);
    sconce_batches_free(NULL);
    sconce_capture_banding_free(NULL);
    sconce_frame_free(NULL);
    sconce_golden_free(NULL);
    sconce_golden_result_free(NULL);
    sconce_game_banding_free(NULL);
    sconce_image_free(NULL);
    sconce_light_costs_free(NULL);
    sconce_passes_free(NULL);
    sconce_scene_free(NULL);
    sconce_trace_free(NULL);
    sconce_verdict_free(NULL);
}
END_TEST

START_TEST(goldens) {
    prepare();
    const sconce_shot shot = {&frame, &image, .verify = sconce_verify_options_default()},
                      empty = {0};
    sconce_golden_result result;
    bool written = false;
    assert_refuses(sconce_golden_load, NULL);
    assert_refuses(sconce_golden_check, NULL, &shot, NULL, &result);
    assert_refuses(sconce_golden_check, NULL, &shot, NULL, NULL);
    assert_refuses(sconce_golden_update, NULL, &shot, false, NULL, &result, &written);
    assert_refuses(sconce_golden_update, "a", NULL, false, NULL, &result, &written);
    assert_refuses(sconce_golden_update, "a", &empty, false, NULL, &result, &written);
    assert_refuses(sconce_golden_update, "a", &shot, false, NULL, NULL, &written);
    assert_refuses(sconce_golden_update, "a", &shot, false, NULL, &result, NULL);
    ck_assert(!sconce_golden_capture(NULL) && !sconce_golden_origin(NULL).engine &&
              !sconce_scene_origin(NULL).engine);
}
END_TEST

START_TEST(images_and_files) {
    prepare();
    save("a.png", image);
    sconce_image made;
    size_t size = 0;
    assert_refuses(sconce_image_create, 1, 1, NULL);
    assert_refuses(sconce_image_load, NULL, &made);
    assert_refuses(sconce_image_load, "a.png", NULL);
    assert_refuses(sconce_image_save, NULL, &image);
    assert_refuses(sconce_image_save, "b.png", NULL);
    assert_refuses(sconce_image_encode, NULL, &size);
    assert_refuses(sconce_image_encode, &image, NULL);
    sconce_encoded_free(NULL);
    assert_refuses(sconce_file_replace, NULL, "x", 1);
    assert_refuses(sconce_file_replace, "b.png", NULL, 1);
    ck_assert(!file_exists("b.png"));
}
END_TEST

START_TEST(layers) {
    prepare();
    size_t layer = 0;
    const sconce_targets targets = sconce_targets_for(SCONCE_STAGE_LIGHT, &image);
    ck_assert_ptr_null(sconce_layer_name(NULL, 0));
    assert_refuses(sconce_find_layer, NULL, "main", &layer);
    assert_refuses(sconce_find_layer, &frame, NULL, &layer);
    assert_refuses(sconce_find_layer, &frame, "main", NULL);
    assert_refuses(sconce_render_layer, NULL, NULL, 0, &targets);
    assert_refuses(sconce_render_layer, &frame, NULL, 0, NULL);
    assert_refuses(sconce_render_layer, &frame, NULL, 1, &targets);
    assert_refuses(sconce_banding_measure_layer, NULL, NULL, 0, NULL);
    assert_refuses(sconce_banding_measure_layer, &frame, NULL, 1, NULL);
    assert_refuses(sconce_banding_measure_captured_layer, NULL, NULL, 0, &image);
    assert_refuses(sconce_banding_measure_captured_layer, &frame, NULL, 0, NULL);
    assert_refuses(sconce_banding_measure_captured_layer, &frame, NULL, 1, &image);
    frame.layer_count = 1;
    assert_refuses(sconce_frame_check, &frame, NULL);
}
END_TEST

START_TEST(scenes) {
    size_t count = 1;
    assert_refuses(sconce_scene_load, NULL);
    assert_refuses(sconce_scene_load_with, NULL, NULL);
    assert_refuses(sconce_scene_sample, NULL, 0);
    assert_refuses(sconce_scene_encode, NULL, NULL, NULL, &count);
    assert_refuses(sconce_frame_save, NULL, NULL, NULL, NULL, NULL);
    assert_refuses(sconce_frame_save, "frame", NULL, NULL, NULL, NULL);
    ck_assert_ptr_null(sconce_scene_warning(NULL, 0));
    ck_assert_ptr_null(sconce_scene_exporter_warning(NULL, 0));
    ck_assert_ptr_null(sconce_scene_file(NULL, 0));
    ck_assert_ptr_null(sconce_scene_capture(NULL));
    ck_assert_ptr_null(sconce_scene_verify_options(NULL).ignore);
    ck_assert_ptr_null(sconce_scene_golden_times(NULL, &count));
    ck_assert_uint_eq(count, 0);
    write_text("a.json", "{\"size\": [1, 1], \"golden_times\": [1]}");
    sconce_scene *scene = sconce_scene_load("a.json", &error);
    assert_ok(scene, error);
    ck_assert_ptr_null(sconce_scene_golden_times(scene, NULL));
    sconce_scene_free(scene);
}
END_TEST

START_TEST(drawing) {
    prepare();
    const sconce_targets targets = {.final = &image};
    assert_refuses(sconce_frame_check, NULL, NULL);
    assert_refuses(sconce_render, NULL, NULL, SCONCE_STAGE_FINAL, &image);
    assert_refuses(sconce_render, &frame, NULL, SCONCE_STAGE_FINAL, NULL);
    assert_refuses(sconce_render_stages, NULL, NULL, &targets);
    assert_refuses(sconce_render_stages, &frame, NULL, NULL);
    assert_refuses(sconce_render_normals, NULL, NULL, &image);
    frame.draws_normals = true;
    assert_refuses(sconce_render_normals, &frame, NULL, NULL);
    ck_assert(!sconce_frame_has_normals(NULL));
    ck_assert_int_eq(sconce_stage_size(NULL, SCONCE_STAGE_LIGHT).width, 0);
    assert_refuses(sconce_batches_create, NULL);
    assert_refuses(sconce_passes_create, NULL);
    ck_assert_int_gt(sconce_options_resolve(NULL).threads, 0);

    const sconce_quad quad = sconce_quad_default(NULL);
    sconce_frame with_quad = frame;
    with_quad.quads = &quad;
    with_quad.quad_count = 1;
    assert_refuses(sconce_frame_check, &with_quad, NULL);
}
END_TEST

START_TEST(checking_and_measuring) {
    prepare();
    sconce_comparison comparison;
    assert_refuses(sconce_compare, NULL, &image, NULL, &comparison);
    assert_refuses(sconce_compare, &image, NULL, NULL, &comparison);
    assert_refuses(sconce_compare, &image, &image, NULL, NULL);
    sconce_verdict verdict;
    assert_refuses(sconce_verify, NULL, NULL, &image, NULL, &verdict);
    assert_refuses(sconce_verify, &frame, NULL, NULL, NULL, &verdict);
    assert_refuses(sconce_verify, &frame, NULL, &image, NULL, NULL);
    sconce_trace trace;
    assert_refuses(sconce_probe, NULL, 0, 0, &trace);
    assert_refuses(sconce_probe, &frame, 0, 0, NULL);
    sconce_timing timing;
    assert_refuses(sconce_time_frame, NULL, NULL, 0, &timing);
    assert_refuses(sconce_time_frame, &frame, NULL, 0, NULL);
    ck_assert(!sconce_engine_from_text(NULL) && !sconce_scene_game(NULL).engine);
    ck_assert_ptr_null(sconce_cause_fix(NULL, SCONCE_ENGINE_NONE));
    assert_refuses(sconce_light_costs_measure, NULL, NULL, NULL);
    assert_refuses(sconce_light_costs_measure, &frame, NULL, &(sconce_game){.item_count = 1});
    assert_refuses(sconce_banding_measure_game, NULL, NULL, NULL, 0, NULL);
    assert_refuses(sconce_banding_measure_game, &frame, NULL, NULL, 1, NULL);
    assert_refuses(sconce_banding_measure_game, &frame, NULL, NULL, 0, &(sconce_image){0});
    assert_refuses(sconce_banding_measure, NULL, NULL, NULL);
    assert_refuses(sconce_banding_measure_capture, &frame, NULL, NULL);
    assert_refuses(sconce_banding_measure_capture, NULL, NULL, &(sconce_image){0});
}
END_TEST

START_TEST(no_function_that_takes_a_pointer_is_left_out) {
    const char *names =
        run_expecting(0, "cat \"$SOURCE\"/include/sconce/*.h | tr '\\n;' ' \\n' | "
                         "sed -nE 's/.*SCONCE_API [^(]*(sconce_[a-z0-9_]+)\\([^)]*\\*.*/\\1/p'")
            .out;
    const char *source = read_text(SOURCE_DIR "/tests/api/null.c");
    char name[64];
    int32_t count = 0;
    for (int length = 0; sscanf(names, "%63s%n", name, &length) == 1; names += length, count++)
        ck_assert_msg(strstr(source, text_of("%s(NULL", name)) ||
                          strstr(source, text_of("assert_refuses(%s,", name)),
                      "%s is not tested", name);
    ck_assert_int_ge(count, 30);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_free_takes_null);
    tcase_add_test(tests, goldens);
    tcase_add_test(tests, images_and_files);
    tcase_add_test(tests, layers);
    tcase_add_test(tests, scenes);
    tcase_add_test(tests, drawing);
    tcase_add_test(tests, checking_and_measuring);
    tcase_add_test(tests, no_function_that_takes_a_pointer_is_left_out);
}
