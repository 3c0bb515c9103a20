/* What only Windows has. Wine calls this system's root Z:. */
#include "support/support.h"

#define FOLDER "Ünï 光🔥"

static void write_scene(const char *image) {
    write_text(FOLDER "/сцена.json",
               text_of("{\"size\": [2, 2], \"ambient\": [1, 1, 1], "
                       "\"diffuse\": [{\"type\": \"sprite\", \"image\": \"%s\"}]}",
                       image));
}

static void prepare(void) {
    run_expecting(0, "mkdir -p '" FOLDER "/art'");
    save(FOLDER "/art/🧱.png", new_image(2, 2, 0x204060ff));
    write_scene("art/🧱.png");
    run_expecting(0, "sconce render '" FOLDER "/сцена.json' -o expected.png");
}

static const char *drive_path(const char *name, const char *separator) {
    setenv("SEPARATOR", separator, 1);
    return text_of("Z:%s%s%s",
                   run_expecting(0, "printf %s \"$PWD\" | sed \"s,/,$SEPARATOR,g\"").out,
                   *separator == '/' ? "/" : "\\", name);
}

static void assert_drawn(const char *file) {
    assert_same_pixels(loaded("expected.png"), loaded(file), file);
}

START_TEST(a_path_may_have_a_drive_and_backslashes) {
    prepare();
    const char *scenes[] = {FOLDER "\\сцена.json", "Z:" FOLDER "\\.\\СЦЕНА.json",
                            drive_path(FOLDER "/сцена.json", "/"),
                            drive_path(FOLDER "\\сцена.json", "\\\\"),
                            text_of("\\\\?\\%s", drive_path(FOLDER "\\сцена.json", "\\\\"))};
    run_expecting(
        0, text_of("sconce render '%s' -o '%s'", scenes[_i], drive_path("出力.png", "\\\\")));
    assert_drawn("出力.png");
}
END_TEST

START_TEST(a_scene_may_name_an_image_by_its_drive) {
    prepare();
    write_scene(drive_path(FOLDER "\\\\art\\\\🧱.png", "/"));
    run_expecting(0, "sconce render '" FOLDER "\\сцена.json' -o a.png");
    assert_drawn("a.png");
}
END_TEST

START_TEST(names_come_from_the_last_part) {
    prepare();
    ck_assert_str_eq(run_expecting(0, "sconce render '" FOLDER "\\сцена.json'").out,
                     "wrote сцена.final.png\n");
    run_expecting(0, text_of("sconce render '" FOLDER "\\сцена.json' -o '%s'",
                             drive_path("new\\deep\\", "\\\\")));
    assert_drawn("new/deep/сцена.final.png");
    run_expecting(0, "sconce golden update '" FOLDER "\\' 'gold\\金' && "
                     "sconce golden check '" FOLDER "' 'gold\\金' --strict");
    assert_drawn("gold/金/сцена.final.png");
}
END_TEST

START_TEST(a_path_may_pass_260_characters) {
    prepare();
    const char *folder = text_of("%0200d/%0200d/", 1, 2);
    run_expecting(0, text_of("sconce render '" FOLDER "/сцена.json' -o %s && "
                             "sconce compare expected.png %sсцена.final.png",
                             folder, folder));
    assert_drawn(text_of("%sсцена.final.png", folder));
}
END_TEST

static const struct {
    const char *command, *reason;
} CLASHES[] = {
    {"sconce render '" FOLDER "/сцена.json' -o 'üNÏ 光🔥\\ART\\🧱.PNG'",
     "also an input"},
    {"sconce render '" FOLDER "/сцена.json' -o '" FOLDER "/art/🧱.png.'", "also an input"},
    {"sconce banding '" FOLDER "/сцена.json' --map é --report '.\\É'", "written twice"},
    {"sconce render '" FOLDER "/сцена.json' -o 'a?.png'", "does not allow that name"},
};

START_TEST(another_spelling_is_the_same_file) {
    prepare();
    assert_contains(run_expecting(2, CLASHES[_i].command).err, CLASHES[_i].reason);
}
END_TEST

/* Only a file that Windows opened has an identity under Wine, so cmd does the redirecting. */
START_TEST(standard_output_spares_an_input) {
    write_text("a.json", "{\"size\": [2, 2]}");
    write_text("a.bat", "@sconce.exe probe a.json 0 0 >>a.json\r\n");
    assert_contains(run_expecting(2, "\"$SOURCE/tests/windows/wine\" cmd /c a.bat").err,
                    "also an input");
}
END_TEST

/* The shell's only reader of the pipe is closed before the command starts. */
START_TEST(a_closed_pipe_is_no_bad_name) {
    write_text("a.json", "{\"size\": [2, 2]}");
    const char *commands[] = {"render a.json -o -", "probe a.json 0 0"};
    const char *closed = "mkfifo pipe && exec 3<>pipe 4>pipe 3<&-";
    assert_contains(run_expecting(2, text_of("%s && sconce %s >&4", closed, commands[_i])).err,
                    "Broken pipe");
}
END_TEST

START_TEST(nul_takes_anything) {
    prepare();
    run_expecting(0, "sconce render '" FOLDER "/сцена.json' --stage all -o NUL && "
                     "sconce export '" FOLDER "/сцена.json' -o nul");
    ck_assert_str_eq(run("ls | grep -v png").out, FOLDER "\n");
}
END_TEST

START_TEST(an_interrupted_sequence_leaves_whole_frames) {
    write_text("a.json", "{\"size\": [1, 1], \"background\": \"#ffffff\"}");
    for (int32_t round = 0; round < 3; round++) {
        run("rm -rf out; mkdir out; "
            "sconce render a.json --frames 0:50000 --fps 1 --threads 8 -o out/%d.png & "
            "until test -e out/8.png || ! kill -0 $!; do sleep 0.01; done; "
            "'" BINARY_DIR "/tests/windows/ctrl_c' $!; wait $!");
        ck_assert(file_exists("out/8.png") && !file_exists("out/49999.png"));
        ck_assert_ptr_null(strstr(run("ls -A out").out, ".tmp"));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_path_may_have_a_drive_and_backslashes, 0, 5);
    tcase_add_test(tests, a_scene_may_name_an_image_by_its_drive);
    tcase_add_test(tests, names_come_from_the_last_part);
    tcase_add_test(tests, a_path_may_pass_260_characters);
    tcase_add_loop_test(tests, another_spelling_is_the_same_file, 0, LENGTH(CLASHES));
    tcase_add_test(tests, standard_output_spares_an_input);
    tcase_add_loop_test(tests, a_closed_pipe_is_no_bad_name, 0, 2);
    tcase_add_test(tests, nul_takes_anything);
    tcase_add_test(tests, an_interrupted_sequence_leaves_whole_frames);
}
