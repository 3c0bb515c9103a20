/* The keys of a scene file. docs/scene.schema.json must say the same. */
#include "scene/scene_file.h"

#include "scene/document.h"
#include "scene/named_files.h"
#include "scene/textures.h"
#include "scene/tiled/map.h"
#include "scene/track_read.h"

#include <inttypes.h>

enum { NEWEST_VERSION = 1, MAX_FORMATS = 16, MAX_GOLDEN_TIMES = 1000 };

static bool read_version(field at) {
    static const bounds versions = {1, INT32_MAX, .expected = "a whole number of 1 or more"};
    int32_t version = NEWEST_VERSION;
    return sconce_read_integer(at, &versions, &version) &&
           (version <= NEWEST_VERSION ||
            FAIL_AT(at, SCONCE_ERROR_UNSUPPORTED,
                    "version %d needs a newer Sconce; this one (%s) reads version %d", version,
                    SCONCE_VERSION, NEWEST_VERSION));
}

static bool read_light_buffer(field object, sconce_light_buffer *buffer) {
    const char *formats[MAX_FORMATS + 1] = {0};
    for (int32_t i = 0; i < MAX_FORMATS; i++)
        formats[i] = sconce_format_name((sconce_format)i);
    int32_t format = (int32_t)buffer->format;
    if (!sconce_allow_keys(object, WORDS("format", "scale", "dither")) ||
        !sconce_read_choice(member(&object, "format"), formats, &format))
        return false;
    buffer->format = (sconce_format)format;
    return sconce_read_number(member(&object, "scale"), &POSITIVE, &buffer->scale) &&
           sconce_read_flag(member(&object, "dither"), &buffer->dither);
}

static bool read_camera(field object, sconce_scene *scene) {
    tuple offset = {0};
    if (!sconce_allow_keys(object, WORDS("position", "offset", "zoom", "rotation")) ||
        !sconce_read_tuple(member(&object, "offset"), SHAPE_PAIR, &COORDINATE, &offset))
        return false;
    scene->settings.camera.offset = vec2_of(offset);
    return sconce_read_track(member(&object, "position"), SHAPE_PAIR, &COORDINATE,
                             &scene->camera_position) &&
           sconce_read_track(member(&object, "zoom"), SHAPE_NUMBER, &POSITIVE,
                             &scene->camera_zoom) &&
           sconce_read_track(member(&object, "rotation"), SHAPE_NUMBER, &FINITE,
                             &scene->camera_rotation);
}

static bool read_golden_times(field list, sconce_scene *scene) {
    if (!sconce_expect_list(list))
        return false;
    if (item_count(&list) > MAX_GOLDEN_TIMES)
        return FAIL_AT(list, SCONCE_ERROR_LIMIT, "%zu times is past the golden time limit of %d",
                       item_count(&list), MAX_GOLDEN_TIMES);
    float *times = scene_allocate(list.load, item_count(&list), sizeof *times);
    if (!times)
        return false;
    scene->golden_times = times;
    scene->golden_time_count = item_count(&list);
    for (size_t i = 0; i < item_count(&list); i++) {
        if (!sconce_read_number(item(&list, i), &FINITE, &times[i]))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (times[earlier] == times[i])
                return FAIL_EXPECTING(item(&list, i), "a time that is not yet in the list");
    }
    return true;
}

static bool read_light_text(field at, const light_field *key, sconce_light *light) {
    const char *text = "";
    const char *kept = sconce_read_string(at, &text) ? scene_copy(at.load, text) : NULL;
    sconce_set_light_text(light, key, kept);
    return kept != NULL;
}

static bool read_light_numbers(field at, const light_field *key, shape form, scene_light *light) {
    track values = {0};
    if (!(key->may_be_track ? sconce_read_track(at, form, key->allowed, &values)
                            : sconce_read_tuple(at, form, key->allowed, &values.value)))
        return false;
    sconce_set_light_numbers(&light->steady, key, values.value.at);
    if (!values.motion)
        return true;
    light_track *moving = scene_allocate(at.load, 1, sizeof *moving);
    if (!moving)
        return false;
    *moving = (light_track){key, values, light->tracks};
    light->tracks = moving;
    return true;
}

static bool read_light_field(field at, const light_field *key, scene_light *light) {
    switch (key->type) {
    case FIELD_NUMBER:
        return read_light_numbers(at, key, SHAPE_NUMBER, light);
    case FIELD_PAIR:
        return read_light_numbers(at, key, SHAPE_PAIR, light);
    case FIELD_COLOR:
        return read_light_numbers(at, key, SHAPE_COLOR, light);
    case FIELD_TEXT:
        break;
    }
    return read_light_text(at, key, &light->steady);
}

