#include "verify/diagnosis/sketch.h"

#include "core/error.h"
#include "core/memory.h"
#include "prepare/occluders.h"
#include "raster/composite.h"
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
                 .has_edited_edges = true,
                 .bands = sconce_allocate_raw(words, sizeof *quick->bands * 2 * BANDS, error),
                 .band_words = words,
                 .bands_a_pixel = {(double)BANDS / frame->width, (double)BANDS / frame->height},
                 .listed = sconce_allocate_raw(count, sizeof *quick->listed, error)};
    return sconce_draft_create(&quick->wrong, correct, error) && quick->placed.lights &&
           quick->bands && quick->listed;
}

void sconce_sketch_free(sketch *quick) {
    sconce_prepared_free(&quick->placed);
    sconce_draft_free(&quick->wrong);
    free(quick->bands);
    free(quick->listed);
}

/* --- Placing the lights --- */

static uint64_t *column_band(const sketch *quick, double x) {
    return quick->bands +
           (size_t)clamp(x * quick->bands_a_pixel.x, 0, BANDS - 1) * quick->band_words;
}

static uint64_t *row_band(const sketch *quick, double y) {
    return quick->bands +
           (BANDS + (size_t)clamp(y * quick->bands_a_pixel.y, 0, BANDS - 1)) * quick->band_words;
}

static bool shows_whole_quads(const pipeline_quirks *quirks) {
    return quirks->blend == BLEND_REPLACE || quirks->wiped_corners;
}

static void enter_in_bands(const sketch *quick, size_t index) {
    const prepared_light *light = &quick->placed.lights[index];
    const double more = shows_whole_quads(&quick->wrong.quirks) ? M_SQRT2 : 1;
    const point extent = sconce_light_extent(light), centre = light->centre;
    const point reach = {extent.x * more + quick->placed.light_pixel.x,
                         extent.y * more + quick->placed.light_pixel.y};
    if (light->radius == 0 || centre.x < -reach.x || centre.y < -reach.y ||
        centre.x - reach.x > quick->wrong.frame.width ||
        centre.y - reach.y > quick->wrong.frame.height)
        return;
    uint64_t *const ends[2][2] = {
        {column_band(quick, centre.x - reach.x), column_band(quick, centre.x + reach.x)},
        {row_band(quick, centre.y - reach.y), row_band(quick, centre.y + reach.y)}};
    for (int32_t axis = 0; axis < 2; axis++)
        for (uint64_t *band = ends[axis][0]; band <= ends[axis][1]; band += quick->band_words)
            band[index / 64] |= (uint64_t)1 << index % 64;
}

static bool place_light(sketch *quick, size_t index, sconce_error *error) {
    prepared_frame *placed = &quick->placed;
    const sconce_light *given = &quick->wrong.lights[index];
    const double intensity = given->intensity;
    prepared_light *light = &placed->lights[index];
    *light = (prepared_light){.centre = to_screen(&placed->eye, widened(given->position)),
                              .radius = given->radius * placed->eye.zoom,
                              .attenuation = given->attenuation,
                              .color = {given->color.r * intensity, given->color.g * intensity,
                                        given->color.b * intensity}};
    const bool has_edges = placed->edges.count > 0;
    if (!is_round(given, has_edges)) {
        light->shape = sconce_add_shape(&placed->shapes, given, &placed->eye, has_edges, error);
        if (!light->shape)
            return false;
    }
    enter_in_bands(quick, index);
    return true;
}

static bool place_edges(sketch *quick, sconce_error *error) {
    const sconce_frame *frame = &quick->wrong.frame;
    const bool edited = frame->occluders != quick->correct->lights->prepared->frame->occluders;
    if (!frame->occluder_count || (!edited && !quick->has_edited_edges))
        return true;
    sconce_edge_tree_free(&quick->placed.edges);
    quick->has_edited_edges = true;
    if (!sconce_check_occluders(frame, error) ||
        !sconce_gather_edges(frame, &quick->placed.edges, error))
        return false;
    quick->has_edited_edges = edited;
    return true;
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
    quick->habit = supposed->habit;
    quick->has_plain_diffuse = wrong->quads == quick->correct->quads &&
                               size_of(wrong->quirks.diffuse_offset) == 0 &&
                               !wrong->quirks.texel_transfer && !wrong->quirks.extra_texel_alpha &&
                               !wrong->quirks.extra_tint_alpha;
    memset(quick->bands, 0, sizeof *quick->bands * 2 * BANDS * quick->band_words);
    bool done = place_edges(quick, error);
    for (size_t i = 0; done && i < frame->light_count; i++)
        done = place_light(quick, i, error);
    if (done)
        sconce_finish_preparing(wrong, placed);
    return done;
}

/* --- Where a sample looks --- */

static bool is_light_flipped(const sketch *quick) {
    return quick->wrong.quirks.flip_y != quick->wrong.quirks.light_flip_y;
}

static bool shows_light_buffer(const sketch *quick) {
    return quick->correct->stage == SCONCE_STAGE_LIGHT;
}

