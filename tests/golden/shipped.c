/* The shipped scenes give the stored goldens on every kernel. */
#include "support/support.h"

START_TEST(every_golden_holds) {
    const long stored = strtol(run("ls \"$SOURCE\"/golden/*.png | wc -l").out, NULL, 10);
    for (sconce_isa isa = SCONCE_ISA_SCALAR; sconce_isa_name(isa); isa++) {
        if (!sconce_isa_available(isa))
            continue;
        const outcome result = run_expecting(
            0, text_of("sconce golden check \"$SOURCE/scenes\" \"$SOURCE/golden\" --isa %s "
                       "--threads %d --failures \"$BUILD/golden-failures\"",
                       sconce_isa_name(isa), (int)isa));
        ck_assert_str_eq(result.out, text_of("%ld goldens hold\n", stored));
        ck_assert_str_eq(result.err, "");
    }
}
END_TEST

START_TEST(a_frozen_frame_holds_only_its_own_goldens) {
    run_expecting(
        0, "test_freeze \"$SOURCE/scenes/dungeon.json\" 0 \"$SOURCE/golden/dungeon\" | test_thaw");
    const outcome other = run_expecting(1, "test_freeze \"$SOURCE/scenes/dungeon.json\" 0 "
                                           "\"$SOURCE/golden/dungeon-dark\" | test_thaw");
    assert_contains(other.out, "light scalar: differs");
}
END_TEST

/* Between them: pictures of lights, normal maps, formulas, polygons and a smaller buffer. */
START_TEST(a_frozen_frame_keeps_all_that_it_points_to) {
    run_expecting(0, "hold() { test_freeze \"$SOURCE/scenes/$1.json\" 0 \"$SOURCE/golden/$1$2\" | "
                     "test_thaw; }; hold lantern @0 && hold soft-shadows");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_frozen_frame_keeps_all_that_it_points_to);
    tcase_add_test(tests, every_golden_holds);
    tcase_add_test(tests, a_frozen_frame_holds_only_its_own_goldens);
}
