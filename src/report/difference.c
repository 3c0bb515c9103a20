#include "report/difference.h"

#include "report/checksum.h"

#include <stdlib.h>
#include <string.h>

enum { GUTTER = 4, GUTTER_GREY = 96 };

static const struct {
    int32_t from;
    uint8_t color[4];
} HEAT[] = {{64, {255, 255, 255, 255}},
            {16, {255, 48, 48, 255}},
            {4, {255, 216, 0, 255}},
            {2, {0, 224, 96, 255}},
            {1, {32, 144, 255, 255}}};

enum { HEAT_STEPS = sizeof HEAT / sizeof *HEAT };

void report_heat(int32_t difference, const uint8_t under[3], uint8_t pixel[4]) {
    memset(pixel, (under[0] + under[1] + under[2]) / 12, 3);
    pixel[3] = 255;
    for (size_t i = 0; i < HEAT_STEPS; i++)
        if (difference >= HEAT[i].from) {
            memcpy(pixel, HEAT[i].color, 4);
            return;
        }
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static void shrink_block(const sconce_image *image, sconce_rect block, bool is_heat_map,
                         uint8_t pixel[4]) {
    int32_t sums[3] = {0}, count = 0;
    size_t hottest = HEAT_STEPS;
    for (int32_t y = block.y; y < block.y + block.height && y < image->height; y++)
        for (int32_t x = block.x; x < block.x + block.width && x < image->width; x++, count++) {
            const uint8_t *seen = sconce_image_at(image, x, y);
            for (int32_t c = 0; c < 3; c++)
                sums[c] += seen[c];
            for (size_t i = 0; is_heat_map && i < hottest; i++)
                if (memcmp(seen, HEAT[i].color, 3) == 0)
                    hottest = i;
        }
    for (int32_t c = 0; c < 3; c++)
        pixel[c] =
            hottest < HEAT_STEPS ? HEAT[hottest].color[c] : (uint8_t)(sums[c] / larger(count, 1));
    pixel[3] = 255;
}

bool report_shrink(const sconce_image *image, int32_t side, bool is_heat_map, sconce_image *small,
                   sconce_error *error) {
    const int32_t step = (larger(image->width, image->height) + side - 1) / side;
    if (!sconce_image_create((image->width + step - 1) / step, (image->height + step - 1) / step,
                             small, error))
        return false;
    for (int32_t y = 0; y < small->height; y++)
        for (int32_t x = 0; x < small->width; x++)
            shrink_block(image, (sconce_rect){x * step, y * step, step, step}, is_heat_map,
                         sconce_image_at(small, x, y));
    return true;
}

static void paste(const sconce_image *panel, const sconce_image *sheet, int32_t left, int32_t top) {
    for (int32_t y = 0; y < panel->height; y++)
        for (int32_t x = 0; x < panel->width; x++)
            memcpy(sconce_image_at(sheet, left + x, top + y), sconce_image_at(panel, x, y), 3);
}

bool report_save_panels(const char *path, const sconce_image *const panels[3],
                        sconce_error *error) {
    int32_t width = 0, height = 0;
    for (int32_t i = 0; i < 3; i++) {
        width = larger(width, panels[i]->width);
        height = larger(height, panels[i]->height);
    }
    const bool across = 3 * width + 2 * GUTTER <= SCONCE_MAX_SIDE;
    if (!across && 3 * height + 2 * GUTTER > SCONCE_MAX_SIDE)
        return report_save_picture(path, panels[2], error); /* only the map fits */
    const int32_t step_x = across ? width + GUTTER : 0, step_y = across ? 0 : height + GUTTER;
    sconce_image sheet;
    if (!sconce_image_create(width + 2 * step_x, height + 2 * step_y, &sheet, error))
        return false;
    for (size_t i = 0; i < sheet.stride * (size_t)sheet.height; i++)
        sheet.pixels[i] = i % 4 == 3 ? 255 : GUTTER_GREY;
    for (int32_t i = 0; i < 3; i++)
        paste(panels[i], &sheet, i * step_x, i * step_y);
    const bool saved = report_save_picture(path, &sheet, error);
    sconce_image_free(&sheet);
    return saved;
}

static const uint8_t *pixel_if_inside(const sconce_image *image, int32_t x, int32_t y) {
    return x < image->width && y < image->height ? sconce_image_at(image, x, y) : NULL;
}

bool report_save_difference(const char *path, const sconce_image *expected,
                            const sconce_image *actual, bool alpha, sconce_error *error) {
    static const uint8_t black[4] = {0};
    sconce_image map;
    if (!sconce_image_create(larger(expected->width, actual->width),
                             larger(expected->height, actual->height), &map, error))
        return false;
    for (int32_t y = 0; y < map.height; y++)
        for (int32_t x = 0; x < map.width; x++) {
            const uint8_t *a = pixel_if_inside(expected, x, y), *b = pixel_if_inside(actual, x, y);
            int32_t difference = a && b ? 0 : 255;
            for (int32_t c = 0; a && b && c < (alpha ? 4 : 3); c++)
                difference = larger(difference, abs(a[c] - b[c]));
            report_heat(difference, a ? a : black, sconce_image_at(&map, x, y));
        }
    const bool saved =
        report_save_panels(path, (const sconce_image *const[]){expected, actual, &map}, error);
    sconce_image_free(&map);
    return saved;
}
