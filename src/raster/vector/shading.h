/* What the frame takes from a round light on a block: N.L and shadows. */
#ifndef SCONCE_RASTER_VECTOR_SHADING_H
#define SCONCE_RASTER_VECTOR_SHADING_H

#include "raster/vector/adding.h"
#include "raster/vector/shadows.h"
#include "raster/vector/sums.h"

/* Absolute, with two roundings to spare. */
#define COSINE_ERROR (22 * 0x1p-24F)
#define SHADOW_ERROR (4 * 0x1p-24F)

/* Of length 1, with y down. */
typedef struct block_normals {
    vf x, y, z;
} block_normals;

typedef struct block_shading {
    float height, shadow;         /* 0 if the light has none */
    const block_normals *normals; /* NULL without a normal buffer */
    shadow_map shadows;
} block_shading;

/* A black pixel faces every light, so its normal is made long enough for N.L to stop at 1. */
INLINE block_normals unit_normals(vi pixels) {
    const vf x = channel_of(pixels, 0) - 127.5F, y = 127.5F - channel_of(pixels, 1),
             z = channel_of(pixels, 2) - 127.5F;
    const vf per_length = vf_per_root(vf_mad(x, x, vf_mad(y, y, z * z)));
    const lane_test is_black = vi_is_less(vi_and(pixels, vi_all(0xffffff)), vi_all(1));
    return (block_normals){
        x * per_length, y * per_length,
        vf_of_bits(vi_choose(is_black, bits_of(vf_all(0x1p40F)), bits_of(z * per_length)))};
}

/* Once for a strip, since many lights share each pixel. */
static void find_normals(const strip_sums *sums, block_normals *normals) {
    const sconce_image *buffer = &sums->plan->prepared->normals;
    const int32_t bottom = (sums->box.bottom + SQUARE_SIDE - 1) & -SQUARE_SIDE;
    for (int32_t y = sums->box.top; y < bottom; y += BLOCK_HEIGHT)
        for (int32_t x = 0; x < summed_width(buffer->width); x += LANES) {
            const int32_t count = lesser_int(LANES, buffer->width - x);
            vi pixels[BLOCK_HEIGHT];
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                pixels[i] = count > 0 && y + i < buffer->height
                                ? vi_load_first(sconce_image_at(buffer, x, y + i), count)
                                : vi_all(0);
            transpose_quarters(pixels);
            for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
                normals[block_number(x + i * BLOCK_WIDTH, y)] = unit_normals(pixels[i]);
        }
}

/* The factor is not too low, and at most `error` too high. */
INLINE bracket dimmed_by(bracket product, vf factor, float error) {
    return (bracket){product.high * factor, vf_mad(product.high, V(min_ps)(factor, vf_all(error)),
                                                   product.width * factor)};
}

/* (dx, dy) is from the light to each pixel. */
INLINE bracket times_n_dot_l(const block_shading *shading, uint32_t block, vf dx, vf dy,
                             bracket product) {
    const vf height = vf_all(shading->height);
    vf facing = height;
    if (shading->normals) {
        const block_normals *normal = &shading->normals[block];
        facing = normal->z * height - vf_mad(normal->x, dx, normal->y * dy);
    }
    const vf cosine = vf_mad(facing, vf_per_root(vf_mad(dx, dx, vf_mad(dy, dy, height * height))),
                             vf_all(COSINE_ERROR));
    return dimmed_by(product, V(min_ps)(V(max_ps)(cosine, vf_all(0)), vf_all(1 + COSINE_ERROR)),
                     2 * COSINE_ERROR);
}

/* For the block whose first pixel is (x, y). */
INLINE bracket times_unhidden(const block_shading *shading, int32_t x, int32_t y, bracket product) {
    uint32_t rows __attribute__((vector_size(16))) = {0};
    const uint8_t *const first = hidden_at(&shading->shadows, x, y);
    const ptrdiff_t stride = shading->shadows.box.right - shading->shadows.box.left;
    for (int32_t i = 0; i < BLOCK_HEIGHT; i++)
        rows[i] = load_word(first + i * stride, 0);
    const vf open = vf_mad(V(cvtepi32_ps)(vi_load_bytes((const uint8_t *)&rows)),
                           vf_all(-shading->shadow / SOURCE_POINTS), vf_all(1));
    return dimmed_by(product, vf_where_positive(open, open + SHADOW_ERROR), 3 * SHADOW_ERROR);
}

#endif
