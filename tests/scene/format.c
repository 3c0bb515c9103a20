/* Scene files: what each key gives, and what each mistake says. */
#include "scene/mistakes.h"
#include "scene/scenes.h"

#include <locale.h>

START_TEST(only_the_size_is_required) {
    const sconce_frame *frame = frame_at(written("bare.json", "{'size': [3.0, 2]}"), 0);
    ck_assert(frame->width == 3 && frame->height == 2);
    assert_color(frame->background, 0, 0, 0);
    assert_color(frame->ambient, 0, 0, 0);
    ck_assert(frame->light_buffer.format == SCONCE_FORMAT_RGB8 && !frame->light_buffer.dither);
    ck_assert(frame->light_buffer.scale == 4 && frame->camera.zoom == 1);
    ck_assert(frame->quad_count == 0 && frame->light_count == 0);
}
END_TEST

START_TEST(lights_and_sprites_have_defaults) {
    const sconce_frame *frame =
        frame_at(scene_with(LIGHT("'meta': 1") ", " SPRITE("'meta': {}")), 0);
    const sconce_light *light = frame->lights;
    assert_color(light->color, 1, 1, 1);
    ck_assert(light->intensity == 1 && light->attenuation == 1 && !light->name);
    ck_assert_str_eq(letters(frame), "abef cdgh");
}
END_TEST

static void assert_is_still_json(const char *path) {
    const sconce_frame *frame = frame_at(path, 0);
    ck_assert_str_eq(letters(frame), "-ab--ef- -cd--gh- -nm----- -po-rr-- ----ss-- --------");
    assert_color(frame->ambient, 0.25F, 0.5F, 2);
    ck_assert(frame->light_buffer.format == SCONCE_FORMAT_RGB565 && frame->light_buffer.dither);
    ck_assert(frame->light_buffer.scale == 2);
    assert_vec2(frame->camera.offset, 1, 1);
    assert_color(frame->quads[3].tint, 1, 0.5F, 1);
    const sconce_light *light = frame->lights;
    ck_assert_str_eq(light->name, "torch");
    assert_vec2(light->position, 3, 2);
    assert_color(light->color, 1, 128 / 255.0F, 0);
    ck_assert(light->radius == 5 && light->intensity == 1.5F && light->attenuation == 2);
}

START_TEST(every_key_reaches_the_frame) {
    assert_is_still_json("still.json");
    size_t count = 0;
    const float *times = sconce_scene_golden_times(scene_at("still.json"), &count);
    ck_assert(count == 2 && times[0] == 0 && times[1] == 0.5F);
    ck_assert_ptr_null(sconce_scene_warning(scene_at("still.json"), 0));
}
END_TEST

START_TEST(windows_files_and_odd_paths_read_the_same) {
    run_expecting(0,
                  "mkdir 'été 100%s' && mv *.png 'été 100%s' && "
                  "(printf '\\357\\273\\277'; sed 's/$/\\r/' still.json) > 'été 100%s/a b.json'");
    assert_is_still_json("été 100%s/a b.json");
}
END_TEST

START_TEST(a_decimal_comma_changes_nothing) {
    run_expecting(0, "localedef -i de_DE -f ISO-8859-1 ./comma");
    setenv("LOCPATH", run("printf %s \"$PWD\"").out, 1);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
    unsetenv("LOCPATH");
    assert_is_still_json("still.json");
    assert_refused(scene_with("'background': [1.5, 0, 0]"), SCONCE_ERROR_INPUT, "got 1.5");
#ifdef SCONCE_HAS_TILED
    const sconce_frame *map =
        frame_at(map_with(1, 1, "",
                          text_of("<properties><property name='scale' value='2.5'/></properties>%s",
                                  csv_layer(1, 1, "opacity='0.25'", "1"))),
                 0);
    ck_assert(map->light_buffer.scale == 2.5F && map->quads->opacity == 0.25F);
#endif
    ck_assert_str_eq(text_of("%.1f", 0.5), "0,5");
    setlocale(LC_NUMERIC, "C");
}
END_TEST

START_TEST(flags_flip_a_cell) {
    static const char *const flipped[] = {"ab cd", "ac bd", "cd ab", "bd ac",
                                          "ba dc", "ca db", "dc ba", "db ca"};
    const uint32_t flags = (uint32_t)_i << 29, ignored_bit = 1 << 28;
    assert_letters(
        written("flip.json", text_of("{'size': [2, 2], " TILEMAP(
                                         "'tile_size': [2, 2], 'rows': [[%u], [%u]]") "}",
                                     flags | ignored_bit | 1, flags)),
        flipped[_i]);
}
END_TEST

START_TEST(a_cell_lies_in_the_origin) {
    const sconce_frame *frame = frame_at(
        scene_with(TILEMAP("'tile_size': [2, 2], 'position': [0.1, 0], 'rows': [[2147483648, 1]]")),
        0);
    ck_assert_uint_eq(frame->quad_count, 1);
    assert_vec2(frame->quads->position, 0.1F, 0);
    assert_vec2(frame->quads->origin, -2, 0);
}
END_TEST

