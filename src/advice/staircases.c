#include "advice/staircases.h"

#include "advice/light_picture.h"
#include "banding/bands.h"
#include "core/light_place.h"
#include "core/memory.h"

/* A staircase is `stairs` or more jumps in a row that go one way, with level treads between. */
typedef struct stair_rule {
    int32_t stairs, least_tread, highest_jump;
} stair_rule;

/* Art has many edges that an artist meant, so only a long, shallow staircase is a gradient. */
static const stair_rule IN_ART = {6, 4, 8}, IN_LIGHT = {3, 2, 96};

enum { TAP_CONTRAST = 3, TAP_REACH = 2 };

typedef struct stair_search {
    const lit_layer *layer;
    const sconce_image *source;
    stair_rule rule;
    uint8_t *marks;
    int64_t steps[256], edges;
} stair_search;

/* One channel of a row or a column. */
typedef struct pixel_line {
    int32_t x, y, right, down, length, channel;
} pixel_line;

static int32_t value_on(const sconce_image *picture, pixel_line line, int32_t i) {
    return sconce_image_at(picture, line.x + i * line.right, line.y + i * line.down)[line.channel];
}

static int32_t jump_into(const sconce_image *picture, pixel_line line, int32_t i) {
    return value_on(picture, line, i) - value_on(picture, line, i - 1);
}

static int32_t index_on(const stair_search *search, pixel_line line, int32_t i) {
    return (line.y + i * line.down) * search->source->width + line.x + i * line.right;
}

/* What the jump into pixel i is worth in the picture, judged on its brighter side. */
static int32_t height_of(const stair_search *search, pixel_line line, int32_t i) {
    const int32_t before = value_on(search->source, line, i - 1);
    const int32_t after = value_on(search->source, line, i);
    const int32_t bright = after > before ? i : i - 1;
    const int32_t shown = value_on(search->layer->shown, line, bright);
    if (search->layer->zones[index_on(search, line, bright)] != ZONE_OPEN || shown == 255)
        return 0;
    return shown * abs(after - before) / greater_int(before, after);
}

/* Its jumps are into the pixels from `first` to `last`. */
static void count_staircase(stair_search *search, pixel_line line, int32_t first, int32_t last) {
    bool is_visible = false;
    for (int32_t i = first; i <= last; i++) {
        uint8_t *mark = &search->marks[index_on(search, line, i)];
        if (jump_into(search->source, line, i)) {
            const int32_t height = height_of(search, line, i);
            is_visible = height >= VISIBLE_STEP;
            search->steps[height] += height > 0;
            search->edges += is_visible && !(*mark & SCONCE_MARK_EDGE);
            *mark |= is_visible ? SCONCE_MARK_EDGE : 0;
        }
        *mark |= is_visible ? SCONCE_MARK_BAND : 0;
    }
}

static void find_staircases(stair_search *search, pixel_line line) {
    const stair_rule rule = search->rule;
    int32_t first = 0, last = 0, stairs = 0, way = 0;
    for (int32_t i = 1; i < line.length; i++) {
        const int32_t jump = jump_into(search->source, line, i);
        if (jump == 0)
            continue;
        const bool is_stair = abs(jump) <= rule.highest_jump;
        if (!is_stair || jump * way <= 0 || i - last < rule.least_tread) {
            if (stairs >= rule.stairs)
                count_staircase(search, line, first, last);
            first = i;
            stairs = 0;
        }
        way = is_stair ? jump : 0;
        stairs += is_stair;
        last = i;
    }
    if (stairs >= rule.stairs)
        count_staircase(search, line, first, last);
}

/* The height of a jump into pixel i that stands alone: it is TAP_CONTRAST times the jumps beside
 * it, and those of the model anywhere near. Else 0. */
static int32_t tap_height(const stair_search *search, pixel_line line, int32_t i) {
    const lit_layer *layer = search->layer;
    const int32_t jump = jump_into(layer->shown, line, i);
    if (abs(jump) < TAP_CONTRAST)
        return 0;
    for (int32_t near = i - TAP_REACH; near <= i + TAP_REACH; near++)
        if (layer->zones[index_on(search, line, near)] != ZONE_PENUMBRA ||
            TAP_CONTRAST * abs(jump_into(&layer->model, line, near)) > abs(jump) ||
            (abs(near - i) == 1 &&
             TAP_CONTRAST * abs(jump_into(layer->shown, line, near)) > abs(jump)))
            return 0;
    return lesser_int(abs(jump - jump_into(&layer->model, line, i)), 255);
}

