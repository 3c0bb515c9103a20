#include "scene/tiled/tilesets.h"

#include "scene/document.h"
#include "scene/named_files.h"
#include "scene/textures.h"
#include "scene/tiled/map_light.h"
#include "scene/tiled/outline.h"
#include "scene/tiled/properties.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A tileset's name that is longer than this is left out of its lights' names, since cutting it
 * could split a character. */
enum { LONGEST_SET_NAME = 80 };

/* A tileset as far as it has been read. Every entry that names one file shares it. */
typedef struct tileset_reader {
    const field *object;
    const char *name;
    tileset *set;          /* NULL until a tile of it is drawn */
    tile_details *details; /* the set's own, to fill in */
    bool is_ragged;
} tileset_reader;

/* A `firstgid` with a tileset, or with the `source` of one. */
typedef struct tileset_entry {
    uint32_t first;
    const field *object;
    tileset_reader *reader; /* NULL until it is needed, if it has a source */
} tileset_entry;

static const char RAGGED_SHEET[] =
    "LDtk counts this image's ragged last column as tiles and Tiled does not, so tiles past the "
    "first row are the wrong ones; pad or crop the image to a whole number of tiles";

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

static bool read_image(field owner, const sconce_image **image, const sconce_image **normals) {
    int32_t color_key = NO_COLOR_KEY;
    if (!sconce_read_color_key(&owner, &color_key))
        return false;
    *image = sconce_read_texture(member(&owner, "image"), color_key);
    return *image && sconce_read_normals_property(&owner, *image, normals);
}

/* Like Tiled, this goes by the image and not by the `columns` and `tilecount` that were saved. */
static bool read_sheet(field object, tileset *set) {
    return !member(&object, "image").value ||
           (sconce_require_keys(object, WORDS("tilewidth", "tileheight")) &&
            sconce_read_integer(member(&object, "tilewidth"), &SIDE, &set->tile_width) &&
            sconce_read_integer(member(&object, "tileheight"), &SIDE, &set->tile_height) &&
            sconce_read_integer(member(&object, "margin"), &TEXELS, &set->margin) &&
            sconce_read_integer(member(&object, "spacing"), &TEXELS, &set->spacing) &&
            read_image(object, &set->sheet, &set->normals));
}

/* LDtk numbers its tiles by columns rounded up, and saves that figure without the spacing. */
static bool has_ragged_column(field object, const tileset *set) {
    if (!set->sheet)
        return false;
    const double saved = json_number_value(member(&object, "columns").value);
    const double width = set->sheet->width;
    return saved == ceil(width / set->tile_width) &&
           ceil(width / (set->tile_width + set->spacing)) > sconce_sheet_columns(set);
}

