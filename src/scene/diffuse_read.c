#include "scene/diffuse_read.h"

#include "scene/document.h"
#include "scene/named_files.h"
#include "scene/occluder_read.h"
#include "scene/textures.h"
#include "scene/tiled/map.h"
#include "scene/track_read.h"

#include <inttypes.h>

static layer new_layer(field entry, layer_kind kind) {
    return (layer){.place = sconce_keep_place(entry), .tint = constant(1, 1, 1, 1), .kind = kind};
}

static bool read_sprite(field entry) {
    if (!sconce_allow_keys(entry, WORDS("type", "image", "source", "position", "origin", "scale",
                                        "rotation", "tint", "normals")) ||
        !sconce_require_keys(entry, WORDS("image")))
        return false;
    layer added = new_layer(entry, LAYER_SPRITE);
    sprite *shown = &added.sprite;
    *shown = (sprite){.image = sconce_read_texture(member(&entry, "image"), NO_COLOR_KEY),
                      .scale = constant(1, 1, 0, 0)};
    return added.place && shown->image &&
           sconce_read_normals(member(&entry, "normals"), shown->image, &shown->normals) &&
           sconce_read_source(member(&entry, "source"), shown->image, &shown->source) &&
           sconce_read_track(member(&entry, "position"), SHAPE_POINT, &COORDINATE,
                             &added.position) &&
           sconce_read_tuple(member(&entry, "origin"), SHAPE_PAIR, &FINITE, &shown->origin) &&
           sconce_read_track(member(&entry, "scale"), SHAPE_PAIR, &FINITE, &shown->scale) &&
           sconce_read_track(member(&entry, "rotation"), SHAPE_ROTATION, &FINITE,
                             &shown->rotation) &&
           sconce_read_track(member(&entry, "tint"), SHAPE_TINT, &UNIT, &added.tint) &&
           sconce_add_layer(entry.load, &added);
}

static bool read_sheet(field entry, tileset *set) {
    tuple size = {0};
    if (!sconce_read_tuple(member(&entry, "tile_size"), SHAPE_SIZE, &SIDE, &size))
        return false;
    set->tile_width = (int32_t)size.at[0];
    set->tile_height = (int32_t)size.at[1];
    set->sheet = sconce_read_texture(member(&entry, "image"), NO_COLOR_KEY);
    return set->sheet &&
           sconce_read_normals(member(&entry, "normals"), set->sheet, &set->normals) &&
           sconce_read_integer(member(&entry, "margin"), &TEXELS, &set->margin) &&
           sconce_read_integer(member(&entry, "spacing"), &TEXELS, &set->spacing);
}

static bool admit_cell(field at, uint32_t cell, grid *map) {
    const tileset *set = map->tiles->sets[0].set;
    tile held;
    if (!sconce_tile_of_cell(map->tiles, cell, &held))
        return FAIL_AT(at, SCONCE_ERROR_INPUT,
                       "expected a tile from 0 to %" PRIu32
                       ", as many as the %dx%d image holds, got %" PRIu32,
                       sconce_sheet_tile_count(set), set->sheet->width, set->sheet->height,
                       cell & CELL_NUMBER);
    if (cell & CELL_FLIP_DIAGONAL && set->tile_width != set->tile_height)
        return FAIL_AT(at, SCONCE_ERROR_INPUT, "the diagonal flag needs square tiles, got %dx%d",
                       set->tile_width, set->tile_height);
    sconce_grid_admit(map, &held);
    return true;
}

static bool read_row(field row, grid *map, cell_run *run) {
    uint32_t *cells = scene_allocate(row.load, item_count(&row), sizeof *cells);
    if (!cells || !sconce_expect_list(row))
        return false;
    *run = (cell_run){cells, 0, (int32_t)row.index, (int32_t)item_count(&row)};
    for (size_t i = 0; i < item_count(&row); i++) {
        const field at = item(&row, i);
        if (!sconce_read_bits(at, &cells[i]) ||
            (cells[i] & CELL_NUMBER && !admit_cell(at, cells[i], map)))
            return false;
    }
    return true;
}

static bool read_rows(field rows, grid *map) {
    cell_run *runs = scene_allocate(rows.load, item_count(&rows), sizeof *runs);
    if (!runs || !sconce_expect_list(rows))
        return false;
    map->runs = runs;
    map->run_count = item_count(&rows);
    for (size_t i = 0; i < map->run_count; i++)
        if (!read_row(item(&rows, i), map, &runs[i]))
            return false;
    return true;
}

static bool read_tilemap(field entry) {
    if (!sconce_allow_keys(entry, WORDS("type", "image", "tile_size", "rows", "margin", "spacing",
                                        "position", "tint", "normals", "occluder")) ||
        !sconce_require_keys(entry, WORDS("image", "tile_size", "rows")))
        return false;
    layer added = new_layer(entry, LAYER_GRID);
    struct {
        tileset set;
        numbered_tileset numbered;
        tileset_list all;
    } *tiles = scene_allocate(entry.load, 1, sizeof *tiles);
    if (!added.place || !tiles || !read_sheet(entry, &tiles->set))
        return false;
    tiles->numbered = (numbered_tileset){1, &tiles->set};
    tiles->all = (tileset_list){&tiles->numbered, 1};
    added.grid =
        sconce_grid_empty(&tiles->all, (point){tiles->set.tile_width, tiles->set.tile_height});
    return sconce_read_solid_tiles(member(&entry, "occluder"), &tiles->set, &added.grid) &&
           read_rows(member(&entry, "rows"), &added.grid) &&
           sconce_read_tuple(member(&entry, "position"), SHAPE_POINT, &COORDINATE,
                             &added.position.value) &&
           sconce_read_tuple(member(&entry, "tint"), SHAPE_TINT, &UNIT, &added.tint.value) &&
           sconce_add_layer(entry.load, &added);
}

static bool read_tiled(field entry) {
    tuple position = {0};
    const char *path = NULL;
    field map;
    if (!sconce_allow_keys(entry, WORDS("type", "map", "position")) ||
        !sconce_require_keys(entry, WORDS("map")) ||
        !sconce_read_tuple(member(&entry, "position"), SHAPE_POINT, &COORDINATE, &position) ||
        !sconce_read_path(member(&entry, "map"), &path))
        return false;
    return (sconce_read_document(entry.load, path, &map) &&
            sconce_place_map(map, widened(vec2_of(position)))) ||
           FAIL_HERE(member(&entry, "map"));
}

bool sconce_read_diffuse(field list) {
    static bool (*const readers[])(field) = {read_tilemap, read_sprite, read_tiled};
    for (size_t i = 0; i < item_count(&list); i++) {
        const field entry = item(&list, i);
        int32_t type = 0;
        if (!sconce_require_keys(entry, WORDS("type")) ||
            !sconce_read_choice(member(&entry, "type"), WORDS("tilemap", "sprite", "tiled"),
                                &type) ||
            !readers[type](entry))
            return false;
    }
    return sconce_expect_list(list);
}