/* A band lies between two such jumps in one penumbra. */
static void find_taps(stair_search *search, pixel_line line) {
    int32_t last = 0;
    for (int32_t i = TAP_REACH + 1; i + TAP_REACH < line.length; i++) {
        uint8_t *mark = &search->marks[index_on(search, line, i)];
        if (search->layer->zones[index_on(search, line, i)] != ZONE_PENUMBRA) {
            last = 0;
            continue;
        }
        const int32_t height = tap_height(search, line, i);
        if (height < VISIBLE_STEP)
            continue;
        search->steps[height]++;
        search->edges += !(*mark & SCONCE_MARK_EDGE);
        *mark |= SCONCE_MARK_EDGE;
        for (int32_t between = last; last > 0 && between < i; between++)
            search->marks[index_on(search, line, between)] |= SCONCE_MARK_BAND;
        last = i;
    }
}

typedef void line_search(stair_search *search, pixel_line line);

static band_measure search_picture(stair_search search, line_search *search_line) {
    const int32_t width = search.source->width, height = search.source->height;
    for (int32_t c = 0; c < 3; c++) {
        for (int32_t y = 0; y < height; y++)
            search_line(&search, (pixel_line){0, y, 1, 0, width, c});
        for (int32_t x = 0; x < width; x++)
            search_line(&search, (pixel_line){x, 0, 0, 1, height, c});
    }
    return (band_measure){sconce_percentile(search.steps, 256, STEP_PERCENTILE),
                          sconce_percentile(search.steps, 256, 100), search.edges, .light = -1};
}

void sconce_measure_shadow_taps(const lit_layer *layer, uint8_t *marks, band_measure *found) {
    *found = search_picture((stair_search){layer, layer->shown, .marks = marks}, find_taps);
}

void sconce_measure_art(const lit_layer *layer, uint8_t *marks, band_measure *found) {
    *found =
        search_picture((stair_search){layer, &layer->art, IN_ART, .marks = marks}, find_staircases);
}

/* Exporters write a filled shape as a formula that is 1 inside it, and 0 outside. */
static bool is_flat_shape(const sconce_light *light) {
    return !is_off(light) && !light->image && light->falloff &&
           strncmp(light->falloff, "step(", strlen("step(")) == 0;
}

static bool are_stacked(const sconce_light *a, const sconce_light *b) {
    return is_flat_shape(a) && is_flat_shape(b) && a->position.x == b->position.x &&
           a->position.y == b->position.y;
}

static bool is_in_a_stack(const sconce_frame *frame, size_t index) {
    const sconce_light *light = &frame->lights[index];
    return (index > 0 && are_stacked(light, light - 1)) ||
           (index + 1 < frame->light_count && are_stacked(light, light + 1));
}

typedef bool light_test(const sconce_frame *frame, size_t index);

/* The staircases in the light of those lights that pass a test. They are drawn with nothing that
 * would soften a stair, or add one. */
static bool measure_lights(const lit_layer *layer, light_test *passes, uint8_t *marks,
                           band_measure *found, sconce_error *error) {
    sconce_frame chosen = layer->frame;
    sconce_light *kept = sconce_allocate(chosen.light_count, sizeof *kept, error);
    if (!kept)
        return false;
    chosen.lights = kept;
    chosen.light_count = chosen.occluder_count = 0;
    chosen.normals = NULL;
    chosen.light_buffer.size = (sconce_size){0};
    int64_t largest = -1;
    for (size_t i = 0; i < layer->frame.light_count; i++) {
        if (!passes(&layer->frame, i))
            continue;
        if (largest < 0 || layer->lights[i].radius > layer->lights[largest].radius)
            largest = (int64_t)i;
        kept[chosen.light_count] = layer->lights[i];
        kept[chosen.light_count++].filter = SCONCE_FILTER_NEAREST;
    }
    sconce_image light = {0};
    const bool drawn =
        largest < 0 ||
        (sconce_image_create(chosen.width, chosen.height, &light, error) &&
         sconce_render(&chosen, &layer->whole->options, SCONCE_STAGE_LIGHT, &light, error));
    *found = drawn && light.pixels
                 ? search_picture((stair_search){layer, &light, IN_LIGHT, .marks = marks},
                                  find_staircases)
                 : (band_measure){0};
    found->light = largest;
    sconce_image_free(&light);
    free(kept);
    return drawn;
}

bool sconce_measure_shapes(const lit_layer *layer, uint8_t *marks, band_measure *found,
                           sconce_error *error) {
    return measure_lights(layer, is_in_a_stack, marks, found, error);
}

bool sconce_measure_coarse_pictures(const lit_layer *layer, uint8_t *marks, band_measure *found,
                                    sconce_error *error) {
    return measure_lights(layer, sconce_has_coarse_picture, marks, found, error);
}
