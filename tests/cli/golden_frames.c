/* sconce golden, on a game's frames. */
#include "support/support.h"

static void save_frame(const char *folder, int32_t x) {
    run_expecting(0, text_of("mkdir -p \"%s\"", folder));
    write_text(text_of("%s/scene.json", folder),
               text_of("{\"size\": [48, 32], \"background\": \"#a09080\", \"lights\": [{\"name\": "
                       "\"<Lamp> & co\", \"position\": [%d, 16], \"radius\": 20}]}",
                       x));
    run_expecting(0,
                  text_of("sconce render \"%s/scene.json\" -o \"%s/capture.png\"", folder, folder));
}

static void prepare(void) {
    save_frame("frames/cave", 20);
    save_frame("frames/keep/bob's hall", 20);
    assert_contains(run_expecting(0, "sconce golden update frames goldens").out,
                    "2 of 2 goldens written");
}

START_TEST(a_failure_gives_the_command_that_accepts_it) {
    prepare();
    assert_contains(run_expecting(0, "sconce golden check frames goldens").out,
                    "2 of 2 frames hold");
    save_frame("frames/keep/bob's hall", 25);
    assert_contains(run_expecting(1, "sconce golden check frames goldens").out,
                    "FAIL keep/bob's hall\n  <Lamp> & co moved by (5, 0)\n");
    run_expecting(0, "sconce golden check frames goldens --shard 1/2");
    run_expecting(1, "sconce golden check frames goldens --shard 2/2");
    run_expecting(0, "sconce golden check frames goldens | sed -n 's/.*To accept it: //p' | sh");
    run_expecting(0, "sconce golden check frames goldens");
    assert_contains(run_expecting(0, "sconce golden update frames goldens").out,
                    "0 of 2 goldens written");
}
END_TEST

START_TEST(one_frame_is_named_in_any_way) {
    prepare();
    run_expecting(0, "sconce golden check frames/cave/ goldens && sconce golden check frames/cave "
                     "goldens/cave && cd frames/cave && sconce golden check . ../../goldens");
    run_expecting(0, "tar -cf cave.tar -C frames cave && sconce golden check cave.tar goldens");
}
END_TEST

START_TEST(a_lone_frame_or_golden_fails) {
    prepare();
    run_expecting(0, "mv frames/cave frames/crypt");
    const char *said = run_expecting(1, "sconce golden check frames goldens").out;
    assert_contains(said, "FAIL crypt\n  it has no golden");
    assert_contains(said, "FAIL cave\n  there is no frame in frames/cave");
    assert_contains(run_expecting(0, "sconce golden update frames goldens").err,
                    "delete goldens/cave");
    ck_assert(file_exists("goldens/cave/golden.json"));
    run_expecting(1, "mkdir frames/cave && sconce golden check frames goldens");
}
END_TEST

START_TEST(json_and_junit_say_the_same) {
    prepare();
    save_frame("frames/cave", 25);
    json_t *result = run_for_json(1, "sconce golden check frames goldens --json --junit r.xml");
    assert_json(json_array_get(json_object_get(result, "frames"), 0), "changes",
                "[{\"kind\": \"moved\", \"text\": \"<Lamp> & co moved by (5, 0)\", \"subjects\": "
                "[{\"name\": "
                "\"<Lamp> & co\", \"before\": [0, 0, 40, 32], \"after\": [4, 0, 41, 32]}]}]");
    json_decref(result);
    assert_contains(read_text("r.xml"), "tests=\"2\" failures=\"1\" errors=\"0\"");
    assert_contains(read_text("r.xml"),
                    "<failure message=\"&lt;Lamp&gt; &amp; co moved by (5, 0)\">");
}
END_TEST

START_TEST(an_old_pass_does_not_outlive_its_frames) {
    prepare();
    run_expecting(0, "sconce golden check frames goldens --report r.html --junit r.xml");
    run_expecting(
        2, "rm -r frames && sconce golden check frames goldens --report r.html --junit r.xml");
    assert_contains(read_text("r.html"), "data = {\"pass\":false");
    assert_contains(read_text("r.xml"), "<error message=\"frames: no such folder\">");
}
END_TEST

