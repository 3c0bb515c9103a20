#include "web/flat_scene.h"

static json_t *pair(sconce_vec2 v) {
    return json_pack("[ff]", v.x, v.y);
}

static json_t *color(sconce_color c) {
    return json_pack("[fff]", c.r, c.g, c.b);
}

/* NULL leaves a key out, under json_pack's `*`. */
static json_t *unless_zero(float value) {
    return value != 0 ? json_real(value) : NULL;
}

static json_t *text_if_any(const char *text) {
    return text ? report_text(text) : NULL;
}

size_t first_light_with_image_of(const sconce_frame *frame, size_t light) {
    size_t first = 0;
    while (frame->lights[first].image != frame->lights[light].image)
        first++;
    return first;
}

static json_t *light_at(const sconce_frame *frame, size_t index) {
    const sconce_light *light = &frame->lights[index];
    const sconce_rect box = light->source;
    const bool is_round = light->stretch.x == 0 || (light->stretch.x == 1 && light->stretch.y == 1);
    /* clang-format off */
    return json_pack("{so* so sf so sf sf so* so* so* ss* so* so* so* so* so* so*}",
        "name", text_if_any(light->name),
        "position", pair(light->position),
        "radius", light->radius,
        "color", color(light->color),
        "intensity", light->intensity,
        "attenuation", light->attenuation,
        "falloff", text_if_any(light->falloff),
        "image", light->image ? json_integer((int32_t)first_light_with_image_of(frame, index)) : NULL,
        "source", box.width ? json_pack("[iiii]", box.x, box.y, box.width, box.height) : NULL,
        "filter", light->image ? sconce_filter_name(light->filter) : NULL,
        "rotation", unless_zero(light->rotation),
        "stretch", is_round ? NULL : pair(light->stretch),
        "cone", light->has_cone ? json_pack("[ff]", light->cone.inner, light->cone.outer) : NULL,
        "height", unless_zero(light->height),
        "shadow", unless_zero(light->shadow),
        "source_radius", unless_zero(light->source_radius));
    /* clang-format on */
}

static json_t *outline_of(const sconce_occluder *occluder) {
    const sconce_area box = occluder->rect;
    if (occluder->shape == SCONCE_SHAPE_RECT)
        return json_pack("[ffff]", box.x, box.y, box.width, box.height);
    json_t *points = json_array();
    for (size_t i = 0; i < occluder->point_count; i++)
        points = report_append(points, pair(occluder->points[i]));
    return points;
}

static json_t *occluder_at(const sconce_frame *frame, size_t index) {
    static const char *const shapes[] = {[SCONCE_SHAPE_RECT] = "rect",
                                         [SCONCE_SHAPE_POLYGON] = "polygon",
                                         [SCONCE_SHAPE_LINE] = "line"};
    const sconce_occluder *occluder = &frame->occluders[index];
    /* clang-format off */
    return json_pack("{so* so so so* ss*}",
        "name", text_if_any(occluder->name),
        shapes[occluder->shape], outline_of(occluder),
        "position", pair(occluder->position),
        "rotation", unless_zero(occluder->rotation),
        "faces", occluder->faces ? sconce_faces_name(occluder->faces) : NULL);
    /* clang-format on */
}

static json_t *list(const sconce_frame *frame, size_t count,
                    json_t *(*item_at)(const sconce_frame *frame, size_t index)) {
    json_t *items = json_array();
    for (size_t i = 0; i < count; i++)
        items = report_append(items, item_at(frame, i));
    return items;
}

json_t *flat_scene(const sconce_frame *frame) {
    const sconce_light_buffer *buffer = &frame->light_buffer;
    const sconce_size size = buffer->size;
    /* clang-format off */
    return json_pack("{s[ii] so sb s{ss sf sb so* ss ss} s{so so sf sf} so so}",
        "size", frame->width, frame->height,
        "ambient", color(frame->ambient),
        "linear_light", frame->linear_light,
        "light_buffer",
            "format", sconce_format_name(buffer->format),
            "scale", buffer->scale,
            "dither", buffer->dither,
            "size", size.width ? json_pack("[ii]", size.width, size.height) : NULL,
            "filter", sconce_filter_name(buffer->filter),
            "blend", sconce_blend_name(buffer->blend),
        "camera",
            "position", pair(frame->camera.position),
            "offset", pair(frame->camera.offset),
            "zoom", frame->camera.zoom,
            "rotation", frame->camera.rotation,
        "lights", list(frame, frame->light_count, light_at),
        "occluders", list(frame, frame->occluder_count, occluder_at));
    /* clang-format on */
}
