/* Starts and stops programs on Windows, as `sconce capture` does. It is its own child. */
#include "platform/child.h"
#include "platform/folders.h"

#include <stdio.h>
#include <stdlib.h>

enum { STATUS_OF_ECHO = 7 };

static char self[LONGEST_PATH], folder[LONGEST_PATH];

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

static int echo(char **words) {
    for (; *words; words++)
        printf("[%s]", *words);
    printf("%s.", getenv("SCONCE_WORD"));
    return STATUS_OF_ECHO;
}

/* Reads up to the full stop that each child ends with. */
static void expect_output(const child *running, const char *expected) {
    char text[256] = "";
    for (size_t length = 0; !strchr(text, '.') && length + 1 < sizeof text;)
        length += sconce_child_read(running, text + length, sizeof text - 1 - length);
    require(strcmp(text, expected) == 0, text);
}

static void words_arrive_as_they_were_given(void) {
    const char *const words[] = {self,      "echo",      "a b",       "",
                                 "\"q\\\"", "C:\\end\\", "%PATH%&光", NULL};
    child running = {0};
    child_end end;
    require(sconce_set_variable("SCONCE_WORD", "set"), "setting a variable");
    require(sconce_child_start(&running, words, folder), "starting");
    expect_output(&running, "[a b][][\"q\\\"][C:\\end\\][%PATH%&光]set.");
    while (!sconce_child_has_ended(&running, &end))
        continue;
    require(!end.has_crashed && end.code == STATUS_OF_ECHO, "the exit status");
    sconce_child_stop(&running);
}

static void a_batch_file_is_refused(void) {
    char batch[LONGEST_PATH + 16];
    child running = {0};
    snprintf(batch, sizeof batch, "%s/engine.bat", folder);
    require(sconce_write_whole_file(batch, "exit\r\n", 6), "writing");
    require(!sconce_child_start(&running, (const char *[]){batch, NULL}, folder), "a batch file");
}

/* Windows removes no folder that a program is running in, so that shows that it was stopped. */
static void a_hung_program_is_stopped(void) {
    child running = {0};
    require(sconce_child_start(&running, (const char *[]){self, "hang", NULL}, folder), "starting");
    expect_output(&running, "hanging.");
    sconce_child_stop(&running);
    require(sconce_remove_tree(folder) && sconce_file_kind(folder) == FILE_MISSING, "removing");
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "echo") == 0)
        return echo(argv + 2);
    if (argc > 1) {
        fputs("hanging.", stdout);
        for (;;)
            fflush(stdout);
    }
    require(sconce_absolute_path(argv[0], self) && sconce_make_temporary_folder(folder), "paths");
    words_arrive_as_they_were_given();
    a_batch_file_is_refused();
    a_hung_program_is_stopped();
    return EXIT_SUCCESS;
}
