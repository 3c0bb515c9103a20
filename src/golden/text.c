#include "golden/text.h"

#include "core/error.h"
#include "core/memory.h"
#include "platform/hash.h"
#include "platform/process.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { DIGEST_DIGITS = 12 };

typedef struct golden_writer {
    const snapshot *taken;
    pool *memory;
    picture_file *pictures;
    char *text;
    size_t size, capacity;
    bool has_failed; /* for lack of memory */
} golden_writer;

/* --- The pictures' names --- */

/* By a hash of its width and its pixels. */
static void name_picture(const char *role, int role_length, picture_file *file) {
    const sconce_image *image = file->image;
    uint64_t hash = HASH_START ^ (uint64_t)image->width;
    for (int32_t y = 0; y < image->height; y++)
        hash = hash_with_bytes(hash, sconce_image_at(image, 0, y), 4 * (size_t)image->width);
    snprintf(file->name, sizeof file->name, "%.*s-%0*" PRIx64 ".png", role_length, role,
             DIGEST_DIGITS, (hash ^ hash << 32) >> (64 - 4 * DIGEST_DIGITS));
}

bool sconce_is_picture_name(const char *name) {
    static const char *const starts[] = {"capture-", "art-", "map-", "light-"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const size_t length = strlen(starts[i]);
        if (strncmp(name, starts[i], length) == 0)
            return strspn(name + length, "0123456789abcdef") == DIGEST_DIGITS &&
                   strcmp(name + length + DIGEST_DIGITS, ".png") == 0;
    }
    return false;
}

bool sconce_is_name_of_picture(const char *name, const sconce_image *image) {
    picture_file file = {.image = image};
    name_picture(name, (int)strcspn(name, "-"), &file);
    return strcmp(file.name, name) == 0;
}

static const char *file_of(void *context, const sconce_image *image) {
    golden_writer *writer = context;
    const snapshot *taken = writer->taken;
    for (const picture_file *file = writer->pictures; file; file = file->next)
        if (file->image == image)
            return file->name;
    picture_file *file = sconce_pool_allocate(writer->memory, 1, sizeof *file, NULL);
    writer->has_failed |= !file;
    if (!file)
        return NULL;
    *file = (picture_file){.image = image, .next = writer->pictures};
    writer->pictures = file;
    const char *role = image == taken->capture ? "capture"
                       : image == taken->art   ? "art"
                       : image == taken->map   ? "map"
                                               : "light";
    name_picture(role, (int)strlen(role), file);
    return file->name;
}

/* --- The frame that is kept --- */

static int by_name_and_place(const char *name, const char *other_name, sconce_vec2 place,
                             sconce_vec2 other_place) {
    const int order = strcmp(name ? name : "", other_name ? other_name : "");
    if (order || place.y != other_place.y)
        return order ? order : place.y < other_place.y ? -1 : 1;
    return (place.x > other_place.x) - (place.x < other_place.x);
}

/* These two sort pointers. Items that tie keep their order. */

static int light_order(const void *a, const void *b) {
    const sconce_light *one = *(const void *const *)a, *other = *(const void *const *)b;
    const int order = by_name_and_place(one->name, other->name, one->position, other->position);
    return order ? order : (one > other) - (one < other);
}

static sconce_vec2 first_point(const sconce_occluder *shape) {
    const sconce_vec2 own = shape->shape == SCONCE_SHAPE_RECT
                                ? (sconce_vec2){shape->rect.x, shape->rect.y}
                                : shape->points[0];
    return (sconce_vec2){shape->position.x + own.x, shape->position.y + own.y};
}

static int occluder_order(const void *a, const void *b) {
    const sconce_occluder *one = *(const void *const *)a, *other = *(const void *const *)b;
    const int order =
        by_name_and_place(one->name, other->name, first_point(one), first_point(other));
    return order ? order : (one > other) - (one < other);
}

static const void *sorted_copy(golden_writer *writer, const void *items, size_t count, size_t size,
                               int order(const void *, const void *)) {
    const void **pointers = sconce_pool_allocate(writer->memory, count, sizeof(const void *), NULL);
    char *copy = sconce_pool_allocate(writer->memory, count, size, NULL);
    writer->has_failed |= !pointers || !copy;
    if (!pointers || !copy)
        return items;
    for (size_t i = 0; i < count; i++)
        pointers[i] = (const char *)items + i * size;
    qsort((void *)pointers, count, sizeof(const void *), order);
    for (size_t i = 0; i < count; i++)
        memcpy(copy + i * size, pointers[i], size);
    return copy;
}

/* The art stands in for every layer's picture. */
static char *encode_frame(golden_writer *writer, size_t *size, sconce_error *error) {
    sconce_frame frame = *writer->taken->frame;
    sconce_layer layers[SCONCE_MAX_LAYERS];
    for (size_t i = 0; i < frame.layer_count; i++) {
        layers[i] = frame.layers[i];
        layers[i].diffuse = writer->taken->art;
        layers[i].shininess_map = NULL;
    }
    frame.layers = layers;
    frame.diffuse = writer->taken->art;
    frame.normals = frame.emissive = NULL;
    frame.draws_normals = false;
    if (!sconce_order_matters(&frame))
        frame.lights =
            sorted_copy(writer, frame.lights, frame.light_count, sizeof *frame.lights, light_order);
    frame.occluders = sorted_copy(writer, frame.occluders, frame.occluder_count,
                                  sizeof *frame.occluders, occluder_order);
    return (char *)sconce_scene_encode(&frame, file_of, writer, size, error);
}