static bool read_light(field object, scene_light *light) {
    const char *keys[LIGHT_FIELD_COUNT + 1] = {0}, *required[LIGHT_FIELD_COUNT + 1] = {0};
    for (size_t i = 0, required_count = 0; i < LIGHT_FIELD_COUNT; i++) {
        keys[i] = LIGHT_FIELDS[i].name;
        if (LIGHT_FIELDS[i].required)
            required[required_count++] = keys[i];
    }
    if (!sconce_allow_keys(object, keys) || !sconce_require_keys(object, required))
        return false;
    light->steady = sconce_light_default();
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++) {
        const field at = member(&object, keys[i]);
        if (at.value && !read_light_field(at, &LIGHT_FIELDS[i], light))
            return false;
    }
    return true;
}

static bool read_lights(field list, sconce_scene *scene) {
    scene_light *lights = scene_allocate(list.load, item_count(&list), sizeof *lights);
    if (!lights || !sconce_expect_list(list))
        return false;
    scene->lights = lights;
    scene->light_count = item_count(&list);
    for (size_t i = 0; i < scene->light_count; i++)
        if (!read_light(item(&list, i), &lights[i]))
            return false;
    return true;
}

static bool read_source(field at, const sconce_image *image, track *source) {
    *source = constant(0, 0, (float)image->width, (float)image->height);
    if (!sconce_read_track(at, SHAPE_SOURCE, &TEXELS, source) ||
        !sconce_check_source(at, (picture){image, rect_of(source->value)}))
        return false;
    const field keys = member(&at, "keys");
    for (size_t i = 0; source->motion && i < source->motion->key_count; i++)
        if (!sconce_check_source(item(&keys, i),
                                 (picture){image, rect_of(source->motion->keys[i].value)}))
            return false;
    return true;
}

static layer new_layer(field entry, layer_kind kind) {
    return (layer){.place = sconce_keep_place(entry), .tint = constant(1, 1, 1, 1), .kind = kind};
}

static bool read_sprite(field entry) {
    if (!sconce_allow_keys(entry, WORDS("type", "image", "source", "position", "origin", "scale",
                                        "rotation", "tint")) ||
        !sconce_require_keys(entry, WORDS("image")))
        return false;
    layer added = new_layer(entry, LAYER_SPRITE);
    sprite *shown = &added.sprite;
    *shown = (sprite){.image = sconce_read_texture(member(&entry, "image"), NO_COLOR_KEY),
                      .scale = constant(1, 1, 0, 0)};
    return added.place && shown->image &&
           read_source(member(&entry, "source"), shown->image, &shown->source) &&
           sconce_read_track(member(&entry, "position"), SHAPE_PAIR, &COORDINATE,
                             &added.position) &&
           sconce_read_tuple(member(&entry, "origin"), SHAPE_PAIR, &FINITE, &shown->origin) &&
           sconce_read_track(member(&entry, "scale"), SHAPE_PAIR, &FINITE, &shown->scale) &&
           sconce_read_track(member(&entry, "rotation"), SHAPE_NUMBER, &FINITE, &shown->rotation) &&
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
    return set->sheet && sconce_read_integer(member(&entry, "margin"), &TEXELS, &set->margin) &&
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
                                        "position", "tint")) ||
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
    return read_rows(member(&entry, "rows"), &added.grid) &&
           sconce_read_tuple(member(&entry, "position"), SHAPE_PAIR, &COORDINATE,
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
        !sconce_read_tuple(member(&entry, "position"), SHAPE_PAIR, &COORDINATE, &position) ||
        !sconce_read_path(member(&entry, "map"), &path))
        return false;
    return (sconce_read_document(entry.load, path, &map) &&
            sconce_place_map(map, widened(vec2_of(position)))) ||
           FAIL_HERE(member(&entry, "map"));
}

static bool read_diffuse(field list) {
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

bool sconce_read_scene_file(field top) {
    sconce_scene *scene = top.load->scene;
    tuple size = {0}, background = {0};
    /* The version comes first, since a newer file may have keys that are unknown here. */
    if (!read_version(member(&top, "version")) ||
        !sconce_allow_keys(top, WORDS("version", "size", "background", "ambient", "light_buffer",
                                      "camera", "diffuse", "lights", "golden_times", "$schema")) ||
        !sconce_require_keys(top, WORDS("size")) ||
        !sconce_read_tuple(member(&top, "size"), SHAPE_SIZE, &SIDE, &size) ||
        !sconce_read_tuple(member(&top, "background"), SHAPE_COLOR, &UNIT, &background))
        return false;
    scene->settings.width = (int32_t)size.at[0];
    scene->settings.height = (int32_t)size.at[1];
    scene->settings.background = color_of(background);
    return sconce_read_track(member(&top, "ambient"), SHAPE_COLOR, &NOT_NEGATIVE,
                             &scene->ambient) &&
           read_light_buffer(member(&top, "light_buffer"), &scene->settings.light_buffer) &&
           read_camera(member(&top, "camera"), scene) &&
           read_golden_times(member(&top, "golden_times"), scene) &&
           read_lights(member(&top, "lights"), scene) && read_diffuse(member(&top, "diffuse"));
}
