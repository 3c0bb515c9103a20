/* The lights one at a time: which ones rounding cuts short, and which is brightest. */
#include "banding/figures.h"
#include "core/light_fields.h"
#include "core/memory.h"
#include "core/progress.h"
#include "raster/composite.h"

/* A light that keeps less than this share of its reach is listed among the losses. */
#define LEAST_REACH_KEPT 0.9

/* So many halvings of its radius find a round light's reach to about 12 digits. */
enum { HALVINGS = 42 };

typedef struct light_search {
    const measured_frame *measured;
    thresholds least;
    light_in_view *in_view;
} light_search;

/* The light that gives this output on a white pixel. */
static double light_for_output(const sconce_frame *frame, double output) {
    const color_curve curve = curve_of(frame);
    return amount_of_code(curve, output) / amount_of_white(curve);
}

static thresholds thresholds_of(const sconce_frame *frame) {
    const light_coding coding = sconce_light_coding(&frame->light_buffer);
    thresholds least = {.visible = light_for_output(frame, 0.5)};
    for (int32_t c = 0; has_codes(&coding) && c < 3; c++)
        least.stored[c] = least_stored_share(&coding, c);
    return least;
}

/* The radius at which a round light's falloff comes down to `least`. */
static double reach_above(prepared_light light, double least) {
    light.centre = (point){0, 0};
    double inside = 0, outside = light.radius;
    for (int32_t i = 0; least < 1 && i < HALVINGS; i++) {
        const double middle = (inside + outside) / 2;
        *(sconce_light_at(&light, (point){middle, 0}).falloff >= least ? &inside : &outside) =
            middle;
    }
    return inside;
}

/* A round light only fades with distance, so it is strongest at the pixel nearest its centre. */
static light_in_view examine_round_light(const light_search *search, const prepared_light *light) {
    const prepared_frame *prepared = &search->measured->prepared;
    const int32_t x = (int32_t)clamp(light->centre.x / prepared->light_pixel.x, 0,
                                     prepared->light_buffer.right - 1);
    light_in_view seen = {.y = (int32_t)clamp(light->centre.y / prepared->light_pixel.y, 0,
                                              prepared->light_buffer.bottom - 1)};
    for (int32_t c = 1; c < 3; c++)
        if (light->color[c] > light->color[seen.channel])
            seen.channel = c;
    const double falloff = sconce_light_at(light, light_point(prepared, x, seen.y)).falloff;
    seen.brightness = light->color[seen.channel] * falloff;
    if (seen.brightness == 0 || search->least.stored[0] == 0)
        return seen;
    double least = HUGE_VAL;
    for (int32_t c = 0; c < 3; c++)
        if (light->color[c] > 0)
            least = lesser(least, search->least.stored[c] / light->color[c]);
    seen.too_faint = least >= 1;
    seen.reach = falloff >= least ? reach_above(*light, least) : 0;
    seen.ideal_reach = reach_above(*light, search->least.visible / light->color[seen.channel]);
    return seen;
}

/* Any other light may be strongest anywhere, so it is drawn, with all its factors. */
static light_in_view examine_any_light(const light_search *search, size_t index,
                                       draw_scratch *scratch) {
    const prepared_frame *prepared = &search->measured->prepared;
    light_in_view seen =
        search->measured->loops->examine(prepared, index, &search->least, &scratch->light);
    const prepared_light *light = &prepared->lights[index];
    seen.too_faint = true;
    for (int32_t c = 0; c < 3; c++)
        seen.too_faint &= seen.reach == 0 && light->color[c] < search->least.stored[c];
    if (is_sun(&prepared->frame->lights[index]) && seen.reach > 0)
        seen.reach = seen.ideal_reach; /* it has no centre to reach from, so it can only vanish */
    return seen;
}

static void examine_light(void *context, size_t index, int32_t worker) {
    const light_search *search = context;
    const prepared_light *light = &search->measured->prepared.lights[index];
    const bool has_highlights = search->measured->prepared.gloss.is_specular;
    search->in_view[index] =
        light->shape || has_highlights
            ? examine_any_light(search, index, &search->measured->scratches[worker])
            : examine_round_light(search, light);
}

static bool is_cut_short(const thresholds *least, const light_in_view *seen) {
    if (seen->brightness == 0 || least->stored[0] == 0)
        return false;
    return seen->too_faint || /* even if it would not show alone, many such lights add up */
           (seen->brightness >= least->visible &&
            seen->reach < LEAST_REACH_KEPT * seen->ideal_reach);
}

static bool list_losses(const light_search *search, findings *found, sconce_error *error) {
    size_t capacity = 0;
    for (size_t i = 0; i < search->measured->prepared.frame->light_count; i++) {
        const light_in_view *seen = &search->in_view[i];
        if (!is_cut_short(&search->least, seen))
            continue;
        sconce_light_loss *losses = sconce_grow(
            found->losses, &capacity, found->figures.loss_count + 1, sizeof *losses, error);
        if (!losses)
            return false;
        losses[found->figures.loss_count++] =
            (sconce_light_loss){i, seen->reach, seen->ideal_reach};
        found->figures.losses = found->losses = losses;
    }
    return true;
}

static sconce_light_profile through_brightest_light(const light_search *search) {
    const prepared_frame *prepared = &search->measured->prepared;
    sconce_light_profile profile = {.y = prepared->frame->height / 2, .light = -1};
    double brightest = 0;
    for (size_t i = 0; i < prepared->frame->light_count; i++) {
        const light_in_view *seen = &search->in_view[i];
        if (seen->brightness > brightest) {
            brightest = seen->brightness;
            profile = (sconce_light_profile){.y = frame_pixel(light_point(prepared, 0, seen->y).y),
                                             .channel = seen->channel,
                                             .light = (int64_t)i};
        }
    }
    return profile;
}

static void find_peaks(const light_search *search, const sconce_banding_limits *limits,
                       light_extent *extent) {
    const sconce_frame *frame = search->measured->prepared.frame;
    extent->allowed_light = light_for_output(frame, error_allowed_by(limits->max_step));
    extent->dimmest_needed.share = HUGE_VAL;
    for (size_t i = 0; i < frame->light_count; i++) {
        const light_peak peak = {search->in_view[i].brightness, search->in_view[i].channel};
        if (peak.share > extent->brightest.share)
            extent->brightest = peak;
        if (peak.share > extent->allowed_light && peak.share < extent->dimmest_needed.share)
            extent->dimmest_needed = peak;
    }
    if (extent->brightest.share > 0)
        return;
    const double ambient[3] = {frame->ambient.r, frame->ambient.g, frame->ambient.b};
    for (int32_t c = 0; c < 3; c++)
        if (ambient[c] > extent->brightest.share)
            extent->brightest = (light_peak){ambient[c], c};
}

bool sconce_examine_lights(const measured_frame *measured, const sconce_banding_limits *limits,
                           findings *found, sconce_error *error) {
    const sconce_frame *frame = measured->prepared.frame;
    light_search search = {measured, thresholds_of(frame),
                           sconce_allocate(frame->light_count, sizeof(light_in_view), error)};
    if (!search.in_view)
        return false;
    const watched_loop loop = {"examining the lights", frame->light_count, examine_light, &search};
    const bool examined = sconce_run_watched(loop, &measured->options, error);
    if (examined) {
        found->figures.profile = through_brightest_light(&search);
        find_peaks(&search, limits, &found->extent);
    }
    const bool listed = examined && list_losses(&search, found, error);
    free(search.in_view);
    return listed;
}