START_TEST(an_image_is_loaded_once_under_any_name) {
    run_expecting(0, "ln -s sheet.png link.png");
    const sconce_quad *quads =
        frame_at(scene_with("'diffuse': [{'type': 'sprite', 'image': './sheet.png'},"
                            "{'type': 'sprite', 'image': 'wide.png'},"
                            "{'type': 'sprite', 'image': 'link.png'}]"),
                 0)
            ->quads;
    ck_assert(quads[0].image == quads[2].image && quads[0].image != quads[1].image);
}
END_TEST

START_TEST(colours_that_look_like_bytes_get_a_warning) {
    assert_warned(scene_with("'ambient': [4, 2.5, 1], " LIGHT("'color': [255, 128, 0]")),
                  "scene.json: lights[0].color: this looks like a 0-255 colour");
    assert_warned(scene_with(LIGHT("'color': [255, 127.5, 0]")), "a 0-255 colour");
}
END_TEST

START_TEST(a_mistake_of_form_is_placed_and_explained) {
    assert_refused(scene_with(MISTAKES_OF_FORM[_i].keys), SCONCE_ERROR_INPUT,
                   MISTAKES_OF_FORM[_i].message);
}
END_TEST

static const mistake OTHER_MISTAKES[] = {
    {"\n'size': [1, 1]", "scene.json: line 2, column 6: duplicate object key"},
    {"'lights': [],", "is there a comma after the last item?"},
    {"// dark\n'lights': []", "JSON has no comments"},
    {"'meta': '\xe9'", "save the file as UTF-8"},
    {"'ambient': [1e999, 0, 0]", "line 1, column 34: real number overflow"},
    {"'ambient': [NaN, 0, 0]", "invalid token near 'NaN'"},
    {"'ambient': [1e39, 0, 0]", "ambient[0]: expected a number that binary32 can hold, got 1e+39"},
    {"'\\u001b[2J': 1", "scene.json: ?[2J: unknown key"},
    {LIGHT("'attenuation': 1e-50"), "attenuation: expected a number above 0, got 1e-50"},
    {LIGHT("'intensity': {'keys': [[1, 0], [1, 1]]}"), "keys[1][0]: expected a later time"},
    {SPRITE("'source': [1, 0, 4, 4]"), "source: expected a rectangle inside the 4x4 image"},
    {SPRITE("'source': {'keys': [[0, [0, 0, 1, 1]], [9, [0, 4, 1, 1]]]}"),
     "source.keys[1]: expected a rectangle inside"},
    {TILEMAP("'tile_size': [2, 2], 'rows': [[], [0, 5]]"),
     "diffuse[0].rows[1][1]: expected a tile from 0 to 4"},
    {"'light_buffer': {'size': [4, 3]}",
     "light_buffer.size: expected no more than the frame's 4x2, got 4x3"},
    {"'buffers': {'diffuse': 'wide.png'}",
     "buffers.diffuse: expected the size of the frame, 4x2, got 3x2"},
    {"'buffers': {'normals': 'sheet.png'}", "buffers.normals: expected the size of the frame"},
    {"'verify': {'ignore': 'sheet.png'}", "verify.ignore: expected the size of the frame"},
    {SPRITE("'normals': 'wide.png'"),
     "diffuse[0].normals: expected the size of its image, 4x4, got 3x2"},
    {TILEMAP("'tile_size': [2, 2], 'rows': [], 'normals': 'wide.png'"),
     "diffuse[0].normals: expected the size of its image"},
    {LIGHT("'falloff': '1.0 - dist'"), "scene.json: lights[0].falloff: column 7"},
    {LIGHT("'cone': [60, 30]"), "lights[0].cone: expected the inner angle first"},
    {LIGHT("'cone': {'keys': [[0, [0, 9]], [1, [9, 0]]]}"), "cone.keys[1][1]: expected the inner"},
    {LIGHT("'image': 'wide.png', 'source': [0, 0, 4, 1]"),
     "source: expected a rectangle inside the 3x2"},
    {LIGHT("'image': 'wide.png', 'source': [0, 0, 0, 0]"), "source: expected sides of 1 or more"},
    {LIGHT("'image': 'wide.png', 'source': {'keys': [[0, [0, 0, 0, 0]]]}"),
     "source.keys[0]: expected sides of 1"},
    {TILEMAP("'tile_size': [5, 5], 'rows': [[1]]"), "expected a tile from 0 to 0"},
    {TILEMAP("'tile_size': [2, 1], 'rows': [[536870913]]"), "the diagonal flag needs square tiles"},
    {"'diffuse': [{'type': 'sprite', 'image': 'still.json'}]",
     "diffuse[0].image: still.json: expected a PNG or JPEG"},
};

START_TEST(another_mistake_is_placed_and_explained) {
    assert_refused(scene_with(OTHER_MISTAKES[_i].keys), SCONCE_ERROR_INPUT,
                   OTHER_MISTAKES[_i].message);
}
END_TEST

