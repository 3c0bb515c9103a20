#include "verify/diagnosis/light_map.h"

/* The map is three screens each way. */
enum { MOST_CELLS = 1 << 16, CELLS_A_RADIUS = 5, FIRST_READINGS = 48, MOST_SCALES = 24 };

static const double MOST_SCALE = 3;

/* A mean that the larger lights dominate, as they do the picture. */
static double typical_radius(const prepared_frame *placed) {
    double sum = TIE_MARGIN, squares = 0;
    for (size_t i = 0; i < placed->frame->light_count; i++) {
        const prepared_light *light = &placed->lights[i];
        const double radius =
            is_placed_sun(light) ? 0 : lesser(light->radius, placed->frame->height / 2.0);
        sum += radius;
        squares += radius * radius;
    }
    return squares / sum;
}

static void take_readings(const search *state, light_map *map) {
    for (const sampled_pixel *at = state->samples;
         at < state->samples + state->sample_count && map->reading_count + 3 <= MOST_READINGS;
         at++) {
        light_reading readings[3];
        sconce_read_light(&state->quick, at, readings);
        const point lit = sconce_lit_point(&state->quick, at);
        for (int32_t c = 0; c < 3; c++)
            if (readings[c].weight > 4 * state->quick.placed.coding.scale)
                map->readings[map->reading_count++] =
                    (struct map_reading){(float)lit.x, (float)lit.y,
                                         (float)(readings[c].light - readings[c].ambient), c};
    }
}

bool sconce_light_map_draw(search *state, light_map *map) {
    *map = (light_map){.screen = {state->frame->width, state->frame->height}};
    if (!sconce_suppose(state, &state->base))
        return false;
    take_readings(state, map);
    if (map->reading_count < FIRST_READINGS)
        return false;
    const point screen = {map->screen.width, map->screen.height};
    map->cell = greater(
        greater(typical_radius(&state->quick.placed) / CELLS_A_RADIUS, 1),
        3 * greater(sqrt(screen.x * screen.y / MOST_CELLS), greater(screen.x, screen.y) / 1024));
    map->cells = (sconce_size){(int32_t)ceil(3 * screen.x / map->cell),
                               (int32_t)ceil(3 * screen.y / map->cell)};
    draft *wrong = &state->quick.wrong;
    sconce_move_occluders(wrong);
    FOR_LIGHTS(light, wrong) {
        light->source_radius = light->shadow_blur = 0;
        light->skipped_layers = 0;
    }
    sconce_frame frame = sconce_frame_default(map->cells.width, map->cells.height);
    /* A light that darkens needs something to take from. */
    if (lights_may_darken(state->request.correct->lights->prepared))
        frame.ambient = wrong->frame.ambient;
    frame.lights = wrong->lights;
    frame.light_count = wrong->frame.light_count;
    frame.occluders = wrong->frame.occluders;
    frame.occluder_count = wrong->frame.occluder_count;
    frame.light_buffer.blend = wrong->frame.light_buffer.blend;
    frame.light_buffer.scale =
        has_codes(&state->quick.placed.coding) ? wrong->frame.light_buffer.scale : 4;
    frame.camera = wrong->frame.camera;
    frame.camera.zoom /= (float)map->cell;
    frame.camera.offset = narrowed((point){(frame.camera.offset.x + screen.x) / map->cell,
                                           (frame.camera.offset.y + screen.y) / map->cell});
    sconce_error error;
    if (sconce_image_create(frame.width, frame.height, &map->picture, &error) &&
        sconce_render(&frame, &(sconce_options){.threads = 1, .unlimited_work = true},
                      SCONCE_STAGE_LIGHT, &map->picture, &error))
        return true;
    sconce_note_failure(state, &error);
    return false;
}

void sconce_light_map_free(light_map *map) {
    sconce_image_free(&map->picture);
}

/* Light that belongs at p is at scale * p + offset. */
typedef struct placing {
    point scale, offset;
    double likeness;
} placing;

/* Keeps it if it correlates best so far. Most are given up after the first few readings. */
static void try_placing(const light_map *map, point scale, point offset, placing *best) {
    const float per_x = (float)(1 / (scale.x * map->cell)),
                per_y = (float)(1 / (scale.y * map->cell));
    const float left = (float)(map->screen.width / map->cell - offset.x * per_x);
    const float top = (float)(map->screen.height / map->cell - offset.y * per_y);
    float seen = 0, seen_squares = 0, drawn = 0, drawn_squares = 0, products = 0;
    double likeness = 0;
    for (size_t i = 0, end = FIRST_READINGS; i < map->reading_count; end = map->reading_count) {
        for (; i < end; i++) {
            const struct map_reading *reading = &map->readings[i];
            const int32_t x = (int32_t)(left + reading->x * per_x),
                          y = (int32_t)(top + reading->y * per_y);
            const bool is_on_map =
                x >= 0 && y >= 0 && x < map->cells.width && y < map->cells.height;
            const float light =
                is_on_map ? (float)sconce_image_at(&map->picture, x, y)[reading->channel] : 0;
            seen += reading->light;
            seen_squares += reading->light * reading->light;
            drawn += light;
            drawn_squares += light * light;
            products += light * reading->light;
        }
        const float n = (float)end;
        likeness =
            (n * products - seen * drawn) /
            sqrt(greater((n * seen_squares - seen * seen) * (n * drawn_squares - drawn * drawn),
                         TIE_MARGIN));
        if (likeness < best->likeness - 0.25)
            return;
    }
    if (likeness > best->likeness)
        *best = (placing){scale, offset, likeness};
}

point sconce_likeliest_offset(const light_map *map) {
    placing best = {0};
    const int32_t across = map->cells.width / 3, down = map->cells.height / 3;
    for (int32_t y = -down; y <= down; y++)
        for (int32_t x = -across; x <= across; x++)
            try_placing(map, (point){1, 1}, (point){x * map->cell, y * map->cell}, &best);
    return best.offset;
}

static void try_scale(const light_map *map, point anchor, double x, double y, placing *best) {
    try_placing(map, (point){x, y}, (point){anchor.x * (1 - x), anchor.y * (1 - y)}, best);
}

point sconce_likeliest_scale(const light_map *map, point anchor, bool uniform) {
    placing best = {.scale = {1, 1}};
    const int32_t steps = greater_int(map->cells.width, map->cells.height) / 3;
    for (int32_t i = -steps; i <= steps; i++) {
        const double scale = pow(MOST_SCALE, (double)i / steps);
        try_scale(map, anchor, scale, scale, &best);
        if (!uniform) {
            try_scale(map, anchor, scale, 1, &best);
            try_scale(map, anchor, 1, scale, &best);
        }
    }
    const int32_t fewer = uniform ? 0 : lesser_int(steps, MOST_SCALES);
    for (int32_t j = -fewer; j < fewer; j++) {
        const double down = pow(MOST_SCALE, (double)j / fewer);
        for (int32_t i = -fewer; i < fewer; i++)
            try_scale(map, anchor, pow(MOST_SCALE, (double)i / fewer), down, &best);
    }
    return best.scale;
}
