/* Layers, blends and suns, as scene files give them. */
#include "scene/mistakes.h"
#include "scene/scenes.h"

#define LAYER(name, keys) "{'name': '" name "', 'diffuse': 'art.png'" keys "}"

static const char *scene_with_art(const char *keys) {
    save("art.png", new_image(4, 2, 0x808080ff));
    return scene_with(keys);
}

START_TEST(a_layers_ambient_has_the_default_of_its_kind) {
    const char *scene =
        scene_with_art("'ambient': {'keys': [[0, [0, 0, 0]], [2, [1, 0.5, 0]]]}, 'layers': [" LAYER(
            "plain", "") ", "                                       //
                       LAYER("own", ", 'ambient': [0, 0, 2]") ", "  //
                       LAYER("secret", ", 'light_only': true") ", " //
                       LAYER("gloss", ", 'shininess': 0.5") "]");
    const sconce_layer *layers = frame_at(scene, 1)->layers;
    assert_color(layers[0].ambient, 0.5F, 0.25F, 0);
    assert_color(layers[1].ambient, 0, 0, 2);
    assert_color(layers[2].ambient, 1, 1, 1);
    assert_color(layers[3].ambient, 0, 0, 0);
    ck_assert(layers[2].light_only && layers[3].specular && !layers[2].specular);
    ck_assert_str_eq(rejected_by_schema(scene), "");
}
END_TEST

static const struct {
    const char *names;
    uint32_t skipped;
} REACHES[] = {{"'meta': 0", 0},
               {"'layers': []", 7},
               {"'layers': ['main']", 6},
               {"'layers': ['b', 'main']", 2},
               {"'layers': ['a', 'b', 'main']", 0}};

START_TEST(a_light_skips_the_layers_that_it_does_not_name) {
    const char *keys = text_of("'layers': [" LAYER("a", "") ", " LAYER("b", "") "], " LIGHT("%s"),
                               REACHES[_i].names);
    ck_assert_uint_eq(frame_at(scene_with_art(keys), 0)->lights->skipped_layers,
                      REACHES[_i].skipped);
}
END_TEST

static const mistake MISTAKES[] = {
    {"'layers': [" LAYER("a", "") ", " LAYER("a", "") "]",
     "layers[1].name: expected a name that no"},
    {"'layers': [" LAYER("main", "") "]", "layers[0].name: expected a name that no other"},
    {"'layers': [{'name': 'a', 'diffuse': 'sheet.png'}]",
     "layers[0].diffuse: expected the size of the frame, 4x2, got 4x4"},
    {"'buffers': {'emissive': 'sheet.png'}", "buffers.emissive: expected the size of the frame"},
    {LIGHT("'layers': ['hud']"), "lights[0].layers[0]: expected \"main\", got \"hud\""},
    {LIGHT("'layers': ['main', 'main']"), "lights[0].layers[1]: expected a layer that is not yet"},
    {LIGHT("'layers': 'main'"), "lights[0].layers: expected a list"},
    {"'light_buffer': {'dither': true}, " LIGHT("'blend': 'mix'"),
     "lights[0].blend: expected \"add\", since the light buffer is dithered"},
    {LIGHT("'direction': [1, 0]"), "lights[0].position: a light with a \"direction\" is a sun"},
    {"'lights': [{'direction': [0, 0]}]", "lights[0].direction: [0, 0] is no direction"},
    {LIGHT("'edge': 'clear'"), "lights[0].edge: this needs the light to have an \"image\""},
    {"'gamma': 2.2", "gamma: this needs \"linear_light\": true"},
    {"'verify': {'calibration': [{'level': 1, 'picture': 'art.png'}, {'level': 1, 'picture': "
     "'art.png'}]}",
     "verify.calibration[1].level: expected a higher level"},
};

START_TEST(a_mistake_is_refused_with_its_key) {
    assert_refused(scene_with_art(MISTAKES[_i].keys), SCONCE_ERROR_INPUT, MISTAKES[_i].message);
}
END_TEST

START_TEST(the_layer_limit_counts_main) {
    const char *layers = LAYER("0", "");
    for (int32_t i = 1; i < SCONCE_MAX_LAYERS - 1; i++)
        layers = text_of("%s, " LAYER("%d", ""), layers, i);
    const char *full = text_of("'layers': [%s], " LIGHT("'layers': ['30']"), layers);
    ck_assert_uint_eq(frame_at(scene_with_art(full), 0)->lights->skipped_layers, 0x7fffffff);
    assert_refused(scene_with(text_of("'layers': [%s, " LAYER("more", "") "]", layers)),
                   SCONCE_ERROR_LIMIT, "layers: 32 and main are past the layer limit of 32");
}
END_TEST

START_TEST(y_up_turns_a_direction_and_a_matrix_over) {
    const sconce_light *lights =
        frame_at(scene_with("'y_up': true, 'lights': [{'direction': [1, 2]}, {'position': [0, 0], "
                            "'radius': 1, 'matrix': [1, 2, 3, 4], 'offset': [5, 6]}]"),
                 0)
            ->lights;
    assert_vec2(lights[0].direction, 1, -2);
    assert_vec2(lights[1].matrix.x_axis, 1, -2);
    assert_vec2(lights[1].matrix.y_axis, -3, 4);
    assert_vec2(lights[1].offset, 5, -6);
}
END_TEST

