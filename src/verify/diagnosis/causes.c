/* The mistakes that verify can name. To add one, write its edit and a function that proposes it
 * with its words, and give that an entry in the table at the end. */
#include "verify/diagnosis/causes.h"

#include "core/memory.h"
#include "verify/diagnosis/fit.h"

#include <string.h>

static mistake variant_of(draft_edit *edit, int32_t variant) {
    return (mistake){edit, .variant = variant};
}

static void propose_number(search *state, mistake made, double least, double most,
                           const char *what) {
    const estimates found = sconce_fit_number(state, made, least, most);
    for (int32_t i = 0; i < found.count; i++) {
        made.number = made.factor = found.values[i].x;
        sconce_propose(state, made, "%s %.4g", what, made.number);
    }
}

static void propose_offset(search *state, mistake made, const char *what) {
    const estimates found = sconce_fit_offset(state, made);
    /* Snapping moves a lone light too. */
    const double least = state->request.fitted ? 0.25 : 0;
    for (int32_t i = 0; i < found.count; i++) {
        made.offset = found.values[i];
        if (greater(fabs(made.offset.x), fabs(made.offset.y)) >= least)
            sconce_propose(state, made, "%s moved by (%g, %g) pixels; x runs right, y down", what,
                           made.offset.x, made.offset.y);
    }
}

/* Variants that say what an edit applies to. */
enum { DIFFUSE = 1, LIGHTS = 2, AMBIENT = 4, LIGHT_BUFFER = 8, TEXELS = 16, OUTPUT = 32 };

static void flip(draft *wrong, const mistake *made) {
    *(made->variant == OUTPUT ? &wrong->quirks.flip_y : &wrong->quirks.light_flip_y) = true;
}

static void flip_y(search *state) {
    sconce_propose(state, variant_of(flip, OUTPUT), "the whole picture is upside down");
}

static void light_flip_y(search *state) {
    sconce_propose(state, variant_of(flip, LIGHT_BUFFER),
                   "the light buffer is upside down, the diffuse buffer is not");
}

static void swap(draft *wrong, const mistake *made) {
    wrong->quirks.swap_diffuse = made->variant & DIFFUSE;
    wrong->quirks.swap_light = made->variant & LIGHT_BUFFER;
    for (size_t i = 0; made->variant & LIGHTS && i < wrong->frame.light_count; i++) {
        const sconce_color color = wrong->lights[i].color;
        wrong->lights[i].color = (sconce_color){color.b, color.g, color.r};
    }
}

static void swap_rb(search *state) {
    sconce_propose(state, variant_of(swap, DIFFUSE | LIGHT_BUFFER), "red and blue are swapped");
    sconce_propose(state, variant_of(swap, DIFFUSE),
                   "red and blue are swapped in the diffuse buffer");
    sconce_propose(state, variant_of(swap, LIGHT_BUFFER),
                   "red and blue are swapped in the light buffer");
    sconce_propose(state, variant_of(swap, LIGHTS),
                   "red and blue are swapped in the lights' colours");
}

static const struct conversion {
    int32_t encoded, decoded;
    const char *before, *after; /* the words round the curve's name */
} CONVERSIONS[] = {
    {OUTPUT, 0, "the picture was encoded to", ", so it is too bright"},
    {0, OUTPUT, "the picture was decoded from", ", so it is too dark"},
    {0, TEXELS, "the textures were decoded from", ""},
    {0, DIFFUSE, "the diffuse buffer was decoded from", ""},
    {DIFFUSE, 0, "the diffuse buffer was encoded to", ""},
    {0, LIGHT_BUFFER, "the light buffer was decoded from", ""},
    {LIGHT_BUFFER, 0, "the light buffer was encoded to", ""},
    {OUTPUT, DIFFUSE, "lighting is done in linear space, with", " on either side"},
};

static void set_transfer(pipeline_quirks *quirks, int32_t where, transfer curve) {
    if (where)
        *(where == OUTPUT    ? &quirks->output_transfer
          : where == TEXELS  ? &quirks->texel_transfer
          : where == DIFFUSE ? &quirks->diffuse_transfer
                             : &quirks->light_transfer) = curve;
}

