/* How far each light reaches, and how it fades. */
#include "core/memory.h"
#include "verify/diagnosis/causes/causes.h"

#include <ctype.h>
#include <string.h>

#define USUAL_FALLOFF "pow(1.0 - d, p)"

/* Under a white picture, a formula holds out to the quad's corners. */
static void light_whole_quad(sconce_light *light) {
    static uint8_t white[4] = {255, 255, 255, 255}; /* never written */
    static const sconce_image PICTURE = {white, 1, 1, sizeof white};
    light->image = &PICTURE;
    light->source = (sconce_rect){0};
    light->filter = SCONCE_FILTER_NEAREST;
}

static bool has_curve(const sconce_light *light) {
    return !light->image && !is_sun(light);
}

/* --- Another d in each light's own formula --- */

enum { MOST_FORMULAS = 12, FORMULA_SIZE = SCONCE_MAX_FORMULA_LENGTH + 1 };
enum { IN_DISC, IN_QUAD };

typedef struct rewritten_formulas {
    size_t count;
    const char *before[MOST_FORMULAS];
    char after[MOST_FORMULAS][FORMULA_SIZE];
} rewritten_formulas;

/* Its place in the list, or the list's end. */
static size_t place_of(const rewritten_formulas *list, const sconce_light *light) {
    const char *text = light->falloff ? light->falloff : USUAL_FALLOFF;
    size_t i = 0;
    while (i < list->count && strcmp(list->before[i], text) != 0)
        i++;
    return i;
}

static bool is_in_name(char letter) {
    return letter == '_' || isalnum((unsigned char)letter);
}

static bool append(char *formula_text, const char *text, size_t count) {
    const size_t length = strlen(formula_text);
    if (length + count < FORMULA_SIZE)
        memcpy(formula_text + length, text, count);
    return length + count < FORMULA_SIZE;
}

static bool rewrite(const char *before, const char *distance, const char *ending, char *after) {
    bool fits = true;
    for (const char *at = before; fits && *at; at++)
        fits = *at == 'd' && !is_in_name(at[1]) && (at == before || !is_in_name(at[-1]))
                   ? append(after, distance, strlen(distance))
                   : append(after, at, 1);
    return fits && append(after, ending, strlen(ending));
}

static void use_rewritten(draft *wrong, const mistake *made) {
    const rewritten_formulas *list = made->data;
    FOR_LIGHTS(light, wrong) {
        const size_t place = place_of(list, light);
        if (!has_curve(light) || place == list->count)
            continue;
        light->falloff = list->after[place];
        if (made->variant == IN_QUAD)
            light_whole_quad(light);
    }
}

static void propose_distance(search *state, int32_t reach, const char *distance, const char *ending,
                             const char *words) {
    rewritten_formulas *list = sconce_keep(state, 1, sizeof *list, NULL);
    for (size_t i = 0; list && i < state->frame->light_count; i++) {
        const sconce_light *light = &state->frame->lights[i];
        if (!has_curve(light) || place_of(list, light) < list->count)
            continue;
        if (list->count == MOST_FORMULAS)
            return;
        list->before[list->count] = light->falloff ? light->falloff : USUAL_FALLOFF;
        if (!rewrite(list->before[list->count], distance, ending, list->after[list->count]))
            return;
        list->count++;
    }
    if (list && list->count)
        sconce_propose(state, (mistake){use_rewritten, reach, .data = list}, "%s", words);
}

static void inverted_falloff(search *state) {
    propose_distance(state, IN_QUAD, "(1.0 - min(d, 1.0))", "",
                     "the falloff runs the wrong way: dark centres and bright corners");
    propose_distance(state, IN_DISC, "(1.0 - d)", "",
                     "the falloff runs the wrong way: dark centres and bright rims");
}

static void wipe_corners(draft *wrong, const mistake *made) {
    (void)made;
    wrong->quirks.wiped_corners = true;
}

static void unclamped_distance(search *state) {
    static const char *const RETURNS = "light comes back in the corners of each quad";
    propose_distance(state, IN_QUAD, "(1.0 - abs(1.0 - d))", "", RETURNS);
    propose_distance(state, IN_QUAD, "d", "", RETURNS);
    propose_distance(state, IN_QUAD, "d", " + 1e6 * step(1.0, d)",
                     "the corners of each quad are at full brightness");
    sconce_propose(state, variant_of(wipe_corners, 0), "the corners of each quad are black");
}

/* --- Radii and curves --- */

static void scale_radii(draft *wrong, const mistake *made) {
    FOR_LIGHTS(light, wrong) {
        light->radius *= (float)made->values[0];
    }
}

static void wrong_radius(search *state) {
    propose_factor(state, with_factor(scale_radii, 0),
                   lesser(1 / 8.0, 0.5 / state->frame->camera.zoom), 4,
                   "the radii are off by a factor of {}");
}

enum { REPLACED, MULTIPLIED, RAISED, INVERTED };

static void change_attenuations(draft *wrong, const mistake *made) {
    const float number = (float)made->values[0];
    FOR_LIGHTS(light, wrong) {
        const float p = light->attenuation;
        light->attenuation = made->variant == REPLACED     ? number
                             : made->variant == MULTIPLIED ? p * number
                             : made->variant == RAISED     ? p + number
                                                           : 1 / p;
    }
}

