/* Tiles by number: what each shows, and where it lies in the box that it is given. */
#ifndef SCONCE_SCENE_TILESET_H
#define SCONCE_SCENE_TILESET_H

#include "core/light_place.h"

/* A cell is a tile's number, or 0, under Tiled's flags. */
#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_NUMBER 0x0fffffffU

typedef struct picture {
    const sconce_image *image;
    sconce_rect source;
    const sconce_image *normals; /* may be NULL */
} picture;

typedef struct animation_step {
    picture shown;
    double end; /* milliseconds into the cycle; infinite if the animation stops here */
} animation_step;

/* A light of a map, apart from its position. */
typedef struct map_light {
    sconce_light values;
    float flicker;
    bool turns; /* with its object, and with its tile's flips */
} map_light;

/* An occluder that a tile carries with it, in the tile's texels. */
typedef struct tile_shape {
    sconce_shape kind; /* a polygon or a line */
    sconce_vec2 *points;
    size_t point_count;
    sconce_faces faces;
    bool has_faces; /* or else they are its layer's */
} tile_shape;

/* What a tileset says about one of its tiles. */
typedef struct tile_details {
    uint32_t id;
    picture own; /* in a collection of images */
    const animation_step *steps;
    size_t step_count;
    const map_light *light;
    const tile_shape *shapes;
    size_t shape_count;
    sconce_vec2 shape_bounds[2];     /* opposite corners of a box that holds them */
    bool is_clear;                   /* it casts no shadow, on any layer */
    const struct field *description; /* valid only during the load */
    bool is_read; /* the fields beside id and description are read only once it is drawn */
} tile_details;

typedef struct tileset {
    const sconce_image *sheet;   /* NULL for a collection of images */
    const sconce_image *normals; /* of the sheet; may be NULL */
    int32_t tile_width, tile_height, margin, spacing;
    point offset;
    point object_anchor; /* where a tile object has its position, as shares of its size */
    bool fills_cell, keeps_aspect;
    const tile_details *details; /* in rising order of id */
    size_t detail_count;
} tileset;

typedef struct numbered_tileset {
    uint32_t first;     /* the number of its tile 0 */
    const tileset *set; /* NULL if none of its tiles is drawn */
} numbered_tileset;

/* The tilesets that cells refer to, in rising order of `first`. */
typedef struct tileset_list {
    const numbered_tileset *sets;
    size_t count;
} tileset_list;

typedef struct tile {
    const tileset *set;
    const tile_details *details; /* may be NULL */
    picture still;
    uint32_t flips;
} tile;

typedef struct area {
    point corner, size;
} area;

static inline point centre_of(area box) {
    return (point){box.corner.x + box.size.x / 2, box.corner.y + box.size.y / 2};
}

/* No part of a light is further than this from its position. */
static inline double light_reach(const sconce_light *light) {
    const point sides = stretch_of(light), offset = widened(light->offset);
    const own_axes matrix = matrix_of(light);
    /* A matrix lengthens nothing by more than the root of the sum of its squares. */
    const bool is_plain = !has_matrix(light);
    const double lengthening =
        is_plain ? 1 : sqrt(dot(matrix.x, matrix.x) + dot(matrix.y, matrix.y));
    const double corner = is_plain ? sqrt(dot(sides, sides)) : sqrt(2) * greater(sides.x, sides.y);
    return sqrt(dot(offset, offset)) +
           light->radius * lengthening * (light->image ? corner : greater(sides.x, sides.y));
}

int32_t sconce_sheet_columns(const tileset *set);
uint32_t sconce_sheet_tile_count(const tileset *set);

/* These two return NULL if there is no such tileset or no such details. */
const tile_details *sconce_tile_details(const tileset *set, uint32_t id);
const numbered_tileset *sconce_tileset_of_cell(const tileset_list *tiles, uint32_t cell);

/* These are false if there is no such tile. */
bool sconce_tile_by_id(const tileset *set, uint32_t id, tile *found);
bool sconce_tile_of_cell(const tileset_list *tiles, uint32_t cell, tile *found);

picture sconce_tile_picture(const tile *shown, float time);

/* What a tile covers when it is drawn into `box`. */
area sconce_tile_area(const tile *shown, area box);

/* Where a point of a tile's texels lies, once the tile is flipped and covers this. */
point sconce_tile_point(const tile *shown, area covered, sconce_vec2 texel);

/* A light as it is on a tile with these flips, turned by so many degrees. */
sconce_light sconce_turned_light(const map_light *source, uint32_t flips, float rotation);

/* What a tile covers in a cell of this size with its top left corner at (0, 0). */
area sconce_tile_area_in_cell(const tile *shown, point cell_size);

#endif
