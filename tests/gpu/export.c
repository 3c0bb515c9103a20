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

START_TEST(a_later_export_removes_the_files_of_both_accounts) {
    run_expecting(0, "sconce export \"$SOURCE/scenes/dither.json\" -o out");
    ck_assert(file_exists("out/light.phases.bin") && file_exists("out/gpu-light.vertices.bin"));
    run_expecting(0, "sconce export \"$SOURCE/tests/gpu/scenes/cones.json\" -o out");
    ck_assert(!file_exists("out/light.phases.bin") && !file_exists("out/gpu-light.vertices.bin"));
    json_t *frame = run_for_json(0, "cat out/frame.json");
    ck_assert(json_object_get(frame, "gpu") && !json_object_get(frame, "light"));
    json_decref(frame);
}
END_TEST

/* The scene's keys, the second light's, and the field that is refused, if any. */
static const char *const BEYOND_BATCHES[][3] = {
    {"", "\"falloff\": \"1 - d\"", "lights[1].falloff: "},
    {"", "\"image\": \"a.png\"", "lights[1].image: "},
    {"", "\"blend\": \"mix\"", "lights[1].blend: "},
    {"", "\"layers\": []", "lights[1].layers: "},
    {"", "\"matrix\": [1, 0, 1, 1]", "lights[1].matrix: "},
    {"\"layers\": [{\"name\": \"hud\", \"diffuse\": \"a.png\"}],", "\"height\": 0", "layers: "},
    {"\"buffers\": {\"emissive\": \"a.png\"},", "\"height\": 0", "emissive: "},
    {"", "\"blend\": \"add\", \"opacity\": 0.5, \"layers\": [\"main\"]", NULL},
    {"", "\"cone\": [0, 90]", "lights[1].cone: "},
    {"", "\"height\": 1", "lights[1].height: "},
    {"", "\"stretch\": [1, 2]", "lights[1].stretch: "},
    {"\"occluders\": [{\"rect\": [1, 1, 1, 1]}],", "\"shadow\": 1", "lights[1].shadow: "},
    {"\"light_buffer\": {\"size\": [8, 4]},", "\"name\": \"\"", "light_buffer.size: "},
    {"\"light_buffer\": {\"blend\": \"max\"},", "\"name\": \"\"", "light_buffer.blend: "},
    {"\"linear_light\": true,", "\"name\": \"\"", "linear_light: "},
    {"\"buffers\": {\"normals\": \"a.png\"},", "\"name\": \"\"", "normals: "},
    {"\"light_buffer\": {\"size\": [8, 8]},", "\"shadow\": 1, \"rotation\": 9", NULL},
    {"\"occluders\": [{\"rect\": [1, 1, 1, 1]}],", "\"stretch\": [1, 1]", NULL}};

static sconce_frame *sampled(const char *text, sconce_scene **scene) {
    sconce_error error;
    write_text("a.json", text);
    *scene = sconce_scene_load("a.json", &error);
    assert_ok(*scene, error);
    sconce_frame *frame = sconce_scene_sample(*scene, 0, &error);
    assert_ok(frame, error);
    return frame;
}

START_TEST(batches_refuse_by_name_what_they_cannot_describe) {
    const char *const *row = BEYOND_BATCHES[_i];
    save("a.png", new_image(8, 8, 0x8080ffff));
    sconce_scene *scene;
    sconce_frame *frame =
        sampled(text_of("{\"size\": [8, 8], %s \"lights\": [{\"position\": [1, 1], "
                        "\"radius\": 4}, {\"position\": [4, 4], \"radius\": 4, %s}]}",
                        row[0], row[1]),
                &scene);
    sconce_error error = {0};
    sconce_batches *batches = sconce_batches_create(frame, &error);
    ck_assert_int_eq(error.code, row[2] ? SCONCE_ERROR_UNSUPPORTED : SCONCE_ERROR_NONE);
    ck_assert_msg(row[2] ? !batches && strstr(error.message, row[2]) == error.message : !!batches,
                  "%s", error.message);
    sconce_batches_free(batches);
    sconce_frame_free(frame);
    sconce_scene_free(scene);
}
END_TEST

