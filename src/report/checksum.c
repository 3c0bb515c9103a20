#include "report/checksum.h"

#include "report/failure.h"

#include <sconce/file.h>

#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LABEL "Sconce checksum"

enum { LABEL_SIZE = sizeof LABEL, DIGITS = 8 }; /* the label's size counts a separator after it */

static void write_digits(uint32_t checksum, void *place) {
    char digits[DIGITS + 1];
    snprintf(digits, sizeof digits, "%08" PRIx32, checksum);
    memcpy(place, digits, DIGITS);
}

/* A PNG chunk is its length, its type, its data, and a CRC of the last two. The file ends with an
 * empty chunk, and ours goes just before that. */
enum { EMPTY_CHUNK = 12, CHUNK_DATA = LABEL_SIZE + DIGITS, CHUNK = EMPTY_CHUNK + CHUNK_DATA };

static void write_png_ending(const uint8_t *png, size_t size, uint8_t ending[CHUNK + EMPTY_CHUNK]) {
    static const uint8_t length[] = {0, 0, 0, CHUNK_DATA};
    static const uint8_t last_chunk[] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};
    memcpy(ending, length, sizeof length);
    memcpy(ending + 4, "tEXt" LABEL, 4 + LABEL_SIZE);
    write_digits(libdeflate_crc32(0, png, size), ending + 8 + LABEL_SIZE);
    const uint32_t crc = libdeflate_crc32(0, ending + 4, 4 + CHUNK_DATA);
    for (int32_t i = 0; i < 4; i++)
        ending[CHUNK - 1 - i] = (uint8_t)(crc >> 8 * i);
    memcpy(ending + CHUNK, last_chunk, sizeof last_chunk);
}

bool report_save_picture(const char *path, const sconce_image *image, sconce_error *error) {
    size_t size = 0;
    uint8_t *plain = sconce_image_encode(image, &size, error);
    if (!plain)
        return false;
    uint8_t *png = malloc(size + CHUNK);
    if (png) {
        memcpy(png, plain, size);
        write_png_ending(png, size - EMPTY_CHUNK, png + size - EMPTY_CHUNK);
    }
    sconce_encoded_free(plain);
    const bool saved =
        png ? sconce_file_replace(path, png, size + CHUNK, error) : report_out_of_memory(error);
    free(png);
    return saved;
}

static bool png_checksum_holds(const uint8_t *bytes, size_t size) {
    uint8_t ending[CHUNK + EMPTY_CHUNK];
    if (size < sizeof ending)
        return false;
    write_png_ending(bytes, size - sizeof ending, ending);
    return memcmp(bytes + size - sizeof ending, ending, sizeof ending) == 0;
}

enum { LONGEST_LAST_LINE = 64 };

/* It covers all the text but its own digits, which start at `at`. */
static uint32_t text_checksum(const char *text, size_t size, size_t at) {
    return libdeflate_crc32(libdeflate_crc32(0, text, at), text + at + DIGITS, size - at - DIGITS);
}

char *report_with_checksum(const char *text, size_t *size, comment_marks comment) {
    char *copy = malloc(*size + LONGEST_LAST_LINE);
    if (!copy)
        return NULL;
    memcpy(copy, text, *size);
    const size_t at = *size + strlen(comment.open) + LABEL_SIZE;
    *size += (size_t)snprintf(copy + *size, LONGEST_LAST_LINE, "%s" LABEL " %*s%s\n", comment.open,
                              DIGITS, "", comment.close);
    write_digits(text_checksum(copy, *size, at), copy + at);
    return copy;
}

static bool text_checksum_holds(const char *text, size_t size) {
    for (size_t back = LABEL_SIZE + DIGITS; back <= size && back <= LONGEST_LAST_LINE; back++) {
        if (memcmp(text + size - back, LABEL " ", LABEL_SIZE) != 0)
            continue;
        const size_t at = size - back + LABEL_SIZE;
        char digits[DIGITS];
        write_digits(text_checksum(text, size, at), digits);
        return memcmp(text + at, digits, DIGITS) == 0;
    }
    return false;
}

bool report_checksum_holds(const uint8_t *bytes, size_t size) {
    return text_checksum_holds((const char *)bytes, size) || png_checksum_holds(bytes, size);
}
