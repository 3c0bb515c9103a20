/* A map's tilesets. Each, and each of its tiles, is read when a layer or an object first draws it,
 * so that what is not drawn cannot be wrong. */
#ifndef SCONCE_SCENE_TILED_TILESETS_H
#define SCONCE_SCENE_TILED_TILESETS_H

#include "scene/field.h"

typedef struct tile_supply {
    const tileset_list *tiles;     /* in the scene's memory */
    numbered_tileset *sets;        /* the list's own, to fill in */
    struct tileset_entry *entries; /* in the same order */
    const char *owner;             /* "map" or "template" */
} tile_supply;

bool sconce_read_map_tilesets(field list, tile_supply *supply);

/* A template has at most one tileset, where a map has a list. */
bool sconce_read_template_tileset(field entry, tile_supply *supply);

/* Reads all that a cell's tile needs. If there is no such tile this succeeds, and leaves `found`
 * without an image. */
bool sconce_use_tile(const tile_supply *supply, uint32_t cell, tile *found);

/* Sets the error for such a cell. The caller puts the place in front. */
void sconce_refuse_cell(const tile_supply *supply, uint32_t cell, sconce_error *error);

#endif
