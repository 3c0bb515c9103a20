/* The sweep's short cuts, sample for sample against the plain model. */
#include "support/random.h"
#include "support/random_layers.h"
#include "support/support.h"

#include "banding/vector/score_codes.h"
#include "banding/walk.h"
#include "raster/model.h"

/* Wider than any vector, with a ragged end. */
enum { WIDTH = 4 * BLOCK + 11, HEIGHT = 5, LIGHTS = 64 };

static const sconce_format CODED[] = {SCONCE_FORMAT_RGB4, SCONCE_FORMAT_RGB565, SCONCE_FORMAT_RGB8,
                                      SCONCE_FORMAT_RGB10};

typedef enum crowd { MIXED, TIED, FAINT, BLINDING, CROWDS } crowd;

static sconce_light light_of(crowd kind, uint64_t *seed) {
    sconce_light light = sconce_light_default();
    light.position.x = random_float(seed, 0, WIDTH);
    light.position.y = random_float(seed, -3, HEIGHT);
    light.radius = random_float(seed, 1, kind == BLINDING ? 9 : 150);
    light.color.g = random_float(seed, 0, 1);
    light.intensity = kind == FAINT ? 1e-5F : 0.2F;
    light.attenuation = one_in(seed, 4) ? 3 : random_float(seed, 0.1, 5);
    light.falloff = one_in(seed, 5) ? "1.0 - d * d" : NULL;
    if (kind == BLINDING)
        light.intensity = one_in(seed, 8) ? 1e6F : 20;
    if (kind == TIED) { /* along the first row, shares fall on the edges between codes */
        light.position = (sconce_vec2){floorf(light.position.x) + 0.5F, 0.5F};
        light.radius = one_in(seed, 2) ? 30 : 62;
        light.intensity = 0.5F;
        light.attenuation = 1;
    }
    return light;
}

static void count_wrong(void *context, const row_view *row, int32_t worker) {
    (void)worker;
    const buffer_set *set = row->set;
    prepared_frame model = *set->prepared;
    for (const trial_buffer *of = set->buffers; of < set->buffers + set->count; of++) {
        model.coding = of->coding;
        for (int32_t x = 0; x < WIDTH; x++) {
            const light_pixel wanted = sconce_light_pixel(&model, x, row->y);
            for (int32_t c = 0; c < 3; c++)
                *(int32_t *)context +=
                    wanted.of[c] != (of->has_short_codes
                                         ? stored_codes(set, row->stored[MIDDLE], of, c)[x]
                                         : stored_values(set, row->stored[MIDDLE], of, c)[x]);
        }
    }
}

/* Each whole scale, with dithering and without. The model divides by
 * the scale at another step, so the halves have one at which that changes no bit. */
static void add_buffers(const measured_frame *measured, sconce_format format, buffer_set *set) {
    sconce_buffers_begin(&measured->prepared, set);
    sconce_buffers_add(set, (sconce_light_buffer){.format = SCONCE_FORMAT_RGB16F, .scale = 2});
    sconce_buffers_add(set, (sconce_light_buffer){.format = format, .scale = 2.5F, .dither = true});

    for (int32_t i = 0; i < 2 * HIGHEST_WHOLE_SCALE; i++)
        sconce_buffers_add(set, (sconce_light_buffer){.format = format,
                                                      .scale = (float)(i % HIGHEST_WHOLE_SCALE + 1),
                                                      .dither = i >= HIGHEST_WHOLE_SCALE});
}

START_TEST(every_buffer_holds_what_the_model_does) {
    uint64_t seed = (uint64_t)_i;
    sconce_light lights[LIGHTS];
    for (int32_t i = 0; i < LIGHTS; i++)
        lights[i] = light_of((crowd)(_i % CROWDS), &seed);
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.ambient.b = 0.1F;
    frame.lights = lights;
    frame.light_count = LIGHTS;
    for (sconce_isa isa = SCONCE_ISA_SCALAR; sconce_isa_name(isa); isa++) {
        if (!sconce_isa_available(isa))
            continue;
        sconce_error error;
        measured_frame measured;
        assert_ok(sconce_measured_frame_create(&frame, &(sconce_options){.threads = 1, .isa = isa},
                                               0, &measured, &error),
                  error);
        buffer_set set;
        add_buffers(&measured, CODED[_i / CROWDS], &set);
        ck_assert(set.buffers[set.count - 1].has_short_codes);
        int32_t wrong = 0;
        assert_ok(sconce_walk_rows(&measured, &set, count_wrong, &wrong, &error), error);
        ck_assert_msg(wrong == 0, "%d samples differ with %s", wrong, sconce_isa_name(isa));
        sconce_measured_frame_free(&measured);
    }
}
END_TEST

START_TEST(lights_of_every_blend_apply_in_their_order) {
    uint64_t seed = (uint64_t)_i;
    sconce_light lights[LIGHTS / 4];
    for (int32_t i = 0; i < LENGTH(lights); i++)
        lights[i] = light_of(MIXED, &seed);
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.ambient.b = 0.1F;
    frame.lights = lights;
    frame.light_count = LENGTH(lights);
    add_random_blends(seed, &frame, lights);
    sconce_error error;
    measured_frame measured;
    assert_ok(
        sconce_measured_frame_create(&frame, &(sconce_options){.threads = 1}, 0, &measured, &error),
        error);
    measured.scratches->kept.size >>= _i % 8; /* so that some lights are drawn a row at a time */
    buffer_set set;
    sconce_buffers_begin(&measured.prepared, &set);
    for (sconce_format format = 0; sconce_format_name(format); format++)
        sconce_buffers_add(&set, (sconce_light_buffer){.format = format, .scale = 0.5F});
    int32_t wrong = 0;
    assert_ok(sconce_walk_rows(&measured, &set, count_wrong, &wrong, &error), error);
    ck_assert_int_eq(wrong, 0);
    sconce_measured_frame_free(&measured);
}
END_TEST

START_TEST(every_code_under_every_gain_has_the_composites_output) {
    static const int32_t widths[] = {4, 5, 6, 8, 10};
    const int32_t bits = widths[_i], largest = (1 << bits) - 1;

    int32_t wrong = 0;
    for (int32_t gain = 0; gain <= 255 * 16; gain++)
        for (int32_t code = 0; code <= largest; code++)
            wrong += output_of_code(largest, shorts_of(gain), shorts_of(code))[0] !=
                     composite(gain, (double)code / largest, 1);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_buffer_holds_what_the_model_does, 0, CROWDS * LENGTH(CODED));
    tcase_add_loop_test(tests, lights_of_every_blend_apply_in_their_order, 0, 24);
    tcase_add_loop_test(tests, every_code_under_every_gain_has_the_composites_output, 0, 5);
}
