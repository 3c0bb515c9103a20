/* The mistakes that a port may make as it draws its quads into the normal buffer. */
#ifndef SCONCE_VERIFY_RANGES_NORMAL_QUIRKS_H
#define SCONCE_VERIFY_RANGES_NORMAL_QUIRKS_H

#include <sconce/frame.h>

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
    DRAWS_NOTHING = 1 << 11,
    READS_UNFLIPPED = 1 << 12 /* the map's texels stay where they are when the art's are flipped */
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

#endif
