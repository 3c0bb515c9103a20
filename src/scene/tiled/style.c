#include "scene/tiled/style.h"

#include "scene/tiled/properties.h"

#include <string.h>

bool sconce_read_xy(const field *object, const char *x, const char *y, point *value) {
    sconce_vec2 read = narrowed(*value);
    if (!sconce_read_number(member(object, x), &COORDINATE, &read.x) ||
        !sconce_read_number(member(object, y), &COORDINATE, &read.y))
        return false;
    *value = widened(read);
    return true;
}

bool sconce_add_styled(map_reader *map, field source, const style *look, layer added) {
    if (look->blend_mode && added.kind != LAYER_LIGHT_OBJECT && added.kind != LAYER_OCCLUDER)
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

bool sconce_read_style(field source, style *look) {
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
    look->blend_mode = strcmp(blend_mode, "normal") != 0 ? blend_mode : NULL;
    return sconce_list_property_files(&source) &&
           (!look->visible ||
            sconce_read_shadow_style(&source, sconce_class_of(&source), &look->shadows));
}
