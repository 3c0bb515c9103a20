/* From a scene and a time to a frame. */
#include "core/error.h"
#include "core/memory.h"
#include "scene/emit.h"
#include "scene/emit_occluders.h"

#include <sconce/render.h>

#include <math.h>
#include <string.h>

/* The caller may point the frame at other arrays, so ours are remembered beside it. */
typedef struct sampled_frame {
    sconce_frame frame;
    sconce_light *lights;
    sconce_quad *quads;
    occluder_sink walls;
    sconce_layer layers[SCONCE_MAX_LAYERS - 1];
} sampled_frame;

static sconce_frame settings_at(const sconce_scene *scene, float time) {
    sconce_frame frame = scene->settings;
    frame.ambient = color_of(sconce_track_at(&scene->ambient, time));
    frame.camera.position = vec2_of(sconce_track_at(&scene->camera_position, time));
    frame.camera.zoom = number_at(&scene->camera_zoom, time);
    frame.camera.rotation = number_at(&scene->camera_rotation, time);
    return frame;
}

static void sample_layers(const sconce_scene *scene, float time, sampled_frame *result) {
    for (size_t i = 0; i < scene->light_layer_count; i++) {
        const light_layer *source = &scene->light_layers[i];
        result->layers[i] = source->steady;
        result->layers[i].ambient = color_of(sconce_track_at(&source->ambient, time));
    }
    result->frame.layer_count = scene->light_layer_count;
    result->frame.layers = scene->light_layer_count ? result->layers : NULL;
}

static sconce_light light_at(const scene_light *source, float time) {
    sconce_light light = source->steady;
    for (const light_track *moving = source->tracks; moving; moving = moving->next) {
        const tuple now = sconce_track_at(&moving->values, time);
        if (moving->key->type == FIELD_SOURCE)
            light.source = rect_of(now);
        else
            sconce_set_light_numbers(&light, moving->key, now.at);
    }
    return light;
}

/* The work limit is the caller's to apply, with its own options. */
static bool check_part(const sconce_frame *part, sconce_error *error) {
    sconce_options options = sconce_options_default();
    options.unlimited_work = true;
    return sconce_frame_check(part, &options, error);
}

/* The frame's check says "quads[7].corner: ...", but users know only the layer. */
static bool blame_layer(const layer *drawn, sconce_error *error) {
    const char *dot = error ? strchr(error->message, '.') : NULL;
    if (dot)
        memmove(error->message, dot + 1, strlen(dot));
    return FAIL_WITHIN(error, "%s: ", drawn->place);
}

/* Counts first, so that a frame past a limit is refused before it takes any memory. */
static bool allocate_contents(const sconce_scene *scene, float time, sampled_frame *result,
                              sconce_error *error) {
    sink counts = {.light_count = scene->light_count};
    for (size_t i = 0; i < scene->layer_count; i++) {
        sconce_emit_layer(&scene->layers[i], &result->frame, time, &counts);
        if (counts.quad_count > SCONCE_MAX_QUADS)
            return FAIL(error, SCONCE_ERROR_LIMIT,
                        "%s: the tiles and sprites in view go past the quad limit of %d a frame",
                        scene->layers[i].place, SCONCE_MAX_QUADS);
        if (counts.light_count > SCONCE_MAX_LIGHTS)
            return FAIL(error, SCONCE_ERROR_LIMIT,
                        "%s: the lights in view go past the light limit of %d a frame",
                        scene->layers[i].place, SCONCE_MAX_LIGHTS);
    }
    result->frame.quads = result->quads =
        sconce_allocate_raw(counts.quad_count, sizeof *result->quads, error);
    result->frame.lights = result->lights =
        sconce_allocate_raw(counts.light_count, sizeof *result->lights, error);
    return result->quads && result->lights;
}

/* The scene's own lights come first, so that they keep their indices. */
static bool fill_contents(const sconce_scene *scene, float time, sampled_frame *result,
                          sconce_error *error) {
    sconce_frame *frame = &result->frame;
    for (; frame->light_count < scene->light_count; frame->light_count++)
        result->lights[frame->light_count] = light_at(&scene->lights[frame->light_count], time);
    if (!check_part(frame, error))
        return FAIL_WITHIN(error, "%s: ", scene->path);
    for (size_t i = 0; i < scene->layer_count; i++) {
        sink out = {.quads = result->quads + frame->quad_count,
                    .lights = result->lights + frame->light_count};
        sconce_emit_layer(&scene->layers[i], frame, time, &out);
        sconce_frame part = *frame;
        part.quads = out.quads;
        part.quad_count = out.quad_count;
        part.lights = out.lights;
        part.light_count = out.light_count;
        if (!check_part(&part, error))
            return blame_layer(&scene->layers[i], error);
        frame->quad_count += out.quad_count;
        frame->light_count += out.light_count;
    }
    return true;
}

