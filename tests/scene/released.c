/* Scenes and goldens stored with release 0.1 still open and hold. That release wrote
 * released/golden from released/scenes, so nothing in either may be edited or written again. */
#include "support/support.h"

START_TEST(what_the_release_stored_still_holds) {
    const outcome result =
        run_expecting(0, "sconce golden check \"$SOURCE/tests/scene/released/scenes\" "
                         "\"$SOURCE/tests/scene/released/golden\"");
    ck_assert_str_eq(result.out, "27 goldens hold\n");
    ck_assert_str_eq(result.err, "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, what_the_release_stored_still_holds);
}
