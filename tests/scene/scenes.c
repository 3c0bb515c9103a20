#include "scene/scenes.h"

enum { MOST_HELD = 256 };

static sconce_scene *scenes[MOST_HELD];
static sconce_frame *frames[MOST_HELD];
static size_t scene_count, frame_count;

static void copy_data(void) {
    run_expecting(0, "cp \"$SOURCE\"/tests/scene/data/* .");
}

static void release_scenes(void) {
    while (frame_count)
        sconce_frame_free(frames[--frame_count]);
    while (scene_count)
        sconce_scene_free(scenes[--scene_count]);
}

void use_scene_data(TCase *tests) {
    tcase_add_checked_fixture(tests, copy_data, release_scenes);
}

const char *written(const char *path, const char *text) {
    char *copy = kept(strdup(text));
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    write_text(path, copy);
    return path;
}

const char *repeated(const char *start, const char *part, size_t count, const char *end) {
    char *text = kept(malloc(strlen(start) + count * strlen(part) + strlen(end) + 1));
    char *next = stpcpy(text, start);
    for (size_t i = 0; i < count; i++)
        next = stpcpy(next, part);
    stpcpy(next, end);
    return text;
}

const char *scene_with(const char *keys) {
    return written("scene.json", text_of("{'size': [4, 2], %s}", keys));
}

const char *map_with(int32_t columns, int32_t rows, const char *attributes, const char *contents) {
    return written("map.tmx",
                   text_of("<map width='%d' height='%d' tilewidth='2' tileheight='2' %s>\n"
                           "<tileset firstgid='1' tilewidth='2' tileheight='2'>"
                           "<image source='sheet.png'/></tileset>\n%s</map>",
                           columns, rows, attributes, contents));
}

const char *csv_layer(int32_t columns, int32_t rows, const char *attributes, const char *cells) {
    return text_of(
        "<layer name='Ground' width='%d' height='%d' %s><data encoding='csv'>%s</data></layer>",
        columns, rows, attributes, cells);
}

const sconce_scene *scene_at(const char *path) {
    sconce_error error;
    ck_assert_uint_lt(scene_count, MOST_HELD);
    scenes[scene_count] = sconce_scene_load(path, &error);
    assert_ok(scenes[scene_count], error);
    return scenes[scene_count++];
}

const sconce_frame *frame_at(const char *path, float time) {
    sconce_error error;
    frames[frame_count] = sconce_scene_sample(scene_at(path), time, &error);
    assert_ok(frames[frame_count], error);
    return frames[frame_count++];
}

const char *letters(const sconce_frame *frame) {
    const sconce_image diffuse = rendered(frame, SCONCE_STAGE_DIFFUSE);
    char *text = kept(calloc((size_t)diffuse.width + 1, (size_t)diffuse.height)), *next = text;
    for (int32_t y = 0; y < diffuse.height; y++) {
        if (y > 0)
            *next++ = ' ';
        for (int32_t x = 0; x < diffuse.width; x++) {
            const uint8_t red = sconce_image_at(&diffuse, x, y)[0];
            *next++ = (char)(red ? red : '.');
        }
    }
    return text;
}

void assert_refused(const char *path, sconce_error_code code, const char *part) {
    sconce_error error = {0};
    sconce_scene *scene = sconce_scene_load(path, &error);
    ck_assert_msg(!scene || !sconce_scene_sample(scene, 0, &error), "accepted, but expected: %s",
                  part);
    sconce_scene_free(scene);
    assert_contains(error.message, part);
    ck_assert_msg(strncmp(error.message, path, strlen(path)) == 0, "%s", error.message);
    ck_assert_msg(error.code == code, "code %d: %s", (int)error.code, error.message);
}

void assert_warned(const char *path, const char *part) {
    const sconce_scene *scene = scene_at(path);
    const char *first = sconce_scene_warning(scene, 0), *second = sconce_scene_warning(scene, 1);
    assert_contains(first ? first : "no warning", part);
    ck_assert_msg(!second, "%s", second);
}

const char *rejected_by_schema(const char *files) {
    return run_expecting(0, text_of("/usr/bin/python3 \"$SOURCE/tests/scene/validate.py\" "
                                    "\"$SOURCE/docs/scene.schema.json\" %s",
                                    files))
        .out;
}

const char *outlines(const sconce_frame *frame) {
    const char *text = "";
    for (size_t i = 0; i < frame->occluder_count; i++) {
        const sconce_occluder *shape = &frame->occluders[i];
        for (size_t n = 0; n < shape->point_count; n++)
            text = text_of("%s%s%g,%g", text, n ? " " : (text[0] ? "; " : ""), shape->points[n].x,
                           shape->points[n].y);
    }
    return text;
}

bool lists_file(const char *scene, const char *file) {
    const sconce_scene *loaded = scene_at(scene);
    for (size_t i = 0; sconce_scene_file(loaded, i); i++)
        if (strcmp(sconce_scene_file(loaded, i), file) == 0)
            return true;
    return false;
}