/* --- What a golden adds to a scene. As in Jansson, NULL means a failure. --- */

static json_t *view_numbers(const sconce_origin *origin) {
    const float numbers[] = {origin->view.x_axis.x, origin->view.x_axis.y, origin->view.y_axis.x,
                             origin->view.y_axis.y, origin->view_offset.x, origin->view_offset.y};
    double printed[COUNT_OF(numbers)];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        printed[i] = strtod(sconce_fewest_digits(numbers[i]).text, NULL);
    return json_pack("[ffffff]", printed[0], printed[1], printed[2], printed[3], printed[4],
                     printed[5]);
}

static json_t *meta_object(golden_writer *writer) {
    const sconce_origin *origin = &writer->taken->origin;
    return json_pack("{si ss* ss* si ss* so ss sb}", "sconce_golden", GOLDEN_VERSION, "engine",
                     origin->engine, "renderer", origin->renderer, "frame", origin->frame_number,
                     "main", origin->main_layer, "view", view_numbers(origin), "map",
                     file_of(writer, writer->taken->map), "unverified",
                     writer->taken->is_unverified);
}

static json_t *verify_object(golden_writer *writer) {
    json_t *left_out = json_array();
    for (size_t i = 0; i < writer->taken->left_out_count; i++) {
        const sconce_left_out_light *light = &writer->taken->left_out[i];
        const sconce_rect area = light->area;
        json_t *entry = json_pack("{ss* ss* s[iiii] sb}", "name", light->name, "reason",
                                  light->reason, "area", area.x, area.y, area.width, area.height,
                                  "switched_off", light->is_switched_off);
        writer->has_failed |= json_array_append_new(left_out, entry) != 0;
    }
    return json_pack("{ss so}", "capture", file_of(writer, writer->taken->capture), "left_out",
                     left_out);
}

/* --- The text --- */

static int append(const char *text, size_t size, void *context) {
    golden_writer *writer = context;
    char *grown = sconce_grow(writer->text, &writer->capacity, writer->size + size + 1, 1, NULL);
    writer->has_failed |= !grown;
    if (!grown)
        return -1;
    writer->text = grown;
    memcpy(grown + writer->size, text, size);
    writer->size += size;
    grown[writer->size] = '\0';
    return 0;
}

static void put(golden_writer *writer, const char *text) {
    append(text, strlen(text), writer);
}

static void start_line(golden_writer *writer, int32_t depth) {
    put(writer, "\n");
    for (int32_t i = 0; i < depth; i++)
        put(writer, "  ");
}

/* How many levels of a key's value get a line for each item. A diff then shows one line for one of
 * a light's keys, and one for an occluder. */
static int32_t levels_to_open(const char *key) {
    static const char *const keys[] = {"meta", "layers", "occluders", "lights", "verify"};
    static const int32_t levels[] = {1, 1, 1, 2, 2};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            return levels[i];
    return 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): no more than three levels are opened. */
static void put_value(golden_writer *writer, json_t *value, int32_t depth, int32_t levels) {
    const bool is_object = json_is_object(value);
    const size_t count = is_object ? json_object_size(value) : json_array_size(value);
    if (!levels || !count) {
        writer->has_failed |= json_dump_callback(value, append, writer,
                                                 JSON_ENCODE_ANY | JSON_REAL_PRECISION(9)) != 0;
        return;
    }
    put(writer, is_object ? "{" : "[");
    void *member = json_object_iter(value);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(value, member)) {
        const char *key = json_object_iter_key(member);
        start_line(writer, depth + 1);
        if (is_object) {
            put(writer, "\"");
            put(writer, key);
            put(writer, "\": ");
        }
        put_value(writer, is_object ? json_object_iter_value(member) : json_array_get(value, i),
                  depth + 1, depth ? levels - 1 : levels_to_open(key));
        put(writer, i + 1 < count ? "," : "");
    }
    start_line(writer, depth);
    put(writer, is_object ? "}" : "]");
}

static void put_golden(golden_writer *writer, const char *encoded, size_t size) {
    json_t *scene = json_loadb(encoded, size, 0, NULL);
    json_t *golden = json_pack("{so}", "meta", meta_object(writer));
    if (json_object_update(golden, scene) == 0 &&
        json_object_set_new(golden, "verify", verify_object(writer)) == 0)
        put_value(writer, golden, 0, 1);
    else
        writer->has_failed = true;
    put(writer, "\n");
    json_decref(golden);
    json_decref(scene);
}

bool sconce_golden_files(const snapshot *taken, pool *memory, golden_files *files,
                         sconce_error *error) {
    golden_writer writer = {.taken = taken, .memory = memory};
    size_t size = 0;
    char *encoded = encode_frame(&writer, &size, error);
    if (!encoded)
        return writer.has_failed && FAIL_MEMORY(error);
    hosts_locale hosts;
    if (sconce_enter_c_locale(&hosts)) {
        put_golden(&writer, encoded, size);
        sconce_leave_c_locale(&hosts);
    }
    sconce_encoded_free((uint8_t *)encoded);
    *files = (golden_files){writer.text, writer.size, writer.pictures};
    return (writer.text && sconce_pool_adopt(memory, writer.text, error) && !writer.has_failed) ||
           FAIL_MEMORY(error);
}
