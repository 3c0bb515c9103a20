#include "verify/remarks.h"

#include "raster/canvas.h"

#include <stdlib.h>

enum { CELLS = DITHER_SIDE * DITHER_SIDE, LEAST_DITHERED = 10 * CELLS, LEAST_IN_RINGS = 24 };

/* The share of the differences' variance that a dither's pattern must account for. */
static const double LEAST_EXPLAINED = 0.2;

typedef struct picture_pair {
    const pipeline *gpu;
    const sconce_image *reference, *capture;
} picture_pair;

/* In the channel that differs most, with its sign. */
static int32_t greatest_difference(const uint8_t seen[3], const uint8_t expected[3]) {
    const int32_t red = seen[0] - expected[0], green = seen[1] - expected[1],
                  blue = seen[2] - expected[2];
    const int32_t most = greater_int(red, greater_int(green, blue)),
                  least = lesser_int(red, lesser_int(green, blue));
    return most + least >= 0 ? most : least;
}

static int32_t difference_at(const picture_pair *pair, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= pair->capture->width || y >= pair->capture->height ||
        sconce_is_ignored(pair->gpu, x, y))
        return 0;
    return greatest_difference(sconce_image_at(pair->capture, x, y),
                               sconce_image_at(pair->reference, x, y));
}

/* Whether the pixel lies on a line of differences: two neighbours on roughly opposite sides
 * differ in the same direction as it does, and not all eight do. */
static bool is_in_ring(const picture_pair *pair, int32_t x, int32_t y, int32_t difference) {
    static const int32_t ROUND[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                        {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    uint32_t alike = 0;
    for (int32_t i = 0; i < 8; i++)
        alike |= (uint32_t)(difference_at(pair, x + ROUND[i][0], y + ROUND[i][1]) * difference > 0)
                 << i;
    const uint32_t twice = alike | alike << 8;
    return alike != 0xff && alike & (twice >> 3 | twice >> 4);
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
    const picture_pair pair = {gpu, reference, capture};
    const int32_t code = gpu->stage == SCONCE_STAGE_DIFFUSE ? 0 : size_of_one_code(gpu);
    const int32_t least = code > 2 ? 2 : 1; /* the composite alone may be off by one */
    place_tally places[CELLS] = {{0}};
    for (int32_t y = 0; y < capture->height; y++) {
        const uint8_t *seen = sconce_image_at(capture, 0, y),
                      *expected = sconce_image_at(reference, 0, y);
        for (int32_t x = 0; x < capture->width; x++) {
            if ((load_word(seen, x) | OPAQUE) == load_word(expected, x) ||
                sconce_is_ignored(gpu, x, y))
                continue;
            const int32_t difference = greatest_difference(seen + 4 * x, expected + 4 * x);
            const int32_t sign = (difference > 0) - (difference < 0);
            place_tally *place = &places[y % DITHER_SIDE * DITHER_SIDE + x % DITHER_SIDE];
            place->count += abs(sign);
            place->signs += sign;
            if (abs(difference) >= least && abs(difference) <= code &&
                is_in_ring(&pair, x, y, difference) && !verdict->ring_pixels++) {
                verdict->ring_x = x;
                verdict->ring_y = y;
            }
        }
    }
    verdict->dithered = shows_dither(places);
    /* Light has no bands where there is no buffer. Such lines are the art's own rounding. */
    if (verdict->dithered || gpu->terms.unrounded_diffuse || verdict->ring_pixels < LEAST_IN_RINGS)
        verdict->ring_pixels = verdict->ring_x = verdict->ring_y = 0;
}
