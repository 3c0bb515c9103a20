/* Corners of the kernels' short cuts that seeded frames do not reach. */
#include "raster/render.h"
#include "raster/strips.h"
#include "support/support.h"

#include <math.h>

enum { SIDE = 160 };

static sconce_frame frame_with(sconce_light *light) {
    *light = sconce_light_default();
    light->position = (sconce_vec2){70, 80};
    light->radius = 100;
    sconce_frame frame = sconce_frame_default(SIDE, SIDE);
    frame.lights = light;
    frame.light_count = 1;
    frame.background = (sconce_color){1, 1, 1};
    return frame;
}

typedef struct pictures {
    sconce_image light, final;
} pictures;

/* With `in_place`, the final picture is drawn over the diffuse buffer that it reads. */
static pictures drawn(sconce_frame frame, sconce_isa isa, bool in_place) {
    const pictures made = {new_image(SIDE, SIDE, 0), new_image(SIDE, SIDE, 0)};
    for (uint32_t i = 0; i < 4 * SIDE * SIDE; i++)
        made.final.pixels[i] = (uint8_t)(i * 2654435761U >> 13);
    frame.diffuse = in_place ? &made.final : NULL;
    sconce_error error;
    assert_ok(sconce_render_stages(&frame, &(sconce_options){.isa = isa, .threads = 1},
                                   &(sconce_targets){.light = &made.light, .final = &made.final},
                                   &error),
              error);
    return made;
}

static void assert_kernels_agree(sconce_frame frame, bool in_place) {
    const pictures model = drawn(frame, SCONCE_ISA_SCALAR, in_place);
    for (sconce_isa isa = SCONCE_ISA_SSE2; sconce_isa_name(isa); isa++)
        if (sconce_isa_available(isa)) {
            const pictures kernel = drawn(frame, isa, in_place);
            assert_same_pixels(model.light, kernel.light, sconce_isa_name(isa));
            assert_same_pixels(model.final, kernel.final, sconce_isa_name(isa));
        }
}

START_TEST(the_target_may_be_the_diffuse_buffer) {
    sconce_light light;
    sconce_frame frame = frame_with(&light);
    light.attenuation = 1.5F;
    frame.ambient = (sconce_color){0.1F, 0.2F, 0.3F};
    frame.light_buffer.format = (sconce_format)_i;
    assert_kernels_agree(frame, true);
    frame.light_buffer.scale = 2.5F;
    assert_kernels_agree(frame, true);
}
END_TEST

/* Checks that each vector kernel draws the frame as the model does, and calls `check` on what it
 * did. */
static void assert_paths(sconce_frame frame, void (*check)(const path_counts *taken)) {
    assert_kernels_agree(frame, true);
    prepared_frame prepared;
    sconce_error error;
    assert_ok(sconce_prepare(&frame, NULL, &prepared, &error), error);
    for (sconce_isa isa = SCONCE_ISA_SSE2; sconce_isa_name(isa); isa++) {
        if (!sconce_isa_available(isa))
            continue;
        raw_light raw;
        assert_ok(sconce_raw_light_render(&prepared, &(sconce_options){.isa = isa}, &raw, &error),
                  error);
        check(&raw.taken);
        sconce_raw_light_free(&raw);
    }
    sconce_prepared_free(&prepared);
}

static void assert_rows_alone(const path_counts *taken) {
    ck_assert_int_eq(taken->lights[PATH_ROWS], 1);
    ck_assert_int_gt(taken->row_vectors, 0);
    ck_assert_int_eq(taken->columns[UPRIGHT_COLORS] + taken->columns[UPRIGHT_TONE] +
                         taken->plain_blocks + taken->pieced_blocks,
                     0);
}

/* Half of all colours are ties under the first, and the light stage is under the second. */
START_TEST(flat_light_in_ideal_is_drawn_by_rows) {
    sconce_light light;
    sconce_frame frame = frame_with(&light);
    sconce_occluder wall = sconce_occluder_default();
    wall.rect = (sconce_area){90, 70, 10, 10};
    frame.occluders = &wall;
    frame.occluder_count = 1;
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    light.falloff = "1.0";
    light.intensity = _i % 2 ? 2 : 0.5F;
    light.shadow = _i >= 2 ? 1 : 0;
    assert_paths(frame, assert_rows_alone);
}
END_TEST

static void assert_columns_then_rows(const path_counts *taken) {
    ck_assert_int_eq(taken->lights[PATH_COLUMNS], 1);
    ck_assert(taken->redone_pixels > 0 && taken->redone_pixels < SIDE * SIDE / 4);
    ck_assert_int_gt(taken->row_vectors, 0);
}

/* Every pixel's share is 127.5 codes. */
START_TEST(columns_leave_a_picture_full_of_ties_to_rows) {
    sconce_light light;
    const sconce_frame frame = frame_with(&light);
    const sconce_image picture = new_image(4, 4, 0xffffffff);
    light.image = &picture;
    light.intensity = 2;
    assert_paths(frame, assert_columns_then_rows);
}
END_TEST

