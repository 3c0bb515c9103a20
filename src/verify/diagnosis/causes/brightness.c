/* How much light there is, and how it adds up. */
#include "verify/diagnosis/causes/causes.h"

static void scale_ambient(draft *wrong, size_t layer, float gain) {
    sconce_color *ambient = ambient_in(wrong, layer);
    *ambient = (sconce_color){ambient->r * gain, ambient->g * gain, ambient->b * gain};
}

/* A gain in the composite is one on the lights, the ambient and the scale: the same buffer. */
static void amplify(draft *wrong, const mistake *made) {
    const float gain = (float)made->values[0];

    for (size_t i = 0; made->variant & LIGHTS && i < wrong->frame.light_count; i++)
        wrong->lights[i].intensity *= gain;
    for (size_t layer = 0; made->variant & AMBIENT && layer <= wrong->frame.layer_count; layer++)
        scale_ambient(wrong, layer, gain);
    if (made->variant & OUTPUT)
        wrong->frame.light_buffer.scale *= gain;
}

/* The variant has a bit for each layer. */
static void amplify_ambient(draft *wrong, const mistake *made) {
    for (size_t layer = 0; layer <= wrong->frame.layer_count; layer++)
        if ((uint32_t)made->variant >> layer & 1)
            scale_ambient(wrong, layer, (float)made->values[0]);
}

/* Layers with one ambient mostly have it from one source, such as a canvas, so they go wrong
 * together. Gives the bits of those that have this layer's, if it is the first of several but not
 * all; or else 0. */
static int32_t layers_sharing_ambient(const sconce_frame *frame, size_t first) {
    const sconce_color own = layer_ambient(frame, first);
    uint32_t layers = 0;
    for (size_t layer = 0; layer <= frame->layer_count; layer++) {
        const sconce_color other = layer_ambient(frame, layer);
        layers |= (uint32_t)(other.r == own.r && other.g == own.g && other.b == own.b) << layer;
    }
    const size_t count = (size_t)count_layers(layers);
    const bool is_first = (size_t)__builtin_ctz(layers) == first;
    return is_first && count > 1 && count <= frame->layer_count ? (int32_t)layers : 0;
}

static void missing_ambient(search *state) {
    sconce_propose(state, variant_of(amplify, AMBIENT), "the light buffer starts black");
    for (size_t layer = 0; state->frame->layer_count && layer <= state->frame->layer_count;
         layer++) {
        const char *name = sconce_layer_name(state->frame, layer);
        const int32_t sharing = layers_sharing_ambient(state->frame, layer);
        sconce_propose(state, variant_of(amplify_ambient, (int32_t)(1U << layer)),
                       "the light buffer of the layer \"%s\" starts black", name);
        if (sharing)
            sconce_propose(state, variant_of(amplify_ambient, sharing),
                           "the light buffer starts black in each layer with the ambient of \"%s\"",
                           name);
    }
}

static void fade(draft *wrong, const mistake *made) {
    wrong->quirks.fade = made->values[0];
}

static void wrong_gain(search *state) {
    const double most = 4 * clamp(prepared_of(state)->coding.scale, 4, 64);
    if (stage_of(state) == SCONCE_STAGE_FINAL)
        propose_factor(state, with_factor(amplify, LIGHTS | AMBIENT | OUTPUT), 1 / most, most,
                       "the composite is off by a factor of {}");
    propose_factor(state, with_factor(amplify, LIGHTS | AMBIENT), 1 / most, most,
                   "the lights and the ambient are off by a factor of {}");
    propose_factor(state, with_factor(amplify, LIGHTS), 1 / most, most,
                   "the lights are off by a factor of {}");
    propose_factor(state, with_factor(amplify, AMBIENT), 1 / most, most,
                   "the ambient is off by a factor of {}");
    for (size_t layer = 0; state->frame->layer_count && layer <= state->frame->layer_count;
         layer++) {
        const char *name = sconce_layer_name(state->frame, layer);
        const int32_t sharing = layers_sharing_ambient(state->frame, layer);
        sconce_propose(state, with_factor(amplify_ambient, (int32_t)(1U << layer)),
                       "the ambient is off by a factor of {} in the layer \"%s\"", name);
        if (sharing)
            sconce_propose(state, with_factor(amplify_ambient, sharing),
                           "the ambient is off by a factor of {} in each layer with that of \"%s\"",
                           name);
    }
    sconce_propose(state, with_factor(fade, 0), "the finished picture is off by a factor of {}");
}

static void clamp_gain(draft *wrong, const mistake *made) {
    (void)made;
    wrong->quirks.clamped_gain = true;
}

static void clamped_gain(search *state) {
    sconce_propose(state, variant_of(clamp_gain, 0),
                   "light x%g is limited to 1, so nothing is brighter than its texture",
                   prepared_of(state)->coding.scale);
}

static void clamp_colors(draft *wrong, const mistake *made) {
    (void)made;
    const float most = wrong->frame.light_buffer.scale;
    FOR_LIGHTS(light, wrong) {
        light->color = (sconce_color){fminf(light->color.r * light->intensity, most),
                                      fminf(light->color.g * light->intensity, most),
                                      fminf(light->color.b * light->intensity, most)};
        light->intensity = 1;
    }
}

