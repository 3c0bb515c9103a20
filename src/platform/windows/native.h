/* Between our UTF-8 and errno, and Windows' UTF-16 and error codes. */
#ifndef SCONCE_PLATFORM_WINDOWS_NATIVE_H
#define SCONCE_PLATFORM_WINDOWS_NATIVE_H

#include "platform/paths.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Sets errno and _doserrno from GetLastError, as the C runtime does, and returns false. */
bool sconce_native_failure(void);

/* Absolute, and in the form that is not limited to 260 characters. */
typedef struct native_path {
    wchar_t text[LONGEST_PATH];
} native_path;

bool sconce_native_path(const char *path, native_path *native);

/* NUL, CON or a named pipe. Merely opening one can use it up. */
static inline bool is_device(const native_path *path) {
    return wcsncmp(path->text, L"\\\\.\\", 4) == 0;
}

bool sconce_native_to_utf8(const wchar_t *wide, char *text, size_t size);

/* For the thread that handles an interrupt: returns once nothing holds it back. */
void sconce_wait_for_holds(void);

#endif
