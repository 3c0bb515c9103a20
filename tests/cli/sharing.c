/* Folders and frames, shared out over threads and shards. */
#include "support/support.h"

enum { SCENES = 7 };

/* These scenes have no lights, so their art and ambient are all that there is to judge. */
#define UNLIT "\"verify\": {\"min_judged\": 0}, "

/* The first scene is by far the slowest, so that on several threads it ends last. */
static void write_scenes(const char *ambient) {
    for (int32_t i = 0; i < SCENES; i++)
        write_text(text_of("scenes/%d.json", i),
                   text_of("{" UNLIT
                           "\"size\": [%d, %d], \"background\": \"#808080\", \"ambient\": \"%s\"}",
                           i ? 4 : 400, i ? 4 : 300, ambient));
}

static void prepare(void) {
    run_expecting(0, "mkdir scenes");
    write_scenes("#404040");
    run_expecting(0, "sconce golden update scenes shots");
}

static const char *const CHECKS[] = {"golden check", "verify", "golden check --json",
                                     "verify --json"};

START_TEST(threads_leave_the_output_as_it_is) {
    prepare();
    write_scenes("#505050");
    run_expecting(0,
                  "rm shots/2.* shots/[04].light.png shots/[04].final.png; : >shots/5.final.png");
    const char *command = text_of("sconce %s scenes shots 2>&1 --threads", CHECKS[_i]);
    const char *alone = run_expecting(2, text_of("%s 1", command)).out;
    assert_contains(alone, "shots/6.final.png");
    ck_assert(strcmp(run_expecting(2, text_of("%s 4", command)).out, alone) == 0);
}
END_TEST

START_TEST(shards_check_each_picture_once) {
    prepare();
    write_scenes("#505050");
    run_expecting(0, text_of("check() { sconce %s scenes shots \"$@\" | grep ^FAIL; }; "
                             "check | sort >whole; "
                             "for k in 1 2 3; do check --shard $k/3; done | sort | diff - whole",
                             CHECKS[_i]));
    ck_assert_int_eq(strtol(run("wc -l <whole").out, NULL, 10), 2 * SCENES);
}
END_TEST

START_TEST(another_shards_picture_is_no_stray) {
    prepare();
    const char *command = text_of("sconce %s scenes shots --strict --shard", CHECKS[_i]);
    for (int32_t k = 1; k <= 2; k++)
        ck_assert_str_eq(run_expecting(0, text_of("%s %d/2", command, k)).err, "");
    run_expecting(0, "cp shots/1.final.png shots/gone.final.png");
    assert_contains(run_expecting(1, text_of("%s 1/2", command)).err, "gone.final.png");
    run_expecting(0, text_of("%s 2/2", command));
    assert_contains(run_expecting(0, text_of("%s 9/9", command)).err, "none of the scenes");
}
END_TEST

START_TEST(a_broken_scene_fails_its_own_shard) {
    prepare();
    write_text("scenes/1.json", "{");
    assert_contains(run_expecting(2, "sconce golden check scenes shots --shard 2/2").err, "1.json");
    run_expecting(0, "sconce golden check scenes shots --shard 1/2");
}
END_TEST

/* As exporters save them. Frame 2 is wrong, and frame 4 has no capture. */
static void prepare_frames(void) {
    prepare();
    run_expecting(0, "for i in 0 1 2 3 4 5 6; do mkdir -p frames/$i && "
                     "cp scenes/$i.json frames/$i/scene.json && "
                     "cp shots/$i.final.png frames/$i/capture.png; done; "
                     "cp shots/2.diffuse.png frames/2/capture.png; rm frames/4/capture.png; "
                     "mkdir frames/1-notes && echo mine >frames/1-notes/notes.txt");
}

START_TEST(exported_frames_are_shared_out_too) {
    prepare_frames();
    const char *command = text_of("sconce verify frames %s 2>&1 --threads", _i ? "--json" : "");
    const char *alone = run_expecting(2, text_of("%s 1", command)).out;
    assert_contains(alone, _i ? "\"scenes_without_capture\": []" : "5 of 7 frames pass");
    ck_assert(strcmp(run_expecting(2, text_of("%s 4", command)).out, alone) == 0);
    assert_contains(run_expecting(0, "sconce verify frames --shard 1/3").out, "3 of 3 frames");
    assert_contains(run_expecting(2, "sconce verify frames --shard 2/3").out, "1 of 2 frames");
    assert_contains(run_expecting(1, "sconce verify frames --shard 3/3").out, "1 of 2 frames");
    assert_contains(run_expecting(2, "sconce verify frames/0 --shard 1/2").err, "one frame");
}
END_TEST

START_TEST(exported_frames_get_an_index_and_each_complaint_once) {
    prepare_frames();
    write_text("frames/5/scene.json", "{");
    ck_assert_str_eq(run("sconce verify frames --report pages 2>&1 | grep -c 5/scene.json").out,
                     "1\n");
    run_expecting(0, "grep -q '6.html' pages/index.html && test -f pages/6.html");
    run_expecting(2, "mv frames/6 frames/index; sconce verify frames --report pages");
    run_expecting(0, "grep -q '\"index.html' pages/index.all.html");
}
END_TEST