/* One pixel in nine lies on a texel, so the first two have many ties. The rest come near some. */
START_TEST(a_noisy_image_rounds_as_in_the_model) {
    sconce_light light;
    const sconce_frame frame = frame_with(&light);
    const sconce_image picture = new_image(64, 64, 255);
    for (uint32_t i = 0; i < 4 * 64 * 64; i++)
        picture.pixels[i] = i % 4 == 3 && _i < 2 ? 255 : (uint8_t)(i * 2654435761U >> 13);
    light.image = &picture;
    light.radius = 96;
    light.color = (sconce_color){1, 0.5F, 1.5F};
    light.rotation = _i % 2 ? 180 : 0;
    light.intensity = _i < 2 ? 1 : 1 + (float)_i / 97;
    assert_kernels_agree(frame, false);
}
END_TEST

static void assert_cells_redo_some(const path_counts *taken) {
    ck_assert_int_eq(taken->lights[PATH_CELLS], 1);
    ck_assert_int_gt(taken->redone_pixels, 20);
}

/* After a quarter turn, a row of pixels lies 1e-7 inside one side, and another as far outside. */
START_TEST(cells_leave_the_pixels_on_a_side_to_the_definition) {
    sconce_light light;
    const sconce_frame frame = frame_with(&light);
    const sconce_image picture = new_image(16, 8, 0xffffffc0);
    light.image = &picture;
    light.position = (sconce_vec2){70.5F, 80.5F};
    light.radius = 30;
    light.rotation = _i ? 90 : 270;
    assert_paths(frame, assert_cells_redo_some);
}
END_TEST

/* A shadow map counts the hard shadows over a pixel in a byte, and keeps a short list of the soft.
 */
START_TEST(a_shadow_map_takes_any_number_of_edges) {
    enum { MOST_LINES = 600 };
    static sconce_occluder lines[MOST_LINES];
    static sconce_vec2 ends[MOST_LINES][2];
    const bool soft = _i;
    sconce_light light;
    sconce_frame frame = frame_with(&light);
    light.radius = 10;
    light.shadow = 1;
    light.source_radius = soft ? 3 : 0;
    frame.occluders = lines;
    frame.occluder_count = soft ? MOST_LINES : 256;
    for (size_t i = 0; i < frame.occluder_count; i++) {
        const float x = 74 + (float)i / 1024, top = soft ? 78 + (float)i / 150 : 77;
        ends[i][0] = (sconce_vec2){x, top};
        ends[i][1] = (sconce_vec2){x, top + (soft ? 0.003F : 6)};
        lines[i] =
            (sconce_occluder){.shape = SCONCE_SHAPE_LINE, .points = ends[i], .point_count = 2};
    }
    assert_kernels_agree(frame, false);
}
END_TEST

/* The model is sliced too, so this asks for each pixel by itself. An emissive picture has the
 * layers' sum draw the frame. */
START_TEST(a_wide_frame_of_floats_has_no_seams) {
    enum { WIDTH = 2 * SLICE_WIDTH + 5, HEIGHT = STRIP_ROWS + 2 };
    sconce_light light;
    sconce_frame frame = frame_with(&light);
    const sconce_image art = new_image(WIDTH, HEIGHT, 0), black = new_image(WIDTH, HEIGHT, 255);
    for (uint32_t i = 0; i < 4 * WIDTH * HEIGHT; i++)
        art.pixels[i] = (uint8_t)(i * 2654435761U >> 13);
    frame.width = WIDTH;
    frame.height = HEIGHT;
    frame.diffuse = &art;
    frame.emissive = _i % 2 ? &black : NULL;
    frame.light_buffer.format = _i / 2 ? SCONCE_FORMAT_RGB16F : SCONCE_FORMAT_IDEAL;
    light.radius = 2 * WIDTH;
    const sconce_image final = rendered(&frame, SCONCE_STAGE_FINAL);
    prepared_frame prepared;
    sconce_error error;
    assert_ok(sconce_prepare(&frame, NULL, &prepared, &error), error);
    int32_t wrong = 0;
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            wrong += sconce_image_at(&final, x, y)[1] !=
                     composite(sconce_image_at(&art, x, y)[1],
                               sconce_light_pixel(&prepared, x, y).of[1], prepared.coding.scale);
    ck_assert_int_eq(wrong, 0);
    sconce_prepared_free(&prepared);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_target_may_be_the_diffuse_buffer, 0, SCONCE_FORMAT_IDEAL + 1);
    tcase_add_loop_test(tests, flat_light_in_ideal_is_drawn_by_rows, 0, 4);
    tcase_add_test(tests, columns_leave_a_picture_full_of_ties_to_rows);
    tcase_add_loop_test(tests, cells_leave_the_pixels_on_a_side_to_the_definition, 0, 2);
    tcase_add_loop_test(tests, a_shadow_map_takes_any_number_of_edges, 0, 2);
    tcase_add_loop_test(tests, a_wide_frame_of_floats_has_no_seams, 0, 4);
    tcase_add_loop_test(tests, a_noisy_image_rounds_as_in_the_model, 0, 16);
}
