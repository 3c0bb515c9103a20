/* `sconce capture`, with scripts that stand in for the engines. tests/engines has the real ones. */
#include "support/support.h"

#include <sys/stat.h>

/* What an exporter leaves after it has saved a frame. */
#define SAVE                                                                                       \
    "mkdir -p \"$SCONCE_FOLDER\"; (cd \"$SCONCE_FOLDER\"; : >scene.json.refused\n"                 \
    "echo \"# What Sconce's exporter wrote here. It replaces only files that still match.\" "      \
    ">sconce.sha256\n"                                                                             \
    "echo '{\"size\": [4, 4]}' >scene.json; rm scene.json.refused)\n"

/* With a display named, no X server is started. The stand-ins never open it. */
#define CAPTURE "T=$PWD PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp DISPLAY=none sconce capture "

static void write_program(const char *name, const char *body) {
    run_expecting(0, "mkdir -p bin tmp");
    write_text(text_of("bin/%s", name), text_of("#!/bin/sh\n%s\n", body));
    ck_assert_int_eq(chmod(text_of("bin/%s", name), 0755), 0);
}

/* As Godot 3.2 does, it rewrites the project when it imports, and fails after giving its version.
 */
static void write_godot(const char *name, const char *version, const char *playing) {
    write_program(name,
                  text_of("case \"$*\" in\n"
                          "--version) echo 'a wrapper speaks'; echo %s.stable; exit 255 ;;\n"
                          "*--editor*) echo import >>\"$T/log\"; echo art >\"$2/art.png.import\"\n"
                          "  echo '; imported' >>\"$2/project.godot\"; exit ;;\n"
                          "esac\necho %s >>\"$T/log\"\n%s",
                          version, name, playing));
}

static void write_game(int32_t format) {
    run_expecting(0, "mkdir -p game");
    write_text("game/project.godot",
               text_of("\xef\xbb\xbf; A game\r\nconfig_version=%d\r\n", format));
    write_text("game/cave.tscn", "[gd_scene]\n");
}

static void assert_nothing_is_left(void) {
    ck_assert_str_eq(run("ls -A tmp").out, "");
}

/* A process that was killed may wait a while for its parent, which is gone, to reap it. */
static void assert_ends(const char *pid_file) {
    run_expecting(
        0, text_of("pid=$(cat %s) && while grep -qsv ') Z' /proc/$pid/stat; do sleep 0.01; done",
                   pid_file));
}

START_TEST(the_project_tells_the_engine) {
    write_godot("godot4", "4.6", SAVE);
    write_godot("godot3", "3.2.3", SAVE);
    write_program(
        "love", "echo love >>\"$T/log\"; cat \"$1/conf.lua\" \"$SCONCE_GAME\" >\"$T/seen\"\n" SAVE);
    write_game(5);
    assert_contains(run_expecting(0, CAPTURE "game -o frame").out,
                    "saved a frame of game in frame");
    write_game(4);
    run_expecting(0, CAPTURE "game/project.godot -o frame");
    write_text("packed.love", "a zip");
    run_expecting(0, CAPTURE "packed.love -o frame");
    ck_assert_str_eq(read_text("log"), "import\ngodot4\nimport\ngodot3\nlove\n");
    assert_contains(read_text("seen"), "launch()\na zip");
    assert_nothing_is_left();
}
END_TEST

START_TEST(a_godot_of_another_version_is_named) {
    write_game(5);
    write_godot("godot4", "3.6", SAVE);
    assert_contains(run_expecting(2, CAPTURE "game -o frame --with bin/godot4").err,
                    "game needs Godot 4, but bin/godot4 is version 3.6.stable");
    const char *only_ours = "T=$PWD PATH=$PWD/bin DISPLAY=none $BUILD/sconce capture game -o frame";
    assert_contains(run_expecting(2, only_ours).err,
                    "needs Godot 4, which is not on the PATH (godot4 is version 3.6.stable)");
}
END_TEST

START_TEST(an_application_of_macos_stands_for_its_program) {
    write_game(5);
    run_expecting(0, "mkdir -p bin/Godot_mono.app/Contents/MacOS");
    write_godot("Godot_mono.app/Contents/MacOS/Godot", "4.6", SAVE);
    run_expecting(0, CAPTURE "game -o frame --with bin/Godot_mono.app/");
    ck_assert(file_exists("frame/scene.json"));
}
END_TEST

