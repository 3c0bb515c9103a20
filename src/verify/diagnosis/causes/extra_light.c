/* A light that the scene lacks, or has switched off. A round spot is first fitted to the light that
 * is unaccounted for, which is cheap and mostly finds nothing. From there a real light is fitted:
 * a plain one, and then ones that are like the scene's. */
#include "core/memory.h"
#include "verify/diagnosis/causes/causes.h"

#include <string.h>

/* --- The spot --- */

/* A spot must account for this share of the squared error. Shadows and normals take up the rest. */
static const double LIKE_A_SPOT = 0.5;

enum { MOST_MOVES = 48 };

typedef struct reading {
    point at;
    float errors[3];
    double weights[3]; /* codes for each unit of the scene's light */
} reading;

typedef struct readings {
    reading items[ALL_SAMPLES];
    size_t count;
    double squares; /* of all the errors */
} readings;

/* Its falloff is (1 - d)^power. */
typedef struct spot {
    point centre;
    double radius;
    int32_t power;
    double color[3];
    double explained; /* of the squares */
} spot;

static void take_readings(const search *state, readings *taken) {
    taken->count = state->sample_count;
    taken->squares = TIE_MARGIN;
    for (size_t i = 0; i < taken->count; i++) {
        reading *one = &taken->items[i];
        light_reading light[3];
        one->at = sconce_lit_point(&state->quick, &state->samples[i]);
        sconce_sketch_errors(&state->quick, &state->samples[i], one->errors);
        sconce_read_light(&state->quick, &state->samples[i], light);
        for (int32_t c = 0; c < 3; c++) {
            one->weights[c] =
                light[c].saturated ? 0 : light[c].weight / state->quick.placed.coding.scale;
            taken->squares += light[c].saturated ? 0 : one->errors[c] * one->errors[c];
        }
    }
}

/* Gives the spot the colour that fits best. */
static spot colored(const readings *taken, spot tried) {
    double products[3] = {0}, squares[3] = {TIE_MARGIN, TIE_MARGIN, TIE_MARGIN};
    for (const reading *one = taken->items; one < taken->items + taken->count; one++) {
        const point from = difference(one->at, tried.centre);
        if (dot(from, from) >= tried.radius * tried.radius)
            continue;
        const double left = 1 - sqrt(dot(from, from)) / tried.radius;
        const double falloff = tried.power == 2 ? left * left : tried.power ? left : 1;
        for (int32_t c = 0; c < 3; c++) {
            const double term = falloff * one->weights[c];
            products[c] += term * one->errors[c];
            squares[c] += term * term;
        }
    }
    tried.explained = 0;
    for (int32_t c = 0; c < 3; c++) {
        tried.color[c] = greater(products[c], 0) / squares[c];
        tried.explained += tried.color[c] * products[c];
    }
    return tried;
}

/* From the middle of the excess and its spread. */
static spot first_spot(const readings *taken) {
    double total = TIE_MARGIN, squares = 0;
    point sum = {0, 0};
    for (const reading *one = taken->items; one < taken->items + taken->count; one++) {
        const double weight = greater(one->errors[0] + one->errors[1] + one->errors[2], 0);
        total += weight;
        sum = moved_along(sum, one->at, weight);
        squares += weight * dot(one->at, one->at);
    }
    const point middle = {sum.x / total, sum.y / total};
    return (spot){.centre = middle,
                  .radius = 2 * sqrt(greater(squares / total - dot(middle, middle), 1))};
}

static spot fit_spot(const readings *taken, int32_t power) {
    spot best = first_spot(taken);
    best.power = power;
    best = colored(taken, best);
    double step = best.radius / 4;
    for (int32_t move = 0; move < MOST_MOVES && step > best.radius / 256; move++) {
        const double before = best.explained;
        for (int32_t way = 0; way < 6; way++) {
            spot tried = best;
            double *const values[] = {&tried.centre.x, &tried.centre.y, &tried.radius};
            *values[way / 2] += way % 2 ? step : -step;
            tried = tried.radius > 1 ? colored(taken, tried) : best;
            best = tried.explained > best.explained ? tried : best;
        }
        step /= best.explained > before ? 1 : 2;
    }
    return best;
}

static bool find_spot(const readings *taken, spot *found) {
    *found = fit_spot(taken, 1);
    if (found->explained < LIKE_A_SPOT * taken->squares)
        return false;
    for (int32_t power = 0; power <= 2; power += 2) {
        const spot other = fit_spot(taken, power);
        *found = other.explained > found->explained ? other : *found;
    }
    return true;
}

/* --- The light --- */

/* The place and the sizes are on screen. */
enum { X, Y, RADIUS, RED, GREEN, BLUE, EXPONENT, ROTATION, HEIGHT };

/* So many values are never all fitted exactly, so each store may miss by this part of a code. */
static const double LOOSENESS = 0.25;