/* A frame holds only the solid cells that can shade it. These lights are shaded by one that lies
 * far outside the view, at (-40, -40), or are not. */
static const struct {
    const char *light;
    size_t cells;
} FAR_WALLS[] = {
    {"'direction': [1, 1]", 1},
    {"'direction': [-1, -1]", 0},
    {"'direction': [-1, -1], 'rotation': 180", 1},
    {"'direction': [1, 1], 'shadow_length': 60", 1},
    {"'direction': [1, 1], 'shadow_length': 20", 0},
    {"'direction': [1, 0]", 0},
    {"'direction': [1, 0], 'source_radius': 45", 1},
    {"'position': [-80, -80], 'radius': 10", 0},
    {"'position': [-80, -80], 'radius': 10, 'offset': [80, 80]", 1},
    {"'position': [-80, -80], 'radius': 10, 'matrix': [9, 9, -1, 1]", 1},
};

START_TEST(a_frame_holds_the_far_walls_that_shade_it) {
    const char *keys = text_of("'lights': [{'shadow': 1, %s}], " TILEMAP(
                                   "'tile_size': [2, 2], 'position': [-40, -40], 'rows': [[1]], "
                                   "'occluder': {'tiles': [1]}"),
                               FAR_WALLS[_i].light);
    ck_assert_uint_eq(frame_at(scene_with(keys), 0)->occluder_count, FAR_WALLS[_i].cells);
}
END_TEST

#ifdef SCONCE_HAS_TILED
static const char *map_with_light(bool opts_in, const char *attributes, const char *properties) {
    return map_with(1, 1, "",
                    text_of("<properties><property name='sconce_lighting' value='%d'/></properties>"
                            "<objectgroup><object type='light' x='1' y='1' %s><point/>"
                            "<properties>%s</properties></object></objectgroup>",
                            opts_in, attributes, properties));
}

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

START_TEST(a_point_with_a_direction_is_a_sun) {
    const char *sun = PROPERTY("direction", "2, 1") PROPERTY("blend", "subtract")
        PROPERTY("opacity", "0.5") PROPERTY("shadow_length", "30");
    const sconce_light *light = frame_at(map_with_light(true, "rotation='10'", sun), 0)->lights;
    assert_vec2(light->direction, 2, 1);
    ck_assert(light->blend == SCONCE_BLEND_SUBTRACT && light->opacity == 0.5F);
    ck_assert(light->rotation == 10 && light->shadow_length == 30);
    const char *scene =
        scene_with("'y_up': true, 'diffuse': [{'type': 'tiled', 'map': 'map.tmx'}]");
    assert_vec2(frame_at(scene, 0)->lights->direction, 2, 1);
    assert_refused(map_with_light(false, "", sun), SCONCE_ERROR_INPUT, "for a sun, give the map");
    assert_refused(map_with_light(true, "", PROPERTY("direction", "north")), SCONCE_ERROR_INPUT,
                   "expected two numbers that are not both 0");
}
END_TEST

START_TEST(a_rectangle_with_a_direction_is_a_sun) {
    const char *map =
        map_with(1, 1, "",
                 "<properties><property name='sconce_lighting' value='1'/></properties>"
                 "<objectgroup><object type='Light' width='16' height='16'><properties>" PROPERTY(
                     "direction", "2, 1") "</properties></object></objectgroup>");
    const sconce_frame *frame = frame_at(map, 0);
    ck_assert_uint_eq(frame->light_count, 1);
    assert_vec2(frame->lights->direction, 2, 1);
}
END_TEST

START_TEST(the_direction_of_a_light_with_a_radius_is_the_maps_own) {
    const char *lamp = PROPERTY("radius", "5") PROPERTY("direction", "north");
    assert_vec2(frame_at(map_with_light(true, "", lamp), 0)->lights->direction, 0, 0);
}
END_TEST
#endif

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, a_layers_ambient_has_the_default_of_its_kind);
    tcase_add_loop_test(tests, a_light_skips_the_layers_that_it_does_not_name, 0, LENGTH(REACHES));
    tcase_add_loop_test(tests, a_mistake_is_refused_with_its_key, 0, LENGTH(MISTAKES));
    tcase_add_test(tests, the_layer_limit_counts_main);
    tcase_add_test(tests, y_up_turns_a_direction_and_a_matrix_over);
    tcase_add_loop_test(tests, a_frame_holds_the_far_walls_that_shade_it, 0, LENGTH(FAR_WALLS));
#ifdef SCONCE_HAS_TILED
    tcase_add_test(tests, a_point_with_a_direction_is_a_sun);
    tcase_add_test(tests, a_rectangle_with_a_direction_is_a_sun);
    tcase_add_test(tests, the_direction_of_a_light_with_a_radius_is_the_maps_own);
#endif
}
