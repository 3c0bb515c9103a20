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

json_t *report_heat_steps(void) {
    json_t *steps = json_array();
    for (size_t i = 0; i < HEAT_STEPS; i++) {
        const uint8_t *color = HEAT[i].color;
        steps = report_append(steps, json_pack("{si s[iii]}", "from", HEAT[i].from, "color",
                                               color[0], color[1], color[2]));
    }
    return steps;
}

int32_t report_shrink_step(const sconce_image *image, int32_t side) {
    return (larger(image->width, image->height) + side - 1) / side;
}

sconce_rect report_block(const sconce_image *image, int32_t step, int32_t x, int32_t y) {
    const int32_t left = x * step, top = y * step;
    return (sconce_rect){left, top, step - larger(left + step - image->width, 0),
                         step - larger(top + step - image->height, 0)};
}

static void average(const sconce_image *image, sconce_rect block, uint8_t pixel[4]) {
    int32_t sums[3] = {0};
    for (int32_t y = block.y; y < block.y + block.height; y++)
        for (int32_t x = block.x; x < block.x + block.width; x++)
            for (int32_t c = 0; c < 3; c++)
                sums[c] += sconce_image_at(image, x, y)[c];
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(sums[c] / (block.width * block.height));
    pixel[3] = 255;
}

bool report_shrink(const sconce_image *image, int32_t side, sconce_image *small,
                   sconce_error *error) {
    const int32_t step = report_shrink_step(image, side);
    if (!sconce_image_create((image->width + step - 1) / step, (image->height + step - 1) / step,
                             small, error))
        return false;
    for (int32_t y = 0; y < small->height; y++)
        for (int32_t x = 0; x < small->width; x++)
            average(image, report_block(image, step, x, y), sconce_image_at(small, x, y));
    return true;
}

json_t *report_shrunk_image(const sconce_image *image, int32_t side) {
    sconce_image small;
    json_t *url = report_shrink(image, side, &small, NULL) ? report_image(&small) : NULL;
    sconce_image_free(&small);
    return url;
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
