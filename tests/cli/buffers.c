/* A light buffer of its own size, normals and given buffers, through the commands. */
#include "support/support.h"

static void write_scene(const char *file, const char *keys) {
    write_text(file, text_of("{\"size\": [16, 8], %s, \"lights\": ["
                             "{\"position\": [13, 5], \"radius\": 3}, "
                             "{\"position\": [13, 5], \"radius\": 2}]}",
                             keys));
}

#define HALF_SIZE "\"light_buffer\": {\"size\": [8, 4], \"blend\": \"max\"}"

START_TEST(the_light_stage_has_its_buffers_size) {
    run_expecting(0, "mkdir scenes");
    write_scene("scenes/a.json", "\"background\": \"#808080\", " HALF_SIZE);
    run_expecting(0, "sconce render scenes/a.json --stage all -o shots/ && "
                     "sconce golden check scenes shots --strict");
    ck_assert_int_eq(loaded("shots/a.light.png").width, 8);
    ck_assert_int_eq(loaded("shots/a.final.png").width, 16);
    assert_contains(
        run_expecting(1, "sconce verify scenes/a.json shots/a.final.png --stage light").out,
        "16x8, expected 8x4: the light stage has the size of `light_buffer.size`");
    assert_contains(
        run_expecting(1, "sconce verify scenes/a.json shots/a.light.png --stage final").out,
        "pass --stage light");
}
END_TEST

/* At scale 2 each light peaks at 7.5 of 15 codes. Added, they would fill the buffer. */
START_TEST(flags_keep_the_buffers_other_settings) {
    write_scene("a.json", HALF_SIZE);
    run_expecting(0, "sconce render a.json --stage light --light-scale 2 --light-format rgb4");
    const sconce_image light = loaded("a.light.png");
    ck_assert_int_eq(light.height, 4);
    ck_assert_uint_eq(rgb_at(light, 6, 2), 0x888888);
}
END_TEST

START_TEST(a_smaller_buffer_is_laid_over_the_frame_to_see_if_light_shows) {
    write_scene("a.json", HALF_SIZE);
    const sconce_image floor = new_image(16, 8, 0x000000ff);
    const char *command = "sconce render a.json --diffuse floor.png && "
                          "sconce verify a.json a.final.png --diffuse floor.png";
    memset(sconce_image_at(&floor, 6, 2), 255, 4);
    save("floor.png", floor);
    assert_contains(run_expecting(1, command).out, "the diffuse buffer is black");
    memset(sconce_image_at(&floor, 13, 5), 255, 4);
    save("floor.png", floor);
    ck_assert_ptr_null(strstr(run(command).out, "the diffuse buffer is black"));
}
END_TEST

START_TEST(the_diffuse_flag_wins_over_the_scene) {
    save("own.png", new_image(16, 8, 0x102030ff));
    save("flag.png", new_image(16, 8, 0x405060ff));
    write_scene("a.json", "\"buffers\": {\"diffuse\": \"own.png\"}");
    run_expecting(0, "sconce render a.json --stage diffuse -o a.png && "
                     "sconce render a.json --stage diffuse --diffuse flag.png -o b.png");
    ck_assert_uint_eq(rgb_at(loaded("a.png"), 0, 0), 0x102030);
    ck_assert_uint_eq(rgb_at(loaded("b.png"), 0, 0), 0x405060);
}
END_TEST

START_TEST(the_normal_buffer_is_saved_only_when_asked_for) {
    save("map.png", new_image(2, 2, 0x6080f0ff));
    write_scene("a.json", HALF_SIZE ", \"diffuse\": [{\"type\": \"sprite\", \"image\": "
                                    "\"map.png\", \"normals\": \"map.png\"}]");
    run_expecting(0, "sconce render a.json --stage all");
    ck_assert(!file_exists("a.normals.png"));
    run_expecting(0, "sconce render a.json --stage normals");
    ck_assert_uint_eq(rgb_at(loaded("a.normals.png"), 1, 1), 0x6080f0);
    ck_assert_uint_eq(rgb_at(loaded("a.normals.png"), 15, 7), 0x8080ff);
    write_scene("b.json", HALF_SIZE);
    assert_contains(run_expecting(2, "sconce render b.json --stage normals").err,
                    "no normal buffer");
}
END_TEST

#define MIRRORED_SPRITE                                                                            \
    "\"size\": [16, 8], \"lights\": [{\"position\": [4, 4], \"radius\": 30, \"height\": 6}], "     \
    "\"diffuse\": [{\"type\": \"sprite\", \"image\": \"map.png\", \"normals\": \"map.png\", "      \
    "\"position\": [16, 0], \"scale\": [-1, 1]}]"

/* The map itself is what an engine's buffer holds if it does not mirror the normals. */
START_TEST(a_normal_buffer_is_checked_against_the_sprites) {
    save("map.png", new_image(16, 8, 0x6080f0ff));
    write_text("a.json", "{" MIRRORED_SPRITE "}");
    write_text("given.json", "{" MIRRORED_SPRITE ", \"buffers\": {\"normals\": \"map.png\"}}");
    assert_contains(
        run_expecting(
            0, "sconce render a.json --stage normals && sconce verify given.json a.normals.png")
            .out,
        "the normals stage fits");
    json_t *verdict = run_for_json(
        1, "sconce verify given.json map.png --stage normals --json --diff d.png --report r.html");
    assert_json(verdict, "cause", "\"unturned-normals\"");
    assert_json(verdict, "stage", "\"normals\"");
    json_decref(verdict);
    assert_contains(
        run_expecting(0, "sconce render given.json && sconce verify given.json given.final.png")
            .err,
        "not what its sprites' maps give: unturned-normals");
    assert_contains(run_expecting(2, "sconce verify a.json a.normals.png --layer main").err,
                    "--layer goes with");
}
END_TEST

START_TEST(a_normal_buffer_with_no_maps_to_check_it_by_does_not_pass) {
    run_expecting(0, "mkdir scenes shots");
    save("shots/a.normals.png", new_image(16, 8, 0x6080f0ff));
    write_scene(
        "scenes/a.json",
        "\"background\": \"#808080\", \"buffers\": {\"normals\": \"../shots/a.normals.png\"}");
    assert_contains(run_expecting(2, "sconce verify scenes/a.json shots/a.normals.png").err,
                    "no sprite or tilemap has `normals`");
    assert_contains(
        run_expecting(
            0, "sconce render scenes/a.json -o shots/ && sconce verify scenes shots --min-judged 0")
            .err,
        "a.normals.png was not checked");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_light_stage_has_its_buffers_size);
    tcase_add_test(tests, flags_keep_the_buffers_other_settings);
    tcase_add_test(tests, a_smaller_buffer_is_laid_over_the_frame_to_see_if_light_shows);
    tcase_add_test(tests, the_diffuse_flag_wins_over_the_scene);
    tcase_add_test(tests, the_normal_buffer_is_saved_only_when_asked_for);
    tcase_add_test(tests, a_normal_buffer_is_checked_against_the_sprites);
    tcase_add_test(tests, a_normal_buffer_with_no_maps_to_check_it_by_does_not_pass);
}