static sconce_occluder occluder_at(const scene_occluder *source, float time) {
    sconce_occluder occluder = source->steady;
    occluder.position = vec2_of(sconce_track_at(&source->position, time));
    occluder.rotation = number_at(&source->rotation, time);
    return occluder;
}

static bool allocate_occluders(const sconce_scene *scene, float time,
                               const corridor_list *corridors, sampled_frame *result,
                               sconce_error *error) {
    size_t own_points = 0;
    for (size_t i = 0; i < scene->occluder_count; i++) {
        const sconce_occluder *own = &scene->occluders[i].steady;
        own_points += own->shape == SCONCE_SHAPE_RECT ? 4 : own->point_count;
    }
    occluder_sink counts = {.count = scene->occluder_count, .point_count = own_points};
    for (size_t i = 0; i < scene->layer_count; i++) {
        sconce_emit_occluders(&scene->layers[i], &result->frame, time, corridors, &counts);
        if (counts.point_count > SCONCE_MAX_OCCLUDER_POINTS)
            return FAIL(error, SCONCE_ERROR_LIMIT,
                        "%s: the occluders that can shade the view go past the occluder point "
                        "limit of %d a frame",
                        scene->layers[i].place, SCONCE_MAX_OCCLUDER_POINTS);
    }
    occluder_sink *walls = &result->walls;
    walls->occluders = sconce_allocate_raw(counts.count, sizeof *walls->occluders, error);
    walls->points =
        sconce_allocate_raw(counts.point_count - own_points, sizeof *walls->points, error);
    walls->names = sconce_allocate_raw(counts.name_bytes, 1, error);
    return walls->occluders && walls->points && walls->names;
}

static bool check_occluders_from(size_t first, const sampled_frame *result, sconce_error *error) {
    sconce_frame part = sconce_frame_default(1, 1);
    part.occluders = result->walls.occluders + first;
    part.occluder_count = result->walls.count - first;
    return !part.occluder_count || check_part(&part, error);
}

/* Which cells matter depends on all of the lights. The scene's own occluders come first. */
static bool add_occluders(const sconce_scene *scene, float time, sampled_frame *result,
                          sconce_error *error) {
    corridor_list corridors;
    if (!scene->occluder_count && !scene->layer_count)
        return true;
    sconce_find_corridors(&result->frame, &corridors);
    if (!allocate_occluders(scene, time, &corridors, result, error))
        return false;
    occluder_sink *walls = &result->walls;
    for (; walls->count < scene->occluder_count; walls->count++)
        walls->occluders[walls->count] = occluder_at(&scene->occluders[walls->count], time);
    if (!check_occluders_from(0, result, error))
        return FAIL_WITHIN(error, "%s: ", scene->path);
    for (size_t i = 0; i < scene->layer_count; i++) {
        const size_t first = walls->count;
        sconce_emit_occluders(&scene->layers[i], &result->frame, time, &corridors, walls);
        if (!check_occluders_from(first, result, error))
            return blame_layer(&scene->layers[i], error);
    }
    result->frame.occluders = walls->occluders;
    result->frame.occluder_count = walls->count;
    return true;
}

sconce_frame *sconce_scene_sample(const sconce_scene *scene, float time, sconce_error *error) {
    if (!scene || !isfinite(time)) {
        sconce_error_set(error, SCONCE_ERROR_INPUT, "expected a scene and a finite time");
        return NULL;
    }
    sampled_frame *result = sconce_allocate(1, sizeof *result, error);
    if (!result)
        return NULL;
    result->frame = settings_at(scene, time);
    sample_layers(scene, time, result);
    if (allocate_contents(scene, time, result, error) &&
        fill_contents(scene, time, result, error) && add_occluders(scene, time, result, error))
        return &result->frame;
    sconce_frame_free(&result->frame);
    return NULL;
}

void sconce_frame_free(sconce_frame *frame) {
    sampled_frame *whole = (sampled_frame *)frame;
    if (!whole)
        return;
    free(whole->lights);
    free(whole->quads);
    free(whole->walls.occluders);
    free(whole->walls.points);
    free(whole->walls.names);
    free(whole);
}
