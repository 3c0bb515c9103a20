/* One light, or a few, drawn with the wrong values. An aspect is a thing that can be wrong, such
 * as the radius. One aspect of one light at a time is freed to be fitted, for as long as that
 * lowers the loss. */
#include "core/memory.h"
#include "light/factors/table.h"
#include "verify/diagnosis/causes/causes.h"

#include <string.h>

enum { MOST_WRONG = MOST_ADDED_LIGHTS, MOST_ASPECTS_FREED = 7, MOST_SUSPECTS = 8, SAMPLES = 192 };

/* The first steps of the search for a sun's turn, in eighths of a degree. A long shadow shows a
 * hundredth of a degree, so a fine search follows the coarse one. */
enum { COARSE_SUN_TURN = 64, FINE_SUN_TURN = 1 };

/* Each wrong light has a block of the mistake's values. */
enum { X, Y, RADIUS, GAIN, RED, GREEN, BLUE, EXPONENT, ROTATION, HEIGHT, OPACITY, BLOCK };
static const double UNCHANGED[BLOCK] = {0, 0, 1, 1, 1, 1, 1, 1, 0, 1, 1};
_Static_assert(MOST_WRONG *BLOCK <= MOST_VALUES, "each wrong light needs a block");

/* The simplest first. */
static const struct aspect {
    int32_t first, count;
    value_kind kind;
    const char *words;
} ASPECTS[] = {
    {GAIN, 1, FACTOR, "has {} times its intensity"},
    {RADIUS, 1, FACTOR, "has {} times its radius"},
    {X, 2, PIXELS, "is moved by ({}, {}) pixels"},
    {EXPONENT, 1, FACTOR, "has {} times its attenuation"},
    {ROTATION, 1, DEGREES, "is turned by {} degrees"},
    {HEIGHT, 1, FACTOR, "has {} times its height"},
    {OPACITY, 1, FACTOR, "has {} times its opacity"},
    {RED, 3, AMOUNT, "has the colour [{}, {}, {}]"},
};

/* The mistake's `data`. Its variant has a bit for each that is drawn twice. */
typedef struct wrong_lights {
    uint32_t indices[MOST_WRONG];
    int32_t count;
} wrong_lights;

/* With less than this left of it, a light is missing. */
static const double ALL_BUT_GONE = 1 / 16.0;

static double brightness_of(const sconce_light *light) {
    return (double)light->intensity * (light->color.r + light->color.g + light->color.b);
}

static void change_lights(draft *wrong, const mistake *made) {
    const wrong_lights *which = made->data;
    for (int32_t i = 0; i < which->count; i++) {
        sconce_light *light = &wrong->lights[which->indices[i]];
        const double *values = &made->values[i * BLOCK];
        const double before = brightness_of(light);
        light->position =
            moved_by(light->position, world_step(wrong, (point){values[X], values[Y]}));
        light->radius *= (float)values[RADIUS];
        light->intensity *= (float)values[GAIN];
        light->attenuation *= (float)values[EXPONENT];
        light->rotation += (float)values[ROTATION];
        light->height *= (float)values[HEIGHT];
        light->opacity = (float)lesser(opacity_of(light) * values[OPACITY], 1);
        light->has_opacity = true;
        if (made->kinds[i * BLOCK + RED] != FIXED)
            light->color =
                (sconce_color){(float)values[RED], (float)values[GREEN], (float)values[BLUE]};
        wrong->impossible |=
            values[GAIN] > 0 && (brightness_of(light) < ALL_BUT_GONE * before ||
                                 values[RADIUS] < ALL_BUT_GONE || values[OPACITY] < ALL_BUT_GONE);
        /* A turn of a sun shows in hard edges, which have no slopes, so it is known only so well.
         */
        if (is_sun(light) && values[ROTATION] != 0)
            wrong->shadow_margin = 0.25;
        if (values[GAIN] == 0) /* one that mixes would still darken */
            light->opacity = 0;
        if (made->variant >> i & 1)
            add_light(wrong, *light);
    }
}

typedef struct attempt {
    hypothesis supposed;
    wrong_lights which;
    double loss;
} attempt;

/* An attempt may have been copied, so it is pointed at itself before each use. */
static hypothesis *hypothesis_of(attempt *tried) {
    last_part(&tried->supposed)->data = &tried->which;
    return &tried->supposed;
}

static double *values_of(attempt *tried, int32_t block) {
    return &last_part(&tried->supposed)->values[block * BLOCK];
}

static value_kind *kinds_of(attempt *tried, int32_t block) {
    return &last_part(&tried->supposed)->kinds[block * BLOCK];
}

/* The light's block, which is added if need be; or -1 if `most` are in use. */
static int32_t block_for(attempt *tried, uint32_t light, int32_t most) {
    wrong_lights *which = &tried->which;
    for (int32_t i = 0; i < which->count; i++)
        if (which->indices[i] == light)
            return i;
    if (which->count == most)
        return -1;
    memcpy(values_of(tried, which->count), UNCHANGED, sizeof UNCHANGED);
    which->indices[which->count] = light;
    return which->count++;
}

