/* What a map gains by opting in: shaped lights, normal maps and occluders. */
#include "scene/scenes.h"

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define OPT_IN PROPERTIES(PROPERTY("sconce_lighting", "true"))
#define OBJECTS(list) "<objectgroup>" list "</objectgroup>"
#define LAMP(name, value)                                                                          \
    OBJECTS("<object type='light'><point/>" PROPERTIES(PROPERTY("radius", "1")                     \
                                                           PROPERTY(name, value)) "</object>")
#define BOX(attributes, inside) "<object width='1' height='1' " attributes ">" inside "</object>"
#define TILES(inside)                                                                              \
    "<tileset firstgid='5' tilewidth='2' tileheight='2'><image source='sheet.png'/>" inside        \
    "</tileset>"
#define CELL(attributes, inside, value)                                                            \
    "<layer width='1' height='1' " attributes ">" inside "<data encoding='csv'>" value             \
    "</data></layer>"
#define WEDGE                                                                                      \
    TILES("<tile id='0'>" OBJECTS("<object><polyline points='0,0.5 0.25,2'/></object>") "</tile>")

static const char *opted_in(const char *contents) {
    return map_with(1, 1, "", text_of(OPT_IN "%s", contents));
}

static const char *const FORMS[] = {"shaded.tmx", "shaded.tmj"};

START_TEST(a_light_has_every_property) {
    const sconce_light *light = frame_at(FORMS[_i], 0)->lights;
    ck_assert_str_eq(light->falloff, "1.0 - d");
    ck_assert(light->image->width == 3 && light->filter == SCONCE_FILTER_NEAREST);
    assert_rect(light->source, 1, 0, 2, 2);
    ck_assert_float_eq(light->rotation, 30); /* its own and its object's */
    assert_vec2(light->stretch, 2, 0.5F);
    ck_assert(light->has_cone && light->cone.inner == 30 && light->cone.outer == 60);
    ck_assert(light->height == 3 && light->shadow == 1 && light->source_radius == 0.5F);
    ck_assert_ptr_null(sconce_scene_warning(scene_at(FORMS[_i]), 0));
}
END_TEST

START_TEST(cells_and_objects_give_occluders_and_normals) {
    const sconce_frame *frame = frame_at(FORMS[_i], 0);
    const sconce_occluder *all = frame->occluders;
    ck_assert(frame->draws_normals && frame->quads[0].normals);
    ck_assert_uint_eq(frame->occluder_count, 5);
    assert_contains(outlines(frame), "2.5,0 3.5,0 2.5,0.25; 4,2 6,2 6,4 4,4; 0,0 0,3; 2,0.5 ");
    assert_contains(outlines(frame), "; 1,-2 3,-2 1,-1.75");
    ck_assert_str_eq(all[0].name, "Floor cell (1, 0)");
    ck_assert(all[0].faces == SCONCE_FACES_BOTH && all[1].faces == SCONCE_FACES_BACK);
    ck_assert_str_eq(all[2].name, "fence");
    ck_assert_int_eq(all[2].shape, SCONCE_SHAPE_LINE);
    assert_vec2(all[2].position, 7, 0);
    ck_assert_str_eq(all[3].name, "object 2");
    ck_assert(all[3].point_count == 32 && all[3].rotation == 90);
    for (size_t i = 0; i < 32; i++) {
        const float x = all[3].points[i].x - 1, y = 2 * all[3].points[i].y - 1;
        ck_assert_float_eq_tol(x * x + y * y, 1, 1e-6F);
    }
    assert_vec2(all[4].position, 0, 4);
}
END_TEST

START_TEST(none_of_it_counts_without_the_property) {
    run_expecting(0, text_of("sed s/sconce_lighting/other/ %s > plain; rm wide.png", FORMS[_i]));
    const sconce_frame *frame = frame_at("plain", 0);
    const sconce_light *light = frame->lights;
    ck_assert(!frame->occluder_count && !sconce_frame_has_normals(frame));
    ck_assert(!light->falloff && !light->image && !light->has_cone && light->rotation == 0);
    ck_assert_ptr_null(sconce_scene_warning(scene_at("plain"), 0));
}
END_TEST

