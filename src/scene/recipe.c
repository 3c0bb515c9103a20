#include "scene/recipe.h"

#include "core/curves.h"
#include "core/file.h"
#include "core/image.h"

#include <string.h>

/* In codes, from 0 to 255, so that bytes and their differences stay whole. */
typedef float rgba[4];

static size_t pixel_count(sconce_size size) {
    return (size_t)size.width * (size_t)size.height;
}

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t bits = 0;
    while (count--)
        bits = bits << 8 | bytes[count];
    return bits;
}

static float from_binary16(uint32_t bits) {
    const uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    const float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent ? (float)(1024 + fraction) * (float)(1U << exponent) * 0x1p-25F
                                  : (float)fraction * 0x1p-24F;
    return bits >> 15 ? -size : size;
}

static float sample_at(const uint8_t *row, size_t index, pixel_format format) {
    if (format == PIXELS_RGBA8)
        return row[index];
    if (format == PIXELS_RGBA16F)
        return 255 * from_binary16(little_endian(row + 2 * index, 2));
    const uint32_t bits = little_endian(row + 4 * index, 4);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return 255 * value;
}

/* The file's pixels, with no gap between rows. Release them with free. */
static uint8_t *read_pixels(const recipe *how) {
    sconce_error *error = how->named_at->load->error;
    const sconce_size size = how->size;
    const size_t expected = pixel_count(size) * bytes_a_pixel(how->format);
    sconce_image image = {0};
    size_t found = 0;
    if (how->is_raw)
        image.pixels = sconce_file_read(how->path, 4 * expected, &found, error);
    else if (sconce_image_load(how->path, &image, error) && image.width == size.width)
        found = image.stride * (size_t)image.height;
    if (image.pixels && found == expected)
        return image.pixels;
    if (image.pixels)
        sconce_error_set(error, SCONCE_ERROR_INPUT,
                         "%s: expected %zu bytes for %dx%d pixels, got %zu", how->path, expected,
                         size.width, size.height, found);
    else if (how->is_raw && error && error->code == SCONCE_ERROR_LIMIT)
        sconce_error_set(error, SCONCE_ERROR_INPUT,
                         "%s: expected %zu bytes for %dx%d pixels, got over four times that",
                         how->path, expected, size.width, size.height);
    free(image.pixels);
    sconce_locate_error(*how->named_at);
    return NULL;
}

static rgba *read_values(const recipe *how) {
    sconce_error *error = how->named_at->load->error;
    const size_t width = (size_t)how->size.width, height = (size_t)how->size.height;
    uint8_t *file = read_pixels(how);
    rgba *values = file ? sconce_allocate_raw(width * height, sizeof *values, error) : NULL;
    for (size_t y = 0; values && y < height; y++) {
        const uint8_t *row =
            file + (how->flips_y ? height - 1 - y : y) * width * bytes_a_pixel(how->format);
        for (size_t x = 0; x < width; x++)
            for (size_t c = 0; c < 4; c++)
                values[y * width + x][c] = sample_at(row, 4 * x + c, how->format);
    }
    free(file);
    return values;
}

static void divide_by_alpha(rgba *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            values[i][c] = values[i][3] > 0 ? values[i][c] * 255 / values[i][3] : 0;
}

/* All the steps that come before rounding. Release the result with free.
 * NOLINTNEXTLINE(misc-no-recursion): the nesting limit bounds the depth. */
static rgba *unrounded(const recipe *how) {
    const size_t count = pixel_count(how->size);
    rgba *values = read_values(how);
    bool made = values != NULL;
    for (const recipe *taken = how->minus; made && taken; taken = taken->next) {
        rgba *other = unrounded(taken);
        made = other != NULL;
        for (size_t i = 0; made && i < count; i++)
            for (size_t c = 0; c < 3; c++)
                values[i][c] = values[i][c] > other[i][c] ? values[i][c] - other[i][c] : 0;
        free(other);
    }
    if (made && how->alpha) {
        rgba *other = unrounded(how->alpha);
        made = other != NULL;
        for (size_t i = 0; made && i < count; i++)
            values[i][3] = other[i][0];
        free(other);
    }
    if (made && how->is_premultiplied)
        divide_by_alpha(values, count);
    if (made)
        return values;
    free(values);
    return NULL;
}

/* Code k starts at starts[k], halfway from k - 1 on the encoded scale. */
static void find_code_starts(float gamma, double starts[256]) {
    for (int32_t code = 1; code < 256; code++)
        starts[code] = 255 * gamma_decoded(gamma, (code - 0.5) / 255);
}

/* Both of these give 0 for a NaN. */

static uint8_t encoded_code(const double starts[256], float value) {
    uint32_t code = 0;
    for (uint32_t bit = 128; bit; bit >>= 1)
        code += value >= starts[code + bit] ? bit : 0;
    return (uint8_t)code;
}

static uint8_t rounded_code(float value) {
    return value > 0 ? (uint8_t)lesser(value + 0.5, 255) : 0;
}

static void round_values(const recipe *how, rgba *values, uint8_t *codes) {
    double starts[256];
    if (how->encodes)
        find_code_starts(how->named_at->load->scene->settings.gamma, starts);
    for (size_t i = 0; i < pixel_count(how->size); i++)
        for (size_t c = 0; c < 4; c++)
            codes[4 * i + c] = how->encodes && c < 3 ? encoded_code(starts, values[i][c])
                                                     : rounded_code(values[i][c]);
}

static void mark_differences(const recipe *how, const uint8_t *other, uint8_t *codes) {
    for (size_t i = 0; i < 4 * pixel_count(how->size); i += 4) {
        bool differs = false;
        for (size_t c = 0; c < 3; c++)
            differs |= abs(codes[i + c] - other[i + c]) > how->allowed_difference;
        memset(codes + i, differs ? 255 : 0, 3);
        codes[i + 3] = 255;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool follow_one(const recipe *how, sconce_image *made) {
    if (!how->is_raw && !how->flips_y && !how->minus && !how->alpha && !how->is_premultiplied &&
        !how->encodes && !how->differs_from) {
        *made = (sconce_image){read_pixels(how), how->size.width, how->size.height,
                               4 * (size_t)how->size.width};
        return made->pixels != NULL;
    }
    rgba *values = unrounded(how);
    bool followed = values && sconce_image_create(how->size.width, how->size.height, made,
                                                  how->named_at->load->error);
    if (followed)
        round_values(how, values, made->pixels);
    free(values);
    if (followed && how->differs_from) {
        sconce_image other = {0};
        followed = follow_one(how->differs_from, &other);
        if (followed)
            mark_differences(how, other.pixels, made->pixels);
        sconce_image_free(&other);
    }
    return followed;
}

bool sconce_follow_recipe(const recipe *first, sconce_image *made) {
    *made = (sconce_image){0};
    bool followed = follow_one(first, made);
    for (const recipe *how = first->next; followed && how; how = how->next) {
        sconce_image other = {0};
        followed = follow_one(how, &other);
        for (size_t i = 0; followed && i < 4 * pixel_count(how->size); i++)
            made->pixels[i] = (uint8_t)greater_int(made->pixels[i], other.pixels[i]);
        sconce_image_free(&other);
    }
    if (!followed)
        sconce_image_free(made);
    return followed;
}
