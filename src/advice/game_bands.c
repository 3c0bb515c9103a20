/* The bands in a game's frame, each with the setting or the asset that makes it. */
#include "advice/light_picture.h"
#include "advice/remedies.h"
#include "advice/staircases.h"
#include "core/error.h"
#include "core/geometry.h"
#include "core/image.h"
#include "core/layers.h"
#include "core/memory.h"

#include <string.h>

/* Two roundings to 8 bits, as of a light's picture and of the screen, can step together by this. */
enum { ROUNDING_STEP = 2 };

/* A layer with art on less of the frame than this is measured only if no other has more. */
enum { LEAST_LAYER_PERCENT = 2 };

typedef struct game_result {
    sconce_game_banding figures;
    uint8_t *marks;
    sconce_frame improved;
    sconce_light *lights; /* of that frame */
} game_result;

/* --- One layer --- */

static sconce_band_finding *add_finding(const lit_layer *layer, sconce_band_cause cause,
                                        band_measure bands, game_result *result) {
    sconce_game_banding *figures = &result->figures;
    sconce_band_finding *finding = &figures->findings[figures->finding_count++];
    const bool is_of_a_light = cause == SCONCE_BANDS_LIGHT_FILTER ||
                               cause == SCONCE_BANDS_LIGHT_IMAGE || cause == SCONCE_BANDS_SHAPES;
    *finding =
        (sconce_band_finding){cause, bands.step, -1, .light = is_of_a_light ? bands.light : -1};
    sconce_describe_picture(&layer->frame, finding);
    figures->max_step = greater_int(figures->max_step, bands.step);
    figures->largest_step = greater_int(figures->largest_step, bands.largest_step);
    return finding;
}

/* Some drivers round a filtered texel to 8 bits. So where one level of a picture is worth several
 * codes, a filter may leave steps that the model lacks. */
static bool is_amplified(const sconce_frame *frame, band_measure bands) {
    sconce_band_finding picture = {.light = bands.light};
    sconce_describe_picture(frame, &picture);
    return picture.gain > ROUNDING_STEP;
}

static bool is_mostly_of_images(band_measure bands) {
    return bands.light >= 0 && 2 * bands.image_edges >= bands.edges;
}

static bool blame_open_light(const lit_layer *layer, band_measure seen, game_result *result,
                             sconce_error *error) {
    remedy_list remedies;
    if (!sconce_try_remedies(layer, &remedies, error))
        return false;
    const bool may_stay = is_mostly_of_images(seen) && is_amplified(&layer->frame, seen);
    band_measure left = seen;
    for (size_t i = 0; i < remedies.count; i++) {
        const band_measure after = remedies.after[i];
        const int32_t step = is_notable(layer, after) ? lesser_int(after.step, left.step) : 1;
        add_finding(layer, remedies.causes[i], left, result)->step_after = may_stay ? -1 : step;
        left = after;
        left.step = step;
    }
    const bool is_high = is_notable(layer, left) && left.step > ROUNDING_STEP;
    if (may_stay)
        add_finding(layer, SCONCE_BANDS_LIGHT_IMAGE, seen, result);
    else if (is_high && is_mostly_of_images(left) && remedies.before.step > ROUNDING_STEP)
        add_finding(layer, SCONCE_BANDS_LIGHT_IMAGE, left, result);
    else if (remedies.count == 0)
        add_finding(layer, is_high ? SCONCE_BANDS_UNKNOWN : SCONCE_BANDS_OUTPUT, left, result);
    return true;
}

/* Moves the marks of one search to the result if they are of bands, and says whether they are. */
static bool keep_if_notable(const lit_layer *layer, band_measure bands, uint8_t *marks,
                            game_result *result) {
    const bool is_kept = is_notable(layer, bands);
    for (int32_t i = 0; i < layer->frame.width * layer->frame.height; i++) {
        result->marks[i] |= is_kept ? marks[i] : 0;
        marks[i] = 0;
    }
    result->figures.max_step = greater_int(result->figures.max_step, bands.step > 0);
    return is_kept;
}

static void drop_findings(sconce_band_cause cause, sconce_game_banding *figures) {
    size_t kept = 0;
    for (size_t i = 0; i < figures->finding_count; i++)
        if (figures->findings[i].cause != cause)
            figures->findings[kept++] = figures->findings[i];
    figures->finding_count = kept;
}