/* The number is 2.2 for that gamma, or 0 for sRGB. */
static void convert(draft *wrong, const mistake *made) {
    const struct conversion *how = &CONVERSIONS[made->variant];
    set_transfer(&wrong->quirks, how->encoded, made->number > 0 ? GAMMA_ENCODE : SRGB_ENCODE);
    set_transfer(&wrong->quirks, how->decoded, made->number > 0 ? GAMMA_DECODE : SRGB_DECODE);
}

static void srgb(search *state) {
    for (int32_t gamma = 0; gamma <= 1; gamma++)
        for (int32_t i = 0; i < (int32_t)COUNT_OF(CONVERSIONS); i++)
            sconce_propose(state, (mistake){convert, .variant = i, .number = 2.2 * gamma},
                           "%s %s%s", CONVERSIONS[i].before, gamma ? "gamma 2.2" : "sRGB",
                           CONVERSIONS[i].after);
}

/* A gain in the composite is one on the lights, the ambient and the scale: the same buffer. */
static void amplify(draft *wrong, const mistake *made) {
    const float gain = (float)made->number;
    sconce_color *ambient = &wrong->frame.ambient;
    for (size_t i = 0; made->variant & LIGHTS && i < wrong->frame.light_count; i++)
        wrong->lights[i].intensity *= gain;
    if (made->variant & AMBIENT)
        *ambient = (sconce_color){ambient->r * gain, ambient->g * gain, ambient->b * gain};
    if (made->variant & OUTPUT)
        wrong->frame.light_buffer.scale *= gain;
}

static void missing_ambient(search *state) {
    sconce_propose(state, variant_of(amplify, AMBIENT), "the light buffer starts black");
}

static void wrong_gain(search *state) {
    const double most = 4 * clamp(coding_of(state->base)->scale, 4, 64);
    if (state->base->stage == SCONCE_STAGE_FINAL)
        propose_number(state, variant_of(amplify, LIGHTS | AMBIENT | OUTPUT), 1 / most, most,
                       "the composite is off by a factor of");
    propose_number(state, variant_of(amplify, LIGHTS | AMBIENT), 1 / most, most,
                   "the lights and the ambient are off by a factor of");
    propose_number(state, variant_of(amplify, LIGHTS), 1 / most, most,
                   "the lights are off by a factor of");
    propose_number(state, variant_of(amplify, AMBIENT), 1 / most, most,
                   "the ambient is off by a factor of");
}

static void clamp_gain(draft *wrong, const mistake *made) {
    (void)made;
    wrong->quirks.clamped_gain = true;
}

static void clamped_gain(search *state) {
    sconce_propose(state, variant_of(clamp_gain, 0),
                   "light x%g is limited to 1, so nothing is brighter than its texture",
                   coding_of(state->base)->scale);
}

static void bend_curve(draft *wrong, const mistake *made) {
    wrong->quirks.curve = (curve_quirk)made->variant;
}

static void inverted_falloff(search *state) {
    sconce_propose(state, variant_of(bend_curve, CURVE_INVERTED),
                   "the falloff is d^p: dark centres and bright corners");
}

static void unclamped_distance(search *state) {
    sconce_propose(state, variant_of(bend_curve, CURVE_MIRRORED),
                   "light comes back in the corners of each quad");
    sconce_propose(state, variant_of(bend_curve, CURVE_FLOODED),
                   "the corners of each quad are at full brightness");
    sconce_propose(state, variant_of(bend_curve, CURVE_WIPED),
                   "the corners of each quad are black");
}

static void set_blend(draft *wrong, const mistake *made) {
    wrong->quirks.blend = (blend_quirk)made->variant;
}

