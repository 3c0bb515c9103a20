/* probe tells the story of the pixel that render draws. */
#include "support/random.h"
#include "support/random_layers.h"
#include "support/random_shapes.h"
#include "support/support.h"

enum { FRAMES = 500, PIXELS = 12 };

START_TEST(probe_gives_what_render_draws) {
    int32_t lit = 0;
    for (uint64_t seed = 1; seed <= FRAMES; seed++) {
        static random_frame made;
        static random_shapes shapes;
        make_random_frame(seed, &made);
        if (seed % 2)
            add_random_shapes(seed, &made, &shapes);
        if (seed % 3 == 0) {
            static random_layers layers;
            add_random_blends(seed, &made.frame, made.lights);
            add_random_layers(seed, &made.frame, made.lights, &layers);
        }
        const sconce_frame *frame = &made.frame;
        if (!sconce_frame_check(frame, NULL, NULL))
            continue;
        const sconce_image stages[3] = {rendered(frame, 0), rendered(frame, 1), rendered(frame, 2)};
        for (uint64_t i = 0, state = seed; i < PIXELS; i++) {
            const int32_t x = random_int(&state, 0, frame->width - 1);
            const int32_t y = random_int(&state, 0, frame->height - 1);
            sconce_trace trace;
            sconce_error error;
            assert_ok(sconce_probe(frame, x, y, &trace, &error), error);
            const uint8_t *drawn[3] = {sconce_image_at(&stages[0], x, y),
                                       sconce_image_at(&stages[1], trace.light_x, trace.light_y),
                                       sconce_image_at(&stages[2], x, y)};
            for (int32_t stage = 0; stage < 3; stage++)
                ck_assert_msg(!memcmp(trace.result[stage], drawn[stage], 3),
                              "seed %d, stage %d, (%d, %d)", (int32_t)seed, stage, x, y);
            lit += trace.light_count > 0;
            sconce_trace_free(&trace);
        }
    }
    ck_assert_int_gt(lit, FRAMES * PIXELS / 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, probe_gives_what_render_draws);
}
