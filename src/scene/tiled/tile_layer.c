/* A tile layer: one block of cells, or an infinite map's chunks. */
#include "scene/tiled/tile_layer.h"

#include "scene/tiled/cells.h"

#include <stdlib.h>
#include <string.h>

/* A row's own record costs about as much memory as this many cells. */
enum { LEAST_ROW_CELLS = 8 };

/* Tiled sizes an infinite map by chunks of this many cells, whatever size the file's are. */
enum { CHUNK_SIDE = 16 };

/* A layer has few different tiles, so remembering recent ones saves nearly every look-up. */
enum { REMEMBERED_CELLS = 1021 };

/* A layer's name that is longer than this is left out of its occluders' names, since cutting it
 * could split a character. */
enum { LONGEST_LAYER_NAME = 80 };

typedef struct grid_builder {
    const tile_supply *tilesets; /* NULL for a hidden layer */
    grid cells;
    cell_run *runs;
    uint32_t admitted[REMEMBERED_CELLS];
} grid_builder;

static size_t block_count(const field *chunks) {
    return chunks->value ? item_count(chunks) : 1;
}

static field block_at(const field *chunks, size_t index) {
    return chunks->value ? item(chunks, index) : *chunks->parent;
}

static bool read_extent(field block, sconce_rect *extent) {
    static const bounds indices = {-SCONCE_MAX_COORDINATE, SCONCE_MAX_COORDINATE,
                                   .expected = "a whole number", .limit = "coordinate"};
    *extent = (sconce_rect){0};
    return sconce_require_keys(block, WORDS("width", "height")) &&
           sconce_read_integer(member(&block, "x"), &indices, &extent->x) &&
           sconce_read_integer(member(&block, "y"), &indices, &extent->y) &&
           sconce_read_integer(member(&block, "width"), &CELL_COUNT, &extent->width) &&
           sconce_read_integer(member(&block, "height"), &CELL_COUNT, &extent->height);
}

static bool measure_blocks(const field *chunks, size_t *row_count) {
    for (size_t i = 0; i < block_count(chunks); i++) {
        sconce_rect extent;
        if (!read_extent(block_at(chunks, i), &extent))
            return false;
        *row_count += (size_t)extent.height;
        const uint64_t cells =
            (uint64_t)greater_int(extent.width, LEAST_ROW_CELLS) * (uint64_t)extent.height;
        if (!sconce_spend(chunks->load, RESOURCE_CELLS, cells))
            return FAIL_HERE(*chunks->parent);
    }
    return true;
}

static void mark_used(pixel_box *used, int32_t column, int32_t row) {
    const int32_t left = column & -CHUNK_SIDE, top = row & -CHUNK_SIDE;
    const pixel_box chunk = {left, top, left + CHUNK_SIDE, top + CHUNK_SIDE};
    const pixel_box old = box_is_empty(*used) ? chunk : *used;
    *used = (pixel_box){lesser_int(old.left, chunk.left), lesser_int(old.top, chunk.top),
                        greater_int(old.right, chunk.right), greater_int(old.bottom, chunk.bottom)};
}

static void mark_used_chunks(pixel_box *used, const grid *cells) {
    for (const cell_run *run = cells->runs; run < cells->runs + cells->run_count; run++)
        for (int32_t i = 0; i < run->length; i++)
            if (run->cells[i] & CELL_NUMBER)
                mark_used(used, run->column + i, run->row);
}

static bool admit_run(field block, const cell_run *run, grid_builder *built) {
    for (int32_t i = 0; i < run->length; i++) {
        const uint32_t cell = run->cells[i];
        uint32_t *admitted = &built->admitted[cell % REMEMBERED_CELLS];
        if (cell == *admitted || !(cell & CELL_NUMBER))
            continue;
        tile held;
        if (!sconce_use_tile(built->tilesets, cell, &held))
            return false;
        if (!held.still.image) {
            sconce_refuse_cell(built->tilesets, cell, block.load->error);
            sconce_error_prefix(block.load->error, "cell (%d, %d): ", run->column + i, run->row);
            return FAIL_HERE(block);
        }
        sconce_grid_admit(&built->cells, &held);
        *admitted = cell;
    }
    return true;
}

