#include "scene/tileset.h"

#include <math.h>
#include <stdlib.h>

static int32_t tiles_along(const tileset *set, int32_t sheet_side, int32_t tile_side) {
    return greater_int(0, (sheet_side - set->margin + set->spacing) / (tile_side + set->spacing));
}

int32_t sconce_sheet_columns(const tileset *set) {
    return tiles_along(set, set->sheet->width, set->tile_width);
}

uint32_t sconce_sheet_tile_count(const tileset *set) {
    return (uint32_t)(sconce_sheet_columns(set) *
                      tiles_along(set, set->sheet->height, set->tile_height));
}

static picture sheet_picture(const tileset *set, uint32_t id) {
    const int32_t columns = sconce_sheet_columns(set);
    if (columns == 0 || id >= sconce_sheet_tile_count(set))
        return (picture){0};
    const int32_t column = (int32_t)id % columns, row = (int32_t)id / columns;
    return (picture){set->sheet,
                     {set->margin + column * (set->tile_width + set->spacing),
                      set->margin + row * (set->tile_height + set->spacing), set->tile_width,
                      set->tile_height},
                     set->normals};
}

static int compare_id(const void *id, const void *details) {
    const uint32_t a = *(const uint32_t *)id, b = ((const tile_details *)details)->id;
    return (a > b) - (a < b);
}

const tile_details *sconce_tile_details(const tileset *set, uint32_t id) {
    return set->detail_count
               ? bsearch(&id, set->details, set->detail_count, sizeof *set->details, compare_id)
               : NULL;
}

bool sconce_tile_by_id(const tileset *set, uint32_t id, tile *found) {
    *found = (tile){.set = set, .details = sconce_tile_details(set, id)};
    if (found->details && found->details->own.image)
        found->still = found->details->own;
    else if (set->sheet)
        found->still = sheet_picture(set, id);
    return found->still.image != NULL;
}

const numbered_tileset *sconce_tileset_of_cell(const tileset_list *tiles, uint32_t cell) {
    const uint32_t number = cell & CELL_NUMBER;
    size_t low = 0, high = tiles->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (tiles->sets[middle].first <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &tiles->sets[low - 1] : NULL;
}

bool sconce_tile_of_cell(const tileset_list *tiles, uint32_t cell, tile *found) {
    const numbered_tileset *owner = sconce_tileset_of_cell(tiles, cell);
    if (!owner || !sconce_tile_by_id(owner->set, (cell & CELL_NUMBER) - owner->first, found))
        return false;
    found->flips = (cell & CELL_FLIP_X ? SCONCE_FLIP_X : 0U) |
                   (cell & CELL_FLIP_Y ? SCONCE_FLIP_Y : 0U) |
                   (cell & CELL_FLIP_DIAGONAL ? SCONCE_FLIP_DIAGONAL : 0U);
    return true;
}

picture sconce_tile_picture(const tile *shown, float time) {
    if (!shown->details || !shown->details->step_count)
        return shown->still;
    const animation_step *low = shown->details->steps, *high = low + shown->details->step_count - 1;
    /* To the nearest millisecond, since 0.7 in binary32 is just short of 700 of them. */
    double now = fmod(floor(time * 1000.0 + 0.5), high->end);
    if (now < 0 && isfinite(high->end))
        now += high->end;
    while (low < high) {
        const animation_step *middle = low + (high - low) / 2;
        if (middle->end <= now)
            low = middle + 1;
        else
            high = middle;
    }
    return low->shown;
}

area sconce_tile_area(const tile *shown, area box) {
    const sconce_rect source = shown->still.source;
    point scale = {box.size.x / source.width, box.size.y / source.height}, size = box.size;
    if (shown->set->keeps_aspect) {
        scale.x = scale.y = lesser(scale.x, scale.y);
        size = (point){source.width * scale.x, source.height * scale.y};
    }
    point centre = centre_of(box);
    if (shown->flips & SCONCE_FLIP_DIAGONAL) { /* the box turns but keeps its bottom left corner */
        const double shift = (box.size.y - box.size.x) / 2;
        centre = (point){centre.x + shift, centre.y + shift};
        size = (point){size.y, size.x};
    }
    return (area){{centre.x + shown->set->offset.x * scale.x - size.x / 2,
                   centre.y + shown->set->offset.y * scale.y - size.y / 2},
                  size};
}

point sconce_tile_point(const tile *shown, area covered, sconce_vec2 texel) {
    const sconce_quad quad = {.source = shown->still.source, .flips = shown->flips};
    const point extent = quad_extent(&quad);
    point p = shown->flips & SCONCE_FLIP_DIAGONAL ? (point){texel.y, texel.x} : widened(texel);
    p.x = shown->flips & SCONCE_FLIP_X ? extent.x - p.x : p.x;
    p.y = shown->flips & SCONCE_FLIP_Y ? extent.y - p.y : p.y;
    return (point){covered.corner.x + p.x * covered.size.x / extent.x,
                   covered.corner.y + p.y * covered.size.y / extent.y};
}

sconce_light sconce_turned_light(const map_light *source, uint32_t flips, float rotation) {
    sconce_light light = source->values;
    double heading = light.rotation;
    heading = flips & SCONCE_FLIP_DIAGONAL ? 90 - heading : heading;
    heading = flips & SCONCE_FLIP_X ? 180 - heading : heading;
    heading = flips & SCONCE_FLIP_Y ? 0 - heading : heading;
    if (source->turns)
        light.rotation = (float)fmod(heading + rotation, 360);
    return light;
}

area sconce_tile_area_in_cell(const tile *shown, point cell_size) {
    const sconce_rect source = shown->still.source;
    const point size = shown->set->fills_cell ? cell_size : (point){source.width, source.height};
    return sconce_tile_area(shown, (area){{0, cell_size.y - size.y}, size});
}
