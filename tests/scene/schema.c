/* docs/scene.schema.json agrees with the reader. */
#include "scene/mistakes.h"
#include "scene/scenes.h"

START_TEST(it_accepts_the_scenes_that_the_reader_does) {
    ck_assert_str_eq(rejected_by_schema("*.json \"$SOURCE\"/scenes/*.json"), "");
}
END_TEST

START_TEST(it_rejects_the_mistakes_that_the_reader_does) {
    const char *names = "";
    for (int32_t i = 0; i < LENGTH(MISTAKES_OF_FORM); i++) {
        const char *name = text_of("mistake-%02d", i);
        ck_assert_int_eq(rename(scene_with(MISTAKES_OF_FORM[i].keys), name), 0);
        names = text_of("%s%s\n", names, name);
    }
    ck_assert_str_eq(rejected_by_schema("mistake-*"), names);
}
END_TEST

/* For each kind of object, a scene for which the reader lists its keys, and its definition. */
static const struct {
    const char *keys, *definition;
} OBJECTS[] = {
    {"'unheard_of': 0", NULL},
    {"'light_buffer': {'unheard_of': 0}", "light_buffer"},
    {"'camera': {'unheard_of': 0}", "camera"},
    {"'buffers': {'unheard_of': 0}", "buffers"},
    {"'verify': {'unheard_of': 0}", "verify"},
    {"'verify': {'left_out': [{'unheard_of': 0}]}", "left_out_light"},
    {"'verify': {'calibration': [{'unheard_of': 0}]}", "calibration_level"},
    {"'layers': [{'unheard_of': 0}]", "layer"},
    {"'buffers': {'diffuse': {'unheard_of': 0}}", "recipe"},
    {OCCLUDER("'unheard_of': 0"), "occluder"},
    {SOLID("'unheard_of': 0"), "solid_tiles"},
    {LIGHT("'unheard_of': 0"), "light"},
    {LIGHT("'color': {'unheard_of': 0}"), "track"},
    {SPRITE("'unheard_of': 0"), "sprite"},
    {TILEMAP("'unheard_of': 0"), "tilemap"},
    {"'diffuse': [{'type': 'tiled', 'unheard_of': 0}]", "tiled"},
};

START_TEST(it_has_the_keys_that_the_reader_has) {
    sconce_error error;
    ck_assert_ptr_null(sconce_scene_load(scene_with(OBJECTS[_i].keys), &error));
    json_t *schema = json_load_file(SOURCE_DIR "/docs/scene.schema.json", 0, NULL);
    const char *definition = OBJECTS[_i].definition;
    json_t *keys = json_object_get(
        definition ? json_object_get(json_object_get(schema, "definitions"), definition) : schema,
        "properties");
    ck_assert_int_eq(json_object_del(keys, "meta"), 0);
    size_t quotes = 0;
    for (const char *at = error.message; *at; at++)
        quotes += *at == '"';
    ck_assert_uint_eq(json_object_size(keys), quotes / 2);
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at))
        assert_contains(error.message, text_of("\"%s\"", json_object_iter_key(at)));
    json_decref(schema);
}
END_TEST

START_TEST(it_and_the_reader_have_every_profile) {
    const char *types = read_text(SOURCE_DIR "/src/web/sconce.d.ts");
    for (size_t i = 0; sconce_profile_at(i); i++) {
        const sconce_profile p = sconce_profile_at(i);
        assert_contains(types, text_of("\"%s\"", sconce_profile_name(p)));
        const char *path = written(
            text_of("profile-%d", p),
            text_of("{'size': [1, 1], 'verify': {'profile': '%s'}}", sconce_profile_name(p)));
        ck_assert_int_eq(sconce_scene_verify_options(scene_at(path)).profile, p);
    }
    ck_assert_str_eq(rejected_by_schema("profile-*"), "");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, it_accepts_the_scenes_that_the_reader_does);
    tcase_add_test(tests, it_rejects_the_mistakes_that_the_reader_does);
    tcase_add_test(tests, it_and_the_reader_have_every_profile);
    tcase_add_loop_test(tests, it_has_the_keys_that_the_reader_has, 0, LENGTH(OBJECTS));
}
