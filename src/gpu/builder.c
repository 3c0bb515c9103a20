#include "gpu/builder.h"

#include <string.h>

static const uint8_t TRIANGLES[CORNERS_PER_QUAD] = {0, 1, 2, 2, 1, 3};

void sconce_builder_free(gpu_builder *builder) {
    sconce_pool_free(&builder->memory);
    *builder = (gpu_builder){0};
}

void *sconce_builder_allocate(gpu_builder *builder, size_t count, size_t size) {
    void *block =
        builder->failed ? NULL : sconce_pool_allocate(&builder->memory, count, size, NULL);
    builder->failed = !block;
    return block;
}

void *sconce_builder_copy(gpu_builder *builder, const void *items, size_t count, size_t size) {
    void *copy = count ? sconce_builder_allocate(builder, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

sconce_image sconce_opaque_copy(gpu_builder *builder, const sconce_image *image) {
    const size_t stride = 4 * (size_t)image->width;
    const sconce_image copy = {sconce_builder_allocate(builder, (size_t)image->height, stride),
                               image->width, image->height, stride};
    for (int32_t y = 0; copy.pixels && y < copy.height; y++)
        for (size_t i = 0; i < stride; i++)
            sconce_image_at(&copy, 0, y)[i] = i % 4 == 3 ? 255 : sconce_image_at(image, 0, y)[i];
    return copy;
}

/* Returns the array with the item at its end. An outgrown array stays until the list goes, so that
 * freeing never follows a pointer that the list's user may have changed. */
static void *appended(gpu_builder *builder, void *items, size_t *count, size_t *room,
                      const void *item, size_t size) {
    if (builder->failed)
        return items;
    if (*count == *room) {
        void *larger = sconce_builder_allocate(builder, 2 * *room + 4, size);
        if (!larger)
            return items;
        items = *count ? memcpy(larger, items, *count * size) : larger;
        *room = 2 * *room + 4;
    }
    memcpy((char *)items + (*count)++ * size, item, size);
    return items;
}

size_t sconce_add_target(gpu_builder *builder, sconce_gpu_texture target) {
    sconce_passes *list = &builder->list;
    list->textures = appended(builder, list->textures, &list->texture_count, &builder->texture_room,
                              &target, sizeof target);
    return list->texture_count - 1;
}

static bool same_image(const sconce_image *a, const sconce_image *b) {
    return a->pixels == b->pixels && a->width == b->width && a->height == b->height &&
           a->stride == b->stride;
}

size_t sconce_add_image(gpu_builder *builder, const sconce_image *image) {
    for (size_t i = builder->list.texture_count; i-- > 0;)
        if (same_image(&builder->list.textures[i].image, image))
            return i;
    return sconce_add_target(builder, (sconce_gpu_texture){.name = "image", .image = *image});
}

size_t sconce_add_mesh(gpu_builder *builder, sconce_gpu_mesh mesh) {
    sconce_passes *list = &builder->list;
    list->meshes =
        appended(builder, list->meshes, &list->mesh_count, &builder->mesh_room, &mesh, sizeof mesh);
    return list->mesh_count - 1;
}

size_t sconce_add_program(gpu_builder *builder, sconce_gpu_program program) {
    sconce_passes *list = &builder->list;
    program.uniforms = sconce_builder_copy(builder, program.uniforms, program.uniform_count,
                                           sizeof *program.uniforms);
    list->programs = appended(builder, list->programs, &list->program_count, &builder->program_room,
                              &program, sizeof program);
    return list->program_count - 1;
}

void sconce_add_pass(gpu_builder *builder, sconce_gpu_pass pass) {
    sconce_passes *list = &builder->list;
    list->passes =
        appended(builder, list->passes, &list->pass_count, &builder->pass_room, &pass, sizeof pass);
    builder->draw_room = 0;
}

void sconce_add_draw(gpu_builder *builder, sconce_gpu_draw draw) {
    draw.samplers =
        sconce_builder_copy(builder, draw.samplers, draw.sampler_count, sizeof *draw.samplers);
    draw.uniforms =
        sconce_builder_copy(builder, draw.uniforms, draw.uniform_count, sizeof *draw.uniforms);
    if (builder->failed)
        return;
    sconce_gpu_pass *pass = &builder->list.passes[builder->list.pass_count - 1];
    pass->draws =
        appended(builder, pass->draws, &pass->draw_count, &builder->draw_room, &draw, sizeof draw);
}

/* --- Quads --- */

size_t sconce_add_quad_mesh(gpu_builder *builder, sconce_gpu_mesh layout, size_t quad_count) {
    const bool indexed = quad_count <= builder->most_indexed_quads;
    sconce_gpu_mesh mesh = layout;
    mesh.corner_count = quad_count * CORNERS_PER_QUAD;
    mesh.vertex_count = indexed ? 4 * quad_count : mesh.corner_count;
    mesh.vertices = sconce_builder_allocate(builder, mesh.vertex_count,
                                            4 * mesh.attribute_count * sizeof(float));
    if (indexed)
        mesh.indices = sconce_builder_allocate(builder, mesh.corner_count, sizeof *mesh.indices);
    for (size_t i = 0; mesh.indices && i < mesh.corner_count; i++)
        mesh.indices[i] = (uint16_t)(i / CORNERS_PER_QUAD * 4 + TRIANGLES[i % CORNERS_PER_QUAD]);
    return sconce_add_mesh(builder, mesh);
}

void sconce_put_quad(gpu_builder *builder, size_t mesh, size_t index,
                     const sconce_vertex corners[4], const float *more) {
    if (builder->failed)
        return;
    const sconce_gpu_mesh *own = &builder->list.meshes[mesh];
    const size_t count = own->indices ? 4 : CORNERS_PER_QUAD, floats = 4 * own->attribute_count;
    for (size_t i = 0; i < count; i++) {
        float *vertex = own->vertices + (index * count + i) * floats;
        memcpy(vertex, &corners[own->indices ? i : TRIANGLES[i]], sizeof *corners);
        if (more)
            memcpy(vertex + 8, more, (floats - 8) * sizeof *more);
    }
}

static bool same_samplers(const sconce_gpu_draw *a, const sconce_gpu_draw *b) {
    bool same = a->sampler_count == b->sampler_count;
    for (size_t i = 0; same && i < a->sampler_count; i++)
        same = a->samplers[i].texture == b->samplers[i].texture &&
               a->samplers[i].filter == b->samplers[i].filter;
    return same;
}

static bool same_uniforms(const sconce_gpu_draw *a, const sconce_gpu_draw *b) {
    bool same = a->uniform_count == b->uniform_count;
    for (size_t i = 0; same && i < a->uniform_count; i++)
        for (size_t k = 0; k < a->uniforms[i].size; k++)
            same = same && a->uniforms[i].values[k] == b->uniforms[i].values[k];
    return same;
}

static bool same_blend(sconce_gpu_blend a, sconce_gpu_blend b) {
    return a.equation == b.equation && a.source == b.source && a.destination == b.destination;
}

/* A draw with a stencil stands alone. */
static bool continues(const sconce_gpu_draw *last, const sconce_gpu_draw *next) {
    return last->program == next->program && last->mesh == next->mesh &&
           last->first_corner + last->corner_count == next->first_corner && !last->stencil.test &&
           !next->stencil.test && same_blend(last->blend, next->blend) &&
           same_samplers(last, next) && same_uniforms(last, next);
}

void sconce_draw_quad(gpu_builder *builder, sconce_gpu_draw draw, size_t index) {
    if (builder->failed)
        return;
    draw.first_corner = index * CORNERS_PER_QUAD;
    draw.corner_count = CORNERS_PER_QUAD;
    const sconce_gpu_pass *pass = &builder->list.passes[builder->list.pass_count - 1];
    if (pass->draw_count && continues(&pass->draws[pass->draw_count - 1], &draw))
        pass->draws[pass->draw_count - 1].corner_count += CORNERS_PER_QUAD;
    else
        sconce_add_draw(builder, draw);
}

sconce_gpu_uniform sconce_matrix_uniform(const sconce_frame *frame) {
    const view eye = view_of(&frame->camera);
    const point columns[] = {turned(eye.to_screen, (point){eye.zoom, 0}),
                             turned(eye.to_screen, (point){0, eye.zoom}),
                             {0, 0},
                             to_screen(&eye, (point){0, 0})};
    sconce_gpu_uniform matrix = {"u_matrix", 16, {[10] = 1, [15] = 1}};
    for (int32_t i = 0; i < 4; i++) {
        matrix.values[4 * i] = narrowed(2 * columns[i].x / frame->width - (i == 3));
        matrix.values[4 * i + 1] = narrowed((i == 3) - 2 * columns[i].y / frame->height);
    }
    return matrix;
}
