#include "gpu/light_shader.h"

#include "core/memory.h"
#include "gpu/formula_glsl.h"

#include <stdio.h>

/* Lights of one kind share a program. */
typedef struct light_kind {
    const factor_glsl *factors[FACTOR_COUNT]; /* NULL for each that it does not have */
    const formula *falloff;
    bool is_weighed;
    screening screens;
} light_kind;

typedef struct known_program {
    struct known_program *earlier;
    light_kind kind;
    size_t number, program;
    char name[32];
} known_program;

static light_kind kind_of(const prepared_frame *prepared, const prepared_light *light,
                          shadow_drawing shadows) {
    const draw_setting setting = {prepared->has_normals, shadows, has_weight(light),
                                  prepared->gloss.map.pixels != NULL};
    const feature_set features = features_on(light, prepared->gloss.is_specular);
    light_kind kind = {.falloff = shape_of(light)->falloff, .is_weighed = setting.is_weighed};
    for (factor_id id = 0; id < FACTOR_COUNT; id++)
        if (features >> id & 1)
            kind.factors[id] = FACTORS[id]->glsl(light, own_numbers(light, id), setting);
    return kind;
}

static bool is_same_kind(const light_kind *a, const light_kind *b) {
    return memcmp(a->factors, b->factors, sizeof a->factors) == 0 && a->falloff == b->falloff &&
           a->is_weighed == b->is_weighed && a->screens == b->screens;
}

static bool is_named(const char *name, const char *wanted) {
    return name && strcmp(name, wanted) == 0;
}

/* Whether the kind's shaders need the attribute of that factor. */
static bool reads_attribute(const light_kind *kind, const light_factor *owner) {
    for (factor_id id = 0; owner->attribute && id < FACTOR_COUNT; id++)
        if (kind->factors[id] && is_named(kind->factors[id]->reads, owner->attribute))
            return true;
    return false;
}

/* Adds the pattern for each attribute that the kind reads, with its name for each @ and what it
 * holds for a #. */
static void add_for_attributes(glsl_text *out, const light_kind *kind, const char *pattern) {
    for (factor_id id = 0; id < FACTOR_COUNT; id++)
        for (const char *at = pattern; *at && reads_attribute(kind, FACTORS[id]); at++)
            sconce_glsl_add(out, *at == '@'   ? FACTORS[id]->attribute
                                 : *at == '#' ? FACTORS[id]->attribute_holds
                                              : (char[]){*at, '\0'});
}

static const char *vertex_shader(gpu_builder *builder, const light_kind *kind, bool dither) {
    glsl_text out = {.builder = builder};
    sconce_glsl_add(
        &out, "// A light's quad, already turned and stretched. a_position.zw is its corner.\n"
              "uniform mat4 u_matrix;\n"
              "attribute vec4 a_position;\n"
              "attribute vec4 a_color;\n"
              "varying vec2 v_local;\n"
              "varying vec4 v_color;\n");
    if (dither)
        sconce_glsl_add(&out,
                        "attribute float a_phase; // each light has its own phase of the dither\n"
                        "varying float v_phase;\n");
    add_for_attributes(&out, kind, "attribute vec4 a_@;\nvarying vec4 v_@;\n");
    sconce_glsl_add(&out, "\nvoid main() {\n"
                          "    gl_Position = u_matrix * vec4(a_position.xy, 0.0, 1.0);\n"
                          "    v_local = a_position.zw;\n"
                          "    v_color = a_color;\n");
    if (dither)
        sconce_glsl_add(&out, "    v_phase = a_phase;\n");
    add_for_attributes(&out, kind, "    v_@ = a_@;\n");
    sconce_glsl_add(&out, "}\n");
    return out.text;
}

/* Adds each part that a factor shares with others, once. Returns whether there were any. */
static bool add_shared_parts(glsl_text *out, const light_kind *kind) {
    const char *added[FACTOR_COUNT * MOST_SHARED_PARTS];
    size_t count = 0;
    for (factor_id id = 0; id < FACTOR_COUNT; id++)
        for (size_t i = 0; kind->factors[id] && i < MOST_SHARED_PARTS; i++) {
            const char *name = kind->factors[id]->shared[i];
            size_t at = 0;
            while (at < count && !is_named(name, added[at]))
                at++;
            if (name && at == count)
                sconce_glsl_add_part(out, added[count++] = name);
        }
    return count > 0;
}

