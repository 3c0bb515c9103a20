#include "scene/tiled/map.h"

#include "core/image.h"
#include "scene/document.h"
#include "scene/named_files.h"
#include "scene/textures.h"
#include "scene/tiled/object_layer.h"
#include "scene/tiled/properties.h"
#include "scene/tiled/tile_layer.h"

#include <string.h>

enum { TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP_LAYER };

static bool check_orientation(field at) {
    const char *orientation = "orthogonal";
    return sconce_read_string(at, &orientation) &&
           (strcmp(orientation, "orthogonal") == 0 ||
            FAIL_AT(at, SCONCE_ERROR_UNSUPPORTED,
                    "%.80s maps are not supported; only orthogonal ones are", orientation));
}

static bool read_grid_settings(field top, map_reader *map) {
    int32_t width = 0, height = 0, order = 0;
    if (!sconce_expect_document(top, DOCUMENT_MAP) ||
        !check_orientation(member(&top, "orientation")) ||
        !sconce_require_keys(top, WORDS("tilewidth", "tileheight")) ||
        !sconce_read_integer(member(&top, "tilewidth"), &SIDE, &width) ||
        !sconce_read_integer(member(&top, "tileheight"), &SIDE, &height) ||
        !sconce_read_flag(member(&top, "infinite"), &map->infinite) ||
        !sconce_read_choice(member(&top, "renderorder"),
                            WORDS("right-down", "left-down", "right-up", "left-up"), &order))
        return false;
    map->cell_size = (point){width, height};
    map->leftwards = order % 2;
    map->upwards = order / 2;
    return true;
}

static bool read_image_layer(map_reader *map, field source, style look) {
    if (!look.visible)
        return sconce_list_unread_file(member(&source, "image"));
    const char *path = "";
    int32_t color_key = NO_COLOR_KEY;
    point old_offset = {0, 0}; /* before Tiled 0.15 */
    layer added = {.kind = LAYER_BACKDROP};
    if (!sconce_read_string(member(&source, "image"), &path) ||
        !sconce_read_color_key(&source, &color_key) ||
        !sconce_read_xy(&source, "x", "y", &old_offset) ||
        !sconce_read_flag(member(&source, "repeatx"), &added.backdrop.repeats_x) ||
        !sconce_read_flag(member(&source, "repeaty"), &added.backdrop.repeats_y))
        return false;
    if (!path[0])
        return true;
    if (!member(&source, "offsetx").value)
        look.offset = sum(look.offset, old_offset);
    added.backdrop.image = sconce_read_texture(member(&source, "image"), color_key);
    return added.backdrop.image &&
           sconce_read_normals_property(&source, added.backdrop.image, &added.backdrop.normals) &&
           sconce_add_styled(map, source, &look, added);
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting limit bounds it. */
static bool read_layers(map_reader *map, field list, const style *around) {
    for (size_t i = 0; i < item_count(&list); i++) {
        field source = item(&list, i);
        style look = *around;
        int32_t type = TILE_LAYER;
        if (!sconce_read_string(member(&source, "name"), &source.layer_name) ||
            !sconce_require_keys(source, WORDS("type")) ||
            !sconce_read_choice(member(&source, "type"),
                                WORDS("tilelayer", "objectgroup", "imagelayer", "group"), &type) ||
            !sconce_read_style(source, &look))
            return false;
        bool read = true;
        if (type == GROUP_LAYER)
            read = read_layers(map, member(&source, "layers"), &look);
        else if (type == TILE_LAYER)
            read = sconce_read_tile_layer(map, source, &look);
        else if (type == OBJECT_LAYER)
            read = sconce_read_object_layer(map, source, &look);
        else
            read = read_image_layer(map, source, look);
        if (!read)
            return false;
    }
    return sconce_expect_list(list);
}

static bool read_contents(field top, map_reader *map, point position) {
    bool *opts_in = &top.load->map_opts_in;
    *opts_in = false;
    if (!sconce_index_properties(&top) || !sconce_warn_of_near_miss(&top, OPT_IN_PROPERTY) ||
        !sconce_read_flag_property(&top, OPT_IN_PROPERTY, opts_in))
        return false;
    const style plain = {.offset = position,
                         .parallax = {1, 1},
                         .tint = {1, 1, 1, 1},
                         .shadows.casts = *opts_in ? CASTS_SHAPES : CASTS_NOTHING,
                         .visible = true};
    return sconce_read_map_tilesets(member(&top, "tilesets"), &map->tilesets) &&
           read_layers(map, member(&top, "layers"), &plain);
}

bool sconce_place_map(field top, point position) {
    map_reader map = {.has_parallax = true};
    if (!read_grid_settings(top, &map) ||
        !sconce_read_xy(&top, "parallaxoriginx", "parallaxoriginy", &map.parallax_origin))
        return false;
    map.parallax_origin = sum(map.parallax_origin, position);
    return read_contents(top, &map, position);
}

/* The view is an infinite map's chunks, or else the map's size. */
static bool frame_the_map(field top, const map_reader *map) {
    pixel_box cells = map->used_cells;
    if (box_is_empty(cells)) {
        cells = (pixel_box){0};
        if (!sconce_require_keys(top, WORDS("width", "height")) ||
            !sconce_read_integer(member(&top, "width"), &CELL_COUNT, &cells.right) ||
            !sconce_read_integer(member(&top, "height"), &CELL_COUNT, &cells.bottom))
            return false;
    }
    const int64_t width = (cells.right - cells.left) * (int64_t)map->cell_size.x;
    const int64_t height = (cells.bottom - cells.top) * (int64_t)map->cell_size.y;
    sconce_error problem;
    if (!sconce_size_check(width, height, &problem))
        return FAIL_AT(top, problem.code, "%s%s", problem.message,
                       problem.code == SCONCE_ERROR_LIMIT
                           ? "; to draw a part, name the map in a scene's \"tiled\" entry"
                           : "");
    sconce_scene *scene = top.load->scene;
    scene->settings.width = (int32_t)width;
    scene->settings.height = (int32_t)height;
    scene->camera_position = constant((float)(cells.left * map->cell_size.x),
                                      (float)(cells.top * map->cell_size.y), 0, 0);
    return true;
}

static bool read_lighting(field top, const map_reader *map) {
    sconce_scene *scene = top.load->scene;
    sconce_color ambient = map->has_lights ? (sconce_color){0, 0, 0} : (sconce_color){1, 1, 1};
    tuple background = {0};
    if (!sconce_warn_of_near_miss(&top, "ambient") ||
        !sconce_read_color_property(&top, "ambient", &ambient) ||
        !sconce_read_tiled_color(member(&top, "backgroundcolor"), &background))
        return false;
    scene->ambient = constant(ambient.r, ambient.g, ambient.b, 0);
    for (size_t i = 0; i < 3; i++) /* over black */
        background.at[i] *= background.at[3];
    scene->settings.background = color_of(background);
    return sconce_read_number_property(&top, "scale", &POSITIVE,
                                       &scene->settings.light_buffer.scale);
}

bool sconce_read_map_as_scene(field top) {
    map_reader map = {0};
    /* A map that is too large to draw whole is refused before its cells are decoded, if possible.
     */
    return read_grid_settings(top, &map) && (map.infinite || frame_the_map(top, &map)) &&
           read_contents(top, &map, (point){0, 0}) && (!map.infinite || frame_the_map(top, &map)) &&
           read_lighting(top, &map);
}