static void wrong_blend(search *state) {
    sconce_propose(state, variant_of(set_blend, BLEND_MAXIMUM),
                   "the brightest light wins instead of all adding up");
    sconce_propose(state, variant_of(set_blend, BLEND_REPLACE),
                   "each light's quad replaces what is under it");
    sconce_propose(state, variant_of(set_blend, BLEND_REPLACE_DISC),
                   "each light's disc replaces what is under it");
}

static const struct extra_alpha {
    int32_t texel, tint;
} EXTRA_ALPHAS[] = {{-1, -1}, {1, 1}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}};

static void multiply_by_alpha(draft *wrong, const mistake *made) {
    wrong->quirks.extra_texel_alpha = EXTRA_ALPHAS[made->variant].texel;
    wrong->quirks.extra_tint_alpha = EXTRA_ALPHAS[made->variant].tint;
}

static void premultiplied_alpha(search *state) {
    for (int32_t i = 0; i < (int32_t)COUNT_OF(EXTRA_ALPHAS); i++) {
        const struct extra_alpha extra = EXTRA_ALPHAS[i];
        sconce_propose(state, variant_of(multiply_by_alpha, i),
                       "colours are %s multiplied by %s alpha",
                       extra.texel + extra.tint > 0 ? "twice" : "never",
                       !extra.tint    ? "the texture's"
                       : !extra.texel ? "the tint's"
                                      : "their");
    }
}

void sconce_edit_color_coding(draft *wrong, const mistake *made) {
    wrong->colors = (color_coding)made->variant;
}

static void clamp_colors(draft *wrong, const mistake *made) {
    (void)made;
    const float most = wrong->frame.light_buffer.scale;
    for (sconce_light *light = wrong->lights; light < wrong->lights + wrong->frame.light_count;
         light++) {
        light->color = (sconce_color){fminf(light->color.r * light->intensity, most),
                                      fminf(light->color.g * light->intensity, most),
                                      fminf(light->color.b * light->intensity, most)};
        light->intensity = 1;
    }
}

static void clamped_color(search *state) {
    const prepared_frame *prepared = state->base->lights->prepared;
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
    sconce_edit_color_coding(wrong, made);
}

static void byte_color(search *state) {
    if (state->request.byte_color)
        return;
    sconce_propose(state, variant_of(send_bytes, COLOR_BYTE_ROUNDED),
                   "the lights' colours are rounded to 8 bits");
    sconce_propose(state, variant_of(send_bytes, COLOR_BYTE_CUT),
                   "the lights' colours are truncated to 8 bits");
}

static void shift(draft *wrong, const mistake *made) {
    if (made->variant & DIFFUSE)
        wrong->quirks.diffuse_offset = made->offset;
    if (made->variant & LIGHTS) {
        wrong->frame.camera.offset.x += (float)made->offset.x;
        wrong->frame.camera.offset.y += (float)made->offset.y;
        wrong->quirks.light_border = made->offset;
    }
}

static void light_offset(search *state) {
    propose_offset(state, variant_of(shift, LIGHTS), "the lights are");
}

static void diffuse_offset(search *state) {
    propose_offset(state, variant_of(shift, DIFFUSE), "the diffuse buffer is");
    if (state->base->stage == SCONCE_STAGE_FINAL)
        propose_offset(state, variant_of(shift, DIFFUSE | LIGHTS),
                       "the diffuse buffer, and the lights with it, are");
}

static void scale_radii(draft *wrong, const mistake *made) {
    for (size_t i = 0; i < wrong->frame.light_count; i++)
        wrong->lights[i].radius *= (float)made->number;
}

static void wrong_radius(search *state) {
    const double zoom = state->base->lights->prepared->eye.zoom;
    propose_number(state, variant_of(scale_radii, 0), lesser(1 / 8.0, 0.5 / zoom), 4,
                   "the radii are off by a factor of");
}

enum { REPLACED, MULTIPLIED, RAISED, INVERTED };

static void change_attenuations(draft *wrong, const mistake *made) {
    const float number = (float)made->number;
    for (size_t i = 0; i < wrong->frame.light_count; i++) {
        float *p = &wrong->lights[i].attenuation;
        *p = made->variant == REPLACED     ? number
             : made->variant == MULTIPLIED ? *p * number
             : made->variant == RAISED     ? *p + number
                                           : 1 / *p;
    }
}

