/* Where the lights and the sprites are. */
#include "core/memory.h"
#include "raster/store.h"
#include "verify/diagnosis/causes/causes.h"
#include "verify/diagnosis/light_map.h"

#define MOVED "moved by ({}, {}) pixels; x runs right, y down"

static const double LEAST_OFFSET = 0.25; /* pixels */

enum { MOST_DIFFUSE_OFFSET = 32, SCANNED_DIFFUSE_OFFSET = 8 };

/* The variant's two bits say which corner. */
static void hang_by_corner(draft *wrong, const mistake *made) {
    FOR_LIGHTS(light, wrong) {
        const sconce_vec2 stretch = light->stretch.x == 0 ? (sconce_vec2){1, 1} : light->stretch;
        const point half = {light->radius * stretch.x * (made->variant & 2 ? -1.0 : 1.0),
                            light->radius * stretch.y * (made->variant & 1 ? -1.0 : 1.0)};
        const double degrees = made->variant & 4 ? 0 : light->rotation;
        light->position = moved_by(light->position, turned(sconce_turn(degrees), half));
    }
}

static bool is_turned(const sconce_light *light) {
    return light->rotation != 0;
}

static void corner_origin(search *state) {
    static const char *const CORNERS[] = {"top left", "bottom left", "top right", "bottom right"};
    for (int32_t i = 0; i < (any_light(state, is_turned) ? 8 : 4); i++)
        sconce_propose(state, variant_of(hang_by_corner, i),
                       "each light's %s corner is where its centre should be", CORNERS[i % 4]);
}

typedef enum snapping {
    FLOORED,
    TRUNCATED,
    ROUNDED,
    FLOORED_Y_UP,
    RAISED,
    HALVED,
    SNAPPINGS
} snapping;
enum { ON_SCREEN = 8, OF_CORNER = 16 };

static double snapped(snapping how, double value, bool is_y) {
    switch (how) {
    case TRUNCATED:
        return trunc(value);
    case ROUNDED:
        return floor(value + 0.5);
    case HALVED:
        return copysign(half(fabs(value)), value);
    default:
        return how == RAISED || (how == FLOORED_Y_UP && is_y) ? ceil(value) : floor(value);
    }
}

static void snap(draft *wrong, const mistake *made) {
    const snapping how = (snapping)(made->variant % ON_SCREEN);
    const bool on_screen = made->variant & ON_SCREEN;
    const view eye = view_of(&wrong->frame.camera);
    FOR_LIGHTS(light, wrong) {
        const double back =
            made->variant & OF_CORNER ? light->radius * (on_screen ? eye.zoom : 1) : 0;
        point at = on_screen ? to_screen(&eye, widened(light->position)) : widened(light->position);
        at = (point){snapped(how, at.x - back, false) + back,
                     snapped(how, at.y - back, true) + back};
        light->position = narrowed(on_screen ? to_world(&eye, at) : at);
    }
}

static void snapped_positions(search *state) {
    static const char *const WORDS[SNAPPINGS] = {
        "rounded down to whole", "truncated to whole",
        "rounded to whole",      "rounded down, with y up, to whole",
        "rounded up to whole",   "held in binary16, in"};
    const sconce_camera *camera = &state->frame->camera;
    const bool moves = camera->zoom != 1 || camera->rotation != 0 ||
                       camera->position.x != camera->offset.x ||
                       camera->position.y != camera->offset.y;
    for (int32_t where = moves ? 0 : ON_SCREEN; where <= (ON_SCREEN | OF_CORNER);
         where += ON_SCREEN)
        for (snapping how = FLOORED; how <= (where & OF_CORNER ? ROUNDED : HALVED); how++)
            if (how != HALVED || !state->request.fitted) /* that is what its profile allows for */
                sconce_propose(state, variant_of(snap, where + (int32_t)how),
                               "the lights' %s are %s %s",
                               where & OF_CORNER ? "corners" : "positions", WORDS[how],
                               where & ON_SCREEN ? "pixels" : "world units");
}

