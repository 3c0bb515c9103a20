#include "gpu/shadows.h"

#include "core/memory.h"
#include "gpu/light_mesh.h"
#include "gpu/shaders.h"
#include "gpu/volume.h"

#include <string.h>

static const char *const ATTRIBUTES[] = {"a_position", "a_edge"};

/* On a grid of tiles, many a triangle's side would run exactly through pixel centres, and a
 * rasterizer that works in floats, as softpipe does, may give such a pixel to neither neighbour. So
 * volumes move left by a few units of binary32, which settles ties as the definition's nudge does,
 * and the corners of their box move in by an uneven part of a pixel. */
static const double TIE_SHIFT = 0x1p-21; /* of the frame's width */
static const point BOX_INSET = {0.236, 0.146};

/* --- Volumes --- */

/* The light whose shadows are being drawn. Points are on screen, from its source's
 * position. */
typedef struct caster {
    const prepared_frame *prepared;
    point centre;
    shadow_source source; /* in the world */
    pixel_box box;        /* of the light buffer */
    point low, high;      /* that box */
} caster;

static caster caster_of(const prepared_frame *prepared, size_t index) {
    const prepared_light *light = &prepared->lights[index];
    const pixel_box box = box_round_light(prepared, index);
    const point pixel = prepared->light_pixel;
    point centre = is_placed_sun(light) ? light->centre : source_on_screen(light);
    centre.x -= TIE_SHIFT * prepared->frame->width;
    const point low = {(box.left + BOX_INSET.x) * pixel.x, (box.top + BOX_INSET.y) * pixel.y};
    const point high = {(box.right - BOX_INSET.x) * pixel.x, (box.bottom - BOX_INSET.y) * pixel.y};
    return (caster){prepared,
                    centre,
                    light->shape->source,
                    box,
                    .low = {low.x - centre.x, low.y - centre.y},
                    .high = {high.x - centre.x, high.y - centre.y}};
}

static point from_centre(const caster *light, sconce_vec2 world) {
    const view *eye = &light->prepared->eye;
    return turned(eye->to_screen, (point){(world.x - light->source.position.x) * eye->zoom,
                                          (world.y - light->source.position.y) * eye->zoom});
}

static double source_radius_on_screen(const caster *light) {
    return light->source.radius * light->prepared->eye.zoom;
}

static sun_rays rays_on_screen(const caster *sun) {
    const view *eye = &sun->prepared->eye;
    return (sun_rays){turned(eye->to_screen, sun->source.direction), sun->source.length * eye->zoom,
                      source_radius_on_screen(sun), sun->source.spread};
}

/* Which side of an edge the light is on is settled in the world, as the definition settles it. */
static shadow_volume hard_volume(const caster *light, const edge *line) {
    const double source_side = source_side_of(line, light->source);
    if (source_side == 0 || source_side * line->facing < 0)
        return (shadow_volume){.count = 0};
    shadow_volume volume = sconce_whole_volume(light->low, light->high);
    const point a = from_centre(light, source_side > 0 ? line->a : line->b);
    const point b = from_centre(light, source_side > 0 ? line->b : line->a);
    if (is_parallel(light->source))
        sconce_cut_to_sun_shadow(&volume, a, b, rays_on_screen(light));
    else
        sconce_cut_to_shadow(&volume, a, b);
    return volume;
}

static double farthest_in_box(const caster *light) {
    return hypot(greater(-light->low.x, light->high.x), greater(-light->low.y, light->high.y));
}

/* These two cut the volume to an edge's penumbra, with `margin` to spare, and then move the edge's
 * ends to where the shader wants them. They return false if the edge hides nothing. */

static bool cut_for_lamp(const caster *lamp, bool has_one_face, double margin,
                         shadow_volume *volume, point *a, point *b) {
    const double radius = source_radius_on_screen(lamp), length = hypot(b->x - a->x, b->y - a->y);
    if (length == 0 || (has_one_face && side(*a, *b, (point){0, 0}) < -radius * length))
        return false;
    /* A blur moves a ray's target by no more than this. */
    const double farthest = farthest_in_box(lamp), swept = lamp->source.spread * farthest;
    sconce_cut_to_penumbra(volume, *a, *b, radius, margin + swept);
    sconce_shorten_edge(a, b, 2 * greater(farthest, radius));
    return true;
}

static bool cut_for_sun(const caster *sun, bool has_one_face, double margin, shadow_volume *volume,
                        point *a, point *b) {
    const sun_rays rays = rays_on_screen(sun);
    sconce_cut_to_sun_penumbra(volume, *a, *b, rays, margin);
    const turn to_rays = {rays.way.x, -rays.way.y};
    *a = turned(to_rays, *a);
    *b = turned(to_rays, *b);
    if (has_one_face && b->y - a->y < -rays.spread * fabs(b->x - a->x))
        return false;
    const double farthest = farthest_in_box(sun),
                 depth = farthest + greater(fabs(a->x), fabs(b->x));
    return sconce_narrow_edge(a, b, 2 * (farthest + rays.radius + rays.spread * depth));
}

