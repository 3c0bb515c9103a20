/* The keys for shaped lights, normals, occluders and `verify` reach the frame. */
#include "scene/mistakes.h"
#include "scene/scenes.h"

START_TEST(the_settings_are_read) {
    const sconce_frame *frame = frame_at("shaded.json", 0);
    ck_assert(frame->linear_light);
    ck_assert_int_eq(frame->light_buffer.size.width, 4);
    ck_assert_int_eq(frame->light_buffer.size.height, 2);
    ck_assert_int_eq(frame->light_buffer.filter, SCONCE_FILTER_NEAREST);
    ck_assert_int_eq(frame->light_buffer.blend, SCONCE_BLEND_SCREEN);
    ck_assert_int_eq(frame->normals->width, 8);
    ck_assert_ptr_null(frame->diffuse);
}
END_TEST

START_TEST(a_given_diffuse_buffer_replaces_the_pass) {
    assert_letters(written("a.json", "{'size': [3, 2], 'buffers': {'diffuse': 'wide.png'}, " SPRITE(
                                         "'meta': 0") "}"),
                   "qrs tuv");
}
END_TEST

START_TEST(a_light_has_its_formula_cone_and_picture) {
    const sconce_light *lights = frame_at("shaded.json", 1)->lights;
    ck_assert(!lights[0].has_cone && !lights[0].falloff && !lights[0].image);
    ck_assert_str_eq(lights[1].falloff, "pow(1.0 - d * d, p)");
    ck_assert(lights[1].has_cone && lights[1].cone.inner == 40 && lights[1].cone.outer == 80);
    ck_assert_int_eq(lights[2].image->width, 4);
    ck_assert_int_eq(lights[2].filter, SCONCE_FILTER_NEAREST);
    assert_rect(lights[2].source, 2, 1, 2, 3);
}
END_TEST

START_TEST(normals_go_with_tiles_and_sprites) {
    const sconce_frame *frame = frame_at("shaded.json", 0);
    ck_assert_uint_eq(frame->quad_count, 6);
    ck_assert_int_eq(frame->quads[0].normals->width, 4);
    ck_assert_int_eq(frame->quads[5].normals->width, 3);
}
END_TEST

START_TEST(a_normal_map_out_of_view_still_makes_a_normal_buffer) {
#define FAR_TILES "'tile_size': [2, 2], 'rows': [[1]], 'position': [900, 0]"
    const sconce_frame *frame =
        frame_at(scene_with(TILEMAP(FAR_TILES ", 'normals': 'sheet.png'")), 0);
    ck_assert(frame->quad_count == 0 && sconce_frame_has_normals(frame));
    ck_assert(!sconce_frame_has_normals(frame_at(scene_with(TILEMAP(FAR_TILES)), 0)));
}
END_TEST

START_TEST(the_scenes_own_occluders_come_first_and_move) {
    const sconce_frame *frame = frame_at("shaded.json", 1);
    const sconce_occluder *all = frame->occluders;
    ck_assert_uint_eq(frame->occluder_count, 5);
    ck_assert_str_eq(all[0].name, "crate");
    ck_assert(all[0].shape == SCONCE_SHAPE_RECT && all[0].faces == SCONCE_FACES_FRONT);
    ck_assert(all[0].rect.x == 0 && all[0].rect.y == 1 && all[0].rect.width == 2 &&
              all[0].rect.height == 3);
    ck_assert_float_eq(all[0].rotation, 45);
    ck_assert(all[1].shape == SCONCE_SHAPE_POLYGON && !all[1].name);
    assert_vec2(all[1].position, 6, 1);
    ck_assert_int_eq(all[2].shape, SCONCE_SHAPE_LINE);
    assert_contains(outlines(frame), "0,0 1,0 0,1; 7,0 7,4; ");
}
END_TEST

START_TEST(y_up_turns_over_points_and_rotations_but_not_pictures) {
    const sconce_frame *frame = frame_at(
        scene_with(
            "'y_up': true, 'camera': {'position': [0, 1], 'rotation': 5},"
            "'diffuse': [{'type': 'sprite', 'image': 'wide.png', 'position': [1, 2], 'origin': [0, "
            "1], "
            "'scale': [1, 2], 'rotation': {'value': 10}},"
            "{'type': 'tilemap', 'image': 'sheet.png', 'tile_size': [2, 2], 'rows': [[1]], "
            "'position': [0, 3], 'occluder': {'tiles': [1]}}],"
            "'lights': [{'position': [1, 2], 'radius': 1, 'rotation': 20, 'stretch': [1, 2]},"
            "{'position': {'keys': [[0, [0, 4]]]}, 'radius': 1, 'rotation': 30}],"
            "'occluders': [{'rect': [1, 2, 3, 4], 'position': [5, 6], 'rotation': 7},"
            "{'line': [[0, 1], [2, 3]]}]"),
        0);
    assert_vec2(frame->camera.position, 0, -1);
    assert_vec2(frame->camera.offset, 0, 2);
    ck_assert_float_eq(frame->camera.rotation, -5);
    assert_vec2(frame->quads[0].position, 1, -2);
    assert_vec2(frame->quads[0].origin, 0, 1);
    assert_vec2(frame->quads[0].scale, 1, 2);
    ck_assert_float_eq(frame->quads[0].rotation, -10);
    assert_vec2(frame->lights[0].position, 1, -2);
    assert_vec2(frame->lights[0].stretch, 1, 2);
    assert_vec2(frame->lights[1].position, 0, -4);
    ck_assert(frame->lights[0].rotation == -20 && frame->lights[1].rotation == -30);
    const sconce_occluder *box = frame->occluders;
    ck_assert(box->rect.y == -2 && box->rect.height == -4 && box->rotation == -7);
    assert_vec2(box->position, 5, -6);
    ck_assert_str_eq(outlines(frame), "0,-1 2,-3; 0,-3 2,-3 2,-1 0,-1");
    assert_vec2(
        frame_at(scene_with("'y_up': true, 'camera': {'offset': [1, 1]}"), 0)->camera.offset, 1, 1);
}
END_TEST

