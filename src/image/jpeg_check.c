#include "image/jpeg_check.h"

#include "core/error.h"
#include "core/image.h"
#include "core/memory.h"
#include "image/jpeg_scan.h"

enum {
    BASELINE_FRAME = 0xc0,
    EXTENDED_FRAME = 0xc1,
    PROGRESSIVE_FRAME = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    QUANTIZATION_TABLES = 0xdb,
    NUMBER_OF_LINES = 0xdc,
    RESTART_INTERVAL = 0xdd,
    APPLICATION_DATA = 0xe0, /* and the next fifteen */
    COMMENT = 0xfe
};

enum { TABLE_SLOTS = 4, MOST_CODES = 256, BLOCK_SIDE = 8 };

typedef struct component {
    uint8_t id, quantization_slot;
    int32_t across, down; /* its blocks in a unit of a scan that has several components */
    uint64_t *nonzero;    /* see jpeg_scan */
} component;

typedef struct jpeg_file {
    const uint8_t *at, *end;
    int32_t width, height, restart_interval;
    bool progressive, scanned;
    component components[JPEG_MAX_COMPONENTS];
    int32_t component_count, most_across, most_down;
    jpeg_huffman_table huffman[2][TABLE_SLOTS]; /* those for DC, then those for AC */
    int32_t dc_steps[TABLE_SLOTS];
    sconce_error *error;
} jpeg_file;

#define DAMAGED(jpeg, fault) FAIL((jpeg)->error, SCONCE_ERROR_INPUT, "damaged JPEG: %s", fault)

static int32_t number_at(const uint8_t *bytes) {
    return bytes[0] << 8 | bytes[1];
}

static int32_t divided_up(int32_t number, int32_t by) {
    return (number + by - 1) / by;
}

static bool read_huffman_tables(jpeg_file *jpeg, const uint8_t *data, int32_t size) {
    enum { HEADER = 1 + JPEG_LONGEST_CODE };
    while (size >= HEADER && data[0] >> 4 <= 1 && (data[0] & 15) < TABLE_SLOTS) {
        int32_t codes = 0, room = 1 << JPEG_LONGEST_CODE;
        for (int32_t length = 1; length <= JPEG_LONGEST_CODE; length++) {
            codes += data[length];
            room -= data[length] << (JPEG_LONGEST_CODE - length);
        }
        if (codes > MOST_CODES || room < 0)
            return DAMAGED(jpeg, "a Huffman table has too many codes");
        if (HEADER + codes > size)
            break;
        jpeg->huffman[data[0] >> 4][data[0] & 15] = (jpeg_huffman_table){data + 1, data + HEADER};
        data += HEADER + codes;
        size -= HEADER + codes;
    }
    return size == 0 || DAMAGED(jpeg, "a Huffman table is malformed");
}

static bool read_quantization_tables(jpeg_file *jpeg, const uint8_t *data, int32_t size) {
    while (size > 0 && data[0] >> 4 <= 1 && (data[0] & 15) < TABLE_SLOTS) {
        const bool is_wide = data[0] >> 4;
        const int32_t length = is_wide ? 129 : 65;
        if (length > size)
            break;
        jpeg->dc_steps[data[0] & 15] = is_wide ? number_at(data + 1) : data[1];
        data += length;
        size -= length;
    }
    return size == 0 || DAMAGED(jpeg, "a quantization table is malformed");
}

static bool read_frame(jpeg_file *jpeg, const uint8_t *data, int32_t size) {
    if (jpeg->component_count || size < 9 || data[5] > JPEG_MAX_COMPONENTS ||
        size != 6 + 3 * data[5])
        return DAMAGED(jpeg, "the frame's header is malformed");
    jpeg->height = number_at(data + 1);
    jpeg->width = number_at(data + 3);
    for (const uint8_t *entry = data + 6; entry < data + size; entry += 3) {
        const component read = {entry[0], entry[2], entry[1] >> 4, entry[1] & 15, NULL};
        if (!read.across || read.across > 4 || !read.down || read.down > 4 ||
            read.quantization_slot >= TABLE_SLOTS)
            return DAMAGED(jpeg, "the frame's header is malformed");
        jpeg->components[jpeg->component_count++] = read;
        jpeg->most_across = read.across > jpeg->most_across ? read.across : jpeg->most_across;
        jpeg->most_down = read.down > jpeg->most_down ? read.down : jpeg->most_down;
    }
    return sconce_size_check(jpeg->width, jpeg->height, jpeg->error);
}

/* Adds the component that two bytes of a scan's header name. NULL if they name none. */
static component *add_part(jpeg_file *jpeg, const uint8_t *entry, jpeg_scan *scan) {
    const int32_t dc_slot = entry[1] >> 4, ac_slot = entry[1] & 15;
    for (int32_t i = 0; i < jpeg->component_count; i++) {
        component *named = &jpeg->components[i];
        if (named->id != entry[0] || dc_slot >= TABLE_SLOTS || ac_slot >= TABLE_SLOTS)
            continue;
        const int32_t step = jpeg->dc_steps[named->quantization_slot];
        scan->parts[scan->part_count++] =
            (jpeg_scan_part){jpeg->huffman[0][dc_slot], jpeg->huffman[1][ac_slot],
                             named->across * named->down, step ? step : 1};
        return named;
    }
    return NULL;
}

