#include "platform/program.h"

#include "platform/windows/native.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

enum { STATUS_NO_START = 2, UTF8_BYTES_A_UNIT = 3 };

int main(int argc, char **argv);
int wmain(int argc, wchar_t **wide);

/* The console outlives this program, so its code page is put back at the end. */
static UINT consoles_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(consoles_code_page);
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    sconce_wait_for_holds();
    SetConsoleOutputCP(consoles_code_page);
    return FALSE; /* the next handler ends the program */
}

/* Returns one block of memory: the pointers, and then the text that they point to. */
static char **arguments_in_utf8(size_t count, wchar_t **wide) {
    size_t room = 0;
    for (size_t i = 0; i < count; i++)
        room += UTF8_BYTES_A_UNIT * wcslen(wide[i]) + 1;
    char **arguments = calloc((count + 1) * sizeof *arguments + room, 1);
    if (!arguments)
        return NULL;
    char *next = (char *)(arguments + count + 1), *const end = next + room;
    for (size_t i = 0; i < count; i++, next += strlen(next) + 1)
        sconce_native_to_utf8(wide[i], arguments[i] = next, (size_t)(end - next));
    return arguments;
}

/* The program starts here, because the arguments that Windows would give to main have lost every
 * character that its code page lacks. */
int wmain(int argc, wchar_t **wide) {
    static char **argv;
    argv = arguments_in_utf8((size_t)argc, wide);
    if (!argv)
        return STATUS_NO_START;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    consoles_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    return main(argc, argv);
}

/* Windows has no line buffering, and with no buffer at all the bytes of one UTF-8 character would
 * reach the console in pieces. */
void sconce_prepare_output(void) {
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
}

bool sconce_errors_go_to_terminal(void) {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

cpu_name name_of_cpu(void) {
    cpu_name name = {"x86_64"};
    DWORD size = sizeof name.text;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the key is a number */
    RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                 "ProcessorNameString", RRF_RT_REG_SZ, NULL, name.text, &size);
    return name;
}
