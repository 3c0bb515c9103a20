/* Whole files in and out, with a message for each failure. */
#include "core/file.h"

#include "core/archive.h"
#include "core/error.h"
#include "platform/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool explain_unread(const char *path, size_t limit, uint64_t size, sconce_error *error) {
    if (errno == ENOMEM)
        return FAIL_MEMORY(error);
    if (errno == EFBIG)
        return FAIL(error, SCONCE_ERROR_LIMIT,
                    "%s: %" PRIu64 " bytes is past the file size limit of %zu", path, size, limit);
    if (errno == EISDIR || errno == ESPIPE)
        return FAIL(error, SCONCE_ERROR_IO, "%s: cannot read: expected a regular file, got %s",
                    path, errno == EISDIR ? "a folder" : "a pipe or a device");
    return FAIL(error, SCONCE_ERROR_IO, "%s: cannot read: %s", path, sconce_system_reason().text);
}

/* Close the archive if this succeeds. */
static bool open_member(const char *path, open_file *archive, archive_member *member,
                        sconce_error *error) {
    const size_t length = sconce_archive_length(path);
    char name[LONGEST_PATH];
    snprintf(name, sizeof name, "%.*s", (int)length, path);
    if (!sconce_open_to_read(name, MAX_ARCHIVE_BYTES, archive))
        return explain_unread(name, MAX_ARCHIVE_BYTES, archive->size, error);
    if (sconce_archive_find(archive, path, length, member, error))
        return true;
    sconce_close_file(archive);
    return false;
}

static uint8_t *read_member(const char *path, size_t limit, size_t *size, sconce_error *error) {
    open_file archive;
    archive_member member = {0};
    if (!open_member(path, &archive, &member, error))
        return NULL;
    uint8_t *bytes = NULL;
    if (member.is_there && member.size <= limit)
        bytes = calloc((size_t)member.size + 1, 1);
    else
        errno = member.is_there ? EFBIG : ENOENT;
    const bool read =
        bytes && sconce_read_part(&archive, member.offset, bytes, (size_t)member.size);
    sconce_close_file(&archive);
    *size = (size_t)member.size;
    if (read)
        return bytes;
    explain_unread(path, limit, member.size, error);
    free(bytes);
    return NULL;
}

bool sconce_file_exists(const char *path) {
    if (!sconce_archive_length(path))
        return sconce_file_kind(path) != FILE_MISSING;
    open_file archive;
    archive_member member = {0};
    if (open_member(path, &archive, &member, NULL))
        sconce_close_file(&archive);
    return member.is_there;
}

uint8_t *sconce_file_read(const char *path, size_t limit, size_t *size, sconce_error *error) {
    if (!REQUIRE(path, error))
        return NULL;
    if (sconce_archive_length(path))
        return read_member(path, limit, size, error);
    uint64_t found = 0;
    uint8_t *bytes = sconce_read_whole_file(path, limit, &found);
    if (bytes)
        *size = (size_t)found;
    else
        explain_unread(path, limit, found, error);
    return bytes;
}

bool sconce_file_replace(const char *path, const void *bytes, size_t size, sconce_error *error) {
    if (!REQUIRE(path, error) || (size && !REQUIRE(bytes, error)))
        return false;
    return sconce_write_whole_file(path, bytes, size) ||
           FAIL(error, SCONCE_ERROR_IO, "%s: cannot write: %s", path, sconce_system_reason().text);
}
