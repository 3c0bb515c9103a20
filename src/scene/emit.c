#include "scene/emit.h"

#include <math.h>

typedef struct emitter {
    const layer *drawn;
    const sconce_frame *frame;
    view eye;
    float time;
    sconce_quad base; /* the layer's position and tint */
    sink *out;
} emitter;

static bool put_quad(sink *out, sconce_quad quad) {
    if (out->quads)
        out->quads[out->quad_count] = quad;
    return ++out->quad_count <= SCONCE_MAX_QUADS;
}

static bool put_light(const emitter *state, const map_light *source, uint32_t flips, point at,
                      uint32_t seed) {
    sink *out = state->out;
    if (out->lights) {
        const motion flame = {.flicker = source->flicker,
                              .rate = DEFAULT_FLICKER_RATE,
                              .seed = seed,
                              .allowed = &NOT_NEGATIVE};
        const track intensity = {{{source->values.intensity}}, &flame};
        sconce_light *light = &out->lights[out->light_count];
        *light = sconce_turned_light(source, flips, 0);
        if (!is_sun(light))
            light->position = narrowed(at);
        light->intensity = number_at(&intensity, state->time);
    }
    return ++out->light_count <= SCONCE_MAX_LIGHTS;
}

static void emit_sprite(const emitter *state, const sprite *shown) {
    sconce_quad quad = state->base;
    quad.image = shown->image;
    quad.normals = shown->normals;
    quad.source = rect_of(sconce_track_at(&shown->source, state->time));
    quad.origin = vec2_of(shown->origin);
    quad.scale = vec2_of(sconce_track_at(&shown->scale, state->time));
    quad.rotation = number_at(&shown->rotation, state->time);
    put_quad(state->out, quad);
}

/* `covered` is relative to the layer's position. It goes into the quad's origin and is not added to
 * the position, because whole numbers stay exact there, so that neighbouring tiles meet without a
 * gap however the position was rounded. */
static sconce_quad tile_quad(const emitter *state, const tile *shown, area covered) {
    const picture now = sconce_tile_picture(shown, state->time);
    sconce_quad quad = state->base;
    quad.image = now.image;
    quad.normals = now.normals;
    quad.source = now.source;
    quad.flips = shown->flips;
    const point extent = quad_extent(&quad);
    const point scale = {covered.size.x / extent.x, covered.size.y / extent.y};
    quad.scale = narrowed(scale);
    quad.origin = narrowed((point){-covered.corner.x / scale.x, -covered.corner.y / scale.y});
    return quad;
}

static void emit_tile_object(const emitter *state, const tile_object *object) {
    sconce_quad quad = tile_quad(state, &object->shown, object->covered);
    quad.rotation = object->rotation;
    put_quad(state->out, quad);
}

static bool emit_cell_tile(void *context, int32_t column, int32_t row, uint32_t cell) {
    const emitter *state = context;
    const grid *map = &state->drawn->grid;
    tile shown;
    if (!state->out->quads || !sconce_tile_of_cell(map->tiles, cell, &shown))
        return put_quad(state->out, state->base);
    const point corner = {column * map->cell_size.x, row * map->cell_size.y};
    area covered = sconce_tile_area_in_cell(&shown, map->cell_size);
    /* Divided by a scale, a far cell's corner would no longer be whole. */
    const bool scaled = shown.set->fills_cell;
    if (!scaled)
        covered.corner = sum(corner, covered.corner);
    sconce_quad quad = tile_quad(state, &shown, covered);
    if (scaled)
        quad.position = narrowed(sum(widened(quad.position), corner));
    return put_quad(state->out, quad);
}

static bool emit_cell_light(void *context, int32_t column, int32_t row, uint32_t cell) {
    const emitter *state = context;
    const grid *map = &state->drawn->grid;
    tile shown;
    if (!sconce_tile_of_cell(map->tiles, cell, &shown) || !shown.details || !shown.details->light)
        return true;
    const map_light *source = shown.details->light;
    const point corner = {column * map->cell_size.x, row * map->cell_size.y};
    const point at = sum(sum(widened(state->base.position), corner),
                         centre_of(sconce_tile_area_in_cell(&shown, map->cell_size)));
    const double radius = light_reach(&source->values) * state->eye.zoom + VIEW_MARGIN;
    return box_is_empty(box_around(to_screen(&state->eye, at), radius, frame_box(state->frame))) ||
           put_light(state, source, shown.flips, at,
                     sconce_mix_bits((uint32_t)column) + (uint32_t)row);
}

static void emit_grid(emitter *state, const grid *map) {
    const window seen = sconce_window_of(state->frame, widened(state->base.position));
    sconce_grid_visit(map, &seen, map->tile_reach, emit_cell_tile, state);
    sconce_grid_visit(map, &seen, map->light_reach, emit_cell_light, state);
}

static void emit_backdrop(const emitter *state, const backdrop *shown) {
    const window seen = sconce_window_of(state->frame, widened(state->base.position));
    const axis_range x = {0, shown->image->width}, y = {0, shown->image->height};
    sconce_quad quad = state->base;
    quad.image = shown->image;
    quad.normals = shown->normals;
    quad.source = (sconce_rect){0, 0, shown->image->width, shown->image->height};
    steps rows = {0, 0}, columns = {0, 0};
    if (shown->repeats_y)
        rows = sconce_steps_meeting(
            y, y.high,
            sconce_window_down(&seen, shown->repeats_x ? (axis_range){-INFINITY, INFINITY} : x));
    for (int32_t row = rows.first; row <= rows.last; row++) {
        const double top = row * y.high;
        if (shown->repeats_x)
            columns = sconce_steps_meeting(
                x, x.high, sconce_window_across(&seen, (axis_range){top, top + y.high}));
        for (int32_t column = columns.first; column <= columns.last; column++) {
            quad.origin = narrowed((point){-column * x.high, -top});
            if (!put_quad(state->out, quad))
                return;
        }
    }
}

sconce_vec2 sconce_layer_position(const layer *drawn, const sconce_frame *frame, float time) {
    const view eye = view_of(&frame->camera);
    const point own = widened(vec2_of(sconce_track_at(&drawn->position, time)));
    const point centre = to_world(&eye, (point){frame->width / 2.0, frame->height / 2.0});
    return narrowed((point){own.x + drawn->drift.x * (centre.x - drawn->drift_origin.x),
                            own.y + drawn->drift.y * (centre.y - drawn->drift_origin.y)});
}

void sconce_emit_layer(const layer *drawn, const sconce_frame *frame, float time, sink *out) {
    emitter state = {drawn, frame, view_of(&frame->camera), time, sconce_quad_default(NULL), out};
    const tuple tint = sconce_track_at(&drawn->tint, time);
    state.base.position = sconce_layer_position(drawn, frame, time);
    state.base.tint = color_of(tint);
    state.base.opacity = tint.at[3];
    switch (drawn->kind) {
    case LAYER_SPRITE:
        emit_sprite(&state, &drawn->sprite);
        break;
    case LAYER_GRID:
        emit_grid(&state, &drawn->grid);
        break;
    case LAYER_BACKDROP:
        emit_backdrop(&state, &drawn->backdrop);
        break;
    case LAYER_TILE_OBJECT:
        emit_tile_object(&state, &drawn->tile_object);
        break;
    case LAYER_LIGHT_OBJECT:
        put_light(&state, &drawn->light_object.source, 0, widened(state.base.position),
                  drawn->light_object.seed);
        break;
    case LAYER_OCCLUDER:
        break;
    }
}
