#include "verify/diagnosis/sketch.h"

#include "core/error.h"
#include "core/memory.h"
#include "light/scratch.h"
#include "raster/model.h"

enum { BANDS = 32 };

bool sconce_sketch_create(sketch *quick, const pipeline *correct, sconce_error *error) {
    const sconce_frame *frame = correct->lights->prepared->frame;
    const size_t count = frame->light_count + MOST_ADDED_LIGHTS, words = (count + 63) / 64;
    *quick =
        (sketch){.correct = correct,
                 .placed = {.frame = &quick->wrong.frame,
                            .lights = sconce_allocate_raw(count, sizeof(prepared_light), error),
                            .shapes = {.light_count = count + MOST_ADDED_FORMULAS}},
                 .bands = sconce_allocate(words, sizeof *quick->bands * 2 * BANDS, error),
                 .band_words = words,
                 .entered = sconce_allocate(count, sizeof *quick->entered, error),
                 .bands_a_pixel = {(double)BANDS / frame->width, (double)BANDS / frame->height},
                 .listed = sconce_allocate_raw(count, sizeof *quick->listed, error),
                 .formula_stack = sconce_allocate_raw(1, FORMULA_STACK_SIZE, error)};
    return sconce_draft_create(&quick->wrong, correct, error) && quick->placed.lights &&
           quick->bands && quick->entered && quick->listed && quick->formula_stack &&
           sconce_sketch_edges_create(&quick->edges, frame, &quick->placed.edges, error) &&
           sconce_memo_create(&quick->memo, &quick->placed, count, &quick->edges, error);
}

void sconce_sketch_free(sketch *quick) {
    sconce_prepared_free(&quick->placed);
    sconce_draft_free(&quick->wrong);
    sconce_sketch_edges_free(&quick->edges);
    sconce_memo_free(&quick->memo);
    free(quick->bands);
    free(quick->entered);
    free(quick->listed);
    free(quick->formula_stack);
}

/* --- Placing the lights --- */

static int32_t band_at(double place, double bands_a_pixel) {
    return (int32_t)clamp(place * bands_a_pixel, 0, BANDS - 1);
}

static uint64_t *bits_of_band(const sketch *quick, int32_t band) {
    return quick->bands + (size_t)band * quick->band_words;
}

static pixel_box bands_under(const sketch *quick, const prepared_light *light) {
    const double more = shows_whole_quads(&quick->wrong.quirks) ? M_SQRT2 : 1;
    const point extent = sconce_light_extent(light), centre = light->centre;
    const point reach = {extent.x * more + quick->placed.light_pixel.x,
                         extent.y * more + quick->placed.light_pixel.y};
    if (light->radius == 0 || centre.x < -reach.x || centre.y < -reach.y ||
        centre.x - reach.x > quick->wrong.frame.width ||
        centre.y - reach.y > quick->wrong.frame.height)
        return (pixel_box){0};
    const point scale = quick->bands_a_pixel;
    return (pixel_box){band_at(centre.x - reach.x, scale.x), band_at(centre.y - reach.y, scale.y),
                       band_at(centre.x + reach.x, scale.x) + 1,
                       band_at(centre.y + reach.y, scale.y) + 1};
}

/* Few lights change their bands from one hypothesis to the next. */
static void enter_in_bands(const sketch *quick, size_t index, pixel_box bands) {
    const pixel_box before = quick->entered[index];
    if (memcmp(&before, &bands, sizeof bands) == 0)
        return;
    quick->entered[index] = bands;
    const int32_t toggled[][2] = {{before.left, before.right},
                                  {BANDS + before.top, BANDS + before.bottom},
                                  {bands.left, bands.right},
                                  {BANDS + bands.top, BANDS + bands.bottom}};
    for (size_t i = 0; i < COUNT_OF(toggled); i++)
        for (int32_t band = toggled[i][0]; band < toggled[i][1]; band++)
            bits_of_band(quick, band)[index / 64] ^= (uint64_t)1 << index % 64;
}

static bool place_light(sketch *quick, size_t index, sconce_error *error) {
    prepared_frame *placed = &quick->placed;
    prepared_light *light = &placed->lights[index];
    if (!sconce_place_light(placed, &quick->wrong.lights[index], light, error))
        return false;
    enter_in_bands(quick, index, bands_under(quick, light));
    return true;
}

/* Moving both ends of every ray the other way does the same as moving every occluder. Once the
 * lights are placed, the eye's position serves only to find those rays' targets. */
static void shift_rays(prepared_frame *placed, point occluder_shift) {
    placed->eye.position = difference(placed->eye.position, occluder_shift);
    for (size_t i = 0; i < placed->shapes.shape_count; i++) {
        point *source = &placed->shapes.shapes[i].source.position;
        *source = difference(*source, occluder_shift);
    }
}

bool sconce_sketch_suppose(sketch *quick, const hypothesis *supposed, sconce_error *error) {
    const draft *wrong = &quick->wrong;
    if (!sconce_redraft(&quick->wrong, quick->correct, supposed))
        return FAIL(error, SCONCE_ERROR_LIMIT, "the mistake is out of bounds");
    const sconce_frame *frame = &wrong->frame;
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    prepared_frame *placed = &quick->placed;
    placed->eye = view_of(&frame->camera);
    placed->coding = sconce_light_coding(&frame->light_buffer);
    placed->light_buffer = (pixel_box){0, 0, size.width, size.height};
    placed->light_pixel =
        (point){(double)frame->width / size.width, (double)frame->height / size.height};
    placed->shapes.shape_count = 0;
    placed->light_only_layers = light_only_layers_of(frame);
    quick->rounding = supposed->rounding;
    quick->has_plain_diffuse =
        wrong->quads == quick->correct->quads && !has_diffuse_quirk(&wrong->quirks);
    const size_t most = quick->correct->lights->prepared->frame->light_count + MOST_ADDED_LIGHTS;
    for (size_t i = frame->light_count; i < most; i++)
        enter_in_bands(quick, i, (pixel_box){0});
    bool done = sconce_sketch_edges_update(&quick->edges, frame, error);
    for (size_t i = 0; done && i < frame->light_count; i++)
        done = place_light(quick, i, error);
    if (!done)
        return false;
    sconce_finish_preparing(wrong, placed);
    shift_rays(placed, wrong->occluder_shift);
    sconce_memo_notice_changes(&quick->memo);
    return true;
}

/* --- Where a sample looks --- */

point sconce_lit_point(const sketch *quick, const sampled_pixel *at) {
    return shows_light_buffer(quick) ? light_point(&quick->placed, at->x, light_row(quick, at))
                                     : (point){at->x + 0.5, light_row(quick, at) + 0.5};
}

sconce_vec2 sconce_pixel_lit_from(const sketch *quick, point lit) {
    const point pixel = shows_light_buffer(quick) ? quick->placed.light_pixel : (point){1, 1};
    const double y = is_light_flipped(quick) ? quick->wrong.frame.height - lit.y : lit.y;
    return narrowed((point){lit.x / pixel.x, y / pixel.y});
}

index_list sconce_lights_near(const sketch *quick, const sampled_pixel *at) {
    const point lit = sconce_lit_point(quick, at);
    const uint64_t *column = bits_of_band(quick, band_at(lit.x, quick->bands_a_pixel.x));
    const uint64_t *row = bits_of_band(quick, BANDS + band_at(lit.y, quick->bands_a_pixel.y));
    size_t count = 0;
    for (size_t word = 0; word < quick->band_words; word++)
        for (uint64_t bits = column[word] & row[word]; bits; bits &= bits - 1)
            quick->listed[count++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
    return (index_list){quick->listed, count};
}
