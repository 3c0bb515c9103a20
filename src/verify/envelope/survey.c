#include "verify/envelope/survey.h"

#include "core/frame_check.h"
#include "core/memory.h"

/* Past what any profile lets a vertex move or a distance err. */
static double margin_for(double magnitude, double radius) {
    return 1 + magnitude * 0x1p-20 + radius * 0x1p-7;
}

static double magnitude_at(const survey *site, double world_size) {
    const view *eye = &site->eye;
    return (world_size + size_of(eye->position)) * eye->zoom + size_of(eye->offset) +
           greater_int(site->frame->width, site->frame->height);
}

static bool is_clipped(const survey *site, point p, double reach) {
    return p.x < reach || p.y < reach || p.x + reach > site->frame->width ||
           p.y + reach > site->frame->height;
}

/* How far a quad's corners reach along the screen's axes, for a radius of 1. */
static double corner_reach(const survey *site) {
    return size_of(turned(site->eye.to_screen, (point){1, 0}));
}

bool sconce_survey_reach(survey *site, double radius_gain, sconce_error *error) {
    if (radius_gain <= site->radius_gain && radius_gain > 0.7 * site->radius_gain)
        return true;
    const sconce_frame *frame = site->frame;
    pixel_box *boxes = sconce_allocate(frame->light_count, sizeof *boxes, error);
    if (!boxes)
        return false;
    /* Whole quads, turned with the camera: some mistakes light their corners. */
    const double corner = corner_reach(site);
    const double gain = radius_gain == 1 ? 1 : 1.2 * radius_gain; /* room for a search to move */
    for (size_t i = 0; i < frame->light_count; i++) {
        const surveyed_light *light = &site->lights[i];
        const double reach = light->placed.radius * gain * corner;
        if (reach > 0)
            boxes[i] = box_around(light->placed.centre, reach + margin_for(light->magnitude, reach),
                                  frame_box(frame));
    }
    sconce_bins_free(&site->light_grid.cells);
    const bool filled =
        sconce_grid_fill(&site->light_grid, boxes, frame->light_count, frame_box(frame), error);
    site->radius_gain = filled ? gain : 0;
    free(boxes);
    return filled;
}

static pixel_box survey_quad(const survey *site, const sconce_quad *quad, surveyed_quad *result) {
    if (is_flat(quad))
        return (pixel_box){0};
    point corners[4];
    double world_size = 0;
    bool clipped = false;
    sconce_quad_corners(quad, corners);
    for (int32_t i = 0; i < 4; i++) {
        world_size = greater(world_size, size_of(corners[i]));
        corners[i] = to_screen(&site->eye, corners[i]);
        clipped |= is_clipped(site, corners[i], 0);
    }
    *result = (surveyed_quad){sconce_place_quad(quad, &site->eye), magnitude_at(site, world_size),
                              clipped};
    return sconce_box_of_corners(corners, margin_for(result->magnitude, 0), frame_box(site->frame));
}

static bool survey_quads(survey *site, sconce_error *error) {
    const sconce_frame *frame = site->frame;
    const size_t count = drawn_quad_count(frame);
    site->quads = sconce_allocate(count, sizeof *site->quads, error);
    pixel_box *boxes = site->quads ? sconce_allocate(count, sizeof *boxes, error) : NULL;
    for (size_t i = 0; boxes && i < count; i++)
        boxes[i] = survey_quad(site, &frame->quads[i], &site->quads[i]);
    const bool filled =
        boxes && sconce_grid_fill(&site->quad_grid, boxes, count, frame_box(frame), error);
    free(boxes);
    return filled;
}

bool sconce_survey_create(survey *site, const prepared_frame *prepared, sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    *site = (survey){.frame = frame, .eye = prepared->eye};
    site->lights = sconce_allocate(frame->light_count, sizeof *site->lights, error);
    if (!site->lights)
        return false;
    for (size_t i = 0; i < frame->light_count; i++) {
        const sconce_light *light = &frame->lights[i];
        const prepared_light placed = prepared->lights[i];
        site->lights[i] = (surveyed_light){
            placed, magnitude_at(site, size_of(widened(light->position)) + light->radius),
            is_clipped(site, placed.centre, placed.radius * corner_reach(site))};
    }
    return sconce_survey_reach(site, 1, error) && survey_quads(site, error);
}

void sconce_survey_free(survey *site) {
    free(site->lights);
    free(site->quads);
    sconce_bins_free(&site->light_grid.cells);
    sconce_bins_free(&site->quad_grid.cells);
}
