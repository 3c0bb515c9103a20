/* Seeded scenes of every kind, drawn correctly on Mesa's drivers, pass. SCONCE_SEEDS=FIRST,LAST
 * makes a longer run. */
#include "gles/context.h"
#include "verify/seeded_scene.h"

enum { SEEDS = 24 };

static bool passes(uint64_t seed, sconce_stage stage, bool has_layers) {
    static scene made;
    make_scene(seed, &made);
    if (has_layers)
        add_layers_and_blends(seed, &made);
    const sconce_verdict verdict = verdict_on(&made.frame, drawn_by_driver(&made.frame, stage),
                                              &(sconce_verify_options){.stage = stage});
    const bool passed = verdict.pass;
    if (!passed)
        fprintf(stderr, "seed %d, %s on %s: %d pixels, by up to %d at (%d, %d): %s: %s\n",
                (int)seed, sconce_stage_name(stage), gles_renderer(), (int)verdict.pixels_outside,
                verdict.worst, verdict.worst_x, verdict.worst_y, verdict.cause, verdict.detail);
    return passed;
}

/* On each driver, and then again with layers and blends. */
START_TEST(a_correct_picture_passes) {
    open_driver(_i % 2);
    const seed_range seeds = seeds_to_run(SEEDS);
    int32_t failures = 0;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++)
        failures += !passes(seed, seed % 3 ? SCONCE_STAGE_FINAL : SCONCE_STAGE_LIGHT, _i / 2);
    ck_assert_int_eq(failures, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_correct_picture_passes, 0, 4);
}
