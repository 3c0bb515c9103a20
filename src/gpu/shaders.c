#include "gpu/shaders.h"

#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char QUAD_VERTEX[] = {
#include "quad.vert.inc"
};
static const char SPRITE_FRAGMENT[] = {
#include "sprite.frag.inc"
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
static const char PARTS[] = {
#include "parts.glsl.inc"
};
static const char COMPOSITE_PARTS[] = {
#include "composite.glsl.inc"
};
static const char FORMULA_PARTS[] = {
#include "formula.glsl.inc"
};
static const char SHADOW_PARTS[] = {
#include "shadow.glsl.inc"
};

sconce_shader sconce_sprite_shader(void) {
    return (sconce_shader){QUAD_VERTEX, SPRITE_FRAGMENT};
}

sconce_shader sconce_plain_composite_shader(void) {
    return (sconce_shader){COMPOSITE_VERTEX, COMPOSITE_FRAGMENT};
}

sconce_shader sconce_copy_shader(void) {
    return (sconce_shader){COMPOSITE_VERTEX, COPY_FRAGMENT};
}

static void add_bytes(glsl_text *out, const char *bytes, size_t count) {
    if (out->length + count >= out->room) {
        const size_t room = 2 * (out->length + count) + 1024;
        char *larger = sconce_builder_allocate(out->builder, room, 1);
        if (!larger)
            return;
        out->text = out->length ? memcpy(larger, out->text, out->length) : larger;
        out->room = room;
    }
    memcpy(out->text + out->length, bytes, count);
    out->length += count;
}

void sconce_glsl_add(glsl_text *out, const char *text) {
    add_bytes(out, text, strlen(text));
}

void sconce_glsl_print(glsl_text *out, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sconce_glsl_add(out, text);
}

void sconce_glsl_add_indented(glsl_text *out, const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        sconce_glsl_add(out, "    ");
        add_bytes(out, lines, (size_t)(end + 1 - lines));
    }
}

bool sconce_glsl_add_part(glsl_text *out, const char *name) {
    static const char *const files[] = {PARTS, COMPOSITE_PARTS, FORMULA_PARTS, SHADOW_PARTS};
    char heading[64];
    snprintf(heading, sizeof heading, "//# %s\n", name);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *start = strstr(files[i], heading);
        if (!start)
            continue;
        start += strlen(heading);
        const char *end = strstr(start, "\n//# ");
        add_bytes(out, start, end ? (size_t)(end - start) : strlen(start));
        sconce_glsl_add(out, "\n");
        return true;
    }
    return false;
}

const char *sconce_glsl_of_parts(gpu_builder *builder, const char *const *names) {
    glsl_text out = {.builder = builder};
    while (*names)
        sconce_glsl_add_part(&out, *names++);
    return out.text;
}

sconce_gpu_uniform sconce_size_uniform(const char *name, pixel_box size) {
    return (sconce_gpu_uniform){name, 2, {(float)size.right, (float)size.bottom}};
}

static float common_divisor(int32_t a, int32_t b) {
    while (b) {
        const int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return (float)a;
}

sconce_gpu_uniform sconce_ratio_uniform(pixel_box own, pixel_box other) {
    const float x = common_divisor(own.right, other.right),
                y = common_divisor(own.bottom, other.bottom);
    return (sconce_gpu_uniform){"u_ratio",
                                4,
                                {(float)other.right / x, (float)other.bottom / y,
                                 (float)own.right / x, (float)own.bottom / y}};
}
