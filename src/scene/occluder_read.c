#include "scene/occluder_read.h"

#include "scene/track_read.h"

#include <stdlib.h>

/* In the order of sconce_shape. */
static const char *const SHAPE_KEYS[] = {"rect", "polygon", "line"};

static bool read_rect(field at, sconce_occluder *occluder) {
    tuple box = {0};
    const bool read = sconce_read_tuple(at, SHAPE_AREA, &COORDINATE, &box);
    occluder->rect = (sconce_area){box.at[0], box.at[1], box.at[2], box.at[3]};
    return read;
}

static bool read_points(field list, sconce_occluder *occluder) {
    const bool is_line = occluder->shape == SCONCE_SHAPE_LINE;
    const size_t count = item_count(&list);
    if (count < (is_line ? 2U : 3U))
        return FAIL_EXPECTING(list, is_line ? "a list of two or more [x, y]"
                                            : "a list of three or more [x, y]");
    sconce_vec2 *points = scene_allocate(list.load, count, sizeof *points);
    occluder->points = points;
    occluder->point_count = count;
    for (size_t i = 0; points && i < count; i++) {
        tuple pair = {0};
        if (!sconce_read_tuple(item(&list, i), SHAPE_POINT, &COORDINATE, &pair))
            return false;
        points[i] = vec2_of(pair);
    }
    return points != NULL;
}

static bool read_shape(field object, sconce_occluder *occluder) {
    size_t given = 0;
    for (size_t i = 0; i < COUNT_OF(SHAPE_KEYS); i++) {
        if (member(&object, SHAPE_KEYS[i]).value) {
            occluder->shape = (sconce_shape)i;
            given++;
        }
    }
    if (given != 1)
        return FAIL_AT(object, SCONCE_ERROR_INPUT,
                       "expected one of \"rect\", \"polygon\" and \"line\", got %zu of them",
                       given);
    const field faces = member(&object, "faces");
    if (occluder->shape == SCONCE_SHAPE_LINE && faces.value)
        return FAIL_AT(faces, SCONCE_ERROR_INPUT, "a line has no inside, so it blocks both ways");
    return (occluder->shape == SCONCE_SHAPE_RECT ? read_rect : read_points)(
               member(&object, SHAPE_KEYS[occluder->shape]), occluder) &&
           sconce_read_faces(faces, &occluder->faces);
}

static bool read_occluder(field object, scene_occluder *occluder) {
    occluder->steady = sconce_occluder_default();
    return sconce_allow_keys(
               object, WORDS("name", "rect", "polygon", "line", "position", "rotation", "faces")) &&
           read_shape(object, &occluder->steady) &&
           sconce_keep_string(member(&object, "name"), &occluder->steady.name) &&
           sconce_read_track(member(&object, "position"), SHAPE_POINT, &COORDINATE,
                             &occluder->position) &&
           sconce_read_track(member(&object, "rotation"), SHAPE_ROTATION, &FINITE,
                             &occluder->rotation);
}

bool sconce_read_occluders(field list) {
    sconce_scene *scene = list.load->scene;
    scene_occluder *occluders = scene_allocate(list.load, item_count(&list), sizeof *occluders);
    if (!occluders || !sconce_expect_list(list))
        return false;
    scene->occluders = occluders;
    scene->occluder_count = item_count(&list);
    for (size_t i = 0; i < scene->occluder_count; i++)
        if (!read_occluder(item(&list, i), &occluders[i]))
            return false;
    return true;
}

static bool read_tile_ids(field list, const tileset *set, uint32_t *ids) {
    for (size_t i = 0; i < item_count(&list); i++) {
        const field at = item(&list, i);
        uint32_t cell = 0;
        if (!sconce_read_bits(at, &cell))
            return false;
        if (!(cell & CELL_NUMBER))
            return FAIL_EXPECTING(at, "a tile of 1 or more, since an empty cell cannot be solid");
        ids[i] = (cell & CELL_NUMBER) - 1;
        if (ids[i] >= sconce_sheet_tile_count(set) &&
            !sconce_warn(at, "the image has no such tile, so no cell can hold it"))
            return false;
    }
    return sconce_expect_list(list);
}

static int compare_ids(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

/* Gives each of these tiles one shape, which is all of it. */
static bool make_solid(loader *load, uint32_t *ids, size_t count, tileset *set) {
    struct {
        tile_shape shape;
        sconce_vec2 corners[4];
    } *whole = scene_allocate(load, 1, sizeof *whole);
    tile_details *details = scene_allocate(load, count, sizeof *details);
    if (!whole || !details)
        return false;
    whole->corners[1].x = whole->corners[2].x = (float)set->tile_width;
    whole->corners[2].y = whole->corners[3].y = (float)set->tile_height;
    whole->shape =
        (tile_shape){.kind = SCONCE_SHAPE_POLYGON, .points = whole->corners, .point_count = 4};
    set->details = details;
    qsort(ids, count, sizeof *ids, compare_ids);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || ids[i] != ids[i - 1])
            details[set->detail_count++] =
                (tile_details){.id = ids[i],
                               .shapes = &whole->shape,
                               .shape_count = 1,
                               .shape_bounds = {whole->corners[0], whole->corners[2]}};
    return true;
}

bool sconce_read_solid_tiles(field object, tileset *set, grid *map) {
    if (!object.value)
        return true;
    const field list = member(&object, "tiles");
    char name[32];
    sconce_print_line(name, sizeof name, "diffuse[%zu]", object.parent->index);
    map->casts = CASTS_SHAPES;
    map->name = scene_copy(object.load, name);
    uint32_t *ids = scratch_allocate(object.load, item_count(&list), sizeof *ids);
    return map->name && ids && sconce_allow_keys(object, WORDS("tiles", "faces")) &&
           sconce_require_keys(object, WORDS("tiles")) && read_tile_ids(list, set, ids) &&
           sconce_read_faces(member(&object, "faces"), &map->faces) &&
           make_solid(object.load, ids, item_count(&list), set);
}
