#include "scene/emit_occluders.h"

#include "platform/text.h"
#include "scene/emit.h"

#include <string.h>

typedef struct cell_caster {
    const grid *map;
    point origin;
    size_t name_size;
    occluder_sink *out;
} cell_caster;

/* Returns the room for its points, or NULL while counting. */
static sconce_vec2 *put_shape(const cell_caster *state, sconce_shape kind, size_t point_count,
                              sconce_faces faces) {
    occluder_sink *out = state->out;
    sconce_vec2 *points = out->occluders ? out->points + out->point_count : NULL;
    if (points)
        out->occluders[out->count] =
            (sconce_occluder){.shape = kind,
                              .points = points,
                              .point_count = point_count,
                              .faces = kind == SCONCE_SHAPE_LINE ? SCONCE_FACES_BOTH : faces,
                              .name = out->names + out->name_bytes};
    out->count++;
    out->point_count += point_count;
    return points;
}

/* Points are placed here, in binary64, so that neighbours round a shared corner alike. */
static bool emit_cell(void *context, int32_t column, int32_t row, uint32_t cell) {
    const cell_caster *state = context;
    const grid *map = state->map;
    tile held;
    if (!sconce_tile_of_cell(map->tiles, cell, &held) ||
        !(shape_count_of(map->casts, &held) || fills_its_place(map->casts, &held)))
        return true;
    const point size = map->cell_size, corner = {column * size.x, row * size.y};
    if (fills_its_place(map->casts, &held)) {
        const point corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
        sconce_vec2 *points = put_shape(state, SCONCE_SHAPE_POLYGON, 4, map->faces);
        for (size_t i = 0; points && i < 4; i++)
            points[i] = narrowed(sum(state->origin, sum(corner, corners[i])));
    }
    const area covered = sconce_tile_area_in_cell(&held, size);
    for (size_t n = 0; n < shape_count_of(map->casts, &held); n++) {
        const tile_shape *shape = &held.details->shapes[n];
        sconce_vec2 *points = put_shape(state, shape->kind, shape->point_count,
                                        shape->has_faces ? shape->faces : map->faces);
        for (size_t i = 0; points && i < shape->point_count; i++)
            points[i] = narrowed(sum(
                state->origin, sum(corner, sconce_tile_point(&held, covered, shape->points[i]))));
    }
    occluder_sink *out = state->out;
    if (out->names)
        sconce_print_line(out->names + out->name_bytes, state->name_size, "%s cell (%d, %d)",
                          map->name, column, row);
    out->name_bytes += state->name_size;
    return out->point_count <= SCONCE_MAX_OCCLUDER_POINTS;
}

void sconce_emit_occluders(const layer *drawn, const sconce_frame *frame, float time,
                           const corridor_list *corridors, occluder_sink *out) {
    if (drawn->kind == LAYER_GRID && drawn->grid.casts) {
        cell_caster state = {&drawn->grid, widened(sconce_layer_position(drawn, frame, time)),
                             strlen(drawn->grid.name) + sizeof " cell (-1048576, -1048576)", out};
        sconce_grid_visit_corridors(state.map, corridors, state.origin, emit_cell, &state);
    } else if (drawn->kind == LAYER_OCCLUDER) {
        if (out->occluders) {
            out->occluders[out->count] = drawn->occluder;
            out->occluders[out->count].position = sconce_layer_position(drawn, frame, time);
        }
        out->count++;
        out->point_count += drawn->occluder.point_count;
    }
}
