/* Tiled: tile objects, templates and lights. */
#include "scene/scenes.h"

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"

/* Tiles 5 to 8 are those of tiles.tsx, where 7 is a light. Tile 9 has a colour but no radius. */
static const char *map_of_objects(const char *layer_attributes, const char *objects) {
    return map_with(
        2, 2, "",
        text_of("<tileset firstgid='5' source='tiles.tsx'/><tileset firstgid='9'>"
                "<tileoffset x='1'/><tile id='0'><image source='wide.png'/>" PROPERTIES(PROPERTY(
                    "color", "#ff0000ff")) "</tile></tileset>"
                                           "<objectgroup name='Things' %s>%s</objectgroup>",
                layer_attributes, objects));
}

static const struct {
    const char *layer_attributes, *objects, *picture;
} PICTURES[] = {
    {"", "<object gid='1' x='1' y='3'/>", ".... .ab. .cd. ...."},
    {"", "<object gid='1' y='2' width='4' height='2'/>", "aabb ccdd .... ...."},
    {"", "<object gid='1' x='1' y='1' rotation='90'/>", ".... .ca. .db. ...."},
    {"", "<object gid='3221225473' y='2'/>", "dc.. ba.. .... ...."},
    {"", "<object gid='536870921' y='3'/>", ".qt. .ru. .sv. ...."},
    {"", "<object gid='9' y='2' width='6' height='2'/>", "..qq ..tt .... ...."},
    {"offsetx='2'", "<object gid='1' y='2'/><object gid='2' y='4' visible='0'/>",
     "..ab ..cd .... ...."},
    {"", "<object gid='1' y='3'/><object gid='2' y='2'/><object gid='3' x='1' y='3'/>",
     "ef.. aij. ckl. ...."},
    {"draworder='index'", "<object gid='1' y='3'/><object gid='2' y='2'/>", "ef.. gh.. cd.. ...."},
    {"",
     "<object width='4' height='4'/><object><polygon points='0,0 4,4 0,4'/></object>"
     "<object width='4' height='4'><text>a</text></object>",
     ".... .... .... ...."},
    {"", "<object template='lamp.tx' y='2'/><object template='lamp.tj' y='4' width='4'/>",
     "ef.. gh.. eeff gghh"},
    {"", "<object template='lamp.tx' y='2' gid='4'/>", "mn.. op.. .... ...."},
};

START_TEST(tile_objects_are_drawn) {
    assert_letters(map_of_objects(PICTURES[_i].layer_attributes, PICTURES[_i].objects),
                   PICTURES[_i].picture);
}
END_TEST

START_TEST(the_tileset_aligns_its_objects) {
    static const char *const alignments[] = {"topleft",    "top",    "topright",
                                             "left",       "center", "right",
                                             "bottomleft", "bottom", "bottomright"};
    const char *map = map_with(2, 2, "",
                               text_of("<tileset firstgid='5' tilewidth='2' tileheight='2' "
                                       "objectalignment='%s'><image source='sheet.png'/></tileset>"
                                       "<objectgroup><object gid='5' x='2' y='2'/></objectgroup>",
                                       alignments[_i]));
    const sconce_image diffuse = rendered(frame_at(map, 0), SCONCE_STAGE_DIFFUSE);
    ck_assert_uint_eq(rgb_at(diffuse, 2 - _i % 3, 2 - _i / 3) >> 16, 'a');
}
END_TEST

START_TEST(an_object_has_its_own_opacity) {
    const char *map = map_of_objects("opacity='0.5'", "<object gid='1' opacity='0.5'/>");
    ck_assert_float_eq(frame_at(map, 0)->quads->opacity, 0.25F);
}
END_TEST

#define RADIUS_9 PROPERTIES(PROPERTY("radius", "9"))

