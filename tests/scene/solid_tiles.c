/* A tilemap's solid cells become occluders: all that can shade the view, and few others. */
#include "scene/mistakes.h"
#include "scene/scenes.h"
#include "scene/track.h"

START_TEST(a_solid_cell_is_a_named_square_whatever_its_flags) {
    const sconce_frame *frame = frame_at("shaded.json", 0);
    assert_contains(outlines(frame), "; 2,0 4,0 4,2 2,2; 2,2 0,2 0,4 2,4");
    ck_assert_str_eq(frame->occluders[3].name, "diffuse[0] cell (1, 0)");
    ck_assert_str_eq(frame->occluders[4].name, "diffuse[0] cell (0, 1)");
    ck_assert_int_eq(frame->occluders[4].faces, SCONCE_FACES_BACK);
}
END_TEST

START_TEST(neighbours_share_their_rounded_corners) {
    const sconce_frame *frame =
        frame_at(scene_with(TILEMAP("'tile_size': [1, 1], 'rows': [[1, 1, 1]], 'position': [0.1, "
                                    "0], 'occluder': {'tiles': [1, 1]}")),
                 0);
    ck_assert_uint_eq(frame->occluder_count, 3);
    for (int32_t i = 1; i < 3; i++) {
        ck_assert_float_eq(frame->occluders[i - 1].points[1].x, (float)((double)0.1F + i));
        ck_assert_float_eq(frame->occluders[i].points[0].x, (float)((double)0.1F + i));
    }
}
END_TEST

START_TEST(a_tile_that_the_image_lacks_gets_a_warning) {
    assert_warned(scene_with(SOLID("'tiles': [4, 5]")),
                  "occluder.tiles[1]: the image has no such tile");
}
END_TEST

static double draw(uint32_t *seed, double low, double high) {
    return low + (high - low) * sconce_mix_bits(++*seed) * 0x1p-32;
}

static const char *random_lights(uint32_t *seed) {
    const char *text = "";
    for (int32_t i = 0; i < 4; i++) {
        const double x = draw(seed, -30, 150), y = draw(seed, -30, 150),
                     radius = draw(seed, 20, 90);
        const double softness = i % 2 ? draw(seed, 0, 12) : 0, angle = draw(seed, 0, 360);
        text = text_of("%s%s{'position': [%g, %g], 'radius': %g, 'shadow': 1, 'intensity': 0.4, "
                       "'source_radius': %g, 'rotation': %g, 'stretch': [1.5, 1], %s}",
                       text, i ? "," : "", x, y, radius, softness, angle,
                       i < 2 ? "'falloff': '1'" : "'image': 'sheet.png'");
    }
    return text;
}

START_TEST(the_picture_is_that_of_every_cell_as_an_occluder) {
    enum { CELLS = 60 };
    static sconce_occluder all[CELLS * CELLS];
    uint32_t seed = (uint32_t)_i << 16;
    size_t count = 0;
    const char *rows = "";
    for (int32_t row = 0; row < CELLS; row++) {
        char cells[2 * CELLS] = "";
        for (size_t column = 0; column < CELLS; column++) {
            const bool is_solid = draw(&seed, 0, 1) < 0.02;
            cells[2 * column] = is_solid ? '1' : '0';
            cells[2 * column + 1] = column + 1 < CELLS ? ',' : '\0';
            if (is_solid)
                all[count++] =
                    (sconce_occluder){.rect = {2 * (float)column + 3, 2 * (float)row - 5, 2, 2}};
        }
        rows = text_of("%s%s[%s]", rows, row ? "," : "", cells);
    }
    const sconce_frame *frame =
        frame_at(written("a.json", text_of("{'size': [24, 16], 'camera': {'position': [60, 60], "
                                           "'zoom': 1.5, 'rotation': %d}, 'lights': [%s], " TILEMAP(
                                               "'tile_size': [2, 2], 'position': [3, -5], "
                                               "'occluder': {'tiles': [1]}, 'rows': [%s]") "}",
                                           _i * 45, random_lights(&seed), rows)),
                 0);
    sconce_frame whole = *frame;
    whole.occluders = all;
    whole.occluder_count = count;
    ck_assert_uint_lt(frame->occluder_count, count);
    const sconce_image culled = rendered(frame, SCONCE_STAGE_LIGHT);
    ck_assert_mem_eq(culled.pixels, rendered(&whole, SCONCE_STAGE_LIGHT).pixels,
                     culled.stride * 16);
}
END_TEST

/* A square of solid cells of one pixel. */
static const char *solid_map(size_t side, const char *keys) {
    const char *row = repeated("[1", ",1", side - 1, "]");
    return written("a.json",
                   text_of("{%s, " TILEMAP(
                               "'tile_size': [1, 1], 'occluder': {'tiles': [1]}, 'rows': [%s]") "}",
                           keys, repeated(row, text_of(",%s", row), side - 1, "")));
}

static size_t cells_under(const char *lights) {
    return frame_at(
               solid_map(
                   500,
                   text_of("'size': [10, 10], 'camera': {'position': [250, 250]}, 'lights': [%s]",
                           lights)),
               0)
        ->occluder_count;
}

START_TEST(a_view_costs_what_can_shade_it) {
    const size_t in_view = cells_under("");
    ck_assert_uint_eq(in_view, 400); /* with the view's margin, and the cells that touch that */
    ck_assert_uint_eq(cells_under("{'position': [255, 255], 'radius': 9000, 'shadow': 1}"),
                      in_view);
    ck_assert_uint_eq(cells_under("{'position': [0, 0], 'radius': 9000}"), in_view);
    ck_assert_uint_eq(cells_under("{'position': [0, 0], 'radius': 200, 'shadow': 1}"), in_view);
    const size_t under_two_suns =
        cells_under("{'position': [0, 0], 'radius': 9000, 'shadow': 1}, {'position': [500, 0], "
                    "'radius': 9000, 'shadow': 1}");
    ck_assert_uint_gt(under_two_suns, 5000);
    ck_assert_uint_lt(under_two_suns, 15000);
}
END_TEST

START_TEST(too_many_cells_are_refused) {
    assert_refused(solid_map(1001, "'size': [1001, 1001]"), SCONCE_ERROR_LIMIT,
                   "diffuse[0]: the occluders that can shade the view go past the occluder point "
                   "limit of 4000000");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, a_solid_cell_is_a_named_square_whatever_its_flags);
    tcase_add_test(tests, neighbours_share_their_rounded_corners);
    tcase_add_test(tests, a_tile_that_the_image_lacks_gets_a_warning);
    tcase_add_loop_test(tests, the_picture_is_that_of_every_cell_as_an_occluder, 0, 24);
    tcase_add_test(tests, a_view_costs_what_can_shade_it);
    tcase_add_test(tests, too_many_cells_are_refused);
}
