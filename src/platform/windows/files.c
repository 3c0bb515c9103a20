#include "platform/system.h"
#include "platform/windows/native.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>

enum { STANDARD_OUTPUT_DESCRIPTOR = 1, LONGEST_PAUSE_MS = 1024 };

static bool is_standard_output(const char *path) {
    return strcmp(path, STANDARD_OUTPUT) == 0;
}

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); /* NOLINT(performance-no-int-to-ptr): it is a handle */
}

/* It opens folders too, and locks no other program out. With `access` 0, the handle serves only to
 * ask about the file. */
static bool open_handle(const native_path *path, DWORD access, DWORD disposition, HANDLE *handle) {
    *handle =
        CreateFileW(path->text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *handle != INVALID_HANDLE_VALUE || /* NOLINT(performance-no-int-to-ptr) */
           sconce_native_failure();
}

static DWORD attributes_of(HANDLE handle) {
    FILE_BASIC_INFO facts;
    return GetFileInformationByHandleEx(handle, FileBasicInfo, &facts, sizeof facts)
               ? facts.FileAttributes
               : 0;
}

static file_kind kind_of(HANDLE handle) {
    return GetFileType(handle) != FILE_TYPE_DISK              ? FILE_STREAM
           : attributes_of(handle) & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                              : FILE_REGULAR;
}

/* Some drives cannot give a handle's final path. The path then stays as it is. */
static void follow_links(HANDLE handle, native_path *path) {
    native_path behind;
    const DWORD length = GetFinalPathNameByHandleW(handle, behind.text, LONGEST_PATH, 0);
    if (length > 0 && length < LONGEST_PATH)
        *path = behind;
}

bool sconce_system_locate(const char *path, located_path *at) {
    *at = (located_path){.descriptor = -1};
    native_path native;
    HANDLE handle = NULL;
    if (is_standard_output(path)) {
        at->descriptor = STANDARD_OUTPUT_DESCRIPTOR;
        at->kind = kind_of(handle_of(at->descriptor));
        return true;
    }
    if (!sconce_native_path(path, &native))
        return false;
    if (is_device(&native)) {
        at->kind = _wcsicmp(native.text, L"\\\\.\\NUL") == 0 ? FILE_NULL : FILE_STREAM;
    } else if (open_handle(&native, 0, OPEN_EXISTING, &handle)) {
        at->kind = kind_of(handle);
        at->permissions = attributes_of(handle);
        follow_links(handle, &native);
        CloseHandle(handle);
    } else if (errno != ENOENT) {
        return false;
    }
    return sconce_native_to_utf8(native.text, at->path, sizeof at->path);
}

file_kind sconce_file_kind(const char *path) {
    located_path at;
    return sconce_system_locate(path, &at) ? at.kind : FILE_MISSING;
}

/* ReFS needs all 128 bits of a file's number, and FAT has only the older 64. */
static bool identify_handle(HANDLE handle, file_identity *identity) {
    FILE_ID_INFO id = {0};
    BY_HANDLE_FILE_INFORMATION older;
    uint64_t number[2] = {0};
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return false;
    if (GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id)) {
        memcpy(number, &id.FileId, sizeof number);
    } else if (GetFileInformationByHandle(handle, &older)) {
        id.VolumeSerialNumber = older.dwVolumeSerialNumber;
        number[0] = (uint64_t)older.nFileIndexHigh << 32 | older.nFileIndexLow;
    }
    snprintf(identity->text, sizeof identity->text, "%llx %llx %llx", id.VolumeSerialNumber,
             number[1], number[0]);
    return number[0] || number[1];
}

static bool identify_existing(const native_path *path, file_identity *identity) {
    HANDLE handle = NULL;
    if (is_device(path) || !open_handle(path, 0, OPEN_EXISTING, &handle))
        return false;
    const bool identified = identify_handle(handle, identity);
    CloseHandle(handle);
    return identified;
}

/* A missing file is known by the nearest folder that exists, and by the rest of its path in
 * capitals, since Windows ignores case. */
static bool identify(const native_path *path, file_identity *identity) {
    native_path known = *path;
    size_t length = wcslen(known.text);
    *identity->text = '\0';
    while (length > 0 && !identify_existing(&known, identity)) {
        *identity->text = '\0';
        do
            known.text[--length] = L'\0';
        while (length > 0 && known.text[length - 1] != L'\\');
    }
    const size_t used = strlen(identity->text);
    return LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, path->text + length, -1, known.text,
                        LONGEST_PATH) &&
           sconce_native_to_utf8(known.text, identity->text + used, sizeof identity->text - used);
}

