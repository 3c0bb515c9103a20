/* Help, the version, and mistakes on the command line. */
#include "support/support.h"

static const char *const COMMANDS[] = {"",       "render", "golden", "compare",
                                       "verify", "probe",  "export", "banding",
                                       "lights", "bench",  "engine", "capture"};

START_TEST(help_shows_examples) {
    const outcome result = run_expecting(0, text_of("sconce %s --help", COMMANDS[_i]));
    assert_contains(result.out, text_of("Examples:\n  sconce %s", COMMANDS[_i]));
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(run_expecting(0, text_of("sconce help %s", COMMANDS[_i])).out, result.out);
}
END_TEST

START_TEST(the_version_names_the_kernel) {
    const char *said = run_expecting(0, "sconce --version").out;
    assert_contains(said, "sconce " SCONCE_VERSION "\n");
    assert_contains(said,
                    text_of("(default %s)", sconce_isa_name(sconce_options_resolve(NULL).isa)));
}
END_TEST

static const struct {
    const char *arguments, *message;
} MISTAKES[] = {
    {"", "Usage:"},
    {"paint", "unknown command 'paint'"},
    {"render", "expected 1 argument"},
    {"render a.json b.json", "unexpected argument 'b.json'"},
    {"render none.json", "none.json: cannot read"},
    {"render a.json --colour", "unknown option --colour"},
    {"render a.json -o", "needs a value"},
    {"render a.json --stage lit", "expected final, light, diffuse, all or normals, got 'lit'"},
    {"render a.json --time nan", "--time: expected a finite number"},
    {"render a.json --time 1,5", "--time: expected a finite number"},
    {"render a.json --light-scale 1e39", "--light-scale: expected"},
    {"render a.json --light-scale 0", "--light-scale: expected"},
    {"render a.json --light-format rgb9", "--light-format: expected rgb8"},
    {"render a.json --threads -1", "--threads: expected"},
    {"render a.json --isa mmx", "--isa: expected"},
    {"render a.json --frames 0:3 -o %d.png", "--frames needs --fps"},
    {"render a.json --frames 3:3 --fps 1 -o %d.png", "--frames: expected"},
    {"render a.json --frames 0:3 --fps 1 -o %s.png", "a place for the number"},
    {"render a.json --frames 0:3 --fps 1 --time 1 -o %d.png", "not both"},
    {"render a.json -o ./a.json", "also an input"},
    {"banding b.json --diffuse a.json --map a.json", "also an input"},
    {"verify b.json a.json --diff a.json", "also an input"},
    {"golden fix . .", "expected 'check' or 'update'"},
    {"compare a.json a.json", "a.json"},
    {"compare a.png b.png --crop 1,2,3", "--crop: expected X,Y,W,H"},
    {"verify a.json a.png --profile loose", "--profile: expected tight"},
    {"export a.json", "needs -o DIR"},
    {"engine love", "needs -o DIR"},
    {"engine unity -o game", "expected godot4, godot, love, phaser, pixi or node"},
    {"verify a.json", "name its CAPTURE.png"},
    {"verify nowhere", "no such folder"},
    {"verify .", "has an exporter's scene.json"},
};

START_TEST(a_mistake_is_explained) {
    write_text("a.json", "{\"size\": [4, 4], \"background\": \"#ffffff\"}");
    const outcome result = run_expecting(2, text_of("sconce %s", MISTAKES[_i].arguments));
    assert_contains(result.err, MISTAKES[_i].message);
    ck_assert_str_eq(result.out, "");
    ck_assert_str_eq(run("ls").out, "a.json\n");
}
END_TEST

START_TEST(a_kernel_that_cannot_run_is_refused) {
    write_text("a.json", "{\"size\": [4, 4], \"background\": \"#ffffff\"}");
    const char *foreign = sconce_isa_available(SCONCE_ISA_NEON) ? "avx2" : "neon";
    assert_contains(run_expecting(2, text_of("sconce render a.json --isa %s", foreign)).err,
                    foreign);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, help_shows_examples, 0, LENGTH(COMMANDS));
    tcase_add_test(tests, the_version_names_the_kernel);
    tcase_add_loop_test(tests, a_mistake_is_explained, 0, LENGTH(MISTAKES));
    tcase_add_test(tests, a_kernel_that_cannot_run_is_refused);
}
