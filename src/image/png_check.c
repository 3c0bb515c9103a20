#include "image/png_check.h"

#include "core/error.h"
#include "core/image.h"
#include "core/memory.h"

#include <libdeflate.h>
#include <string.h>

enum { CHUNK_OVERHEAD = 12, HEADER_SIZE = 13 };

static bool damaged(const char *how, sconce_error *error) {
    return FAIL(error, SCONCE_ERROR_INPUT, "damaged PNG: %s", how);
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool is_type(png_chunk chunk, const char *type) {
    return memcmp(chunk.data - 4, type, 4) == 0;
}

static bool next_chunk(uint8_t *file, size_t size, size_t *at, png_chunk *chunk,
                       sconce_error *error) {
    if (size - *at < CHUNK_OVERHEAD || big_endian(file + *at) > size - *at - CHUNK_OVERHEAD)
        return damaged("the file is cut short", error);
    *chunk = (png_chunk){file + *at + 8, big_endian(file + *at)};
    if (libdeflate_crc32(0, chunk->data - 4, chunk->size + 4) !=
        big_endian(chunk->data + chunk->size))
        return FAIL(error, SCONCE_ERROR_INPUT, "damaged PNG: the chunk at byte %zu fails its CRC",
                    *at);
    *at += chunk->size + CHUNK_OVERHEAD;
    return true;
}

/* 0 for a colour type and depth that PNG does not have. */
static uint32_t bits_per_pixel(const png_layout *layout) {
    static const struct {
        uint32_t samples, depths;
    } types[] = {[0] = {1, 1 | 2 | 4 | 8 | 16},
                 [2] = {3, 8 | 16},
                 [3] = {1, 1 | 2 | 4 | 8},
                 [4] = {2, 8 | 16},
                 [6] = {4, 8 | 16}};
    const uint32_t depth = layout->depth;
    if (layout->color_type >= COUNT_OF(types) || (depth & (depth - 1)))
        return 0;
    return types[layout->color_type].samples * (types[layout->color_type].depths & depth);
}

/* Xcode rewrites an app's PNGs as premultiplied BGRA, and marks them with this chunk. */
static bool check_not_apples(png_chunk chunk, sconce_error *error) {
    return !is_type(chunk, "CgBI") ||
           FAIL(error, SCONCE_ERROR_INPUT,
                "expected a standard PNG, got Apple's CgBI variant, which Xcode makes for iOS; use "
                "the original file, or 'pngcrush -revert-iphone-optimizations'");
}

static bool read_header(png_chunk chunk, png_layout *layout, sconce_error *error) {
    if (!check_not_apples(chunk, error))
        return false;
    if (!is_type(chunk, "IHDR") || chunk.size != HEADER_SIZE)
        return damaged("it does not start with an IHDR chunk", error);
    *layout = (png_layout){.width = big_endian(chunk.data),
                           .height = big_endian(chunk.data + 4),
                           .depth = chunk.data[8],
                           .color_type = chunk.data[9],
                           .interlaced = chunk.data[12] != 0};
    if (!bits_per_pixel(layout))
        return damaged("unknown colour type or bit depth", error);
    return sconce_size_check(layout->width, layout->height, error);
}

static size_t inflated_size(const png_layout *layout) {
    static const struct pass {
        uint32_t x, y, x_step, y_step;
    } whole = {0, 0, 1, 1}, adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                       {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    size_t size = 0;
    for (size_t i = 0; i < (layout->interlaced ? COUNT_OF(adam7) : 1); i++) {
        const struct pass pass = layout->interlaced ? adam7[i] : whole;
        const size_t columns = (layout->width + pass.x_step - 1 - pass.x) / pass.x_step;
        const size_t rows = (layout->height + pass.y_step - 1 - pass.y) / pass.y_step;
        if (columns)
            size += rows * (1 + (columns * bits_per_pixel(layout) + 7) / 8);
    }
    return size;
}

static bool inflate_rows(png_chunk stream, png_layout *layout, sconce_error *error) {
    const size_t expected = inflated_size(layout);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *rows = inflater ? sconce_allocate_raw(expected, 1, error) : NULL;
    const enum libdeflate_result result =
        rows ? libdeflate_zlib_decompress(inflater, stream.data, stream.size, rows, expected, NULL)
             : LIBDEFLATE_BAD_DATA;
    libdeflate_free_decompressor(inflater);
    if (!rows)
        return FAIL_MEMORY(error);
    if (result == LIBDEFLATE_SUCCESS) {
        layout->rows = (png_chunk){rows, expected};
        return true;
    }
    free(rows);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return FAIL(error, SCONCE_ERROR_LIMIT,
                    "damaged PNG: it inflates past the decompressed size limit, which is the %zu "
                    "bytes that its header declares",
                    expected);
    return damaged("its pixels are corrupt or incomplete", error);
}

/* Appends the IDAT chunks to `stream`, which has room for the whole file. */
static bool read_chunks(uint8_t *file, size_t size, png_layout *layout, png_chunk *stream,
                        sconce_error *error) {
    size_t at = PNG_SIGNATURE_SIZE;
    png_chunk chunk;
    if (!next_chunk(file, size, &at, &chunk, error) || !read_header(chunk, layout, error))
        return false;
    while (!is_type(chunk, "IEND")) {
        if (!next_chunk(file, size, &at, &chunk, error) || !check_not_apples(chunk, error))
            return false;
        png_chunk *single = is_type(chunk, "PLTE")   ? &layout->palette
                            : is_type(chunk, "tRNS") ? &layout->transparency
                                                     : NULL;
        if (single && (single->data || stream->size))
            return damaged("a chunk is repeated or out of place", error);
        if (single)
            *single = chunk;
        if (is_type(chunk, "IDAT")) {
            memcpy(stream->data + stream->size, chunk.data, chunk.size);
            stream->size += chunk.size;
        }
    }
    return true;
}

bool sconce_png_check(uint8_t *file, size_t size, png_layout *layout, sconce_error *error) {
    png_chunk stream = {sconce_allocate_raw(size, 1, error), 0};
    const bool whole = stream.data && read_chunks(file, size, layout, &stream, error) &&
                       inflate_rows(stream, layout, error);
    free(stream.data);
    return whole;
}
