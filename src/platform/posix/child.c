#include "platform/child.h"

#include "platform/system.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { WAIT_MS = 10, WAITS_BEFORE_KILL = 50, STATUS_NO_START = 127 };

/* Neither end outlives an exec. */
static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_if_open(int file) {
    if (file >= 0)
        close(file);
}

/* Runs after the fork, and returns only if it fails. posix_spawn will not do, because it cannot
 * change the folder. */
static void become(const char *const *words, const char *folder, int output) {
    char *const *arguments = NULL; /* exec changes none of them, though its type says that it may */
    memcpy((void *)&arguments, (const void *)&words, sizeof arguments);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* so that it ends with us, even after kill -9 */
#endif
    if (setsid() >= 0 && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 && chdir(folder) == 0)
        execvp(words[0], arguments);
}

/* A child that cannot start writes its errno to a second pipe, which a good exec just closes. */
bool sconce_child_start(child *started, const char *const *words, const char *folder) {
    int output[2] = {-1, -1}, failure[2] = {-1, -1};
    const pid_t process = open_pipe(output) && open_pipe(failure) ? fork() : -1;
    if (process == 0) {
        become(words, folder, output[1]);
        const int reason = errno;
        _exit(write(failure[1], &reason, sizeof reason) > 0 ? STATUS_NO_START : EXIT_FAILURE);
    }
    int reason = errno;
    close_if_open(output[1]);
    close_if_open(failure[1]);
    const bool runs = process > 0 && read(failure[0], &reason, sizeof reason) == 0;
    close_if_open(failure[0]);
    if (runs) {
        *started = (child){.process = process, .group = process, .output = output[0]};
        return true;
    }
    close_if_open(output[0]);
    if (process > 0)
        waitpid(process, NULL, 0);
    return fail(reason);
}

size_t sconce_child_read(const child *running, char *text, size_t size) {
    struct pollfd output = {.fd = (int)running->output, .events = POLLIN};
    if (poll(&output, 1, WAIT_MS) <= 0)
        return 0;
    const ssize_t count = read(output.fd, text, size);
    if (count > 0)
        return (size_t)count;
    poll(NULL, 0, WAIT_MS); /* a closed pipe is always ready, and the caller would spin */
    return 0;
}

/* It is not reaped yet, so that no other process can get the number of its group. */
bool sconce_child_has_ended(const child *running, child_end *end) {
    siginfo_t facts = {0};
    if (waitid(P_PID, (id_t)running->process, &facts, WEXITED | WNOHANG | WNOWAIT) != 0) {
        *end = (child_end){0}; /* where SIGCHLD is ignored, the system keeps no status */
        return true;
    }
    *end = (child_end){facts.si_code != CLD_EXITED, (uint32_t)facts.si_status};
    return facts.si_pid != 0 && facts.si_code != CLD_STOPPED; /* macOS reports a stop unasked */
}

/* It is asked first, so that an X server can remove its socket. */
void sconce_child_stop(child *running) {
    if (!running->process)
        return;
    child_end end;
    kill(-(pid_t)running->group, SIGTERM);
    for (int32_t i = 0; i < WAITS_BEFORE_KILL && !sconce_child_has_ended(running, &end); i++)
        poll(NULL, 0, WAIT_MS);
    kill(-(pid_t)running->group, SIGKILL);
    waitpid((pid_t)running->process, NULL, 0);
    close((int)running->output);
    *running = (child){0};
}

bool sconce_set_variable(const char *name, const char *value) {
    return (value ? setenv(name, value, 1) : unsetenv(name)) == 0;
}

bool sconce_lacks_display(void) {
#ifdef __APPLE__
    return false;
#else
    const char *display = getenv("DISPLAY");
    return !display || !*display;
#endif
}