/* What a moved buffer brings in from past its edge is not checked, so that must stay a small part.
 */
static void shift(draft *wrong, const mistake *made) {
    const point offset = {made->values[0], made->values[1]};
    const bool is_small =
        fabs(offset.x) <= wrong->frame.width / 6.0 && fabs(offset.y) <= wrong->frame.height / 6.0;
    const bool is_noticeable = greater(fabs(offset.x), fabs(offset.y)) >= LEAST_OFFSET;
    if (made->variant & DIFFUSE) {
        wrong->impossible |= !is_noticeable;
        wrong->quirks.diffuse_offset = offset;
        wrong->impossible |=
            !is_small || greater(fabs(offset.x), fabs(offset.y)) > MOST_DIFFUSE_OFFSET;
    }
    if (made->variant & LIGHTS) {
        wrong->frame.camera.offset = moved_by(wrong->frame.camera.offset, offset);
        wrong->quirks.light_border = is_small && is_noticeable ? offset : (point){0, 0};
    }
}

/* Snapping to the sub-pixel grid moves a lone light too, so a smaller shift than LEAST_OFFSET is
 * no mistake. */
static void shift_noticeably(draft *wrong, const mistake *made) {
    shift(wrong, made);
    wrong->impossible |= greater(fabs(made->values[0]), fabs(made->values[1])) < LEAST_OFFSET;
}

static double propose_light_offset(search *state, draft_edit *edit, point from) {
    return sconce_propose(state,
                          (mistake){edit, LIGHTS, {from.x, from.y}, .kinds = {PIXELS, PIXELS}},
                          "the lights are " MOVED);
}

static void light_offset(search *state) {
    mistake near = with_offset(shift, LIGHTS);
    sconce_scan_rings(state, &near, 8);
    if (state->request.fitted) {
        hypothesis fitted = sconce_base_with(state, &near);
        sconce_refine(state, &fitted, ALL_SAMPLES);
        const double *values = last_part(&fitted)->values;
        propose_light_offset(state, shift_noticeably, (point){values[0], values[1]});
        return;
    }
    if (propose_light_offset(state, shift, (point){near.values[0], near.values[1]}) < 0.1)
        return;
    light_map map;
    if (sconce_light_map_draw(state, &map))
        propose_light_offset(state, shift, sconce_likeliest_offset(&map));
    sconce_light_map_free(&map);
    /* If the camera was left out, the lights may be further off than the map reaches. */
    const view *eye = &prepared_of(state)->eye;
    const point camera =
        turned(eye->to_screen, (point){eye->position.x * eye->zoom, eye->position.y * eye->zoom});
    if (size_of(camera) > 0) {
        propose_light_offset(state, shift, camera);
        propose_light_offset(state, shift, difference(camera, eye->offset));
    }
}

static void diffuse_offset(search *state) {
    if (!prepared_of(state)->quad_count && !state->frame->diffuse)
        return;
    mistake made = with_offset(shift, DIFFUSE);
    sconce_scan_pixels(state, &made, SCANNED_DIFFUSE_OFFSET, QUICK_SAMPLES / 2);
    for (int32_t lights_too = 0; lights_too <= (stage_of(state) == SCONCE_STAGE_FINAL);
         lights_too++) {
        made.variant = DIFFUSE | (lights_too ? LIGHTS : 0);
        sconce_scan_rings(state, &made, lights_too ? MOST_DIFFUSE_OFFSET : 0);
        sconce_descend_from(state, &made, QUICK_SAMPLES, 32);
        sconce_propose(state, made, "the diffuse buffer%s " MOVED,
                       lights_too ? ", and the lights with it, are" : " is");
    }
}

/* The values are the factors along x and y, and the point of the screen that stays in place. */
enum { UNIFORM = 1, KEEPS_SIZES = 2 };

