#include "core/error.h"
#include "core/file.h"
#include "core/image.h"
#include "core/memory.h"
#include "image/jpeg_check.h"
#include "image/png_check.h"
#include "image/stb.h"

#include <string.h>

static bool apply_palette(const sconce_image *image, const png_layout *layout,
                          sconce_error *error) {
    const size_t grey_per_index = 255 / ((1U << layout->depth) - 1);
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint8_t *pixel = image->pixels + 4 * i;
        const size_t index = pixel[0] / grey_per_index;
        if (index >= layout->palette.size / 3)
            return FAIL(error, SCONCE_ERROR_INPUT,
                        "damaged PNG: it uses colour %zu of a palette of %zu", index,
                        layout->palette.size / 3);
        memcpy(pixel, layout->palette.data + 3 * index, 3);
        const uint8_t *alphas = layout->transparency.data;
        pixel[3] = alphas && index < layout->transparency.size ? alphas[index] : 255;
    }
    return true;
}

static bool decode_png(uint8_t *file, size_t size, sconce_image *image, sconce_error *error) {
    png_layout layout;
    if (!sconce_png_check(file, size, &layout, error))
        return false;
    if (layout.color_type != PNG_INDEXED)
        return sconce_stb_decode(file, size, layout.rows, image, error);
    /* stb reads past the end of a short palette, so have it decode the indices as grey. */
    file[PNG_COLOR_TYPE_OFFSET] = PNG_GREY;
    if (layout.transparency.data)
        layout.transparency.data[-1] = 's'; /* tRNS becomes a chunk that stb skips */
    return sconce_stb_decode(file, size, layout.rows, image, error) &&
           apply_palette(image, &layout, error);
}

static bool decode(uint8_t *file, size_t size, sconce_image *image, sconce_error *error) {
    if (size >= PNG_SIGNATURE_SIZE && memcmp(file, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE) == 0)
        return decode_png(file, size, image, error);
    if (size < 2 || memcmp(file, "\xff\xd8", 2) != 0)
        return FAIL(error, SCONCE_ERROR_INPUT, "expected a PNG or JPEG image");
    return sconce_jpeg_check(file, size, error) &&
           sconce_stb_decode(file, size, (png_chunk){0}, image, error);
}

bool sconce_image_load(const char *path, sconce_image *image, sconce_error *error) {
    if (!REQUIRE(image, error))
        return false;
    *image = (sconce_image){0};
    size_t size = 0;
    uint8_t *file = sconce_file_read(path, MAX_IMAGE_BYTES, &size, error);
    if (!file)
        return false;
    const bool decoded = decode(file, size, image, error);
    free(file);
    if (!decoded)
        sconce_image_free(image);
    return decoded || FAIL_WITHIN(error, "%s: ", path);
}