static const struct {
    const char *object;
    struct {
        sconce_vec2 position;
        float radius;
        sconce_color color;
        float intensity, attenuation;
        const char *name;
    } light;
} LIGHTS[] = {
    {"<object name='a' type='light' x='1' y='2'><point/>" PROPERTIES(
         PROPERTY("radius", "7.5") PROPERTY("color", "#00ff3300") PROPERTY("intensity", "3")
             PROPERTY("attenuation", "2") PROPERTY("hit points", "many")) "</object>",
     {{11, 2}, 7.5F, {1, 0.2F, 0}, 3, 2, "a"}},
    {"<object id='4' class='Light' x='1' y='2' width='6' height='6'><ellipse/>" PROPERTIES(
         PROPERTY("color", "")) "</object>",
     {{14, 5}, 3, {1, 1, 1}, 1, 1, "object 4"}},
    {"<object name='a' type='light' width='6' height='2' rotation='90'><ellipse/>" RADIUS_9
     "</object>",
     {{9, 3}, 9, {1, 1, 1}, 1, 1, "a"}},
    {"<object name='a' gid='1' y='4' width='4' height='4'>" RADIUS_9 "</object>",
     {{12, 2}, 9, {1, 1, 1}, 1, 1, "a"}},
    {"<object name='a' gid='7' y='2'/>", {{11, 1}, 4, {1, 128 / 255.0F, 0}, 1, 1, "a"}},
    {"<object name='a' gid='7' y='2'>" RADIUS_9 "</object>",
     {{11, 1}, 9, {1, 128 / 255.0F, 0}, 1, 1, "a"}},
    {"<object name='a' gid='9' y='2'>" RADIUS_9 "</object>", {{12.5F, 1}, 9, {0, 0, 1}, 1, 1, "a"}},
    {"<object template='lamp.tx' y='2'/>", {{11, 1}, 5, {1, 1, 1}, 2, 1, "lamp"}},
    {"<object template='lamp.tj' y='2'>" RADIUS_9 "</object>",
     {{11, 1}, 9, {1, 1, 1}, 2, 1, "lamp"}},
    {"<object name='Light' type='Light' x='1' y='2' width='4' height='2'>" PROPERTIES(PROPERTY(
         "radius", "9") PROPERTY("color", "null") PROPERTY("intensity", "null")) "</object>",
     {{13, 3}, 9, {1, 1, 1}, 1, 1, "Light"}},
    {"<object name='a' template='circle.tx' x='1'/>", {{12, 1}, 1, {1, 1, 1}, 1, 1, "a"}},
};

START_TEST(an_object_is_a_light) {
    written("circle.tx",
            "<template><object type='light' width='2' height='2'><ellipse/></object></template>");
    const sconce_frame *frame = frame_at(
        map_of_objects("offsetx='10' opacity='0.5' tintcolor='#000000'", LIGHTS[_i].object), 0);
    ck_assert_uint_eq(frame->light_count, 1);
    const sconce_light *light = frame->lights;
    assert_vec2(light->position, LIGHTS[_i].light.position.x, LIGHTS[_i].light.position.y);
    assert_color(light->color, LIGHTS[_i].light.color.r, LIGHTS[_i].light.color.g,
                 LIGHTS[_i].light.color.b);
    ck_assert_float_eq(light->radius, LIGHTS[_i].light.radius);
    ck_assert_float_eq(light->intensity, LIGHTS[_i].light.intensity);
    ck_assert_float_eq(light->attenuation, LIGHTS[_i].light.attenuation);
    ck_assert_str_eq(light->name, LIGHTS[_i].light.name);
}
END_TEST

START_TEST(other_objects_are_not_lights) {
    const char *map = map_of_objects("", "<object type='spawn'><point/>" RADIUS_9 "</object>"
                                         "<object gid='9'/><object gid='7' visible='0'/>"
                                         "<object type='light'><polygon/>" RADIUS_9 "</object>"
                                         "<object type='light' gid='1'/>");
    ck_assert_uint_eq(frame_at(map, 0)->light_count, 0);
    const sconce_scene *scene = scene_at(map);
    assert_contains(sconce_scene_warning(scene, 0), "objects[3]: this has the class light");
    assert_contains(sconce_scene_warning(scene, 1), "objects[4]: this tile has the class light");
    ck_assert_ptr_null(sconce_scene_warning(scene, 2));
    ck_assert_uint_eq(frame_at(map_of_objects("visible='0'", "<object gid='7'/>"), 0)->light_count,
                      0);
}
END_TEST

START_TEST(every_placed_torch_glows_and_flickers_on_its_own) {
    const char *map = map_with(
        2, 2, "",
        text_of(
            "<tileset firstgid='5' name='walls'><tile id='3'><image source='wide.png'/>" PROPERTIES(
                PROPERTY("radius", "6") PROPERTY("flicker", "0.5")) "</tile></tileset>%s",
            csv_layer(2, 2, "offsety='1'", "1,8,8,0")));
    const sconce_frame *frame = frame_at(map, 0);
    ck_assert_uint_eq(frame->light_count, 2);
    assert_vec2(frame->lights[0].position, 3.5F, 2);
    assert_vec2(frame->lights[1].position, 1.5F, 4);
    ck_assert_str_eq(frame->lights[1].name, "walls tile 3");
    ck_assert_float_eq(frame->lights[1].radius, 6);
    ck_assert_float_ne(frame->lights[0].intensity, frame->lights[1].intensity);
    ck_assert_float_ne(frame->lights[0].intensity, frame_at(map, 1)->lights[0].intensity);
}
END_TEST

