#ifndef SCONCE_CORE_FILE_H
#define SCONCE_CORE_FILE_H

#include <sconce/file.h>

/* The whole of a regular file, with a zero byte after its *size bytes. Release it with free. A file
 * of more than `limit` bytes is refused unread. Messages start with the path. */
uint8_t *sconce_file_read(const char *path, size_t limit, size_t *size, sconce_error *error);

/* Like sconce_file_read, it also looks within an archive: see core/archive.h. */
bool sconce_file_exists(const char *path);

#endif
