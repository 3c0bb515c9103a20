/* A folder of exported frames: none is skipped in silence, and no old page stands for a new run. */
#include "support/support.h"

static void prepare(void) {
    run_expecting(0, "mkdir one frames scenes shots");
    write_text("one/scene.json", "{\"size\": [32, 24], \"background\": \"#c8c8c8\", \"lights\": "
                                 "[{\"position\": [16, 12], \"radius\": 12}]}");
    run_expecting(0, "sconce render one/scene.json -o one/capture.png && "
                     "sconce render one/scene.json --light-scale 64 -o wrong.png && "
                     "for name in a b; do cp -r one frames/$name && "
                     "cp one/scene.json scenes/$name.json && "
                     "cp one/capture.png shots/$name.final.png; done");
}

static const struct {
    const char *change;
    int status;
    const char *said;
} LAYOUTS[] = {
    {"rm frames/a/*", 2, "frames/a holds no frame"},
    {"rm frames/a/* && touch frames/a/diffuse.png", 2, "frames/a holds no frame"},
    {"mkdir -p frames/cave/boss", 2, "frames/cave/boss holds no frame"},
    {"cp one/* frames && rm frames/a/*", 2, "frames/a holds no frame"},
    {"mkdir frames/c && echo no camera >frames/c/scene.json.refused", 2, "no camera"},
    {"echo no camera >frames/a/scene.json.refused", 2, "1 of 2 frames pass"},
    {"mkdir frames/cave && cp -r one frames/cave/boss && cp wrong.png frames/cave/boss/capture.png",
     1, "FAIL frames/cave/boss/capture.png"},
    {"cp one/* frames && cp wrong.png frames/b/capture.png", 1, "2 of 3 frames pass"},
    {"cp -r one frames/a/inner", 0, "3 of 3 frames pass"},
    {"mkdir -p frames/notes/old && touch frames/notes/old/x", 1, "frames/notes was not checked"},
    {"mkdir -p frames/a/art/unused frames/.git && touch frames/a/art/diffuse.png", 0, "2 of 2"},
    {"mkdir -p frames/out/pages", 0, "2 of 2 frames pass"},
};

START_TEST(every_folder_is_judged_or_named) {
    prepare();
    run_expecting(0, LAYOUTS[_i].change);
    const char *command = "sconce verify frames --strict --report frames/out/pages 2>&1";
    for (int32_t round = 0; round < 2; round++)
        assert_contains(run_expecting(LAYOUTS[_i].status, command).out, LAYOUTS[_i].said);
}
END_TEST

START_TEST(a_nested_frame_has_a_page_and_a_link_back_up_is_not_followed) {
    prepare();
    run_expecting(0, "cp one/* frames && cp -r one frames/a/boss && ln -s .. frames/a/up");
    assert_contains(run_expecting(0, "sconce verify frames --report out").out, "4 of 4");
    ck_assert_str_eq(run("cd out && LC_ALL=C ls | xargs").out,
                     "a--boss.html a.html b.html index.html top-folder.html\n");
}
END_TEST

static const char *pages_that_pass(void) {
    return run("cd out && grep -l '\"pass\":true' *.html | LC_ALL=C sort | xargs").out;
}

#define FRAMES "sconce verify frames --report out"
#define SCENES "sconce verify scenes shots --report out"
#define ONE "sconce verify one --report out/one.html"
#define PAIR "sconce verify one/scene.json one/capture.png --report out/one.html"

static const struct {
    const char *command, *change;
    int status;
    const char *passing;
} CHANGES[] = {
    {FRAMES, "rm -r frames/a", 0, "b.html index.html\n"},
    {FRAMES, "mv frames/a frames/c", 0, "b.html c.html index.html\n"},
    {FRAMES, "rm -r frames/*", 2, "\n"},
    {FRAMES, "rm -r frames", 2, "\n"},
    {FRAMES, "rm -r frames/* && cp one/* frames", 0, "index.html top-folder.html\n"},
    {FRAMES, "ulimit -f 4", 2, "\n"},
    {SCENES, "rm scenes/a.json shots/a.*", 0, "b.final.html index.html\n"},
    {SCENES, "rm -r scenes", 2, "\n"},
    {SCENES, "rm -r shots", 2, "\n"},
    {SCENES, "ulimit -f 4", 2, "\n"},
    {ONE, "rm -r one", 2, "\n"},
    {ONE, "rm one/*", 2, "\n"},
    {ONE, "cp -r frames/a one", 2, "\n"},
    {ONE, "ulimit -f 4", 2, "\n"},
    {PAIR, "rm -r one", 2, "\n"},
};

