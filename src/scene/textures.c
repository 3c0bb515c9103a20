#include "scene/textures.h"

#include "core/file.h"
#include "core/image.h"
#include "scene/named_files.h"
#include "scene/track_read.h"

#include <sconce/file.h>

#include <stdlib.h>
#include <string.h>

typedef struct sides {
    int64_t width, height;
} sides;

static int64_t big_endian(const uint8_t *bytes, size_t count) {
    int64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

static sides declared_sides(const uint8_t *file, size_t size) {
    enum { FIRST_FRAME_MARKER = 0xc0, LAST_FRAME_MARKER = 0xc2 };
    if (size >= 24 && memcmp(file + 12, "IHDR", 4) == 0)
        return (sides){big_endian(file + 16, 4), big_endian(file + 20, 4)};
    for (size_t at = 2; at + 9 <= size && file[0] == 0xff;) {
        const uint8_t marker = file[at] == 0xff ? file[at + 1] : 0xff;
        if (marker >= FIRST_FRAME_MARKER && marker <= LAST_FRAME_MARKER)
            return (sides){big_endian(file + at + 7, 2), big_endian(file + at + 5, 2)};
        at += marker == 0xff ? 1 : 2 + (size_t)big_endian(file + at + 2, 2);
    }
    return (sides){0, 0};
}

bool sconce_measure_image(const char *path, sconce_size *found, sconce_error *error) {
    size_t size = 0;
    uint8_t *file = sconce_file_read(path, MAX_IMAGE_BYTES, &size, error);
    if (!file)
        return false;
    sides declared = declared_sides(file, size);
    free(file);
    if (!sconce_size_check(declared.width, declared.height, NULL)) {
        /* The decoder can say what is wrong with the file. */
        sconce_image image;
        if (!sconce_image_load(path, &image, error))
            return false;
        declared = (sides){image.width, image.height};
        sconce_image_free(&image);
    }
    *found = (sconce_size){(int32_t)declared.width, (int32_t)declared.height};
    return true;
}

typedef struct texture {
    sconce_image *image;
    const char *path;
    int32_t color_key;
    const field *named_at;
    struct texture *next;
} texture;

/* `context` is a texture with the fields that the caller knows, which this copies and completes. */
static void *add_texture(loader *load, const char *path, const void *context) {
    const texture *wanted = context;
    sconce_image *image = scene_allocate(load, 1, sizeof *image);
    texture *added = scratch_allocate(load, 1, sizeof *added);
    const field *named_at = sconce_keep_field(*wanted->named_at);
    sconce_size size;
    if (!image || !added || !named_at || !sconce_measure_image(path, &size, load->error) ||
        !sconce_spend(load, RESOURCE_TEXELS, (uint64_t)size.width * (uint64_t)size.height))
        return NULL;
    *image = (sconce_image){.width = size.width, .height = size.height};
    *added = (texture){image, path, wanted->color_key, named_at, NULL};
    *(load->last_texture ? &load->last_texture->next : &load->first_texture) = added;
    load->last_texture = added;
    return image;
}

const sconce_image *sconce_read_texture(field path, int32_t color_key) {
    char use[32];
    sconce_print_line(use, sizeof use, "image %d", color_key);
    const texture wanted = {.color_key = color_key, .named_at = &path};
    return sconce_read_once(path, (file_use){use, add_texture, &wanted, false});
}

bool sconce_check_source(field at, picture part) {
    const sconce_rect box = part.source;
    return (box.x + box.width <= part.image->width && box.y + box.height <= part.image->height) ||
           FAIL_AT(at, SCONCE_ERROR_INPUT,
                   "expected a rectangle inside the %dx%d image, got [%d, %d, %d, %d]",
                   part.image->width, part.image->height, box.x, box.y, box.width, box.height);
}

bool sconce_read_source(field at, const sconce_image *image, track *source) {
    *source = constant(0, 0, (float)image->width, (float)image->height);
    if (!sconce_read_track(at, SHAPE_SOURCE, &TEXELS, source) ||
        !sconce_check_source(at, (picture){image, rect_of(source->value), NULL}))
        return false;
    const field keys = member(&at, "keys");
    for (size_t i = 0; source->motion && i < source->motion->key_count; i++)
        if (!sconce_check_source(item(&keys, i),
                                 (picture){image, rect_of(source->motion->keys[i].value), NULL}))
            return false;
    return true;
}

bool sconce_expect_size(field at, sconce_size found, sconce_size expected, const char *owner) {
    return (found.width == expected.width && found.height == expected.height) ||
           FAIL_AT(at, SCONCE_ERROR_INPUT, "expected the size of %s, %dx%d, got %dx%d", owner,
                   expected.width, expected.height, found.width, found.height);
}

bool sconce_read_normals(field path, const sconce_image *image, const sconce_image **normals) {
    if (!path.value)
        return true;
    path.load->scene->settings.draws_normals = true;
    *normals = sconce_read_texture(path, NO_COLOR_KEY);
    return *normals &&
           sconce_expect_size(path, size_of_image(*normals), size_of_image(image), "its image");
}

static void clear_color(const sconce_image *image, int32_t rrggbb) {
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            uint8_t *pixel = sconce_image_at(image, x, y);
            if ((pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == rrggbb)
                pixel[3] = 0;
        }
    }
}

static bool decode(loader *load, const texture *wanted) {
    sconce_image decoded;
    if (!sconce_image_load(wanted->path, &decoded, load->error) ||
        !sconce_pool_adopt(&load->scene->memory, decoded.pixels, load->error))
        return false;
    if (decoded.width != wanted->image->width || decoded.height != wanted->image->height)
        return FAIL(load->error, SCONCE_ERROR_IO, "%s: the image changed size while it was read",
                    wanted->path);
    if (wanted->color_key != NO_COLOR_KEY)
        clear_color(&decoded, wanted->color_key);
    *wanted->image = decoded;
    return true;
}

bool sconce_decode_textures(loader *load) {
    static const char activity[] = "decoding images";
    const size_t total = (size_t)load->spent[RESOURCE_TEXELS];
    size_t done = 0;
    for (const texture *wanted = load->first_texture; wanted; wanted = wanted->next) {
        if (!sconce_tell_progress(load, activity, done, total) || !decode(load, wanted))
            return FAIL_HERE(*wanted->named_at);
        done += (size_t)wanted->image->width * (size_t)wanted->image->height;
    }
    return !total || sconce_tell_progress(load, activity, total, total);
}
