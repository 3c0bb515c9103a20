#include "image/jpeg_scan.h"

typedef struct scan_reader {
    const jpeg_scan *scan;
    const uint8_t *at, *end;
    uint64_t bits; /* the next one is the highest */
    int32_t bit_count;
    int32_t dc[JPEG_MAX_COMPONENTS]; /* each is coded as a difference from the one before */
    int32_t blocks_ended;            /* how many blocks to come have no new coefficient */
    const char *fault;               /* the first that was found */
} scan_reader;

static void note_fault(scan_reader *reader, const char *fault) {
    if (!reader->fault)
        reader->fault = fault;
}

/* A byte of 0xff is data if a 0 follows it. Otherwise it starts a marker, where the data stops. */
static void fill(scan_reader *reader) {
    while (reader->bit_count <= 56 && reader->end - reader->at >= 2) {
        const uint8_t byte = reader->at[0], *next = reader->at + 1;
        while (byte == 0xff && *next == 0xff && next + 1 < reader->end)
            next++;
        if (byte == 0xff && *next++ != 0)
            return;
        reader->at = next;
        reader->bits |= (uint64_t)byte << (56 - reader->bit_count);
        reader->bit_count += 8;
    }
}

/* The next 0 to 16 bits, with zeros past the end of the data. */
static int32_t peek(scan_reader *reader, int32_t count) {
    if (reader->bit_count < count)
        fill(reader);
    return (int32_t)(reader->bits >> 32 >> (32 - count));
}

static int32_t take(scan_reader *reader, int32_t count) {
    const int32_t value = peek(reader, count);
    if (reader->bit_count < count) {
        note_fault(reader, "a scan is cut short");
        return 0;
    }
    reader->bits <<= count;
    reader->bit_count -= count;
    return value;
}

/* The codes of one length are consecutive numbers, which follow on from those of the last length.
 */
static int32_t take_symbol(scan_reader *reader, jpeg_huffman_table table) {
    const int32_t ahead = peek(reader, JPEG_LONGEST_CODE);
    int32_t first_code = 0, first_symbol = 0;
    for (int32_t length = 1; table.counts && length <= JPEG_LONGEST_CODE; length++) {
        const int32_t count = table.counts[length - 1];
        const int32_t index = (ahead >> (JPEG_LONGEST_CODE - length)) - first_code;
        if (index < count) {
            take(reader, length);
            return table.symbols[first_symbol + index];
        }
        first_symbol += count;
        first_code = 2 * (first_code + count);
    }
    note_fault(reader, "a scan has a code that is in no Huffman table");
    return 0;
}

/* A block's first coefficient, its mean. stb keeps it in 16 bits. */
static void follow_dc(scan_reader *reader, int32_t part) {
    const int32_t size = take_symbol(reader, reader->scan->parts[part].dc);
    const int32_t bits = take(reader, size & 15), span = 1 << (size & 15);
    reader->dc[part] += bits >= span / 2 ? bits : bits - span + 1;
    const int64_t mean = (int64_t)reader->dc[part] * reader->scan->parts[part].dc_step;
    if (size > 15 || mean < INT16_MIN || mean > INT16_MAX)
        note_fault(reader, "a block's brightness is out of range");
}

/* Moves past this many coefficients that are 0, and stops on the next such one. In a scan that
 * refines, each other coefficient on the way has one more bit. */
static int32_t skip_zeros(scan_reader *reader, uint64_t nonzero, int32_t from, int32_t zeros) {
    if (!reader->scan->refines)
        return from + zeros;
    for (; from <= reader->scan->last; from++) {
        if (nonzero >> from & 1)
            take(reader, 1);
        else if (zeros-- == 0)
            break;
    }
    return from;
}

/* A block's other coefficients. Each symbol has a run of zeros, and the size of what follows. */
static void follow_ac(scan_reader *reader, jpeg_huffman_table table, uint64_t *nonzero) {
    const jpeg_scan *scan = reader->scan;
    int32_t next = scan->first ? scan->first : 1;
    while (!reader->blocks_ended && next <= scan->last) {
        const int32_t symbol = take_symbol(reader, table), zeros = symbol >> 4, size = symbol & 15;
        if (size == 0 && zeros < 15) {
            reader->blocks_ended = scan->nonzero ? (1 << zeros) + take(reader, zeros) : 1;
            break;
        }
        take(reader, size);
        next = skip_zeros(reader, *nonzero, next, zeros);
        if (size && next <= scan->last)
            *nonzero |= (uint64_t)1 << next;
        next++;
    }
    if (reader->blocks_ended) {
        skip_zeros(reader, *nonzero, next, 64);
        reader->blocks_ended--;
    }
}

static void follow_block(scan_reader *reader, int32_t part, int32_t unit) {
    const jpeg_scan *scan = reader->scan;
    if (scan->first == 0 && scan->refines)
        take(reader, 1);
    else if (scan->first == 0)
        follow_dc(reader, part);
    if (scan->last > 0)
        follow_ac(reader, scan->parts[part].ac,
                  scan->nonzero ? &scan->nonzero[unit] : &(uint64_t){0});
}

/* stb looks only three bytes ahead for the marker. */
static void restart(scan_reader *reader) {
    fill(reader);
    const uint8_t *marker = reader->at;
    while (marker < reader->end && *marker == 0xff)
        marker++;
    if (reader->bit_count > 24 || marker == reader->end || !is_restart_marker(*marker))
        note_fault(reader, "a restart marker is missing");
    else
        *reader = (scan_reader){.scan = reader->scan, .at = marker + 1, .end = reader->end};
}

const char *sconce_jpeg_scan_fault(const jpeg_scan *scan, const uint8_t **at, const uint8_t *end) {
    scan_reader reader = {.scan = scan, .at = *at, .end = end};
    for (int32_t unit = 0; !reader.fault && unit < scan->unit_count; unit++) {
        if (unit && scan->restart_interval && unit % scan->restart_interval == 0)
            restart(&reader);
        for (int32_t part = 0; part < scan->part_count; part++)
            for (int32_t block = 0; block < scan->parts[part].blocks_per_unit; block++)
                follow_block(&reader, part, unit);
    }
    *at = reader.at;
    return reader.fault;
}
