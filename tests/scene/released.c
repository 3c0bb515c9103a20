/* Scenes, goldens and exported frames stored with a release still open and hold. Releases wrote the
 * goldens and the frames in released/, so nothing there may be edited or written again. */
#include "support/support.h"

#define RELEASED SOURCE_DIR "/tests/scene/released"

/* Those in lighting/ have the keys for shaped lights, normals, occluders and `verify`. */
static const struct {
    const char *folder, *summary;
} STORED[] = {{RELEASED, "27 goldens hold\n"}, {RELEASED "/lighting", "15 goldens hold\n"}};

START_TEST(what_the_release_stored_still_holds) {
    const char *folder = STORED[_i].folder;
    const outcome result =
        run_expecting(0, text_of("sconce golden check '%s/scenes' '%s/golden'", folder, folder));
    ck_assert_str_eq(result.out, STORED[_i].summary);
    ck_assert_str_eq(result.err, "");
}
END_TEST

/* Each is a trial of tests/engines/ in which the exporter masked something. */
static const struct {
    const char *engine, *ignored_pixels;
    size_t occluder_count;
} EXPORTED[] = {{"godot", "238", 2}, {"love", "683", 2}, {"phaser", "1602", 0}, {"pixi", "520", 0}};

START_TEST(an_exported_frame_opens_whole_and_passes) {
    const char *folder = text_of(RELEASED "/frames/%s", EXPORTED[_i].engine);
    sconce_error error;
    sconce_scene *scene = sconce_scene_load(text_of("%s/scene.json", folder), &error);
    assert_ok(scene, error);
    sconce_frame *frame = sconce_scene_sample(scene, 0, NULL);
    ck_assert_uint_eq(frame->light_count, 3);
    ck_assert_uint_eq(frame->occluder_count, EXPORTED[_i].occluder_count);
    ck_assert(frame->diffuse && !sconce_scene_warning(scene, 0));
    assert_contains(sconce_scene_exporter_warning(scene, 0), "ignored");
    ck_assert(sconce_scene_verify_options(scene).ignored_by_exporter);
    sconce_frame_free(frame);
    sconce_scene_free(scene);

    json_t *verdict = run_for_json(0, text_of("sconce verify '%s' --json", folder));
    assert_json(verdict, "pass", "true");
    assert_json(verdict, "ignored_pixels", EXPORTED[_i].ignored_pixels);
    json_decref(verdict);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_the_release_stored_still_holds, 0, LENGTH(STORED));
    tcase_add_loop_test(tests, an_exported_frame_opens_whole_and_passes, 0, LENGTH(EXPORTED));
}
