#include "scene/tiled/tilesets.h"

#include "scene/document.h"
#include "scene/file_cache.h"
#include "scene/textures.h"
#include "scene/tiled/properties.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A longer one is left out of its lights' names, not cut in the middle of a character. */
enum { LONGEST_SET_NAME = 80 };

static bool read_placement(field object, tileset *set) {
    static const point anchors[] = {{0, 1},     {0, 0},   {0.5, 0}, {1, 0},   {0, 0.5},
                                    {0.5, 0.5}, {1, 0.5}, {0, 1},   {0.5, 1}, {1, 1}};
    const field offset = member(&object, "tileoffset");
    sconce_vec2 shift = {0, 0};
    int32_t alignment = 0, render_size = 0, fill_mode = 0;
    if (!sconce_expect_object(offset) ||
        !sconce_read_number(member(&offset, "x"), &COORDINATE, &shift.x) ||
        !sconce_read_number(member(&offset, "y"), &COORDINATE, &shift.y) ||
        !sconce_read_choice(member(&object, "objectalignment"),
                            WORDS("unspecified", "topleft", "top", "topright", "left", "center",
                                  "right", "bottomleft", "bottom", "bottomright"),
                            &alignment) ||
        !sconce_read_choice(member(&object, "tilerendersize"), WORDS("tile", "grid"),
                            &render_size) ||
        !sconce_read_choice(member(&object, "fillmode"), WORDS("stretch", "preserve-aspect-fit"),
                            &fill_mode))
        return false;
    set->offset = widened(shift);
    set->object_anchor = anchors[alignment];
    set->fills_cell = render_size == 1;
    set->keeps_aspect = fill_mode == 1;
    return true;
}

static bool read_image(field owner, const sconce_image **image) {
    int32_t color_key = NO_COLOR_KEY;
    if (!sconce_read_color_key(&owner, &color_key))
        return false;
    *image = sconce_read_texture(member(&owner, "image"), color_key);
    return *image != NULL;
}

/* Like Tiled, this goes by the image and not by the `columns` and `tilecount` that were saved. */
static bool read_sheet(field object, tileset *set) {
    return !member(&object, "image").value ||
           (sconce_require_keys(object, WORDS("tilewidth", "tileheight")) &&
            sconce_read_integer(member(&object, "tilewidth"), &SIDE, &set->tile_width) &&
            sconce_read_integer(member(&object, "tileheight"), &SIDE, &set->tile_height) &&
            sconce_read_integer(member(&object, "margin"), &TEXELS, &set->margin) &&
            sconce_read_integer(member(&object, "spacing"), &TEXELS, &set->spacing) &&
            read_image(object, &set->sheet));
}

static bool read_own_picture(field object, picture *own) {
    if (!member(&object, "image").value)
        return true;
    if (!read_image(object, &own->image))
        return false;
    const int32_t width = own->image->width, height = own->image->height;
    sconce_rect *part = &own->source;
    *part = (sconce_rect){0, 0, width, height};
    return sconce_read_integer(member(&object, "x"), &TEXELS, &part->x) &&
           sconce_read_integer(member(&object, "y"), &TEXELS, &part->y) &&
           sconce_read_integer(member(&object, "width"), &SIDE, &part->width) &&
           sconce_read_integer(member(&object, "height"), &SIDE, &part->height) &&
           sconce_check_source(object, *own);
}

static bool read_tile_glow(field object, const char *set_name, tile_details *details) {
    if (!sconce_index_properties(&object))
        return false;
    if (!sconce_has_property(&object, "radius"))
        return true;
    char name[LONGEST_SET_NAME + 32];
    if (set_name[0] && strnlen(set_name, LONGEST_SET_NAME) < LONGEST_SET_NAME)
        sconce_print_line(name, sizeof name, "%s tile %" PRIu32, set_name, details->id);
    else
        sconce_print_line(name, sizeof name, "tile %" PRIu32, details->id);
    glow *source = scene_allocate(object.load, 1, sizeof *source);
    if (!source)
        return false;
    details->glow = source;
    source->light = sconce_light_default();
    source->light.name = scene_copy(object.load, name);
    return source->light.name && sconce_read_glow(&object, source);
}