static int32_t light_row(const sketch *quick, const sampled_pixel *at) {
    const int32_t height =
        shows_light_buffer(quick) ? quick->placed.light_buffer.bottom : quick->wrong.frame.height;
    return is_light_flipped(quick) ? height - 1 - at->y : at->y;
}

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
    const uint64_t *column = column_band(quick, lit.x), *row = row_band(quick, lit.y);
    size_t count = 0;
    for (size_t word = 0; word < quick->band_words; word++)
        for (uint64_t bits = column[word] & row[word]; bits; bits &= bits - 1)
            quick->listed[count++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
    return (index_list){quick->listed, count};
}

/* --- The light pass --- */

/* A penumbra is sought only where rays from the source's middle and ends disagree. */
static double hidden_share(const edge_tree *edges, shadow_source source, point target) {
    const point o = source.position, ray = difference(target, o);
    const double hidden = sconce_hidden_share(edges, (shadow_source){o, 0}, target);
    const double reach = source.radius / (sqrt(ray.x * ray.x + ray.y * ray.y) + TIE_MARGIN);
    for (int32_t end = -1; source.radius > 0 && end <= 1; end += 2) {
        const point from = {o.x - end * reach * ray.y, o.y + end * reach * ray.x};
        if (sconce_hidden_share(edges, (shadow_source){from, 0}, target) != hidden)
            return sconce_hidden_share(edges, source, target);
    }
    return hidden;
}

/* A pixel of the light buffer, and the point of the screen at which it takes its light. */
typedef struct spot {
    int32_t x, y;
    point at;
    bool has_normal; /* yet */
    uint8_t normal[4];
} spot;

static const uint8_t *normal_at(const sketch *quick, spot *here) {
    const prepared_frame *drawn = quick->wrong.quads->prepared;
    if (!drawn->has_normals)
        return NULL;
    if (!here->has_normal) {
        const pipeline exact = exact_pipeline(quick);
        interval bytes[3];
        sconce_normal_range(&exact, frame_pixel(here->at.x), frame_pixel(here->at.y), false, bytes);
        for (int32_t c = 0; c < 3; c++)
            here->normal[c] = (uint8_t)clamp(middle_of(bytes[c]) + 0.5, 0, 255);
    }
    here->has_normal = true;
    return here->normal;
}

/* What a light does at a spot. */
typedef struct fragment {
    double product[3];
    bool in_quad, in_disc;
} fragment;

static fragment shade(const sketch *quick, const prepared_light *light, spot *here) {
    const light_shape *shape = light->shape;
    const point offset = difference(here->at, light->centre);
    const point own = shape ? (point){shape->x_axis.x * offset.x + shape->x_axis.y * offset.y,
                                      shape->y_axis.x * offset.x + shape->y_axis.y * offset.y}
                            : turned(reversed(quick->placed.eye.to_screen), offset);
    const double squared = own.x * own.x + own.y * own.y;
    fragment made = {.in_quad = greater(fabs(own.x), fabs(own.y)) <= light->radius,
                     .in_disc = squared < light->radius * light->radius};
    if (!(shape && shape->picture.pixels ? made.in_quad : made.in_disc))
        return made;
    if (!shape) {
        made.product[0] = made.product[1] = made.product[2] =
            powf((float)(1 - sqrt(squared) / light->radius), (float)light->attenuation);
        return made;
    }
    const light_factors open = sconce_light_on(
        light, here->at, (light_surface){shape->height > 0 ? normal_at(quick, here) : NULL, 0});
    double kept = 1;
    if (shape->shadow > 0 && open.product[0] + open.product[1] + open.product[2] > 0)
        kept -= shape->shadow * hidden_share(&quick->placed.edges, shape->source,
                                             shadow_target(&quick->placed.eye, here->at));
    for (int32_t c = 0; c < 3; c++)
        made.product[c] = kept * open.product[c];
    return made;
}

/* Amounts are in codes or, for a format without them, in stored values. */
static double stored_each(const sketch *quick, int32_t channel, double amount) {
    const double most = quick->placed.coding.largest[channel];
    if (most == 0)
        return amount;
    amount = lesser(amount, most);
    if (quick->habit == HABIT_BYTES && most < 255)
        return (int32_t)((int32_t)(amount * 255 / most + 0.5) * (most + 1) / 256);
    const bool rounds = quick->habit == HABIT_EACH || quick->habit == HABIT_BYTES;
    return rounds ? (int32_t)(amount + 0.5 + TIE_MARGIN) : amount;
}

/* What is read back of an amount. A driver that cuts widens a code by repeating its bits. */
static double read_back(const sketch *quick, int32_t channel, double amount) {
    const double most = quick->placed.coding.largest[channel];
    if (quick->habit != HABIT_BYTES || most == 0 || most >= 255)
        return amount;
    return (int32_t)(amount * 256 * (most + 2) / ((most + 1) * (most + 1))) * most / 255;
}

static double cleared(const sketch *quick, int32_t channel) {
    const light_coding *coding = &quick->placed.coding;
    double ambient[3];
    channels_of(quick->wrong.frame.ambient, ambient);
    const double amount = ambient[channel] / coding->scale * unit_of(coding, channel);
    /* A clear rounds to nearest, even where a blend cuts. */
    return stored_each(quick, channel,
                       quick->habit == HABIT_BYTES ? round_up_ties(amount) : amount);
}

