/* A frame that is written as a scene and read again is the same frame. */
#include "core/light_fields.h"
#include "scene/scenes.h"
#include "support/random_shapes.h"

static const char *save_once(void *context, const sconce_image *image) {
    const char *path = text_of("%s-%p.png", (const char *)context, (const void *)image);
    if (!file_exists(path))
        save(path, *image);
    return path;
}

static const sconce_frame *written_and_read(sconce_frame frame, const char *name) {
    sconce_error error;
    const sconce_image diffuse = rendered(&frame, SCONCE_STAGE_DIFFUSE);
    const sconce_image normals = new_image(frame.width, frame.height, 0);
    if (sconce_frame_has_normals(&frame)) {
        assert_ok(sconce_render_normals(&frame, NULL, &normals, &error), error);
        frame.normals = &normals;
    }
    if (frame.quad_count)
        frame.diffuse = &diffuse;
    size_t size = 0;
    uint8_t *text = sconce_scene_encode(&frame, save_once, kept(strdup(name)), &size, &error);
    assert_ok(text, error);
    write_bytes(name, text, size);
    sconce_encoded_free(text);
    return frame_at(name, 0);
}

static void assert_same_numbers(const sconce_light *before, const sconce_light *after) {
    for (const light_field *key = LIGHT_FIELDS; key < LIGHT_FIELDS + LIGHT_FIELD_COUNT; key++) {
        const bool is_unused = (key->type == FIELD_CONE && !before->has_cone) ||
                               (key->type == FIELD_STRETCH && before->stretch.x == 0);
        for (size_t i = 0; !is_unused && i < number_count(key); i++)
            ck_assert_msg(light_number(before, key, i) == light_number(after, key, i), "%s",
                          key->name);
    }
}

START_TEST(seeded_frames_keep_their_numbers_and_their_pictures) {
    static random_frame made;
    static random_shapes shapes;
    int32_t compared = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        make_random_frame(seed, &made);
        add_random_shapes(seed, &made, &shapes);
        const sconce_frame *before = &made.frame;
        if (!sconce_frame_check(before, NULL, NULL))
            continue;
        const sconce_frame *after = written_and_read(*before, text_of("%d.json", ++compared));
        ck_assert_uint_eq(after->light_count, before->light_count);
        ck_assert_uint_eq(after->occluder_count, before->occluder_count);
        for (size_t i = 0; i < before->light_count; i++)
            assert_same_numbers(&before->lights[i], &after->lights[i]);
        for (sconce_stage stage = 0; stage <= SCONCE_STAGE_FINAL; stage++)
            assert_same_pixels(rendered(before, stage), rendered(after, stage),
                               text_of("seed %d", (int)seed));
    }
    ck_assert_int_gt(compared, 40);
    ck_assert_str_eq(rejected_by_schema("[0-9]*.json"), "");
}
END_TEST

START_TEST(names_stay_text_and_numbers_stay_short) {
    sconce_light light = sconce_light_default();
    light.name = "\"</script>\\ \xe2\x98\x83\n";
    light.radius = 0.1F;
    const sconce_occluder wall = {.rect = {0, 0, 1, 1}, .name = "wall"};
    sconce_frame frame = sconce_frame_default(4, 4);
    frame.lights = &light;
    frame.occluders = &wall;
    frame.light_count = frame.occluder_count = 1;
    const sconce_frame *after = written_and_read(frame, "a.json");
    ck_assert_str_eq(after->lights->name, light.name);
    ck_assert_str_eq(after->occluders->name, "wall");
    assert_contains(read_text("a.json"), "\"radius\": 0.1\n");
}
END_TEST

static void assert_unwritable(const sconce_frame *frame, const char *why) {
    size_t size = 0;
    sconce_error error;
    ck_assert_ptr_null(sconce_scene_encode(frame, NULL, NULL, &size, &error));
    assert_contains(error.message, why);
}

START_TEST(what_would_be_lost_is_refused) {
    const sconce_image image = new_image(4, 4, 0);
    const sconce_quad quad = sconce_quad_default(&image);
    const sconce_occluder wall = {.rect = {0, 0, 1, 1}, .name = "caf\xe9"};
    const sconce_frame plain = sconce_frame_default(4, 4);
    sconce_frame with_quad = plain, with_normals = plain, with_image = plain, in_latin_1 = plain;
    with_quad.quads = &quad;
    with_quad.quad_count = 1;
    assert_unwritable(&with_quad, "`diffuse` first");
    with_normals.draws_normals = true;
    assert_unwritable(&with_normals, "`normals` first");
    with_image.diffuse = &image;
    assert_unwritable(&with_image, "an image was given no path");
    in_latin_1.occluders = &wall;
    in_latin_1.occluder_count = 1;
    assert_unwritable(&in_latin_1, "expected UTF-8");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, seeded_frames_keep_their_numbers_and_their_pictures);
    tcase_add_test(tests, names_stay_text_and_numbers_stay_short);
    tcase_add_test(tests, what_would_be_lost_is_refused);
}
