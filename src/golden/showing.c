#include "golden/showing.h"

#include "core/memory.h"

/* The new frame's art, under one side's lighting. */
static bool draw_side(const pair_comparison *both, const side_of_pair *side,
                      sconce_image *picture) {
    const comparison *job = both->job;
    const sconce_frame *fresh = job->after->frame;
    const sconce_layer *own = layer_of(side->of, side->owner),
                       *shown = layer_of(job->after, both->pair->after);
    sconce_layer layer = shown ? *shown : (sconce_layer){.name = "art"};
    layer.diffuse = art_of(job->after, both->pair->after);
    layer.ambient = ambient_of(side);
    layer.light_only = own && own->light_only;

    sconce_light *lights = sconce_allocate(side->lights.count, sizeof *lights, job->error);
    for (size_t i = 0; lights && i < side->lights.count; i++) {
        lights[i] = *(const sconce_light *)side->lights.items[i].thing;
        lights[i].skipped_layers = 1;
        if (!heeds_filters(job))
            lights[i].filter = SCONCE_FILTER_LINEAR;
    }
    sconce_frame frame = *side->of->frame;
    frame.diffuse = layer.diffuse;
    frame.ambient = (sconce_color){0, 0, 0};
    frame.emissive = NULL;
    frame.normals = fresh->normals;
    frame.layers = &layer;
    frame.layer_count = 1;
    frame.lights = lights;
    frame.light_count = side->lights.count;
    const bool drawn = lights &&
                       sconce_image_create(frame.width, frame.height, picture, job->error) &&
                       sconce_render(&frame, job->options, SCONCE_STAGE_FINAL, picture, job->error);
    free(lights);
    return drawn;
}

/* Two ways of writing one light may round apart by a code, in either direction, and may put an edge
 * on either side of a few pixels. A true change of one code leans one way. */
static bool pictures_differ(const pair_comparison *both, const sconce_image *before,
                            const sconce_image *after) {
    enum { LEAST_CLEAR_PIXELS = 4, LEAST_LEAN = 64 };
    int64_t clear = 0, differing = 0, lean[3] = {0};
    for (int32_t y = 0; y < after->height; y++)
        for (int32_t x = 0; x < after->width; x++) {
            const int32_t apart = codes_apart(before, after, x, y);
            if (!apart || !pair_has_pixel(both->job, both->pair, x, y))
                continue;
            differing++;
            clear += apart > 1;
            for (int32_t c = 0; c < 3; c++)
                lean[c] += sconce_image_at(after, x, y)[c] - sconce_image_at(before, x, y)[c];
        }
    bool leans = false;
    for (int32_t c = 0; c < 3; c++)
        leans |= llabs(lean[c]) >= LEAST_LEAN && 4 * llabs(lean[c]) >= differing;
    return leans || clear >= LEAST_CLEAR_PIXELS;
}

bool sconce_change_shows(const pair_comparison *both) {
    sconce_image before = {0}, after = {0};
    const bool drawn = !both->job->has_failed && draw_side(both, &both->before, &before) &&
                       draw_side(both, &both->after, &after);
    both->job->has_failed |= !drawn;
    const bool shows = drawn && pictures_differ(both, &before, &after);
    sconce_image_free(&before);
    sconce_image_free(&after);
    return shows;
}

bool sconce_light_change_shows(const pair_comparison *both, match_item was, match_item is) {
    pair_comparison alone = {both->job, both->pair, both->after, both->after};
    alone.before.lights = (match_list){&was, 1};
    alone.after.lights = (match_list){&is, 1};
    return sconce_change_shows(&alone);
}

bool sconce_falls_on_pair(const pair_comparison *both, sconce_rect area) {
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            if (pair_has_pixel(both->job, both->pair, x, y))
                return true;
    return false;
}
