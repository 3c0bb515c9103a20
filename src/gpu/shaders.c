#include "gpu/shaders.h"

static const char QUAD_VERTEX[] = {
#include "quad.vert.inc"
};
static const char SPRITE_FRAGMENT[] = {
#include "sprite.frag.inc"
};
static const char LIGHT_FRAGMENT[] = {
#include "light.frag.inc"
};
static const char DITHER_VERTEX[] = {
#include "dither.vert.inc"
};
static const char DITHER_FRAGMENT[] = {
#include "dither.frag.inc"
};
static const char COMPOSITE_VERTEX[] = {
#include "composite.vert.inc"
};
static const char COMPOSITE_FRAGMENT[] = {
#include "composite.frag.inc"
};
static const char COPY_FRAGMENT[] = {
#include "copy.frag.inc"
};

sconce_shader sconce_sprite_shader(void) {
    return (sconce_shader){QUAD_VERTEX, SPRITE_FRAGMENT};
}

sconce_shader sconce_plain_light_shader(bool dither) {
    return dither ? (sconce_shader){DITHER_VERTEX, DITHER_FRAGMENT}
                  : (sconce_shader){QUAD_VERTEX, LIGHT_FRAGMENT};
}

sconce_shader sconce_plain_composite_shader(void) {
    return (sconce_shader){COMPOSITE_VERTEX, COMPOSITE_FRAGMENT};
}

sconce_shader sconce_copy_shader(void) {
    return (sconce_shader){COMPOSITE_VERTEX, COPY_FRAGMENT};
}
