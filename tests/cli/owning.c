/* A name that we chose is replaced only if we wrote the file and it is unchanged. */
#include "support/support.h"

static void write_scene(int32_t radius) {
    write_text("scenes/a.json",
               text_of("{\"size\": [32, 24], \"background\": \"#c8c8c8\", \"lights\": "
                       "[{\"position\": [16, 12], \"radius\": %d}]}",
                       radius));
}

static void prepare(void) {
    run_expecting(0, "mkdir -p scenes shots frames/a out");
    write_scene(12);
    run_expecting(0, "sconce golden update scenes gold && cp gold/a.final.png shots && "
                     "cp scenes/a.json frames/a/scene.json && "
                     "cp gold/a.final.png frames/a/capture.png");
}

/* Each writes only to out/. */
static const struct writer {
    const char *command, *file;
    int status;
} WRITERS[] = {
    {"cd out && sconce render ../scenes/a.json", "a.final.png", 0},
    {"sconce render scenes/a.json -o out", "a.final.png", 0},
    {"sconce render scenes/a.json -o new/../out/", "a.final.png", 0},
    {"sconce render scenes/a.json --stage all -o out/x.png", "x.final.png", 0},
    {"sconce render scenes/a.json --stage all --frames 0:2 --fps 1 -o out/%d", "1.light.png", 0},
    {"sconce export scenes/a.json -o out", "index.html", 0},
    {"sconce export scenes/a.json -o out", "light.frag", 0},
    {"sconce export scenes/a.json -o out", "frame.json", 0},
    {"sconce export scenes/a.json -o out", "light.vertices.bin", 0},
    {"sconce engine godot -o out", "sconce.gd", 0},
    {"sconce engine love -o out", "sconce.lua", 0},
    {"sconce engine pixi -o out", "sconce-pixi.js", 0},
    {"sconce verify scenes shots --report out", "index.html", 0},
    {"sconce verify scenes shots --report out --shard 1/2", "index.1-of-2.html", 0},
    {"sconce verify scenes gold --report out", "a.light.html", 0},
    {"sconce verify scenes gold --diff out", "a.light.diff.png", 0},
    {"sconce verify scenes missing --report out", "index.html", 2},
    {"sconce verify frames --report out --diff out", "index.html", 0},
    {"sconce verify frames --report out --diff out", "a.html", 0},
    {"sconce verify frames --report out --diff out", "a.diff.png", 0},
    {"sconce golden check scenes gold --light-scale 2 --failures out", "a.light.actual.png", 1},
    {"sconce golden check scenes gold --light-scale 2 --failures out", "a.light.diff.png", 1},
};

static void assert_refused(const struct writer *writer) {
    run_expecting(0, "rm -rf before && cp -r out before");
    assert_contains(run_expecting(2, writer->command).err,
                    text_of("%s would be lost", writer->file));
    run_expecting(0, "diff -r before out");
}

START_TEST(a_file_of_the_users_stops_the_command_before_it_writes) {
    prepare();
    write_text(text_of("out/%s", WRITERS[_i].file), "mine");
    assert_refused(&WRITERS[_i]);
}
END_TEST

/* One edit is at the end, after the checksum, and one changes a byte in the middle. */
START_TEST(our_own_file_is_replaced_until_it_is_edited) {
    const struct writer *writer = &WRITERS[_i];
    const char *file = text_of("out/%s", writer->file);
    prepare();
    for (int32_t round = 0; round < 2; round++)
        ck_assert_ptr_null(strstr(run_expecting(writer->status, writer->command).err, "lost"));
    run_expecting(0, text_of("cp %s ours && echo >>%s", file, file));
    assert_refused(writer);
    run_expecting(
        0, text_of("cp ours %s && printf '~~' | dd of=%s bs=1 seek=60 conv=notrunc", file, file));
    assert_refused(writer);
}
END_TEST

