/* A cause's fix is in the words of the frame's engine. */
#include "support/support.h"

/* Words that only the author of a renderer, or of a scene file, could act on. */
static const char *const PORT_WORDS[] = {"FUNC_ADD", "SRC_ALPHA", "GL_",     "glRead",  "UNORM",
                                         "EGL",      "vertex",    "scene's", "--stage", "the port"};

/* A word of each engine's, which no other's fix may have. */
static const char *const OWN_WORDS[] = {[SCONCE_ENGINE_GODOT4] = "Godot 4",
                                        [SCONCE_ENGINE_GODOT3] = "Godot 3",
                                        [SCONCE_ENGINE_LOVE] = "love.",
                                        [SCONCE_ENGINE_PHASER] = "Phaser",
                                        [SCONCE_ENGINE_PIXI] = "blendMode \""};

static void assert_worded(const char *name) {
    ck_assert_msg(sconce_cause_fix(name, SCONCE_ENGINE_NONE), "%s needs a row in fixes.c", name);
    for (sconce_engine engine = SCONCE_ENGINE_GODOT4; sconce_engine_name(engine); engine++) {
        const char *fix = sconce_cause_fix(name, engine);
        ck_assert_msg(fix, "%s has no fix for a game", name);
        for (int32_t i = 0; i < LENGTH(PORT_WORDS); i++)
            ck_assert_msg(!strstr(fix, PORT_WORDS[i]), "%s", fix);
        for (sconce_engine other = SCONCE_ENGINE_GODOT4; sconce_engine_name(other); other++)
            ck_assert_msg(other == engine || !strstr(fix, OWN_WORDS[other]), "%s", fix);
    }
}

/* The manual's tables list every cause and guess. */
START_TEST(every_cause_has_a_fix_in_every_engine) {
    int32_t count = 0;
    char name[32];
    for (const char *row = read_text(SOURCE_DIR "/docs/reference/causes.md");
         (row = strstr(row + 1, "\n| `")) && sscanf(row, "\n| `%31[a-z-]`", name) == 1; count++)
        assert_worded(name);
    ck_assert_int_gt(count, 38);
    assert_worded("unknown");
    ck_assert_ptr_null(sconce_cause_fix("no-such-cause", SCONCE_ENGINE_LOVE));
    ck_assert_ptr_null(sconce_cause_fix(NULL, SCONCE_ENGINE_NONE));
}
END_TEST

static const char *const ENGINES[][2] = {{"Godot 4.6.3-stable", "blend_mode"},
                                         {"Godot 3.2.3-stable", "lights' mode"},
                                         {"L\\u00d6VE 11.5", "love.graphics.setBlendMode"},
                                         {"Phaser 4.3.0", "light shader"},
                                         {"PixiJS 8.23.0", "blendMode"},
                                         {"my engine", "FUNC_ADD"}};

static void write_scene(const char *engine, const char *blend) {
    write_text("a.json",
               text_of("{\"meta\": {\"engine\": \"%s\"}, \"size\": [48, 32], "
                       "\"background\": \"#c0c0c0\", \"light_buffer\": {\"blend\": \"%s\"}, "
                       "\"lights\": [{\"position\": [18, 16], \"radius\": 20}, "
                       "{\"position\": [30, 16], \"radius\": 20}]}",
                       engine, blend));
}

START_TEST(verify_speaks_the_frames_engine) {
    write_scene(ENGINES[_i][0], "max");
    run_expecting(0, "sconce render a.json -o wrong.png");
    write_scene(ENGINES[_i][0], "add");
    json_t *verdict = run_for_json(1, "sconce verify a.json wrong.png --json");
    assert_json(verdict, "cause", "\"wrong-blend\"");
    const json_t *fix = json_object_get(verdict, "fix");
    assert_contains(json_string_value(fix), ENGINES[_i][1]);
    const json_t *finding = json_array_get(json_object_get(verdict, "findings"), 0);
    ck_assert(json_equal(fix, json_object_get(finding, "fix")));
    json_decref(verdict);
}
END_TEST

START_TEST(an_unknown_cause_says_how_the_capture_differs) {
    static const char SCENE[] =
        "{\"size\": [48, 32], \"background\": \"#808080\", \"lights\": [{\"name\": \"torch\", "
        "\"position\": [14, 16], \"radius\": 12, \"falloff\": \"(1.0 - d) * (%s)\"}]}";
    write_text("a.json", text_of(SCENE, "0.5 + 0.3 * sin(20.0 * d)"));
    run_expecting(0, "sconce render a.json -o wrong.png");
    write_text("a.json", text_of(SCENE, "1.0"));
    json_t *verdict = run_for_json(1, "sconce verify a.json wrong.png --json");
    const json_t *difference = json_object_get(verdict, "difference");
    assert_json(difference, "tone", "\"darker\"");
    assert_json(difference, "place", "\"lit\"");
    assert_json(difference, "light_names", "[\"torch\"]");
    json_decref(verdict);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_cause_has_a_fix_in_every_engine);
    tcase_add_test(tests, an_unknown_cause_says_how_the_capture_differs);
    tcase_add_loop_test(tests, verify_speaks_the_frames_engine, 0, LENGTH(ENGINES));
}
