/* A sketch that has seen other hypotheses estimates what the renderer draws of the present one. */
#include "support/random.h"
#include "support/support.h"
#include "verify/diagnosis/readings.h"
#include "verify/verification.h"

enum { SIDE = 48, LIGHTS = 3, OCCLUDERS = 24, HYPOTHESES = 200, STEP = 3 };

typedef enum edit_kind {
    MOVE_LIGHT,
    DIM_LIGHT,
    RESIZE_LIGHT,
    SOFTEN_LIGHT,
    CAST_NO_SHADOW,
    MOVE_CAMERA,
    REMOVE_OCCLUDER,
    MOVE_OCCLUDER,
    LIGHT_OCCLUDER,
    MOVE_ALL_OCCLUDERS,
    EDIT_KINDS
} edit_kind;

static void edit(draft *wrong, const mistake *made) {
    const size_t which = (size_t)made->values[0];
    sconce_light *light = &wrong->lights[which % LIGHTS];
    const point step = {made->values[1], -2.25};
    switch (made->variant) {
    case MOVE_LIGHT:
        *(light->radius > 0 ? &light->position : &light->direction) = narrowed(step);
        break;
    case DIM_LIGHT:
        light->intensity /= 2;
        break;
    case RESIZE_LIGHT:
        light->radius *= 0.75F;
        break;
    case SOFTEN_LIGHT:
        light->source_radius += 2;
        break;
    case CAST_NO_SHADOW:
        light->shadow = 0;
        break;
    case MOVE_CAMERA:
        wrong->frame.camera.offset = moved_by(wrong->frame.camera.offset, step);
        break;
    case REMOVE_OCCLUDER:
        sconce_edit_occluders(wrong)[which] = sconce_occluder_default();
        break;
    case MOVE_OCCLUDER:
        sconce_edit_occluders(wrong)[which].position = narrowed(step);
        break;
    case LIGHT_OCCLUDER:
        sconce_edit_occluders(wrong)[which].faces = SCONCE_FACES_BACK;
        break;
    default:
        wrong->occluder_shift = step;
    }
}

/* The last light is a sun, and every other occluder is a triangle. */
static sconce_frame shadowed_frame(uint64_t *seed) {
    static sconce_light lights[LIGHTS];
    static sconce_occluder occluders[OCCLUDERS];
    static const sconce_vec2 triangle[] = {{0, 0}, {4, 1}, {1, 3}};
    for (size_t i = 0; i < LIGHTS; i++) {
        lights[i] = sconce_light_default();
        lights[i].position = (sconce_vec2){10.3F + 25 * (float)i, 20.7F};
        lights[i].radius = 40;
        lights[i].intensity = 0.4F;
        lights[i].shadow = 1;
    }
    lights[LIGHTS - 1].position = (sconce_vec2){0, 0};
    lights[LIGHTS - 1].radius = 0;
    lights[LIGHTS - 1].direction = (sconce_vec2){3, 1};
    for (size_t i = 0; i < OCCLUDERS; i++) {
        occluders[i] = (sconce_occluder){.shape = i % 2 ? SCONCE_SHAPE_POLYGON : SCONCE_SHAPE_RECT,
                                         .rect = {0, 0, 3, 2},
                                         .points = i % 2 ? triangle : NULL,
                                         .point_count = i % 2 ? 3 : 0};
        occluders[i].position.x = random_float(seed, 0, SIDE);
        occluders[i].position.y = random_float(seed, 0, SIDE);
    }
    sconce_frame frame = sconce_frame_default(SIDE, SIDE);
    frame.background = (sconce_color){0.8F, 0.8F, 0.8F};
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    frame.lights = lights;
    frame.light_count = LIGHTS;
    frame.occluders = occluders;
    frame.occluder_count = OCCLUDERS;
    return frame;
}

static mistake random_mistake(uint64_t *seed) {
    mistake made = variant_of(edit, (int32_t)random_float(seed, 0, EDIT_KINDS - 0.01F));
    made.values[0] = floorf(random_float(seed, 0, OCCLUDERS - 0.01F));
    made.values[1] = floorf(random_float(seed, -8, 8)) + 0.5;
    return made;
}

static void assert_as_rendered(sketch *quick) {
    sconce_move_occluders(&quick->wrong);
    const sconce_image drawn = rendered(&quick->wrong.frame, SCONCE_STAGE_FINAL);
    for (int32_t y = 0; y < SIDE; y += STEP)
        for (int32_t x = 0; x < SIDE; x += STEP) {
            const sampled_pixel at = sconce_sample_at(quick->correct, &drawn, x, y);
            float errors[3];
            sconce_sketch_errors(quick, &at, errors);
            if (errors[0] != 0)
                ck_abort_msg("the sketch is off by %g at (%d, %d)", errors[0], x, y);
        }
}

START_TEST(nothing_stale_is_remembered) {
    uint64_t seed = 1;
    const sconce_frame frame = shadowed_frame(&seed);
    const sconce_image capture = rendered(&frame, SCONCE_STAGE_FINAL);
    sconce_error error;
    watched_search watch;
    sconce_search_begin(&watch, NULL);
    verification run = {
        .wanted = sconce_verify_options_default(), .options = watch.options, .error = &error};
    assert_ok(sconce_verification_open(&run, &frame, &capture, &watch), error);
    const pipeline correct = sconce_pipeline_of(&run, SCONCE_PROFILE_TIGHT);
    sketch quick;
    assert_ok(sconce_sketch_create(&quick, &correct, &error), error);
    hypothesis supposed = {.parts = {random_mistake(&seed), random_mistake(&seed)}, .count = 2};
    for (int32_t i = 0; i < HYPOTHESES; i++) {
        supposed.parts[i % 3 == 0] = random_mistake(&seed);
        assert_ok(sconce_sketch_suppose(&quick, &supposed, &error), error);
        assert_as_rendered(&quick);
    }
    sconce_sketch_free(&quick);
    sconce_verification_close(&run);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, nothing_stale_is_remembered);
}
