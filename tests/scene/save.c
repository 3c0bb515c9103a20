/* sconce_frame_save writes the folder that exporters write, under the same rules. */
#include "core/sha256.h"
#include "scene/scenes.h"

typedef struct lit_room {
    sconce_image art, glow, capture;
    sconce_quad quad;
    sconce_light lights[2];
    sconce_frame frame;
} lit_room;

/* A sprite with a normal map, under two lights that share a picture. */
static lit_room *new_room(void) {
    lit_room *room = kept(calloc(1, sizeof *room));
    room->art = new_image(40, 24, 0xc09070ff);
    room->glow = new_image(4, 4, 0xffffff80);
    room->quad = sconce_quad_default(&room->art);
    room->quad.normals = &room->art;
    for (int32_t i = 0; i < 2; i++) {
        room->lights[i] = sconce_light_default();
        room->lights[i].position = (sconce_vec2){12 + 16 * (float)i, 12};
        room->lights[i].radius = 10;
        room->lights[i].image = &room->glow;
    }
    room->frame = sconce_frame_default(48, 24);
    room->frame.quads = &room->quad;
    room->frame.quad_count = 1;
    room->frame.lights = room->lights;
    room->frame.light_count = 2;
    room->capture = rendered(&room->frame, SCONCE_STAGE_FINAL);
    return room;
}

static void save_room(const lit_room *room, const sconce_verify_options *wanted) {
    sconce_error error;
    assert_ok(sconce_frame_save("out/frame", &room->frame, NULL, &room->capture, wanted, &error),
              error);
}

static void assert_not_saved(const lit_room *room, const sconce_verify_options *wanted,
                             const char *words) {
    sconce_error error;
    ck_assert(!sconce_frame_save("out/frame", &room->frame, NULL, &room->capture, wanted, &error));
    assert_contains(error.message, words);
}

static void assert_marked(const char *words) {
    sconce_error error;
    ck_assert_ptr_null(sconce_scene_load("out/frame/scene.json", &error));
    assert_contains(error.message, words);
}

static void assert_files(const char *names) {
    ck_assert_str_eq(run_expecting(0, "cd out/frame && LC_ALL=C ls | xargs").out, names);
}

START_TEST(the_hash_is_sha256sums_at_every_length_of_a_last_block) {
    uint8_t bytes[130];
    char *list = kept(calloc(80, sizeof bytes));
    for (size_t size = 0; size < sizeof bytes; size++) {
        bytes[size] = (uint8_t)(size * 37 + 200);
        write_bytes(text_of("%d", (int)size), bytes, size);
        snprintf(list + strlen(list), 80, "%s  %d\n", sconce_sha256(bytes, size).text, (int)size);
    }
    write_text("list", list);
    run_expecting(0, "sha256sum --check --strict list");
}
END_TEST

START_TEST(a_saved_frame_draws_its_capture) {
    const lit_room *room = new_room();
    save_room(room, NULL);
    assert_files("capture.png diffuse.png normals.png picture-3.png scene.json sconce.sha256\n");
    run_expecting(0, "cd out/frame && sha256sum --check --strict sconce.sha256");
    assert_same_pixels(room->capture, loaded("out/frame/capture.png"), "the capture");
    assert_same_pixels(room->capture,
                       rendered(frame_at("out/frame/scene.json", 0), SCONCE_STAGE_FINAL),
                       "the scene");
    ck_assert_str_eq(rejected_by_schema("out/frame/scene.json"), "");
}
END_TEST

