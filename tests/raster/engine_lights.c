/* Values worked out from docs/reference/lights.md and shadows.md, for what engines' lights have: a
 * matrix, a picture's edge, a direction, blurred and coloured shadows, and highlights. */
#include "raster/lone_light.h"

#include <math.h>

static sconce_occluder wall;

static void set_up(void) {
    set_up_in_square(48);
}

static void set_up_sun(float x, float y) {
    set_up();
    light.radius = 0;
    light.direction = (sconce_vec2){x, y};
}

/* An upright line, from y = 10.5 down to 30.5. */
static void put_wall_at(float x) {
    static const sconce_vec2 ends[] = {{0, 10.5F}, {0, 30.5F}};
    wall =
        (sconce_occluder){SCONCE_SHAPE_LINE, .points = ends, .point_count = 2, .position = {x, 0}};
    frame.occluders = &wall;
    frame.occluder_count = 1;
    light.shadow = 1;
}

/* A picture is looked up a nudge away, which this allows for. */
#define assert_share(x, y, expected) ck_assert_double_eq_tol(share_at(x, y, 0), expected, 1e-5)

START_TEST(a_matrix_comes_before_the_stretch_and_the_rotation) {
    set_up();
    light.matrix = (sconce_matrix){{1, 0}, {2, -1}};
    assert_share(10 + 3 + 8, 10 - 4, 0.5); /* u = (0.3, 0.4) */
    light.stretch = (sconce_vec2){2, 1};
    assert_share(10 + 22, 10 - 4, 0.5);
    light.rotation = 90;
    assert_share(10 + 4, 10 + 22, 0.5);
    light.offset = (sconce_vec2){5, 0};
    assert_share(10 + 4, 10 + 27, 0.5);
}
END_TEST

START_TEST(a_matrix_with_no_area_is_off) {
    set_up();
    light.matrix = (sconce_matrix){{1, 2}, {2, 4}};
    assert_share(10, 10, 0);
    light.matrix = (sconce_matrix){{0, 0}, {0, 0}}; /* in C this is the default */
    assert_share(10, 10, 1);
}
END_TEST

START_TEST(an_offset_moves_neither_the_shadows_nor_n_dot_l) {
    set_up();
    light.offset = (sconce_vec2){12, 0};
    light.height = 5;
    assert_share(22, 10, 5.0 / 13);
    put_wall_at(16);
    assert_share(22, 11, 0);
}
END_TEST

/* Three texels in a row: white, a grey of 0.4 with an alpha of 0.2, and black. The middle one is
 * stretched over the light, so 8 pixels from its centre a filter takes 0.4 of what lies beside. */
START_TEST(a_pictures_edge_is_what_a_filter_finds_beside_it) {
    set_up();
    uint8_t texels[] = {255, 255, 255, 255, 102, 102, 102, 51, 0, 0, 0, 255};
    light.image = &(sconce_image){texels, 3, 1, sizeof texels};
    light.source = (sconce_rect){1, 0, 1, 1};
    assert_share(2, 10, 0.4 * 0.2);
    light.edge = SCONCE_EDGE_ATLAS;
    assert_share(2, 10, (0.6 * 0.4 + 0.4) * (0.6 * 0.2 + 0.4));
    assert_share(18, 2, (0.6 * 0.4) * (0.6 * 0.2 + 0.4)); /* the image has nothing above */
    light.edge = SCONCE_EDGE_CLEAR;
    assert_share(2, 10, (0.6 * 0.4) * (0.6 * 0.2));
    assert_share(18, 2, (0.36 * 0.4) * (0.36 * 0.2));
    assert_share(21, 10, 0);
    light.premultiplied = true;
    assert_share(2, 10, 0.6 * 0.4);
    light.filter = SCONCE_FILTER_NEAREST;
    assert_share(2, 10, 0.4);
}
END_TEST

START_TEST(a_matrix_mirrors_a_picture) {
    set_up();
    uint8_t texels[] = {255, 255, 255, 255, 51, 51, 51, 255};
    light.image = &(sconce_image){texels, 2, 1, sizeof texels};
    light.matrix = (sconce_matrix){{-1, 0}, {0, 1}};
    assert_share(2, 10, 0.2);
    assert_share(18, 10, 1);
}
END_TEST