static void wrong_attenuation(search *state) {
    propose_number(state, variant_of(change_attenuations, REPLACED), 1 / 16.0, 32,
                   "every light has the attenuation");
    propose_number(state, variant_of(change_attenuations, MULTIPLIED), 1 / 16.0, 16,
                   "the attenuations are off by a factor of");
    propose_number(state, variant_of(change_attenuations, RAISED), 1 / 16.0, 8,
                   "the attenuations are too high by");
    sconce_propose(state, variant_of(change_attenuations, INVERTED), "the exponent is 1 / p");
    sconce_propose(state, variant_of(bend_curve, CURVE_COMPLEMENT), "the falloff is 1 - d^p");
    sconce_propose(state, variant_of(bend_curve, CURVE_SQUARED), "the falloff is (1 - d^2)^p");
}

static const struct low_bit_format {
    const char *name;
    int32_t largest[3];
} LOW_BIT_FORMATS[] = {{"4444", {15, 15, 15}}, {"5551", {31, 31, 31}}, {"565", {31, 63, 31}}};

/* Such buffers are often dithered or truncated, so any neighbouring code will do. The evidence is
 * that the picture shows only the buffer's few codes. */
static void use_low_bit_light(draft *wrong, const mistake *made) {
    wrong->frame.light_buffer.format = SCONCE_FORMAT_RGB565;
    memcpy(wrong->largest, LOW_BIT_FORMATS[made->variant].largest, sizeof wrong->largest);
    wrong->quirks.whole_codes = true;
    wrong->quirks.looseness = 0.4;
}

static void use_low_bit_screen(draft *wrong, const mistake *made) {
    memcpy(wrong->quirks.output_largest, LOW_BIT_FORMATS[made->variant].largest,
           sizeof wrong->quirks.output_largest);
}

static void low_bit_buffer(search *state) {
    const int32_t own = coding_of(state->base)->largest[1];
    for (int32_t i = 0; i < (int32_t)COUNT_OF(LOW_BIT_FORMATS); i++) {
        const struct low_bit_format *format = &LOW_BIT_FORMATS[i];
        if (state->base->stage != SCONCE_STAGE_DIFFUSE && (!own || format->largest[1] < own))
            sconce_propose(state, variant_of(use_low_bit_light, i), "the light buffer is %s",
                           format->name);
        if (state->base->stage != SCONCE_STAGE_LIGHT)
            sconce_propose(state, variant_of(use_low_bit_screen, i), "the framebuffer is %s",
                           format->name);
    }
}

static void use_buffer(draft *wrong, const mistake *made) {
    wrong->frame.light_buffer.format = (sconce_format)made->variant;
    wrong->frame.light_buffer.scale = (float)made->number;
    const light_coding coding = sconce_light_coding(&wrong->frame.light_buffer);
    wrong->quirks.whole_codes = has_codes(&coding);
}

/* A coarser buffer has wider ranges, so fitting them is not enough. */
static void propose_buffer(search *state, sconce_format format, double scale) {
    const mistake made = {use_buffer, .variant = (int32_t)format, .number = scale};
    if (sconce_is_far_likelier(state, &made))
        sconce_propose(state, made, "the light buffer is %s at scale %g",
                       sconce_format_name(format), scale);
}

static void other_buffer(search *state) {
    static const sconce_format formats[] = {SCONCE_FORMAT_RGB8, SCONCE_FORMAT_RGB16F,
                                            SCONCE_FORMAT_RGB10};
    static const double scales[] = {1, 2, 3, 4, 6, 8, 16};
    const double own = coding_of(state->base)->scale;
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        propose_buffer(state, formats[f], own);
        for (size_t s = 0; s < COUNT_OF(scales) && formats[f] != SCONCE_FORMAT_RGB16F; s++)
            if (scales[s] != own)
                propose_buffer(state, formats[f], scales[s]);
    }
}