START_TEST(other_files_are_named_for_what_they_are) {
    run_expecting(0,
                  "iconv -t UTF-16 still.json > marked.json; : > empty.json;"
                  "iconv -t UTF-16BE still.json > unmarked.json; head -c 60 sheet.png > cut.png");
    assert_refused("marked.json", SCONCE_ERROR_INPUT, "got UTF-16");
    assert_refused("unmarked.json", SCONCE_ERROR_INPUT, "got UTF-16");
    assert_refused("empty.json", SCONCE_ERROR_INPUT, "an empty file");
    assert_refused("sheet.png", SCONCE_ERROR_INPUT, "got an image");
    assert_refused("absent.json", SCONCE_ERROR_IO, "No such file");
    assert_refused(written("world.ldtk", "{'__header__': {'app': 'LDtk'}, 'levels': []}"),
                   SCONCE_ERROR_INPUT, "use its Tiled export");
    assert_refused(written("small.ldtk", "{'jsonVersion': '1.5.3', 'defs': {}}"),
                   SCONCE_ERROR_INPUT, "use its Tiled export");
    assert_refused(written("level.ldtkl", "{'layerInstances': []}"), SCONCE_ERROR_INPUT,
                   "use its Tiled export");
    assert_refused(written("list.json", "[]"), SCONCE_ERROR_INPUT, "expected an object");
    assert_refused(written("bare.json", "{}"), SCONCE_ERROR_INPUT, "size: missing");
    assert_refused(scene_with("'fog': 1, 'version': 2"), SCONCE_ERROR_UNSUPPORTED,
                   "version 2 needs a newer Sconce");
    assert_refused(scene_with("'diffuse': [{'type': 'sprite', 'image': 'no.png'}]"),
                   SCONCE_ERROR_IO, "diffuse[0].image: no.png: cannot read");
    assert_refused(scene_with("'diffuse': [{'type': 'sprite', 'image': 'cut.png'}]"),
                   SCONCE_ERROR_INPUT, "diffuse[0].image: cut.png: damaged PNG");
    ck_assert_ptr_null(sconce_scene_load("list.json", NULL));
}
END_TEST

START_TEST(json_as_other_programs_write_it_is_told_the_cause) {
    static const mistake texts[] = {
        {"[NaN]", "only finite numbers"},
        {"[Infinity]", "only finite numbers"},
        {"{'size': 1}", "straight double quotes"},
        {"{\xe2\x80\x9csize\xe2\x80\x9d: 1}", "straight double quotes"},
        {"```json\n{}\n```", "remove the ``` lines"},
        {"[\"a\\u0000\"]", "text cannot hold it"},
    };
    for (int32_t i = 0; i < LENGTH(texts); i++) {
        write_text("a.json", texts[i].keys);
        assert_refused("a.json", SCONCE_ERROR_INPUT, texts[i].message);
    }
}
END_TEST

START_TEST(every_entry_takes_null) {
    sconce_error error;
    ck_assert_ptr_null(sconce_scene_load(NULL, &error));
    assert_contains(error.message, "got NULL");
    ck_assert_ptr_null(sconce_scene_load(NULL, NULL));
    ck_assert_ptr_null(sconce_scene_sample(NULL, 0, &error));
    assert_contains(error.message, "expected a scene");
    ck_assert_ptr_null(sconce_scene_warning(NULL, 0));
    ck_assert_ptr_null(sconce_scene_file(NULL, 0));
    size_t count = 1;
    ck_assert_ptr_null(sconce_scene_golden_times(NULL, &count));
    ck_assert_uint_eq(count, 0);
    ck_assert_ptr_null(
        sconce_scene_golden_times(scene_at(scene_with("'golden_times': [1]")), NULL));
    sconce_scene_free(NULL);
    sconce_frame_free(NULL);
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, json_as_other_programs_write_it_is_told_the_cause);
    tcase_add_test(tests, every_entry_takes_null);
    tcase_add_test(tests, only_the_size_is_required);
    tcase_add_test(tests, lights_and_sprites_have_defaults);
    tcase_add_test(tests, every_key_reaches_the_frame);
    tcase_add_test(tests, windows_files_and_odd_paths_read_the_same);
    tcase_add_test(tests, a_decimal_comma_changes_nothing);
    tcase_add_loop_test(tests, flags_flip_a_cell, 0, 8);
    tcase_add_test(tests, a_cell_lies_in_the_origin);
    tcase_add_test(tests, an_image_is_loaded_once_under_any_name);
    tcase_add_test(tests, colours_that_look_like_bytes_get_a_warning);
    tcase_add_loop_test(tests, a_mistake_of_form_is_placed_and_explained, 0,
                        LENGTH(MISTAKES_OF_FORM));
    tcase_add_loop_test(tests, another_mistake_is_placed_and_explained, 0, LENGTH(OTHER_MISTAKES));
    tcase_add_test(tests, other_files_are_named_for_what_they_are);
}
