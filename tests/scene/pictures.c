/* A picture's recipe gives the bytes that docs/reference/scene-format.md defines. */
#include "scene/scenes.h"

/* A scene of 1x2 pixels with this diffuse buffer. */
static const char *column_with(const char *picture, const char *other_keys) {
    return written("scene.json",
                   text_of("{'size': [1, 2], 'buffers': {'diffuse': %s}%s}", picture, other_keys));
}

static const char *bytes_of(const sconce_image *column) {
    const uint8_t *top = sconce_image_at(column, 0, 0), *bottom = sconce_image_at(column, 0, 1);
    return text_of("%d %d %d %d, %d %d %d %d", top[0], top[1], top[2], top[3], bottom[0], bottom[1],
                   bottom[2], bottom[3]);
}

static void save_column(const char *path, const uint8_t bytes[8]) {
    const sconce_image image = new_image(1, 2, 0);
    memcpy(sconce_image_at(&image, 0, 0), bytes, 4);
    memcpy(sconce_image_at(&image, 0, 1), bytes + 4, 4);
    save(path, image);
}

static void write_files(void) {
    static const uint8_t first[] = {10, 20, 30, 51, 200, 100, 0, 255};
    save_column("a.png", first);
    save_column("b.png", (const uint8_t[]){4, 25, 30, 0, 200, 98, 1, 0});
    write_bytes("a.raw", first, sizeof first);
    /* 0.5, 2, -1 and 1; then a NaN, 2^-8, the least number, and infinity. */
    write_bytes("half.raw", "\0\x38\0\x40\0\xbc\0\x3c\0\x7e\0\x1c\1\0\0\x7c", 16);
    write_bytes("float.raw", (const float[]){0.25F, 0.5F, 1, 0.5F, 0, 0.001F, 0.2F, 1}, 32);
}

static const struct {
    const char *picture, *other_keys, *bytes;
} RECIPES[] = {
    {"{'path': 'a.png'}", "", "10 20 30 51, 200 100 0 255"},
    {"{'path': 'a.png', 'flip_y': true}", "", "200 100 0 255, 10 20 30 51"},
    {"{'path': 'a.png', 'premultiplied': true}", "", "50 100 150 51, 200 100 0 255"},
    {"{'path': 'b.png', 'premultiplied': true}", "", "0 0 0 0, 0 0 0 0"},
    {"{'path': 'a.png', 'minus': ['b.png']}", "", "6 0 0 51, 0 2 0 255"},
    {"{'path': 'a.png', 'minus': ['b.png', 'b.png']}", "", "2 0 0 51, 0 0 0 255"},
    {"{'path': 'b.png', 'minus': [{'path': 'a.png', 'flip_y': true}]}", "", "0 0 30 0, 190 78 0 0"},
    {"{'path': 'a.png', 'alpha': 'b.png'}", "", "10 20 30 4, 200 100 0 200"},
    {"{'path': 'a.png', 'differs_from': 'b.png', 'by': 1}", "", "255 255 255 255, 255 255 255 255"},
    {"{'path': 'a.png', 'differs_from': 'b.png', 'by': 2}", "", "255 255 255 255, 0 0 0 255"},
    {"{'path': 'a.raw', 'format': 'rgba8'}", "", "10 20 30 51, 200 100 0 255"},
    {"{'path': 'half.raw', 'format': 'rgba16f'}", "", "128 255 0 255, 0 1 0 255"},
    {"{'path': 'float.raw', 'format': 'rgba32f'}", "", "64 128 255 128, 0 0 51 255"},
    {"{'path': 'float.raw', 'format': 'rgba32f', 'encode': true}", "",
     "137 188 255 128, 0 3 124 255"},
    {"{'path': 'float.raw', 'format': 'rgba32f', 'encode': true}",
     ", 'linear_light': true, 'gamma': 2.2", "136 186 255 128, 0 11 123 255"},
};

START_TEST(a_recipe_gives_these_bytes) {
    write_files();
    const char *scene = column_with(RECIPES[_i].picture, RECIPES[_i].other_keys);
    ck_assert_str_eq(bytes_of(frame_at(scene, 0)->diffuse), RECIPES[_i].bytes);
    ck_assert_str_eq(rejected_by_schema(scene), "");
}
END_TEST