START_TEST(words_reach_the_engine_as_typed) {
    write_game(4);
    write_godot("my $(godot); 3", "3.6",
                "echo \"$SCONCE_SCENE|$SCONCE_FRAME|$SCONCE_KEY\" >\"$T/seen\"\n" SAVE);
    write_text("game/a \"b\" `c`.tscn", "");
    run_expecting(0, "export SCONCE_KEY=stale; " CAPTURE "game -o 'the $HOME; frame' --frame 90 "
                     "--with 'bin/my $(godot); 3' --scene 'a \"b\" `c`.tscn'");
    ck_assert_str_eq(read_text("seen"), "res://a \"b\" `c`.tscn|90|\n");
    ck_assert(file_exists("the $HOME; frame/scene.json"));
}
END_TEST

START_TEST(played_by_hand_the_game_is_as_the_user_knows_it) {
    write_game(4);
    write_text("game/torch.gd", "randomize()\n");
    write_godot("godot3", "3.6",
                "(echo \"$SCONCE_KEY $XDG_DATA_HOME $3\"; cat torch.gd) >\"$T/seen\"\n" SAVE);
    assert_contains(run_expecting(0, "XDG_DATA_HOME=saves " CAPTURE "game -o frame --key").out,
                    "F12");
    ck_assert_str_eq(read_text("seen"), "F12 saves -s\nrandomize()\n");
}
END_TEST

START_TEST(the_game_is_unchanged_and_imported_when_it_changes) {
    write_game(4);
    write_godot("godot3", "3.2.3",
                "cat project.godot art.png.import override.cfg >\"$T/seen\" || exit\n"
                "rm cave.tscn; echo saved >\"$XDG_DATA_HOME/slot\"\n" SAVE);
    run_expecting(0, "ln -s . game/loop && mkfifo game/pipe");
    const char *list = "find game -type f ! -path '*/.import/*' | sort | xargs sha256sum";
    const char *before = run_expecting(0, list).out;
    run_expecting(0, "export XDG_DATA_HOME=$PWD; for i in 1 2; do " CAPTURE
                     "game -o frame || exit; done");
    ck_assert_str_eq(run(list).out, before);
    ck_assert(!file_exists("slot"));
    assert_contains(read_text("seen"),
                    "; imported\nart\n\n[display]\nwindow/size/fullscreen=false");
    write_text("game/art.png", "new");
    run_expecting(0, CAPTURE "game -o frame");
    ck_assert_str_eq(read_text("log"), "import\ngodot3\ngodot3\nimport\ngodot3\n");
    ck_assert_str_eq(run("ls game/.import/sconce-import | wc -l").out, "1\n");
}
END_TEST

/* Users' goldens depend on this key. */
#define TORCH_STREAM "SconceRandom.of(2772356378)."

static const struct {
    int32_t format;
    const char *script, *played;
} SCRIPTS[] = {
    {4, "randomize(); rng.randomize()", "seed(randi()); rng.set_seed(" TORCH_STREAM "randi())"},
    {4, "rand_range(1, 2)", TORCH_STREAM "randf_range(1, 2)"},
    {4, "func randomize(): deck.randomize(); my_randomize()", NULL},
    {4, "sin(OS.get_ticks_msec())", "sin(int(Engine.get_idle_frames() * 1e3 / 60))"},
    {4, "t = OS.get_ticks_msec()\nwhile OS.get_ticks_msec() < t + 9: pass", NULL},
    {4, "RandomNumberGenerator.new()", NULL},
    {5, "RandomNumberGenerator.new()", "SconceRandom.generator(" TORCH_STREAM "randi())"},
    {5, "randf_range(0, randi()) + dice.randf()",
     TORCH_STREAM "randf_range(0, " TORCH_STREAM "randi()) + dice.randf()"},
    {5, "seed(7); randf(); dice.randomize()", "seed(7); randf(); dice.set_seed(randi())"},
    {5, "func randi_range(a): randi_range(randf())", NULL},
    {5, "extends RandomNumberGenerator\nvar a = randf()", NULL},
    {5, "while a:\n\tTime.get_ticks_usec()",
     "while a:\n\tint(Engine.get_process_frames() * 1e6 / 60)"},
};

START_TEST(calls_that_read_the_clock_are_made_steady) {
    write_game(SCRIPTS[_i].format);
    write_godot("engine", SCRIPTS[_i].format == 5 ? "4.6" : "3.6",
                "cp torch.gd \"$T/seen\"\n" SAVE);
    write_text("game/torch.gd", SCRIPTS[_i].script);
    run_expecting(0, CAPTURE "game -o frame --with engine");
    ck_assert_str_eq(read_text("seen"),
                     SCRIPTS[_i].played ? SCRIPTS[_i].played : SCRIPTS[_i].script);
    ck_assert_str_eq(read_text("game/torch.gd"), SCRIPTS[_i].script);
}
END_TEST

