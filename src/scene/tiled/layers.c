/* The tree of layers: groups, what they hand down, and image layers. */
#include "scene/tiled/layers.h"

#include "scene/textures.h"
#include "scene/tiled/objects.h"
#include "scene/tiled/properties.h"
#include "scene/tiled/tile_layer.h"

#include <string.h>

enum { TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP_LAYER };

bool sconce_read_xy(const field *object, const char *x, const char *y, point *value) {
    sconce_vec2 read = narrowed(*value);
    if (!sconce_read_number(member(object, x), &COORDINATE, &read.x) ||
        !sconce_read_number(member(object, y), &COORDINATE, &read.y))
        return false;
    *value = widened(read);
    return true;
}

bool sconce_add_styled(map_reader *map, field source, const style *look, layer added) {
    if (look->blend_mode && added.kind != LAYER_LIGHT_OBJECT)
        return FAIL_AT(source, SCONCE_ERROR_UNSUPPORTED,
                       "the blend mode \"%.80s\" is not supported; only \"normal\" is",
                       look->blend_mode);
    added.place = sconce_keep_place(source);
    added.position = constant((float)look->offset.x, (float)look->offset.y, 0, 0);
    added.tint = constant((float)look->tint[0], (float)look->tint[1], (float)look->tint[2],
                          (float)look->tint[3]);
    if (map->has_parallax) {
        added.drift = (point){1 - look->parallax.x, 1 - look->parallax.y};
        added.drift_origin = map->parallax_origin;
    }
    return added.place && sconce_add_layer(source.load, &added);
}

static bool read_style(field source, style *look) {
    point offset = {0, 0}, parallax = {1, 1};
    tuple tint = {{1, 1, 1, 1}};
    float opacity = 1;
    bool visible = true;
    const char *blend_mode = "normal";
    if (!sconce_read_xy(&source, "offsetx", "offsety", &offset) ||
        !sconce_read_xy(&source, "parallaxx", "parallaxy", &parallax) ||
        !sconce_read_tiled_color(member(&source, "tintcolor"), &tint) ||
        !sconce_read_number(member(&source, "opacity"), &UNIT, &opacity) ||
        !sconce_read_flag(member(&source, "visible"), &visible) ||
        !sconce_read_string(member(&source, "mode"), &blend_mode))
        return false;
    look->offset = sum(look->offset, offset);
    look->parallax = (point){clamp(look->parallax.x * parallax.x, -FLT_MAX, FLT_MAX),
                             clamp(look->parallax.y * parallax.y, -FLT_MAX, FLT_MAX)};
    for (size_t i = 0; i < 4; i++)
        look->tint[i] *= tint.at[i];
    look->tint[3] *= opacity;
    look->visible &= visible;
    if (strcmp(blend_mode, "normal") != 0)
        look->blend_mode = blend_mode;
    return true;
}

static bool read_image_layer(map_reader *map, field source, style look) {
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
    return added.backdrop.image && sconce_add_styled(map, source, &look, added);
}

static bool list_files_of_hidden_layer(field source) {
    const field objects = member(&source, "objects");
    for (size_t i = 0; i < item_count(&objects); i++) {
        const field object = item(&objects, i);
        if (!sconce_list_unread_file(member(&object, "template")))
            return false;
    }
    return sconce_list_unread_file(member(&source, "image"));
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting limit bounds it. */
bool sconce_read_layers(map_reader *map, field list, const style *around) {
    for (size_t i = 0; i < item_count(&list); i++) {
        field source = item(&list, i);
        style look = *around;
        int32_t type = TILE_LAYER;
        if (!sconce_read_string(member(&source, "name"), &source.layer_name) ||
            !sconce_require_keys(source, WORDS("type")) ||
            !sconce_read_choice(member(&source, "type"),
                                WORDS("tilelayer", "objectgroup", "imagelayer", "group"), &type) ||
            !read_style(source, &look))
            return false;
        bool read = true;
        if (type == GROUP_LAYER)
            read = sconce_read_layers(map, member(&source, "layers"), &look);
        else if (type == TILE_LAYER)
            read = sconce_read_tile_layer(map, source, &look);
        else if (look.visible)
            read = type == OBJECT_LAYER ? sconce_read_object_layer(map, source, &look)
                                        : read_image_layer(map, source, look);
        else
            read = list_files_of_hidden_layer(source);
        if (!read)
            return false;
    }
    return sconce_expect_list(list);
}
