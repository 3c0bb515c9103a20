/* The defaults and names of the public structs and enums. */
#include "core/memory.h"

#include <sconce/render.h>

const char *sconce_version(void) {
    return SCONCE_VERSION;
}

sconce_frame sconce_frame_default(int32_t width, int32_t height) {
    return (sconce_frame){.width = width,
                          .height = height,
                          .light_buffer = {.format = SCONCE_FORMAT_RGB8, .scale = 4},
                          .camera = {.zoom = 1}};
}

sconce_quad sconce_quad_default(const sconce_image *image) {
    sconce_quad quad = {.image = image, .scale = {1, 1}, .tint = {1, 1, 1}, .opacity = 1};
    if (image)
        quad.source = (sconce_rect){0, 0, image->width, image->height};
    return quad;
}

sconce_options sconce_options_default(void) {
    return (sconce_options){.isa = SCONCE_ISA_AUTO};
}

const char *sconce_format_name(sconce_format format) {
    static const char *const names[] = {"rgb8", "rgb4", "rgb565", "rgb10", "rgb16f", "ideal"};
    return (size_t)format < COUNT_OF(names) ? names[format] : NULL;
}

const char *sconce_stage_name(sconce_stage stage) {
    static const char *const names[] = {"diffuse", "light", "final"};
    return (size_t)stage < COUNT_OF(names) ? names[stage] : NULL;
}

const char *sconce_isa_name(sconce_isa isa) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon"};
    return (size_t)isa < COUNT_OF(names) ? names[isa] : NULL;
}