static const struct {
    const char *contents, *outlines;
} SHAPES[] = {
    {WEDGE CELL("", "", "5"), "0,0.5 0.25,2"},
    {WEDGE CELL("", "", "2147483653"), "2,0.5 1.75,2"},
    {WEDGE CELL("", "", "1073741829"), "0,1.5 0.25,0"},
    {WEDGE CELL("", "", "536870917"), "0.5,0 2,0.25"},
    {WEDGE CELL("", "", "2684354565"), "1.5,0 0,0.25"},
    {WEDGE CELL("offsetx='1' class='Occluder'", "", "5"), "1,0.5 1.25,2"},
    {WEDGE CELL("visible='0'", "", "5"), ""},
    {WEDGE CELL("", PROPERTIES(PROPERTY("occluder", "false")), "5"), ""},
    {WEDGE OBJECTS("<object gid='2147483653' width='4' height='2'/>"), "4,-1.5 3.5,0"},
    {CELL("", "", "1"), ""},
    {CELL("", PROPERTIES(PROPERTY("occluder", "true")), "1"), "0,0 2,0 2,2 0,2"},
    {"<group class='occluder'>" CELL("", "", "1") "</group>", "0,0 2,0 2,2 0,2"},
    {TILES("<tile id='0' type='occluder'/>") CELL("", "", "5"), "0,0 2,0 2,2 0,2"},
    {TILES("<tile id='0'>" PROPERTIES(PROPERTY("occluder", "false")) "</tile>")
         CELL("class='occluder'", "", "5"),
     ""},
    {TILES("<tile id='0'>" OBJECTS(BOX("x='2' rotation='90'", "") BOX("visible='0'", "")) "</tile>")
         CELL("", "", "5"),
     "2,0 2,1 1,1 1,0"},
    {OBJECTS(BOX("", "")), ""},
    {OBJECTS(BOX("class='occluder'", "")), "0,0 1,0 1,1 0,1"},
    {OBJECTS(BOX("class='occluder' visible='0'", "")), ""},
    {OBJECTS("<object class='occluder'><polygon points='0,0 1,1'/></object>"), "0,0 1,1"},
    {OBJECTS("<object class='occluder' gid='1'/>"), "0,-2 2,-2 2,0 0,0"},
    {"<objectgroup class='occluder'>" BOX("", "") BOX("", "<text/>") BOX("", "<point/>")
         BOX("", PROPERTIES(PROPERTY("occluder", "false"))) "</objectgroup>",
     "0,0 1,0 1,1 0,1"},
};

START_TEST(each_way_to_cast_a_shadow_gives_its_outline) {
    ck_assert_str_eq(outlines(frame_at(opted_in(SHAPES[_i].contents), 0)), SHAPES[_i].outlines);
}
END_TEST

START_TEST(a_capsule_has_straight_sides) {
    const char *found = outlines(frame_at(
        opted_in(OBJECTS("<object class='occluder' width='6' height='2'><capsule/></object>")), 0));
    assert_contains(found, " 5,2 1,2 ");
    assert_contains(found, " 1,0 5,0 ");
}
END_TEST

START_TEST(faces_go_by_the_object_then_the_tile_then_the_layer) {
#define FACES(value) PROPERTIES(PROPERTY("faces", value))
    write_text("box.tx",
               "<template>" BOX("name='box' type='occluder'", FACES("front")) "</template>");
    const sconce_frame *frame = frame_at(
        opted_in(
            TILES("<tile id='0' type='occluder'>" FACES("front") "</tile>") "<objectgroup>" FACES(
                "back") "<object gid='5'/><object gid='5'>" FACES("both") "</object>" BOX("type='"
                                                                                          "occluder"
                                                                                          "'",
                                                                                          "") "<obj"
                                                                                              "ect "
                                                                                              "temp"
                                                                                              "late"
                                                                                              "='"
                                                                                              "box."
                                                                                              "tx'/"
                                                                                              "></"
                                                                                              "obje"
                                                                                              "ctgr"
                                                                                              "oup"
                                                                                              ">"),
        0);
    const char *found = "";
    for (size_t i = 0; i < frame->occluder_count; i++)
        found = text_of("%s %s", found, sconce_faces_name(frame->occluders[i].faces));
    ck_assert_str_eq(found, " front both back front");
    ck_assert_str_eq(frame->occluders[3].name, "box");
}
END_TEST

START_TEST(a_tiles_light_turns_with_it_and_reaches_as_far_as_its_stretch) {
    const sconce_frame *frame =
        frame_at(opted_in(TILES("<tile id='0'>" PROPERTIES(PROPERTY("radius", "2") PROPERTY(
                     "rotation", "10") PROPERTY("stretch", "50, 1")) "</tile>")
                              CELL("offsetx='90'", "", "2147483653") CELL("", "", "536870917")
                                  OBJECTS("<object gid='1073741829' rotation='40'/>")),
                 0);
    ck_assert_uint_eq(frame->light_count, 3);
    ck_assert(frame->lights[0].rotation == 170 && frame->lights[1].rotation == 80 &&
              frame->lights[2].rotation == 30);
}
END_TEST

START_TEST(an_ellipse_is_a_stretched_light) {
    const sconce_light *light =
        frame_at(opted_in(OBJECTS("<object type='light' width='8' height='2'><ellipse/></object>")),
                 0)
            ->lights;
    ck_assert_float_eq(light->radius, 4);
    assert_vec2(light->stretch, 1, 0.25F);
}
END_TEST

START_TEST(image_layers_and_collections_have_normals) {
#define MAPPED "<image source='wide.png'/>" PROPERTIES(PROPERTY("normals", "wide.png"))
    const sconce_frame *frame =
        frame_at(opted_in("<tileset firstgid='5'><tile id='0'>" MAPPED
                          "</tile></tileset><imagelayer>" MAPPED "</imagelayer>" CELL("", "", "5")),
                 0);
    ck_assert(frame->quad_count == 2 && frame->quads[0].normals && frame->quads[1].normals);
}
END_TEST