static bool may_free(const search *state, uint32_t index, const value_kind *kinds, int32_t first) {
    const sconce_light *light = &state->frame->lights[index];
    if (brightness_of(light) == 0 && first == RED) /* that would be an extra light */
        return false;
    /* Without a weight, its opacity does only what its intensity does. */
    if (first == OPACITY && !(features_of(&prepared_of(state)->lights[index]) & HAS_WEIGHT))
        return false;
    if (is_sun(light) && (first == X || first == RADIUS || first == EXPONENT))
        return false;
    const bool has_direction =
        is_sun(light) || light->image || light->has_cone || light->stretch.x != light->stretch.y;
    return kinds[first] == FIXED && (first != ROTATION || has_direction) &&
           (first != HEIGHT || light->height > 0) && (first != GAIN || kinds[RED] == FIXED) &&
           (first != EXPONENT || !light->image);
}

static void set_free(attempt *tried, int32_t block, const struct aspect *aspect, bool is_free) {
    for (int32_t i = aspect->first; i < aspect->first + aspect->count; i++) {
        kinds_of(tried, block)[i] = is_free ? aspect->kind : FIXED;
        values_of(tried, block)[i] = UNCHANGED[i];
    }
}

static void free_aspect(const search *state, attempt *tried, int32_t block,
                        const struct aspect *aspect) {
    double *values = values_of(tried, block);
    set_free(tried, block, aspect, true);
    if (aspect->first != RED)
        return;
    channels_of(state->frame->lights[tried->which.indices[block]].color, &values[RED]);
    for (int32_t c = 0; c < 3; c++)
        values[RED + c] *= values[GAIN];
    set_free(tried, block, &ASPECTS[0], false);
}

/* What the capture is like without the light. */
typedef struct absence {
    double loss;
    point to_excess; /* from its centre to the middle of the light that is unaccounted for */
} absence;

static absence measure_absence(search *state, attempt without, int32_t block) {
    values_of(&without, block)[GAIN] = 0;
    values_of(&without, block)[X] = values_of(&without, block)[Y] = 0;
    absence found = {loss_of(state, hypothesis_of(&without), SAMPLES), {0, 0}};
    const point centre = state->quick.placed.lights[without.which.indices[block]].centre;
    double total = TIE_MARGIN;
    for (size_t i = 0; found.loss < HUGE_VAL && i < state->sample_count; i++) {
        float errors[3];
        sconce_sketch_errors(&state->quick, &state->samples[i], errors);
        const double weight = pow(greater(errors[0] + errors[1] + errors[2], 0), 3);
        const point to = difference(sconce_lit_point(&state->quick, &state->samples[i]), centre);
        found.to_excess =
            (point){found.to_excess.x + weight * to.x, found.to_excess.y + weight * to.y};
        total += weight;
    }
    found.to_excess = (point){found.to_excess.x / total, found.to_excess.y / total};
    return found;
}

/* A move or a turn may be too large for slopes to find. */
static void start_widely(search *state, attempt *tried, int32_t block, int32_t first,
                         point to_excess) {
    double *values = values_of(tried, block), best[2] = {values[first], values[first + 1]};
    double least = loss_of(state, hypothesis_of(tried), SAMPLES);
    for (int32_t i = 1; i < (first == ROTATION ? 12 : 2); i++) {
        values[first] = first == ROTATION ? remainder(30 * i, 360) : to_excess.x;
        values[first + 1] = first == ROTATION ? best[1] : to_excess.y;
        const double loss = sconce_loss_below(state, &tried->supposed, SAMPLES, least);
        if (loss < least) {
            least = loss;
            memcpy(best, &values[first], sizeof best);
        }
    }
    memcpy(&values[first], best, sizeof best);
}

/* A slight turn leaves only slivers outside. A great turn may mend many of those by chance, and
 * spoil few samples, so the search also creeps up from no turn at all. */
static void fit_turn_of_sun(search *state, attempt *tried, int32_t block) {
    attempt slight = *tried;
    values_of(&slight, block)[ROTATION] = 0;
    const double if_slight =
        sconce_descend(state, hypothesis_of(&slight), ALL_SAMPLES, FINE_SUN_TURN);
    sconce_descend(state, hypothesis_of(tried), ALL_SAMPLES, COARSE_SUN_TURN);
    if (sconce_descend(state, hypothesis_of(tried), ALL_SAMPLES, FINE_SUN_TURN) >= if_slight)
        *tried = slight;
}

/* Frees each aspect of one light in turn, and keeps in `best` the attempt that lowers the loss
 * clearly more than any before it. */
