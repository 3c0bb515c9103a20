#include "report/verdict_pictures.h"

#include "report/difference.h"

#include <stdlib.h>

/* A browser needs about 50 bytes for each pixel that it can inspect. So past the size of a 4K
 * screen, a page has only a square of exact pixels, on an overview of the rest. */
enum { MOST_EXACT_PIXELS = 4096 * 2304, EXACT_SIDE = 2048, OVERVIEW_SIDE = 1024 };

enum { MOST_PIXELS_FOR_EVERY_RANGE = 640 * 480 };

/* A browser shrinks a picture by dropping pixels, so the overview's map is smaller than a view. */
enum { OVERVIEW_MAP_SIDE = 256, THUMBNAIL_SIDE = 160 };

/* --- The map --- */

static int32_t miss_of(const uint8_t seen[3], const uint8_t low[4], const uint8_t high[4]) {
    int32_t worst = 0;
    for (int32_t c = 0; low[3] && c < 3; c++) {
        const int32_t miss = seen[c] < low[c] ? low[c] - seen[c] : seen[c] - high[c];
        worst = miss > worst ? miss : worst;
    }
    return worst;
}

static int32_t worst_miss(const report_verdict *result, sconce_rect block) {
    int32_t worst = 0;
    for (int32_t y = block.y; y < block.y + block.height; y++)
        for (int32_t x = block.x; x < block.x + block.width; x++) {
            const int32_t miss =
                miss_of(sconce_image_at(&result->capture, x, y),
                        sconce_image_at(&result->low, x, y), sconce_image_at(&result->high, x, y));
            worst = miss > worst ? miss : worst;
        }
    return worst;
}

static bool is_ignored(const report_verdict *result, int32_t x, int32_t y) {
    const uint8_t *low = sconce_image_at(&result->low, x, y);
    const uint8_t *high = sconce_image_at(&result->high, x, y);
    return result->verdict.ignored_pixels && (low[0] | low[1] | low[2]) == 0 &&
           (high[0] & high[1] & high[2]) == 255;
}

/* Each pixel of the map has the heat of the worst in its block, so that a thin line of errors
 * stays. Where there is none, it shows the reference in grey. */
static bool draw_map(const report_verdict *result, int32_t side, sconce_image *map,
                     sconce_error *error) {
    static const uint8_t hatching[2][3] = {{0, 0, 0}, {255, 255, 255}};
    if (!report_shrink(&result->reference, side, map, error))
        return false;
    const int32_t step = report_shrink_step(&result->reference, side);
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++) {
            const sconce_rect block = report_block(&result->reference, step, x, y);
            uint8_t *pixel = sconce_image_at(map, x, y);
            report_heat(worst_miss(result, block),
                        is_ignored(result, block.x, block.y) ? hatching[(x + y) / 4 % 2] : pixel,
                        pixel);
        }
    return true;
}

static json_t *small_map(const report_verdict *result, int32_t side) {
    sconce_image map;
    json_t *url = draw_map(result, side, &map, NULL) ? report_image(&map) : NULL;
    sconce_image_free(&map);
    return url;
}

bool report_save_verdict_picture(const char *path, const report_verdict *result,
                                 sconce_error *error) {
    sconce_image map;
    const bool saved =
        draw_map(result, SCONCE_MAX_SIDE, &map, error) &&
        report_save_panels(
            path, (const sconce_image *const[]){&result->reference, &result->capture, &map}, error);
    sconce_image_free(&map);
    return saved;
}

json_t *report_verdict_thumbnails(const report_verdict *result) {
    const bool has_errors = result->low.pixels && result->verdict.pixels_outside;
    return json_pack("{so so}", "capture", report_shrunk_image(&result->capture, THUMBNAIL_SIDE),
                     "outside", has_errors ? small_map(result, THUMBNAIL_SIDE) : json_null());
}

/* --- The exact pixels --- */

static int32_t start_around(int32_t middle, int32_t length, int32_t room) {
    const int32_t start = middle - length / 2;
    return start < 0 ? 0 : start > room - length ? room - length : start;
}

