/* A write that fails is an error, and leaves the old file whole. */
#include "support/support.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define DUNGEON "\"$SOURCE/scenes/dungeon.json\" "
#define GOLDEN "\"$SOURCE/golden/dungeon.final.png\" "

static const struct {
    const char *command, *file;
} WRITERS[] = {
    {"render " DUNGEON "-o out/old", "old"},
    {"render " DUNGEON "--frames 0:4 --fps 1 -o out/old%d", "old2"},
    {"compare " GOLDEN GOLDEN "--diff out/old", "old"},
    {"verify " DUNGEON GOLDEN "--report out/old", "old"},
    {"banding " DUNGEON "--map out/old", "old"},
    {"golden update \"$SOURCE/scenes\" out >/dev/null", "dungeon.light.png"},
};

/* A limit on file size fails a write part of the way, as a full disk does. */
START_TEST(a_full_disk_leaves_the_old_file) {
    const char *file = text_of("out/%s", WRITERS[_i].file);
    run_expecting(0, "mkdir out");
    write_text(file, "old");
    const outcome result = run_expecting(2, text_of("ulimit -f 4; sconce %s", WRITERS[_i].command));
    assert_contains(result.err, "cannot write");
    ck_assert_str_eq(read_text(file), "old");
    ck_assert_ptr_null(strstr(run("ls -A out").out, ".tmp"));
}
END_TEST

START_TEST(a_failed_write_is_never_silent) {
    assert_contains(run_expecting(2, "sconce render " DUNGEON "-o /dev/full").err, "No space left");
    assert_contains(run_expecting(2, "sconce render " DUNGEON "-o no/such.png").err, "no/such.png");
    assert_contains(run_expecting(2, "sconce compare " GOLDEN GOLDEN ">/dev/full").err,
                    "standard output");
}
END_TEST

/* Runs sconce_file_replace in a child, after `sabotage`. Returns the child's wait status. */
static int replace_after(void (*sabotage)(void)) {
    write_text("old", "old");
    const pid_t child = fork();
    if (child == 0) {
        static const uint8_t bytes[8192];
        sabotage();
        _exit(sconce_file_replace("old", bytes, sizeof bytes, NULL) ? 0 : 2);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert_str_eq(read_text("old"), "old");
    return status;
}

static void lock_the_folder(void) {
    enum { NOBODY = 65534 };
    if (chmod(".", 0555) != 0 || (geteuid() == 0 && setuid(NOBODY) != 0))
        _exit(1);
}

START_TEST(an_unwritable_folder_leaves_the_old_file) {
    const int status = replace_after(lock_the_folder);
    chmod(".", 0700);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 2);
}
END_TEST

static void interrupt(int number) {
    (void)number;
    raise(SIGINT);
}

static void interrupt_half_way(void) {
    signal(SIGINT, SIG_DFL);
    signal(SIGXFSZ, interrupt);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096});
}

START_TEST(an_interrupt_leaves_the_old_file) {
    const int status = replace_after(interrupt_half_way);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    ck_assert_ptr_null(strstr(run("ls -A").out, ".tmp"));
}
END_TEST

/* Whichever of the threads the signal reaches, others may be in the middle of a file. */
START_TEST(an_interrupted_sequence_leaves_whole_frames) {
    write_text("a.json", "{\"size\": [1, 1], \"background\": \"#ffffff\"}");
    for (int32_t round = 0; round < 5; round++) {
        run_expecting(128 + SIGTERM,
                      "rm -rf out; mkdir out; "
                      "sconce render a.json --frames 0:5000 --fps 1 --threads 8 -o out/%d.png & "
                      "until test -e out/8.png || ! kill -0 $!; do :; done; kill $!; wait $!");
        ck_assert_ptr_null(strstr(run("ls -A out").out, ".tmp"));
    }
}
END_TEST

START_TEST(an_ignored_signal_stops_nothing) {
    write_text("a.json", "{\"size\": [1, 1], \"background\": \"#ffffff\"}");
    run_expecting(0, "trap '' HUP; sconce render a.json --frames 0:500 --fps 1 -o %d.png & "
                     "until test -e 0.png || ! kill -0 $!; do :; done; kill -HUP $!; wait $!");
    ck_assert(file_exists("499.png"));
}
END_TEST

START_TEST(a_dash_is_standard_output) {
    run_expecting(0, "sconce render " DUNGEON "-o file.png && "
                     "sconce render " DUNGEON "-o - | cmp - file.png");
    const outcome result =
        run_expecting(0, "sconce compare file.png file.png --diff diff.png >text && "
                         "sconce compare file.png file.png --diff - | cmp - diff.png");
    ck_assert_str_eq(result.err, read_text("text"));
    ck_assert(!file_exists("-"));
}
END_TEST

START_TEST(an_open_file_is_appended_to) {
    run_expecting(0, "sconce render " DUNGEON "-o file.png && echo first | tee log >expected && "
                     "cat file.png file.png >>expected && "
                     "sconce render " DUNGEON "-o /dev/stdout >>log && "
                     "sconce render " DUNGEON "-o /dev/fd/5 5>>log && cmp log expected");
}
END_TEST

/* On macOS no entry of /dev/fd is a link. Here, only one that is closed is none. */
START_TEST(a_descriptor_need_not_be_a_link) {
    assert_contains(run_expecting(2, "sconce render " DUNGEON "-o /dev/fd/999").err,
                    "Bad file descriptor");
}
END_TEST

void add_tests(TCase *tests) {
    if (!is_under_wine()) { /* Windows has no such signals, and no /dev/fd */
        tcase_add_test(tests, an_interrupted_sequence_leaves_whole_frames);
        tcase_add_test(tests, an_ignored_signal_stops_nothing);
        tcase_add_test(tests, an_open_file_is_appended_to);
        tcase_add_test(tests, a_descriptor_need_not_be_a_link);
    }
    tcase_add_test(tests, a_dash_is_standard_output);
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file, 0, LENGTH(WRITERS));
    tcase_add_test(tests, a_failed_write_is_never_silent);
    tcase_add_test(tests, an_unwritable_folder_leaves_the_old_file);
    tcase_add_test(tests, an_interrupt_leaves_the_old_file);
}