static const struct {
    const char *picture, *message;
} MISTAKES[] = {
    {"7", "buffers.diffuse: expected the path of a file"},
    {"{'flip_y': true}", "buffers.diffuse.path: missing"},
    {"{'path': 'sheet.png'}", "buffers.diffuse: expected the size of the frame, 1x2, got 4x4"},
    {"{'path': 'a.png', 'minus': ['sheet.png']}",
     "buffers.diffuse.minus[0]: expected the size of the picture that uses it, 1x2, got 4x4"},
    {"{'path': 'a.raw', 'format': 'rgba16f'}", "a.raw: expected 16 bytes for 1x2 pixels, got 8"},
    {"{'path': 'half.raw', 'format': 'rgba8'}",
     "half.raw: expected 8 bytes for 1x2 pixels, got 16"},
    {"{'path': 'a.png', 'format': 'rgba8'}", "a.png: expected 8 bytes for 1x2 pixels, got over"},
    {"{'path': 'a.png', 'size': [1, 2]}", "buffers.diffuse.size: only a file of bare pixels"},
    {"{'path': 'a.png', 'by': 1}", "buffers.diffuse.differs_from: missing"},
    {"{'path': 'a.png', 'alpha': {'path': 'a.png', 'encode': true}}",
     "buffers.diffuse.alpha: this is used before it is rounded"},
};

START_TEST(a_wrong_recipe_is_refused_with_its_key) {
    write_files();
    assert_refused(column_with(MISTAKES[_i].picture, ""), SCONCE_ERROR_INPUT, MISTAKES[_i].message);
}
END_TEST

START_TEST(every_file_of_a_recipe_is_one_of_the_scenes) {
    write_files();
    const char *scene = column_with("{'path': 'a.raw', 'format': 'rgba8', 'minus': ['b.png']}", "");
    ck_assert(lists_file(scene, "a.raw") && lists_file(scene, "b.png"));
}
END_TEST

START_TEST(masks_and_rectangles_in_one_list_are_all_ignored) {
    write_files();
    const char *scene = column_with("'a.png'", ", 'verify': {'ignore': ['a.png', [0, 1, 1, 1], "
                                               "{'path': 'b.png', 'flip_y': true}]}");
    const sconce_verify_options options = sconce_scene_verify_options(scene_at(scene));
    ck_assert_str_eq(bytes_of(options.ignore_mask), "200 98 30 51, 200 100 30 255");
    ck_assert_uint_eq(options.ignore_count, 1);
    assert_rect(options.ignore[0], 0, 1, 1, 1);
    ck_assert_str_eq(rejected_by_schema(scene), "");
}
END_TEST

static void write_frame_with_capture(const char *file) {
    written("frame/scene.json",
            text_of("{'size': [1, 2], 'buffers': {'diffuse': {'path': 'a.png', 'flip_y': true}},"
                    " 'ambient': [1, 1, 1], 'light_buffer': {'scale': 1}, 'verify':"
                    " {'min_judged': 0, 'capture': {'path': '%s', 'flip_y': true}}}",
                    file));
}

START_TEST(an_exported_frame_may_describe_its_capture) {
    write_files();
    run_expecting(0, "mkdir frame && cp a.png b.png frame");
    write_frame_with_capture("a.png");
    run_expecting(0, "sconce verify frame");
    write_frame_with_capture("b.png");
    run_expecting(1, "sconce verify frame");
}
END_TEST

START_TEST(too_many_pixels_of_draws_are_refused_before_any_is_read) {
    write_files();
    const char *draw = "{'path': 'a.raw', 'format': 'rgba8'}";
    const char *draws = repeated(draw, text_of(", %s", draw), 6, "");
    assert_refused(
        written("big.json", text_of("{'size': [8192, 8192], 'verify': {'ignore': [%s]}}", draws)),
        SCONCE_ERROR_LIMIT, "verify.ignore[6]: 469762048 pixels of an engine's draws is past");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, a_recipe_gives_these_bytes, 0, LENGTH(RECIPES));
    tcase_add_loop_test(tests, a_wrong_recipe_is_refused_with_its_key, 0, LENGTH(MISTAKES));
    tcase_add_test(tests, every_file_of_a_recipe_is_one_of_the_scenes);
    tcase_add_test(tests, masks_and_rectangles_in_one_list_are_all_ignored);
    tcase_add_test(tests, an_exported_frame_may_describe_its_capture);
    tcase_add_test(tests, too_many_pixels_of_draws_are_refused_before_any_is_read);
}