START_TEST(batches_refuse_a_sun) {
    sconce_light sun = sconce_light_default();
    sun.direction = (sconce_vec2){1, 1};
    sconce_frame frame = sconce_frame_default(8, 8);
    frame.lights = &sun;
    frame.light_count = 1;
    sconce_error error;
    ck_assert_ptr_null(sconce_batches_create(&frame, &error));
    assert_contains(error.message, "lights[0].direction: batches cannot");
}
END_TEST

/* Mesa and Chromium have more, so they would not notice. */
START_TEST(no_draw_takes_more_texture_units_than_gles_2_promises) {
    run_expecting(0, "sconce export \"$SOURCE/tests/gpu/scenes/many-layers.json\" -o out");
    json_t *frame = run_for_json(0, "cat out/frame.json");
    ck_assert_uint_eq(json_array_size(json_object_get(frame, "layers")), SCONCE_MAX_LAYERS);
    const json_t *passes = json_object_get(json_object_get(frame, "gpu"), "passes");
    size_t most = 0;
    for (size_t i = 0; i < json_array_size(passes); i++) {
        const json_t *draws = json_object_get(json_array_get(passes, i), "draws");
        for (size_t k = 0; k < json_array_size(draws); k++) {
            const size_t units =
                json_array_size(json_object_get(json_array_get(draws, k), "samplers"));
            most = units > most ? units : most;
        }
    }
    ck_assert_uint_gt(most, 2);
    ck_assert_uint_le(most, 8);
    json_decref(frame);
}
END_TEST

static const char *const FORMULAS[][2] = {
    {"1-d*d;", "1.0 - d * d"},
    {"((d)) - (p - h) - (d + 1) / (2.f * p)", "d - (p - h) - (d + 1.0) / (2.0 * p)"},
    {"d * (p * h) + (d * p) * h", "d * (p * h) + d * p * h"},
    {"d--p + - -h * -(d + 1) + +d", "d - -p + -(-h) * -(d + 1.0) + d"},
    {".1 + 1e-3 + 1E20", "0.100000001 + 0.00100000005 + 1.00000002e+20"},
    {"pow(max(1-d,0),p)*cos(angle)", "sconce_pow(max(1.0 - d, 0.0), p) * cos(angle)"}};

START_TEST(a_formula_is_printed_from_its_tree) {
    sconce_light light = sconce_light_default();
    light.falloff = FORMULAS[_i][0];
    sconce_frame frame = sconce_frame_default(8, 8);
    frame.lights = &light;
    frame.light_count = 1;
    sconce_passes *passes = sconce_passes_create(&frame, NULL);
    const char *shader = passes->programs[passes->passes[1].draws->program].fragment;
    assert_contains(shader, text_of("return sconce_limit(%s);", FORMULAS[_i][1]));
    sconce_passes_free(passes);
}
END_TEST

START_TEST(lights_of_one_kind_share_a_draw_and_kinds_have_a_limit) {
    enum { COUNT = SCONCE_MAX_PROGRAMS };
    static sconce_light lights[COUNT];
    static char formulas[COUNT][16];
    for (int32_t i = 0; i < COUNT; i++) {
        lights[i] = sconce_light_default();
        snprintf(formulas[i], sizeof formulas[i], "%d - d", _i ? i : 1);
        lights[i].falloff = formulas[i];
    }
    sconce_frame frame = sconce_frame_default(8, 8);
    frame.lights = lights;
    frame.light_count = COUNT;
    sconce_error error;
    sconce_passes *passes = sconce_passes_create(&frame, &error);
    if (_i)
        ck_assert(!passes && error.code == SCONCE_ERROR_LIMIT && strstr(error.message, "4096"));
    else
        ck_assert_uint_eq(passes->passes[1].draw_count, 1);
    sconce_passes_free(passes);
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
    tcase_add_test(tests, a_later_export_removes_the_files_of_both_accounts);
    tcase_add_loop_test(tests, batches_refuse_by_name_what_they_cannot_describe, 0,
                        LENGTH(BEYOND_BATCHES));
    tcase_add_test(tests, batches_refuse_a_sun);
    tcase_add_test(tests, no_draw_takes_more_texture_units_than_gles_2_promises);
    tcase_add_loop_test(tests, a_formula_is_printed_from_its_tree, 0, LENGTH(FORMULAS));
    tcase_add_loop_test(tests, lights_of_one_kind_share_a_draw_and_kinds_have_a_limit, 0, 2);
    tcase_add_test(tests, null_is_an_error_and_not_a_crash);
}
