/* The mistakes that verify can name. To add one, write a function that proposes the ports that make
 * it, and give it an entry in the table at the end. */
#include "core/memory.h"
#include "verify/diagnosis/fit.h"
#include "verify/diagnosis/proposers.h"

/* Proposes the correct port with `changes` made to a copy that is called `port`. */
#define PROPOSE(state, changes, ...)                                                               \
    do {                                                                                           \
        gpu_port port = (state)->correct;                                                          \
        (changes);                                                                                 \
        sconce_propose(state, &port, 0, __VA_ARGS__);                                              \
    } while (0)

static void propose_number(inquiry *state, number_setter *set, double least, double most,
                           const char *what) {
    const estimates found = sconce_fit_number(state, set, least, most);
    for (int32_t i = 0; i < found.count; i++) {
        gpu_port port = state->correct;
        set(&port, found.values[i].x);
        sconce_propose(state, &port, found.values[i].x, "%s %.4g", what, found.values[i].x);
    }
}

static void propose_offset(inquiry *state, offset_setter *set, const char *what) {
    const estimates found = sconce_fit_offset(state, set);
    /* Snapping moves a lone light too. */
    const double least = state->fitted ? 0.25 : 0;
    for (const point *by = found.values; by < found.values + found.count; by++)
        if (greater(fabs(by->x), fabs(by->y)) >= least)
            PROPOSE(state, set(&port, *by), "%s moved by (%g, %g) pixels; x runs right, y down",
                    what, by->x, by->y);
}

static void flip_y(inquiry *state) {
    PROPOSE(state, port.flip_y = true, "the whole picture is upside down");
}

static void light_flip_y(inquiry *state) {
    PROPOSE(state, port.light_flip_y = true,
            "the light buffer is upside down, the diffuse buffer is not");
}

static void swap_rb(inquiry *state) {
    PROPOSE(state, port.swap_diffuse = port.swap_light = true, "red and blue are swapped");
    PROPOSE(state, port.swap_diffuse = true, "red and blue are swapped in the diffuse buffer");
    PROPOSE(state, port.swap_light = true, "red and blue are swapped in the light buffer");
    PROPOSE(state, port.swap_colors = true, "red and blue are swapped in the lights' colours");
}

static void srgb(inquiry *state) {
    static const struct {
        transfer encode, decode;
        const char *name;
    } curves[] = {{SRGB_ENCODE, SRGB_DECODE, "sRGB"}, {GAMMA_ENCODE, GAMMA_DECODE, "gamma 2.2"}};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        const transfer encode = curves[i].encode, decode = curves[i].decode;
        const char *name = curves[i].name;
        PROPOSE(state, port.output_transfer = encode,
                "the picture was encoded to %s, so it is too bright", name);
        PROPOSE(state, port.output_transfer = decode,
                "the picture was decoded from %s, so it is too dark", name);
        PROPOSE(state, port.texel_transfer = decode, "the textures were decoded from %s", name);
        PROPOSE(state, port.diffuse_transfer = decode, "the diffuse buffer was decoded from %s",
                name);
        PROPOSE(state, port.diffuse_transfer = encode, "the diffuse buffer was encoded to %s",
                name);
        PROPOSE(state, port.light_transfer = decode, "the light buffer was decoded from %s", name);
        PROPOSE(state, port.light_transfer = encode, "the light buffer was encoded to %s", name);
        PROPOSE(state, (port.diffuse_transfer = decode, port.output_transfer = encode),
                "lighting is done in linear space, with %s on either side", name);
    }
}

static void missing_ambient(inquiry *state) {
    PROPOSE(state, port.ambient_gain = 0, "the light buffer starts black");
}

static void clamped_gain(inquiry *state) {
    PROPOSE(state, port.clamped_gain = true,
            "light x%g is limited to 1, so nothing is brighter than its texture",
            state->correct.coding.scale);
}

static void inverted_falloff(inquiry *state) {
    PROPOSE(state, port.shape = FALLOFF_INVERTED,
            "the falloff is d^p: dark centres and bright corners");
}

static void unclamped_distance(inquiry *state) {
    PROPOSE(state, port.shape = FALLOFF_MIRRORED, "light comes back in the corners of each quad");
    PROPOSE(state, port.shape = FALLOFF_FLOODED, "the corners of each quad are at full brightness");
    PROPOSE(state, port.shape = FALLOFF_WIPED, "the corners of each quad are black");
}

static void wrong_blend(inquiry *state) {
    PROPOSE(state, port.blend = BLEND_MAXIMUM, "the brightest light wins instead of all adding up");
    PROPOSE(state, port.blend = BLEND_REPLACE, "each light's quad replaces what is under it");
    PROPOSE(state, port.blend = BLEND_REPLACE_DISC, "each light's disc replaces what is under it");
}

static void premultiplied_alpha(inquiry *state) {
    static const struct {
        int32_t texel, tint;
    } powers[] = {{0, 0}, {2, 2}, {0, 1}, {1, 0}, {2, 1}, {1, 2}};
    for (size_t i = 0; i < COUNT_OF(powers); i++)
        PROPOSE(state,
                (port.texel_alpha_power = powers[i].texel, port.tint_alpha_power = powers[i].tint),
                "colours are %s multiplied by %s alpha",
                powers[i].texel && powers[i].tint ? "twice" : "never",
                powers[i].tint == 1    ? "the texture's"
                : powers[i].texel == 1 ? "the tint's"
                                       : "their");
}

static void byte_color(inquiry *state) {
    PROPOSE(state, port.colors = COLOR_BYTE_ROUNDED, "the lights' colours are rounded to 8 bits");
    PROPOSE(state, port.colors = COLOR_BYTE_TRUNCATED,
            "the lights' colours are truncated to 8 bits");
}