START_TEST(a_typed_name_and_a_golden_are_replaced) {
    prepare();
    run_expecting(
        0, "for f in x.png 1.png x.html x.diff.png gold/a.light.png; do echo mine >$f; done; "
           "sconce render scenes/a.json -o x.png && "
           "sconce render scenes/a.json --frames 0:2 --fps 1 -o %d.png && "
           "sconce verify frames/a --report x.html --diff x.diff.png && "
           "sconce golden update scenes gold");
    run_expecting(1, "grep -x mine x.png 1.png x.html x.diff.png gold/a.light.png");
}
END_TEST

START_TEST(a_check_that_holds_leaves_a_marked_up_failure_alone) {
    prepare();
    run_expecting(1, "sconce golden check scenes gold --light-scale 2 --failures out");
    write_text("out/a.light.diff.png", "mine");
    run_expecting(0, "sconce golden check scenes gold --failures out");
    ck_assert_str_eq(run("ls out && cat out/*").out, "a.light.diff.png\nmine");
}
END_TEST

START_TEST(line_ends_and_a_byte_order_mark_are_no_edit) {
    prepare();
    const char *commands = "sconce export scenes/a.json -o out/gpu && sconce engine love -o out && "
                           "sconce verify frames --report out";
    run_expecting(0, commands);
    run_expecting(0,
                  "cd out && sed -i '1s/^/\xef\xbb\xbf/' sconce.lua index.html gpu/index.html && "
                  "sed -i -z 's/\\n/\\r\\n/g' *.html *.lua gpu/*.html gpu/*.json gpu/*.frag");
    write_text("scenes/a.json", "{\"size\": [8, 8], \"lights\": [{\"position\": [4, 4], "
                                "\"radius\": 4, \"cone\": [20, 40]}]}");
    ck_assert_str_eq(run_expecting(0, commands).err, "");
    run_expecting(0, "sconce export scenes/a.json -o fresh && diff -r fresh out/gpu");
}
END_TEST

/* The library's encoder wrote the pictures of 0.2.0, which have no checksum. */
START_TEST(a_picture_without_a_checksum_is_ours_only_if_our_encoder_made_it) {
    prepare();
    save("out/a.final.png", new_image(4, 4, 0x204060ff));
    run_expecting(0, WRITERS[1].command);
    run_expecting(0, "cp \"$SOURCE/tests/scene/data/sheet.png\" out/a.final.png");
    assert_refused(&WRITERS[1]);
}
END_TEST

START_TEST(a_page_without_a_checksum_is_ours_only_as_it_was_released) {
    prepare();
    const struct writer index = {"sconce verify frames --report out", "index.html", 0};
    const char *page = "\"$SOURCE/tests/cli/data/index-0.2.0.html\"";
    run_expecting(0, text_of("cp %s out/index.html && %s", page, index.command));
    run_expecting(0, text_of("sed s/1280px/960px/ %s >out/index.html", page));
    assert_refused(&index);
}
END_TEST

START_TEST(all_the_files_in_the_way_are_named_at_once) {
    prepare();
    const char *said =
        run_expecting(2, "touch out/index.html out/light.frag; sconce export scenes/a.json -o out")
            .err;
    assert_contains(said, "out/index.html would be lost");
    assert_contains(said, "out/light.frag would be lost");
    assert_contains(said, "move or delete those files");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_file_of_the_users_stops_the_command_before_it_writes, 0,
                        LENGTH(WRITERS));
    tcase_add_loop_test(tests, our_own_file_is_replaced_until_it_is_edited, 0, LENGTH(WRITERS));
    tcase_add_test(tests, a_typed_name_and_a_golden_are_replaced);
    tcase_add_test(tests, a_check_that_holds_leaves_a_marked_up_failure_alone);
    tcase_add_test(tests, line_ends_and_a_byte_order_mark_are_no_edit);
    tcase_add_test(tests, a_picture_without_a_checksum_is_ours_only_if_our_encoder_made_it);
    tcase_add_test(tests, a_page_without_a_checksum_is_ours_only_as_it_was_released);
    tcase_add_test(tests, all_the_files_in_the_way_are_named_at_once);
}
