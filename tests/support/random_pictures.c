#include "support/random_pictures.h"

#include "support/random.h"

#include <string.h>

typedef enum picture_kind { NOISE, ONE_COLOR, GREY_WITH_ONE_ALPHA, GREY, KINDS } picture_kind;

static void simplify_texel(picture_kind kind, const uint8_t common[4], uint8_t texel[4]) {
    if (kind == ONE_COLOR)
        memcpy(texel, common, 3);
    if (kind == GREY || kind == GREY_WITH_ONE_ALPHA)
        texel[1] = texel[2] = texel[0];
    if (kind == GREY_WITH_ONE_ALPHA)
        texel[3] = common[3];
}

/* Of any size from a few texels a pixel to many pixels a texel. */
static void give_picture(uint64_t *seed, const sconce_image *picture, sconce_light *light) {
    light->image = picture;
    light->falloff = NULL;
    light->has_cone = false;
    light->height = 0;
    light->radius = one_in(seed, 4) ? (float)random_int(seed, 8, 48) : random_float(seed, 8, 120);
}

void simplify_picture(uint64_t seed, random_frame *made) {
    seed *= 77;
    const picture_kind kind = (picture_kind)random_int(&seed, 0, KINDS - 1);
    const uint32_t words[] = {0, UINT32_MAX, 0xff000000, 0x00ffffff, (uint32_t)random_bits(&seed)};
    const uint32_t flat = words[random_int(&seed, 0, 4)],
                   common = one_in(&seed, 2) ? words[1] : words[4];
    const int32_t flat_side = one_in(&seed, 2) ? 0 : random_int(&seed, 1, RANDOM_TEXTURE_SIDE);
    for (int32_t y = 0; y < RANDOM_TEXTURE_SIDE; y++)
        for (int32_t x = 0; x < RANDOM_TEXTURE_SIDE; x++) {
            uint8_t *texel = sconce_image_at(&made->texture, x, y);
            if (x < flat_side && y < flat_side)
                memcpy(texel, &flat, sizeof flat);
            simplify_texel(kind, (const uint8_t *)&common, texel);
        }
    const bool all_have_it = one_in(&seed, 5);
    for (int32_t i = 0; i < RANDOM_LIGHTS && (size_t)i < made->frame.light_count; i++) {
        const sconce_vec2 direction = made->lights[i].direction;
        if (all_have_it && direction.x == 0 && direction.y == 0)
            give_picture(&seed, &made->texture, &made->lights[i]);
        if (made->lights[i].image && one_in(&seed, 2))
            made->lights[i].rotation = one_in(&seed, 4) ? 45.0F * (float)random_int(&seed, 1, 7)
                                                        : random_float(&seed, 0, 360);
    }
}
