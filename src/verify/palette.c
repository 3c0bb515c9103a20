#include "verify/palette.h"

#include "platform/text.h"
#include "raster/canvas.h"
#include "verify/outcome.h"

/* A picture with fewer colours than the least is more likely one that was never drawn. */
enum { LEAST_COLORS = 8, MOST_COLORS = 256, SLOT_BITS = 10, SAMPLES = 4096 };

/* A dithered picture shows further colours than the nearest, by up to this factor on average. */
static const double MOST_DETOUR = 2.5;

/* A palette's errors lean to neither side: their mean is under this share of their size. */
static const double MOST_LEAN = 0.35;

/* The count stops at one more than a palette can hold. */
typedef struct color_set {
    uint32_t colors[MOST_COLORS + 1];
    size_t count;
} color_set;

static color_set colors_in(const pipeline *gpu, const sconce_image *picture) {
    color_set set = {0};
    uint32_t slots[1 << SLOT_BITS] = {0};
    for (int32_t y = 0; y < picture->height && set.count <= MOST_COLORS; y++)
        for (int32_t x = 0; x < picture->width && set.count <= MOST_COLORS; x++) {
            const uint32_t color = load_word(sconce_image_at(picture, 0, y), x) | OPAQUE;
            uint32_t slot = color * 2654435761U >> (32 - SLOT_BITS);
            while (slots[slot] && slots[slot] != color)
                slot = (slot + 1) % (1 << SLOT_BITS);
            if (!slots[slot] && !sconce_is_ignored(gpu, x, y))
                slots[slot] = set.colors[set.count++] = color;
        }
    return set;
}

static double distance_between(uint32_t first, uint32_t second) {
    int32_t squares = 0;
    for (int32_t shift = 0; shift < 24; shift += 8) {
        const int32_t step = (int32_t)(first >> shift & 255) - (int32_t)(second >> shift & 255);
        squares += step * step;
    }
    return sqrt(squares);
}

static double distance_to_set(const color_set *set, uint32_t color) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < set->count; i++)
        least = lesser(least, distance_between(set->colors[i], color));
    return least;
}

/* Whether the capture is about as near the reference as its colours allow. */
static bool is_rounded_to(const color_set *palette, const verification *run) {
    const sconce_image *capture = run->tally.capture, *reference = &run->reference.picture;
    const int64_t pixels = (int64_t)capture->width * capture->height;
    double distances = 0, least_distances = 0, lean = 0;
    for (int64_t i = 0; i < SAMPLES; i++) {
        const int64_t place = i * 2654435761 % pixels;
        const int32_t x = (int32_t)(place % capture->width), y = (int32_t)(place / capture->width);
        const uint8_t *seen = sconce_image_at(capture, x, y),
                      *right = sconce_image_at(reference, x, y);
        if (sconce_is_ignored(&run->measured, x, y))
            continue;
        distances += distance_between(load_word(seen, 0), load_word(right, 0));
        least_distances += distance_to_set(palette, load_word(right, 0));
        for (int32_t c = 0; c < 3; c++)
            lean += (seen[c] - right[c]) / sqrt(3);
    }
    return distances < MOST_DETOUR * least_distances && fabs(lean) < MOST_LEAN * distances;
}

void sconce_blame_palette(const verification *run) {
    const color_set palette = colors_in(&run->measured, run->tally.capture);
    if (palette.count < LEAST_COLORS || palette.count > MOST_COLORS)
        return;
    const size_t right_count = colors_in(&run->measured, &run->reference.picture).count;
    if ((right_count <= MOST_COLORS && right_count < 2 * palette.count) ||
        !is_rounded_to(&palette, run))
        return;
    sconce_print_line(run->verdict->detail, sizeof run->verdict->detail,
                      "it has only %zu colours, each near the right one: it was saved with a "
                      "palette, as an indexed PNG or a GIF is",
                      palette.count);
    sconce_name_cause(run->verdict, "palette", NULL);
}