START_TEST(an_object_flickers_like_a_track_with_its_id_as_the_seed) {
    const char *map =
        map_of_objects("", "<object id='3' gid='7'>" PROPERTIES(PROPERTY(
                               "intensity", "1.5") PROPERTY("flicker", "0.2")) "</object>");
    ck_assert_float_eq(frame_at(map, 0.3F)->lights->intensity, 0x1.78ad3cp+0F);
}
END_TEST

#define ENTITY                                                                                     \
    "<object type='Light'>" PROPERTIES(PROPERTY("radius", "9") PROPERTY("flicker", "1")) "</"      \
                                                                                         "object>"

START_TEST(ldtks_entities_flicker_apart) {
    const sconce_frame *frame = frame_at(map_of_objects("", ENTITY ENTITY), 0.3F);
    ck_assert_uint_eq(frame->light_count, 2);
    ck_assert_float_ne(frame->lights[0].intensity, frame->lights[1].intensity);
}
END_TEST

START_TEST(a_null_property_in_json_is_unset) {
    const char *map = written(
        "map.tmj", "{'width': 1, 'height': 1, 'tilewidth': 2, 'tileheight': 2, 'layers': [{'type':"
                   "'objectgroup', 'objects': [{'template': 'lamp.tj', 'properties': [{'name':"
                   "'intensity', 'value': null}, {'name': 'color', 'value': null}]}]}]}");
    ck_assert_float_eq(frame_at(map, 0)->lights->intensity, 2);
}
END_TEST

#define POINT_LIGHT(name, value)                                                                   \
    "<object type='light'><point/>" PROPERTIES(PROPERTY("radius", "9") PROPERTY(name, value)       \
                                                   PROPERTY("cover", "1")) "</object>"

static const struct {
    const char *objects, *warning;
    size_t light_count;
} SLIPS[] = {
    {"<object><point/>" RADIUS_9 "</object>",
     "map.tmx: line 3: layer \"Things\": objects[0]: this has a \"radius\" but no class", 0},
    {"<object type='light '><point/>" RADIUS_9 "</object>",
     "objects[0]: this is no light, because its class has a space", 0},
    {"<object class=' Light' gid='1'/>", "its class has a space", 0},
    {"<object type='light' width='2' height='2'/>",
     "rectangle has the class light but no \"radius\"", 0},
    {POINT_LIGHT("colour", "#ff0000"),
     "objects[0].properties: \"colour\" is ignored; did you mean \"color\"?", 1},
    {POINT_LIGHT("Intesnity", "2"), "did you mean \"intensity\"?", 1},
    {POINT_LIGHT("flicker ", "1"), "did you mean \"flicker\"?", 1},
    {POINT_LIGHT("color", "255"), "objects[0].properties.color: this looks like a 0-255 colour", 1},
    {"<object template='slip.tx'/><object template='slip.tx'/>",
     "slip.tx: line 1: object.properties: \"colour\" is ignored", 2},
};

START_TEST(a_likely_slip_gets_a_warning_with_its_place) {
    written("slip.tx", "<template>" POINT_LIGHT("colour", "1") "</template>");
    const char *map = map_of_objects("", SLIPS[_i].objects);
    assert_warned(map, SLIPS[_i].warning);
    ck_assert_uint_eq(frame_at(map, 0)->light_count, SLIPS[_i].light_count);
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, tile_objects_are_drawn, 0, LENGTH(PICTURES));
    tcase_add_loop_test(tests, the_tileset_aligns_its_objects, 0, 9);
    tcase_add_test(tests, an_object_has_its_own_opacity);
    tcase_add_loop_test(tests, an_object_is_a_light, 0, LENGTH(LIGHTS));
    tcase_add_test(tests, other_objects_are_not_lights);
    tcase_add_test(tests, every_placed_torch_glows_and_flickers_on_its_own);
    tcase_add_test(tests, an_object_flickers_like_a_track_with_its_id_as_the_seed);
    tcase_add_test(tests, ldtks_entities_flicker_apart);
    tcase_add_test(tests, a_null_property_in_json_is_unset);
    tcase_add_loop_test(tests, a_likely_slip_gets_a_warning_with_its_place, 0, LENGTH(SLIPS));
}
