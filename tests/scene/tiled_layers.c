/* Tiled: the map's settings, groups, image layers and parallax. */
#include "scene/scenes.h"

#define TILE(attributes)                                                                           \
    "<layer width='1' height='1' " attributes "><data encoding='csv'>1</data></layer>"
#define IMAGE(attributes) "<imagelayer " attributes "><image source='wide.png'/></imagelayer>"

static const struct {
    const char *layers, *picture;
} PICTURES[] = {
    {IMAGE("") TILE(""), "abs. cdv. .... ...."},
    {TILE("visible='0'") IMAGE("visible='0'"), ".... .... .... ...."},
    {"<group visible='0'><group>" TILE("") "</group></group>", ".... .... .... ...."},
    {"<group offsetx='2'><group offsety='1'>" TILE("offsetx='-1'") "</group></group>",
     ".... .ab. .cd. ...."},
    {TILE("x='1' y='1'"), ".... .... ..ab ..cd"},
    {IMAGE("offsetx='2' offsety='-1'"), "..tu .... .... ...."},
    {IMAGE("x='1' y='2'"), ".... .... .qrs .tuv"},
    {IMAGE("offsetx='1' offsety='1' repeatx='1'"), ".... sqrs vtuv ...."},
    {IMAGE("offsetx='1' offsety='1' repeaty='1'"), ".tuv .qrs .tuv .qrs"},
    {IMAGE("offsetx='-3001' repeatx='1' repeaty='1'"), "rsqr uvtu rsqr uvtu"},
    {"<imagelayer><image source='wide.png' trans='#72c864'/></imagelayer>", "q.s. tuv. .... ...."},
    {"<imagelayer><image source='grey.jpg'/></imagelayer>", "wwww wwww wwww wwww"},
    {"<imagelayer/><imagelayer><image source=''/></imagelayer>", ".... .... .... ...."},
    /* A map on its own is drawn as if the view were on the parallax origin. */
    {TILE("parallaxx='0' parallaxy='3'"), "ab.. cd.. .... ...."},
    /* Tiled draws each layer with its own blend mode, never with a group's. */
    {"<group mode='multiply'>" TILE("") "</group>", "ab.. cd.. .... ...."},
    /* A blend mode is harmless where nothing is drawn with it. */
    {"<objectgroup mode='add'><object/></objectgroup>" TILE("mode='add' visible='0'")
         TILE("mode='normal'"),
     "ab.. cd.. .... ...."},
};

START_TEST(layers_are_drawn) {
    assert_letters(map_with(2, 2, "", PICTURES[_i].layers), PICTURES[_i].picture);
}
END_TEST

START_TEST(groups_multiply_tint_and_opacity) {
    const sconce_quad *quad =
        frame_at(map_with(1, 1, "",
                          "<group opacity='0.5' tintcolor='#ff3300'>" TILE(
                              "opacity='0.5' tintcolor='#33ff66ff'") "</group>"),
                 0)
            ->quads;
    assert_color(quad->tint, 1, 0.2F * 0.4F, 0);
    ck_assert_float_eq(quad->opacity, 0.05F);
}
END_TEST

START_TEST(a_tint_without_its_hash_is_ignored_with_a_warning) {
    const char *map = map_with(1, 1, "", TILE("name='Ground' tintcolor='000000'"));
    assert_letters(map, "ab cd");
    assert_contains(sconce_scene_warning(scene_at(map), 0),
                    "map.tmx: line 3: layer \"Ground\": tintcolor: this colour has no '#'");
}
END_TEST

START_TEST(a_map_gives_the_settings) {
    const sconce_frame *frame = frame_at("level.tmx", 0);
    ck_assert(frame->width == 8 && frame->height == 6 && frame->light_buffer.scale == 2);
    assert_color(frame->ambient, 0.2F, 0.2F, 0.2F);
    assert_color(frame->background, 45 / 255.0F, 0, 0);
    assert_color(frame_at(map_with(1, 1, "backgroundcolor='#33ff00ff'", ""), 0)->background, 0.2F,
                 0, 0.2F);
}
END_TEST

