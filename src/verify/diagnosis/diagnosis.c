/* From the causes' proposals to the one mistake, or the two, that explain the whole capture. */
#include "verify/diagnosis/diagnosis.h"

#include "core/memory.h"
#include "verify/diagnosis/blank.h"
#include "verify/diagnosis/candidates.h"
#include "verify/diagnosis/causes/causes.h"
#include "verify/diagnosis/difference.h"
#include "verify/diagnosis/fit.h"
#include "verify/diagnosis/guess.h"
#include "verify/diagnosis/samples.h"

#include <string.h>

/* Between two causes that explain a capture equally well, the earlier wins. */
static const cause *const FAMILIES[] = {
    sconce_missing_causes,     sconce_layer_causes,       sconce_order_causes,
    sconce_orientation_causes, sconce_color_causes,       sconce_shadow_causes,
    sconce_normal_causes,      sconce_surface_causes,     sconce_placement_causes,
    sconce_brightness_causes,  sconce_falloff_causes,     sconce_buffer_causes,
    sconce_wrong_light_causes, sconce_extra_light_causes, sconce_shadow_edge_causes};

/* Losses, in codes. Below EXACT no later cause could clearly fit better, so the search stops.
 * Below SETTLED no pair of mistakes could. */
static const double EXACT = 0.025, SETTLED = 0.6;

enum { MOST_TRIED = 12, LEADS_BY_LOSS = 4, LEADS_BY_PLACEMENT = 3, MOST_LEADS = 12 };

/* Where lights are many, only the best leads are followed. */
enum { LEAST_LEADS = 2 };

/* --- One more mistake than the base has --- */

static bool may_propose(const search *state) {
    const uint32_t needed = 1U << state->request.correct->stage |
                            (hidden_by(state->request.fitted) == HIDES_A_SHIFT ? IN_BINARY16 : 0);
    return (state->cause->traits & needed) == needed && !state->out_of_memory &&
           !(state->base.count &&
             (state->base.parts[0].cause == state->cause || state->cause->traits & HAS_NO_PICTURE));
}

/* Whether no later cause could clearly fit better. A capture that is a code off here and there is
 * never EXACT. But if a mistake with no values to fit leaves next to nothing of a large error, a
 * later one could do better only by fitting that noise. */
static bool leaves_no_room(const search *state, candidate *best) {
    return best->loss < lesser(EXACT, 0.15 * state->base_loss) ||
           (!has_values(last_part(&best->supposed)) &&
            best->loss < lesser(SETTLED / 2, NEARLY_NOTHING * state->base_loss));
}

static candidate *confirm_if_exact(search *state) {
    const candidate *rough = sconce_likeliest(state);
    if (!rough || rough->polished || rough->loss > 0.25 * state->base_loss)
        return NULL;
    sconce_polish_contenders(state);
    candidate *best = sconce_likeliest(state);
    return leaves_no_room(state, best) && sconce_confirm(state, best) ? best : NULL;
}

/* Puts the best candidates to the proof, in order. One whose loss is far above the best is
 * skipped, because it could pass only by the width of its ranges. */
static candidate *confirm_likeliest(search *state) {
    sconce_polish_contenders(state);
    double most = 0.9 * loss_of(state, &state->base, ALL_SAMPLES);
    int32_t tries = 0;
    for (candidate *next; (next = sconce_likeliest(state));) {
        next->tried = true;
        if (!next->polished || (!next->loose && (next->loss > most || tries >= MOST_TRIED)))
            continue;
        most = lesser(most, 2 * next->loss + 0.3);
        tries++;
        if (sconce_confirm(state, next))
            return next;
    }
    return NULL;
}

typedef enum cause_choice { ANY_CAUSE, OMISSIONS_ONLY } cause_choice;

static candidate *try_causes(search *state, cause_choice choice) {
    state->candidate_count = 0;
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        for (state->cause = FAMILIES[i]; state->cause->name; state->cause++) {
            if ((choice == OMISSIONS_ONLY && !sconce_is_omission(state->cause->name)) ||
                !may_propose(state) || !may_do(&state->work, WORK_FOR_CAUSES))
                continue;
            state->cause->propose(state);
            candidate *exact = confirm_if_exact(state);
            if (exact)
                return exact;
        }
    return confirm_likeliest(state);
}

/* Finds one more mistake that, with the base, explains the capture. A failed proof adds the
 * pixels that refuted it to the samples, and then the search is repeated. */
static candidate *explain_rest(search *state, const hypothesis *base, cause_choice choice) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each part that counts has a cause. */
    if (base->count && base->parts[0].cause->traits & REORDERS_LIGHTS) {
        state->candidate_count = 0;
        return NULL;
    }
    for (;;) {
        const size_t known = state->counterexample_count;
        sconce_focus_on(state, base);
        candidate *found = try_causes(state, choice);
        if (found || state->counterexample_count == known)
            return found;
    }
}

/* --- Pairs --- */

