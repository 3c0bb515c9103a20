/* The brackets of blocks, pieces, columns and cells hold the plain model's value. The kernel test
 * would see one that is a little too narrow only at the rare pixel where that changed a code. */
#include "bracket_check.h"
#include "support/random_pictures.h"
#include "support/random_shapes.h"
#include "support/support.h"

enum { FRAMES = 3000, VECTOR_ISAS = ISA_COUNT - SCONCE_ISA_SSE2 };

START_TEST(a_bracket_holds_the_models_value_at_every_pixel) {
    const bracket_checks *own = FOR_ISA(checks, (sconce_isa)(SCONCE_ISA_SSE2 + _i % VECTOR_ISAS));
    if (!own)
        return;
    bracket_tally seen = {0};
    for (uint64_t seed = 1; seed <= FRAMES; seed++) {
        static random_frame made;
        static random_shapes shapes;
        make_random_frame(seed, &made);
        suit_short_cuts(seed, &made, &shapes);
        simplify_picture(seed, &made);
        if (made.frame.light_count == 0)
            continue;
        made.frame.light_count = 1;
        if (!made.frame.lights->image)
            made.frame.light_buffer.size = (sconce_size){0};
        prepared_frame prepared;
        if (sconce_prepare(&made.frame, NULL, &prepared, NULL))
            own->of[_i / VECTOR_ISAS](&prepared, &seen);
        sconce_prepared_free(&prepared);
        ck_assert_msg(!seen.outside, "seed %d has pixels outside their brackets", (int)seed);
    }
    ck_assert_int_gt(seen.lit, 1000000);
    ck_assert_int_gt(seen.narrow, seen.lit * 3 / 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_bracket_holds_the_models_value_at_every_pixel, 0,
                        CHECK_COUNT * VECTOR_ISAS);
}