START_TEST(ambient_is_one_without_lights_and_zero_with_them) {
    static const struct {
        const char *contents;
        float ambient;
    } maps[] = {
        {TILE(""), 1},
        {"<tileset firstgid='5' source='tiles.tsx'/>" TILE(""), 1},
        {"<properties><property name='Ambient' value='0.25'/></properties>", 0.25F},
        {"<objectgroup><object type='light' width='2' height='2'><ellipse/></object></objectgroup>",
         0},
        {"<tileset firstgid='5' source='tiles.tsx'/>"
         "<layer width='1' height='1'><data encoding='csv'>7</data></layer>",
         0},
    };
    const sconce_color ambient = frame_at(map_with(1, 1, "", maps[_i].contents), 0)->ambient;
    assert_color(ambient, maps[_i].ambient, maps[_i].ambient, maps[_i].ambient);
}
END_TEST

START_TEST(in_a_scene_a_map_gives_only_layers_and_lights) {
    const sconce_frame *frame = frame_at("placed.json", 0);
    ck_assert_str_eq(letters(frame), ".sq.ef.s uvtughuv feij.... hgkl.... qrs.mn.. tuv.op..");
    assert_color(frame->ambient, 0, 0, 0);
    ck_assert(frame->light_buffer.scale == 4 && frame->light_count == 5);
    ck_assert_str_eq(frame->lights[0].name, "own");
    assert_vec2(frame->lights[1].position, 7, 3);
}
END_TEST

START_TEST(parallax_moves_layers_and_their_lights) {
    map_with(1, 1, "parallaxoriginx='1' parallaxoriginy='-3'",
             "<group parallaxx='0.5'><objectgroup parallaxx='0.5' parallaxy='2'><object "
             "type='light' width='2' height='2'><ellipse/></object><object gid='1'/></objectgroup>"
             "</group>");
    /* The view's centre is (15, 1), and the origin is at (11, -3). */
    const sconce_frame *frame =
        frame_at(scene_with("'camera': {'position': [14, 0.5], 'zoom': 2}, 'diffuse': [{'type': "
                            "'tiled', 'map': 'map.tmx', 'position': [10, 0]}]"),
                 0);
    assert_vec2(frame->quads->position, 13, -4);
    assert_vec2(frame->lights->position, 14, -3);
}
END_TEST

START_TEST(a_misspelt_ambient_gets_a_warning) {
    assert_warned(
        map_with(1, 1, "", "<properties><property name='ambience' value='1'/></properties>"),
        "map.tmx: line 1: properties: \"ambience\" is ignored; did you mean \"ambient\"?");
}
END_TEST

START_TEST(xml_may_be_written_in_other_ways) {
    write_text("other.tmx",
               "<?xml version='1.0' encoding='windows-1252'?>\n<!DOCTYPE map SYSTEM 'map.dtd'>\n"
               "<!-- <layer '> \xc3\xa9 -->\n"
               "<map width = '1' height='1.0' tilewidth='2' tileheight='2' infinite='false'>"
               "<editorsettings><layer/></editorsettings><tileset firstgid='1' tilewidth='2' "
               "tileheight='2'><image source='a&amp;&#98;.png'/></tileset><layer width='1' "
               "height='1'><data encoding='csv'><![CDATA[2]]></data><properties><property "
               "name='note'>1,2</property></properties></layer></map>");
    run_expecting(0, "cp sheet.png 'a&b.png'");
    assert_letters("other.tmx", "ef gh");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, layers_are_drawn, 0, LENGTH(PICTURES));
    tcase_add_test(tests, groups_multiply_tint_and_opacity);
    tcase_add_test(tests, a_tint_without_its_hash_is_ignored_with_a_warning);
    tcase_add_test(tests, a_map_gives_the_settings);
    tcase_add_loop_test(tests, ambient_is_one_without_lights_and_zero_with_them, 0, 5);
    tcase_add_test(tests, in_a_scene_a_map_gives_only_layers_and_lights);
    tcase_add_test(tests, parallax_moves_layers_and_their_lights);
    tcase_add_test(tests, a_misspelt_ambient_gets_a_warning);
    tcase_add_test(tests, xml_may_be_written_in_other_ways);
}