static sconce_rect exact_area(const report_verdict *result) {
    const int32_t width = result->capture.width, height = result->capture.height;
    if (width * height <= MOST_EXACT_PIXELS)
        return (sconce_rect){0, 0, width, height};
    const sconce_verdict *verdict = &result->verdict;
    sconce_rect area = {.width = width < EXACT_SIDE ? width : EXACT_SIDE,
                        .height = height < EXACT_SIDE ? height : EXACT_SIDE};
    area.x = start_around(verdict->worst ? verdict->worst_x : width / 2, area.width, width);
    area.y = start_around(verdict->worst ? verdict->worst_y : height / 2, area.height, height);
    return area;
}

bool report_keeps_every_range(const sconce_image *capture) {
    return capture->width * capture->height <= MOST_PIXELS_FOR_EVERY_RANGE;
}

/* Writes a row's RGB bytes less those of `base`, modulo 256. */
typedef void row_difference(const uint8_t *row, const uint8_t *base, int32_t width, uint8_t *rgb);

static void subtract(const uint8_t *restrict row, const uint8_t *restrict base, int32_t width,
                     uint8_t *restrict rgb) {
    for (int32_t x = 0; x < width; x++, row += 4, base += 4, rgb += 3)
        for (int32_t c = 0; c < 3; c++)
            rgb[c] = (uint8_t)(row[c] - base[c]);
}

/* A range that was not worked out stays zero, and so reads as the capture's own value. */
static void subtract_where_drawn(const uint8_t *row, const uint8_t *base, int32_t width,
                                 uint8_t *rgb) {
    for (size_t x = 0; x < (size_t)width; x++)
        if (row[4 * x + 3])
            subtract(row + 4 * x, base + 4 * x, 1, rgb + 3 * x);
}

/* The four pictures are much alike, so their differences pack quickly and small. With no base, a
 * row is less the row above. */
static json_t *packed(row_difference *difference, const sconce_image *image,
                      const sconce_image *base, sconce_rect area) {
    static const uint8_t black[4 * SCONCE_MAX_SIDE] = {0};
    const size_t row_size = 3 * (size_t)area.width, size = row_size * (size_t)area.height;
    uint8_t *bytes = calloc(size, 1);
    if (!bytes)
        return NULL;
    for (int32_t i = 0; i < area.height; i++) {
        const uint8_t *row = sconce_image_at(image, area.x, area.y + i);
        const uint8_t *above = i ? row - image->stride : black;
        difference(row, base ? sconce_image_at(base, area.x, area.y + i) : above, area.width,
                   bytes + (size_t)i * row_size);
    }
    json_t *url = report_packed(bytes, size);
    free(bytes);
    return url;
}

/* --- The page's pictures --- */

static json_t *overview_if(bool is_needed, const sconce_image *image) {
    return is_needed ? report_shrunk_image(image, OVERVIEW_SIDE) : json_null();
}

json_t *report_verdict_pictures(const report_verdict *result) {
    const sconce_image *capture = &result->capture;
    if (!result->low.pixels)
        return json_pack("{s[ii] so}", "size", capture->width, capture->height, "alone",
                         report_shrunk_image(capture, EXACT_SIDE));
    const sconce_rect area = exact_area(result);
    const bool is_part = area.width < capture->width || area.height < capture->height;
    /* clang-format off */
    return json_pack("{s[ii] s[iiii] sb so so so so so so so so}",
        "size", capture->width, capture->height,
        "area", area.x, area.y, area.width, area.height,
        "has_every_range", report_keeps_every_range(capture),
        "heat", report_heat_steps(),
        "capture_less_above", packed(subtract, capture, NULL, area),
        "reference_less_capture", packed(subtract, &result->reference, capture, area),
        "low_less_capture", packed(subtract_where_drawn, &result->low, capture, area),
        "high_less_low", packed(subtract_where_drawn, &result->high, &result->low, area),
        "reference_overview", overview_if(is_part, &result->reference),
        "capture_overview", overview_if(is_part, capture),
        "outside_overview", is_part ? small_map(result, OVERVIEW_MAP_SIDE) : json_null());
    /* clang-format on */
}
