/* The bands in an engine's own picture, and which step of its lighting made them. */
#include "banding/capture.h"

#include "banding/capture_edges.h"
#include "banding/lone_layer.h"
#include "banding/walk.h"
#include "core/error.h"
#include "core/frame_check.h"
#include "core/image.h"
#include "core/memory.h"

/* Bands over this percentage of the picture are its fault, however many fainter rings it has. */
#define NOTABLE_PERCENT 1

/* The highest step between two pixels that debanding noise makes. */
enum { HIGHEST_DEBANDING = 3 };

/* The walk draws the ideal buffer and the scene's own. */
enum { OWN_BUFFER = IDEAL_BUFFER + 1 };

/* Keeps what the search for edges needs of a row, and counts the capture's errors on it. */
static void note_ideal_row(void *context, const row_view *row, int32_t worker) {
    const capture_search *search = context;
    capture_counts *counts = &search->counts[worker];
    const link_row links = sconce_link_row(&search->map, row->y);
    search->measured.loops->find_directions(row, &links);
    sconce_likeness_add_row(&counts->like, row, &row->set->buffers[OWN_BUFFER], search->capture);
    sconce_speckle_add_row(&counts->specks, row, search->capture);
    const uint8_t *shown = sconce_image_at(search->capture, 0, row->y);
    uint8_t *art = sconce_image_at(&search->art, 0, row->y);
    uint8_t *change = sconce_image_at(&search->change, 0, row->y);
    const int32_t width = search->art.width;
    int32_t max_error = counts->max_error;
    for (int32_t c = 0; c < 3; c++) {
        const uint16_t *wanted = row->ideal_output[c], *diffuse = row->diffuse[c],
                       *changes = row->change[c];
        uint16_t *directions = links.directions[c];
        int32_t squared_error = 0;
        for (int32_t x = 0; x < width; x++) {
            const int32_t error = abs((int32_t)(load_word(shown, x) >> 8 * c & 255) - wanted[x]);
            max_error = greater_int(max_error, error);
            squared_error += error * error;
            /* White would hold one value at any precision. */
            directions[x] = wanted[x] == 255 ? 0 : directions[x];
        }
        counts->squared_error += squared_error;
        for (int32_t x = 0; x < width; x++) {
            art[4 * x + c] = (uint8_t)diffuse[x];
            change[4 * x + c] = (uint8_t)lesser_int(changes[x], 255);
        }
    }
    counts->max_error = max_error;
}

static bool has_images(const prepared_frame *prepared) {
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        if (shape_of(&prepared->lights[i])->picture.pixels)
            return true;
    return false;
}

/* Adds one cause's bands to the marks. *percent becomes the share of all pixels marked so far. */
static bool mark_bands(capture_search *search, sconce_band_cause cause, double *percent,
                       sconce_error *error) {
    band_figures bands;
    if (!sconce_link_capture(search, cause, error) ||
        !sconce_find_bands(&search->map, cause != SCONCE_BANDS_LIGHT_BUFFER,
                           &search->measured.options, &bands, error))
        return false;
    *percent = bands.percent;
    return true;
}

static capture_counts total_of(const capture_search *search) {
    capture_counts total = {0};
    for (int32_t i = 0; i < search->measured.options.threads; i++) {
        const capture_counts *part = &search->counts[i];
        for (int32_t step = 0; step < 256; step++) {
            for (int32_t ground = 0; ground < GROUND_COUNT; ground++)
                total.steps[ground][step] += part->steps[ground][step];
            total.stairs[step] += part->stairs[step];
        }
        total.squared_error += part->squared_error;
        sconce_likeness_add(&total.like, &part->like);
        sconce_speckle_add(&total.specks, &part->specks);
        total.max_error = greater_int(total.max_error, part->max_error);
    }
    return total;
}

/* A steep, smooth image makes a few stairs by its rounding, which a game is not troubled with. */
static bool has_image_bands(const capture_search *search, const sconce_capture_banding *found) {
    return found->light_image_percent > (search->is_trusted ? 100.0 / PIXELS_FOR_A_STRAY : 0);
}

