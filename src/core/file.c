/* Whole files in and out, with a message for each failure. */
#include "core/file.h"

#include "core/error.h"
#include "platform/files.h"

#include <errno.h>
#include <inttypes.h>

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

uint8_t *sconce_file_read(const char *path, size_t limit, size_t *size, sconce_error *error) {
    if (!REQUIRE(path, error))
        return NULL;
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
