/* The limits of a scene file: what they refuse, and what they must admit. */
#include "scene/mistakes.h"
#include "scene/scenes.h"

static const mistake PAST_A_LIMIT[] = {
    {"'lights': [{'position': [0, -2e6], 'radius': 1}]",
     "lights[0].position[1]: -2000000 is past the coordinate limit of 1048576"},
    {"'lights': [{'position': [0, 0], 'radius': {'keys': [[0, 1], [1, 2e6]]}}]",
     "radius.keys[1][1]: 2000000 is past the coordinate limit of 1048576"},
    {LIGHT("'attenuation': 2e6"), "past the attenuation limit of 1048576"},
    {LIGHT("'stretch': [1, 2e6]"),
     "lights[0].radius times stretch: 2000000 is past the coordinate limit"},
    {LIGHT("'height': 2e6"), "lights[0].height: 2000000 is past the coordinate limit"},
    {"'verify': {'shadow_margin': 9000}", "shadow_margin: 9000 is past the side limit"},
    {OCCLUDER("'line': [[0, 0], [2e6, 0]]"),
     "occluders[0].line[1][0]: 2000000 is past the coordinate limit"},
    {OCCLUDER("'rect': [0, 0, 1e6, 1], 'position': [1e6, 0]"),
     "scene.json: occluders[0].corner: 2000000 is past the coordinate limit"},
    {TILEMAP("'tile_size': [8193, 1], 'rows': []"), "8193 is past the side limit of 8192"},
    {"'camera': {'zoom': 2e6}, " LIGHT("'meta': 0"),
     "scene.json: lights[0].radius on screen: 2000000 is past the coordinate limit"},
    {"'diffuse': [{'type': 'tilemap', 'image': 'sheet.png', 'tile_size': [2, 2], 'rows': [[1, 1]]},"
     "{'type': 'sprite', 'image': 'sheet.png', 'scale': [1e6, 1]}]",
     "scene.json: diffuse[1]: corner: 4000000 is past the coordinate limit"},
};

START_TEST(a_number_past_a_limit_is_traced_to_its_place) {
    assert_refused(scene_with(PAST_A_LIMIT[_i].keys), SCONCE_ERROR_LIMIT, PAST_A_LIMIT[_i].message);
}
END_TEST

START_TEST(a_file_is_measured_before_it_is_parsed) {
    run_expecting(0, "truncate -s 67108865 bytes.json");
    assert_refused("bytes.json", SCONCE_ERROR_LIMIT, "file size limit of 67108864");
    assert_refused(written("values.json", repeated("[", "0,", 5000000, "")), SCONCE_ERROR_LIMIT,
                   "value limit of 5000000");
    assert_refused(written("objects.json", repeated("[", "{},", 1500000, "")), SCONCE_ERROR_LIMIT,
                   "container limit of 1500000");
    assert_refused(written("deep.json", repeated("", "[", 65, "")), SCONCE_ERROR_LIMIT,
                   "nesting limit of 64");
    assert_refused(scene_with(repeated("'golden_times': [", "0,", 1000, "0]")), SCONCE_ERROR_LIMIT,
                   "golden time limit of 1000");
}
END_TEST

START_TEST(a_formula_is_limited_where_it_is_read) {
    assert_refused(scene_with(text_of(LIGHT("'falloff': '%s'"), repeated("d", "+d", 500, ""))),
                   SCONCE_ERROR_LIMIT, "lights[0].falloff: ");
    assert_refused(scene_with(text_of(LIGHT("'falloff': '%s'"), repeated("", "(", 40, "d"))),
                   SCONCE_ERROR_LIMIT, "lights[0].falloff: ");
}
END_TEST

START_TEST(brackets_in_strings_are_not_counted) {
    const sconce_frame *frame =
        frame_at(scene_with(text_of(LIGHT("'name': '%s'"), repeated("\\'", "[", 99, "\\\\"))), 0);
    ck_assert_uint_eq(strlen(frame->lights->name), 101);
}
END_TEST

START_TEST(images_are_measured_before_any_is_decoded) {
    static const char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x20\0\0\0\x20\0";
    write_bytes("one.png", header, sizeof header);
    write_bytes("two.png", header, sizeof header);
    assert_refused(scene_with("'diffuse': [{'type': 'sprite', 'image': 'one.png'},"
                              "{'type': 'sprite', 'image': 'two.png'}]"),
                   SCONCE_ERROR_LIMIT,
                   "diffuse[1].image: 134217728 pixels of images is past the texture limit of "
                   "100663296");
}
END_TEST

START_TEST(a_hundred_thousand_lights_load_and_their_work_is_left_to_the_caller) {
    const sconce_frame *frame = frame_at(
        written("many.json",
                repeated("{'size': [1024, 1024], 'lights': [",
                         "{'name': 'torch', 'position': [5, 5], 'radius': 2000, 'attenuation': 2,"
                         "'color': [1, 1, 0], 'intensity': {'value': 1, 'flicker': 0.5}},",
                         99999, "{'position': [0, 0], 'radius': 1}]}")),
        0);
    ck_assert_uint_eq(frame->light_count, 100000);
    sconce_error error;
    ck_assert(!sconce_frame_check(frame, NULL, &error));
    assert_contains(error.message, "work limit");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, a_number_past_a_limit_is_traced_to_its_place, 0,
                        LENGTH(PAST_A_LIMIT));
    tcase_add_test(tests, a_file_is_measured_before_it_is_parsed);
    tcase_add_test(tests, a_formula_is_limited_where_it_is_read);
    tcase_add_test(tests, brackets_in_strings_are_not_counted);
    tcase_add_test(tests, images_are_measured_before_any_is_decoded);
    tcase_add_test(tests, a_hundred_thousand_lights_load_and_their_work_is_left_to_the_caller);
}
