/* The mistakes that verify can name, in families. To add one, write its edit and a function that
 * proposes it with its words, and give that an entry in its family's table and a row in fixes.c.
 * Each table ends with a zeroed entry. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_CAUSES_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_CAUSES_H

#include "verify/diagnosis/candidates.h"
#include "verify/diagnosis/fit.h"
#include "verify/outcome.h"

extern const cause sconce_orientation_causes[], sconce_color_causes[], sconce_shadow_causes[],
    sconce_normal_causes[], sconce_surface_causes[], sconce_missing_causes[], sconce_layer_causes[],
    sconce_order_causes[], sconce_placement_causes[], sconce_brightness_causes[],
    sconce_falloff_causes[], sconce_buffer_causes[], sconce_wrong_light_causes[],
    sconce_extra_light_causes[], sconce_shadow_edge_causes[];

enum {
    ANY_STAGE = IN_DIFFUSE | IN_LIGHT | IN_FINAL,
    LIT = IN_LIGHT | IN_FINAL,
    DRAWN = IN_DIFFUSE | IN_FINAL
};

/* Variants that say what an edit applies to. */
enum { DIFFUSE = 1, LIGHTS = 2, AMBIENT = 4, LIGHT_BUFFER = 8, TEXELS = 16, OUTPUT = 32 };

#define SHADOW_OFFSET "shadow-offset"

/* A proposal that leaves less than this share of the loss needs no rival from its own cause. */
#define NEARLY_NOTHING 0.01

static inline sconce_stage stage_of(const search *state) {
    return state->request.correct->stage;
}

/* The scene's. */
static inline const prepared_frame *prepared_of(const search *state) {
    return state->request.correct->lights->prepared;
}

/* Whether too little light could be the mistake: at least this share of the error is darkness. With
 * lights that darken, that says nothing. */
static inline bool may_lack_light(const search *state, double share) {
    return state->dark_share >= share || lights_may_darken(prepared_of(state));
}

/* The same for too much light. */
static inline bool may_have_more_light(const search *state) {
    return state->dark_share <= 0.5 || lights_may_darken(prepared_of(state));
}

static inline bool any_light(const search *state, bool (*test)(const sconce_light *light)) {
    for (size_t i = 0; i < state->frame->light_count; i++)
        if (test(&state->frame->lights[i]))
            return true;
    return false;
}

static inline bool has_height(const sconce_light *light) {
    return light->height > 0;
}

static inline bool casts_shadows(const sconce_light *light) {
    return light->shadow > 0;
}

static inline bool has_shadows(const search *state) {
    return state->frame->occluder_count && any_light(state, casts_shadows);
}

static inline void propose_factor(search *state, mistake made, double least, double most,
                                  const char *words) {
    sconce_scan_factor(state, &made, least, most);
    sconce_propose(state, made, "%s", words);
}

/* An empty set of the scene's lights, or NULL. It has room for those that an edit may add. */
static inline bool *new_light_set(search *state) {
    return sconce_keep(state, state->frame->light_count + MOST_ADDED_LIGHTS, sizeof(bool), NULL);
}

/* The edit for lights that are not drawn. */
static inline void turn_off(draft *wrong, const mistake *made) {
    for (size_t i = 0; i < wrong->frame.light_count; i++)
        if (made->lights[i])
            switch_off_given(&wrong->lights[i]);
}

/* Along the screen's axes, or as near to them as the light's own allow. */
static inline void stretch_on_screen(const draft *wrong, sconce_light *light, point by) {
    if (is_sun(light))
        return;
    const sconce_vec2 own = light->stretch.x == 0 ? (sconce_vec2){1, 1} : light->stretch;
    if (!light->image && !light->has_cone && own.x == own.y)
        light->rotation = wrong->frame.camera.rotation;
    if (fabs(remainder(light->rotation - wrong->frame.camera.rotation, 180)) > 45)
        by = (point){by.y, by.x};
    light->stretch = narrowed((point){own.x * by.x, own.y * by.y});
}

#endif