START_TEST(an_exporters_warning_fails_strictly_however_it_is_saved) {
    prepare_frames();
    write_text("frames/1/scene.json",
               text_of("%s{" UNLIT
                       "\"size\": [4, 4], \"background\": \"#808080\", \"ambient\": \"#404040\","
                       "\r\n\"meta\": {\"warnings\": [7, \"a HUD\"]}}",
                       _i ? "\xef\xbb\xbf" : ""));
    assert_contains(run_expecting(0, "sconce verify frames/1").err, "scene.json: a HUD");
    run_expecting(1, "sconce verify frames/1 --strict");
    assert_contains(run_expecting(1, "sconce verify frames --shard 2/7 --strict").err, "a HUD");
    run_expecting(0, "sconce verify frames/1/scene.json frames/1/capture.png --strict");
    run_expecting(0, "sed -i 's/\"warnings/\"engine\": \"pixi\", &/' frames/1/scene.json");
    run_expecting(1, "sconce verify frames/1/scene.json frames/1/capture.png --strict");
}
END_TEST

/* Pictures are looked up by the start of their names, which these share. */
START_TEST(each_scene_finds_its_own_pictures) {
    run_expecting(0, "mkdir scenes");
    static const char *const names[] = {"a", "a-b", "a.b", "c@1", "a@b", "ab", "B"};
    for (int32_t i = 0; i < LENGTH(names); i++)
        write_text(text_of("scenes/%s.json", names[i]),
                   text_of("{" UNLIT "\"size\": [%d, 1], \"background\": \"#808080\", \"ambient\": "
                           "\"#404040\"%s}",
                           i + 1, i == 5 ? ", \"golden_times\": [0, 2]" : ""));
    run_expecting(0, "sconce golden update scenes shots");
    assert_contains(run_expecting(0, "sconce verify scenes shots --strict").out, "24 of 24");
}
END_TEST

#define FRAMES "sconce render a.json --fps 1 --frames "

static void write_dot(void) {
    write_text("a.json", "{\"size\": [1, 1], \"background\": \"#ffffff\"}");
}

START_TEST(shards_draw_each_frame_once) {
    write_dot();
    run_expecting(0, "for k in 1 2 3; do " FRAMES "2:9 --shard $k/3 -o $k-%d.png; done");
    ck_assert_str_eq(run("echo *.png").out,
                     "1-2.png 1-5.png 1-8.png 2-3.png 2-6.png 3-4.png 3-7.png\n");
    run_expecting(0, FRAMES "0:2147483647 --shard 7/2000000000 -o %d.png");
    ck_assert(file_exists("6.png") && file_exists("2000000006.png"));
}
END_TEST

START_TEST(a_shard_must_make_sense) {
    write_dot();
    assert_contains(run_expecting(2, FRAMES "0:4 -o %d.png --shard 0/2").err, "1 <= K <= N");
    assert_contains(run_expecting(2, FRAMES "0:4 -o %d.png --shard 3/2").err, "1 <= K <= N");
    assert_contains(run_expecting(2, "sconce render a.json --shard 1/2").err, "--frames");
    assert_contains(run_expecting(2, "sconce verify a.json a.png --shard 1/2").err, "folders");
}
END_TEST

/* Looking at each of two billion names would outlast the test. */
START_TEST(a_vast_range_still_spares_its_inputs) {
    write_dot();
    save("f1999999990.png", new_image(1, 1, 0xffffffff));
    static const char *const patterns[] = {"f%d.png", "f%d0.png", "./f%04d.png"};
    for (int32_t i = 0; i < LENGTH(patterns); i++)
        assert_contains(
            run_expecting(2, text_of(FRAMES "0:2000000000 --diffuse f1*.png -o %s", patterns[i]))
                .err,
            "would be lost");
    ck_assert_str_eq(run("echo *.png").out, "f1999999990.png\n");
}
END_TEST

START_TEST(a_link_to_a_later_frame_is_refused) {
    write_dot();
    assert_contains(run_expecting(2, "ln -s 3.png 1.png && " FRAMES "0:4 -o %d.png").err, "twice");
    ck_assert(!file_exists("0.png"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, threads_leave_the_output_as_it_is, 0, LENGTH(CHECKS));
    tcase_add_loop_test(tests, shards_check_each_picture_once, 0, 2);
    tcase_add_loop_test(tests, another_shards_picture_is_no_stray, 0, 2);
    tcase_add_test(tests, a_broken_scene_fails_its_own_shard);
    tcase_add_loop_test(tests, exported_frames_are_shared_out_too, 0, 2);
    tcase_add_test(tests, exported_frames_get_an_index_and_each_complaint_once);
    tcase_add_loop_test(tests, an_exporters_warning_fails_strictly_however_it_is_saved, 0, 2);
    tcase_add_test(tests, each_scene_finds_its_own_pictures);
    tcase_add_test(tests, shards_draw_each_frame_once);
    tcase_add_test(tests, a_shard_must_make_sense);
    tcase_add_test(tests, a_vast_range_still_spares_its_inputs);
    if (!is_under_wine()) /* which hides a link that leads nowhere */
        tcase_add_test(tests, a_link_to_a_later_frame_is_refused);
}