static const struct {
    const char *engine, *flags, *message, *lines;
} FAILURES[] = {
    {"seq 100; printf '\\033[31mit\\033[0m\\033]0;x broke'; kill -SEGV $$", "",
     "LÖVE crashed while playing the game, with signal 11", "lines:\n  | 82\n"},
    {"printf '\\033[31mit\\033[0m\\033]0;x broke'; exit 3", "",
     "LÖVE ended too soon while playing the game, with exit status 3", "  | it?]0;x broke\n"},
    {"echo bye", "", "with exit status 0", "  | bye\n"},
    {"echo 'sconce: no light was drawn' >&2; echo leaked; exit 1", "", "no light was drawn",
     "  | leaked\n"},
    {"trap '' TERM; exec yes", "--timeout 0.2", "still playing the game after 0.2 seconds", ""},
    {"", "--with nowhere/love", "nowhere/love: No such file", ""},
    {"", "--scene none.lua", "none.lua: no such file", ""},
};

START_TEST(a_failure_is_explained_and_no_earlier_frame_passes) {
    write_text("game.love", "");
    write_program("love", SAVE);
    run_expecting(0, CAPTURE "game.love -o frame");
    write_program("love", FAILURES[_i].engine);
    const outcome failed =
        run_expecting(2, text_of(CAPTURE "game.love -o frame %s", FAILURES[_i].flags));
    assert_contains(failed.err, FAILURES[_i].message);
    assert_contains(failed.err, FAILURES[_i].lines);
    assert_contains(run_expecting(2, "sconce verify frame").err, FAILURES[_i].message);
    assert_nothing_is_left();
}
END_TEST

/* As Godot 4.6, 3.6 and 3.2 print them. The ninth word, $9, is the exporter's file. */
static const struct {
    const char *printed, *saves, *then, *message;
    int32_t status;
} SCRIPT_ERRORS[] = {
    {"SCRIPT ERROR: Nil\n   at: Frame.draw ($9:12)", SAVE, "", "sconce.gd:12: Nil", 2},
    {"SCRIPT ERROR: draw: Nil\n   At: $9:12.", SAVE, "sleep 1000", "sconce.gd:12: draw: Nil", 2},
    {"SCRIPT ERROR: Nil\n   at: _play ($9:12)", "", "sleep 1000", "sconce.gd:12: Nil", 2},
    {"SCRIPT ERROR: Parse Error\n   at: reload (res://a.gd:2)\n   [0] _initialize ($9:39)", SAVE,
     "", "any more: res://a.gd:2: Parse Error\n", 0},
    {"SCRIPT ERROR: Nil\n   At: res://exporter/sconce.gd:2.", SAVE, "", "the game has an error", 0},
    {"ERROR: Not found: res://a.png\n   at: load (a.cpp:1)", SAVE, "", "Not found: res://a.png", 0},
};

/* The engine holds the command still until it has saved, or the error could end it halfway. */
START_TEST(a_script_error_fails_the_exporter_and_warns_of_the_game) {
    write_game(5);
    write_godot("godot4", "4.6",
                text_of("kill -STOP $PPID\necho \"%s\" >&2\n%skill -CONT $PPID\n%s",
                        SCRIPT_ERRORS[_i].printed, SCRIPT_ERRORS[_i].saves,
                        SCRIPT_ERRORS[_i].then));
    assert_contains(run_expecting(SCRIPT_ERRORS[_i].status, CAPTURE "game -o frame").err,
                    SCRIPT_ERRORS[_i].message);
    if (SCRIPT_ERRORS[_i].status != 0 && *SCRIPT_ERRORS[_i].saves)
        assert_contains(run_expecting(2, "sconce verify frame").err, "Sconce's exporter failed");
}
END_TEST

START_TEST(a_failed_import_is_not_kept) {
    write_game(4);
    write_program("godot3", "[ $1 = --version ] && echo 3.6 || { echo 'bad art'; exit 1; }");
    const char *said = run_expecting(2, CAPTURE "game -o frame --with godot3").err;
    assert_contains(said, "Godot 3 ended too soon while importing the game's art");
    assert_contains(said, "| bad art");
    ck_assert_str_eq(run("ls -A game").out, "cave.tscn\nproject.godot\n");
}
END_TEST

START_TEST(a_frame_counts_though_the_engine_then_hangs) {
    write_text("game.love", "");
    write_program("love", "sleep 1000 & echo $! >\"$T/pid\"\n" SAVE "wait");
    run_expecting(0, CAPTURE "game.love -o frame");
    assert_ends("pid");
}
END_TEST

