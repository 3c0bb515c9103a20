#include "banding/speckle.h"

#include "banding/bands.h"
#include "core/image.h"

/* Errors are kept in this many PARTS of a code. About so many ROWS are looked at. */
enum { PARTS = 64, ROWS = 64, LEAST_MOVED = 128, GREEN = 1 };

/* In steeper light a buffer's bands are so narrow that their errors are like noise too. */
static bool is_gently_lit(const row_view *row, int32_t x) {
    return row->change[GREEN][x] <= CHANGE_UNITS / 4 && row->diffuse[GREEN][x] &&
           row->ideal_output[GREEN][x] < 255;
}

static int64_t error_at(const row_view *row, int32_t x, int32_t shown) {
    return (int64_t)(PARTS * (shown - row->unrounded[GREEN][x]));
}

void sconce_speckle_add_row(speckle *sums, const row_view *row, const sconce_image *capture) {
    if (row->y % (1 + capture->height / ROWS))
        return;
    const uint8_t *shown = sconce_image_at(capture, 0, row->y) + GREEN;
    for (int32_t x = 0; x + 1 < capture->width; x++, shown += 4) {
        if (!is_gently_lit(row, x) || !is_gently_lit(row, x + 1))
            continue;
        const int64_t error = error_at(row, x, *shown), size = llabs(error);
        sums->products += error * error_at(row, x + 1, shown[4]);
        sums->squares += error * error;
        sums->expected_moved += llabs(error_at(row, x, row->ideal_output[GREEN][x]));
        if (2 * size > PARTS)
            sums->steps[lesser_int((int32_t)((2 * size + PARTS - 1) / PARTS), 255)]++;
    }
}

void sconce_speckle_add(speckle *total, const speckle *part) {
    total->products += part->products;
    total->squares += part->squares;
    total->expected_moved += part->expected_moved;
    for (int32_t step = 0; step < 256; step++)
        total->steps[step] += part->steps[step];
}

/* A buffer whose errors move 70% as many values as half a code of noise does gives neighbours a
 * correlation of over a tenth. */
int32_t sconce_speckle_step(const speckle *sums) {
    int64_t moved = 0;
    for (int32_t step = 0; step < 256; step++)
        moved += sums->steps[step];
    const bool is_noise = moved >= LEAST_MOVED && moved * PARTS * 10 > 7 * sums->expected_moved &&
                          10 * sums->products < sums->squares;
    return is_noise ? sconce_percentile(sums->steps, 256, 99) : 0;
}
