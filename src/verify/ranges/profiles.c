#include "verify/ranges/profiles.h"

#include "core/memory.h"

#define ANY_DRIVER                                                                                 \
    .shader.trigonometry = 0x1p-11, .shader.filter = 1, .shader.mask = 1 / 255.0, .picture = 1,    \
    .product = 0x1p-7, .normal = 0.5
/* What every real driver gets. Samplers are lowp by default, so even a highp shader may work on
 * their values in binary16. */
#define REALISTIC                                                                                  \
    ANY_DRIVER, .transform = 0x1p-21, .shader.texel = 0x1p-8, .most_texcoord = 0.25,               \
                .low_bit_store = 0.5, .blend = 0.5, .shader.sampled = 0x1p-10
#define NEAREST_STORE .store = 0x1p-11 /* highp's own error, at 1023 codes */
#define LOOSE_STORE .pack = 0x1p-10, .store = 0.1, .srgb = 0.5
#define HIGHP .shader.unit = 0x1p-21, .shader.logarithm = 0x1p-21, .shader.exponent = 3 * 0x1p-21
#define MEDIUMP                                                                                    \
    .shader.unit = 0x1p-10, .shader.logarithm = 0x1p-21, .shader.exponent = 3 * 0x1p-10,           \
    .texcoord = 0x1p-11
#define EIGHT_BITS .snap = 0x1p-9 /* half a step of the sub-pixel grid */
#define FOUR_BITS .snap = 0x1p-5

static const struct profile {
    const char *name;
    error_terms terms;
} PROFILES[] = {
    [SCONCE_PROFILE_TIGHT] = {"tight",
                              {REALISTIC, EIGHT_BITS, HIGHP, NEAREST_STORE, .texcoord = 0x1p-21}},
    [SCONCE_PROFILE_COARSE] = {"coarse",
                               {REALISTIC, FOUR_BITS, HIGHP, NEAREST_STORE, .texcoord = 0x1p-16}},
    [SCONCE_PROFILE_MEDIUMP] = {"mediump", {REALISTIC, FOUR_BITS, MEDIUMP, NEAREST_STORE}},
    [SCONCE_PROFILE_LOOSE_STORE] = {"loose-store", {REALISTIC, FOUR_BITS, MEDIUMP, LOOSE_STORE}},
    [SCONCE_PROFILE_ROUND_ONCE] = {"round-once",
                                   {REALISTIC, FOUR_BITS, MEDIUMP, LOOSE_STORE, .cracks = true,
                                    .rounding = ROUND_ONCE}},
    [SCONCE_PROFILE_ROUND_BATCHES] = {"round-batches",
                                      {REALISTIC, EIGHT_BITS, HIGHP, LOOSE_STORE,
                                       .texcoord = 0x1p-21, .cracks = true,
                                       .rounding = ROUND_ANYWHERE}},
    [SCONCE_PROFILE_SPEC] = {"spec",
                             {ANY_DRIVER, .srgb = 0.5, .snap = 0x1p-4, .transform = 0x1p-21,
                              .shader.texel = 0x1p-4, .texcoord = 0x1p-10,
                              .most_texcoord = SCONCE_MAX_SIDE, .shader.unit = 0x1p-10,
                              .shader.logarithm = 0x1p-7, .shader.exponent = 6 * 0x1p-10,
                              .pack = 0x1p-10, .store = 0.5, .blend = 1, .sampler = 0x1p-8,
                              .shader.sampled = 0x1p-10, .cracks = true,
                              .rounding = ROUND_ANYWHERE}},
    [SCONCE_PROFILE_FORWARD] = {"forward",
                                {REALISTIC, FOUR_BITS, MEDIUMP, LOOSE_STORE, .forward = true,
                                 .rounding = ROUND_ANYWHERE}},
};

const error_terms *sconce_terms_of(sconce_profile profile) {
    return &PROFILES[profile].terms;
}

error_terms sconce_terms_with(sconce_profile profile, slack kept) {
    const error_terms *tight = &PROFILES[SCONCE_PROFILE_TIGHT].terms;
    error_terms terms = PROFILES[profile].terms;
    if (kept != SLACK_ALL)
        terms.shader = tight->shader;
    if (kept == SLACK_NONE) {
        terms.pack = tight->pack;
        terms.store = tight->store;
    }
    return terms;
}

const char *sconce_profile_name(sconce_profile profile) {
    return (size_t)profile < COUNT_OF(PROFILES) ? PROFILES[profile].name : NULL;
}