/* The last three bytes of a scan's header say which coefficients it holds, and which of their bits.
 * A progressive scan has either the first of each block, or others of one component. */
static bool read_selection(const jpeg_file *jpeg, const uint8_t *bytes, jpeg_scan *scan) {
    const int32_t lowest_bit = bytes[2] & 15;
    scan->first = bytes[0];
    scan->last = jpeg->progressive ? bytes[1] : 63;
    scan->refines = bytes[2] >> 4;
    if (!jpeg->progressive)
        return scan->first == 0 && bytes[2] == 0;
    for (int32_t i = 0; i < scan->part_count; i++)
        scan->parts[i].dc_step = 1 << lowest_bit;
    return scan->first <= scan->last && scan->last <= 63 &&
           (scan->last == 0 || (scan->first > 0 && scan->part_count == 1));
}

static int32_t count_units(const jpeg_file *jpeg, int32_t across, int32_t down) {
    return divided_up(jpeg->width * across, BLOCK_SIDE * jpeg->most_across) *
           divided_up(jpeg->height * down, BLOCK_SIDE * jpeg->most_down);
}

static bool read_scan(jpeg_file *jpeg, const uint8_t *data, int32_t size) {
    jpeg_scan scan = {.restart_interval = jpeg->restart_interval};
    component *last = NULL;
    if (size >= 6 && data[0] <= jpeg->component_count && size == 4 + 2 * data[0])
        for (const uint8_t *entry = data + 1; entry < data + size - 3; entry += 2)
            last = add_part(jpeg, entry, &scan);
    if (!last || scan.part_count != data[0] || !read_selection(jpeg, data + size - 3, &scan))
        return DAMAGED(jpeg, "a scan's header is malformed");
    scan.unit_count = count_units(jpeg, 1, 1);
    if (scan.part_count == 1) {
        scan.unit_count = count_units(jpeg, last->across, last->down);
        scan.parts[0].blocks_per_unit = 1;
    }
    if (scan.first > 0) {
        if (!last->nonzero)
            last->nonzero = sconce_allocate((size_t)scan.unit_count, sizeof(uint64_t), jpeg->error);
        scan.nonzero = last->nonzero;
        if (!scan.nonzero)
            return false;
    }
    jpeg->scanned = true;
    const char *fault = sconce_jpeg_scan_fault(&scan, &jpeg->at, jpeg->end);
    return !fault || DAMAGED(jpeg, fault);
}

static bool read_segment(jpeg_file *jpeg, uint8_t marker, const uint8_t *data, int32_t size) {
    switch (marker) {
    case BASELINE_FRAME:
    case EXTENDED_FRAME:
    case PROGRESSIVE_FRAME:
        jpeg->progressive = marker == PROGRESSIVE_FRAME;
        return read_frame(jpeg, data, size);
    case HUFFMAN_TABLES:
        return read_huffman_tables(jpeg, data, size);
    case QUANTIZATION_TABLES:
        return read_quantization_tables(jpeg, data, size);
    case START_OF_SCAN:
        return read_scan(jpeg, data, size);
    case RESTART_INTERVAL:
        jpeg->restart_interval = size == 2 ? number_at(data) : 0;
        return size == 2 || DAMAGED(jpeg, "the restart interval is malformed");
    default:
        return (marker & 0xf0) == APPLICATION_DATA || marker == COMMENT ||
               marker == NUMBER_OF_LINES ||
               FAIL(jpeg->error, SCONCE_ERROR_INPUT,
                    "damaged or unsupported JPEG: it has the marker 0x%02x", marker);
    }
}

/* Moves past the next marker that ends the image or starts a segment, and returns it. 0 if there is
 * none. Some cameras leave stray bytes in front of one. */
static uint8_t next_marker(jpeg_file *jpeg) {
    for (; jpeg->end - jpeg->at >= 2; jpeg->at++) {
        const uint8_t marker = jpeg->at[1];
        if (jpeg->at[0] == 0xff && marker != 0 && marker != 0xff && !is_restart_marker(marker)) {
            jpeg->at += 2;
            return marker;
        }
    }
    return 0;
}

static bool read_segments(jpeg_file *jpeg) {
    for (;;) {
        const uint8_t marker = next_marker(jpeg), *start = jpeg->at;
        if (marker == END_OF_IMAGE && jpeg->scanned)
            return true;
        const int32_t length = jpeg->end - start >= 2 ? number_at(start) : 0;
        if (!marker || marker == END_OF_IMAGE || length < 2 || length > jpeg->end - start)
            return DAMAGED(jpeg, "the file is cut short");
        jpeg->at += length;
        if (!read_segment(jpeg, marker, start + 2, length - 2))
            return false;
    }
}

bool sconce_jpeg_check(const uint8_t *file, size_t size, sconce_error *error) {
    jpeg_file jpeg = {
        .at = file + 2, .end = file + size, .most_across = 1, .most_down = 1, .error = error};
    const bool is_sound = read_segments(&jpeg);
    for (int32_t i = 0; i < jpeg.component_count; i++)
        free(jpeg.components[i].nonzero);
    return is_sound;
}