static void set_light_offset(gpu_port *port, point offset) {
    port->light_offset = offset;
}

static void set_diffuse_offset(gpu_port *port, point offset) {
    port->diffuse_offset = offset;
}

static void set_both_offsets(gpu_port *port, point offset) {
    port->diffuse_offset = port->light_offset = offset;
}

static void light_offset(inquiry *state) {
    propose_offset(state, set_light_offset, "the lights are");
}

static void diffuse_offset(inquiry *state) {
    propose_offset(state, set_diffuse_offset, "the diffuse buffer is");
    if (state->stage == SCONCE_STAGE_FINAL)
        propose_offset(state, set_both_offsets, "the diffuse buffer, and the lights with it, are");
}

static void set_composite_gain(gpu_port *port, double gain) {
    port->composite_gain = gain;
}

static void set_buffer_gain(gpu_port *port, double gain) {
    port->light_gain = port->ambient_gain = gain;
}

static void set_light_gain(gpu_port *port, double gain) {
    port->light_gain = gain;
}

static void set_ambient_gain(gpu_port *port, double gain) {
    port->ambient_gain = gain;
}

static void wrong_gain(inquiry *state) {
    const double most = 4 * greater(4, lesser(state->correct.coding.scale, 64));
    if (state->stage == SCONCE_STAGE_FINAL)
        propose_number(state, set_composite_gain, 1 / most, most,
                       "the composite is off by a factor of");
    propose_number(state, set_buffer_gain, 1 / most, most,
                   "the lights and the ambient are off by a factor of");
    propose_number(state, set_light_gain, 1 / most, most, "the lights are off by a factor of");
    propose_number(state, set_ambient_gain, 1 / most, most, "the ambient is off by a factor of");
}

static void set_radius_gain(gpu_port *port, double gain) {
    port->radius_gain = gain;
}

static void wrong_radius(inquiry *state) {
    const double zoom = state->site->eye.zoom;
    propose_number(state, set_radius_gain, lesser(1 / 8.0, 0.5 / zoom), 4,
                   "the radii are off by a factor of");
}

static void set_attenuation(gpu_port *port, double p) {
    port->attenuation_gain = 0;
    port->attenuation_plus = p;
}

static void set_attenuation_gain(gpu_port *port, double gain) {
    port->attenuation_gain = gain;
}

static void set_attenuation_plus(gpu_port *port, double more) {
    port->attenuation_plus = more;
}

static void wrong_attenuation(inquiry *state) {
    propose_number(state, set_attenuation, 1 / 16.0, 32, "every light has the attenuation");
    propose_number(state, set_attenuation_gain, 1 / 16.0, 16,
                   "the attenuations are off by a factor of");
    propose_number(state, set_attenuation_plus, 1 / 16.0, 8, "the attenuations are too high by");
    PROPOSE(state, port.attenuation_power = -1, "the exponent is 1 / p");
    PROPOSE(state, port.shape = FALLOFF_COMPLEMENT, "the falloff is 1 - d^p");
    PROPOSE(state, port.shape = FALLOFF_SQUARED, "the falloff is (1 - d^2)^p");
}

/* Such buffers are often dithered or truncated, so any neighbouring code will do. The evidence is
 * that the picture shows only the buffer's few codes. */
static void low_bit_buffer(inquiry *state) {
    static const struct {
        const char *name;
        int32_t largest[3];
    } formats[] = {{"4444", {15, 15, 15}}, {"5551", {31, 31, 31}}, {"565", {31, 63, 31}}};
    const int32_t own = state->correct.coding.largest[1];
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        gpu_port screen = state->correct, light = state->correct;
        light.coding.format = SCONCE_FORMAT_RGB565;
        light.whole_codes = true;
        light.looseness = 0.4;
        for (int32_t c = 0; c < 3; c++)
            screen.output_largest[c] = light.coding.largest[c] = formats[i].largest[c];
        if (state->stage != SCONCE_STAGE_DIFFUSE && (!own || formats[i].largest[1] < own))
            sconce_propose(state, &light, 0, "the light buffer is %s", formats[i].name);
        if (state->stage != SCONCE_STAGE_LIGHT)
            sconce_propose(state, &screen, 0, "the framebuffer is %s", formats[i].name);
    }
}

/* A coarser buffer has wider ranges, so fitting them is not enough. */
static void propose_buffer(inquiry *state, sconce_format format, double scale) {
    gpu_port port = state->correct;
    port.coding = sconce_light_coding(&(sconce_light_buffer){
        .format = format, .scale = (float)scale, .dither = port.coding.dither});
    port.whole_codes = has_codes(&port.coding);
    if (sconce_is_far_likelier(state, &port))
        sconce_propose(state, &port, 0, "the light buffer is %s at scale %g",
                       sconce_format_name(format), scale);
}

static void other_buffer(inquiry *state) {
    static const sconce_format formats[] = {SCONCE_FORMAT_RGB8, SCONCE_FORMAT_RGB16F,
                                            SCONCE_FORMAT_RGB10};
    static const double scales[] = {1, 2, 3, 4, 6, 8, 16};
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        propose_buffer(state, formats[f], state->correct.coding.scale);
        for (size_t s = 0; s < COUNT_OF(scales) && formats[f] != SCONCE_FORMAT_RGB16F; s++)
            if (scales[s] != state->correct.coding.scale)
                propose_buffer(state, formats[f], scales[s]);
    }
}

static void other_stage(inquiry *state) {
    for (sconce_stage stage = 0; sconce_stage_name(stage); stage++)
        if (stage != state->stage)
            PROPOSE(state, (port.shows_other_stage = true, port.other_stage = stage),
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
