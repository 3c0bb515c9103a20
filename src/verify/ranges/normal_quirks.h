/* The mistakes that a port may make as it draws its quads into the normal buffer. */
#ifndef SCONCE_VERIFY_RANGES_NORMAL_QUIRKS_H
#define SCONCE_VERIFY_RANGES_NORMAL_QUIRKS_H

#include "prepare/prepared.h"
#include "raster/normals.h"

enum {
    /* Steps that move a quad's texels, and that its normals do not follow. */
    SKIPS_OWN_TURN = 1 << 0,
    SKIPS_CAMERA_TURN = 1 << 1,
    SKIPS_SCALE_X = 1 << 2, /* the sign */
    SKIPS_SCALE_Y = 1 << 3,
    SKIPS_FLIP_X = 1 << 4,
    SKIPS_FLIP_Y = 1 << 5,
    SKIPS_FLIP_DIAGONAL = 1 << 6,
    TURNS_BACKWARDS = 1 << 7,
    ANY_WRONG_AXES = (1 << 8) - 1,

    SKIPS_TEXEL_ALPHA = 1 << 8,
    SKIPS_OPACITY = 1 << 9,
    DRAWS_FLAT = 1 << 10,
    DRAWS_NOTHING = 1 << 11
};

/* Of one quad. All zero is no fault. */
typedef struct normal_fault {
    uint32_t flags;
    /* If not NULL, this part of this map is stretched over the quad in place of its own. */
    const sconce_image *map;
    sconce_rect source;
} normal_fault;

typedef struct normal_quirks {
    bool flips_maps, flips_buffer; /* green runs down before the quads' turns, or after them */
    uint32_t of_all;               /* the flags that every quad has */
    const normal_fault *of_each;   /* may be NULL */
} normal_quirks;

static inline bool has_normal_quirk(const normal_quirks *quirks) {
    return quirks->flips_maps || quirks->flips_buffer || quirks->of_all || quirks->of_each;
}

/* The fault of quad number `index`, with the map that it reads filled in. */
static inline normal_fault fault_of_quad(const normal_quirks *quirks, const sconce_quad *quad,
                                         size_t index) {
    normal_fault fault = quirks->of_each ? quirks->of_each[index] : (normal_fault){0};
    fault.flags |= quirks->of_all;
    if (!fault.map)
        fault = (normal_fault){fault.flags, fault.flags & DRAWS_FLAT ? NULL : quad->normals,
                               quad->source};
    return fault;
}

/* The axes by which the normals of quad number `index` are turned, under these flags. */
static inline map_axes faulty_axes(const prepared_frame *prepared, size_t index, uint32_t flags) {
    if (!(flags & ANY_WRONG_AXES))
        return map_axes_of(&prepared->quads[index]);
    sconce_quad quad = prepared->frame->quads[index];
    view eye = prepared->eye;
    if (flags & TURNS_BACKWARDS) {
        quad.rotation = -quad.rotation;
        eye.to_screen = reversed(eye.to_screen);
    }
    quad.rotation = flags & SKIPS_OWN_TURN ? 0 : quad.rotation;
    eye.to_screen = flags & SKIPS_CAMERA_TURN ? sconce_turn(0) : eye.to_screen;
    quad.scale.x = flags & SKIPS_SCALE_X ? fabsf(quad.scale.x) : quad.scale.x;
    quad.scale.y = flags & SKIPS_SCALE_Y ? fabsf(quad.scale.y) : quad.scale.y;
    quad.flips &= ~(flags / SKIPS_FLIP_X); /* those three are in the order of the quad's own */
    const prepared_quad placed = sconce_place_quad(&quad, &eye);
    return map_axes_of(&placed);
}

#endif