START_TEST(a_scene_carries_its_options_for_verify) {
    const sconce_verify_options own = sconce_scene_verify_options(scene_at("shaded.json"));
    ck_assert(own.stage == SCONCE_STAGE_FINAL && own.profile == SCONCE_PROFILE_COARSE);
    ck_assert(own.byte_color && own.shadow_margin == 1.5F && !own.ignore_mask);
    ck_assert_uint_eq(own.ignore_count, 1);
    assert_rect(own.ignore[0], 1, 0, 2, 3);
    const sconce_verify_options masked = sconce_scene_verify_options(
        scene_at(written("a.json", "{'size': [3, 2], 'verify': {'ignore': 'wide.png'}}")));
    ck_assert(masked.profile == SCONCE_PROFILE_NONE && !masked.ignore_count);
    ck_assert_int_eq(masked.ignore_mask->pixels[0], 'q');
    ck_assert_int_eq(sconce_scene_verify_options(NULL).stage, SCONCE_STAGE_FINAL);
}
END_TEST

START_TEST(a_scene_says_what_was_left_out_and_how_much_to_judge) {
    const sconce_verify_options own = sconce_scene_verify_options(scene_at(
        scene_with("'verify': {'min_judged': 12.5, 'left_out': [{'area': [0, 0, 4, 2]}, "
                   "{'name': 'torch', 'reason': 'it is sheared', 'area': [1, 0, 2, 1]}]}")));
    ck_assert(own.min_judged == 12.5F && own.left_out_count == 2);
    ck_assert(!own.left_out[0].name && !own.left_out[0].reason);
    ck_assert_str_eq(own.left_out[1].name, "torch");
    ck_assert_str_eq(own.left_out[1].reason, "it is sheared");
    assert_rect(own.left_out[1].area, 1, 0, 2, 1);
    const sconce_verify_options plain = sconce_scene_verify_options(scene_at("shaded.json"));
    ck_assert(plain.min_judged == 50 && plain.left_out_count == 0);
}
END_TEST

static bool is_from_an_exporter(const char *keys) {
    return sconce_scene_verify_options(scene_at(scene_with(keys))).ignored_by_exporter;
}

START_TEST(an_exporters_scene_is_told_from_a_users) {
    ck_assert(is_from_an_exporter("'meta': {'engine': 'Phaser 3', 'warnings': []}"));
    ck_assert(!is_from_an_exporter("'meta': {'engine': 'my own'}"));
    ck_assert(!is_from_an_exporter("'meta': 1"));
}
END_TEST

START_TEST(a_scene_whose_export_was_refused_gives_the_reason) {
    assert_refused(written("a.json", "{'refused': 'no WebGL'}"), SCONCE_ERROR_INPUT,
                   "a.json: the last export into this folder failed: no WebGL");
    write_text("scene.json.refused", "a light is in Mask mode\r\n");
    assert_refused("scene.json", SCONCE_ERROR_INPUT, "failed: a light is in Mask mode");
    assert_refused(scene_with("'lights': []"), SCONCE_ERROR_INPUT, "a light is in Mask mode");
}
END_TEST

static const char *const NAMING_A_FILE[] = {
    "'buffers': {'diffuse': 'other.png'}",
    "'buffers': {'normals': 'other.png'}",
    "'verify': {'ignore': 'other.png'}",
    LIGHT("'image': 'other.png'"),
    SPRITE("'normals': 'other.png'"),
    TILEMAP("'tile_size': [2, 2], 'rows': [], 'normals': 'other.png'")};

START_TEST(every_image_is_listed) {
    run_expecting(0, "cp sheet.png other.png");
    ck_assert(lists_file(written("a.json", text_of("{'size': [4, 4], %s}", NAMING_A_FILE[_i])),
                         "other.png"));
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, the_settings_are_read);
    tcase_add_test(tests, a_given_diffuse_buffer_replaces_the_pass);
    tcase_add_test(tests, a_light_has_its_formula_cone_and_picture);
    tcase_add_test(tests, normals_go_with_tiles_and_sprites);
    tcase_add_test(tests, a_normal_map_out_of_view_still_makes_a_normal_buffer);
    tcase_add_test(tests, the_scenes_own_occluders_come_first_and_move);
    tcase_add_test(tests, y_up_turns_over_points_and_rotations_but_not_pictures);
    tcase_add_test(tests, a_scene_carries_its_options_for_verify);
    tcase_add_test(tests, a_scene_says_what_was_left_out_and_how_much_to_judge);
    tcase_add_test(tests, an_exporters_scene_is_told_from_a_users);
    tcase_add_test(tests, a_scene_whose_export_was_refused_gives_the_reason);
    tcase_add_loop_test(tests, every_image_is_listed, 0, LENGTH(NAMING_A_FILE));
}
