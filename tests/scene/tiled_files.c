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
                          "<imagelayer visible='0'><image source='wide.png'/></imagelayer>"
                          "<imagelayer visible='0'><image source='no.png'/></imagelayer>"
                          "<objectgroup visible='0'><object template='lamp.tx'/></objectgroup>")),
        "map.tmx sheet.png wide.png lamp.tx");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, a_scene_lists_each_of_its_files_once);
    tcase_add_test(tests, files_that_are_not_drawn_are_listed_if_they_exist);
}