/* The engine itself interrupts the command, so nothing depends on who is faster. */
START_TEST(an_interrupt_stops_all_that_was_started) {
    write_text("game.love", "");
    write_program("love", SAVE);
    run_expecting(0, CAPTURE "game.love -o frame");
    write_program("love", "trap '' TERM; sleep 1000 & echo $! >\"$T/pid\"; kill -TERM $PPID; wait");
    run_expecting(128 + 15, CAPTURE "game.love -o frame; exit $?");
    assert_ends("pid");
    assert_nothing_is_left();
    assert_contains(run_expecting(2, "sconce verify frame").err, "it did not finish");
}
END_TEST

START_TEST(a_display_is_opened_where_there_is_none) {
    const char *command = "T=$PWD PATH=$PWD/bin:$PATH DISPLAY= sconce capture game.love -o frame";
    write_text("game.love", "");
    write_program("love", "echo \"$DISPLAY\" >\"$T/seen\"\n" SAVE);
    write_program("Xvfb", "echo $$ >\"$T/pid\"; echo 'a warning'; echo 987; exec sleep 1000");
    run_expecting(0, command);
    ck_assert_str_eq(read_text("seen"), ":987\n");
    assert_ends("pid");
    assert_contains(run_expecting(2, text_of("%s --key", command)).err, "--key needs a display");
    write_program("Xvfb", "echo 'no screens'; exit 1");
    assert_contains(run_expecting(2, command).err, "| no screens");
    assert_contains(
        run_expecting(2, "PATH=/nowhere DISPLAY= $BUILD/sconce capture game.love -o frame").err,
        "Xvfb is not on the PATH");
}
END_TEST

START_TEST(a_folder_of_the_users_is_left_alone) {
    write_text("game.love", "");
    write_program("love", "exit 1");
    run_expecting(0, "mkdir mine && echo {} >mine/scene.json");
    run_expecting(2, CAPTURE "game.love -o mine");
    ck_assert_str_eq(run("ls -A mine").out, "scene.json\n");
    write_text("mine/scene.json.refused", "my notes");
    assert_contains(run_expecting(2, CAPTURE "game.love -o mine").err, "is not the exporter's");
    ck_assert_str_eq(read_text("mine/scene.json.refused"), "my notes");
}
END_TEST

static const struct {
    const char *project, *arguments, *message;
} MISTAKES[] = {
    {"", "game", "needs -o FOLDER"},
    {"", "game -o game/cave.tscn", "is not a folder"},
    {"", "game -o f --key --frame 3", "not both"},
    {"", "nowhere -o f", "nowhere: no such game"},
    {"", "bin -o f", "bin is no game of Godot or LÖVE"},
    {"", "game -o f", "has no config_version"},
    {"config_version=6", "game -o f", "config_version=6, which is of neither"},
    {"config_version = 4", "game -o f --scene res://none.tscn", "has no scene res://none.tscn"},
    {"config_version=4", "game -o f --with true", "true ended too soon while giving its version"},
};

START_TEST(a_mistake_is_explained) {
    write_game(4);
    write_godot("godot3", "3.6", SAVE);
    write_text("game/project.godot", MISTAKES[_i].project);
    assert_contains(run_expecting(2, text_of(CAPTURE "%s", MISTAKES[_i].arguments)).err,
                    MISTAKES[_i].message);
    ck_assert(!file_exists("f"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_project_tells_the_engine);
    tcase_add_test(tests, a_godot_of_another_version_is_named);
    tcase_add_test(tests, an_application_of_macos_stands_for_its_program);
    tcase_add_test(tests, words_reach_the_engine_as_typed);
    tcase_add_test(tests, played_by_hand_the_game_is_as_the_user_knows_it);
    tcase_add_test(tests, the_game_is_unchanged_and_imported_when_it_changes);
    tcase_add_loop_test(tests, calls_that_read_the_clock_are_made_steady, 0, LENGTH(SCRIPTS));
    tcase_add_loop_test(tests, a_failure_is_explained_and_no_earlier_frame_passes, 0,
                        LENGTH(FAILURES));
    tcase_add_loop_test(tests, a_script_error_fails_the_exporter_and_warns_of_the_game, 0,
                        LENGTH(SCRIPT_ERRORS));
    tcase_add_test(tests, a_failed_import_is_not_kept);
    tcase_add_test(tests, a_frame_counts_though_the_engine_then_hangs);
    tcase_add_test(tests, an_interrupt_stops_all_that_was_started);
    tcase_add_test(tests, a_display_is_opened_where_there_is_none);
    tcase_add_test(tests, a_folder_of_the_users_is_left_alone);
    tcase_add_loop_test(tests, a_mistake_is_explained, 0, LENGTH(MISTAKES));
}