static bool read_block(const field *source, field block, grid_builder *built) {
    sconce_rect extent;
    if (!read_extent(block, &extent))
        return false;
    const size_t width = (size_t)extent.width;
    uint32_t *decoded = scene_allocate(block.load, width * (size_t)extent.height, sizeof *decoded);
    if (!decoded ||
        !sconce_decode_cells(source, member(&block, "data"), extent.width, extent.height, decoded))
        return false;
    for (int32_t j = 0; j < extent.height; j++) {
        cell_run *run = &built->runs[built->cells.run_count++];
        *run = (cell_run){decoded + (size_t)j * width, extent.x, extent.y + j, extent.width};
        if (built->tilesets && !admit_run(block, run, built))
            return false;
    }
    return true;
}

static int compare_runs(const void *first, const void *second) {
    const cell_run *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static bool order_chunks(field chunks, cell_run *runs, size_t count) {
    qsort(runs, count, sizeof *runs, compare_runs);
    for (size_t i = 1; i < count; i++)
        if (runs[i].row == runs[i - 1].row &&
            runs[i].column < runs[i - 1].column + runs[i - 1].length)
            return FAIL_AT(chunks, SCONCE_ERROR_INPUT, "two of them overlap at cell (%d, %d)",
                           runs[i].column, runs[i].row);
    return true;
}

/* How TMX writes an infinite map's layer that has no chunks. */
static bool is_blank(field data) {
    const char *text = json_string_value(data.value);
    return !data.value || (text && !text[strspn(text, " \t\n")]);
}

static bool name_grid(const field *source, grid *cells) {
    const char *own = source->layer_name ? source->layer_name : "";
    char name[LONGEST_LAYER_NAME + 32];
    if (own[0] && strnlen(own, LONGEST_LAYER_NAME) < LONGEST_LAYER_NAME)
        sconce_print_line(name, sizeof name, "%s", own);
    else
        sconce_print_line(name, sizeof name, "layers[%zu]", source->index);
    cells->name = scene_copy(source->load, name);
    return cells->name != NULL;
}

bool sconce_read_tile_layer(map_reader *map, field source, const style *look) {
    const field chunks = member(&source, "chunks");
    if (map->infinite ? !chunks.value && is_blank(member(&source, "data")) : !look->visible)
        return true;
    size_t row_count = 0;
    if (!sconce_expect_list(chunks) || !measure_blocks(&chunks, &row_count))
        return false;
    grid_builder built = {.tilesets = look->visible ? &map->tilesets : NULL,
                          .cells = sconce_grid_empty(map->tilesets.tiles, map->cell_size),
                          .runs = scene_allocate(source.load, row_count, sizeof(cell_run))};
    if (!built.runs)
        return false;
    built.cells.runs = built.runs;
    built.cells.leftwards = map->leftwards;
    built.cells.upwards = map->upwards;
    built.cells.casts = look->shadows.casts;
    built.cells.faces = look->shadows.faces;
    if (built.cells.casts && !name_grid(&source, &built.cells))
        return false;
    for (size_t i = 0; i < block_count(&chunks); i++)
        if (!read_block(&source, block_at(&chunks, i), &built))
            return false;
    if (chunks.value && !order_chunks(chunks, built.runs, row_count))
        return false;
    if (map->infinite)
        mark_used_chunks(&map->used_cells, &built.cells);
    if (!reaches_anywhere(built.cells.tile_reach))
        return true;
    map->has_lights |= reaches_anywhere(built.cells.light_reach);
    return sconce_add_styled(map, source, look, (layer){.kind = LAYER_GRID, .grid = built.cells});
}