/* A lead is a mistake that explains part of the error. Each is supposed in turn, to see what
 * else is wrong. */
typedef struct leads {
    hypothesis items[MOST_LEADS];
    size_t count;
} leads;

static bool has_lead(const leads *list, const mistake *made, bool of_any_variant) {
    for (const hypothesis *lead = list->items; lead < list->items + list->count; lead++)
        if (lead->parts[0].cause == made->cause &&
            (of_any_variant || strcmp(lead->parts[0].words, made->words) == 0))
            return true;
    return false;
}

static hypothesis part_alone(const hypothesis *whole, size_t part) {
    return (hypothesis){{whole->parts[part]}, 1, whole->colors, whole->rounding};
}

/* Takes the best-scored candidate of a cause that is not yet a lead, if its score is below 1. */
static void add_lead(const search *state, leads *list, const double *scores) {
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < state->candidate_count; i++)
        if (scores[i] < 0.97 * (best == SIZE_MAX ? 1 : scores[best]) &&
            !has_lead(list, state->candidates[i].supposed.parts, true))
            best = i;
    if (best != SIZE_MAX)
        list->items[list->count++] = state->candidates[best].supposed;
}

/* Leads are chosen by their loss, and also by how well they put things in place: a flip may not
 * lower the loss while the brightness is wrong too. */
static void choose_leads(search *state, leads *list) {
    double losses[MOST_CANDIDATES] = {0}, misplacements[MOST_CANDIDATES] = {0};
    const double misplaced = sconce_misplacement(state, &state->base) + TIE_MARGIN;
    const double lost = loss_of(state, &state->base, ALL_SAMPLES) + TIE_MARGIN;
    for (size_t i = 0; i < state->candidate_count; i++) {
        const candidate *single = &state->candidates[i];
        losses[i] = single->loss / (single->polished ? lost : state->base_loss + TIE_MARGIN);
        misplacements[i] = losses[i] < 2 && losses[i] != 1
                               ? sconce_misplacement(state, &single->supposed) / misplaced
                               : 1;
    }
    for (int32_t i = 0; i < LEADS_BY_LOSS; i++) {
        add_lead(state, list, losses);
        if (i < LEADS_BY_PLACEMENT)
            add_lead(state, list, misplacements);
    }
}

/* The lead may have been wrong, and only have helped to find a real mistake. So the best second
 * mistake becomes the next lead. */
static void follow_second(const search *state, leads *list, size_t next) {
    const candidate *best = sconce_least_loss(state);
    if (!best || best->loss > 0.7 * state->base_loss ||
        has_lead(list, &best->supposed.parts[1], false) || next == MOST_LEADS)
        return;
    list->count -= list->count == MOST_LEADS;
    memmove(&list->items[next + 1], &list->items[next],
            (list->count++ - next) * sizeof *list->items);
    list->items[next] = part_alone(&best->supposed, 1);
}

/* The lead was chosen before the second mistake was known, and a simpler one may do now. */
static void choose_lead_again(search *state, candidate *pair) {
    const hypothesis second = part_alone(&pair->supposed, 1);
    const candidate *again = explain_rest(state, &second, ANY_CAUSE);
    if (!again || again->loss > 1.25 * loss_of(state, &pair->supposed, ALL_SAMPLES) + EXACT)
        return;
    *pair = *again;
}

/* A pair is named only if it needs both. */
static void drop_needless_part(search *state, candidate *pair) {
    for (size_t part = 0; part < SCONCE_MAX_CAUSES; part++) {
        candidate alone = {.supposed = part_alone(&pair->supposed, part)};
        alone.loss = sconce_refine(state, &alone.supposed, ALL_SAMPLES);
        if (sconce_confirm(state, &alone)) {
            pair->supposed = alone.supposed;
            return;
        }
    }
}

/* Whether one mistake of a pair changes next to nothing. Then it only makes up for the inexact
 * values of the other. */
static bool has_idle_part(search *state, const hypothesis *found) {
    for (size_t part = 0; found->count > 1 && part < found->count; part++) {
        const hypothesis other = part_alone(found, 1 - part);
        const mistake *made = &found->parts[part];
        if (made->kinds[0] != FIXED && !made->lights &&
            loss_of(state, &other, ALL_SAMPLES) < loss_of(state, found, ALL_SAMPLES) + EXACT)
            return true;
    }
    return false;
}

/* Looks until the best explanation leaves no more than the `settled` loss. */
static void look_for_pair(search *state, candidate *best, double settled) {
    leads list = {0};
    state->seeks_pair = true;
    choose_leads(state, &list);
    for (size_t i = 0; i < list.count && best->loss > settled && !state->out_of_memory; i++) {
        if (i >= LEAST_LEADS && !may_do(&state->work, WORK_FOR_PAIRS))
            return;
        candidate *pair = explain_rest(state, &list.items[i], ANY_CAUSE);
        if (pair && pair->loss < 0.3 * best->loss) {
            candidate found = *pair;
            choose_lead_again(state, &found);
            drop_needless_part(state, &found);
            *best = has_idle_part(state, &found.supposed) ? *best : found;
        } else {
            follow_second(state, &list, i + 1);
        }
    }
}