START_TEST(a_shared_tileset_follows_each_map) {
    written("shared.tsx", WEDGE);
#define SHARING                                                                                    \
    "<map tilewidth='2' tileheight='2'>%s<tileset firstgid='1' source='shared.tsx'/>" CELL(        \
        "", "", "1") "</map>"
    written("in.tmx", text_of(SHARING, OPT_IN));
    written("out.tmx", text_of(SHARING, ""));
    const char *path = scene_with(
        "'y_up': true, 'diffuse': [{'type': 'tiled', 'map': 'out.tmx'}, {'type': 'tiled', 'map': "
        "'in.tmx', 'position': [1, 1]}, {'type': 'tiled', 'map': 'out.tmx'}]");
    ck_assert_str_eq(outlines(frame_at(path, 0)), "1,-0.5 1.25,1");
}
END_TEST

START_TEST(images_are_listed_even_if_they_are_not_drawn) {
    const char *map = opted_in(TILES(PROPERTIES(PROPERTY("normals", "spaced.png"))) OBJECTS(
        "<object visible='0'>" PROPERTIES(PROPERTY("image", "wide.png")) "</object>"));
    ck_assert(lists_file(map, "spaced.png") && lists_file(map, "wide.png"));
}
END_TEST

static const struct {
    const char *contents, *message;
} REFUSED[] = {
    {LAMP("falloff", "1 +"), "line 3: layers[0].objects[0].properties.falloff: column 4"},
    {LAMP("cone", "60, 30"), "properties.cone: expected the inner angle first"},
    {LAMP("cone", "wide"), "properties.cone: expected one number, or two"},
    {LAMP("stretch", "0"), "properties.stretch[0]: expected a number above 0"},
    {LAMP("source", "1 2 3"), "properties.source: expected four numbers"},
    {LAMP("shadow", "2"), "properties.shadow: expected a number from 0 to 1"},
    {TILES(PROPERTIES(PROPERTY("normals", "wide.png"))) CELL("", "", "5"),
     "normals: expected the size of its image, 4x4, got 3x2"},
    {CELL("", PROPERTIES(PROPERTY("faces", "up")), "1"), "properties.faces: expected \"both\""},
    {OBJECTS(BOX("type='occluder'", "<polygon points='0,0 1 2,2'/>")),
     "polygon: expected points such as"},
    {OBJECTS(BOX("type='occluder'", "<polygon points='0,0 nan,2'/>")),
     "polygon: expected points such as"},
};

START_TEST(a_mistake_is_placed_and_explained) {
    assert_refused(opted_in(REFUSED[_i].contents), SCONCE_ERROR_INPUT, REFUSED[_i].message);
}
END_TEST

START_TEST(a_likely_slip_gets_a_warning) {
    assert_warned(map_with(1, 1, "", PROPERTIES(PROPERTY("sconce-lighting", "true"))),
                  "did you mean \"sconce_lighting\"?");
    assert_warned(map_with(1, 1, "", PROPERTIES(PROPERTY("sconce_lighting", "yes"))),
                  "neither true nor false");
    assert_warned(opted_in(LAMP("shadows", "1")), "did you mean \"shadow\"?");
    assert_warned(opted_in(OBJECTS(BOX("type='occluder'", "<point/>"))), "has no outline");
}
END_TEST

START_TEST(a_template_cannot_multiply_points_past_their_limit) {
    write_text("long.tx", repeated("<template><object type='occluder'><polyline points='", "0,0 ",
                                   100000, "'/></object></template>"));
    assert_refused(
        opted_in(repeated("<objectgroup>", "<object template='long.tx'/>", 41, "</objectgroup>")),
        SCONCE_ERROR_LIMIT, "occluder point limit of 4000000");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_loop_test(tests, a_light_has_every_property, 0, LENGTH(FORMS));
    tcase_add_loop_test(tests, cells_and_objects_give_occluders_and_normals, 0, LENGTH(FORMS));
    tcase_add_loop_test(tests, none_of_it_counts_without_the_property, 0, LENGTH(FORMS));
    tcase_add_loop_test(tests, each_way_to_cast_a_shadow_gives_its_outline, 0, LENGTH(SHAPES));
    tcase_add_test(tests, a_capsule_has_straight_sides);
    tcase_add_test(tests, faces_go_by_the_object_then_the_tile_then_the_layer);
    tcase_add_test(tests, a_tiles_light_turns_with_it_and_reaches_as_far_as_its_stretch);
    tcase_add_test(tests, an_ellipse_is_a_stretched_light);
    tcase_add_test(tests, image_layers_and_collections_have_normals);
    tcase_add_test(tests, a_shared_tileset_follows_each_map);
    tcase_add_test(tests, images_are_listed_even_if_they_are_not_drawn);
    tcase_add_loop_test(tests, a_mistake_is_placed_and_explained, 0, LENGTH(REFUSED));
    tcase_add_test(tests, a_likely_slip_gets_a_warning);
    tcase_add_test(tests, a_template_cannot_multiply_points_past_their_limit);
}