file_identity sconce_file_identity(const char *path) {
    file_identity identity;
    native_path native;
    if (is_standard_output(path)
            ? !identify_handle(handle_of(STANDARD_OUTPUT_DESCRIPTOR), &identity)
            : !sconce_native_path(path, &native) || !identify(&native, &identity))
        snprintf(identity.text, sizeof identity.text, "?%s", path);
    return identity;
}

bool sconce_system_may_replace(const located_path *at) {
    return !(at->permissions & FILE_ATTRIBUTE_READONLY) || fail(EACCES);
}

/* There is nothing to copy: on Windows a new file inherits its folder's permissions. */
void sconce_system_copy_permissions(const located_path *from, int file) {
    (void)from, (void)file;
}

int sconce_system_open(const char *path, open_purpose purpose) {
    native_path native;
    HANDLE handle = NULL;
    const bool reads = purpose == TO_READ;
    if (!sconce_native_path(path, &native) || (reads && is_device(&native) && !fail(ESPIPE)) ||
        !open_handle(&native, reads ? GENERIC_READ : GENERIC_WRITE,
                     purpose == TO_CREATE ? CREATE_NEW : OPEN_EXISTING, &handle))
        return -1;
    const int file = _open_osfhandle((intptr_t)handle, reads ? _O_RDONLY : _O_WRONLY);
    if (file < 0)
        CloseHandle(handle);
    return file;
}

bool sconce_system_measure(int file, uint64_t *size) {
    const file_kind kind = kind_of(handle_of(file));
    LARGE_INTEGER found;
    if (kind != FILE_REGULAR)
        return fail(kind == FILE_FOLDER ? EISDIR : ESPIPE);
    if (!GetFileSizeEx(handle_of(file), &found))
        return sconce_native_failure();
    *size = (uint64_t)found.QuadPart;
    return true;
}

/* A virus scanner or an indexer opens each new file for a moment, and meanwhile it can be neither
 * renamed, replaced nor removed. The pauses double, and come to two seconds in all. */
static bool pause_before_retry(DWORD *pause_ms) {
    if (*pause_ms > LONGEST_PAUSE_MS)
        return false;
    Sleep(*pause_ms);
    *pause_ms *= 2;
    return true;
}

/* Access is "denied" to a target that is open, and to a folder with an open file in it. */
bool sconce_system_rename(const char *from, const char *to) {
    native_path old, new;
    if (!sconce_native_path(from, &old) || !sconce_native_path(to, &new))
        return false;
    for (DWORD pause_ms = 1; !MoveFileExW(old.text, new.text, MOVEFILE_REPLACE_EXISTING);) {
        sconce_native_failure();
        if ((errno != EBUSY && errno != EACCES) || !pause_before_retry(&pause_ms))
            return false;
    }
    return true;
}

bool sconce_system_remove(const char *path) {
    native_path native;
    if (!sconce_native_path(path, &native))
        return false;
    for (DWORD pause_ms = 1; !DeleteFileW(native.text);) {
        sconce_native_failure();
        if (errno != EBUSY || !pause_before_retry(&pause_ms))
            return false;
    }
    return true;
}

bool sconce_system_make_folder(const char *path) {
    native_path native;
    return sconce_native_path(path, &native) &&
           (CreateDirectoryW(native.text, NULL) || sconce_native_failure());
}

bool sconce_system_visit_folder(const char *path, entry_visit visit, void *context) {
    const file_kind kind = sconce_file_kind(path);
    char name[LONGEST_PATH];
    native_path pattern;
    if (kind != FILE_FOLDER)
        return fail(kind == FILE_MISSING ? ENOENT : ENOTDIR);
    const char *separator = path[folder_length(path)] ? "\\" : "";
    if (!fits(snprintf(name, sizeof name, "%s%s*", path, separator), sizeof name) ||
        !sconce_native_path(name, &pattern))
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (search == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr) */
        return GetLastError() == ERROR_FILE_NOT_FOUND || sconce_native_failure();
    bool visited = true;
    do
        visited = sconce_native_to_utf8(entry.cFileName, name, sizeof name) &&
                  visit(context, name, entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN);
    while (visited && FindNextFileW(search, &entry));
    visited = visited && (GetLastError() == ERROR_NO_MORE_FILES || sconce_native_failure());
    FindClose(search);
    return visited;
}
