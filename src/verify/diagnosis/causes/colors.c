/* Channels, curves and alpha. */
#include "core/memory.h"
#include "verify/diagnosis/causes/quads.h"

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
};

static void set_transfer(pipeline_quirks *quirks, int32_t where, transfer curve) {
    if (where)
        *(where == OUTPUT    ? &quirks->output_transfer
          : where == TEXELS  ? &quirks->texel_transfer
          : where == DIFFUSE ? &quirks->diffuse_transfer
                             : &quirks->light_transfer) = curve;
}

enum { BY_GAMMA = 64 }; /* 2.2, and not the sRGB curves */

static void set_transfers(draft *wrong, int32_t encoded, int32_t decoded, int32_t variant) {
    set_transfer(&wrong->quirks, encoded, variant & BY_GAMMA ? GAMMA_ENCODE : SRGB_ENCODE);
    set_transfer(&wrong->quirks, decoded, variant & BY_GAMMA ? GAMMA_DECODE : SRGB_DECODE);
}

static void convert(draft *wrong, const mistake *made) {
    const struct conversion *how = &CONVERSIONS[made->variant % BY_GAMMA];
    set_transfers(wrong, how->encoded, how->decoded, made->variant);
}

static void decode_colors(draft *wrong, const mistake *made) {
    const transfer curve = made->variant & BY_GAMMA ? GAMMA_DECODE : SRGB_DECODE;
    const size_t lights = wrong->frame.light_count;
    for (size_t i = 0; i <= lights + wrong->frame.layer_count; i++) {
        sconce_color *color = i < lights ? &wrong->lights[i].color : ambient_in(wrong, i - lights);
        *color =
            (sconce_color){(float)transferred(curve, color->r), (float)transferred(curve, color->g),
                           (float)transferred(curve, color->b)};
    }
}

static void srgb(search *state) {
    for (int32_t gamma = 0; gamma <= BY_GAMMA; gamma += BY_GAMMA) {
        const char *curve = gamma ? "gamma 2.2" : "sRGB";
        for (int32_t i = 0; i < (int32_t)COUNT_OF(CONVERSIONS); i++)
            sconce_propose(state, variant_of(convert, gamma + i), "%s %s%s", CONVERSIONS[i].before,
                           curve, CONVERSIONS[i].after);
        sconce_propose(state, variant_of(decode_colors, gamma),
                       "the lights' colours and the ambient were decoded from %s", curve);
    }
}

static void change_space(draft *wrong, const mistake *made) {
    wrong->frame.linear_light = !wrong->frame.linear_light && !made->variant;
    if (made->variant)
        set_transfers(wrong, OUTPUT, DIFFUSE, made->variant);
}

static void wrong_light_space(search *state) {
    static const char LINEAR[] = "light is multiplied in linear space, with %s on either side";
    if (state->frame->linear_light) {
        sconce_propose(
            state, variant_of(change_space, 0),
            "light multiplies the sRGB values, but the scene has \"linear_light\": true");
        return;
    }
    sconce_propose(state, variant_of(change_space, 0), LINEAR, "sRGB");
    sconce_propose(state, variant_of(change_space, DIFFUSE), LINEAR, "sRGB");
    sconce_propose(state, variant_of(change_space, DIFFUSE | BY_GAMMA), LINEAR, "gamma 2.2");
}

static const struct extra_alpha {
    int32_t texel, tint;
} EXTRA_ALPHAS[] = {{-1, -1}, {1, 1}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}};

static void multiply_by_alpha(draft *wrong, const mistake *made) {
    wrong->quirks.extra_texel_alpha = EXTRA_ALPHAS[made->variant].texel;
    wrong->quirks.extra_tint_alpha = EXTRA_ALPHAS[made->variant].tint;
}

static const target_alpha TARGETS[] = {
    {true, .is_squared = true},
    {true, .is_squared = true, .over_background = true},
    {true, .starts_clear = true, .over_background = true},
    {true, .starts_clear = true, .is_squared = true, .over_background = true}};

static void blend_target(draft *wrong, const mistake *made) {
    wrong->quirks.target = TARGETS[made->variant];
}

/* Alpha can be to blame only where some quad is not opaque. */
static bool shows_alpha(const search *state) {
    const prepared_frame *prepared = prepared_of(state);
    for (const sampled_pixel *at = state->samples; at < state->samples + state->sample_count;
         at++) {
        const int32_t y = row_of_quads(state, at->y);
        const index_list quads = quads_near(state, at->x, y);
        for (size_t i = 0; i < quads.count; i++) {
            const prepared_quad *quad = &prepared->quads[quads.items[i]];
            const uint8_t *texel = texel_at(quad, at->x, y);
            if (texel && (texel[3] < 255 || quad->tint[3] < 255))
                return true;
        }
    }
    return false;
}

static void premultiplied_alpha(search *state) {
    if (state->frame->diffuse || shows_normals(state) || !shows_alpha(state))
        return;
    for (int32_t i = 0; i < (int32_t)COUNT_OF(EXTRA_ALPHAS); i++) {
        const struct extra_alpha extra = EXTRA_ALPHAS[i];
        sconce_propose(state, variant_of(multiply_by_alpha, i),
                       "colours are %s multiplied by %s alpha",
                       extra.texel + extra.tint > 0 ? "twice" : "never",
                       !extra.tint    ? "the texture's"
                       : !extra.texel ? "the tint's"
                                      : "their");
    }
    for (int32_t i = 0; i < (int32_t)COUNT_OF(TARGETS); i++)
        sconce_propose(
            state, variant_of(blend_target, i),
            "translucent art %s, and that target is then blended by its own alpha over %s",
            TARGETS[i].starts_clear ? "is drawn into a clear render target"
                                    : "lowers the alpha of the render target under it",
            TARGETS[i].over_background ? "the background" : "black");
}

const cause sconce_color_causes[] = {
    {"swap-rb", ANY_STAGE, swap_rb},
    {"srgb", ANY_STAGE, srgb},
    {"wrong-light-space", IN_FINAL, wrong_light_space},
    {"premultiplied-alpha", DRAWN, premultiplied_alpha},
    {0},
};
