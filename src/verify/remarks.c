#include "verify/remarks.h"

#include "raster/canvas.h"

#include <string.h>

enum { CELLS = DITHER_SIDE * DITHER_SIDE, LEAST_DITHERED = 10 * CELLS, LEAST_IN_RINGS = 24 };

/* The share of the differences' variance that a dither's pattern must account for. */
static const double LEAST_EXPLAINED = 0.2;

/* How a row of the capture differs from the reference, in each pixel's channel that differs most.
 * It has a pixel to spare at each end. Those, and pixels that are ignored, do not differ. */
typedef struct row_differences {
    int8_t signs[SCONCE_MAX_SIDE + 2];
    uint8_t sizes[SCONCE_MAX_SIDE + 2];
} row_differences;

static inline int16_t most_of(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

static inline int16_t least_of(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

/* A row past the capture's edge does not differ. */
static void find_differences(const pipeline *gpu, const sconce_image *reference,
                             const sconce_image *capture, int32_t y,
                             row_differences *restrict row) {
    const int32_t width = capture->width;
    memset(row->signs, 0, (size_t)width + 2);
    if (y < 0 || y >= capture->height)
        return;
    const uint8_t *seen = sconce_image_at(capture, 0, y),
                  *expected = sconce_image_at(reference, 0, y);
    for (int32_t x = 0; x < width; x++) {
        const uint32_t one = load_word(seen, x), other = load_word(expected, x);
        const int16_t red = (int16_t)((int32_t)(one & 255) - (int32_t)(other & 255)),
                      green = (int16_t)((int32_t)(one >> 8 & 255) - (int32_t)(other >> 8 & 255)),
                      blue = (int16_t)((int32_t)(one >> 16 & 255) - (int32_t)(other >> 16 & 255));
        const int16_t above = most_of(red, most_of(green, blue)),
                      below = (int16_t)-least_of(red, least_of(green, blue));
        const int16_t size = most_of(above, below);
        row->signs[x + 1] = (int8_t)(above >= below ? size > 0 : -1);
        row->sizes[x + 1] = (uint8_t)size;
    }
    for (int32_t x = 0; gpu->allowed.ignored && x < width; x++)
        row->signs[x + 1] = (int8_t)(sconce_is_ignored(gpu, x, y) ? 0 : row->signs[x + 1]);
}

/* Whether the pixel at index `i` of the middle row lies on a line of differences: two neighbours on
 * roughly opposite sides differ in the same direction as it does, and not all eight do. It has no
 * branches, so that a loop over it runs in vectors. */
static inline uint8_t is_in_ring(const int8_t *above, const int8_t *middle, const int8_t *below,
                                 int32_t i) {
    const int8_t round_it[8] = {middle[i + 1], below[i + 1], below[i], below[i - 1],
                                middle[i - 1], above[i - 1], above[i], above[i + 1]};
    uint8_t has_pair = 0, are_all_alike = 1;
#pragma GCC unroll 8
    for (int32_t k = 0; k < 8; k++) {
        const uint8_t is_alike = round_it[k] == middle[i];
        has_pair |= (uint8_t)(is_alike & ((round_it[(k + 3) % 8] == middle[i]) |
                                          (round_it[(k + 4) % 8] == middle[i])));
        are_all_alike &= is_alike;
    }
    return (uint8_t)(has_pair & (are_all_alike ^ 1) & (middle[i] != 0));
}

/* Counts those of row y that differ by from `least` to `most` codes. */
static void count_rings(const row_differences *rows[3], int32_t width, int32_t y, uint8_t least,
                        uint8_t most, sconce_verdict *verdict) {
    const int8_t *above = rows[0]->signs, *middle = rows[1]->signs, *below = rows[2]->signs;
    const uint8_t *sizes = rows[1]->sizes;
    uint8_t flags[SCONCE_MAX_SIDE];
    uint16_t count = 0;
    for (int32_t x = 0; x < width; x++) {
        flags[x] = (uint8_t)(is_in_ring(above, middle, below, x + 1) & (sizes[x + 1] >= least) &
                             (sizes[x + 1] <= most));
        count = (uint16_t)(count + flags[x]);
    }
    if (count && !verdict->ring_pixels) {
        verdict->ring_x = (int32_t)((const uint8_t *)memchr(flags, 1, (size_t)width) - flags);
        verdict->ring_y = y;
    }
    verdict->ring_pixels += count;
}

static int32_t size_of_one_code(const pipeline *gpu) {
    const light_coding *coding = coding_of(gpu);
    const double scale = gpu->stage == SCONCE_STAGE_FINAL ? coding->scale : 1;
    return has_codes(coding) ? (int32_t)clamp(ceil(255 * scale / coding->largest[0]), 1, 255) : 1;
}

/* The pixels that differ at one place of the dither's pattern. */
typedef struct place_tally {
    int32_t count, signs;
} place_tally;

static void tally_places(const int8_t *signs, int32_t width, place_tally row[DITHER_SIDE]) {
    enum { AT_ONCE = 4 * DITHER_SIDE };
    int16_t counts[AT_ONCE] = {0}, sums[AT_ONCE] = {0};
    for (int32_t x = 0; x < width; x += AT_ONCE)
        for (int32_t i = 0; i < lesser_int(AT_ONCE, width - x); i++) {
            counts[i] = (int16_t)(counts[i] + (signs[x + i] & 1));
            sums[i] = (int16_t)(sums[i] + signs[x + i]);
        }
    for (int32_t i = 0; i < AT_ONCE; i++) {
        row[i % DITHER_SIDE].count += counts[i];
        row[i % DITHER_SIDE].signs += sums[i];
    }
}

/* Under an ordered dither, a pixel's place in the pattern tells whether it is too bright or too
 * dark. How many pixels differ at a place tells nothing, because tiled art repeats too. */
static bool shows_dither(const place_tally places[CELLS]) {
    double count = 0, signs = 0, explained = 0;
    for (int32_t i = 0; i < CELLS; i++) {
        count += places[i].count;
        signs += places[i].signs;
    }
    for (int32_t i = 0; i < CELLS; i++)
        if (places[i].count) {
            const double lean = (double)places[i].signs / places[i].count - signs / count;
            explained += places[i].count * lean * lean;
        }
    return count > LEAST_DITHERED && explained > LEAST_EXPLAINED * count;
}

void sconce_find_patterns(const pipeline *gpu, const sconce_image *reference,
                          const sconce_image *capture, sconce_verdict *verdict) {
    const uint8_t code = gpu->stage == SCONCE_STAGE_DIFFUSE ? 0 : (uint8_t)size_of_one_code(gpu);
    const uint8_t least = code > 2 ? 2 : 1; /* the composite alone may be off by one */
    place_tally places[CELLS] = {{0}};
    row_differences kept[3]; /* row y is at (y + 1) % 3 */
    for (int32_t y = -1; y < 1; y++)
        find_differences(gpu, reference, capture, y, &kept[y + 1]);
    for (int32_t y = 0; y < capture->height; y++) {
        find_differences(gpu, reference, capture, y + 1, &kept[(y + 2) % 3]);
        const row_differences *rows[3] = {&kept[y % 3], &kept[(y + 1) % 3], &kept[(y + 2) % 3]};
        tally_places(rows[1]->signs + 1, capture->width, places + y % DITHER_SIDE * DITHER_SIDE);
        /* Light has no bands where there is no buffer. Such lines are the art's own rounding. */
        if (!gpu->terms.unrounded_diffuse)
            count_rings(rows, capture->width, y, least, code, verdict);
    }
    verdict->dithered = shows_dither(places);
    if (verdict->dithered || verdict->ring_pixels < LEAST_IN_RINGS)
        verdict->ring_pixels = verdict->ring_x = verdict->ring_y = 0;
}
