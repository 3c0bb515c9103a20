/* What casts a shadow, and where. */
#include "verify/diagnosis/causes/causes.h"

#include <string.h>

enum { MOST_SUSPECTS = 64, MOST_ROUNDS = 4, MOST_OFFSET = 64, SCANNED_OFFSET = 10 };

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Sets the shadow strength of the lights that the mistake names, or of all if it names none. */
static void set_strength(draft *wrong, const mistake *made) {
    for (size_t i = 0; i < wrong->frame.light_count; i++)
        if (!made->lights || made->lights[i])
            wrong->lights[i].shadow = (float)lesser(made->values[0], 1);
}

/* The variant is 1 to make shadows only stronger, or -1 only weaker. */
static void change_strength(draft *wrong, const mistake *made) {
    const float strength = (float)made->values[0];
    wrong->impossible |= strength > 1;
    FOR_LIGHTS(light, wrong) {
        if (casts_shadows(light) && (strength - light->shadow) * (float)made->variant > 0)
            light->shadow = strength;
    }
}

/* Chooses the lights that have the mistake, among those that cast shadows or among those that
 * cast none. */
static size_t choose_lights(search *state, mistake *made, bool casting) {
    uint32_t suspects[MOST_SUSPECTS];
    bool *chosen = new_light_set(state);
    made->lights = chosen;
    size_t count = 0;
    const size_t near =
        chosen ? sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS) : 0;
    for (size_t i = 0; i < near; i++)
        if (casts_shadows(&state->frame->lights[suspects[i]]) == casting)
            suspects[count++] = suspects[i];
    return count ? sconce_choose_members(state, made, chosen, (index_list){suspects, count}) : 0;
}

/* Sets the faces of the occluders that the mistake names, or of all if it names none. */
static void set_faces(draft *wrong, const mistake *made) {
    sconce_occluder *shapes = sconce_edit_occluders(wrong);
    const sconce_faces faces = (sconce_faces)made->variant;
    for (size_t i = 0; i < wrong->frame.occluder_count; i++)
        if (shapes[i].shape != SCONCE_SHAPE_LINE && (!made->occluders || made->occluders[i]))
            shapes[i].faces = faces;
}

static void remove_occluders(draft *wrong, const mistake *made) {
    sconce_occluder *shapes = sconce_edit_occluders(wrong);
    for (size_t i = 0; i < wrong->frame.occluder_count; i++)
        if (made->occluders[i])
            shapes[i] = sconce_occluder_default();
}

static void add_once(uint32_t *list, size_t *count, uint32_t item) {
    size_t at = 0;
    while (at < *count && list[at] != item)
        at++;
    if (at == *count && at < MOST_SUSPECTS)
        list[(*count)++] = item;
}

/* Adds those that, with this mistake, hide a light from a sample that is outside. */
static void suspect_occluders(search *state, const mistake *made, uint32_t *suspects,
                              size_t *count) {
    const hypothesis supposed = sconce_base_with(state, made);
    const prepared_frame *placed = &state->quick.placed;
    const size_t samples = sconce_suppose(state, &supposed) ? state->sample_count : 0;
    for (const sampled_pixel *at = state->samples;
         at < state->samples + samples && *count < MOST_SUSPECTS; at++) {
        const point lit = sconce_lit_point(&state->quick, at),
                    target = shadow_target(&placed->eye, lit);
        const index_list lights =
            at->outside ? sconce_lights_near(&state->quick, at) : (index_list){0};
        for (size_t i = 0; i < lights.count; i++) {
            const prepared_light *light = &placed->lights[lights.items[i]];
            const shadow_source source = hard_source(shape_of(light)->source);
            if (shape_of(light)->shadow == 0 || sconce_light_at(light, lit).falloff == 0)
                continue;
            const int64_t found =
                sconce_sketch_hiding_occluder(&state->quick.edges, source, target);
            if (found >= 0)
                add_once(suspects, count, (uint32_t)found);
        }
    }
}

/* One that is gone may have had another behind it, so the suspects are sought again. */
static size_t choose_occluders(search *state, mistake *made, const mistake *revealing) {
    bool *chosen = sconce_keep(state, state->frame->occluder_count, sizeof *chosen, NULL);
    made->occluders = chosen;
    uint32_t suspects[MOST_SUSPECTS];
    size_t members = 0;
    for (int32_t round = 0; chosen && round < MOST_ROUNDS; round++) {
        size_t count = 0;
        suspect_occluders(state, revealing, suspects, &count);
        sconce_choose_members(state, made, chosen, (index_list){suspects, count});
        const size_t before = members;
        members = 0;
        for (size_t i = 0; i < state->frame->occluder_count; i++)
            members += chosen[i];
        if (members == before)
            break;
    }
    return members;
}

/* Whether one missing occluder explains as much as this mistake. If so, that is the simpler
 * story. */