static void add_main(glsl_text *out, const prepared_frame *prepared, const light_kind *kind) {
    sconce_glsl_add(out, "void main() {\n    vec3 light = v_color.rgb;\n");
    if (kind->is_weighed)
        sconce_glsl_add(out, "    float weight = u_opacity;\n");
    for (factor_id id = 0; id < FACTOR_COUNT; id++) {
        const factor_glsl *factor = kind->factors[id];
        if (factor)
            sconce_glsl_add_indented(out, factor->statements);
        if (factor && factor->weighs && kind->is_weighed)
            sconce_glsl_add_indented(out, factor->weighs);
    }
    if (kind->screens != SCREENS_UNAIDED)
        sconce_glsl_add(out, "    light = min(light, 1.0);\n");
    if (kind->screens == SCREENS_OVER_COPY)
        sconce_glsl_add(out, "    light = screened(light);\n");
    if (kind->falloff && !has_codes(&prepared->coding))
        sconce_glsl_add(out, "    light = min(light, 65504.0);\n");
    if (prepared->coding.dither)
        sconce_glsl_add(out, "    light = dithered(light);\n");
    sconce_glsl_add(out, kind->is_weighed ? "    gl_FragColor = vec4(light, min(weight, 1.0));\n}\n"
                                          : "    gl_FragColor = vec4(light, 1.0);\n}\n");
}

static size_t add_program(gpu_builder *builder, const prepared_frame *prepared,
                          const light_kind *kind, const char *name) {
    const light_coding *coding = &prepared->coding;
    const pixel_box frame = frame_box(prepared->frame), buffer = prepared->light_buffer;
    sconce_gpu_uniform uniforms[7] = {sconce_matrix_uniform(prepared->frame)};
    size_t uniform_count = 1;
    glsl_text fragment = {.builder = builder};
    sconce_glsl_add_part(&fragment, "precision");
    sconce_glsl_add(&fragment, "varying vec2 v_local;\n"
                               "varying vec4 v_color; // colour / scale, and the attenuation\n");
    add_for_attributes(&fragment, kind, "varying vec4 v_@; // #\n");
    sconce_glsl_add(&fragment, kind->is_weighed ? "uniform float u_opacity;\n\n" : "\n");
    if (add_shared_parts(&fragment, kind)) {
        uniforms[uniform_count++] = sconce_size_uniform("u_frame_size", frame);
        uniforms[uniform_count++] = sconce_size_uniform("u_buffer_size", buffer);
        uniforms[uniform_count++] = sconce_ratio_uniform(buffer, frame);
    }
    if (coding->dither) {
        sconce_glsl_add_part(&fragment, "dither");
        uniforms[uniform_count++] = (sconce_gpu_uniform){"u_height", 1, {(float)buffer.bottom}};
        uniforms[uniform_count++] = (sconce_gpu_uniform){
            "u_largest",
            3,
            {(float)coding->largest[0], (float)coding->largest[1], (float)coding->largest[2]}};
    }
    if (kind->screens == SCREENS_OVER_COPY) {
        sconce_glsl_add_part(&fragment, "screen over a copy");
        uniforms[uniform_count++] = sconce_size_uniform("u_before_size", buffer);
    }
    if (kind->falloff)
        sconce_glsl_add_formula(&fragment, kind->falloff);
    for (factor_id id = 0; id < FACTOR_COUNT; id++)
        if (kind->factors[id] && kind->factors[id]->declarations) {
            sconce_glsl_add(&fragment, kind->factors[id]->declarations);
            sconce_glsl_add(&fragment, "\n");
        }
    add_main(&fragment, prepared, kind);
    return sconce_add_program(
        builder, (sconce_gpu_program){name, vertex_shader(builder, kind, coding->dither),
                                      fragment.text, uniforms, uniform_count});
}

size_t sconce_light_program(light_programs *programs, const prepared_light *light,
                            shadow_drawing shadows, screening screens) {
    light_kind kind = kind_of(programs->prepared, light, shadows);
    kind.screens = screens;
    for (const known_program *known = programs->known; known; known = known->earlier)
        if (is_same_kind(&known->kind, &kind))
            return known->program;
    known_program *added = sconce_builder_allocate(programs->builder, 1, sizeof *added);
    if (!added)
        return 0;
    *added = (known_program){programs->known, kind, .name = "light"};
    if (added->earlier) {
        added->number = added->earlier->number + 1;
        snprintf(added->name, sizeof added->name, "light-%zu", added->number);
    }
    added->program = add_program(programs->builder, programs->prepared, &kind, added->name);
    programs->known = added;
    return added->program;
}
