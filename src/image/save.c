#include "core/error.h"
#include "core/file.h"
#include "core/image.h"
#include "core/memory.h"
#include "image/stb.h"

#include <string.h>

static bool is_opaque(const sconce_image *image) {
    uint8_t alpha = 255;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            alpha &= sconce_image_at(image, x, y)[3];
    return alpha == 255;
}

/* Each copy of 4 bytes overwrites the alpha before it; `packed` has a spare byte for the last. */
static void pack_rows(const sconce_image *image, size_t channels, uint8_t *packed) {
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *row = sconce_image_at(image, 0, y);
        for (int32_t x = image->width; x > 0; x--, row += 4, packed += channels)
            memcpy(packed, row, 4);
    }
}

uint8_t *sconce_image_encode(const sconce_image *image, size_t *size, sconce_error *error) {
    if (!sconce_image_check(image, "image", error) || !REQUIRE(size, error))
        return NULL;
    const size_t channels = is_opaque(image) ? 3 : 4;
    sconce_image rows = {NULL, image->width, image->height, channels * (size_t)image->width};
    rows.pixels = sconce_allocate(rows.stride * (size_t)rows.height + 1, 1, error);
    if (!rows.pixels)
        return NULL;
    pack_rows(image, channels, rows.pixels);
    uint8_t *file = sconce_stb_encode(&rows, (int32_t)channels, size);
    free(rows.pixels);
    if (!file)
        (void)FAIL_MEMORY(error);
    return file;
}

void sconce_encoded_free(uint8_t *bytes) {
    free(bytes);
}

bool sconce_image_save(const char *path, const sconce_image *image, sconce_error *error) {
    size_t size = 0;
    uint8_t *file = sconce_image_encode(image, &size, error);
    const bool saved = file && sconce_file_replace(path, file, size, error);
    free(file);
    return saved;
}