START_TEST(a_sun_is_the_same_everywhere_whatever_the_zoom) {
    set_up_sun(30, 0);
    assert_share(0, 0, 1);
    frame.camera.zoom = 7;
    light.height = 0.75F;
    assert_share(47, 47, 0.6);
    const sconce_image facing_left = new_image(48, 48, 0x008080ff);
    frame.normals = &facing_left;
    const double length = sqrt(127.5 * 127.5 + 0.5);
    assert_share(5, 40, (0.8 * 127.5 + 0.6 * 0.5) / length);
    frame.camera.rotation = 180;
    assert_share(5, 40, 0);
    light.rotation = 180;
    assert_share(5, 40, (0.8 * 127.5 + 0.6 * 0.5) / length);
}
END_TEST

START_TEST(a_suns_shadow_is_parallel_and_ends_at_its_length) {
    set_up_sun(4, 3);
    put_wall_at(4.25F);
    /* 16.25 to the right of the wall, its shadow has moved down by 12.1875, and is 20.3125 long. */
    assert_share(20, 22, 1);
    assert_share(20, 23, 0);
    assert_share(20, 42, 0);
    assert_share(20, 43, 1);
    assert_share(3, 20, 1);
    light.shadow_length = 20.32F;
    assert_share(20, 30, 0);
    light.shadow_length = 20.31F;
    assert_share(20, 30, 1);

    set_up_sun(1, 0);
    put_wall_at(-1e6F);
    assert_share(47, 20, 0);
    assert_share(47, 31, 1);
}
END_TEST

/* In each, the rays pass the wall's upper end over a width of 8, of which 6 are hidden. */
START_TEST(a_penumbra_has_its_width) {
    const float quarter = (float)(2 * atan(0.25) * 180 / acos(-1));
    set_up_sun(1, 0);
    put_wall_at(4.5F);
    light.source_radius = 4;
    assert_share(6, 12, 0.25);
    assert_share(40, 12, 0.25);
    light.source_radius = 0;
    light.shadow_blur = quarter;
    assert_share(20, 12, 0.25);
    assert_share(12, 12, 0);
    light.source_radius = 2;
    assert_share(12, 12, 0.25);

    set_up();
    light.position = (sconce_vec2){0.5F, 12.5F};
    light.radius = 100;
    light.falloff = "1";
    light.shadow_blur = quarter;
    put_wall_at(16.5F);
    assert_share(20, 12, 0.25);
    assert_share(40, 12, 0.25);
}
END_TEST

START_TEST(a_shadows_color_has_the_falloff_but_no_intensity_and_no_n_dot_l) {
    set_up();
    put_wall_at(12);
    light.color = (sconce_color){1, 0, 1};
    light.intensity = 3;
    light.height = 12;
    light.opacity = 0.5F;
    light.shadow = 0.75F;
    light.shadow_color = (sconce_color){0.5F, 2, 0};
    light.shadow_opacity = 0.25F;
    const double lit = 0.5 * 3 * 0.5 * 12 / 13, shade = 0.5 * 0.5 * 0.75 * 0.25;
    assert_share(14, 13, lit / 4 + 0.5 * shade);
    ck_assert_double_eq_tol(share_at(14, 13, 1), 2 * shade, 1e-9);
    ck_assert_double_eq_tol(share_at(14, 13, 2), lit / 4, 1e-9);
    assert_share(6, 13, lit);
    ck_assert_double_eq(share_at(6, 13, 1), 0);
    frame.occluder_count = 0;
    assert_share(14, 13, lit);
}
END_TEST

/* Main is black, so the picture is the specular layer's light alone. */
START_TEST(a_highlight_takes_the_place_of_n_dot_l) {
    set_up_sun(1, 0);
    const sconce_image white = new_image(48, 48, 0xffffffff), map = new_image(48, 48, 0x440000ff);
    sconce_layer shiny = {"shiny", &white, .specular = true, .shininess = 0.2F};
    frame.background = (sconce_color){0, 0, 0};
    frame.layers = &shiny;
    frame.layer_count = 1;
    light.intensity = 4;
    light.height = 0.75F;
    /* N.L is 0.6, and N.H squared is 0.8. The exponent is 4: 4 * 0.64 * 12 / (8 pi) / 2.4. */
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_FINAL), 9, 9), 0x010101 * 130);
    shiny.shininess_map = &map; /* 4 / 15, so the exponent is 8: 4 * 0.4096 * 16 / (8 pi) / 2.4 */
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_FINAL), 9, 9), 0x010101 * 111);
    light.height = 0; /* it grazes: 4 / 16 * 16 / (8 pi) / 0.75 */
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_FINAL), 9, 9), 0x010101 * 54);
    const sconce_image none = new_image(48, 48, 0x000000ff);
    frame.normals = &none;
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_FINAL), 9, 9), 0);
}
END_TEST

