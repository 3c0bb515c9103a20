/* Follows the coded data of one JPEG scan, without making pixels. ITU T.81 defines it, in annex F
 * for sequential files and in annex G for progressive ones. */
#ifndef SCONCE_IMAGE_JPEG_SCAN_H
#define SCONCE_IMAGE_JPEG_SCAN_H

#include <sconce/base.h>

enum { JPEG_MAX_COMPONENTS = 4, JPEG_LONGEST_CODE = 16 };

/* Both point into the file, and are NULL until the table is defined. */
typedef struct jpeg_huffman_table {
    const uint8_t *counts; /* how many codes have each length, from 1 to 16 */
    const uint8_t *symbols;
} jpeg_huffman_table;

/* What a scan holds of one colour component. */
typedef struct jpeg_scan_part {
    jpeg_huffman_table dc, ac;
    int32_t blocks_per_unit;
    int32_t dc_step; /* what a block's first coefficient is multiplied by */
} jpeg_scan_part;

typedef struct jpeg_scan {
    jpeg_scan_part parts[JPEG_MAX_COMPONENTS];
    int32_t part_count;
    int32_t unit_count;       /* a unit, or MCU, has some blocks of each part */
    int32_t restart_interval; /* in units; 0 for none */
    int32_t first, last;      /* the coefficients of each block that it holds, from 0 to 63 */
    bool refines;             /* it adds one more bit to what earlier scans gave */
    /* For a progressive scan whose `first` is above 0, and otherwise NULL: for each block, a bit
     * for each coefficient that is not 0 so far. How a later scan is coded depends on those. */
    uint64_t *nonzero;
} jpeg_scan;

static inline bool is_restart_marker(uint8_t marker) {
    return (marker & 0xf8) == 0xd0;
}

/* Moves *at past the coded data. Returns what is wrong with it, or NULL. */
const char *sconce_jpeg_scan_fault(const jpeg_scan *scan, const uint8_t **at, const uint8_t *end);

#endif
