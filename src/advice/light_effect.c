#include "advice/light_effect.h"

#include "core/layers.h"
#include "core/memory.h"

/* The part of a frame that lies under one light, with only the lights that reach it. It points into
 * itself. */
typedef struct cutout {
    sconce_frame frame;
    sconce_options options;
    sconce_light *lights;
    size_t first, parts; /* the light's own, among those */
    sconce_layer layers[SCONCE_MAX_LAYERS];
    sconce_image pictures[3 + 2 * SCONCE_MAX_LAYERS];
    size_t picture_count;
    sconce_image with, without;
} cutout;

static void cut_picture(cutout *part, pixel_box box, const sconce_image **picture) {
    if (!*picture)
        return;
    sconce_image *cut = &part->pictures[part->picture_count++];
    *cut = (sconce_image){sconce_image_at(*picture, box.left, box.top), part->frame.width,
                          part->frame.height, (*picture)->stride};
    *picture = cut;
}

static void cut_pictures(cutout *part, pixel_box box) {
    sconce_frame *frame = &part->frame;
    frame->width = box.right - box.left;
    frame->height = box.bottom - box.top;
    frame->camera.offset.x -= (float)box.left;
    frame->camera.offset.y -= (float)box.top;
    cut_picture(part, box, &frame->diffuse);
    cut_picture(part, box, &frame->normals);
    cut_picture(part, box, &frame->emissive);
    for (size_t i = 0; i < frame->layer_count; i++) {
        part->layers[i] = frame->layers[i];
        cut_picture(part, box, &part->layers[i].diffuse);
        cut_picture(part, box, &part->layers[i].shininess_map);
    }
    frame->layers = part->layers;
}

static bool is_part_of(const sconce_light_cost *cost, size_t light) {
    return light >= cost->light && light < cost->light + cost->parts;
}

static bool cut_lights(cutout *part, const prepared_frame *prepared, const sconce_light_cost *cost,
                       sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    const pixel_box box = prepared->light_boxes[cost->light];
    size_t count = 0, capacity = 0;
    for (size_t i = 0; i < frame->light_count; i++) {
        if (!is_part_of(cost, i) && box_is_empty(box_overlap(box, prepared->light_boxes[i])))
            continue;
        sconce_light *grown = sconce_grow(part->lights, &capacity, count + 1, sizeof *grown, error);
        if (!grown)
            return false;
        part->frame.lights = part->lights = grown;
        if (i == cost->light)
            part->first = count;
        grown[count++] = frame->lights[i];
    }
    part->frame.light_count = count;
    return true;
}

typedef struct picture_change {
    int64_t pixels;
    int32_t largest;
} picture_change;

/* The light is taken off every layer for one picture, and is then put back. */
static bool find_change(cutout *part, picture_change *found, sconce_error *error) {
    sconce_light *own = part->lights + part->first;
    if (!sconce_render(&part->frame, &part->options, SCONCE_STAGE_FINAL, &part->with, error))
        return false;
    uint32_t skipped[SCONCE_MAX_LAYERS] = {0};
    for (size_t i = 0; i < part->parts; i++) {
        skipped[i] = own[i].skipped_layers;
        own[i].skipped_layers = UINT32_MAX;
    }
    if (!sconce_render(&part->frame, &part->options, SCONCE_STAGE_FINAL, &part->without, error))
        return false;
    for (size_t i = 0; i < part->parts; i++)
        own[i].skipped_layers = skipped[i];
    *found = (picture_change){0};
    for (int32_t y = 0; y < part->frame.height; y++)
        for (int32_t x = 0; x < part->frame.width; x++) {
            const int32_t codes = codes_between(sconce_image_at(&part->with, x, y),
                                                sconce_image_at(&part->without, x, y));
            found->pixels += codes > 0;
            found->largest = greater_int(found->largest, codes);
        }
    return true;
}

static void leave_alone_in_the_dark(cutout *part) {
    part->frame.lights = part->lights + part->first;
    part->frame.light_count = part->parts;
    part->frame.ambient = (sconce_color){0};
    for (size_t i = 0; i < part->frame.layer_count; i++)
        part->layers[i].ambient = (sconce_color){0};
}

/* Takes away what could hide the light, one thing after another, until it shows. */
static bool explain_idleness(cutout *part, sconce_light_cost *cost, sconce_error *error) {
    picture_change change = {0};
    part->frame.occluder_count = 0;
    cost->effect = SCONCE_LIGHT_SHADOWED;
    if (cost->edges > 0 && !find_change(part, &change, error))
        return false;
    if (change.pixels > 0)
        return true;
    leave_alone_in_the_dark(part);
    if (!find_change(part, &change, error))
        return false;
    cost->effect = change.pixels > 0 ? SCONCE_LIGHT_DROWNED : SCONCE_LIGHT_FAINT;
    return true;
}

static bool has_ignored_pixel(const game_frame *whole, pixel_box box) {
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = box.left; x < box.right; x++)
            if (is_ignored_at(whole, x, y))
                return true;
    return false;
}

static bool judge_cutout(const game_frame *whole, pixel_box box, cutout *part,
                         sconce_light_cost *cost, sconce_error *error) {
    picture_change change;
    if (!sconce_image_create(part->frame.width, part->frame.height, &part->with, error) ||
        !sconce_image_create(part->frame.width, part->frame.height, &part->without, error) ||
        !find_change(part, &change, error))
        return false;
    cost->changed = change.pixels;
    cost->largest_change = change.largest;
    cost->effect = change.pixels > 0 ? SCONCE_LIGHT_SHOWS : SCONCE_LIGHT_UNKNOWN;
    return change.pixels > 0 || has_ignored_pixel(whole, box) ||
           explain_idleness(part, cost, error);
}

bool sconce_find_effect(const game_frame *whole, const prepared_frame *prepared,
                        sconce_light_cost *cost, sconce_error *error) {
    const sconce_light *light = &whole->frame.lights[cost->light];
    const pixel_box box = prepared->light_boxes[cost->light];
    if (box_is_empty(box) || cost->covered == 0) {
        cost->effect = is_off(light)                             ? SCONCE_LIGHT_OFF
                       : layers_reached_by(&whole->frame, light) ? SCONCE_LIGHT_OUT_OF_VIEW
                                                                 : SCONCE_LIGHT_NO_LAYER;
        return true;
    }
    cutout part = {.frame = whole->frame, .options = whole->options, .parts = cost->parts};
    part.options.progress = NULL; /* the caller reports it, a light at a time */
    cut_pictures(&part, box);
    const bool found =
        cut_lights(&part, prepared, cost, error) && judge_cutout(whole, box, &part, cost, error);
    free(part.lights);
    sconce_image_free(&part.with);
    sconce_image_free(&part.without);
    return found;
}
