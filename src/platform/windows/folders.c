#include "platform/folders.h"

#include "platform/system.h"
#include "platform/windows/native.h"

#include <stdio.h>

enum { TEMPORARY_NAME_TRIES = 1 << 16 };

/* Other programs get this path, and many of them do not take the form for long paths. */
bool sconce_absolute_path(const char *path, char absolute[LONGEST_PATH]) {
    native_path native;
    if (!sconce_native_path(path, &native))
        return false;
    wchar_t *plain = native.text;
    if (wcsncmp(plain, L"\\\\?\\UNC\\", 8) == 0) {
        plain += 6;
        *plain = L'\\';
    } else if (wcsncmp(plain, L"\\\\?\\", 4) == 0) {
        plain += 4;
    }
    return sconce_native_to_utf8(plain, absolute, LONGEST_PATH);
}

bool sconce_make_temporary_folder(char path[LONGEST_PATH]) {
    native_path wide;
    char parent[LONGEST_PATH];
    if (!GetTempPathW(LONGEST_PATH, wide.text))
        return sconce_native_failure();
    if (!sconce_native_to_utf8(wide.text, parent, sizeof parent))
        return false;
    errno = EEXIST;
    for (int32_t n = 0; errno == EEXIST && n < TEMPORARY_NAME_TRIES; n++)
        if (fits(snprintf(path, LONGEST_PATH, "%ssconce-%lu-%d", parent, GetCurrentProcessId(), n),
                 LONGEST_PATH) &&
            sconce_system_make_folder(path))
            return true;
    return false;
}

bool sconce_system_remove_folder(const char *path) {
    native_path native;
    return sconce_native_path(path, &native) &&
           (RemoveDirectoryW(native.text) || sconce_native_failure());
}