/* --- The whole search --- */

static hypothesis no_mistake(const search *state) {
    return (hypothesis){.colors = state->request.colors};
}

/* One mistake or two. If there are none, the verdict gets what can be said instead. */
static hypothesis explain_picture(search *state, sconce_verdict *verdict) {
    const hypothesis none = no_mistake(state);
    const candidate *single = explain_rest(state, &none, ANY_CAUSE);
    candidate best = single ? *single : (candidate){.loss = HUGE_VAL};
    const double settled = single && state->needed_wide_profile ? EXACT : SETTLED;
    const bool has_loss = !single || !(single->supposed.parts[0].cause->traits & HAS_NO_PICTURE);
    if (!state->request.fitted && has_loss && best.loss > settled) {
        const guess nearest = single ? (guess){0} : sconce_guess(state);
        const sconce_difference seen =
            single ? (sconce_difference){0} : sconce_find_difference(state);
        look_for_pair(state, &best, settled);
        if (!best.supposed.count) {
            verdict->difference = seen;
            verdict->guess = nearest.words;
            verdict->guess_explains = (float)nearest.share;
        }
    }
    return best.supposed;
}

/* A blank capture is blamed on one omission, or else only on what foretells its other pixels. Where
 * most of it is right as it stands, as in a dark scene, those pixels are what is left to describe.
 */
static hypothesis explain_blank(search *state, const blankness *blank, sconce_verdict *verdict) {
    const hypothesis none = no_mistake(state);
    const hypothesis found = blank->mark_count ? explain_picture(state, verdict) : none;
    if (found.count && sconce_foretells_marks(state, blank, &found))
        return found;
    if (blank->mark_count && !found.count &&
        2 * verdict->pixels_outside < (int64_t)state->capture->width * state->capture->height)
        return none;
    state->seeks_pair = false;
    const candidate *omission =
        found.count || !blank->mark_count ? explain_rest(state, &none, OMISSIONS_ONLY) : NULL;
    if (omission)
        return omission->supposed;
    if (verdict->guess.cause && !sconce_is_omission(verdict->guess.cause)) {
        verdict->guess = (sconce_finding){0};
        verdict->guess_explains = 0;
    }
    sconce_describe_blankness(blank, verdict);
    return none;
}

/* --- The verdict --- */

/* Lists the indices that are in either of two sets, each of which may be NULL. */
static bool list_members(const bool *first, const bool *second, size_t count, size_t **members,
                         size_t *member_count, sconce_error *error) {
    if (!first && !second)
        return true;
    *members = sconce_allocate(count, sizeof **members, error);
    for (size_t i = 0; *members && i < count; i++)
        if ((first && first[i]) || (second && second[i]))
            (*members)[(*member_count)++] = i;
    return *members != NULL;
}

static void report_values(const mistake *made, sconce_verdict *verdict) {
    for (size_t i = MOST_VALUES; i-- > 0;)
        if (made->kinds[i] == FACTOR || made->kinds[i] == SCALE)
            verdict->factor = (float)made->values[i];
        else if (i > 0 && made->kinds[i] == PIXELS && made->kinds[i - 1] == PIXELS)
            verdict->offset = narrowed((point){made->values[i - 1], made->values[i]});
}

static bool name_causes(const search *state, const hypothesis *found, sconce_verdict *verdict) {
    verdict->cause_count = found->count;
    for (size_t i = found->count; i-- > 0;) {
        sconce_describe_mistake(&found->parts[i], &verdict->causes[i]);
        report_values(&found->parts[i], verdict);
    }
    verdict->cause = verdict->causes[0].cause;
    memcpy(verdict->detail, verdict->causes[0].detail, sizeof verdict->detail);
    const mistake *first = &found->parts[0], *last = &found->parts[found->count - 1];
    return list_members(first->lights, last->lights, state->frame->light_count, &verdict->lights,
                        &verdict->light_count, state->error) &&
           list_members(first->occluders, last->occluders, state->frame->occluder_count,
                        &verdict->occluders, &verdict->occluder_count, state->error);
}

bool sconce_diagnose(const diagnosis_request *request, sconce_verdict *verdict,
                     sconce_error *error) {
    search *state = sconce_search_create(request, error);
    if (!state)
        return false;
    sconce_fill_pool(state);
    const blankness blank = sconce_find_blankness(state);
    const hypothesis found =
        blank.is_blank ? explain_blank(state, &blank, verdict) : explain_picture(state, verdict);
    verdict->stopped_early |= state->work.has_left_something && !found.count;
    const bool done =
        !state->out_of_memory && (!found.count || name_causes(state, &found, verdict));
    sconce_search_free(state);
    return done;
}