double sconce_sketch_ambient(const sketch *quick, int32_t channel) {
    return cleared(quick, channel) / unit_of(&quick->placed.coding, channel);
}

/* How much of what is under the light is left, for a blend that no frame can say. */
static double left_under(const sketch *quick, size_t index, const fragment *made) {
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    const double alpha = greater(made->product[0], greater(made->product[1], made->product[2]));
    if (quirks->wiped_corners && !made->in_disc)
        return 0;
    switch (quirks->blend) {
    case BLEND_REPLACE:
        return 0;
    case BLEND_REPLACE_DISC:
        return !made->in_disc;
    case BLEND_ALPHA:
        return 1 - lesser(alpha, 1);
    case BLEND_ALPHA_TINTED:
        return 1 - lesser(alpha * quick->wrong.lights[index].intensity, 1);
    default:
        return 1;
    }
}

static void draw_light(const sketch *quick, size_t index, spot *here, double sum[3]) {
    const pipeline_quirks *quirks = &quick->wrong.quirks;
    const light_coding *coding = &quick->placed.coding;
    const prepared_light *light = &quick->placed.lights[index];
    const fragment made = shade(quick, light, here);
    if (!(made.in_disc || (made.in_quad && (light->shape || shows_whole_quads(quirks)))) ||
        is_past_cap(&quirks->region_caps, index, here->at))
        return;
    const double left = left_under(quick, index, &made);
    const sconce_blend blend = quirks->blend ? SCONCE_BLEND_ADD : coding->blend;
    const double sign = quirks->blend == BLEND_SUBTRACT ? -1 : 1;
    const bool dithers = coding->dither && has_codes(coding) && quick->habit != HABIT_NONE;
    for (int32_t c = 0; c < 3; c++) {
        const double unit = unit_of(coding, c);
        double share = gain_of(coding, light, c) * made.product[c];
        if (dithers)
            share =
                round_up_ties(unit * share + dither_offset(dither_phase(index), here->x, here->y)) /
                unit;
        sum[c] = stored_each(
            quick, c,
            greater(blended_amount(blend, unit, left * read_back(quick, c, sum[c]), sign * share),
                    0));
    }
}

static light_pixel draw_pixel(const sketch *quick, double x, double y, index_list lights,
                              bool on_ambient) {
    spot here = {(int32_t)x, (int32_t)y, .at = light_point(&quick->placed, (int32_t)x, (int32_t)y)};
    light_pixel sum;
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] = on_ambient ? cleared(quick, c) : 0;
    for (size_t i = 0; i < lights.count; i++)
        draw_light(quick, lights.items[i], &here, sum.of);
    const bool rounds =
        on_ambient && quick->habit == HABIT_ONCE && has_codes(&quick->placed.coding);
    for (int32_t c = 0; c < 3; c++)
        sum.of[c] = rounds ? round_up_ties(sum.of[c]) : read_back(quick, c, sum.of[c]);
    return sum;
}

static light_pixel mix_pixels(const sketch *quick, light_pixel a, light_pixel b, double weight) {
    for (int32_t c = 0; c < 3; c++) {
        const double bytes = 255 / unit_of(&quick->placed.coding, c),
                     mix = mixed(a.of[c], b.of[c], weight);
        a.of[c] = quick->habit == HABIT_BYTES ? round_up_ties(mix * bytes) / bytes : mix;
    }
    return a;
}

static light_pixel draw_row(const sketch *quick, taps across, double y, index_list lights,
                            bool on_ambient) {
    const light_pixel first = draw_pixel(quick, across.first, y, lights, on_ambient);
    return across.weight > 0
               ? mix_pixels(quick, first, draw_pixel(quick, across.second, y, lights, on_ambient),
                            across.weight)
               : first;
}

static void draw_lights(const sketch *quick, const sampled_pixel *at, index_list lights,
                        bool on_ambient, double light[3]) {
    taps across = {.first = at->x}, down = {.first = light_row(quick, at)};
    if (!shows_light_buffer(quick) && has_smaller_light_buffer(&quick->placed)) {
        across = light_columns(&quick->placed, across.first);
        down = light_rows(&quick->placed, down.first);
    }
    light_pixel found = draw_row(quick, across, down.first, lights, on_ambient);
    if (down.weight > 0)
        found = mix_pixels(quick, found, draw_row(quick, across, down.second, lights, on_ambient),
                           down.weight);
    for (int32_t c = 0; c < 3; c++)
        light[c] = found.of[c] / unit_of(&quick->placed.coding, c);
}

void sconce_sketch_share(const sketch *quick, const sampled_pixel *at, size_t light,
                         double share[3]) {
    draw_lights(quick, at, (index_list){&(uint32_t){(uint32_t)light}, 1}, false, share);
}

void sconce_sketch_light(const sketch *quick, const sampled_pixel *at, double light[3]) {
    draw_lights(quick, at, sconce_lights_near(quick, at), true, light);
}
