/* The tar archive of a frame, as a page downloads it. It is read in place, and never unpacked. The
 * path frame.tar/NAME stands for the file NAME in the folder that has the archive's scene.json. */
#ifndef SCONCE_CORE_ARCHIVE_H
#define SCONCE_CORE_ARCHIVE_H

#include "platform/files.h"

#include <sconce/base.h>

enum { MAX_ARCHIVE_BYTES = 1 << 30 };

typedef struct archive_member {
    bool is_there;
    uint64_t offset, size;
} archive_member;

/* Looks for the file that the path names. Its first `length` bytes are the archive's own path.
 * Fails unless the archive is whole, and holds one frame. */
bool sconce_archive_find(const open_file *archive, const char *path, size_t length,
                         archive_member *member, sconce_error *error);

#endif