static bool find_drawn_bands(const lit_layer *layer, uint8_t *marks, game_result *result,
                             sconce_error *error) {
    band_measure bands;
    sconce_measure_art(layer, marks, &bands);
    if (keep_if_notable(layer, bands, marks, result))
        add_finding(layer, SCONCE_BANDS_ART, bands, result);
    if (!sconce_measure_shapes(layer, marks, &bands, error))
        return false;
    if (keep_if_notable(layer, bands, marks, result))
        add_finding(layer, SCONCE_BANDS_SHAPES, bands, result);
    if (!sconce_measure_coarse_pictures(layer, marks, &bands, error))
        return false;
    if (keep_if_notable(layer, bands, marks, result)) {
        drop_findings(SCONCE_BANDS_LIGHT_IMAGE, &result->figures);
        add_finding(layer, SCONCE_BANDS_LIGHT_IMAGE, bands, result);
    }
    return true;
}

static bool find_causes(const lit_layer *layer, uint8_t *marks, game_result *result,
                        sconce_error *error) {
    const sconce_frame *frame = &layer->frame;
    band_measure bands;
    if (!sconce_measure_open_light(layer, frame, layer->shown, marks, &bands, error) ||
        (keep_if_notable(layer, bands, marks, result) &&
         !blame_open_light(layer, bands, result, error)))
        return false;
    if (layer->shown != &layer->model) { /* our own shadows are not filtered as an engine's are */
        sconce_measure_shadow_taps(layer, marks, &bands);
        /* Steps that the open light has too are not the shadows'. */
        if (bands.step > greater_int(result->figures.max_step, ROUNDING_STEP) &&
            keep_if_notable(layer, bands, marks, result))
            add_finding(layer, SCONCE_BANDS_SHADOW_FILTER, bands, result);
        memset(marks, 0, (size_t)frame->width * (size_t)frame->height);
    }
    return find_drawn_bands(layer, marks, result, error);
}

/* Highest first. Equals keep their order, and so do the remedies, whose steps never rise. */
static void sort_findings(sconce_game_banding *figures) {
    for (size_t i = 1; i < figures->finding_count; i++)
        for (sconce_band_finding *at = &figures->findings[i];
             at > figures->findings && at[-1].step < at->step; at--) {
            const sconce_band_finding lower = at[-1];
            at[-1] = *at;
            *at = lower;
        }
}

static void sum_up(const lit_layer *layer, game_result *result) {
    sconce_game_banding *figures = &result->figures;
    const int32_t pixels = layer->frame.width * layer->frame.height;
    if (figures->finding_count == 0 && figures->max_step > 0)
        add_finding(layer, SCONCE_BANDS_OUTPUT, (band_measure){.step = 1, .largest_step = 1},
                    result);
    if (figures->finding_count > 1) /* that one says that there is nothing to change */
        drop_findings(SCONCE_BANDS_OUTPUT, figures);
    sort_findings(figures);
    figures->max_step = figures->finding_count ? figures->findings[0].step : 0;
    int64_t banded = 0;
    for (int32_t i = 0; i < pixels; i++)
        banded += (result->marks[i] & SCONCE_MARK_BAND) != 0;
    figures->banded_percent = 100.0 * (double)banded / pixels;
    figures->judged_percent =
        100.0 * (double)(layer->pixels_in[ZONE_OPEN] + layer->pixels_in[ZONE_PENUMBRA]) / pixels;
    figures->far_percent = 100.0 * (double)layer->pixels_in[ZONE_FAR] / pixels;
    figures->is_modelled = layer->shown == &layer->model;
}

static bool check_likeness(const lit_layer *layer, sconce_error *error) {
    return layer->pixels_in[ZONE_FAR] <=
               layer->pixels_in[ZONE_OPEN] + layer->pixels_in[ZONE_PENUMBRA] ||
           FAIL(error, SCONCE_ERROR_INPUT,
                "the capture is too unlike the frame's lights to find its bands; verify can say "
                "why");
}

static bool measure_layer(const game_frame *whole, size_t number, const sconce_image *capture,
                          game_result *result, sconce_error *error) {
    const size_t pixels = (size_t)box_area(frame_box(&whole->frame));
    *result = (game_result){.figures.layer = number, .marks = sconce_allocate(pixels, 1, error)};
    uint8_t *marks = sconce_allocate(pixels, 1, error);
    lit_layer layer = {0};
    const bool measured =
        result->marks && marks && sconce_lit_layer_create(whole, number, capture, &layer, error) &&
        check_likeness(&layer, error) && find_causes(&layer, marks, result, error);
    if (measured)
        sum_up(&layer, result);
    sconce_lit_layer_free(&layer);
    free(marks);
    return measured;
}

