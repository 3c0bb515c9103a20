/* Tiled: which files a map opens, and how it finds them. */
#include "scene/scenes.h"

static const char *files_of(const char *path) {
    const sconce_scene *scene = scene_at(path);
    const char *list = "";
    for (size_t i = 0; sconce_scene_file(scene, i); i++)
        list = text_of("%s%s%s", list, i ? " " : "", sconce_scene_file(scene, i));
    return list;
}

START_TEST(a_scene_lists_each_of_its_files_once) {
    map_with(1, 1, "", "<objectgroup><object template='lamp.tx'/></objectgroup>");
    ck_assert_str_eq(files_of(scene_with("'diffuse': [{'type': 'sprite', 'image': 'wide.png'},"
                                         "{'type': 'tiled', 'map': 'map.tmx'}]")),
                     "scene.json wide.png map.tmx sheet.png lamp.tx tiles.tsx spaced.png");
}
END_TEST

START_TEST(files_that_are_not_drawn_are_listed_if_they_exist) {
    ck_assert_str_eq(
        files_of(map_with(1, 1, "",
                          "<tileset firstgid='5'><tile id='0'><image source='grey.jpg'/></tile>"
                          "</tileset><tileset firstgid='6' source='level.tmj'/>"
                          "<imagelayer visible='0'><image source='wide.png'/></imagelayer>"
                          "<imagelayer visible='0'><image source='no.png'/></imagelayer>"
                          "<objectgroup visible='0'><object template='lamp.tx'/></objectgroup>")),
        "map.tmx sheet.png grey.jpg level.tmj wide.png lamp.tx tiles.tsx spaced.png");
}
END_TEST

#define SHEET(image) "tilewidth='2' tileheight='2'><image source='" image "'/>"

/* Each map draws tile 5, and nothing of what is wrong in it. */
static const char *const UNDRAWN[] = {
    "</tileset><tileset firstgid='9' source=':/automap-tiles.tsx'/>",
    "</tileset><tileset firstgid='9' source='no.tsx'/>",
    "</tileset><tileset firstgid='9' source='old.bmp'/>",
    "</tileset><tileset firstgid='9' " SHEET("old.bmp") "</tileset>",
    "<tile id='7'><image source='old.bmp'/></tile></tileset>",
    "<tile id='1'><animation><frame tileid='99' duration='1'/></animation></tile></tileset>",
    "<tile id='1'><properties><property name='radius' value='far'/></properties></tile></tileset>",
    "</tileset><objectgroup><object template='no.tx' visible='0'/></objectgroup>",
    "</tileset><tileset firstgid='9' " SHEET(
        "old.bmp") "</tileset><layer width='1' height='1' "
                   "visible='0'><data encoding='csv'>9</data></layer>",
};

START_TEST(only_what_is_drawn_is_loaded) {
    write_text("old.bmp", "BM");
    const char *map = map_with(1, 1, _i % 2 ? "infinite='1'" : "",
                               text_of("<tileset firstgid='5' " SHEET("sheet.png") "%s%s",
                                       UNDRAWN[_i / 2], csv_layer(1, 1, "", "5")));
    ck_assert_uint_eq(frame_at(map, 0)->quad_count, 1);
    ck_assert_int_eq(strncmp(letters(frame_at(map, 0)), "ab", 2), 0);
    ck_assert_ptr_null(sconce_scene_warning(scene_at(map), 0));
}
END_TEST

START_TEST(an_animation_loads_the_images_of_its_frames) {
    const char *map = map_with(
        1, 1, "",
        text_of("<tileset firstgid='5'><tile id='0' width='2' height='2'><image "
                "source='sheet.png'/><animation><frame tileid='1' duration='1'/></animation></tile>"
                "<tile id='1' width='2'><image source='wide.png'/></tile></tileset>%s",
                csv_layer(1, 1, "", "5")));
    assert_letters(map, "qr tu");
}
END_TEST

START_TEST(a_linked_file_finds_its_own_from_the_links_folder) {
    written("set.tsx", "<tileset " SHEET("art.png") "</tileset>");
    written("one.tx",
            "<template><tileset firstgid='1' source='set.tsx'/><object gid='1'/></template>");
    run_expecting(0, text_of("mkdir a b && cp sheet.png a/art.png && cp wide.png b/art.png && "
                             "for to in a b; do ln %s \"$PWD/set.tsx\" \"$PWD/one.tx\" $to; done",
                             _i ? "-s" : ""));
    assert_letters(map_with(2, 1, "",
                            text_of("<tileset firstgid='5' source='a/set.tsx'/>"
                                    "<tileset firstgid='9' source='b/set.tsx'/>%s",
                                    csv_layer(2, 1, "", "5,9"))),
                   "abqr cdtu");
    assert_letters(map_with(2, 1, "",
                            "<objectgroup><object template='a/one.tx' y='2'/>"
                            "<object template='b/one.tx' x='2' y='2'/></objectgroup>"),
                   "abqr cdtu");
}
END_TEST

static const char *map_of_image(const char *path) {
    return map_with(1, 1, "", text_of("<imagelayer><image source='%s'/></imagelayer>", path));
}

START_TEST(a_backslash_parts_folders_unless_a_file_has_it_in_its_name) {
    run_expecting(0, "mkdir art && cp sheet.png art/a.png");
    assert_letters(map_of_image(".\\art\\a.png"), "ab cd");
    assert_letters(scene_with("'diffuse': [{'type': 'sprite', 'image': 'art\\\\a.png'}]"),
                   "abef cdgh");
    run_expecting(0, "cp wide.png 'art\\a.png'");
    assert_letters(map_of_image("art\\a.png"), "qr tu");
}
END_TEST

START_TEST(the_wrong_letter_case_is_told_the_file_that_exists) {
    run_expecting(0, "mkdir Art && cp sheet.png Art/Wall.PNG");
    assert_refused(
        map_of_image("art\\wall.png"), SCONCE_ERROR_IO,
        "image: art/wall.png: cannot read: there is no such file, but there is Art/Wall.PNG");
    assert_refused(map_of_image("art/floor.png"), SCONCE_ERROR_IO,
                   "art/floor.png: cannot read: No such");
    assert_refused("Level.TMX", SCONCE_ERROR_IO, "but there is level.tmx");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, a_scene_lists_each_of_its_files_once);
    tcase_add_test(tests, files_that_are_not_drawn_are_listed_if_they_exist);
    tcase_add_loop_test(tests, only_what_is_drawn_is_loaded, 0, 2 * LENGTH(UNDRAWN));
    tcase_add_test(tests, an_animation_loads_the_images_of_its_frames);
    tcase_add_loop_test(tests, a_linked_file_finds_its_own_from_the_links_folder, 0, 2);
    tcase_add_test(tests, a_backslash_parts_folders_unless_a_file_has_it_in_its_name);
    tcase_add_test(tests, the_wrong_letter_case_is_told_the_file_that_exists);
}