static void try_light(search *state, const attempt *from, uint32_t light, int32_t most,
                      attempt *best) {
    attempt with = *from;
    const int32_t block = block_for(&with, light, most);
    if (block < 0)
        return;
    const absence absent = measure_absence(state, with, block);
    for (const struct aspect *aspect = ASPECTS; aspect < ASPECTS + COUNT_OF(ASPECTS); aspect++) {
        if (!may_free(state, light, kinds_of(&with, block), aspect->first))
            continue;
        attempt tried = with;
        free_aspect(state, &tried, block, aspect);
        if (aspect->first == X || aspect->first == ROTATION)
            start_widely(state, &tried, block, aspect->first, absent.to_excess);
        if (aspect->first == ROTATION && is_sun(&state->frame->lights[light]))
            fit_turn_of_sun(state, &tried, block);
        tried.loss = sconce_refine(state, hypothesis_of(&tried), SAMPLES);
        /* A light that might as well be gone is missing, not wrong. */
        const bool is_there = tried.loss < absent.loss - 0.03 * from->loss;
        if (is_there && best->loss - tried.loss > 0.02 * from->loss + 0.001)
            *best = tried;
    }
}

static bool is_needless(search *state, attempt *whole, attempt simpler) {
    simpler.loss = sconce_refine(state, hypothesis_of(&simpler), SAMPLES);
    const bool needless = simpler.loss <= 1.05 * whole->loss + 0.01;
    if (needless)
        *whole = simpler;
    return needless;
}

/* Fixes each freed aspect again if the fit does without it: an early step may only have stood in
 * for a later one. */
static void simplify(search *state, attempt *found) {
    for (int32_t block = 0; block < found->which.count; block++) {
        for (const struct aspect *aspect = ASPECTS; aspect < ASPECTS + COUNT_OF(ASPECTS);
             aspect++) {
            if (kinds_of(found, block)[aspect->first] == FIXED)
                continue;
            attempt simpler = *found;
            set_free(&simpler, block, aspect, false);
            if (is_needless(state, found, simpler) || aspect->first != GAIN)
                continue;
            last_part(&simpler.supposed)->variant |= 1 << block;
            is_needless(state, found, simpler);
        }
    }
}

static void add_words(char *words, const char *more) {
    const size_t length = strlen(words);
    sconce_print_line(words + length, WORDS_SIZE - length, "%s", more);
}

/* In the order of the values. Returns whether anything is wrong with it. */
static bool describe_light(attempt *found, int32_t block, char *words) {
    char name[40];
    sconce_print_line(name, sizeof name, "%slights[%u] ", *words ? "; " : "",
                      found->which.indices[block]);
    const char *before = name;
    if (last_part(&found->supposed)->variant >> block & 1) {
        add_words(words, before);
        add_words(words, "is drawn twice");
        before = " and ";
    }
    for (int32_t value = 0; value < BLOCK; value++)
        for (const struct aspect *aspect = ASPECTS; aspect < ASPECTS + COUNT_OF(ASPECTS); aspect++)
            if (aspect->first == value && kinds_of(found, block)[value] != FIXED) {
                add_words(words, before);
                add_words(words, aspect->words);
                before = " and ";
            }
    return before != name;
}

static void propose_attempt(search *state, attempt found) {
    simplify(state, &found);
    wrong_lights *which = sconce_keep(state, 1, sizeof *which, NULL);
    bool *named = new_light_set(state);
    if (!which || !named)
        return;
    *which = found.which;
    char words[WORDS_SIZE] = "";
    for (int32_t block = 0; block < which->count; block++)
        named[which->indices[block]] = describe_light(&found, block, words);
    mistake made = *last_part(&found.supposed);
    made.data = which;
    made.lights = named;
    if (*words)
        sconce_propose(state, made, "%s", words);
}

/* With most of the lights free, anything could be explained. */
static int32_t most_wrong(const prepared_frame *prepared) {
    int32_t in_view = 0;
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        in_view += !box_is_empty(prepared->light_boxes[i]);
    return (int32_t)clamp(in_view / 2.0, 1, MOST_WRONG);
}

static void wrong_light(search *state) {
    const mistake unchanged = variant_of(change_lights, 0);
    attempt found = {.supposed = sconce_base_with(state, &unchanged)};
    const double at_first = found.loss = loss_of(state, hypothesis_of(&found), SAMPLES);
    const size_t wanted = state->frame->light_count > 32 ? MOST_SUSPECTS : MOST_SUSPECTS / 2;
    for (int32_t step = 0; step < MOST_ASPECTS_FREED && found.loss > 0.01; step++) {
        uint32_t suspects[MOST_SUSPECTS];
        const size_t count = sconce_suspect_lights(state, hypothesis_of(&found), suspects, wanted);
        attempt best = found;
        for (size_t i = 0; i < count; i++)
            try_light(state, &found, suspects[i], most_wrong(prepared_of(state)), &best);
        if (best.loss > 0.8 * found.loss)
            break;
        found = best;
        /* The driver's rounding may be all that is left. */
        found.loss = sconce_choose_rounding(state, hypothesis_of(&found), SAMPLES);
    }
    if (found.loss < at_first)
        propose_attempt(state, found);
}

const cause sconce_wrong_light_causes[] = {
    {WRONG_LIGHT, LIT, wrong_light},
    {0},
};