/* No light has a height, so only the specular layer asks for the quad's normals. */
START_TEST(a_grazing_highlight_reads_the_normals_that_quads_draw) {
    set_up_sun(1, 0);
    const sconce_image white = new_image(48, 48, 0xffffffff), black = new_image(48, 48, 0x000000ff),
                       facing_left = new_image(48, 48, 0x2580daff);
    const sconce_layer shiny = {"shiny", &white, .specular = true, .shininess = 0.2F};
    sconce_quad quad = sconce_quad_default(&black);
    quad.normals = &facing_left;
    frame.layers = &shiny;
    frame.layer_count = 1;
    frame.quads = &quad;
    frame.quad_count = 1;
    const sconce_image by_quad = rendered(&frame, SCONCE_STAGE_FINAL);
    frame.normals = &facing_left;
    assert_same_pixels(rendered(&frame, SCONCE_STAGE_FINAL), by_quad, "the quad's map");
}
END_TEST

#define ASSERT_REFUSED_WITH(change, words)                                                         \
    do {                                                                                           \
        const sconce_light before = light;                                                         \
        sconce_error error;                                                                        \
        (change);                                                                                  \
        ck_assert(!sconce_frame_check(&frame, NULL, &error));                                      \
        assert_contains(error.message, "lights[0]." words);                                        \
        light = before;                                                                            \
    } while (0)

START_TEST(senseless_keys_are_named) {
    const sconce_image white = new_image(2, 2, 0xffffffff);
    set_up_sun(1, 0);
    ASSERT_REFUSED_WITH(light.radius = 5, "radius: a light with a direction is a sun");
    ASSERT_REFUSED_WITH(light.falloff = "d", "falloff: a light with a direction");
    ASSERT_REFUSED_WITH(light.image = &white, "image: a light with a direction");
    ASSERT_REFUSED_WITH(light.has_cone = true, "cone: a light with a direction");
    ASSERT_REFUSED_WITH(light.stretch.y = 2, "stretch: a light with a direction");
    ASSERT_REFUSED_WITH(light.matrix.x_axis.y = 1, "matrix: a light with a direction");
    ASSERT_REFUSED_WITH(light.offset.x = 1, "offset: a light with a direction");
    set_up();
    ASSERT_REFUSED_WITH(light.shadow_length = 5, "shadow_length: only a sun has one");
    ASSERT_REFUSED_WITH(light.matrix.x_axis.x = 2e5F, "radius times matrix: 2000000 is past");
    light.image = &white;
    ASSERT_REFUSED_WITH(light.edge = (sconce_edge)3, "edge: expected a SCONCE_EDGE_ value");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_matrix_comes_before_the_stretch_and_the_rotation);
    tcase_add_test(tests, a_matrix_with_no_area_is_off);
    tcase_add_test(tests, an_offset_moves_neither_the_shadows_nor_n_dot_l);
    tcase_add_test(tests, a_pictures_edge_is_what_a_filter_finds_beside_it);
    tcase_add_test(tests, a_matrix_mirrors_a_picture);
    tcase_add_test(tests, a_sun_is_the_same_everywhere_whatever_the_zoom);
    tcase_add_test(tests, a_suns_shadow_is_parallel_and_ends_at_its_length);
    tcase_add_test(tests, a_penumbra_has_its_width);
    tcase_add_test(tests, a_shadows_color_has_the_falloff_but_no_intensity_and_no_n_dot_l);
    tcase_add_test(tests, a_highlight_takes_the_place_of_n_dot_l);
    tcase_add_test(tests, a_grazing_highlight_reads_the_normals_that_quads_draw);
    tcase_add_test(tests, senseless_keys_are_named);
}
