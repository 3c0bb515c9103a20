#include "verify/diagnosis/causes/quad_faults.h"

#include "verify/diagnosis/proof.h"

/* A quad is looked at in up to MOST_LOOKS places, to find QUAD_SAMPLES in which it shows. If it
 * shows in none of the FIRST_LOOKS, that is all. */
enum { QUAD_SAMPLES = 32, FIRST_LOOKS = 64, MOST_LOOKS = 512 };

/* So many suspects are tried before the cause is ruled out. Later, the search gives up if so many
 * more quads are unexplained than are explained. */
enum { FIRST_SUSPECTS = 3, MOST_UNEXPLAINED = 8 };

/* A fault must leave less than this share of its quad's error. */
static const double MOST_LEFT = 0.4;

/* Rounding alone leaves less than this error, in codes, at a pixel's three channels together. */
static const double ROUNDING_ERROR = 1.5;

struct quad_trial {
    search *state;
    fault_ground ground;
    normal_fault *faults; /* the sketch and `ranges` read these as they change */
    wrong_pipeline ranges;
    size_t index;
    sampled_pixel samples[QUAD_SAMPLES];
    size_t sample_count;
    double own_error, least_error; /* over the samples, with no fault and with the best */
    normal_fault best;
};

static bool is_fault(const normal_fault *fault) {
    return fault->flags || fault->map;
}

static size_t count_faults(const search *state, const normal_fault *faults) {
    size_t count = 0;
    for (size_t i = 0; i < prepared_of(state)->quad_count; i++)
        count += is_fault(&faults[i]);
    return count;
}

static void fault_each_quad(draft *wrong, const mistake *made) {
    wrong->quirks.normals.of_each = made->data;
}

/* --- Where a quad shows --- */

/* Of a quad's texel at a pixel of the frame, with its opacity; or -1 if it is not there. */
static int32_t alpha_at(const search *state, size_t index, int32_t x, int32_t y) {
    const prepared_frame *prepared = prepared_of(state);
    const prepared_quad *quad = &prepared->quads[index];
    const uint8_t *texel =
        box_holds_pixel(prepared->quad_boxes[index], x, y) ? texel_at(quad, x, y) : NULL;
    return texel ? (texel[3] * quad->tint[3] + 254) / 255 : -1;
}

static bool is_on_ground(fault_ground ground, int32_t alpha) {
    return ground == ON_PAINT ? alpha > 0 : alpha >= 0 && alpha < 255;
}

/* The last quad that shows on that ground at a pixel of the capture, or SIZE_MAX. */
static size_t top_quad_at(const search *state, fault_ground ground, int32_t x, int32_t y) {
    y = row_of_quads(state, y);
    const index_list quads = quads_near(state, x, y);
    for (size_t i = quads.count; i-- > 0;) {
        const int32_t alpha = alpha_at(state, quads.items[i], x, y);
        if (is_on_ground(ground, alpha))
            return quads.items[i];
        if (alpha == 255)
            break;
    }
    return SIZE_MAX;
}

static bool shows_at(const quad_trial *trial, int32_t x, int32_t y) {
    const index_list quads = quads_near(trial->state, x, y);
    if (!is_on_ground(trial->ground, alpha_at(trial->state, trial->index, x, y)))
        return false;
    for (size_t i = 0; i < quads.count; i++)
        if (quads.items[i] > trial->index && alpha_at(trial->state, quads.items[i], x, y) == 255)
            return false;
    return true;
}

/* Under the faults that have been found so far. */
static bool misses_range(const quad_trial *trial, const sampled_pixel *at) {
    return sconce_fit_pixel(&trial->ranges.gpu, trial->state->capture, at->x, at->y).miss;
}