static void name_cause(const capture_search *search, sconce_capture_banding *found) {
    const double most = greater(found->light_buffer_percent, found->light_image_percent);
    if (found->too_coarse || most >= NOTABLE_PERCENT ||
        (most > found->output_percent && !search->noise))
        found->cause = found->light_image_percent > found->light_buffer_percent
                           ? SCONCE_BANDS_LIGHT_IMAGE
                           : SCONCE_BANDS_LIGHT_BUFFER;
    else
        found->cause = found->output_percent > 0 ? SCONCE_BANDS_OUTPUT : SCONCE_BANDS_NONE;
    found->light = -1;
    int64_t most_stairs = 0;
    for (size_t i = 0; i < search->measured.prepared.frame->light_count; i++)
        if (has_image_bands(search, found) && search->lights[i].stairs > most_stairs) {
            most_stairs = search->lights[i].stairs;
            found->light = (int64_t)i;
        }
}

/* The pixels in bands, if the usual edge is high enough to leave them far from the ideal picture.
 */
static double high_band_pixels(const capture_search *search, const int64_t steps[256],
                               double banded_percent) {
    const bool is_high = sconce_percentile(steps, 256, 50) > 2 * LEAST_ALLOWED_ERROR;
    return is_high ? banded_percent / 100 * search->art.width * search->art.height : 0;
}

/* A coarse buffer makes terraces everywhere. A fine one makes a few, where two lights happen to
 * step together, and those would decide the percentile without the lower steps around them. */
static void add_common_terraces(const int64_t terraces[256], int64_t steps[256]) {
    int64_t terrace_count = 0, step_count = 0;
    for (int32_t step = 0; step < 256; step++) {
        terrace_count += terraces[step];
        step_count += steps[step];
    }
    for (int32_t step = 0; 4 * terrace_count >= step_count && step < 256; step++)
        steps[step] += terraces[step];
}

static bool sum_up(const capture_search *search, sconce_capture_banding *found,
                   sconce_error *error) {
    capture_counts total = total_of(search);
    int64_t *steps = total.steps[IN_SMOOTH_LIGHT];
    add_common_terraces(total.steps[ON_TERRACE], steps);
    if (!search->is_trusted &&
        !sconce_check_likeness(&total.like, high_band_pixels(search, steps, found->banded_percent),
                               error))
        return false;
    found->far_percent = sconce_far_percent(&total.like);
    found->too_coarse = found->far_percent > MOST_FAR_PERCENT;
    for (int32_t step = 0; has_image_bands(search, found) && step < 256; step++)
        steps[step] += total.stairs[step];
    found->max_step = sconce_percentile(steps, 256, STEP_PERCENTILE);
    found->largest_step = sconce_percentile(steps, 256, 100);
    found->max_error = total.max_error;
    found->rms_error =
        sqrt((double)total.squared_error / (3.0 * search->art.width * search->art.height));
    name_cause(search, found);
    return true;
}

/* A pixel counts for the first cause that marks it. Rings of one code are left off the marks. */
static bool find_causes(capture_search *search, uint8_t *marks, sconce_capture_banding *found,
                        sconce_error *error) {
    double with_rings = 0;
    found->layer = search->measured.layer_number;
    /* Stronger noise may be a light buffer's own dither, which shows that buffer's steps. */
    const capture_counts errors = total_of(search);
    const int32_t noise =
        greater_int(sconce_measure_noise(search), sconce_speckle_step(&errors.specks));
    if (noise <= HIGHEST_DEBANDING || !has_codes(&search->measured.prepared.coding))
        search->noise = found->noise = noise;
    if ((has_images(&search->measured.prepared) &&
         !mark_bands(search, SCONCE_BANDS_LIGHT_IMAGE, &found->light_image_percent, error)) ||
        !mark_bands(search, SCONCE_BANDS_LIGHT_BUFFER, &found->banded_percent, error))
        return false;
    found->marks = memcpy(marks, search->map.first.marks,
                          (size_t)search->art.width * (size_t)search->art.height);
    if (!mark_bands(search, SCONCE_BANDS_OUTPUT, &with_rings, error))
        return false;
    found->light_buffer_percent = found->banded_percent - found->light_image_percent;
    found->output_percent = with_rings - found->banded_percent;
    return sum_up(search, found, error);
}