START_TEST(a_frame_that_fails_verify_is_accepted_only_on_request) {
    prepare();
    save_frame("other", 24);
    run_expecting(0, "cp other/capture.png frames/cave && cp -r goldens before");
    assert_contains(run_expecting(1, "sconce golden check frames goldens").out,
                    "cause: light-offset");
    assert_contains(run_expecting(1, "sconce golden update frames goldens").out,
                    "goldens/cave --unverified");
    run_expecting(0, "diff -r before goldens");
    assert_contains(run_expecting(0, "sconce golden update frames goldens --unverified").err,
                    "fails verify");
    assert_contains(run_expecting(0, "sconce golden check frames goldens").out, "100% held");
}
END_TEST

START_TEST(the_users_files_stay) {
    save_frame("frames/cave", 20);
    run_expecting(0, "mkdir -p goldens/cave && echo mine > goldens/cave/golden.json");
    assert_contains(run_expecting(2, "sconce golden update frames goldens").err, "would be lost");
    ck_assert_str_eq(run("ls goldens/cave; cat goldens/cave/*").out, "golden.json\nmine\n");

    run_expecting(0, "rm goldens/cave/* && sconce golden update frames goldens && "
                     "cp frames/cave/capture.png goldens/cave/art-0123456789ab.png");
    run_expecting(2, "sconce golden check frames goldens --report goldens/cave/golden.json");
    run_expecting(2, "sconce golden check frames goldens --junit goldens/cave/map-*");
    run_expecting(0, "sconce golden check frames goldens");
    save_frame("frames/cave", 25);
    run_expecting(
        0, "sconce golden update frames goldens && test -f goldens/cave/art-0123456789ab.png");
}
END_TEST

START_TEST(a_golden_as_git_leaves_it_opens_or_says_why_not) {
    prepare();
    run_expecting(
        0, "sed -i 's/$/\\r/' goldens/cave/golden.json && sconce golden check frames goldens");
    assert_contains(run_expecting(0, "sconce golden update frames goldens").out, "0 of 2");
    run_expecting(0, "sed -i '9i <<<<<<< HEAD' goldens/cave/golden.json");
    assert_contains(run_expecting(2, "sconce golden check frames goldens").err, "merge conflict");
    run_expecting(0, "sconce golden update frames goldens && rm goldens/cave/map-*");
    assert_contains(run_expecting(2, "sconce golden check frames goldens").err, "map-");
    run_expecting(0, "sconce golden update frames goldens && sconce golden check frames goldens");
    run_expecting(0, "sed -i 's/golden\": 1/golden\": 2/' goldens/cave/golden.json");
    assert_contains(run_expecting(2, "sconce golden check frames goldens").err,
                    "needs a newer Sconce");
    assert_contains(run_expecting(2, "sconce golden update frames goldens").err,
                    "needs a newer Sconce");
}
END_TEST

START_TEST(a_frame_that_has_goldens_as_a_scene_keeps_them) {
    save_frame("frame", 20);
    run_expecting(
        0, "mkdir scenes && cp frame/scene.json scenes && sconce golden update scenes goldens");
    assert_contains(run_expecting(0, "sconce golden check frame goldens").out, "3 goldens hold");
}
END_TEST

/* Never write these files again. The golden is of tests/engines/godot4/commits.gd on OpenGL, and
 * the frame is of the same level repainted, on Vulkan. */
START_TEST(a_golden_of_version_1_still_holds) {
    run_expecting(0, "cp -r \"$SOURCE\"/tests/golden/released/* .");
    assert_contains(run_expecting(0, "sconce golden check repainted level").out,
                    "pass repainted: 9");
    run_expecting(0, "sed -i 's/\"position\": \\[128.0, 40.0\\]/\"position\": [160.0, 40.0]/' "
                     "level/golden.json");
    assert_contains(run_expecting(1, "sconce golden check repainted level").out,
                    "Level/Lamp moved by (-16, 0)");
    run_expecting(0,
                  "sconce golden update repainted goldens && test -f goldens/repainted/.gdignore");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_failure_gives_the_command_that_accepts_it);
    tcase_add_test(tests, one_frame_is_named_in_any_way);
    tcase_add_test(tests, a_lone_frame_or_golden_fails);
    tcase_add_test(tests, json_and_junit_say_the_same);
    tcase_add_test(tests, an_old_pass_does_not_outlive_its_frames);
    tcase_add_test(tests, a_frame_that_fails_verify_is_accepted_only_on_request);
    tcase_add_test(tests, the_users_files_stay);
    tcase_add_test(tests, a_golden_as_git_leaves_it_opens_or_says_why_not);
    tcase_add_test(tests, a_frame_that_has_goldens_as_a_scene_keeps_them);
    tcase_add_test(tests, a_golden_of_version_1_still_holds);
}
