#include "verify/vouch/judged_pixels.h"

#include "core/memory.h"
#include "light/light_range.h"
#include "verify/ignore.h"
#include "verify/ranges/reference.h"

/* What the reference is compared with. The last three may be absent. */
typedef struct comparisons {
    const verification *run;
    sconce_image dark;           /* the run's picture with no lights */
    sconce_image full;           /* under all the light that it can take */
    sconce_image without_unsure; /* with all the lights but those that could not be vouched for */
    /* A flag for each pixel that a left-out light may reach: one that the capture shows, and one
     * that was switched off for it. */
    uint8_t *left_out, *switched_off;
} comparisons;

static bool draw_frame(const verification *run, const sconce_frame *frame, sconce_image *picture) {
    return sconce_draw_frame(frame, run->wanted.stage, run->wanted.layer, &run->options, picture,
                             run->error);
}

static bool draw_in_full_light(const verification *run, sconce_image *picture) {
    const sconce_color blinding = {4096, 4096, 4096};
    sconce_layer layers[SCONCE_MAX_LAYERS];
    sconce_frame frame = run->frame;
    frame.light_count = 0;
    frame.ambient = blinding;
    frame.layers = layers;
    for (size_t i = 0; i < frame.layer_count; i++) {
        layers[i] = run->frame.layers[i];
        layers[i].ambient = blinding;
    }
    return draw_frame(run, &frame, picture);
}

static bool draw_without_unsure(const verification *run, const light_result *results,
                                sconce_image *picture) {
    const size_t count = run->frame.light_count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        kept += results[i].standing != LIGHT_UNSURE;
    if (kept == count)
        return true;
    sconce_light *lights = sconce_allocate(kept, sizeof *lights, run->error);
    for (size_t i = 0, next = 0; lights && i < count; i++)
        if (results[i].standing != LIGHT_UNSURE)
            lights[next++] = run->frame.lights[i];
    sconce_frame frame = run->frame;
    frame.lights = lights;
    frame.light_count = kept;
    const bool drawn = lights && draw_frame(run, &frame, picture);
    free(lights);
    return drawn;
}

/* An exporter has its engine draw the diffuse buffer with the lights off. What looks the same with
 * them on, as a HUD does, is not lit, whichever lights lie behind it. */
static bool is_exempt_from_light(const verification *run, int32_t x, int32_t y) {
    return run->wanted.ignored_by_exporter && run->wanted.stage == SCONCE_STAGE_FINAL &&
           run->frame.diffuse && !difference_between(run->tally.capture, run->frame.diffuse, x, y);
}

static void count(pixel_census *census, pixel_kind kind, int32_t light) {
    census->pixels[kind] += light > 0;
    census->light[kind] += light;
}

/* Whether a light that was switched off would have lit the pixel, and no judged light does. How
 * much it would have added is not known. */
static bool is_lit_only_if_switched_on(const comparisons *job, int32_t x, int32_t y) {
    return job->switched_off && job->switched_off[y * job->dark.width + x] &&
           !difference_between(&job->run->reference.picture, &job->dark, x, y) &&
           difference_between(&job->full, &job->dark, x, y);
}

/* Whether the engine limits its sprites there so early that it could show none of the light. */
static bool is_lost_above_ceiling(const comparisons *job, int32_t x, int32_t y) {
    const pipeline *gpu = &job->run->measured;
    if (!may_fall_behind(gpu, x, y) ||
        difference_between(job->run->tally.capture, &job->run->reference.picture, x, y) <=
            UNLIMITED_WITHIN)
        return false;
    const pipeline exact = pipeline_with(gpu, exact_terms(ROUND_EACH));
    const uint8_t *dark = sconce_image_at(&job->dark, x, y);
    interval range[3];
    sconce_pixel_range_at(&exact, x, y, range);
    for (int32_t c = 0; c < 3; c++)
        if (dark[c] < range[c].low || dark[c] > range[c].high)
            return false;
    return true;
}

/* An exporter may leave a sprite that it masks out of the layers. If a light reaches that pixel,
 * what the capture shows there is taken to be lit. */
static bool hides_its_art(const comparisons *job, int32_t x, int32_t y) {
    const pipeline *gpu = &job->run->measured;
    if (!job->run->wanted.ignored_by_exporter || difference_between(&job->full, &job->dark, x, y))
        return false;
    const point at = light_point_under(gpu, x, y);
    const index_list lights = covering(gpu->lights, at);
    for (size_t i = 0; i < lights.count; i++)
        if (may_reach(&job->run->prepared.lights[lights.items[i]], at_every_lane(at)))
            return true;
    return false;
}

static void count_ignored_pixel(const comparisons *job, int32_t x, int32_t y,
                                pixel_census *census) {
    const verification *run = job->run;
    census->ignored++;
    if (is_exempt_from_light(run, x, y))
        return;
    /* Only the capture can tell where a left-out light falls. It may be a code off anywhere. */
    const int32_t shown = difference_between(run->tally.capture, &job->dark, x, y);
    if (job->left_out && job->left_out[y * job->dark.width + x] && shown > 1)
        count(census, PIXEL_OF_LEFT_OUT_LIGHT, shown);
    else if (shown > 1 && hides_its_art(job, x, y))
        count(census, PIXEL_IGNORED, shown);
    else if (is_lit_only_if_switched_on(job, x, y))
        count(census, PIXEL_OF_LEFT_OUT_LIGHT, 1);
    else
        count(census, PIXEL_IGNORED, difference_between(&run->reference.picture, &job->dark, x, y));
}