static bool begin_search(capture_search *search, sconce_error *error) {
    const measured_frame *measured = &search->measured;
    const sconce_frame *frame = measured->prepared.frame;
    if (measured->on_white)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "the diffuse buffer is all black, so no light can show; give the scene the "
                    "unlit picture that the capture was made from");
    search->counts =
        sconce_allocate((size_t)measured->options.threads, sizeof *search->counts, error);
    search->lights = sconce_allocate(frame->light_count, sizeof *search->lights, error);
    buffer_set set;
    sconce_buffers_begin(&measured->prepared, &set);
    sconce_buffers_add(&set, frame->light_buffer);
    return search->counts && search->lights &&
           sconce_image_create(frame->width, frame->height, &search->art, error) &&
           sconce_image_create(frame->width, frame->height, &search->change, error) &&
           sconce_band_map_create(frame, &search->map, error) &&
           sconce_walk_rows(measured, &set, note_ideal_row, search, error);
}

/* Readies the layer that is to be judged. Of a frame with layers, `lone` holds its pictures. */
static bool choose_layer(const sconce_frame *frame, const sconce_options *options, size_t layer,
                         capture_search *search, lone_layer *lone, sconce_error *error) {
    const sconce_image *capture = search->capture;
    if (!REQUIRE(capture, error) || !sconce_check_settings(frame, options, error) ||
        (layer != LARGEST_LIT_LAYER && !sconce_check_layer_number(frame, layer, error)) ||
        !sconce_image_check_size(capture, "capture", frame->width, frame->height, error))
        return false;
    if (!is_layered(frame))
        return sconce_measured_frame_create(frame, options, 0, &search->measured, error);
    if (!sconce_single_out_layer(frame, options, layer, capture, lone, error) ||
        !sconce_measured_frame_create(frame, options, lone->number, &search->measured, error))
        return false;
    search->measured.layer.frame.diffuse = &lone->art;
    search->capture = &lone->capture;
    return true;
}

static sconce_capture_banding *measure(const sconce_frame *frame, const sconce_options *options,
                                       size_t layer, capture_search search, sconce_error *error) {
    lone_layer lone = {0};
    sconce_capture_banding *found = NULL;
    if (choose_layer(frame, options, layer, &search, &lone, error) &&
        begin_search(&search, error)) /* the marks follow the figures */
        found = sconce_allocate(1, sizeof *found + (size_t)box_area(frame_box(frame)), error);
    if (found && !find_causes(&search, (uint8_t *)(found + 1), found, error)) {
        free(found);
        found = NULL;
    }
    sconce_measured_frame_free(&search.measured);
    sconce_lone_layer_free(&lone);
    sconce_image_free(&search.art);
    sconce_image_free(&search.change);
    sconce_band_map_free(&search.map);
    free(search.counts);
    free(search.lights);
    return found;
}

sconce_capture_banding *sconce_find_bands_in(const sconce_frame *frame,
                                             const sconce_options *options,
                                             const sconce_image *picture, sconce_error *error) {
    return measure(frame, options, 0, (capture_search){.capture = picture, .is_trusted = true},
                   error);
}

sconce_capture_banding *sconce_banding_measure_captured_layer(const sconce_frame *frame,
                                                              const sconce_options *options,
                                                              size_t layer,
                                                              const sconce_image *capture,
                                                              sconce_error *error) {
    return measure(frame, options, layer, (capture_search){.capture = capture}, error);
}

sconce_capture_banding *sconce_banding_measure_capture(const sconce_frame *frame,
                                                       const sconce_options *options,
                                                       const sconce_image *capture,
                                                       sconce_error *error) {
    return sconce_banding_measure_captured_layer(frame, options, LARGEST_LIT_LAYER, capture, error);
}

void sconce_capture_banding_free(sconce_capture_banding *banding) {
    free(banding);
}

const char *sconce_band_cause_name(sconce_band_cause cause) {
    static const char *const names[] = {
        "none",          "output",        "light-buffer", "light-image", "light-filter",
        "buffer-filter", "shadow-filter", "shapes",       "art",         "unknown"};
    return (size_t)cause < COUNT_OF(names) ? names[cause] : NULL;
}