static bool one_occluder_does_as_well(search *state, const mistake *made) {
    mistake gone = variant_of(remove_occluders, 0);
    if (choose_occluders(state, &gone, &gone) != 1)
        return false;
    const hypothesis simpler = sconce_base_with(state, &gone),
                     given = sconce_base_with(state, made);
    return loss_of(state, &simpler, ALL_SAMPLES) <= loss_of(state, &given, ALL_SAMPLES);
}

static void missing_shadows(search *state) {
    if (!has_shadows(state))
        return;
    if (sconce_propose(state, variant_of(set_strength, 0), "no light casts a shadow") <
            NEARLY_NOTHING ||
        !may_have_more_light(state))
        return;
    mistake some = variant_of(set_strength, 0);
    const size_t count = choose_lights(state, &some, true);
    if (count == 1 || (count > 1 && !one_occluder_does_as_well(state, &some)))
        sconce_propose(state, some, "%zu light%s should cast shadows, and cast%s none", count,
                       plural(count), count == 1 ? "s" : "");
    sconce_propose(state, (mistake){change_strength, -1, {0.3}, .kinds = {AMOUNT}},
                   "shadows take away only {} of a light");
    sconce_propose(state, variant_of(set_faces, SCONCE_FACES_BACK),
                   "the occluders themselves are lit, as with \"faces\": \"back\"");
}

static void missing_occluder(search *state) {
    if (!has_shadows(state) || !may_have_more_light(state))
        return;
    mistake made = variant_of(remove_occluders, 0);
    const size_t count = choose_occluders(state, &made, &made);
    if (count)
        sconce_propose(state, made, "%zu of %zu occluder%s cast%s no shadow", count,
                       state->frame->occluder_count, plural(state->frame->occluder_count),
                       count == 1 ? "s" : "");
}

static void propose_dark_shapes(search *state) {
    for (sconce_faces faces = SCONCE_FACES_BOTH; faces <= SCONCE_FACES_FRONT; faces++)
        if (sconce_propose(state, variant_of(set_faces, (int32_t)faces),
                           "the occluders darken themselves, as with \"faces\": \"%s\"",
                           sconce_faces_name(faces)) < NEARLY_NOTHING)
            return;
    const mistake all = variant_of(set_faces, SCONCE_FACES_BOTH);
    mistake some = all;
    const size_t count = choose_occluders(state, &some, &all);
    if (count)
        sconce_propose(state, some, "%zu occluder%s darken%s, as with \"faces\": \"both\"", count,
                       plural(count), count == 1 ? "s itself" : " themselves");
}

static void extra_shadow(search *state) {
    if (!state->frame->occluder_count || !may_lack_light(state, 0.5))
        return;
    mistake some = {set_strength, .values = {1}};
    const size_t count = choose_lights(state, &some, false);
    some.kinds[0] = AMOUNT;
    some.values[0] = 0.9;
    if (count)
        sconce_propose(state, some,
                       "%zu light%s should cast no shadow, and cast%s one of strength {}", count,
                       plural(count), count == 1 ? "s" : "");
    sconce_propose(state, (mistake){set_strength, .values = {1}},
                   "every light casts a full shadow");
    if (!has_shadows(state))
        return;
    sconce_propose(state, (mistake){change_strength, 1, .values = {1}},
                   "shadows take away all of a light, and not a part");
    propose_dark_shapes(state);
}

enum { OCCLUDERS = 1, SOURCES = 2 };

static void move_shadows(draft *wrong, const mistake *made) {
    const point step = world_step(wrong, (point){made->values[0], made->values[1]});
    /* Hard edges have no slopes, so the offset is known only so well. */
    wrong->shadow_margin = lesser(hypot(made->values[0], made->values[1]) / 8, 0.25);
    if (made->variant & SOURCES)
        wrong->source_shift = step;
    if (made->variant & OCCLUDERS)
        wrong->occluder_shift = step;
}

static void shadow_offset(search *state) {
    static const char *const WHAT[] = {[OCCLUDERS] = "the occluders are",
                                       [SOURCES] = "the points that shadows are cast from are",
                                       [OCCLUDERS | SOURCES] = "the shadows are"};
    for (int32_t variant = 1; has_shadows(state) && variant <= (OCCLUDERS | SOURCES); variant++) {
        mistake made = with_offset(move_shadows, variant);
        if (sconce_scan_rings(state, &made, MOST_OFFSET) > 0.9 * state->base_loss &&
            state->base_loss > 1)
            continue;
        sconce_descend_from(state, &made, ALL_SAMPLES / 2, 16);
        sconce_scan_pixels(state, &made, SCANNED_OFFSET, ALL_SAMPLES / 2);
        sconce_descend_from(state, &made, ALL_SAMPLES, 2);
        sconce_propose(state, made, "%s moved by ({}, {}) pixels; x runs right, y down",
                       WHAT[variant]);
    }
}

const cause sconce_shadow_causes[] = {
    {"missing-shadows", LIT, missing_shadows},
    {"missing-occluder", LIT, missing_occluder},
    {"extra-shadow", LIT, extra_shadow},
    {SHADOW_OFFSET, LIT, shadow_offset},
    {0},
};
