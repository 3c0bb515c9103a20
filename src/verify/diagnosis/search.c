#include "verify/diagnosis/search.h"

#include "core/memory.h"

#include <string.h>

typedef struct suspicion {
    double error, cover;
} suspicion;

search *sconce_search_create(const diagnosis_request *request, sconce_error *error) {
    search *state = sconce_allocate(1, sizeof *state, error);
    if (!state)
        return NULL;
    state->request = *request;
    state->capture = request->tally->capture;
    state->frame = request->correct->lights->prepared->frame;
    state->base.colors = request->colors;
    state->error = error;
    state->work = request->work;
    state->suspicions =
        sconce_allocate(state->frame->light_count + MOST_ADDED_LIGHTS, sizeof(suspicion), error);
    if (state->suspicions && sconce_sketch_create(&state->quick, request->correct, error) &&
        sconce_draft_create(&state->proved, request->correct, error))
        return state;
    sconce_search_free(state);
    return NULL;
}

void sconce_search_free(search *state) {
    sconce_sketch_free(&state->quick);
    sconce_draft_free(&state->proved);
    sconce_pool_free(&state->kept);
    free(state->suspicions);
    free(state);
}

void *sconce_keep(search *state, size_t count, size_t size, void (*release)(void *memory)) {
    void *block = sconce_pool_allocate(&state->kept, count, size, state->error);
    state->out_of_memory |= !block;
    if (block)
        sconce_pool_set_clean_up(&state->kept, release);
    return block;
}

void sconce_note_failure(search *state, const sconce_error *error) {
    if (error->code == SCONCE_ERROR_MEMORY)
        state->out_of_memory = !FAIL_MEMORY(state->error);
}

hypothesis sconce_base_with(const search *state, const mistake *made) {
    hypothesis both = state->base;
    both.parts[both.count++] = *made;
    last_part(&both)->cause = state->cause;
    return both;
}

bool sconce_suppose(search *state, const hypothesis *supposed) {
    if (state->out_of_memory || state->request.tally->watch->cancelled ||
        !spend_on(&state->work, QUICK_SAMPLES))
        return false;
    sconce_error error;
    if (sconce_sketch_suppose(&state->quick, supposed, &error))
        return true;
    sconce_note_failure(state, &error);
    return false;
}

double sconce_loss_below(search *state, const hypothesis *supposed, size_t count, double enough) {
    count = count < state->sample_count ? count : state->sample_count;
    if (!count || !sconce_suppose(state, supposed))
        return HUGE_VAL;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        float errors[3];
        sconce_sketch_errors(&state->quick, &state->samples[i], errors);
        total += fabsf(errors[0]) + fabsf(errors[1]) + fabsf(errors[2]);
        if (total > 3 * (double)count * enough)
            return HUGE_VAL;
    }
    return total / (3 * (double)count);
}

bool sconce_rounding_matters(const search *state, assumed_rounding rounding) {
    const light_coding *coding = &state->quick.placed.coding;
    const bool is_filtered =
        coding->largest[0] == 255 && has_smaller_light_buffer(&state->quick.placed);
    switch (rounding) {
    case ASSUME_ROUND_ONCE:
        return has_codes(coding);
    case ASSUME_BYTES:
        return has_low_bits(coding) || is_filtered ||
               (has_codes(coding) &&
                has_blend(state->request.correct->lights->prepared, SCONCE_BLEND_MIX));
    case ASSUME_CUT_TEN_BITS:
        return is_forward_profile(state->request.demanded) && !has_codes(coding) &&
               state->request.correct->stage == SCONCE_STAGE_FINAL;
    default:
        return rounding == ASSUME_ROUND_EACH;
    }
}

double sconce_choose_rounding(search *state, hypothesis *supposed, size_t count) {
    double least = loss_of(state, supposed, count);
    bool matters[ASSUME_NO_ROUNDING];
    for (assumed_rounding rounding = ASSUME_ROUND_EACH; rounding < ASSUME_NO_ROUNDING; rounding++)
        matters[rounding] = sconce_rounding_matters(state, rounding);
    /* A wrong picture says little about which way its colours were sent. */
    const bool any_colors = state->request.byte_color && !state->request.fitted;
    const hypothesis given = *supposed;
    hypothesis other = given;
    for (other.colors = COLOR_FLOAT; other.colors <= COLOR_BYTE_CUT; other.colors++)
        for (other.rounding = ASSUME_ROUND_EACH; other.rounding < ASSUME_NO_ROUNDING;
             other.rounding++) {
            if (!matters[other.rounding] ||
                (other.colors == given.colors ? other.rounding == given.rounding : !any_colors))
                continue;
            const double loss = sconce_loss_below(state, &other, count, least);
            if (loss < least) {
                least = loss;
                *supposed = other;
            }
        }
    return least;
}

static void weigh_suspicions(const search *state, const sampled_pixel *at) {
    float errors[3];
    sconce_sketch_errors(&state->quick, at, errors);
    const double error = fabsf(errors[0]) + fabsf(errors[1]) + fabsf(errors[2]);
    const point lit = sconce_lit_point(&state->quick, at);
    const index_list lights = sconce_lights_near(&state->quick, at);
    for (size_t i = 0; i < lights.count; i++) {
        const prepared_light *light = &state->quick.placed.lights[lights.items[i]];
        const point from = difference(lit, light->centre), extent = sconce_light_extent(light);
        const double cover = greater(1.25 - hypot(from.x / extent.x, from.y / extent.y), 0);
        state->suspicions[lights.items[i]].error += cover * error;
        state->suspicions[lights.items[i]].cover += cover * cover;
    }
}

size_t sconce_suspect_lights(search *state, const hypothesis *supposed, uint32_t *suspects,
                             size_t most) {
    const size_t lights = state->frame->light_count;
    if (!sconce_suppose(state, supposed))
        return 0;
    memset(state->suspicions, 0, lights * sizeof *state->suspicions);
    for (size_t i = 0; i < state->sample_count; i++)
        weigh_suspicions(state, &state->samples[i]);
    /* Lights are ranked by how much of the squared error a linear falloff in their place would
     * account for. */
    size_t count = 0;
    for (; count < most; count++) {
        double highest = 0;
        for (uint32_t i = 0; i < lights; i++) {
            const suspicion of = state->suspicions[i];
            if (of.error * of.error > highest * of.cover) {
                highest = of.error * of.error / of.cover;
                suspects[count] = i;
            }
        }
        if (highest == 0)
            break;
        state->suspicions[suspects[count]].error = 0;
    }
    return count;
}

bool sconce_pixel_under(search *state, size_t light, double part, pixel_place *found) {
    const prepared_light *placed = &state->quick.placed.lights[light];
    const point extent = sconce_light_extent(placed), centre = placed->centre;
    const pixel_box box = box_between(
        (point){centre.x - part * extent.x, centre.y - part * extent.y},
        (point){centre.x + part * extent.x, centre.y + part * extent.y}, frame_box(state->frame));
    if (box_is_empty(box))
        return false;
    const double x = box.left + next_random(state, box.right - box.left) + 0.5;
    const double y = box.top + next_random(state, box.bottom - box.top) + 0.5;
    const sconce_vec2 pixel = sconce_pixel_lit_from(&state->quick, (point){x, y});
    *found = (pixel_place){.x = lesser_int((int32_t)pixel.x, state->capture->width - 1),
                           .y = lesser_int((int32_t)pixel.y, state->capture->height - 1)};
    return !sconce_is_ignored(state->request.correct, found->x, found->y);
}