/* The search's own samples come first, as they may hold a sliver that a look would miss. */
static void take_samples(quad_trial *trial) {
    const search *state = trial->state;
    const pixel_box box = prepared_of(state)->quad_boxes[trial->index];
    trial->sample_count = 0;
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count;
         at++) {
        const int32_t y = row_of_quads(state, at->y);
        if (at->outside && trial->sample_count < QUAD_SAMPLES / 4 &&
            box_holds_pixel(box, at->x, y) && shows_at(trial, at->x, y) && misses_range(trial, at))
            trial->samples[trial->sample_count++] = *at;
    }
    /* Steps by these two fractions cover a square evenly, however few are taken. */
    static const point STEP = {0.7548776662, 0.5698402910};
    for (int32_t i = 0;
         i < (trial->sample_count ? MOST_LOOKS : FIRST_LOOKS) && trial->sample_count < QUAD_SAMPLES;
         i++) {
        const int32_t x = box.left + (int32_t)(fmod(i * STEP.x, 1) * (box.right - box.left));
        const int32_t y = box.top + (int32_t)(fmod(i * STEP.y, 1) * (box.bottom - box.top));
        const int32_t row = row_of_quads(state, y);
        if (shows_at(trial, x, y) && !sconce_is_ignored(state->request.correct, x, row))
            trial->samples[trial->sample_count++] =
                sconce_sample_at(state->request.correct, state->capture, x, row);
    }
}

/* --- One quad --- */

static double error_at(const quad_trial *trial, const sampled_pixel *at) {
    float errors[3];
    trial->state->work.done += trial->state->work.at_a_pixel;
    sconce_sketch_errors(&trial->state->quick, at, errors);
    return fabsf(errors[0]) + fabsf(errors[1]) + fabsf(errors[2]);
}

/* Also moves the sample with the greatest error to the front, where it refutes most faults. */
static bool is_outside(quad_trial *trial) {
    bool found = false;
    double greatest = 0;
    trial->own_error = 0;
    for (size_t i = 0; i < trial->sample_count; i++) {
        const sampled_pixel at = trial->samples[i];
        const double error = error_at(trial, &at);
        trial->own_error += error;
        found = found || (error > 0 && misses_range(trial, &at));
        if (error > greatest) {
            greatest = error;
            trial->samples[i] = trial->samples[0];
            trial->samples[0] = at;
        }
    }
    return found;
}

bool sconce_try_fault(quad_trial *trial, normal_fault fault) {
    /* A fault is dropped once it is so many samples' worth of error behind the best. */
    enum { MOST_BEHIND = 6 };
    const double count = (double)trial->sample_count;
    trial->faults[trial->index] = fault;
    double total = 0;
    for (size_t i = 0; i < trial->sample_count && total < trial->least_error; i++) {
        total += error_at(trial, &trial->samples[i]);
        if (total > ROUNDING_ERROR + trial->least_error * (double)(i + MOST_BEHIND) / count)
            total = HUGE_VAL;
    }
    if (total < trial->least_error) {
        trial->least_error = total;
        trial->best = fault;
    }
    trial->faults[trial->index] = trial->best;
    return !may_do(&trial->state->work, WORK_FOR_CAUSES) ||
           (is_fault(&trial->best) &&
            trial->least_error <= lesser(ROUNDING_ERROR * count, 0.03 * trial->own_error));
}

typedef enum quad_result { FITS_AS_IT_IS, EXPLAINED, UNEXPLAINED } quad_result;

static quad_result try_quad(quad_trial *trial, size_t index, fault_source *source, void *context) {
    if (box_is_empty(prepared_of(trial->state)->quad_boxes[index]))
        return FITS_AS_IT_IS;
    trial->index = index;
    take_samples(trial);
    if (!is_outside(trial))
        return FITS_AS_IT_IS;
    trial->best = trial->faults[index];
    trial->least_error = is_fault(&trial->best) ? trial->own_error : MOST_LEFT * trial->own_error;
    /* An earlier sweep may have blamed it for one that shows through it. */
    if (is_fault(&trial->best))
        sconce_try_fault(trial, (normal_fault){0});
    source(context, trial, index, trial->faults);
    return is_fault(&trial->best) ? EXPLAINED : UNEXPLAINED;
}

/* --- All of them --- */

/* Lists up to `most` different quads that show in samples outside their ranges. */
static size_t list_suspects(const search *state, fault_ground ground, size_t *suspects,
                            size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < state->sample_count && count < most; i++) {
        const sampled_pixel *at = &state->samples[i];
        const size_t index = at->outside ? top_quad_at(state, ground, at->x, at->y) : SIZE_MAX;
        bool is_new = index != SIZE_MAX;
        for (size_t k = 0; k < count; k++)
            is_new &= suspects[k] != index;
        if (is_new)
            suspects[count++] = index;
    }
    return count;
}

