/* Tiled: what is refused, and how it is told. */
#include "scene/scenes.h"

#define GROUND(attributes, data)                                                                   \
    "<layer name='Ground' width='2' height='1' " attributes ">" data "</layer>"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define THINGS(objects) "<objectgroup name='Things'>" objects "</objectgroup>"
#define USING_TILE_5 GROUND("", CSV("5,0"))
#define CHUNK(x) "<chunk x='" x "' y='0' width='2' height='1'>1,1</chunk>"

static const struct {
    const char *attributes, *contents;
    sconce_error_code code;
    const char *message;
} REFUSALS[] = {
    {"orientation='isometric'", "", SCONCE_ERROR_UNSUPPORTED, "isometric maps are not supported"},
    {"orientation='hexagonal'", "", SCONCE_ERROR_UNSUPPORTED, "hexagonal maps are not supported"},
    {"", GROUND("mode='multiply'", CSV("1,0")), SCONCE_ERROR_UNSUPPORTED,
     "layer \"Ground\": the blend mode \"multiply\" is not supported"},
    {"", "<imagelayer><image format='png'><data/></image></imagelayer>", SCONCE_ERROR_UNSUPPORTED,
     "line 3: images embedded in the file are not supported"},
    {"", THINGS("<object type='light' width='2' height='3'><ellipse/></object>"),
     SCONCE_ERROR_UNSUPPORTED, "elliptical lights are not supported"},
    {"", "<tileset firstgid='5' source='no.tsx'/>" USING_TILE_5, SCONCE_ERROR_IO,
     "map.tmx: line 3: tilesets[1].source: no.tsx: cannot read"},
    {"", "<imagelayer name='Sky'><image source='no.png'/></imagelayer>", SCONCE_ERROR_IO,
     "layer \"Sky\": image: no.png: cannot read"},
    {"", THINGS("<object template='no.tx'/>"), SCONCE_ERROR_IO,
     "layer \"Things\": objects[0].template: no.tx: cannot read"},
    {"", GROUND("", CSV("0,5")), SCONCE_ERROR_INPUT,
     "map.tmx: line 3: layer \"Ground\": cell (1, 0): the tile id 5 is out of range"},
    {"", THINGS("\n<object gid='5'/>"), SCONCE_ERROR_INPUT,
     "line 4: layer \"Things\": objects[0]: the tile id 5 is out of range"},
    {"", GROUND("", CSV("1")), SCONCE_ERROR_INPUT,
     "layer \"Ground\": data: expected 2 cells (2x1), got 1"},
    {"", GROUND("", CSV("1,1,1")), SCONCE_ERROR_INPUT, "expected 2 cells (2x1), got 3"},
    {"", GROUND("", ""), SCONCE_ERROR_INPUT, "data: expected a list of cells"},
    {"", GROUND("", CSV("1,-1")), SCONCE_ERROR_INPUT, "data[1]: expected a whole number"},
    {"", GROUND("", CSV("1,4294967297")), SCONCE_ERROR_INPUT, "got \"4294967297\""},
    {"", GROUND("", CSV("1 1")), SCONCE_ERROR_INPUT, "and a comma, got \"1 1\""},
    {"", GROUND("", "<data encoding='base64'>AQ*A</data>"), SCONCE_ERROR_INPUT, "expected base64"},
    {"", GROUND("", "<data encoding='base64' compression='lz4'/>"), SCONCE_ERROR_INPUT,
     "\"zstd\", got \"lz4\""},
    {"infinite='1'", GROUND("", CSV(CHUNK("0") CHUNK("1"))), SCONCE_ERROR_INPUT,
     "chunks: two of them overlap at cell (1, 0)"},
    {"", GROUND("opacity='0,5'", ""), SCONCE_ERROR_INPUT,
     "opacity: expected a number from 0 to 1, got \"0,5\""},
    {"", GROUND("offsetx='nan'", ""), SCONCE_ERROR_INPUT,
     "offsetx: expected a number, got \"nan\""},
    {"", GROUND("tintcolor='red'", ""), SCONCE_ERROR_INPUT, "tintcolor: expected \"#aarrggbb\""},
    {"", THINGS("<object type='light'><point/></object>"), SCONCE_ERROR_INPUT,
     "objects[0]: expected this light to have a \"radius\" property"},
    {"",
     THINGS(
         "<object gid='1'><properties><property name='radius' value='-1'/></properties></object>"),
     SCONCE_ERROR_INPUT, "objects[0].properties.radius: expected a number of 0 or more, got -1"},
    {"",
     "<tileset firstgid='5'><tile id='0' x='1'><image "
     "source='wide.png'/></tile></tileset>" USING_TILE_5,
     SCONCE_ERROR_INPUT, "tiles[0]: expected a rectangle inside the 3x2 image"},
    {"", "<tileset firstgid='5'><tile id='0'/><tile id='0'/></tileset>" USING_TILE_5,
     SCONCE_ERROR_INPUT, "expected an id that no other tile has"},
    {"",
     "<tileset firstgid='5'><tile id='0'><animation><frame tileid='1' duration='1'/>"
     "</animation></tile></tileset>" USING_TILE_5,
     SCONCE_ERROR_INPUT, "animation[0].tileid: expected a tile of this tileset"},
    {"", "<tileset firstgid='5'><tile/></tileset>", SCONCE_ERROR_INPUT, "<tile> to have an id"},
    {"", "<layer>", SCONCE_ERROR_INPUT,
     "map.tmx: line 3, column 10: expected well-formed XML in UTF-8: mismatched tag"},
    {"", "<group name='&secret;'/>", SCONCE_ERROR_INPUT,
     "undefined entity near '<group name=\"&secret;"},
    {"", "<group name='\xe9'/>", SCONCE_ERROR_INPUT,
     "XML in UTF-8: a stray byte 0xe9; save the file as UTF-8"},
    {"", "<tileset firstgid='5' source=':/automap-tiles.tsx'/>" USING_TILE_5,
     SCONCE_ERROR_UNSUPPORTED, "the automapping tiles are built into Tiled and cannot be drawn"},
    {"", GROUND("", "<data encoding='base64'>AQAAAA==AQAAAA==</data>"), SCONCE_ERROR_INPUT,
     "expected base64"},
    {"", "<tileset firstgid='5' source='map.tmx'/>" USING_TILE_5, SCONCE_ERROR_INPUT,
     "expected a Tiled tileset, got a Tiled map"},
    {"", THINGS("<object template='map.tmx'/>"), SCONCE_ERROR_INPUT,
     "expected a Tiled template, got a Tiled map"},
    {"", "<layer name='Vast' width='8192' height='4097'/>", SCONCE_ERROR_LIMIT,
     "layer \"Vast\": 33562624 cells is past the cell limit of 33554432"},
    {"", THINGS("<object gid='1' x='1048576'/>"), SCONCE_ERROR_LIMIT,
     "layer \"Things\": objects[0]: corner: 1048578 is past the coordinate limit"},
};