/* The share of the loss that the light may leave. */
static const double EVIDENT = 0.3;

/* A fit that runs past this radius, in frames, or past this exponent, has found some other error.
 * A light that is like one of the scene's may go further. */
static const double WIDEST = 4, STEEPEST = 16;

enum { MOST_MODELS = 7, MOST_SWITCHED_ON = 4, TURNS = 12 };

/* The mistake's `data` is the light that it is modelled on. */
static void add_extra_light(draft *wrong, const mistake *made) {
    const double *values = made->values;
    const view eye = view_of(&wrong->frame.camera);
    const sconce_light *model = made->data;
    sconce_light light = *model;
    light.position = narrowed(to_world(&eye, (point){values[X], values[Y]}));
    light.radius = (float)(values[RADIUS] / eye.zoom);
    light.color = (sconce_color){(float)values[RED], (float)values[GREEN], (float)values[BLUE]};
    light.intensity = light.opacity = 1;
    light.attenuation = (float)greater(values[EXPONENT], 1e-6);
    light.rotation = (float)values[ROTATION];
    light.height = (float)(values[HEIGHT] / eye.zoom);
    const double widest = WIDEST * greater_int(wrong->frame.width, wrong->frame.height);
    wrong->impossible |= !(light.radius > 0) || light.height < 0 ||
                         light.radius > greater(widest / eye.zoom, 2 * model->radius) ||
                         light.attenuation > greater(STEEPEST, 2 * model->attenuation);
    wrong->quirks.looseness = greater(wrong->quirks.looseness, LOOSENESS);
    add_light(wrong, light);
}

static bool is_switched_off(const sconce_light *light) {
    return is_off(light) ||
           (peak_color(light, 0) == 0 && peak_color(light, 1) == 0 && peak_color(light, 2) == 0);
}

/* Whether they differ in no more than what is fitted. */
static bool are_alike(const sconce_light *a, const sconce_light *b) {
    return a->image == b->image && memcmp(&a->source, &b->source, sizeof a->source) == 0 &&
           (a->falloff && b->falloff ? strcmp(a->falloff, b->falloff) == 0
                                     : a->falloff == b->falloff) &&
           a->has_cone == b->has_cone && size_of(difference(stretch_of(a), stretch_of(b))) == 0 &&
           (a->height > 0) == (b->height > 0) && a->shadow == b->shadow &&
           a->skipped_layers == b->skipped_layers;
}

static double distance_on_screen(const search *state, const sconce_light *light, point to) {
    const point from =
        difference(to_screen(&prepared_of(state)->eye, widened(light->position)), to);
    return hypot(from.x, from.y);
}

/* The nearest of the scene's lamps that adds light, and is like none of the models; or NULL. */
static const sconce_light *next_model(const search *state, const sconce_light *const *models,
                                      size_t count, point near) {
    const sconce_light *nearest = NULL, *lights = state->frame->lights;
    for (const sconce_light *light = lights; light < lights + state->frame->light_count; light++) {
        bool is_new = !is_sun(light) && !is_flattened(light) &&
                      blend_of(light, state->frame->light_buffer.blend) <= SCONCE_BLEND_SCREEN;
        for (size_t i = 0; is_new && i < count; i++)
            is_new = !are_alike(light, models[i]);
        if (is_new && (!nearest || distance_on_screen(state, light, near) <
                                       distance_on_screen(state, nearest, near)))
            nearest = light;
    }
    return nearest;
}

static void choose_turn(search *state, hypothesis *trial) {
    double *angle = &last_part(trial)->values[ROTATION], best = *angle;
    double least = loss_of(state, trial, QUICK_SAMPLES);
    for (int32_t i = 0; i < TURNS; i++) {
        *angle = remainder(360.0 * i / TURNS, 360);
        const double loss = sconce_loss_below(state, trial, QUICK_SAMPLES, least);
        best = loss < least ? *angle : best;
        least = lesser(least, loss);
    }
    *angle = best;
}

/* Returns the loss. */
static double fit_light(search *state, const spot *start, const sconce_light *model,
                        mistake *made) {
    const bool is_round = !model->image && !model->falloff;
    const bool has_exponent = model->falloff ? strchr(model->falloff, 'p') != NULL : is_round;
    const bool has_direction =
        model->image || model->has_cone || model->stretch.x != model->stretch.y;
    *made = (mistake){add_extra_light, .data = model,
                      .values = {start->centre.x, start->centre.y, start->radius, start->color[0],
                                 start->color[1], start->color[2],
                                 is_round ? (double)start->power : model->attenuation,
                                 model->rotation, model->height * state->frame->camera.zoom},
                      .kinds = {PIXELS, PIXELS, PIXELS, AMOUNT, AMOUNT, AMOUNT,
                                has_exponent ? AMOUNT : FIXED, has_direction ? DEGREES : FIXED,
                                model->height > 0 ? PIXELS : FIXED}};
    hypothesis trial = sconce_base_with(state, made);
    if (has_direction)
        choose_turn(state, &trial);
    /* A fit that goes nowhere on few samples is not worth more. */
    double loss = sconce_refine(state, &trial, QUICK_SAMPLES);
    if (loss < 0.6 * state->base_loss) {
        sconce_refine(state, &trial, ALL_SAMPLES);
        loss = loss_of(state, &trial, QUICK_SAMPLES);
    }
    *made = *last_part(&trial);
    return loss;
}