/* A quad's pixels may also be wrong for one that shows through it, so a second sweep follows if the
 * first finds several that are wrong. */
static bool sweep_quads(quad_trial *trial, fault_source *source, void *context) {
    for (int32_t sweep = 0; sweep < 2; sweep++) {
        size_t results[UNEXPLAINED + 1] = {0};
        for (size_t i = prepared_of(trial->state)->quad_count; i-- > 0;) {
            results[try_quad(trial, i, source, context)]++;
            if (results[UNEXPLAINED] > results[EXPLAINED] + MOST_UNEXPLAINED)
                return false;
        }
        if (results[EXPLAINED] + results[UNEXPLAINED] < 2)
            break;
    }
    return true;
}

const normal_fault *sconce_find_faults(search *state, fault_ground ground, fault_source *source,
                                       void *context) {
    size_t suspects[FIRST_SUSPECTS];
    /* A smaller light buffer's own pixels are not the quads'. */
    const bool is_full_size = state->capture->width == state->frame->width &&
                              state->capture->height == state->frame->height;
    const size_t count = is_full_size ? list_suspects(state, ground, suspects, FIRST_SUSPECTS) : 0;
    quad_trial trial = {.state = state, .ground = ground};
    if (count)
        trial.faults =
            sconce_keep(state, prepared_of(state)->quad_count, sizeof *trial.faults, NULL);
    if (!trial.faults)
        return NULL;
    const hypothesis supposed =
        sconce_base_with(state, &(mistake){fault_each_quad, .data = trial.faults});
    bool found = false;
    if (sconce_build_pipeline(state, &supposed, POOL_SIZE, &trial.ranges) &&
        sconce_suppose(state, &supposed)) {
        for (size_t i = 0; i < count && !found; i++)
            found = try_quad(&trial, suspects[i], source, context) == EXPLAINED;
        found = found && sweep_quads(&trial, source, context);
    }
    sconce_wrong_pipeline_free(&trial.ranges);
    return found && count_faults(state, trial.faults) ? trial.faults : NULL;
}

typedef struct fault_list {
    const normal_fault *ways;
    size_t count;
} fault_list;

static void try_listed(void *context, quad_trial *trial, size_t index, const normal_fault *found) {
    (void)index, (void)found;
    const fault_list *list = context;
    for (size_t i = 0; i < list->count; i++)
        if (sconce_try_fault(trial, list->ways[i]))
            return;
}

const normal_fault *sconce_choose_faults(search *state, fault_ground ground,
                                         const normal_fault *ways, size_t count) {
    return count ? sconce_find_faults(state, ground, try_listed, &(fault_list){ways, count}) : NULL;
}

/* --- Words --- */

enum { MOST_PLACES = 3 };

static place_words places_of(const search *state, const size_t *quads, size_t count) {
    const prepared_frame *prepared = prepared_of(state);
    place_words words = {""};
    for (size_t i = 0, length = 0; i < count; i++, length = strlen(words.text)) {
        const pixel_box box = prepared->quad_boxes[quads[i]];
        sconce_print_line(words.text + length, sizeof words.text - length, "%s(%d, %d)",
                          i == 0          ? ""
                          : i + 1 < count ? ", "
                                          : " and ",
                          (box.left + box.right) / 2,
                          row_of_quads(state, (box.top + box.bottom) / 2));
    }
    return words;
}

place_words sconce_places_of_suspects(const search *state, fault_ground ground) {
    size_t quads[MOST_PLACES] = {0};
    return places_of(state, quads, list_suspects(state, ground, quads, MOST_PLACES));
}

void sconce_propose_faults(search *state, const normal_fault *faults, const char *words) {
    const size_t count = count_faults(state, faults);
    size_t quads[MOST_PLACES] = {0}, listed = 0;
    for (size_t i = 0; listed < count && listed < MOST_PLACES; i++)
        if (is_fault(&faults[i]))
            quads[listed++] = i;
    sconce_propose(state, (mistake){fault_each_quad, .data = faults},
                   "%zu of the sprites and tiles, %s %s, %s %s", count,
                   count > listed ? "as at" : "at", places_of(state, quads, listed).text,
                   count == 1 ? "has" : "have", words);
}