START_TEST(no_old_pass_survives) {
    prepare();
    run_expecting(0, text_of("mkdir out && %s", CHANGES[_i].command));
    ck_assert_str_ne(pages_that_pass(), "\n");
    run_expecting(CHANGES[_i].status, text_of("%s; %s", CHANGES[_i].change, CHANGES[_i].command));
    ck_assert_str_eq(pages_that_pass(), CHANGES[_i].passing);
}
END_TEST

/* The diff goes to a pipe, which is written to before the page is. It is larger than a pipe holds,
 * so once the shell has opened the pipe, the run waits there until it is killed. */
START_TEST(no_old_pass_survives_a_kill) {
    const char *command = _i ? FRAMES " --threads 1 --diff diffs" : ONE " --diff diffs/a.diff.png";
    run_expecting(0, "mkdir one frames out diffs");
    const sconce_image floor = new_image(256, 256, 0x808080ff);
    for (uint32_t i = 0, noise = 1; i < 4 * 256 * 256; i++, noise = noise * 1664525 + 1013904223)
        floor.pixels[i] |= (uint8_t)(noise >> 24);
    save("one/floor.png", floor);
    write_text("one/scene.json",
               "{\"size\": [256, 256], \"buffers\": {\"diffuse\": \"floor.png\"}, "
               "\"lights\": [{\"position\": [128, 128], \"radius\": 200}]}");
    run_expecting(0,
                  text_of("sconce render one/scene.json -o one/capture.png && cp -r one frames/a "
                          "&& cp -r one frames/b && %s",
                          command));
    run_expecting(128 + 9, text_of("rm diffs/a.diff.png; mkfifo diffs/a.diff.png; %s & "
                                   "exec 3<diffs/a.diff.png; kill -9 $!; wait $!",
                                   command));
    ck_assert_str_eq(pages_that_pass(), "\n");
}
END_TEST

START_TEST(a_run_withdraws_only_pages_that_are_its_own_business) {
    prepare();
    run_expecting(0, "mkdir out && " ONE " && " FRAMES " && " FRAMES " --shard 2/2 && " FRAMES
                     " --shard 1/2");
    ck_assert_str_eq(pages_that_pass(),
                     "a.html b.html index.1-of-2.html index.2-of-2.html one.html\n");
    const char *said = run_expecting(0, "echo >>out/a.html; rm -r frames/a; " FRAMES).err;
    assert_contains(said, "out/a.html is from an earlier run; it stays");
    ck_assert_str_eq(pages_that_pass(), "a.html b.html index.html one.html\n");
}
END_TEST

START_TEST(shards_share_a_folder_while_they_run_at_once) {
    prepare();
    run_expecting(0, "for i in $(seq 38); do cp -r one frames/$i; done; for round in 1 2 3; do "
                     "seq 4 | xargs -P 4 -I K " FRAMES " --diff out --shard K/4 || exit; done");
    ck_assert_str_eq(run("grep -l '\"pass\":true' out/*.html | wc -l").out, "44\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_folder_is_judged_or_named, 0, LENGTH(LAYOUTS));
    tcase_add_loop_test(tests, no_old_pass_survives, 0, LENGTH(CHANGES));
    tcase_add_test(tests, a_run_withdraws_only_pages_that_are_its_own_business);
    if (is_under_wine()) /* which has no such pipes or links, and is slow to start */
        return;
    tcase_add_test(tests, a_nested_frame_has_a_page_and_a_link_back_up_is_not_followed);
    tcase_add_loop_test(tests, no_old_pass_survives_a_kill, 0, 2);
    tcase_add_test(tests, shards_share_a_folder_while_they_run_at_once);
}
