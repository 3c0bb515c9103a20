/* The batches and the pass list hold the documented layout, in memory and on disk. */
#include "support/support.h"

static const char SCENE[] =
    "{\"size\": [100, 50], \"ambient\": [1, 0.5, 0], \"camera\": {\"position\": [10, 0], \"zoom\": "
    "2},"
    " \"diffuse\": [{\"type\": \"sprite\", \"image\": \"a.png\"}], \"lights\": [{\"position\": "
    "[30, 20],"
    " \"radius\": 8, \"color\": [1, 0.5, 0.25], \"intensity\": 2, \"attenuation\": 3}]}";

static const sconce_vertex LIGHT[] = {{38, 28, 1, 1, 0.5F, 0.25F, 0.125F, 3},
                                      {38, 12, 1, -1, 0.5F, 0.25F, 0.125F, 3},
                                      {22, 28, -1, 1, 0.5F, 0.25F, 0.125F, 3},
                                      {22, 12, -1, -1, 0.5F, 0.25F, 0.125F, 3}};

START_TEST(the_export_has_the_packed_layout) {
    write_text("a.json", SCENE);
    save("a.png", new_image(3, 2, 0x10203080));
    write_bytes("expected.bin", LIGHT, sizeof LIGHT);
    run_expecting(0, "sconce export a.json -o out && cmp expected.bin out/light.vertices.bin");
    assert_same_pixels(loaded("a.png"), loaded("out/texture-0.png"), "the texture");
    assert_contains(read_text("out/light.frag"), "pow(1.0 - d, v_color.a)");

    json_t *frame = run_for_json(0, "cat out/frame.json");
    json_t *light = json_object_get(frame, "light");
    assert_json(light, "clear", "[0.25, 0.125, 0.0]");
    assert_json(light, "blend", "[\"ONE\", \"ONE\"]");
    assert_json(json_object_get(frame, "composite"), "scale", "4.0");
    double m[16];
    for (size_t i = 0; i < 16; i++)
        m[i] = json_number_value(json_array_get(json_object_get(frame, "matrix"), i));
    /* The light is at pixel (40, 40). */
    ck_assert_double_eq_tol(m[0] * 30 + m[4] * 20 + m[12], -0.2, 1e-6);
    ck_assert_double_eq_tol(m[1] * 30 + m[5] * 20 + m[13], -0.6, 1e-6);
    json_decref(frame);
}
END_TEST

static sconce_frame frame_of_lights(size_t count) {
    sconce_frame frame = sconce_frame_default(8, 8);
    sconce_light *lights = kept(calloc(count, sizeof *lights));
    for (size_t i = 0; i < count; i++)
        lights[i] = sconce_light_default();
    frame.lights = lights;
    frame.light_count = count;
    return frame;
}

START_TEST(a_batch_past_16_bit_indices_has_none) {
    const sconce_frame frame = frame_of_lights(16384 + (size_t)_i);
    sconce_batches *batches = sconce_batches_create(&frame, NULL);
    ck_assert_uint_eq(batches->lights.corner_count, 6 * frame.light_count);
    ck_assert_uint_eq(batches->lights.vertex_count, (_i ? 6 : 4) * frame.light_count);
    ck_assert((batches->lights.indices == NULL) == _i);
    sconce_batches_free(batches);
}
END_TEST

START_TEST(the_pass_list_never_uses_the_restart_index) {
    const sconce_frame frame = frame_of_lights(16383 + (size_t)_i);
    sconce_passes *passes = sconce_passes_create(&frame, NULL);
    const sconce_gpu_pass *lights = &passes->passes[1];
    ck_assert_int_eq(lights->job, SCONCE_JOB_LIGHT);
    ck_assert_uint_eq(lights->draw_count, 1);
    ck_assert_uint_eq(lights->draws->corner_count, 6 * frame.light_count);
    const sconce_gpu_mesh *mesh = &passes->meshes[lights->draws->mesh];
    ck_assert(_i ? !mesh->indices : mesh->indices[mesh->corner_count - 1] == 65531);
    sconce_passes_free(passes);
}
END_TEST

/* With dithering the two accounts differ in the lights' vertices, and share the rest. */
START_TEST(the_batches_keep_their_files_beside_the_pass_list) {
    run_expecting(0, "sconce export \"$SOURCE/scenes/dither.json\" -o out");
    json_t *frame = run_for_json(0, "cat out/frame.json");
    const json_t *batch = json_object_get(json_object_get(frame, "light"), "mesh");
    const json_t *mesh =
        json_array_get(json_object_get(json_object_get(frame, "gpu"), "meshes"), 1);
    assert_json(batch, "vertices", "\"light.vertices.bin\"");
    assert_json(mesh, "vertices", "\"gpu-light.vertices.bin\"");
    assert_json(mesh, "indices", "\"light.indices.bin\"");
    assert_json(mesh, "attributes", "[\"a_position\", \"a_color\", \"a_phase\"]");
    const json_int_t vertices = json_integer_value(json_object_get(mesh, "vertex_count"));
    ck_assert_int_eq(strtol(run("wc -c <out/light.vertices.bin").out, NULL, 10), 32 * vertices);
    ck_assert_int_eq(strtol(run("wc -c <out/gpu-light.vertices.bin").out, NULL, 10), 48 * vertices);
    json_decref(frame);
}
END_TEST

START_TEST(null_is_an_error_and_not_a_crash) {
    sconce_error error;
    ck_assert_ptr_null(sconce_batches_create(NULL, &error));
    assert_contains(error.message, "expected a frame");
    ck_assert_ptr_null(sconce_passes_create(NULL, &error));
    assert_contains(error.message, "expected a frame");
    ck_assert_ptr_null(sconce_batches_create(NULL, NULL));
    ck_assert_ptr_null(sconce_passes_create(NULL, NULL));
    sconce_batches_free(NULL);
    sconce_passes_free(NULL);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_export_has_the_packed_layout);
    tcase_add_loop_test(tests, a_batch_past_16_bit_indices_has_none, 0, 2);
    tcase_add_loop_test(tests, the_pass_list_never_uses_the_restart_index, 0, 2);
    tcase_add_test(tests, the_batches_keep_their_files_beside_the_pass_list);
    tcase_add_test(tests, null_is_an_error_and_not_a_crash);
}