static void scale_pass(draft *wrong, const mistake *made) {
    const point by = {made->values[0], made->values[made->variant & UNIFORM ? 0 : 1]};
    const point anchor = {made->values[2], made->values[3]};
    sconce_camera *camera = &wrong->frame.camera;
    if (made->variant & UNIFORM) {
        camera->zoom *= (float)by.x;
        camera->offset = narrowed((point){anchor.x + by.x * (camera->offset.x - anchor.x),
                                          anchor.y + by.y * (camera->offset.y - anchor.y)});
        for (size_t i = 0; made->variant & KEEPS_SIZES && i < wrong->frame.light_count; i++)
            wrong->lights[i].radius /= (float)by.x;
        return;
    }
    const view eye = view_of(camera);
    FOR_LIGHTS(light, wrong) {
        const point from = difference(to_screen(&eye, widened(light->position)), anchor);
        light->position =
            narrowed(to_world(&eye, (point){anchor.x + by.x * from.x, anchor.y + by.y * from.y}));
        if (!(made->variant & KEEPS_SIZES))
            stretch_on_screen(wrong, light, by);
    }
}

static double propose_scale(search *state, int32_t variant, point by, point anchor,
                            value_kind anchor_kind) {
    char about[64] = "({}, {})";
    if (anchor_kind == FIXED)
        sconce_print_line(about, sizeof about, "(%g, %g)", anchor.x, anchor.y);
    const mistake made = {
        scale_pass,
        variant,
        {by.x, by.y, anchor.x, anchor.y},
        .kinds = {SCALE, variant & UNIFORM ? FIXED : SCALE, anchor_kind, anchor_kind}};
    return sconce_propose(state, made, "%s scaled by %s, about the pixel %s",
                          variant & KEEPS_SIZES ? "the lights' positions, but not their radii, are"
                                                : "the light pass is",
                          variant & UNIFORM ? "{}" : "{} across and {} down", about);
}

static void turn_pass(draft *wrong, const mistake *made) {
    wrong->frame.camera.rotation -= (float)made->values[0];
}

static void scan_scales(search *state, const light_map *map, int32_t variant) {
    const point frame = {state->frame->width, state->frame->height};
    const point anchors[] = {
        {0, 0}, {frame.x / 2, frame.y / 2}, {0, frame.y}, prepared_of(state)->eye.offset};
    point best_by = {1, 1}, best_anchor = anchors[1];
    double least = 1;
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        bool is_new = true;
        for (size_t k = 0; k < i; k++)
            is_new &= size_of(difference(anchors[i], anchors[k])) > 0;
        if (!is_new)
            continue;
        const point by = sconce_likeliest_scale(map, anchors[i], variant & UNIFORM);
        const double left = propose_scale(state, variant, by, anchors[i], FIXED);
        if (left < 0.9)
            propose_scale(state, variant | KEEPS_SIZES, by, anchors[i], FIXED);
        if (left < least) {
            least = left;
            best_by = by;
            best_anchor = anchors[i];
        }
    }
    if (variant & UNIFORM && least > 0.05 && !state->base.count)
        propose_scale(state, variant, best_by, best_anchor, PIXELS);
}

static void light_transform(search *state) {
    light_map map;
    if (sconce_light_map_draw(state, &map)) {
        scan_scales(state, &map, UNIFORM);
        scan_scales(state, &map, 0);
    }
    sconce_light_map_free(&map);
    const sconce_camera *camera = &state->frame->camera;
    if (camera->zoom != 1)
        propose_scale(state, UNIFORM, (point){1 / camera->zoom, 1}, widened(camera->offset), FIXED);
    for (int32_t times = 1; times <= 2 && camera->rotation != 0; times++)
        sconce_propose(
            state, (mistake){turn_pass, 0, {times * (double)camera->rotation}, .kinds = {DEGREES}},
            "the light pass is turned by {} degrees");
}

const cause sconce_placement_causes[] = {
    {"corner-origin", LIT, corner_origin},
    {"light-offset", LIT | IN_BINARY16, light_offset},
    {"snapped-positions", LIT | IN_BINARY16, snapped_positions},
    {"diffuse-offset", DRAWN, diffuse_offset},
    {"light-transform", LIT, light_transform},
    {0},
};
