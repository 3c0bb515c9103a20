/* What is kept in two forms under scenes/ must agree. */
#include "support/support.h"

START_TEST(each_picture_is_what_its_source_draws) {
    run_expecting(0, "mkdir -p scripts scenes/art && cp \"$SOURCE/scripts/draw-art\" scripts && "
                     "cp \"$SOURCE\"/scenes/art/*.txt scenes/art && scripts/draw-art");
    run_expecting(0, "for picture in \"$SOURCE\"/scenes/art/*.png; do sconce compare --alpha "
                     "\"$picture\" \"scenes/art/${picture##*/}\" || exit; done");
}
END_TEST

/* dungeon.json has rows of its own, so that it opens in a build without Tiled. */
START_TEST(the_dark_dungeon_is_the_same_level) {
    assert_same_pixels(loaded(SOURCE_DIR "/golden/dungeon.diffuse.png"),
                       loaded(SOURCE_DIR "/golden/dungeon-dark.diffuse.png"), "maps/dungeon.tmx");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_picture_is_what_its_source_draws);
    tcase_add_test(tests, the_dark_dungeon_is_the_same_level);
}