static bool read_own_picture(field object, picture *own) {
    if (own->image || !member(&object, "image").value)
        return true;
    if (!read_image(object, &own->image, &own->normals))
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

static bool read_tile_light(field object, const char *set_name, tile_details *details) {
    if (!sconce_index_properties(&object))
        return false;
    if (!sconce_has_property(&object, "radius"))
        return true;
    char name[LONGEST_SET_NAME + 32];
    if (set_name[0] && strnlen(set_name, LONGEST_SET_NAME) < LONGEST_SET_NAME)
        sconce_print_line(name, sizeof name, "%s tile %" PRIu32, set_name, details->id);
    else
        sconce_print_line(name, sizeof name, "tile %" PRIu32, details->id);
    map_light *source = scene_allocate(object.load, 1, sizeof *source);
    if (!source)
        return false;
    details->light = source;
    source->values = sconce_light_default();
    source->values.name = scene_copy(object.load, name);
    return source->values.name && sconce_read_map_light(&object, source);
}

static tile_details *details_of(const tileset_reader *reader, uint32_t id) {
    const tile_details *found = sconce_tile_details(reader->set, id);
    return found ? &reader->details[found - reader->details] : NULL;
}

static bool read_animation(const tileset_reader *reader, tile_details *details) {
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
        tile_details *of_frame = details_of(reader, id);
        if (of_frame && !read_own_picture(*of_frame->description, &of_frame->own))
            return false;
        if (!sconce_tile_by_id(reader->set, id, &shown))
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

static bool index_tiles(field list, tileset_reader *reader) {
    const size_t count = item_count(&list);
    tile_details *all = scene_allocate(list.load, count, sizeof *all);
    if (!all || !sconce_expect_list(list))
        return false;
    for (size_t i = 0; i < count; i++) {
        const field object = item(&list, i);
        all[i].description = sconce_keep_field(object);
        if (!all[i].description || !sconce_require_keys(object, WORDS("id")) ||
            !sconce_read_bits(member(&object, "id"), &all[i].id))
            return false;
    }
    qsort(all, count, sizeof *all, compare_ids);
    reader->set->details = reader->details = all;
    reader->set->detail_count = count;
    for (size_t i = 1; i < count; i++)
        if (all[i].id == all[i - 1].id)
            return FAIL_EXPECTING(member(all[i].description, "id"), "an id that no other tile has");
    return true;
}

static bool read_tileset(tileset_reader *reader) {
    const field object = *reader->object;
    tileset *set = reader->set = scene_allocate(object.load, 1, sizeof *set);
    if (!set || !sconce_read_string(member(&object, "name"), &reader->name) ||
        !read_placement(object, set) || !read_sheet(object, set) ||
        !index_tiles(member(&object, "tiles"), reader))
        return false;
    reader->is_ragged = has_ragged_column(object, set);
    return !reader->is_ragged || sconce_warn(member(&object, "image"), RAGGED_SHEET);
}

static bool read_tile(tileset_reader *reader, uint32_t id) {
    if (!reader->set && !read_tileset(reader))
        return false;
    tile_details *details = details_of(reader, id);
    if (!details || details->is_read)
        return true;
    details->is_read = true;
    if (!read_own_picture(*details->description, &details->own) ||
        !read_tile_light(*details->description, reader->name, details) ||
        !read_animation(reader, details))
        return false;
    tile found;
    return !sconce_tile_by_id(reader->set, id, &found) ||
           sconce_read_tile_shapes(
               details, (sconce_size){found.still.source.width, found.still.source.height});
}

/* Reads nothing yet, but lists the tileset's images. */
static tileset_reader *new_reader(field object) {
    const field tiles = member(&object, "tiles");
    bool listed =
        sconce_list_unread_file(member(&object, "image")) && sconce_list_property_files(&object);
    for (size_t i = 0; listed && i < item_count(&tiles); i++) {
        const field description = item(&tiles, i);
        listed = sconce_list_unread_file(member(&description, "image")) &&
                 sconce_list_property_files(&description);
    }
    tileset_reader *reader = listed ? scratch_allocate(object.load, 1, sizeof *reader) : NULL;
    if (reader)
        *reader = (tileset_reader){.object = sconce_keep_field(object), .name = ""};
    return reader && reader->object ? reader : NULL;
}

static void *read_tileset_file(loader *load, const char *path, const void *context) {
    (void)context;
    field top;
    const bool fit = sconce_read_document(load, path, &top) &&
                     sconce_expect_document(top, DOCUMENT_TILESET) &&
                     (!member(&top, "source").value ||
                      FAIL_AT(member(&top, "source"), SCONCE_ERROR_INPUT,
                              "a tileset file cannot include a tileset, itself or another"));
    return fit ? new_reader(top) : NULL;
}

/* Two maps of one scene may share a tileset's file while only one of them has OPT_IN_PROPERTY, so
 * the file is read once for each kind of map. */
static file_use as_tileset(const loader *load) {
    return (file_use){load->map_opts_in ? "tileset, opted in" : "tileset", read_tileset_file, NULL,
                      true};
}

static bool read_entry(field object, tileset_entry *entry) {
    static const bounds numbers = {1, CELL_NUMBER,
                                   .expected = "a whole number from 1 to 268435455"};
    int32_t first = 1;
    if (!sconce_require_keys(object, WORDS("firstgid")) ||
        !sconce_read_integer(member(&object, "firstgid"), &numbers, &first))
        return false;
    *entry = (tileset_entry){(uint32_t)first, sconce_keep_field(object), NULL};
    if (!entry->object)
        return false;
    if (member(&object, "source").value)
        return sconce_read_ahead(member(&object, "source"), as_tileset(object.load));
    entry->reader = new_reader(object);
    return entry->reader != NULL;
}

static int compare_firsts(const void *first, const void *second) {
    const tileset_entry *a = first, *b = second;
    return (a->first > b->first) - (a->first < b->first);
}

/* `entries` is a list, or the one entry itself. */
static bool read_entries(field entries, size_t count, tile_supply *supply) {
    tileset_list *tiles = scene_allocate(entries.load, 1, sizeof *tiles);
    supply->sets = scene_allocate(entries.load, count, sizeof *supply->sets);
    supply->entries = scratch_allocate(entries.load, count, sizeof *supply->entries);
    if (!tiles || !supply->sets || !supply->entries)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_entry(json_is_array(entries.value) ? item(&entries, i) : entries,
                        &supply->entries[i]))
            return false;
    qsort(supply->entries, count, sizeof *supply->entries, compare_firsts);
    for (size_t i = 0; i < count; i++)
        supply->sets[i].first = supply->entries[i].first;
    *tiles = (tileset_list){supply->sets, count};
    supply->tiles = tiles;
    return true;
}

bool sconce_read_map_tilesets(field list, tile_supply *supply) {
    supply->owner = "map";
    return sconce_expect_list(list) && read_entries(list, item_count(&list), supply);
}

bool sconce_read_template_tileset(field entry, tile_supply *supply) {
    supply->owner = "template";
    return sconce_expect_object(entry) && read_entries(entry, entry.value ? 1 : 0, supply);
}

static bool open_source(field source, tileset_entry *entry) {
    if (sconce_find_word(json_string_value(source.value),
                         WORDS(":/automap-tiles.tsx", "qrc:/automap-tiles.tsx")) >= 0)
        return FAIL_AT(source, SCONCE_ERROR_UNSUPPORTED,
                       "the automapping tiles are built into Tiled and cannot be drawn; hide the "
                       "layers that hold them");
    entry->reader = sconce_read_once(source, as_tileset(source.load));
    return entry->reader != NULL;
}

bool sconce_use_tile(const tile_supply *supply, uint32_t cell, tile *found) {
    const numbered_tileset *owner = sconce_tileset_of_cell(supply->tiles, cell);
    if (owner) {
        tileset_entry *entry = &supply->entries[owner - supply->sets];
        const field source = member(entry->object, "source");
        if (!entry->reader && !open_source(source, entry))
            return false;
        if (!read_tile(entry->reader, (cell & CELL_NUMBER) - entry->first))
            return source.value && FAIL_HERE(source);
        supply->sets[owner - supply->sets].set = entry->reader->set;
    }
    if (!sconce_tile_of_cell(supply->tiles, cell, found))
        *found = (tile){0};
    return true;
}

void sconce_refuse_cell(const tile_supply *supply, uint32_t cell, sconce_error *error) {
    const numbered_tileset *owner = sconce_tileset_of_cell(supply->tiles, cell);
    const bool is_ragged = owner && supply->entries[owner - supply->sets].reader->is_ragged;
    sconce_error_set(
        error, SCONCE_ERROR_INPUT,
        "the tile id %" PRIu32 " is out of range; none of the %s's tilesets has it%s%s",
        cell & CELL_NUMBER, supply->owner, is_ragged ? ". " : "", is_ragged ? RAGGED_SHEET : "");
}