static const struct curve {
    const char *formula;
    bool has_constant; /* p is fitted, and is not each light's own */
} CURVES[] = {
    {USUAL_FALLOFF, false},
    {"1.0 - pow(d, p)", false},
    {"pow(1.0 - d * d, p)", false},
    {"pow(smoothstep(0.0, 1.0, 1.0 - d), p)", false},
    {"1.0 - d * d", false},
    {"smoothstep(0.0, 1.0, 1.0 - d)", false},
    {"cos(d * 1.5707964)", false},
    {"0.5 + 0.5 * cos(d * 3.1415927)", false},
    {"1.0", false},
    {USUAL_FALLOFF, true},
    {"pow(1.0 - d * d, p)", true},
    {"1.0 - pow(d, p)", true},
    {"1.0 / (1.0 + p * d * d)", true},
    {"(1.0 - d) / (1.0 + p * d * d)", true},
    {"pow(1.0 - d * d, 2.0) / (1.0 + p * d * d)", true},
    {"exp(-p * d * d)", true},
};

static void use_curve(draft *wrong, const mistake *made) {
    const struct curve *curve = &CURVES[made->variant];
    FOR_LIGHTS(light, wrong) {
        if (!has_curve(light))
            continue;
        light->falloff = curve->formula;
        light->attenuation = curve->has_constant ? (float)made->values[0] : light->attenuation;
    }
}

static bool has_formula(const sconce_light *light) {
    return light->falloff;
}

static void wrong_attenuation(search *state) {
    if (!any_light(state, has_curve) && !any_light(state, has_formula))
        return;
    propose_factor(state, with_factor(change_attenuations, REPLACED), 1 / 16.0, 32,
                   "every light has the attenuation {}");
    propose_factor(state, with_factor(change_attenuations, MULTIPLIED), 1 / 16.0, 16,
                   "the attenuations are off by a factor of {}");
    propose_factor(state, with_factor(change_attenuations, RAISED), 1 / 4.0, 4,
                   "the attenuations are too high by {}");
    sconce_propose(state, variant_of(change_attenuations, INVERTED), "the exponent is 1 / p");
    for (int32_t i = 0; i < (int32_t)COUNT_OF(CURVES); i++) {
        if (strcmp(CURVES[i].formula, USUAL_FALLOFF) == 0 && !any_light(state, has_formula))
            continue;
        const mistake made = {
            use_curve, i, {2}, .kinds = {CURVES[i].has_constant ? FACTOR : FIXED}};
        sconce_propose(state, made, "the lights have \"falloff\": \"%s\"%s", CURVES[i].formula,
                       CURVES[i].has_constant ? ", with the attenuation {}" : "");
    }
}

/* --- Shapes --- */

static void stretch_all(draft *wrong, const mistake *made) {
    FOR_LIGHTS(light, wrong) {
        stretch_on_screen(wrong, light, (point){made->values[0], made->values[1]});
    }
}

enum { FLAT, UNTURNED, TURNED_BACK, UNSTRETCHED, NO_CONE, CONE_SCALED, UPSIDE_DOWN };

static void misshape(draft *wrong, const mistake *made) {
    const int32_t how = made->variant;
    wrong->mirrors_pictures |= how == UPSIDE_DOWN;
    FOR_LIGHTS(light, wrong) {
        light->rotation *= how == UNTURNED ? 0.0F : how == TURNED_BACK ? -1.0F : 1.0F;
        light->has_cone &= how != NO_CONE;
        if (how == UNSTRETCHED)
            light->stretch = (sconce_vec2){0, 0};
        if (how == CONE_SCALED)
            light->cone = (sconce_cone){fminf(light->cone.inner * (float)made->values[0], 360),
                                        fminf(light->cone.outer * (float)made->values[0], 360)};
        if (how == FLAT && !is_sun(light)) {
            light->falloff = NULL;
            light_whole_quad(light);
        }
    }
}

static bool has_cone(const sconce_light *light) {
    return light->has_cone;
}

static void wrong_shape(search *state) {
    static const char *const WORDS[] = {[FLAT] = "each light is a flat square",
                                        [UNTURNED] = "the lights' rotation is left out",
                                        [TURNED_BACK] = "the lights are turned the wrong way",
                                        [UNSTRETCHED] = "the lights' stretch is left out",
                                        [NO_CONE] = "the lights' cones are left out",
                                        [UPSIDE_DOWN] = "the lights' images are upside down"};
    for (int32_t how = 0; how < (int32_t)COUNT_OF(WORDS); how++)
        if (WORDS[how] && (how == FLAT || prepared_of(state)->shapes.shape_count))
            sconce_propose(state, variant_of(misshape, how), "%s", WORDS[how]);
    if (any_light(state, has_cone))
        propose_factor(state, with_factor(misshape, CONE_SCALED), 0.5, 2,
                       "the cones' angles are off by a factor of {}");
    propose_distance(state, IN_QUAD, "(d * max(abs(cos(angle)), sin(angle)))", "",
                     "the lights are squares: d is the greater of |x| and |y|");
    propose_distance(state, IN_DISC, "min(d * (abs(cos(angle)) + sin(angle)), 1.0)", "",
                     "the lights are diamonds: d is |x| + |y|");
    sconce_propose(state, (mistake){stretch_all, 0, {1, 1}, .kinds = {FACTOR, FACTOR}},
                   "the lights are ellipses, stretched by {} across and {} down");
}

const cause sconce_falloff_causes[] = {
    {"inverted-falloff", LIT, inverted_falloff}, {"unclamped-distance", LIT, unclamped_distance},
    {"wrong-radius", LIT, wrong_radius},         {"wrong-attenuation", LIT, wrong_attenuation},
    {"wrong-shape", LIT, wrong_shape},           {0},
};
