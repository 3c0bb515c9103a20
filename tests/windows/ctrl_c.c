/* Presses Ctrl+C in a program under Wine: ctrl_c PID
 *
 * Wine makes Ctrl+C of SIGINT, but starts a thread from its signal handler, which deadlocks if the
 * signal lands inside malloc. So it goes to a thread that is stopped in a read. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for tgkill */
#define _GNU_SOURCE

#include <dirent.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct line {
    char text[256];
} line;

/* Empty if the thread is gone. */
static line first_line(pid_t thread, const char *name) {
    line path, first = {""};
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", thread, name);
    FILE *file = fopen(path.text, "r");
    if (!file)
        return first;
    if (!fgets(first.text, sizeof first.text, file))
        *first.text = '\0';
    fclose(file);
    return first;
}

static bool is_stopped_in_read(pid_t thread) {
    const line state = first_line(thread, "stat"), call = first_line(thread, "syscall");
    char *end = NULL;
    return strstr(state.text, ") T ") && strtol(call.text, &end, 10) == SYS_read &&
           end != call.text;
}

static bool interrupt_a_reader(pid_t process) {
    line path;
    snprintf(path.text, sizeof path.text, "/proc/%d/task", process);
    DIR *threads = opendir(path.text);
    if (!threads)
        return false;
    bool sent = false;
    for (const struct dirent *entry; !sent && (entry = readdir(threads));) {
        const pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        sent = is_stopped_in_read(thread) && tgkill(process, thread, SIGINT) == 0;
    }
    closedir(threads);
    return sent;
}

int main(int argc, char **argv) {
    const pid_t process = argc == 2 ? (pid_t)strtol(argv[1], NULL, 10) : 0;
    for (int tries = 0; process > 0 && tries < 100 && kill(process, SIGSTOP) == 0; tries++) {
        usleep(5000);
        const bool sent = interrupt_a_reader(process);
        kill(process, SIGCONT);
        if (sent)
            return EXIT_SUCCESS;
        usleep(1000);
    }
    /* Some systems do not show another process's calls. */
    return process > 0 && kill(process, SIGINT) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
