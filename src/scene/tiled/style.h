/* What the readers of a map's layers share. */
#ifndef SCONCE_SCENE_TILED_STYLE_H
#define SCONCE_SCENE_TILED_STYLE_H

#include "scene/tiled/outline.h"
#include "scene/tiled/tilesets.h"

static const bounds CELL_COUNT = {0, SCONCE_MAX_COORDINATE,
                                  .expected = "a whole number of 0 or more", .limit = "coordinate"};

typedef struct map_reader {
    tile_supply tilesets;
    point cell_size;
    bool infinite, leftwards, upwards;
    bool has_parallax;
    point parallax_origin; /* in the world */
    pixel_box used_cells;  /* of an infinite map, over all layers so far */
    bool has_lights;
    uint32_t lights_without_id; /* how many rectangles with no id have been read as lights */
} map_reader;

/* A layer's own settings, combined with those of the groups around it. */
typedef struct style {
    point offset, parallax;
    double tint[4];
    const char *blend_mode; /* the layer's own; NULL if normal */
    shadow_style shadows;
    bool visible;
} style;

/* Combines a layer's settings with those that `look` has from the groups around it. */
bool sconce_read_style(field source, style *look);

/* Gives `added` its place, position, tint and parallax, and adds it to the scene. */
bool sconce_add_styled(map_reader *map, field source, const style *look, layer added);

/* Two keys of an object as one point. Each that is absent leaves its part alone. */
bool sconce_read_xy(const field *object, const char *x, const char *y, point *value);

#endif
