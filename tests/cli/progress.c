/* Progress on a pseudo-terminal. Nothing is timed: slow work is ended once it has shown itself. */
#include "support/support.h"

#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define ERASE "\r\033[K"

typedef struct screen {
    const char *text;
    int status;
} screen;

/* All that the command writes. It is interrupted when `cue`, if not NULL, appears. */
static screen on_terminal(const char *arguments, const char *cue) {
    enum { ROOM = 1 << 20 };
    const char *command = text_of("exec '" BINARY_DIR "/sconce' %s", arguments);
    int terminal = -1;
    const pid_t child = forkpty(&terminal, NULL, NULL, NULL);
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    char *text = kept(calloc(ROOM + 1, 1));
    size_t length = 0;
    for (ssize_t count; (count = read(terminal, text + length, ROOM - length)) > 0;) {
        length += (size_t)count;
        if (cue && strstr(text, cue) && kill(child, SIGTERM) == 0)
            cue = NULL;
    }
    screen result = {text, 0};
    waitpid(child, &result.status, 0);
    close(terminal);
    return result;
}

/* What stays: of each line, the part after its last erasure. */
static const char *left_on(screen shown) {
    write_text("screen", shown.text);
    return run_expecting(0, "sed 's/.*\r\033.K//' screen | tr -d '\r'").out;
}

static void write_dots(void) {
    run_expecting(0, "mkdir scenes");
    for (int32_t i = 0; i < 3; i++)
        write_text(text_of("scenes/%d.json", i), "{\"size\": [1, 1], \"background\": \"#ffffff\"}");
}

START_TEST(counts_are_shown_and_leave_only_the_results) {
    write_dots();
    const screen frames = on_terminal("render scenes/0.json --frames 0:5 --fps 1 -o %d.png", NULL);
    assert_contains(frames.text, ERASE "0 of 5 frames");
    ck_assert_str_eq(left_on(frames), "");
    const screen scenes = on_terminal("golden check scenes gold --threads 2", NULL);
    assert_contains(scenes.text, ERASE "0 of 3 scenes");
    const outcome piped = run_expecting(1, "sconce golden check scenes gold");
    ck_assert_str_eq(left_on(scenes), piped.out);
    ck_assert_str_eq(piped.err, "");
}
END_TEST

/* Many seconds of work for the plain model, in strips that are each quick. */
static void write_slow_scene(const char *name) {
    FILE *file = fopen(name, "w");
    fputs("{\"size\": [16, 8192], \"background\": \"#ffffff\", \"lights\": [", file);
    for (int32_t i = 0; i < 4000; i++)
        fprintf(file, "%s{\"position\": [8, 4096], \"radius\": 9000, \"attenuation\": 1.5}",
                i ? "," : "");
    fputs("]}", file);
    fclose(file);
}

static const struct {
    const char *arguments, *cue;
} SLOW[] = {
    {"render scenes/a.json", ERASE "rendering "},
    {"verify scenes/a.json black.png --stage light", ERASE "rendering "},
    {"golden update scenes gold --threads 2", ERASE "0 of 2 scenes, rendering "},
};

START_TEST(slow_work_shows_itself_and_can_be_interrupted) {
    run_expecting(0, "mkdir scenes");
    write_slow_scene("scenes/a.json");
    write_slow_scene("scenes/b.json");
    save("black.png", new_image(16, 8192, 0x000000ff));
    const screen shown = on_terminal(text_of("%s --isa scalar", SLOW[_i].arguments), SLOW[_i].cue);
    assert_contains(shown.text, SLOW[_i].cue);
    ck_assert(WIFSIGNALED(shown.status) && WTERMSIG(shown.status) == SIGTERM);
    ck_assert(!strstr(shown.text, "cancelled") && !file_exists("gold/a.light.png"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, counts_are_shown_and_leave_only_the_results);
    tcase_add_loop_test(tests, slow_work_shows_itself_and_can_be_interrupted, 0, LENGTH(SLOW));
}
