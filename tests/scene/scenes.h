/* What the scene suites share. Each test starts with a copy of data/ in its folder.
 *
 * The red channel of each image there is a letter, so a picture can be written as text:
 *
 *     sheet.png   abef    spaced.png   xxxxxx    wide.png   qrs    grey.jpg   8x4 of w
 *                 cdgh                 xabxef               tuv
 *                 ijmn                 xcdxgh
 *                 klop                 xxxxxx ...
 *
 * Green is 200 and blue is 100 throughout the PNGs. */
#ifndef SCONCE_TESTS_SCENE_SCENES_H
#define SCONCE_TESTS_SCENE_SCENES_H

#include "support/support.h"

/* Each suite calls this first. Scenes and frames are valid until the test ends. */
void use_scene_data(TCase *tests);

/* Writes `text` with each ' as ", and returns `path`. */
const char *written(const char *path, const char *text);

const char *repeated(const char *start, const char *part, size_t count, const char *end);

/* "scene.json": 4x2 pixels with these further keys. */
const char *scene_with(const char *keys);

/* "map.tmx": cells of 2x2 pixels, with sheet.png as tiles 1 to 4. */
const char *map_with(int32_t columns, int32_t rows, const char *attributes, const char *contents);

/* A <layer> named "Ground" in CSV. */
const char *csv_layer(int32_t columns, int32_t rows, const char *attributes, const char *cells);

const sconce_scene *scene_at(const char *path);
const sconce_frame *frame_at(const char *path, float time);

/* The diffuse buffer's letters, with '.' for 0 and a space between rows. */
const char *letters(const sconce_frame *frame);
#define assert_letters(path, expected) ck_assert_str_eq(letters(frame_at(path, 0)), expected)

/* The file must fail to load or to sample, with this code and with `part` in the message. */
void assert_refused(const char *path, sconce_error_code code, const char *part);

/* The file must load with one warning, which has `part` in it. */
void assert_warned(const char *path, const char *part);

/* The names of those files that the schema rejects, a line each. */
const char *rejected_by_schema(const char *files);

/* Each point of each occluder that has points, as "0,0 2,0 2,2; ...". */
const char *outlines(const sconce_frame *frame);

bool lists_file(const char *scene, const char *file);

#define assert_vec2(v, a, b) ck_assert_msg((v).x == (a) && (v).y == (b), "%g, %g", (v).x, (v).y)
#define assert_rect(r, left, top, w, h)                                                            \
    ck_assert_msg((r).x == (left) && (r).y == (top) && (r).width == (w) && (r).height == (h),      \
                  "%d, %d, %d, %d", (r).x, (r).y, (r).width, (r).height)
#define assert_color(c, red, green, blue)                                                          \
    ck_assert_msg((c).r == (red) && (c).g == (green) && (c).b == (blue), "%.9g, %.9g, %.9g",       \
                  (c).r, (c).g, (c).b)

#endif