START_TEST(a_map_is_refused_with_the_place_and_the_cause) {
    assert_refused(map_with(2, 1, REFUSALS[_i].attributes, REFUSALS[_i].contents),
                   REFUSALS[_i].code, REFUSALS[_i].message);
}
END_TEST

START_TEST(a_json_map_names_the_layer_too) {
    run_expecting(0, "sed -i 's/536870913, 0, 0, 4/0/' level.tmj");
    assert_refused("level.tmj", SCONCE_ERROR_INPUT,
                   "level.tmj: layer \"Rest\": data: expected 12 cells (4x3), got 9");
}
END_TEST

START_TEST(files_cannot_include_themselves) {
    written("self.tx", "<template><object template='self.tx'/></template>");
    assert_refused(map_with(1, 1, "", THINGS("<object template='self.tx'/>")), SCONCE_ERROR_INPUT,
                   "a template cannot include a template");
    written("self.tsx", "<tileset source='self.tsx'/>");
    assert_refused(map_with(1, 1, "", "<tileset firstgid='5' source='self.tsx'/>" USING_TILE_5),
                   SCONCE_ERROR_INPUT, "a tileset file cannot include a tileset");
    assert_refused(scene_with("'diffuse': [{'type': 'tiled', 'map': 'scene.json'}]"),
                   SCONCE_ERROR_INPUT,
                   "diffuse[0].map: scene.json: expected a Tiled map, got a scene");
}
END_TEST