/* `more` receives the rest of its vertices: whether it has one face, a gap, and its ends. An edge
 * with one face is turned so that it blocks the points that are clockwise of it. */
static shadow_volume soft_volume(const caster *light, const edge *line, float more[6]) {
    point a = from_centre(light, line->facing < 0 ? line->b : line->a);
    point b = from_centre(light, line->facing < 0 ? line->a : line->b);
    const point pixel = light->prepared->light_pixel;
    shadow_volume volume = sconce_whole_volume(light->low, light->high);
    if (!(is_parallel(light->source) ? cut_for_sun : cut_for_lamp)(
            light, line->facing != 0, greater(pixel.x, pixel.y), &volume, &a, &b))
        return (shadow_volume){.count = 0};
    const float rest[6] = {
        line->facing ? 1.0F : 0.0F, 0, (float)a.x, (float)a.y, (float)b.x, (float)b.y};
    memcpy(more, rest, sizeof rest);
    return volume;
}

/* A vertex is a corner in clip space, and then as much of `more` as makes it `floats` long. */
static bool add_fan(volume_mesh *mesh, size_t floats, const caster *light,
                    const shadow_volume *volume, const float *more) {
    const size_t count = volume->count < 3 ? 0 : 3 * (size_t)(volume->count - 2);
    float *vertices = sconce_grow(mesh->vertices, &mesh->room, mesh->vertex_count + count,
                                  floats * sizeof *vertices, NULL);
    if (!vertices)
        return false;
    mesh->vertices = vertices;
    const sconce_frame *frame = light->prepared->frame;
    for (size_t i = 0; i < count; i++) {
        const point corner = volume->corners[i % 3 ? i / 3 + i % 3 : 0];
        float *vertex = vertices + floats * mesh->vertex_count++;
        vertex[0] = (float)(2 * (light->centre.x + corner.x) / frame->width - 1);
        vertex[1] = (float)(1 - 2 * (light->centre.y + corner.y) / frame->height);
        memcpy(vertex + 2, more, (floats - 2) * sizeof *more);
    }
    return true;
}

/* Returns a draw that has only their range. */
static sconce_gpu_draw add_volumes(gpu_builder *builder, volume_mesh *mesh, const caster *light) {
    const bool soft = is_soft(light->source);
    const size_t first = mesh->vertex_count;
    blocker_search search = sconce_blockers_of(light->prepared, light->source, light->box);
    for (const edge *line; !builder->failed && (line = next_blocker(&search));) {
        float more[6] = {0};
        const shadow_volume volume =
            soft ? soft_volume(light, line, more) : hard_volume(light, line);
        builder->failed = !add_fan(mesh, soft ? 8 : 4, light, &volume, more);
    }
    return (sconce_gpu_draw){.first_corner = first, .corner_count = mesh->vertex_count - first};
}

/* --- Hard shadows --- */

static void start_hard_shadows(shadow_drawer *drawer) {
    gpu_builder *builder = drawer->builder;
    const char *vertex = sconce_glsl_of_parts(builder, (const char *[]){"volume vertex", NULL});
    const char *fragment =
        sconce_glsl_of_parts(builder, (const char *[]){"precision", "volume fragment", NULL});
    drawer->volume_program =
        sconce_add_program(builder, (sconce_gpu_program){"shadow", vertex, .fragment = fragment});
    drawer->hard.mesh =
        sconce_add_mesh(builder, (sconce_gpu_mesh){"shadow", ATTRIBUTES, .attribute_count = 1});
}

/* Each light has a mark of its own, so the stencil is cleared only once for every 255. */
bool sconce_mark_hard_shadows(shadow_drawer *drawer, size_t light) {
    const caster own = caster_of(drawer->prepared, light);
    sconce_gpu_draw draw = add_volumes(drawer->builder, &drawer->hard, &own);
    if (!draw.corner_count)
        return false;
    if (draw.first_corner == 0)
        start_hard_shadows(drawer);
    if (!drawer->builder->failed)
        drawer->builder->list.textures[drawer->light_target].stencil = true;
    drawer->mark = (uint8_t)(drawer->mark % UINT8_MAX + 1);
    if (drawer->mark == 1)
        sconce_add_pass(drawer->builder, (sconce_gpu_pass){SCONCE_JOB_LIGHT, drawer->light_target,
                                                           .clears_stencil = true});
    draw.program = drawer->volume_program;
    draw.mesh = drawer->hard.mesh;
    draw.stencil = (sconce_gpu_stencil){SCONCE_GL_ALWAYS, drawer->mark, .marks = true};
    sconce_add_draw(drawer->builder, draw);
    return true;
}

