#include "gpu/light_shader.h"

#include "core/memory.h"
#include "gpu/formula_glsl.h"

#include <stdio.h>

typedef struct known_program {
    struct known_program *earlier;
    light_kind kind;
    size_t number, program;
    char name[32];
} known_program;

light_kind sconce_light_kind(const light_shape *shape, edge_kind shadow) {
    const bool is_sharp = (float)shape->cos_inner == (float)shape->cos_outer;
    return (light_kind){.falloff = shape->falloff,
                        .picture = shape->picture.pixels != NULL,
                        .height = shape->height > 0,
                        .cone = !shape->has_cone ? EDGE_NONE
                                : is_sharp       ? EDGE_HARD
                                                 : EDGE_SOFT,
                        .shadow = shadow};
}

static bool same_kind(light_kind a, light_kind b) {
    return a.falloff == b.falloff && a.picture == b.picture && a.height == b.height &&
           a.cone == b.cone && a.shadow == b.shadow;
}

static void add_functions(glsl_text *out, const prepared_frame *prepared, light_kind kind) {
    const bool mapped = kind.height && prepared->has_normals;
    const struct {
        const char *name;
        bool needed;
    } parts[] = {{"precision", true},
                 {"light inputs", true},
                 {"sizes", kind.height || kind.shadow == EDGE_SOFT || prepared->coding.dither},
                 {"cosine", kind.cone != EDGE_NONE},
                 {"hard cone", kind.cone == EDGE_HARD},
                 {"soft cone", kind.cone == EDGE_SOFT},
                 {"screen point", kind.height},
                 {"toward light", kind.height},
                 {"flat surface", kind.height && !mapped},
                 {"nearest texel", mapped},
                 {"mapped surface", mapped},
                 {"picture", kind.picture},
                 {"hard shadow", kind.shadow == EDGE_HARD},
                 {"soft shadow", kind.shadow == EDGE_SOFT},
                 {"dither", prepared->coding.dither}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].needed)
            sconce_glsl_add_part(out, parts[i].name);
    if (kind.falloff)
        sconce_glsl_add_formula(out, kind.falloff);
}

static void add_main(glsl_text *out, const prepared_frame *prepared, light_kind kind) {
    const bool has_formula = kind.falloff != NULL;
    const struct {
        const char *text;
        bool needed;
    } lines[] = {
        {"float d = length(v_local);", has_formula},
        {"float d = min(length(v_local), 1.0);", !has_formula && !kind.picture},
        {"float angle = d > 0.0 ? atan(abs(v_local.y), v_local.x) : 0.0;", has_formula},
        {"float n_dot_l = facing();", kind.height},
        {"float n_dot_l = 1.0;", has_formula && !kind.height},
        {"vec3 light = v_color.rgb;", true},
        {"light *= pow(1.0 - d, v_color.a);", !has_formula && !kind.picture},
        {"light *= d < 1.0 ? falloff(d, v_color.a, v_place.w, angle, n_dot_l) : 0.0;",
         has_formula && !kind.picture},
        {"light *= falloff(d, v_color.a, v_place.w, angle, n_dot_l);", has_formula && kind.picture},
        {"light *= cone();", kind.cone != EDGE_NONE},
        {"light *= n_dot_l;", kind.height},
        {"light *= picture();", kind.picture},
        {"light *= 1.0 - u_shadow;", kind.shadow == EDGE_HARD},
        {"light *= 1.0 - u_shadow * hidden();", kind.shadow == EDGE_SOFT},
        {"light = min(light, 1.0);", must_limit_lights(prepared)},
        {"light = min(light, 65504.0);", has_formula && !has_codes(&prepared->coding)},
        {"light = dithered(light);", prepared->coding.dither},
        {"gl_FragColor = vec4(light, 1.0);", true}};
    sconce_glsl_add(out, "void main() {");
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (lines[i].needed) {
            sconce_glsl_add(out, "\n    ");
            sconce_glsl_add(out, lines[i].text);
        }
    sconce_glsl_add(out, "\n}\n");
}

static size_t add_program(gpu_builder *builder, const prepared_frame *prepared, light_kind kind,
                          const char *name) {
    const light_coding *coding = &prepared->coding;
    const pixel_box frame = frame_box(prepared->frame), buffer = prepared->light_buffer;
    const sconce_gpu_uniform matrix = sconce_matrix_uniform(prepared->frame);
    const sconce_gpu_uniform largest = {
        "u_largest",
        3,
        {(float)coding->largest[0], (float)coding->largest[1], (float)coding->largest[2]}};
    if (same_kind(kind, (light_kind){0}) && !must_limit_lights(prepared)) {
        const sconce_shader plain = sconce_plain_light_shader(coding->dither);
        sconce_gpu_uniform uniforms[] = {matrix, {"u_height", 1, {(float)buffer.bottom}}, largest};
        return sconce_add_program(builder, (sconce_gpu_program){name, plain.vertex, plain.fragment,
                                                                uniforms, coding->dither ? 3 : 1});
    }
    glsl_text fragment = {.builder = builder};
    add_functions(&fragment, prepared, kind);
    add_main(&fragment, prepared, kind);
    const char *vertex = sconce_glsl_of_parts(builder, (const char *[]){"light vertex", NULL});
    sconce_gpu_uniform uniforms[] = {matrix, sconce_size_uniform("u_frame_size", frame),
                                     sconce_size_uniform("u_buffer_size", buffer),
                                     sconce_ratio_uniform(buffer, frame), largest};
    return sconce_add_program(
        builder, (sconce_gpu_program){name, vertex, fragment.text, uniforms, COUNT_OF(uniforms)});
}

size_t sconce_light_program(light_programs *programs, light_kind kind) {
    for (const known_program *known = programs->known; known; known = known->earlier)
        if (same_kind(known->kind, kind))
            return known->program;
    known_program *added = sconce_builder_allocate(programs->builder, 1, sizeof *added);
    if (!added)
        return 0;
    *added = (known_program){programs->known, kind, .name = "light"};
    if (added->earlier) {
        added->number = added->earlier->number + 1;
        snprintf(added->name, sizeof added->name, "light-%zu", added->number);
    }
    added->program = add_program(programs->builder, programs->prepared, kind, added->name);
    programs->known = added;
    return added->program;
}