/* One row's differences. */
typedef struct compared_row {
    uint8_t light[SCONCE_MAX_SIDE];  /* what the lights change */
    uint8_t room[SCONCE_MAX_SIDE];   /* between the capture and the picture in full light */
    uint8_t unsure[SCONCE_MAX_SIDE]; /* what the lights change that could not be vouched for */
    uint8_t is_judged[SCONCE_MAX_SIDE];
} compared_row;

static void compare_row(const comparisons *job, int32_t y, compared_row *row) {
    const verification *run = job->run;
    const size_t width = (size_t)job->dark.width;
    differences_along(&run->reference.picture, &job->dark, y, row->light);
    differences_along(run->tally.capture, &job->full, y, row->room);
    if (job->without_unsure.pixels)
        differences_along(&run->reference.picture, &job->without_unsure, y, row->unsure);
    else
        memset(row->unsure, 0, width);
    memset(row->is_judged, 1, width);
    /* The reference rounds away faint lights that such a driver adds up. */
    for (int32_t x = 0; run->driver.exact.terms.rounding == ROUND_ONCE && x < job->dark.width; x++)
        if (!row->light[x]) {
            const int32_t shown = difference_between(run->tally.capture, &job->dark, x, y);
            row->light[x] = (uint8_t)(shown >= VISIBLE_CODES ? shown : 0);
        }
}

/* Counts a pixel unless it is judged, which it returns. */
static bool count_unless_judged(const comparisons *job, int32_t x, int32_t y, compared_row *row,
                                pixel_census *census) {
    if (sconce_is_ignored(&job->run->measured, x, y)) {
        count_ignored_pixel(job, x, y, census);
        return false;
    }
    if (is_lit_only_if_switched_on(job, x, y)) {
        count(census, PIXEL_OF_LEFT_OUT_LIGHT, 1);
        row->light[x] = 0;
    }
    const bool is_unsure =
        row->unsure[x] >= VISIBLE_CODES || (row->light[x] && is_lost_above_ceiling(job, x, y));
    if (is_unsure)
        count(census, PIXEL_OF_UNSURE_LIGHT, row->light[x]);
    return !is_unsure;
}

static void count_row(const comparisons *job, int32_t y, compared_row *row, pixel_census *census) {
    const verification *run = job->run;
    const int32_t width = job->dark.width;
    compare_row(job, y, row);
    /* A frame with ceilings also has a map of what is ignored. */
    if (run->ignored || job->switched_off || job->without_unsure.pixels)
        for (int32_t x = 0; x < width; x++)
            row->is_judged[x] = count_unless_judged(job, x, y, row, census);
    const uint8_t light_is_room = run->prepared.light_only_layers != 0;
    int32_t lit = 0, light = 0, clearly_lit = 0, with_room = 0;
    for (int32_t x = 0; x < width; x++) {
        const uint8_t own = (uint8_t)(row->light[x] * row->is_judged[x]);
        lit += own > 0;
        light += own;
        clearly_lit += own >= VISIBLE_CODES;
        with_room += row->is_judged[x] & ((row->room[x] > 0) | ((own > 0) & light_is_room));
    }
    census->pixels[PIXEL_JUDGED] += lit;
    census->light[PIXEL_JUDGED] += light;
    census->clearly_lit += clearly_lit;
    census->with_room += with_room;
}

static void count_diffuse_stage(const verification *run, pixel_census *census) {
    const int64_t all = box_area(frame_box(&run->frame));
    for (int64_t i = 0; run->ignored && i < all; i++)
        census->ignored += run->ignored[i];
    census->pixels[PIXEL_IGNORED] = census->light[PIXEL_IGNORED] = census->ignored;
    census->pixels[PIXEL_JUDGED] = census->light[PIXEL_JUDGED] = all - census->ignored;
    census->clearly_lit = all - census->ignored;
}

bool sconce_count_judged_pixels(const verification *run, const light_result *lights,
                                pixel_census *census) {
    *census = (pixel_census){0};
    if (run->wanted.stage == SCONCE_STAGE_DIFFUSE) {
        count_diffuse_stage(run, census);
        return true;
    }
    comparisons job = {.run = run, .dark = run->unlit};
    const bool drawn =
        draw_in_full_light(run, &job.full) &&
        draw_without_unsure(run, lights, &job.without_unsure) &&
        sconce_map_left_out(&run->frame, &run->wanted, false, &job.left_out, run->error) &&
        sconce_map_left_out(&run->frame, &run->wanted, true, &job.switched_off, run->error);
    compared_row row = {0};
    for (int32_t y = 0; drawn && y < job.dark.height; y++)
        count_row(&job, y, &row, census);
    sconce_image_free(&job.full);
    sconce_image_free(&job.without_unsure);
    free(job.left_out);
    free(job.switched_off);
    return drawn;
}

double sconce_judged_percent(const int64_t amounts[PIXEL_KINDS]) {
    int64_t all = 0;
    for (pixel_kind kind = 0; kind < PIXEL_KINDS; kind++)
        all += amounts[kind];
    return all ? 100.0 * (double)amounts[PIXEL_JUDGED] / (double)all : 0;
}
