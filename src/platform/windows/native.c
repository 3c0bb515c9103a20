#include "platform/windows/native.h"

#include "platform/system.h"

#include <stdlib.h>
#include <wchar.h>

static const struct {
    DWORD code;
    int reason;
} REASONS[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},
    {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
    {ERROR_BAD_EXE_FORMAT, ENOEXEC},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_SHARING_VIOLATION, EBUSY},
    {ERROR_LOCK_VIOLATION, EBUSY},
    {ERROR_USER_MAPPED_FILE, EBUSY},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OUTOFMEMORY, ENOMEM},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_INVALID_NAME, EINVAL},
    {ERROR_BAD_PATHNAME, EINVAL},
    {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
};

bool sconce_native_failure(void) {
    const DWORD code = GetLastError();
    _doserrno = code;
    for (size_t i = 0; i < sizeof REASONS / sizeof *REASONS; i++)
        if (REASONS[i].code == code)
            return fail(REASONS[i].reason);
    return fail(EIO);
}

bool sconce_native_path(const char *path, native_path *native) {
    enum { PREFIX_ROOM = 8 };
    wchar_t given[LONGEST_PATH], full[LONGEST_PATH - PREFIX_ROOM];
    if (!*path)
        return fail(ENOENT);
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS,
                             strcmp(path, "/dev/null") == 0 ? "NUL" : path, -1, given,
                             LONGEST_PATH))
        return sconce_native_failure();
    const DWORD length = GetFullPathNameW(given, ARRAYSIZE(full), full, NULL);
    if (length == 0 || length >= ARRAYSIZE(full))
        return length ? fail(ENAMETOOLONG) : sconce_native_failure();
    const bool has_prefix = wcsncmp(full, L"\\\\?\\", 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0;
    const bool is_share = !has_prefix && *full == L'\\';
    const wchar_t *prefix = has_prefix ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemcpy(native->text, prefix, wcslen(prefix));
    wmemcpy(native->text + wcslen(prefix), full + is_share, length + 1 - is_share);
    return true;
}

bool sconce_native_to_utf8(const wchar_t *wide, char *text, size_t size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, NULL, NULL) ||
           sconce_native_failure();
}