START_TEST(other_xml_is_named_for_what_it_is) {
    assert_refused("tiles.tsx", SCONCE_ERROR_INPUT, "expected a Tiled map, got a Tiled tileset");
    assert_refused(written("page.tmx", "<html/>"), SCONCE_ERROR_INPUT, "got <html>");
    assert_refused(written("cut.tmx", "<map><layer>"), SCONCE_ERROR_INPUT, "well-formed XML");
}
END_TEST

START_TEST(declarations_are_refused) {
    static const char *const doctypes[] = {
        "[<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]", "\n[<!ENTITY b SYSTEM 'tiles.tsx'>]",
        "SYSTEM 'map.dtd' [<!ENTITY % b 'c'>]", "[<!ATTLIST map width CDATA '1'>]"};
    assert_refused(written("map.tmx", text_of("<!DOCTYPE map %s><map>&b;</map>", doctypes[_i])),
                   SCONCE_ERROR_INPUT, "entity declarations");
}
END_TEST

START_TEST(an_entity_from_a_doctypes_file_is_refused) {
    assert_refused(written("map.tmx", text_of("<!DOCTYPE map SYSTEM 'map.dtd'>\n%s",
                                              _i ? "<map a='&lt;&b;'/>" : "<map>&lt;&b;</map>")),
                   SCONCE_ERROR_INPUT, "line 2: undefined entity \"&b;\"");
}
END_TEST

START_TEST(xml_is_measured_before_it_is_parsed) {
    assert_refused(map_with(1, 1, "", repeated("", "<group>", 64, "")), SCONCE_ERROR_LIMIT,
                   "nesting limit of 64");
    assert_refused(map_with(1, 1, repeated("", "a='>' ", 64, ""), ""), SCONCE_ERROR_LIMIT,
                   "attribute limit of 64");
    assert_refused(map_with(1, 1, "", repeated("", "<a b='' c=''/>", 1000000, "")),
                   SCONCE_ERROR_LIMIT, "value limit of 5000000");
}
END_TEST

START_TEST(limits_hold_over_all_of_a_scenes_files) {
    map_with(1, 1, "", repeated("", " ", 1 << 20, ""));
    assert_refused(
        scene_with(repeated("'diffuse': [", "{'type': 'tiled', 'map': 'map.tmx'},", 64, "0]")),
        SCONCE_ERROR_LIMIT, "diffuse[63].map: map.tmx: ");
}
END_TEST

START_TEST(a_map_too_large_to_draw_whole_says_what_to_do) {
    assert_refused(map_with(4097, 1, "", ""), SCONCE_ERROR_LIMIT,
                   "8194x2 is past the side limit of 8192 pixels; to draw a part");
}
END_TEST

START_TEST(repeats_and_tiles_count_towards_a_frames_limits) {
    map_with(
        1, 1, "",
        "<imagelayer name='Sky' repeatx='1' repeaty='1'><image source='wide.png'/></imagelayer>");
    sconce_error error;
    const char *far_out =
        "'camera': {'zoom': 1e-30}, 'diffuse': [{'type': 'tiled', 'map': 'map.tmx'}]";
    ck_assert_ptr_null(sconce_scene_sample(scene_at(scene_with(far_out)), 0, &error));
    assert_contains(error.message,
                    "map.tmx: line 3: layer \"Sky\": the tiles and sprites in view go "
                    "past the quad limit of 4000000");
    assert_refused(map_with(1001, 1000, "",
                            text_of("<tileset firstgid='5' source='tiles.tsx'/>%s",
                                    csv_layer(1001, 1000, "", repeated("", "7,", 1001000, "")))),
                   SCONCE_ERROR_LIMIT, "light limit of 1000000");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, a_map_is_refused_with_the_place_and_the_cause, 0, LENGTH(REFUSALS));
    tcase_add_test(tests, a_json_map_names_the_layer_too);
    tcase_add_test(tests, files_cannot_include_themselves);
    tcase_add_test(tests, other_xml_is_named_for_what_it_is);
    tcase_add_loop_test(tests, declarations_are_refused, 0, 4);
    tcase_add_loop_test(tests, an_entity_from_a_doctypes_file_is_refused, 0, 2);
    tcase_add_test(tests, xml_is_measured_before_it_is_parsed);
    tcase_add_test(tests, limits_hold_over_all_of_a_scenes_files);
    tcase_add_test(tests, a_map_too_large_to_draw_whole_says_what_to_do);
    tcase_add_test(tests, repeats_and_tiles_count_towards_a_frames_limits);
}
