#include "verify/ignore.h"

#include "core/error.h"
#include "core/geometry.h"
#include "core/image.h"
#include "core/memory.h"

#include <string.h>

typedef struct flag_map {
    uint8_t *flags;
    sconce_size size;
    const sconce_frame *frame;
} flag_map;

static flag_map new_map(const sconce_frame *frame, sconce_stage stage, sconce_error *error) {
    const sconce_size size = sconce_stage_size(frame, stage);
    return (flag_map){sconce_allocate((size_t)size.width, (size_t)size.height, error), size, frame};
}

/* From an edge between the frame's pixels to one between the map's, rounded down or up. */
static int32_t scaled_edge(int64_t edge, int32_t frame_side, int32_t map_side, bool up) {
    const int32_t within = (int32_t)clamp((double)edge, 0, frame_side);
    return (within * map_side + (up ? frame_side - 1 : 0)) / frame_side;
}

static void mark(const flag_map *map, sconce_rect area) {
    const int32_t width = map->frame->width, height = map->frame->height;
    const pixel_box box = {
        scaled_edge(area.x, width, map->size.width, false),
        scaled_edge(area.y, height, map->size.height, false),
        scaled_edge((int64_t)area.x + area.width, width, map->size.width, true),
        scaled_edge((int64_t)area.y + area.height, height, map->size.height, true)};
    for (int32_t y = box.top; area.width && area.height && y < box.bottom; y++)
        memset(map->flags + y * map->size.width + box.left, 1, (size_t)(box.right - box.left));
}

static bool check_ignored(const sconce_frame *frame, const sconce_verify_options *wanted,
                          sconce_error *error) {
    if (wanted->ignore_count && !wanted->ignore)
        return FAIL(error, SCONCE_ERROR_INPUT, "ignore: expected a pointer, got NULL");
    for (size_t i = 0; i < wanted->ignore_count; i++)
        if (wanted->ignore[i].width < 0 || wanted->ignore[i].height < 0)
            return FAIL(error, SCONCE_ERROR_INPUT,
                        "ignore[%zu]: expected a width and a height of 0 or more", i);
    if (wanted->left_out_count && !wanted->left_out)
        return FAIL(error, SCONCE_ERROR_INPUT, "left_out: expected a pointer, got NULL");
    for (size_t i = 0; i < wanted->left_out_count; i++)
        if (wanted->left_out[i].area.width < 0 || wanted->left_out[i].area.height < 0)
            return FAIL(error, SCONCE_ERROR_INPUT,
                        "left_out[%zu].area: expected a width and a height of 0 or more", i);
    return !wanted->ignore_mask || sconce_image_check_size(wanted->ignore_mask, "ignore mask",
                                                           frame->width, frame->height, error);
}

bool sconce_map_ignored(const sconce_frame *frame, const sconce_verify_options *wanted,
                        uint8_t **flags, sconce_error *error) {
    *flags = NULL;
    if (!check_ignored(frame, wanted, error))
        return false;
    if (!wanted->ignore_count && !wanted->ignore_mask)
        return true;
    const flag_map map = new_map(frame, wanted->stage, error);
    *flags = map.flags;
    if (!*flags)
        return false;
    for (size_t i = 0; i < wanted->ignore_count; i++)
        mark(&map, wanted->ignore[i]);
    for (int32_t y = 0; wanted->ignore_mask && y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++) {
            const uint8_t *pixel = sconce_image_at(wanted->ignore_mask, x, y);
            if (pixel[0] | pixel[1] | pixel[2])
                mark(&map, (sconce_rect){x, y, 1, 1});
        }
    return true;
}

bool sconce_map_left_out(const sconce_frame *frame, const sconce_verify_options *wanted,
                         bool switched_off, uint8_t **flags, sconce_error *error) {
    *flags = NULL;
    if (!wanted->left_out_count)
        return true;
    const flag_map map = new_map(frame, wanted->stage, error);
    *flags = map.flags;
    for (size_t i = 0; *flags && i < wanted->left_out_count; i++)
        if (wanted->left_out[i].is_switched_off == switched_off)
            mark(&map, wanted->left_out[i].area);
    return *flags != NULL;
}