/* --- Soft shadows --- */

/* Adds it the first time. */
static size_t penumbra_program(shadow_drawer *drawer, bool of_sun) {
    if (drawer->has_penumbra_program[of_sun])
        return drawer->penumbra_programs[of_sun];
    gpu_builder *builder = drawer->builder;
    const char *vertex = sconce_glsl_of_parts(builder, (const char *[]){"penumbra vertex", NULL});
    const char *fragment = sconce_glsl_of_parts(
        builder, (const char *[]){"precision", "sizes", "screen point", "penumbra inputs",
                                  of_sun ? "sun sides" : "lamp sides", "penumbra fragment", NULL});
    sconce_gpu_uniform sizes[] = {
        sconce_size_uniform("u_frame_size", frame_box(drawer->prepared->frame)),
        sconce_size_uniform("u_buffer_size", drawer->prepared->light_buffer)};
    drawer->has_penumbra_program[of_sun] = true;
    return drawer->penumbra_programs[of_sun] = sconce_add_program(
               builder, (sconce_gpu_program){of_sun ? "sun-penumbra" : "penumbra", vertex, fragment,
                                             sizes, COUNT_OF(sizes)});
}

static void start_soft_shadows(shadow_drawer *drawer) {
    static const char *const names[MASK_COUNT] = {"u_hidden0", "u_hidden1", "u_hidden2",
                                                  "u_hidden3"};
    gpu_builder *builder = drawer->builder;
    const pixel_box buffer = drawer->prepared->light_buffer;
    drawer->soft.mesh =
        sconce_add_mesh(builder, (sconce_gpu_mesh){"penumbra", ATTRIBUTES, .attribute_count = 2});
    for (int32_t i = 0; i < MASK_COUNT; i++) {
        const sconce_gpu_texture mask = {.name = names[i] + strlen("u_"),
                                         .image = target_size(buffer)};
        drawer->masks[i] =
            (sconce_gpu_sampler){names[i], sconce_add_target(builder, mask), SCONCE_GL_NEAREST};
    }
}

/* Blending cannot OR bits, so edges that hide the same points are counted twice. Sixteen sums that
 * each stop at their own share of the source keep that error to a part of one share. */
bool sconce_mask_soft_shadows(shadow_drawer *drawer, size_t light) {
    const caster own = caster_of(drawer->prepared, light);
    sconce_gpu_draw draw = add_volumes(drawer->builder, &drawer->soft, &own);
    if (!draw.corner_count)
        return false;
    if (draw.first_corner == 0)
        start_soft_shadows(drawer);
    const bool of_sun = is_parallel(own.source);
    const sun_rays rays = rays_on_screen(&own);
    sconce_gpu_uniform uniforms[] = {
        {"u_first", 1, {0}},
        {"u_source",
         4,
         {(float)own.centre.x, (float)own.centre.y, (float)rays.radius, (float)rays.spread}},
        {"u_sun", 3, {(float)rays.way.x, (float)rays.way.y, narrowed(rays.length)}}};
    draw.program = penumbra_program(drawer, of_sun);
    draw.mesh = drawer->soft.mesh;
    draw.blend = (sconce_gpu_blend){SCONCE_GL_FUNC_ADD, SCONCE_GL_ONE, SCONCE_GL_ONE};
    draw.uniforms = uniforms;
    draw.uniform_count = of_sun ? 3 : 2;
    const sconce_rect scissor = scissor_of(drawer->prepared, own.box);
    for (int32_t i = 0; i < MASK_COUNT; i++) {
        sconce_add_pass(drawer->builder,
                        (sconce_gpu_pass){SCONCE_JOB_LIGHT, drawer->masks[i].texture, scissor,
                                          .clears_color = true});
        uniforms[0].values[0] = (float)(i * SOURCE_POINTS) / MASK_COUNT;
        sconce_add_draw(drawer->builder, draw);
    }
    sconce_add_pass(drawer->builder,
                    (sconce_gpu_pass){SCONCE_JOB_LIGHT, .target = drawer->light_target});
    return true;
}

static void finish_mesh(gpu_builder *builder, volume_mesh *volumes) {
    if (volumes->vertex_count && !builder->failed) {
        sconce_gpu_mesh *mesh = &builder->list.meshes[volumes->mesh];
        mesh->vertex_count = mesh->corner_count = volumes->vertex_count;
        mesh->vertices = sconce_builder_copy(builder, volumes->vertices, volumes->vertex_count,
                                             4 * mesh->attribute_count * sizeof(float));
    }
    free(volumes->vertices);
}

void sconce_finish_shadows(shadow_drawer *drawer) {
    finish_mesh(drawer->builder, &drawer->hard);
    finish_mesh(drawer->builder, &drawer->soft);
}