/* --- The frame --- */

static int64_t pixels_of_layer(const game_frame *whole, size_t number) {
    const sconce_frame *frame = &whole->frame;
    int64_t count = 0;
    for (int32_t y = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++)
            count += has_art_at(whole, number, x, y);
    return count;
}

/* The layers that are lit and large enough, as a set. A highlight has no gradient to speak of. */
static uint32_t layers_to_measure(const game_frame *whole, size_t wanted) {
    const sconce_frame *frame = &whole->frame;
    uint32_t lit = 0, chosen = 0;
    for (size_t i = 0; i < frame->light_count; i++)
        lit |= layers_reached_by(frame, &frame->lights[i]);
    int64_t pixels[SCONCE_MAX_LAYERS] = {0}, most = 0;
    for (size_t i = 0; i <= frame->layer_count; i++)
        if ((wanted == SCONCE_EVERY_LAYER ? lit >> i & 1 : i == wanted) &&
            !(i > 0 && frame->layers[i - 1].specular)) {
            pixels[i] = pixels_of_layer(whole, i);
            most = pixels[i] > most ? pixels[i] : most;
        }
    for (size_t i = 0; most > 0 && i <= frame->layer_count; i++)
        if (pixels[i] == most ||
            100 * pixels[i] >= LEAST_LAYER_PERCENT * box_area(frame_box(frame)))
            chosen |= 1U << i;
    return chosen;
}

static bool is_worse(const game_result *a, const game_result *b) {
    if (a->figures.max_step != b->figures.max_step)
        return a->figures.max_step > b->figures.max_step;
    return a->figures.judged_percent > b->figures.judged_percent;
}

static bool find_worst_layer(const game_frame *whole, size_t wanted, const sconce_image *capture,
                             game_result *worst, sconce_error *error) {
    const uint32_t layers = layers_to_measure(whole, wanted);
    if (!layers)
        return FAIL(
            error, SCONCE_ERROR_INPUT,
            "there is no lit art to find bands on, apart from highlights and what is ignored");
    for (size_t i = 0; i <= whole->frame.layer_count; i++) {
        game_result next = {0};
        const bool measured = !(layers >> i & 1) || measure_layer(whole, i, capture, &next, error);
        if (measured && next.marks && (!worst->marks || is_worse(&next, worst))) {
            uint8_t *earlier = worst->marks;
            *worst = next;
            next.marks = earlier;
        }
        free(next.marks);
        if (!measured)
            return false;
    }
    worst->figures.marks = worst->marks;
    return true;
}

static bool improve_frame(const sconce_frame *frame, game_result *result, sconce_error *error) {
    result->improved = *frame;
    result->improved.lights = result->lights =
        sconce_allocate(frame->light_count, sizeof *result->lights, error);
    if (!result->lights)
        return false;
    for (size_t i = 0; i < frame->light_count; i++)
        result->lights[i] = frame->lights[i];
    for (size_t i = 0; i < result->figures.finding_count; i++)
        if (sconce_apply_remedy(result->figures.findings[i].cause, &result->improved,
                                result->lights))
            result->figures.improved = &result->improved;
    return true;
}

sconce_game_banding *sconce_banding_measure_game(const sconce_frame *frame,
                                                 const sconce_options *options,
                                                 const sconce_game *game, size_t layer,
                                                 const sconce_image *capture, sconce_error *error) {
    game_frame whole;
    game_result *result = NULL;
    if (sconce_game_frame_create(frame, options, game, &whole, error) &&
        (layer == SCONCE_EVERY_LAYER || sconce_check_layer_number(frame, layer, error)) &&
        (!capture ||
         sconce_image_check_size(capture, "capture", frame->width, frame->height, error)))
        result = sconce_allocate(1, sizeof *result, error);
    if (result && !(find_worst_layer(&whole, layer, capture, result, error) &&
                    improve_frame(frame, result, error))) {
        sconce_game_banding_free(&result->figures);
        result = NULL;
    }
    sconce_game_frame_free(&whole);
    return result ? &result->figures : NULL;
}

void sconce_game_banding_free(sconce_game_banding *banding) {
    game_result *result = (game_result *)banding;
    if (!result)
        return;
    free(result->marks);
    free(result->lights);
    free(result);
}
