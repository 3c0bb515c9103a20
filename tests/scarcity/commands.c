/* Fails each of the project's allocations in turn. Under ASan, a leak fails the test too. */
#include "support/support.h"

#define SCENE(radius)                                                                              \
    "{\"size\": [48, 40], \"ambient\": [0.1, 0.1, 0.1], \"background\": \"#a09080\", "             \
    "\"diffuse\": [{\"type\": \"sprite\", \"image\": \"sprite.png\"}], \"lights\": ["              \
    "{\"position\": [9, 9], \"radius\": 400, \"intensity\": 0.02}, "                               \
    "{\"position\": [30, 20], \"radius\": " radius "}]}"

/* Each writes only to out/. */
static const char *const COMMANDS[] = {
    "render scenes/a.json --stage all -o out/",
    "render scenes/a.json --frames 0:2 --fps 1 -o out/%d.png --diffuse right.png",
    "render still.json -o out/",
    "render moving.json -o out/",
    "render shaded.json -o out/",
#ifdef SCONCE_HAS_TILED
    "render level.tmx -o out/",
    "render level.tmj -o out/",
    "render infinite.tmx -o out/",
    "render shaded.tmx -o out/",
    "render placed.json -o out/",
#endif
    "golden check scenes shots --failures out",
    "golden update frames/cave out",
    "golden check frames/cave goldens --report out/page.html --junit out/junit.xml",
    "compare right.png unlit.png --diff out/diff.png --json",
    "compare grey.jpg grey.jpg",
    "verify scenes/a.json unlit.png --diff out/diff.png --report out/page.html --json",
    "verify scenes/a.json wide.png",
    "verify scenes shots",
    "verify frames --report out --ignore 0,0,1,1",
    "engine love -o out",
    "probe scenes/a.json 1 1 --json",
    "export scenes/a.json -o out",
    "banding scenes/a.json --report out/page.html --map out/map.png",
    "render layered.json --stage all --layer hud -o out/",
    "probe layered.json 1 1",
    "export layered.json -o out",
    "banding layered.json",
    "banding layered.json layered.png --report out/page.html",
    "banding game.json --report out/page.html --map out/map.png",
    "lights game.json --report out/page.html",
};

static void prepare(void) {
    run_expecting(0, "cp \"$SOURCE\"/tests/scene/data/* . && mkdir scenes shots out");
    save("scenes/sprite.png", new_image(4, 4, 0x80c0ffc0));
    write_text("scenes/a.json", SCENE("0"));
    run_expecting(0, "sconce render scenes/a.json -o unlit.png");
    write_text("scenes/a.json", SCENE("24"));
    run_expecting(0, "sconce render scenes/a.json -o wide.png");
    write_text("scenes/a.json", SCENE("12"));
    run_expecting(0, "sconce render scenes/a.json -o right.png && cp right.png shots/a.final.png");
    write_text(
        "layered.json",
        "{\"size\": [4, 4], \"layers\": [{\"name\": \"hud\", \"diffuse\": \"scenes/sprite.png\"}], "
        "\"lights\": [{\"position\": [1, 1], \"radius\": 9, \"layers\": [\"hud\"]}]}");
    write_text("game.json",
               "{\"meta\": {\"engine\": \"Godot 4\", \"light_cap\": {\"most\": 1, \"items\": "
               "[{\"name\": \"a\", \"lights\": 1}]}}, \"size\": [32, 32], \"background\": "
               "\"#ffffff\", \"light_buffer\": {\"format\": \"rgb565\"}, \"lights\": "
               "[{\"position\": [1, 1], \"radius\": 200}, {\"position\": [1, 1], \"radius\": 2, "
               "\"intensity\": 0}]}");
    run_expecting(0, "sconce render layered.json -o layered.png");
    run_expecting(0, "mkdir -p frames/cave/a frames/notes && touch frames/notes/a && "
                     "cp scenes/sprite.png frames/cave/a && cp right.png frames/cave/a/capture.png "
                     "&& cp scenes/a.json frames/cave/a/scene.json");
    run_expecting(0, "sconce golden update frames/cave goldens && "
                     "sed -i 's/\"radius\": 12/\"radius\": 9/' goldens/a/golden.json");
}

/* A command may do without what it asked for, but then its results must be the usual ones. */
START_TEST(a_failed_allocation_is_an_error) {
    prepare();
    const outcome usual = run(text_of("sconce %s", COMMANDS[_i]));
    ck_assert_msg(usual.status < 2, "%s", usual.err);
    run_expecting(0, "mv out usual");
    int32_t errors = 0;
    for (int32_t n = 0; n == 0 || file_exists("failed"); n++) {
        const outcome starved = run(text_of("rm -rf failed out; mkdir out; FAIL_ALLOCATION=%d "
                                            "sconce-starved %s",
                                            n, COMMANDS[_i]));
        ck_assert_msg(!strstr(starved.err, "Sanitizer"), "allocation %d: %.3000s", n, starved.err);
        if (starved.status == 2 && strstr(starved.err, "out of memory")) {
            errors++;
            continue;
        }
        ck_assert_msg(starved.status == usual.status && strcmp(starved.out, usual.out) == 0,
                      "allocation %d: status %d, %.1000s%.1000s", n, starved.status, starved.out,
                      starved.err);
        run_expecting(0, "diff -r usual out");
    }
    ck_assert_int_gt(errors, 0);
}
END_TEST

START_TEST(the_benchmark_reports_a_failed_allocation) {
    prepare();
    const char *checksum =
        run_expecting(0, "sconce bench scenes/a.json --seconds 0 | grep checksum").out;
    for (int32_t n = 0; n == 0 || file_exists("failed"); n++) {
        const outcome starved = run(text_of("rm -f failed; FAIL_ALLOCATION=%d "
                                            "sconce-starved bench scenes/a.json --seconds 0",
                                            n));
        ck_assert_msg(!strstr(starved.err, "Sanitizer") &&
                          (starved.status == 2 ? strstr(starved.err, "out of memory")
                                               : strstr(starved.out, checksum)),
                      "allocation %d: status %d, %.3000s", n, starved.status, starved.err);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_failed_allocation_is_an_error, 0, LENGTH(COMMANDS));
    tcase_add_test(tests, the_benchmark_reports_a_failed_allocation);
}
