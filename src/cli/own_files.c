#include "cli/own_files.h"

#include "platform/files.h"
#include "report/checksum.h"
#include "report/page.h"

#include <sconce/file.h>

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>

enum { LARGEST_OWN_FILE = INT32_MAX };

typedef struct old_file {
    bool is_missing;
    char *bytes; /* with a zero after them; NULL if it is missing or cannot be read */
    size_t size;
} old_file;

static old_file read_old_file(const char *file) {
    uint64_t size = 0;
    char *bytes = (char *)sconce_read_replaced_file(file, LARGEST_OWN_FILE, &size);
    return (old_file){!bytes && errno == ENOENT, bytes, (size_t)size};
}

/* Turns CRLF into LF, and drops a byte order mark. As git does, this takes a file with a zero byte
 * for binary, and leaves it alone. */
static void make_line_ends_plain(old_file *old) {
    char *text = old->bytes;
    if (!text || strlen(text) != old->size)
        return;
    old->size = 0;
    for (const char *c = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); *c; c++)
        if (c[0] != '\r' || c[1] != '\n')
            text[old->size++] = *c;
    text[old->size] = '\0';
}

char *read_old_text(const char *file) {
    old_file old = read_old_file(file);
    make_line_ends_plain(&old);
    return old.bytes;
}

static bool holds(const old_file *old, const void *bytes, size_t size) {
    return old->bytes && bytes && old->size == size && memcmp(old->bytes, bytes, size) == 0;
}

bool is_missing_or_holds(const char *file, const void *bytes, size_t size) {
    old_file old = read_old_file(file);
    if (!holds(&old, bytes, size))
        make_line_ends_plain(&old);
    const bool is_same = old.is_missing || holds(&old, bytes, size);
    free(old.bytes);
    return is_same;
}

/* Release 0.2.0 wrote no checksums, so its texts are known by their CRCs. A page's data differs
 * from run to run, so its CRC leaves that line out. Later releases need no entry here. */
static bool is_text_without_checksum(const old_file *old) {
    static const uint32_t known[] = {
        0x59875b35, 0xbc867ef4, 0x4150227f, 0x249b00ba, /* for Godot, LOVE, Phaser and PixiJS */
        0x7fb0335b, 0x3b0b514e, 0xc2964731};            /* an export, a verdict and an index */
    const char *end = old->bytes + old->size, *data = report_find_page_data(old->bytes);
    const char *rest = data ? data + strcspn(data, "\n") : end;
    const uint32_t start =
        libdeflate_crc32(0, old->bytes, (size_t)((data ? data : end) - old->bytes));
    const uint32_t crc = libdeflate_crc32(start, rest, (size_t)(end - rest));
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (crc == known[i])
            return true;
    return false;
}

/* A picture from 0.2.0 is known by encoding its pixels again. Our encoder gives the very same
 * bytes, which it would not if another program had saved the file since. */
static bool is_picture_without_checksum(const char *file, const old_file *old) {
    sconce_image image = {0};
    size_t size = 0;
    uint8_t *png =
        sconce_image_load(file, &image, NULL) ? sconce_image_encode(&image, &size, NULL) : NULL;
    const bool is_same = holds(old, png, size);
    sconce_encoded_free(png);
    sconce_image_free(&image);
    return is_same;
}

bool is_missing_or_ours(const char *file) {
    old_file old = read_old_file(file);
    if (!old.bytes)
        return old.is_missing;
    make_line_ends_plain(&old);
    const bool is_ours = report_checksum_holds((const uint8_t *)old.bytes, old.size) ||
                         is_text_without_checksum(&old) || is_picture_without_checksum(file, &old);
    free(old.bytes);
    return is_ours;
}