static void clamped_color(search *state) {
    const prepared_frame *prepared = prepared_of(state);
    double most = 0;
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        for (int32_t c = 0; c < 3; c++)
            most = greater(most, prepared->lights[i].color[c] / prepared->coding.scale);
    if (most > 1)
        sconce_propose(state, variant_of(clamp_colors, 0),
                       "colour / scale is limited to 1, but the scene's goes up to %.3g", most);
}

static void send_bytes(draft *wrong, const mistake *made) {
    clamp_colors(wrong, made);
    wrong->colors = (color_coding)made->variant;
}

static void byte_color(search *state) {
    if (state->request.byte_color)
        return;
    sconce_propose(state, variant_of(send_bytes, COLOR_BYTE_ROUNDED),
                   "the lights' colours are rounded to 8 bits");
    sconce_propose(state, variant_of(send_bytes, COLOR_BYTE_CUT),
                   "the lights' colours are truncated to 8 bits");
}

static void set_blend(draft *wrong, const mistake *made) {
    wrong->frame.light_buffer.blend = (sconce_blend)made->variant;
    wrong->impossible |= wrong->frame.light_buffer.dither;
}

static void set_odd_blend(draft *wrong, const mistake *made) {
    wrong->quirks.blend = (blend_quirk)made->variant;
}

static void set_own_blends(draft *wrong, const mistake *made) {
    for (size_t i = 0; i < wrong->frame.light_count; i++)
        if (made->lights[i]) {
            wrong->lights[i].has_blend = true;
            wrong->lights[i].blend = (sconce_blend)made->variant;
        }
}

/* A port may give some lights another blend. If the scene's are all alike, only those that darken
 * are tried, since the others look much like a light of another strength. */
static void propose_own_blends(search *state) {
    enum { MOST_SUSPECTS = 32 };
    const bool are_alike = is_simply_lit(prepared_of(state));
    if (prepared_of(state)->coding.dither || (are_alike && !may_lack_light(state, 0.5)))
        return;
    uint32_t suspects[MOST_SUSPECTS];
    const index_list list = {suspects,
                             sconce_suspect_lights(state, &state->base, suspects, MOST_SUSPECTS)};
    for (sconce_blend blend = are_alike ? SCONCE_BLEND_SUBTRACT : SCONCE_BLEND_ADD;
         sconce_blend_name(blend); blend++) {
        bool *chosen = new_light_set(state);
        const mistake made = {set_own_blends, (int32_t)blend, .lights = chosen};
        const size_t count = chosen ? sconce_choose_members(state, &made, chosen, list) : 0;
        if (count)
            sconce_propose(state, made,
                           "%zu light%s drawn with the blend \"%s\", and should not be", count,
                           count == 1 ? " is" : "s are", sconce_blend_name(blend));
    }
}

static void wrong_blend(search *state) {
    static const char *const BLENDS[] = {
        [SCONCE_BLEND_ADD] = "the lights are added",
        [SCONCE_BLEND_MAX] = "the brightest light wins",
        [SCONCE_BLEND_SCREEN] = "the lights are blended by screen, ONE and ONE_MINUS_SRC_COLOR"};
    static const char *const ODD_BLENDS[] = {
        [BLEND_REPLACE] = "each light's quad replaces what is under it",
        [BLEND_REPLACE_DISC] = "each light's disc replaces what is under it",
        [BLEND_ALPHA] = "each light is laid over what is under it, with its falloff as alpha",
        [BLEND_ALPHA_TINTED] =
            "each light is laid over the rest, with falloff x intensity as alpha",
        [BLEND_SUBTRACT] = "the lights are subtracted",
        [BLEND_LAST_QUAD] = "where lights cross, the later one's quad overwrites the other",
        [BLEND_LAST_DISC] = "where lights cross, the later one overwrites the other",
        [BLEND_LAST_LIT] = "the later light overwrites the others, except in its shadows",
        [BLEND_SCREEN_SQUARE] =
            "the lights are screened with the source squared (SRC_COLOR, ONE_MINUS_SRC_COLOR)",
        [BLEND_SCREEN_SQUARES] = "each light is squared, and then screened"};
    const light_coding *coding = &prepared_of(state)->coding;
    for (sconce_blend blend = SCONCE_BLEND_ADD; blend <= SCONCE_BLEND_SCREEN; blend++)
        if (blend != coding->blend)
            sconce_propose(state, variant_of(set_blend, (int32_t)blend),
                           "%s, but the scene's light_buffer.blend is \"%s\"", BLENDS[blend],
                           sconce_blend_name(coding->blend));
    for (int32_t blend = BLEND_REPLACE; blend < BLEND_QUIRK_COUNT; blend++)
        sconce_propose(state, variant_of(set_odd_blend, blend), "%s", ODD_BLENDS[blend]);
    propose_own_blends(state);
    /* Only such a buffer can be multiplied in by blending. With any other, this is a gain. */
    if (stage_of(state) == SCONCE_STAGE_FINAL && has_codes(coding) && coding->scale == 1)
        sconce_propose(state, (mistake){amplify, LIGHTS | AMBIENT | OUTPUT, .values = {2}},
                       "the product is doubled, as by blending with DST_COLOR and SRC_COLOR");
}

const cause sconce_brightness_causes[] = {
    {"missing-ambient", LIT, missing_ambient},
    {"clamped-gain", IN_FINAL, clamped_gain},
    {"wrong-blend", LIT, wrong_blend},
    {"clamped-color", LIT, clamped_color},
    {"byte-color", LIT, byte_color},
    {WRONG_GAIN, LIT | UNLIKE_A_SHIFT, wrong_gain},
    {0},
};