static bool read_animation(const tileset *set, tile_details *details) {
    const field frames = member(details->description, "animation");
    if (!item_count(&frames))
        return sconce_expect_list(frames);
    animation_step *list = scene_allocate(frames.load, item_count(&frames), sizeof *list);
    if (!list)
        return false;
    details->steps = list;
    details->step_count = item_count(&frames);
    double end = 0;
    for (size_t i = 0; i < details->step_count; i++) {
        const field frame = item(&frames, i);
        uint32_t id = 0, duration = 0;
        tile shown;
        if (!sconce_require_keys(frame, WORDS("tileid", "duration")) ||
            !sconce_read_bits(member(&frame, "tileid"), &id) ||
            !sconce_read_bits(member(&frame, "duration"), &duration))
            return false;
        if (!sconce_tile_by_id(set, id, &shown))
            return FAIL_EXPECTING(member(&frame, "tileid"), "a tile of this tileset");
        end = duration ? end + duration : INFINITY;
        list[i] = (animation_step){shown.still, end};
    }
    return true;
}

static int compare_ids(const void *first, const void *second) {
    const uint32_t a = ((const tile_details *)first)->id, b = ((const tile_details *)second)->id;
    return (a > b) - (a < b);
}

static bool read_details(field list, const char *set_name, tileset *set) {
    const size_t count = item_count(&list);
    tile_details *all = scene_allocate(list.load, count, sizeof *all);
    if (!all || !sconce_expect_list(list))
        return false;
    for (size_t i = 0; i < count; i++) {
        const field object = item(&list, i);
        all[i].description = sconce_keep_field(object);
        if (!all[i].description || !sconce_require_keys(object, WORDS("id")) ||
            !sconce_read_bits(member(&object, "id"), &all[i].id) ||
            !read_own_picture(object, &all[i].own) || !read_tile_glow(object, set_name, &all[i]))
            return false;
    }
    qsort(all, count, sizeof *all, compare_ids);
    set->details = all;
    set->detail_count = count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && all[i].id == all[i - 1].id)
            return FAIL_EXPECTING(member(all[i].description, "id"), "an id that no other tile has");
        if (!read_animation(set, &all[i]))
            return false;
    }
    return true;
}

static const tileset *read_tileset(field object) {
    tileset *set = scene_allocate(object.load, 1, sizeof *set);
    const char *name = "";
    const bool read = set && sconce_read_string(member(&object, "name"), &name) &&
                      read_placement(object, set) && read_sheet(object, set) &&
                      read_details(member(&object, "tiles"), name, set);
    return read ? set : NULL;
}

static const void *read_tileset_file(loader *load, const char *path, const void *context) {
    (void)context;
    field top;
    const bool fit = sconce_read_document(load, path, &top) &&
                     sconce_expect_document(top, DOCUMENT_TILESET) &&
                     (!member(&top, "source").value ||
                      FAIL_AT(member(&top, "source"), SCONCE_ERROR_INPUT,
                              "a tileset file cannot include a tileset, itself or another"));
    return fit ? read_tileset(top) : NULL;
}

bool sconce_read_numbered_tileset(field entry, numbered_tileset *numbered) {
    static const bounds numbers = {1, CELL_NUMBER,
                                   .expected = "a whole number from 1 to 268435455"};
    int32_t first = 1;
    if (!sconce_require_keys(entry, WORDS("firstgid")) ||
        !sconce_read_integer(member(&entry, "firstgid"), &numbers, &first))
        return false;
    const field source = member(&entry, "source");
    numbered->first = (uint32_t)first;
    numbered->set = source.value ? sconce_read_once(source, "tileset", read_tileset_file, NULL)
                                 : read_tileset(entry);
    return numbered->set != NULL;
}

static int compare_firsts(const void *first, const void *second) {
    const numbered_tileset *a = first, *b = second;
    return (a->first > b->first) - (a->first < b->first);
}

const palette *sconce_read_palette(field list) {
    const size_t count = item_count(&list);
    palette *tiles = scene_allocate(list.load, 1, sizeof *tiles);
    numbered_tileset *sets = scene_allocate(list.load, count, sizeof *sets);
    if (!tiles || !sets || !sconce_expect_list(list))
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!sconce_read_numbered_tileset(item(&list, i), &sets[i]))
            return NULL;
    qsort(sets, count, sizeof *sets, compare_firsts);
    *tiles = (palette){sets, count};
    return tiles;
}
