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

sconce_occluder sconce_occluder_default(void) {
    return (sconce_occluder){.shape = SCONCE_SHAPE_RECT};
}

sconce_size sconce_stage_size(const sconce_frame *frame, sconce_stage stage) {
    if (!frame)
        return (sconce_size){0};
    const sconce_size own = frame->light_buffer.size;
    return stage == SCONCE_STAGE_LIGHT && (own.width || own.height)
               ? own
               : (sconce_size){frame->width, frame->height};
}

bool sconce_frame_has_normals(const sconce_frame *frame) {
    if (!frame || frame->normals || frame->draws_normals)
        return frame != NULL;
    const bool is_readable = frame->quads && frame->quad_count <= SCONCE_MAX_QUADS;
    for (size_t i = 0; is_readable && i < frame->quad_count; i++)
        if (frame->quads[i].normals)
            return true;
    return false;
}

sconce_options sconce_options_default(void) {
    return (sconce_options){.isa = SCONCE_ISA_AUTO};
}

const char *sconce_format_name(sconce_format format) {
    static const char *const names[] = {"rgb8", "rgb4", "rgb565", "rgb10", "rgb16f", "ideal"};
    return (size_t)format < COUNT_OF(names) ? names[format] : NULL;
}

const char *sconce_filter_name(sconce_filter filter) {
    static const char *const names[] = {"linear", "nearest"};
    return (size_t)filter < COUNT_OF(names) ? names[filter] : NULL;
}

const char *sconce_blend_name(sconce_blend blend) {
    static const char *const names[] = {"add", "max", "screen", "subtract", "mix"};
    return (size_t)blend < COUNT_OF(names) ? names[blend] : NULL;
}

const char *sconce_edge_name(sconce_edge edge) {
    static const char *const names[] = {"clamp", "clear", "atlas"};
    return (size_t)edge < COUNT_OF(names) ? names[edge] : NULL;
}

const char *sconce_faces_name(sconce_faces faces) {
    static const char *const names[] = {"both", "front", "back"};
    return (size_t)faces < COUNT_OF(names) ? names[faces] : NULL;
}

const char *sconce_stage_name(sconce_stage stage) {
    static const char *const names[] = {"diffuse", "light", "final", NULL, "normals"};
    return (size_t)stage < COUNT_OF(names) ? names[stage] : NULL;
}

const char *sconce_isa_name(sconce_isa isa) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon"};
    return (size_t)isa < COUNT_OF(names) ? names[isa] : NULL;
}