static void propose_light(search *state, mistake made) {
    const point place = {made.values[X], made.values[Y]};
    char which[64] = "a light that the scene lacks";
    for (size_t i = 0; i < state->frame->light_count && !made.lights; i++) {
        const sconce_light *light = &state->frame->lights[i];
        if (is_sun(light) || distance_on_screen(state, light, place) > 1)
            continue;
        /* One that is drawn twice, or too brightly, is a wrong light. */
        if (!is_switched_off(light) &&
            fabs(light->radius * state->frame->camera.zoom / made.values[RADIUS] - 1) < 0.1)
            return;
        bool *named = is_switched_off(light) ? new_light_set(state) : NULL;
        if (!named)
            continue;
        named[i] = true;
        made.lights = named;
        sconce_print_line(which, sizeof which, "lights[%zu], which is switched off,", i);
    }
    sconce_propose(state, made,
                   "%s is drawn at ({}, {}) on screen, with a radius of {} pixels and the colour "
                   "[{}, {}, {}]%s%s%s",
                   which, made.kinds[EXPONENT] ? ", attenuation {}" : "",
                   made.kinds[ROTATION] ? ", rotation {}" : "",
                   made.kinds[HEIGHT] ? ", height {}" : "");
}

/* A cone or a picture may be nothing like a spot, but the scene says where one that is off would
 * be. Returns the least loss. */
static double propose_switched_off(search *state, const readings *taken) {
    const view *eye = &prepared_of(state)->eye;
    const spot excess = first_spot(taken);
    double least = EVIDENT * state->base_loss;
    for (size_t i = 0, tried = 0; i < state->frame->light_count && tried < MOST_SWITCHED_ON; i++) {
        const sconce_light *light = &state->frame->lights[i];
        if (!is_switched_off(light) || is_sun(light) || is_flattened(light))
            continue;
        const double apart = distance_on_screen(state, light, excess.centre);
        const spot start = colored(
            taken, (spot){to_screen(eye, widened(light->position)),
                          light->radius > 0 ? light->radius * eye->zoom : apart + excess.radius,
                          .power = 1});
        if (apart > lesser(start.radius, 2 * excess.radius))
            continue;
        tried++;
        mistake made;
        const double loss = fit_light(state, &start, light, &made);
        if (loss < least)
            propose_light(state, made);
        least = lesser(least, loss);
    }
    return least;
}

static const sconce_light PLAIN = {.has_opacity = true};

/* A plain light whose shadows are as strong as the scene's strongest, or whole if it has none. */
static const sconce_light *plain_caster(search *state) {
    sconce_light *made =
        state->frame->occluder_count ? sconce_keep(state, 1, sizeof *made, NULL) : NULL;
    if (!made)
        return NULL;
    *made = PLAIN;
    made->shadow = has_shadows(state) ? 0 : 1;
    for (size_t i = 0; i < state->frame->light_count; i++)
        made->shadow = fmaxf(made->shadow, state->frame->lights[i].shadow);
    return made;
}

static void extra_light(search *state) {
    const candidate *rival = sconce_least_loss(state);
    spot start;
    if (state->dark_share > 0.1 || state->request.fitted ||
        (rival && rival->loss < NEARLY_NOTHING * state->base_loss) ||
        !sconce_suppose(state, &state->base))
        return;
    readings taken;
    take_readings(state, &taken);
    double least = propose_switched_off(state, &taken);
    if (!find_spot(&taken, &start))
        return;
    const sconce_light *models[MOST_MODELS] = {&PLAIN, plain_caster(state)};
    for (size_t i = 0; i < MOST_MODELS; i++) {
        models[i] = models[i] ? models[i] : next_model(state, models, i, start.centre);
        if (!models[i])
            return;
        mistake made;
        const double loss = fit_light(state, &start, models[i], &made);
        /* Models may differ in so few pixels that only the proof tells them apart. */
        if (loss < lesser(EVIDENT * state->base_loss, 1.5 * least + 0.05))
            propose_light(state, made);
        least = lesser(least, loss);
        if (least < 2 * NEARLY_NOTHING * state->base_loss && !state->counterexample_count)
            return;
    }
}

const cause sconce_extra_light_causes[] = {
    {"extra-light", LIT, extra_light},
    {0},
};
