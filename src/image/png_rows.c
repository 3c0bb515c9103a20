#include "image/png_rows.h"

#include "core/memory.h"

typedef enum row_filter { NONE, SUB, UP, AVERAGE, PAETH } row_filter;

static size_t channels_in(const png_layout *layout) {
    return layout->color_type == PNG_RGB ? 3 : 4;
}

/* Each row starts with its filter. */
static size_t row_size(const png_layout *layout) {
    return 1 + channels_in(layout) * layout->width;
}

bool sconce_png_is_plain(const png_layout *layout) {
    if (layout->depth != 8 || (layout->color_type != PNG_RGB && layout->color_type != PNG_RGBA) ||
        layout->interlaced || layout->is_unusual)
        return false;
    for (size_t at = 0; at < layout->rows.size; at += row_size(layout))
        if (layout->rows.data[at] > PAETH)
            return false;
    return true;
}

/* One pixel, with a channel in each of the first lanes. */
typedef int16_t wide_pixel __attribute__((vector_size(16)));
typedef uint8_t narrow_pixel __attribute__((vector_size(8)));

static inline wide_pixel widened_pixel(const uint8_t *bytes) {
    uint32_t words[2] = {0};
    memcpy(words, bytes, sizeof *words);
    narrow_pixel narrow;
    memcpy(&narrow, words, sizeof narrow);
    return __builtin_convertvector(narrow, wide_pixel);
}

static inline wide_pixel magnitude(wide_pixel a) {
    return (a ^ a >> 15) - (a >> 15);
}

static inline wide_pixel nearest_to_gradient(wide_pixel left, wide_pixel above, wide_pixel corner) {
    const wide_pixel from_left = magnitude(above - corner), from_above = magnitude(left - corner),
                     from_corner = magnitude(left + (above - corner - corner));
    const wide_pixel other = above ^ ((above ^ corner) & (from_above > from_corner));
    return left ^ ((left ^ other) & ((from_left > from_above) | (from_left > from_corner)));
}

/* Inlined, each call has its own loop, with no choice left in it. */
static inline void undo_along(row_filter filter, const uint8_t *above, size_t size, uint8_t *row) {
    wide_pixel left = {0}, corner = {0};
    for (size_t x = 0; x < size; x += 4) {
        const wide_pixel over = widened_pixel(above + x);
        const wide_pixel predicted = filter == SUB       ? left
                                     : filter == AVERAGE ? (left + over) >> 1
                                                         : nearest_to_gradient(left, over, corner);
        left = (widened_pixel(row + x) + predicted) & 255;
        corner = over;
        const narrow_pixel narrow = __builtin_convertvector(left, narrow_pixel);
        memcpy(row + x, &narrow, 4);
    }
}

/* Both rows have four channels. */
static void undo_filter(row_filter filter, const uint8_t *above, size_t size, uint8_t *row) {
    if (filter == UP)
        for (size_t i = 0; i < size; i++)
            row[i] = (uint8_t)(row[i] + above[i]);
    else if (filter == SUB)
        undo_along(SUB, above, size, row);
    else if (filter == AVERAGE)
        undo_along(AVERAGE, above, size, row);
    else if (filter == PAETH)
        undo_along(PAETH, above, size, row);
}

/* A pixel is moved as one word, but for the last, which has no byte after it. */
static void spread_out(const uint8_t *rgb, size_t width, uint8_t *rgba) {
    for (size_t x = 0; x + 1 < width; x++)
        memcpy(rgba + 4 * x, rgb + 3 * x, 4);
    memcpy(rgba + 4 * (width - 1), rgb + 3 * (width - 1), 3);
}

static void make_opaque(uint8_t *row, size_t width) {
    uint32_t alpha, pixel;
    memcpy(&alpha, (const uint8_t[]){0, 0, 0, 255}, sizeof alpha);
    for (size_t x = 0; x < width; x++) {
        memcpy(&pixel, row + 4 * x, sizeof pixel);
        pixel |= alpha;
        memcpy(row + 4 * x, &pixel, sizeof pixel);
    }
}

bool sconce_png_unfilter(const png_layout *layout, sconce_image *image, sconce_error *error) {
    const size_t width = layout->width;
    uint8_t *zeros = sconce_allocate(width, 4, error);
    const bool created =
        zeros && sconce_image_create((int32_t)width, (int32_t)layout->height, image, error);
    for (int32_t y = 0; created && y < image->height; y++) {
        const uint8_t *given = layout->rows.data + (size_t)y * row_size(layout);
        uint8_t *row = sconce_image_at(image, 0, y);
        if (layout->color_type == PNG_RGB)
            spread_out(given + 1, width, row);
        else
            memcpy(row, given + 1, 4 * width);
        undo_filter(given[0], y ? row - image->stride : zeros, 4 * width, row);
        if (layout->color_type == PNG_RGB)
            make_opaque(row, width);
    }
    free(zeros);
    free(layout->rows.data);
    return created;
}
