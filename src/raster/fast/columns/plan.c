#include "raster/fast/columns/plan.h"

#include "core/memory.h"
#include "light/footprint.h"
#include "raster/canvas.h"

/* Reading so many texels costs about what one of a light's pixels saves. */
enum { TEXELS_A_PIXEL = 4 };

static picture_tone tone_in(const sconce_image *picture) {
    const uint8_t *const first = picture->pixels;
    const uint32_t first_word = load_word(first, 0);
    uint32_t changes = 0, tints = 0;
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = 0; x < picture->width; x++) {
            const uint32_t texel = load_word(sconce_image_at(picture, 0, y), x);
            changes |= texel ^ first_word;
            tints |= (texel ^ texel >> 8) & 0xffff;
        }
    const bool is_one_color = !(changes & ~OPAQUE), is_grey = !tints && !(changes & OPAQUE);
    picture_tone tone = {*picture, .channel = is_one_color ? 3 : is_grey ? 0 : NO_TONE};
    for (int32_t c = 0; c < 3; c++)
        tone.tint[c] = first[is_one_color ? c : 3] / 255.0;
    return tone;
}

/* Its top two corners, in the low half. */
static inline uint32_t corners_in(const uint8_t *row, int32_t left, int32_t right,
                                  int32_t channel) {
    return (load_word(row, left) >> 8 * channel & 255) |
           (load_word(row, right) >> 8 * channel & 255) << 8;
}

static void fill_cells(const picture_tone *tone) {
    const int32_t width = tone->picture.width, height = tone->picture.height, c = tone->channel;
    for (int32_t y = 0; y <= height; y++) {
        const uint8_t *upper = sconce_image_at(&tone->picture, 0, greater_int(y - 1, 0));
        const uint8_t *lower = sconce_image_at(&tone->picture, 0, lesser_int(y, height - 1));
        uint32_t *restrict cells = tone->cells + (size_t)y * (size_t)(width + 1);
        cells[0] = corners_in(upper, 0, 0, c) | corners_in(lower, 0, 0, c) << 16;
        for (int32_t x = 1; x < width; x++)
            cells[x] = corners_in(upper, x - 1, x, c) | corners_in(lower, x - 1, x, c) << 16;
        cells[width] = corners_in(upper, width - 1, width - 1, c) |
                       corners_in(lower, width - 1, width - 1, c) << 16;
    }
}

bool sconce_add_tone(tone_plan *plan, const prepared_frame *prepared, size_t index,
                     bool wants_cells, sconce_error *error) {
    const sconce_image *picture = &prepared->lights[index].shape->picture;
    const int64_t cells = (int64_t)(picture->width + 1) * (picture->height + 1);
    const int32_t place = find_tone(plan, picture);
    if (place == MOST_TONES || cells > TEXELS_A_PIXEL * box_area(prepared->light_boxes[index]))
        return true;
    if (place == plan->count)
        plan->tones[plan->count++] = tone_in(picture);
    picture_tone *tone = &plan->tones[place];
    if (!wants_cells || tone->cells || tone->channel == NO_TONE || cells > plan->cell_budget)
        return true;
    plan->cell_budget -= cells;
    tone->cells = sconce_allocate_raw((size_t)cells, sizeof *tone->cells, error);
    if (tone->cells)
        fill_cells(tone);
    return tone->cells != NULL;
}

void sconce_tone_plan_free(tone_plan *plan) {
    for (int32_t i = 0; i < plan->count; i++)
        free(plan->tones[i].cells);
}

int32_t sconce_place_bits(const prepared_frame *prepared, size_t index) {
    const prepared_light *light = &prepared->lights[index];
    const footprint space = footprint_of(light);
    const pixel_box box = prepared->light_boxes[index];
    const point low = light_point(prepared, box.left - WIDEST_VECTOR, box.top - WIDEST_VECTOR);
    const point high = light_point(prepared, box.right + WIDEST_VECTOR, box.bottom + WIDEST_VECTOR);
    const point far = {greater(fabs(low.x - space.centre.x), fabs(high.x - space.centre.x)),
                       greater(fabs(low.y - space.centre.y), fabs(high.y - space.centre.y))};
    const double most_u = greater(fabs(space.x_axis.x) * far.x + fabs(space.x_axis.y) * far.y,
                                  fabs(space.y_axis.x) * far.x + fabs(space.y_axis.y) * far.y);
    const sconce_image *picture = &light->shape->picture;
    const double texels =
        (greater(most_u, 1) + 1) / 2 * greater_int(picture->width, picture->height) + 2;
    /* A fraction of up to 23 bits is exact in binary32. */
    return texels < 0x1p30 ? lesser_int(30 - ilogb(texels), 23) : 0;
}
