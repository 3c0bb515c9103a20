#include "gpu/light_mesh.h"

#include "gpu/shaders.h"
#include "light/factors/table.h"

/* The point u of a light's own space, in the world. A sun has only its footprint on screen. */
static point corner_in_world(const prepared_frame *prepared, size_t index, point u) {
    const sconce_light *given = &prepared->frame->lights[index];
    const prepared_light *placed = &prepared->lights[index];
    if (is_sun(given))
        return to_world(&prepared->eye, moved_along(placed->centre, u, placed->radius));
    const own_axes axes = axes_in_world(given);
    const double radius = is_off(given) ? 0 : given->radius;
    return moved_along(moved_along(centre_in_world(given), axes.x, u.x * radius), axes.y,
                       u.y * radius);
}

/* A light's quad, with its colour over the buffer's scale. */
static void light_corners(const prepared_frame *prepared, size_t index, sconce_vertex corners[4]) {
    const sconce_light *light = &prepared->frame->lights[index];
    const sconce_color color =
        scaled(light->color, light->intensity * opacity_of(light), prepared->coding.scale);
    for (int32_t k = 0; k < 4; k++) {
        const float x = k & 2 ? -1.0F : 1.0F, y = k & 1 ? -1.0F : 1.0F;
        const point at = corner_in_world(prepared, index, (point){x, y});
        corners[k] = (sconce_vertex){narrowed(at.x), narrowed(at.y), x,       y,
                                     color.r,        color.g,        color.b, light->attenuation};
    }
}

/* Every light has a position and a colour, and a dithered one its phase. If any light of the frame
 * has a shape, all have those three and the attribute of each factor that has one. */
enum { COMMON_ATTRIBUTES = 3, MOST_ATTRIBUTES = COMMON_ATTRIBUTES + FACTOR_COUNT };

static void put_light(gpu_builder *builder, const prepared_frame *prepared, size_t mesh,
                      size_t index) {
    const sconce_light *given = &prepared->frame->lights[index];
    float more[4 * MOST_ATTRIBUTES] = {(float)dither_phase(index)}, *next = more + 4;
    for (factor_id id = 0; id < FACTOR_COUNT; id++) {
        const factor_numbers numbers = find_numbers(id, given, &prepared->lights[index]);
        for (int32_t i = 0; FACTORS[id]->attribute && i < 4; i++)
            *next++ = narrowed(numbers.of[i]);
    }
    sconce_vertex corners[4];
    light_corners(prepared, index, corners);
    sconce_put_quad(builder, mesh, index, corners, more);
}

/* A highlight needs the place of any light, even a round one. */
static bool shows_highlights(const prepared_frame *prepared) {
    bool shows = prepared->gloss.is_specular;
    for (size_t i = 0; i < prepared->frame->layer_count; i++)
        shows |= prepared->frame->layers[i].specular;
    return shows;
}

size_t sconce_add_light_mesh(gpu_builder *builder, const prepared_frame *prepared) {
    const char *names[MOST_ATTRIBUTES] = {"a_position", "a_color", "a_phase"};
    const bool has_shapes = prepared->shapes.shape_count > 0 || shows_highlights(prepared);
    size_t count = has_shapes || prepared->coding.dither ? COMMON_ATTRIBUTES : 2;
    for (factor_id id = 0; has_shapes && id < FACTOR_COUNT; id++) {
        if (!FACTORS[id]->attribute)
            continue;
        glsl_text name = {.builder = builder};
        sconce_glsl_add(&name, "a_");
        sconce_glsl_add(&name, FACTORS[id]->attribute);
        names[count++] = name.text;
    }
    const sconce_gpu_mesh layout = {"light",
                                    sconce_builder_copy(builder, names, count, sizeof *names),
                                    .attribute_count = count};
    const size_t mesh = sconce_add_quad_mesh(builder, layout, prepared->frame->light_count);
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        put_light(builder, prepared, mesh, i);
    return mesh;
}
