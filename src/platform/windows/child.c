#include "platform/child.h"

#include "platform/system.h"
#include "platform/windows/native.h"

#include <wchar.h>

enum { WAIT_MS = 10, STOP_WAIT_MS = 5000, LONGEST_COMMAND = 32767 };

static HANDLE as_handle(intptr_t number) {
    return (HANDLE)number; /* NOLINT(performance-no-int-to-ptr): it is a handle */
}

static bool widen(const char *text, native_path *wide) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide->text, LONGEST_PATH) ||
           sconce_native_failure();
}

typedef struct command_line {
    wchar_t text[LONGEST_COMMAND];
    size_t length;
} command_line;

static bool repeat(command_line *line, wchar_t character, size_t count) {
    if (line->length + count >= LONGEST_COMMAND)
        return fail(E2BIG);
    wmemset(line->text + line->length, character, count);
    line->length += count;
    return true;
}

/* A program splits its own command line. To it, backslashes are plain unless a quote follows them:
 * then each pair is one, and an odd one makes the quote plain. */
static bool append_quoted(command_line *line, const char *word) {
    native_path wide;
    bool appended =
        widen(word, &wide) && repeat(line, L' ', line->length > 0) && repeat(line, L'"', 1);
    size_t backslashes = 0;
    for (const wchar_t *next = wide.text; appended && *next; next++) {
        appended =
            repeat(line, L'\\', *next == L'"' ? backslashes + 1 : 0) && repeat(line, *next, 1);
        backslashes = *next == L'\\' ? backslashes + 1 : 0;
    }
    return appended && repeat(line, L'\\', backslashes) && repeat(line, L'"', 1);
}

/* Windows would hand a batch file to a shell, so only real programs are found. */
static bool find_program(const char *name, native_path *found) {
    native_path wide;
    if (!widen(name, &wide))
        return false;
    const DWORD length = SearchPathW(NULL, wide.text, L".exe", LONGEST_PATH, found->text, NULL);
    if (length == 0 || length >= LONGEST_PATH)
        return fail(ENOENT);
    const wchar_t *suffix = wcsrchr(found->text, L'.');
    return (suffix && _wcsicmp(suffix, L".exe") == 0) || fail(ENOEXEC);
}

/* It starts suspended, so that it is in the job before it can start anything. Closing the job, as
 * the system does when we die, ends all that is in it. */
static bool start_in_job(child *started, const native_path *program, command_line *line,
                         const native_path *folder, HANDLE output) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = output,
                            .hStdError = output};
    PROCESS_INFORMATION made;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (!job)
        return sconce_native_failure();
    bool runs =
        (SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
         SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
         CreateProcessW(program->text, line->text, NULL, NULL, TRUE,
                        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, NULL, folder->text, &startup,
                        &made));
    if (!runs) {
        sconce_native_failure();
        CloseHandle(job);
        return false;
    }
    runs = AssignProcessToJobObject(job, made.hProcess) || sconce_native_failure();
    if (runs) {
        ResumeThread(made.hThread);
        *started = (child){.process = (intptr_t)made.hProcess, .group = (intptr_t)job};
    } else {
        TerminateProcess(made.hProcess, 1);
        CloseHandle(made.hProcess);
        CloseHandle(job);
    }
    CloseHandle(made.hThread);
    return runs;
}

bool sconce_child_start(child *started, const char *const *words, const char *folder) {
    native_path program, wide_folder;
    command_line line = {0};
    if (!find_program(words[0], &program) || !widen(folder, &wide_folder))
        return false;
    for (; *words; words++)
        if (!append_quoted(&line, *words))
            return false;
    HANDLE ours = NULL, theirs = NULL;
    if (!CreatePipe(&ours, &theirs, NULL, 0))
        return sconce_native_failure();
    const bool runs = start_in_job(started, &program, &line, &wide_folder, theirs);
    CloseHandle(theirs);
    if (runs)
        started->output = (intptr_t)ours;
    else
        CloseHandle(ours);
    return runs;
}

static bool has_printed(const child *running) {
    DWORD waiting = 0;
    return PeekNamedPipe(as_handle(running->output), NULL, 0, NULL, &waiting, NULL) && waiting > 0;
}

size_t sconce_child_read(const child *running, char *text, size_t size) {
    if (!has_printed(running))
        Sleep(WAIT_MS);
    DWORD count = 0;
    const bool read = has_printed(running) &&
                      ReadFile(as_handle(running->output), text, (DWORD)size, &count, NULL);
    return read ? count : 0;
}

bool sconce_child_has_ended(const child *running, child_end *end) {
    const DWORD exception = 0xC0000000; /* the two bits that mark a status as an error */
    DWORD code = 0;
    if (WaitForSingleObject(as_handle(running->process), 0) == WAIT_TIMEOUT)
        return false;
    GetExitCodeProcess(as_handle(running->process), &code);
    *end = (child_end){(code & exception) == exception, code};
    return true;
}

void sconce_child_stop(child *running) {
    if (!running->process)
        return;
    TerminateJobObject(as_handle(running->group), 1);
    WaitForSingleObject(as_handle(running->process), STOP_WAIT_MS); /* until its files are free */
    CloseHandle(as_handle(running->process));
    CloseHandle(as_handle(running->group));
    CloseHandle(as_handle(running->output));
    *running = (child){0};
}

bool sconce_set_variable(const char *name, const char *value) {
    native_path wide_name, wide_value;
    return widen(name, &wide_name) && (!value || widen(value, &wide_value)) &&
           (SetEnvironmentVariableW(wide_name.text, value ? wide_value.text : NULL) || !value ||
            sconce_native_failure());
}

bool sconce_lacks_display(void) {
    return false;
}
