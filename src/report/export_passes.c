#include "report/export_passes.h"

#include <sconce/file.h>

#include <stdio.h>
#include <string.h>

/* With no default case, so that the compiler asks for each new name. */
static const char *gl_name(sconce_gl constant) {
#define NAMED(name)                                                                                \
    case SCONCE_GL_##name:                                                                         \
        return #name
    switch (constant) {
        NAMED(ZERO);
        NAMED(ONE);
        NAMED(EQUAL);
        NAMED(NOTEQUAL);
        NAMED(ALWAYS);
        NAMED(ONE_MINUS_SRC_COLOR);
        NAMED(SRC_ALPHA);
        NAMED(ONE_MINUS_SRC_ALPHA);
        NAMED(NEAREST);
        NAMED(LINEAR);
        NAMED(FUNC_ADD);
        NAMED(MAX);
        NAMED(FUNC_REVERSE_SUBTRACT);
    }
#undef NAMED
    return NULL;
}

static json_t *floats_json(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = report_append(array, json_real(values[i]));
    return array;
}

static json_t *uniforms_json(const sconce_gpu_uniform *uniforms, size_t count) {
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++)
        object = report_with(object, uniforms[i].name,
                             floats_json(uniforms[i].values, uniforms[i].size));
    return object;
}

static json_t *image_json(const sconce_image *image, size_t number, const file_store *store) {
    char stem[32];
    size_t size = 0;
    snprintf(stem, sizeof stem, "texture-%zu", number);
    uint8_t *png = sconce_image_encode(image, &size, NULL);
    json_t *file = png ? store->add(store->context, stem, "png", png, size) : NULL;
    sconce_encoded_free(png);
    return json_pack("{so s[ii]}", "file", file, "size", image->width, image->height);
}

static json_t *target_json(const sconce_gpu_texture *target) {
    return json_pack("{ss s[ii] ss sb ss? sI}", "name", target->name, "size", target->image.width,
                     target->image.height, "format", sconce_format_name(target->format), "stencil",
                     target->stencil, "stage", target->stage, "layer", (json_int_t)target->layer);
}

static json_t *mesh_json(const sconce_gpu_mesh *mesh, const file_store *store) {
    json_t *attributes = json_array();
    for (size_t i = 0; i < mesh->attribute_count; i++)
        attributes = report_append(attributes, json_string(mesh->attributes[i]));
    json_t *vertices = store->add(store->context, mesh->name, "vertices.bin", mesh->vertices,
                                  mesh->vertex_count * mesh->attribute_count * 4 * sizeof(float));
    json_t *indices = mesh->indices
                          ? store->add(store->context, mesh->name, "indices.bin", mesh->indices,
                                       mesh->corner_count * sizeof(uint16_t))
                          : json_null();
    return json_pack("{ss so so sI so sI}", "name", mesh->name, "attributes", attributes,
                     "vertices", vertices, "vertex_count", (json_int_t)mesh->vertex_count,
                     "indices", indices, "corner_count", (json_int_t)mesh->corner_count);
}

static json_t *program_json(const sconce_gpu_program *program, const file_store *store) {
    json_t *vertex =
        store->add(store->context, program->name, "vert", program->vertex, strlen(program->vertex));
    json_t *fragment = store->add(store->context, program->name, "frag", program->fragment,
                                  strlen(program->fragment));
    return json_pack("{ss so so so}", "name", program->name, "vertex", vertex, "fragment", fragment,
                     "uniforms", uniforms_json(program->uniforms, program->uniform_count));
}

static json_t *blend_json(sconce_gpu_blend blend) {
    return blend.equation
               ? json_pack("{ss ss ss}", "equation", gl_name(blend.equation), "source",
                           gl_name(blend.source), "destination", gl_name(blend.destination))
               : json_null();
}

static json_t *stencil_json(sconce_gpu_stencil stencil) {
    return stencil.test ? json_pack("{ss si sb}", "test", gl_name(stencil.test), "reference",
                                    stencil.reference, "marks", stencil.marks)
                        : json_null();
}

static json_t *draw_json(const sconce_gpu_draw *draw) {
    json_t *samplers = json_array();
    for (size_t i = 0; i < draw->sampler_count; i++) {
        const sconce_gpu_sampler *sampler = &draw->samplers[i];
        samplers = report_append(samplers, json_pack("{ss sI ss}", "name", sampler->name, "texture",
                                                     (json_int_t)sampler->texture, "filter",
                                                     gl_name(sampler->filter)));
    }
    return json_pack("{sI sI sI sI so so so so}", "program", (json_int_t)draw->program, "mesh",
                     (json_int_t)draw->mesh, "first_corner", (json_int_t)draw->first_corner,
                     "corner_count", (json_int_t)draw->corner_count, "blend",
                     blend_json(draw->blend), "stencil", stencil_json(draw->stencil), "samplers",
                     samplers, "uniforms", uniforms_json(draw->uniforms, draw->uniform_count));
}

static json_t *pass_json(const sconce_gpu_pass *pass) {
    static const char *const jobs[] = {[SCONCE_JOB_DIFFUSE] = "diffuse",
                                       [SCONCE_JOB_NORMALS] = "normals",
                                       [SCONCE_JOB_LIGHT] = "light",
                                       [SCONCE_JOB_COMPOSITE] = "composite",
                                       [SCONCE_JOB_CAPTURE] = "capture"};
    json_t *draws = json_array();
    for (size_t i = 0; i < pass->draw_count; i++)
        draws = report_append(draws, draw_json(&pass->draws[i]));
    const sconce_rect box = pass->scissor;
    return json_pack(
        "{ss sI so so sb so}", "job", jobs[pass->job], "target", (json_int_t)pass->target,
        "scissor",
        box.width ? json_pack("[iiii]", box.x, box.y, box.width, box.height) : json_null(),
        "clear_color", pass->clears_color ? floats_json(pass->clear_color, 4) : json_null(),
        "clear_stencil", pass->clears_stencil, "draws", draws);
}

json_t *report_passes(const sconce_passes *list, const file_store *store) {
    json_t *textures = json_array(), *meshes = json_array(), *programs = json_array(),
           *passes = json_array();
    for (size_t i = 0, images = 0; i < list->texture_count; i++) {
        const sconce_gpu_texture *texture = &list->textures[i];
        textures = report_append(textures, texture->image.pixels
                                               ? image_json(&texture->image, images++, store)
                                               : target_json(texture));
    }
    for (size_t i = 0; i < list->mesh_count; i++)
        meshes = report_append(meshes, mesh_json(&list->meshes[i], store));
    for (size_t i = 0; i < list->program_count; i++)
        programs = report_append(programs, program_json(&list->programs[i], store));
    for (size_t i = 0; i < list->pass_count; i++)
        passes = report_append(passes, pass_json(&list->passes[i]));
    return json_pack("{so so so so}", "textures", textures, "meshes", meshes, "programs", programs,
                     "passes", passes);
}
