/* Rows of a buffer, and how a light buffer lies in memory. */
#ifndef SCONCE_RASTER_CANVAS_H
#define SCONCE_RASTER_CANVAS_H

#include "core/coding.h"
#include "core/geometry.h"
#include "simd/real.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are read as little-endian words");

#define OPAQUE 0xff000000U

/* Some rows of a picture, starting with row `top`. */
typedef struct canvas {
    uint8_t *bytes;
    size_t stride;
    int32_t top;
} canvas;

static inline canvas canvas_of(const sconce_image *image) {
    return (canvas){image->pixels, image->stride, 0};
}

static inline uint8_t *row_of(canvas rows, int32_t y) {
    return rows.bytes + (size_t)(y - rows.top) * rows.stride;
}

static inline uint32_t load_word(const uint8_t *row, int32_t x) {
    uint32_t word;
    memcpy(&word, row + 4 * (ptrdiff_t)x, sizeof word);
    return word;
}

static inline void store_word(uint8_t *row, int32_t x, uint32_t word) {
    memcpy(row + 4 * (ptrdiff_t)x, &word, sizeof word);
}

/* Sets rows of a picture, from their start, to one word. */
static inline void fill_words(uint32_t word, pixel_box box, canvas rows) {
    uint8_t *first = row_of(rows, box.top);
    for (int32_t x = 0; x < box.right; x++)
        store_word(first, x, word);
    for (int32_t y = box.top + 1; y < box.bottom; y++)
        memcpy(row_of(rows, y), first, 4 * (size_t)box.right);
}

static inline void copy_opaque(canvas from, pixel_box box, canvas to) {
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = 0; x < box.right; x++)
            store_word(row_of(to, y), x, load_word(row_of(from, y), x) | OPAQUE);
}

enum { WIDEST_VECTOR = 16 }; /* pixels */

static inline int32_t whole_vectors(int32_t pixels) {
    return (pixels + WIDEST_VECTOR - 1) / WIDEST_VECTOR * WIDEST_VECTOR;
}

static inline int32_t padded_width(int32_t width) {
    return (width + WIDEST_VECTOR) / WIDEST_VECTOR * WIDEST_VECTOR; /* and at least one more */
}

/* One pixel of a light buffer: its codes or, in a format without them, its stored values. */
typedef struct light_pixel {
    double of[3];
} light_pixel;

/* In a format with codes, a light buffer's pixel is one word. An rgb8 word is the RGBA pixel that
 * is saved; the other formats have fields of 10 bits. Without codes, a row is three rows of
 * floats for rgb16f or doubles for ideal, one for each channel. Rows are padded to whole vectors.
 */

static inline size_t light_sample_size(const light_coding *coding) {
    return coding->format == SCONCE_FORMAT_IDEAL ? sizeof(double) : 4;
}

static inline size_t light_stride(const light_coding *coding, int32_t width) {
    return (has_codes(coding) ? 1 : 3) * light_sample_size(coding) * (size_t)padded_width(width);
}

static inline int32_t field_bits(const light_coding *coding) {
    return coding->format == SCONCE_FORMAT_RGB8 ? 8 : 10;
}

/* The bits above the three fields, which are all set. */
static inline uint32_t spare_bits(const light_coding *coding) {
    return UINT32_MAX << 3 * field_bits(coding);
}

static inline uint32_t packed_codes(const light_coding *coding, light_pixel codes) {
    uint32_t word = spare_bits(coding);
    for (int32_t c = 0; c < 3; c++)
        word |= (uint32_t)codes.of[c] << c * field_bits(coding);
    return word;
}

static inline int32_t code_in(const light_coding *coding, uint32_t word, int32_t channel) {
    const int32_t bits = field_bits(coding);
    return (int32_t)(word >> channel * bits & ((1U << bits) - 1));
}

static inline double *light_values(canvas rows, int32_t y, int32_t channel) {
    return (double *)(void *)(row_of(rows, y) + (size_t)channel * (rows.stride / 3));
}

static inline float *light_halves(canvas rows, int32_t y, int32_t channel) {
    return (float *)(void *)(row_of(rows, y) + (size_t)channel * (rows.stride / 3));
}

/* One channel of a light buffer without codes, from pixel x on. */
REAL_INLINE real load_values(const light_coding *coding, canvas rows, int32_t x, int32_t y,
                             int32_t channel) {
    return coding->format == SCONCE_FORMAT_RGB16F ? load_floats(light_halves(rows, y, channel) + x)
                                                  : load_reals(light_values(rows, y, channel) + x);
}

REAL_INLINE void store_values(const light_coding *coding, canvas rows, int32_t x, int32_t y,
                              int32_t channel, real values) {
    if (coding->format == SCONCE_FORMAT_RGB16F)
        store_as_floats(light_halves(rows, y, channel) + x, values);
    else
        store_reals(light_values(rows, y, channel) + x, values);
}

/* A code, or a stored value. */
static inline double light_sample(const light_coding *coding, canvas rows, int32_t x, int32_t y,
                                  int32_t channel) {
    if (has_codes(coding))
        return code_in(coding, load_word(row_of(rows, y), x), channel);
    return coding->format == SCONCE_FORMAT_RGB16F ? light_halves(rows, y, channel)[x]
                                                  : light_values(rows, y, channel)[x];
}

static inline void store_light(const light_coding *coding, canvas rows, int32_t x, int32_t y,
                               light_pixel pixel) {
    if (has_codes(coding))
        store_word(row_of(rows, y), x, packed_codes(coding, pixel));
    else
        for (int32_t c = 0; c < 3; c++)
            if (coding->format == SCONCE_FORMAT_RGB16F)
                light_halves(rows, y, c)[x] = (float)pixel.of[c];
            else
                light_values(rows, y, c)[x] = pixel.of[c];
}

/* L, in any format. */
static inline double stored_light(const light_coding *coding, canvas rows, int32_t x, int32_t y,
                                  int32_t channel) {
    return light_sample(coding, rows, x, y, channel) / unit_of(coding, channel);
}

/* Sets a box of a buffer without codes, and what is left of the last vector of each row. */
static inline void fill_values(light_coding coding, light_pixel pixel, pixel_box box, canvas rows) {
    const int32_t end = whole_vectors(box.right);
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t c = 0; c < 3; c++)
            for (int32_t x = box.left; x < end; x += REAL_LANES)
                store_values(&coding, rows, x, y, c, real_of(pixel.of[c]));
}

#endif