START_TEST(the_options_for_verify_are_kept) {
    const lit_room *room = new_room();
    const sconce_image mask = new_image(48, 24, 0x010000ff), dim = new_image(48, 24, 0x202020ff);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.profile = SCONCE_PROFILE_COARSE;
    wanted.byte_color = true;
    wanted.shadow_margin = 1.5F;
    wanted.min_judged = 70;
    wanted.ignore = &(sconce_rect){1, 2, 3, 4};
    wanted.ignore_mask = &mask;
    wanted.left_out = &(sconce_left_out_light){"fog", "it drifts", {5, 6, 7, 8}, true};
    wanted.calibration = &(sconce_calibration){0.25F, &dim};
    wanted.ignore_count = wanted.left_out_count = wanted.calibration_count = 1;
    save_room(room, &wanted);
    ck_assert_str_eq(rejected_by_schema("out/frame/scene.json"), "");

    sconce_error error;
    sconce_scene *scene = sconce_scene_load("out/frame/scene.json", &error);
    assert_ok(scene, error);
    const sconce_verify_options read = sconce_scene_verify_options(scene);
    ck_assert(read.profile == wanted.profile && read.byte_color && !read.ignored_by_exporter);
    ck_assert(read.shadow_margin == 1.5F && read.min_judged == 70);
    ck_assert(read.ignore_count == 1 && read.left_out_count == 1 && read.calibration_count == 1);
    ck_assert_mem_eq(read.ignore, wanted.ignore, sizeof *read.ignore);
    ck_assert_uint_ne(rgb_at(*read.ignore_mask, 9, 9), 0);
    ck_assert_str_eq(read.left_out->reason, "it drifts");
    ck_assert(read.left_out->is_switched_off && read.left_out->area.height == 8);
    ck_assert(read.calibration->level == 0.25F);
    assert_same_pixels(dim, *read.calibration->picture, "the calibration");
    sconce_scene_free(scene);
}
END_TEST

START_TEST(its_own_frame_is_replaced_and_other_files_stay) {
    lit_room *room = new_room();
    save_room(room, NULL);
    write_text("out/frame/notes.txt", "mine");
    run_expecting(0, "cd out/frame && sed -i '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' sconce.sha256 && "
                     "sed -i '1s/^/\\xef\\xbb\\xbf/; $!s/$/\\r/' scene.json");
    room->frame.quad_count = room->frame.light_count = 0;
    save_room(room, NULL);
    assert_files("capture.png notes.txt scene.json sconce.sha256\n");
}
END_TEST

static const char *const NAMES[] = {"scene.json", "diffuse.png", "capture.png", "sconce.sha256",
                                    "scene.json.refused"};

START_TEST(a_file_of_the_users_is_spared) {
    run_expecting(0, "mkdir -p out/frame");
    write_text(text_of("out/frame/%s", NAMES[_i]), "mine");
    assert_not_saved(new_room(), NULL, text_of("%s is not the exporter's", NAMES[_i]));
    assert_files(text_of("%s\n", NAMES[_i]));
    ck_assert_str_eq(read_text(text_of("out/frame/%s", NAMES[_i])), "mine");
}
END_TEST

START_TEST(an_edited_file_is_spared_and_its_frame_no_longer_passes) {
    const lit_room *room = new_room();
    save_room(room, NULL);
    run_expecting(0, text_of("echo >>out/frame/%s && cp -r out/frame before", NAMES[_i]));
    assert_not_saved(room, NULL, "has changed since it was written");
    assert_marked(text_of("%s is not the exporter's", NAMES[_i]));
    run_expecting(0, "diff -r -x '*.refused' before out/frame");
}
END_TEST

START_TEST(the_last_frame_does_not_outlive_a_bad_one) {
    lit_room *room = new_room();
    save_room(room, NULL);
    sconce_verify_options wanted = sconce_verify_options_default();
    wanted.stage = SCONCE_STAGE_LIGHT;
    assert_not_saved(room, &wanted, "the final stage");
    room->capture.width--;
    assert_not_saved(room, NULL, "capture");
    assert_marked("the last export into this folder failed: capture");
    room->capture.width++;
    save_room(room, NULL);
    ck_assert(!file_exists("out/frame/scene.json.refused"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_hash_is_sha256sums_at_every_length_of_a_last_block);
    tcase_add_test(tests, a_saved_frame_draws_its_capture);
    tcase_add_test(tests, the_options_for_verify_are_kept);
    tcase_add_test(tests, its_own_frame_is_replaced_and_other_files_stay);
    tcase_add_loop_test(tests, a_file_of_the_users_is_spared, 0, LENGTH(NAMES));
    tcase_add_loop_test(tests, an_edited_file_is_spared_and_its_frame_no_longer_passes, 0, 3);
    tcase_add_test(tests, the_last_frame_does_not_outlive_a_bad_one);
}