static void show_stage(draft *wrong, const mistake *made) {
    wrong->stage = (sconce_stage)made->variant;
}

static void other_stage(search *state) {
    for (sconce_stage stage = 0; sconce_stage_name(stage); stage++)
        if (stage != state->base->stage)
            sconce_propose(state, variant_of(show_stage, (int32_t)stage),
                           "it is a correct picture of the %s stage", sconce_stage_name(stage));
}

enum {
    ANY_STAGE = IN_DIFFUSE | IN_LIGHT | IN_FINAL,
    LIT = IN_LIGHT | IN_FINAL,
    DRAWN = IN_DIFFUSE | IN_FINAL
};

const cause sconce_causes[] = {
    {"flip-y", ANY_STAGE, flip_y,
     "glReadPixels gives the bottom row first: reverse the rows, or add or drop --flip-y."},
    {"light-flip-y", IN_FINAL, light_flip_y,
     "Draw and sample both buffers the same way up. With --diffuse, that file too needs its top "
     "row first."},
    {"swap-rb", ANY_STAGE, swap_rb,
     "Something is BGRA: check the texture upload, the vertex colours and the read-back."},
    {"srgb", ANY_STAGE, srgb,
     "Use plain UNORM textures and targets, with sRGB conversion and gamma correction off."},
    {"missing-ambient", LIT, missing_ambient, "Clear the light buffer to ambient / scale."},
    {"clamped-gain", IN_FINAL, clamped_gain,
     "Compute diffuse * light * scale in one shader, with no clamp or lowp value in between."},
    {"inverted-falloff", LIT, inverted_falloff, "Use pow(1.0 - d, p), not pow(d, p)."},
    {"unclamped-distance", LIT, unclamped_distance,
     "Limit the distance: d = min(length(corner), 1.0)."},
    {"wrong-blend", LIT, wrong_blend,
     "Enable blending for the lights, with FUNC_ADD and ONE, ONE."},
    {"premultiplied-alpha", DRAWN, premultiplied_alpha,
     "Blend straight colours with SRC_ALPHA, or premultiplied colours and tints with ONE; either "
     "over ONE_MINUS_SRC_ALPHA."},
    {"clamped-color", LIT, clamped_color,
     "Send the colours as floats, or raise the scale to the brightest light's colour."},
    {"byte-color", LIT, byte_color,
     "Send colour / scale as floats, or pass --byte-color if 8-bit vertex colours are meant."},
    {"missing-light", LIT, sconce_propose_missing_lights,
     "Check the culling, the vertex and index counts, and any limit on the number of lights."},
    {"light-offset", LIT | IN_BINARY16, light_offset,
     "Pixel centres are at +0.5: check for a half-pixel or half-texel shift, or a stale camera."},
    {"diffuse-offset", DRAWN, diffuse_offset,
     "Check the sprites' origins, the viewport, and any rounding of the camera's position."},
    {"wrong-gain", LIT, wrong_gain,
     "Divide the lights and the ambient by the scale once, and multiply by it once in the "
     "composite."},
    {"wrong-radius", LIT, wrong_radius,
     "A quad reaches one radius from its centre, in world units, and its corners are +-1."},
    {"wrong-attenuation", LIT, wrong_attenuation,
     "Pass the attenuation as an unclamped float, and use pow(1.0 - d, p)."},
    {"low-bit-buffer", ANY_STAGE, low_bit_buffer,
     "Ask for 8 bits a channel: GLES 2 renderbuffers and default EGL configs often have 16 a "
     "pixel."},
    {"dither", LIT, sconce_propose_dither,
     "Call glDisable(GL_DITHER), which starts on, and dither in the shader only if the scene "
     "does."},
    {"other-buffer", LIT, other_buffer,
     "If that is meant, say so in the scene's light_buffer, or with --light-format and "
     "--light-scale."},
    {"other-stage", ANY_STAGE, other_stage,
     "Capture the stage that you mean, or say which it is with --stage."},
    {0},
};
