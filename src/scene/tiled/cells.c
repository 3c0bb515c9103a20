/* The encodings of a layer's cells. Each decoder counts all that there are, and stores those that
 * fit. */
#include "scene/tiled/cells.h"

#include "core/memory.h"

#include <b64/cdecode.h>
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef enum compression { PLAIN, ZLIB, GZIP, ZSTD } compression;

typedef struct cell_buffer {
    uint32_t *cells;
    size_t room, count;
} cell_buffer;

static bool decode_list(field list, cell_buffer *out) {
    out->count = item_count(&list);
    for (size_t i = 0; i < out->count && i < out->room; i++)
        if (!sconce_read_bits(item(&list, i), &out->cells[i]))
            return false;
    return true;
}

static const char *past_spaces(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
        at++;
    return at;
}

static bool decode_csv(field data, cell_buffer *out) {
    for (const char *at = past_spaces(json_string_value(data.value)); *at; out->count++) {
        const char *start = at;
        uint64_t cell = 0;
        for (; *at >= '0' && *at <= '9' && cell <= UINT32_MAX; at++)
            cell = cell * 10 + (uint64_t)(*at - '0');
        const char *next = past_spaces(at);
        if (at == start || cell > UINT32_MAX || (*next && *next != ','))
            return FAIL_AT(item(&data, out->count), SCONCE_ERROR_INPUT,
                           "expected %s and a comma, got \"%.*s\"", BITS_32.expected,
                           lesser_int(20, (int32_t)strcspn(start, ",\n")), start);
        if (out->count < out->room)
            out->cells[out->count] = (uint32_t)cell;
        at = past_spaces(next + (*next == ','));
    }
    return true;
}

typedef enum outcome { UNPACKED, TOO_LONG, DAMAGED, NO_MEMORY } outcome;

/* Like Tiled, this tells zlib from gzip by the data and not by its label. */
static outcome inflate(const uint8_t *packed, size_t packed_size, void *bytes, size_t *size) {
    const bool is_gzip = packed_size >= 2 && packed[0] == 0x1f && packed[1] == 0x8b;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return NO_MEMORY;
    const enum libdeflate_result result =
        (is_gzip ? libdeflate_gzip_decompress
                 : libdeflate_zlib_decompress)(inflater, packed, packed_size, bytes, *size, size);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS)
        return UNPACKED;
    return result == LIBDEFLATE_INSUFFICIENT_SPACE ? TOO_LONG : DAMAGED;
}

/* *size comes in as the room in `bytes`, and goes out as the size of the decompressed data. */
static outcome unpack(compression method, const uint8_t *packed, size_t packed_size, void *bytes,
                      size_t *size) {
    if (method == ZLIB || method == GZIP)
        return inflate(packed, packed_size, bytes, size);
    if (method == PLAIN) {
        memcpy(bytes, packed, packed_size < *size ? packed_size : *size);
        *size = packed_size;
        return UNPACKED;
    }
    *size = ZSTD_decompress(bytes, *size, packed, packed_size);
    switch (ZSTD_getErrorCode(*size)) {
    case ZSTD_error_no_error:
        return UNPACKED;
    case ZSTD_error_dstSize_tooSmall:
        return TOO_LONG;
    case ZSTD_error_memory_allocation:
        return NO_MEMORY;
    default:
        return DAMAGED;
    }
}

static bool decode_bytes(field data, compression method, const uint8_t *packed, size_t packed_size,
                         cell_buffer *out) {
    size_t size = 4 * out->room;
    const outcome result = unpack(method, packed, packed_size, out->cells, &size);
    if (result == NO_MEMORY)
        return FAIL_MEMORY(data.load->error);
    if (result == TOO_LONG)
        return FAIL_AT(data, SCONCE_ERROR_LIMIT,
                       "it goes past the decompressed size limit of %zu bytes, 4 for each cell",
                       4 * out->room);
    if (result == DAMAGED)
        return FAIL_AT(data, SCONCE_ERROR_INPUT, "the compressed cells are damaged");
    if (size % 4)
        return FAIL_AT(data, SCONCE_ERROR_INPUT, "expected %zu bytes, 4 for each cell, got %zu",
                       4 * out->room, size);
    out->count = size / 4;
    for (size_t i = 0; i < out->count && i < out->room; i++) {
        const uint8_t *byte = (const uint8_t *)&out->cells[i];
        out->cells[i] = (uint32_t)byte[0] | (uint32_t)byte[1] << 8 | (uint32_t)byte[2] << 16 |
                        (uint32_t)byte[3] << 24;
    }
    return true;
}

#define SPACES " \t\n\v\f\r"

static bool decode_base64(field data, compression method, cell_buffer *out) {
    /* libb64 skips a character that is not base64, so damaged text would be read as other cells. */
    const char *text = json_string_value(data.value);
    const size_t length =
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" SPACES);
    if (text[length + strspn(text + length, "=" SPACES)])
        return FAIL_AT(data, SCONCE_ERROR_INPUT, "expected base64, got other characters");
    char *packed = sconce_allocate(length + 1, 1, data.load->error);
    if (!packed)
        return false;
    base64_decodestate decoder;
    base64_init_decodestate(&decoder);
    const size_t size = (size_t)base64_decode_block(text, (int)length, packed, &decoder);
    const bool decoded = decode_bytes(data, method, (const uint8_t *)packed, size, out);
    free(packed);
    return decoded;
}

static bool decode(const field *tile_layer, field data, cell_buffer *out) {
    if (json_is_array(data.value))
        return decode_list(data, out);
    if (!json_is_string(data.value))
        return FAIL_EXPECTING(data, "a list of cells, or base64");
    int32_t is_base64 = 0, method = PLAIN;
    return sconce_read_choice(member(tile_layer, "encoding"), WORDS("csv", "base64"), &is_base64) &&
           sconce_read_choice(member(tile_layer, "compression"), WORDS("", "zlib", "gzip", "zstd"),
                              &method) &&
           (is_base64 ? decode_base64(data, (compression)method, out) : decode_csv(data, out));
}

bool sconce_decode_cells(const field *tile_layer, field data, int32_t width, int32_t height,
                         uint32_t *cells) {
    cell_buffer out = {.room = (size_t)width * (size_t)height};
    out.cells = cells;
    return decode(tile_layer, data, &out) &&
           (out.count == out.room ||
            FAIL_AT(data, SCONCE_ERROR_INPUT, "expected %zu cells (%dx%d), got %zu", out.room,
                    width, height, out.count));
}
