#include "verify/ranges/profiles.h"

#include "core/layers.h"
#include "core/light_fields.h"
#include "light/factors/table.h"

#define ANY_DRIVER                                                                                 \
    .shader.angle = 0x1p-11, .shader.filter = 1, .shader.mask = 1 / 255.0, .product = 0x1p-7
/* Samplers are lowp by default, so even a highp shader may work on their values in binary16. */
#define REAL_SAMPLERS                                                                              \
    ANY_DRIVER, .transform = 0x1p-21, .shader.texel = 0x1p-8, .most_texcoord = 0.25,               \
                .low_bit_store = 0.5, .blend = 0.5, .shader.sampled = 0x1p-10, .picture = 1
#define REALISTIC REAL_SAMPLERS, .normal = 0.5
#define NEAREST_STORE .store = 0x1p-11 /* highp's own error, at 1023 codes */
#define LOOSE_STORE .pack = 0x1p-10, .store = 0.1, .srgb = 0.5
#define EIGHT_BITS .snap = 0x1p-9 /* half a step of the sub-pixel grid */
#define FOUR_BITS .snap = 0x1p-5

/* Vulkan's limits on the built-in functions, in single and in half precision. */
#define SINGLE_FUNCTIONS                                                                           \
    .shader.logarithm = 0x1p-21, .shader.sine = 0x1p-11, .shader.arctangent = 4096 * 0x1p-23
#define HALF_FUNCTIONS                                                                             \
    .shader.sine = 0x1p-7, .shader.arctangent = 5 * 0x1p-10, .shader.exponent = 8 * 0x1p-10

#define HIGHP .shader.unit = 0x1p-21, .shader.exponent = 3 * 0x1p-21, SINGLE_FUNCTIONS
/* Values are held in binary16, and functions are worked out in binary32 and then rounded. */
#define MEDIUMP                                                                                    \
    .shader.unit = 0x1p-10, .shader.exponent = 3 * 0x1p-10, SINGLE_FUNCTIONS, .texcoord = 0x1p-11
#define ALL_IN_HALF                                                                                \
    .shader.unit = 0x1p-10, HALF_FUNCTIONS, .shader.logarithm = 0x1p-21,                           \
    .shader.logarithm_near_one = 0x1p-7, .texcoord = 0x1p-11

#define IN_BATCHES .cracks = true, .rounding = ROUND_ANYWHERE
#define FORWARD FOUR_BITS, LOOSE_STORE, .forward = true, .rounding = ROUND_ANYWHERE

/* An exporter saves in bytes what its engine may hold more finely. */
#define GIVEN_PICTURES .unrounded_diffuse = true, .shader.stored_texel = 0.5

/* A blender can multiply by the light only if the buffer needs no scale, and rounding the light to
 * 8 bits changes it only if it had more. */
static bool multiplies_deep_light_by_blending(const prepared_frame *prepared, sconce_stage stage) {
    const light_coding *coding = &prepared->coding;
    return stage == SCONCE_STAGE_FINAL && coding->scale == 1 && !prepared->frame->linear_light &&
           (!has_codes(coding) || coding->largest[0] > 255);
}

/* A software renderer has bytes and no shaders, so each of its lights is a picture. It can stretch
 * and turn that, and cut shadows out of it. */
static bool needs_no_shader(const prepared_frame *prepared, sconce_stage stage) {
    const feature_set drawable = HAS_PICTURE | HAS_STRETCH | HAS_TURN | HAS_SHADOW;
    const sconce_frame *frame = prepared->frame;
    if (stage == SCONCE_STAGE_DIFFUSE)
        return !frame->diffuse;
    for (size_t i = 0; i < frame->light_count; i++)
        if (prepared->lights[i].radius > 0 && features_of(&prepared->lights[i]) & ~drawable)
            return false;
    return frame->light_buffer.format == SCONCE_FORMAT_RGB8 && !prepared->coding.dither &&
           !frame->linear_light;
}

static bool lights_textures(const prepared_frame *prepared, sconce_stage stage) {
    return stage == SCONCE_STAGE_FINAL &&
           (prepared->frame->diffuse || prepared->quad_count || is_layered(prepared->frame));
}

/* A light's picture is looked up by coordinates from its vertices, which need no subtraction, and a
 * sun has no position. */
static bool has_light_without_picture(const prepared_frame *prepared, sconce_stage stage) {
    (void)stage;
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        if (!prepared->frame->lights[i].image && !is_sun(&prepared->frame->lights[i]))
            return true;
    return false;
}

static bool shows_picture(const prepared_frame *prepared, sconce_stage stage) {
    (void)prepared;
    return stage == SCONCE_STAGE_FINAL;
}

const profile_row sconce_profile_rows[PROFILE_COUNT] = {
    {"tight", SCONCE_PROFILE_TIGHT,
     .terms = {REALISTIC, EIGHT_BITS, HIGHP, NEAREST_STORE, .texcoord = 0x1p-21}},
    {"coarse", SCONCE_PROFILE_COARSE, .contains = SCONCE_PROFILE_TIGHT,
     .terms = {REALISTIC, FOUR_BITS, HIGHP, NEAREST_STORE, .texcoord = 0x1p-16}},
    {"mediump", SCONCE_PROFILE_MEDIUMP, .contains = SCONCE_PROFILE_COARSE, .hides = HIDES_A_SHIFT,
     .terms = {REALISTIC, FOUR_BITS, MEDIUMP, NEAREST_STORE}},
    {"loose-store", SCONCE_PROFILE_LOOSE_STORE, .contains = SCONCE_PROFILE_MEDIUMP,
     .hides = HIDES_A_SHIFT, .measures = true, .explains = true,
     .terms = {REALISTIC, FOUR_BITS, MEDIUMP, LOOSE_STORE}},
    {"round-once", SCONCE_PROFILE_ROUND_ONCE, .hides = HIDES_A_SHIFT, .measures = true,
     .explains = true,
     .terms = {REALISTIC, FOUR_BITS, MEDIUMP, LOOSE_STORE, .cracks = true, .rounding = ROUND_ONCE}},
    {"byte-blend", SCONCE_PROFILE_BYTE_BLEND, .measures = true, .explains = true,
     .applies = multiplies_deep_light_by_blending,
     .terms = {REALISTIC, FOUR_BITS, HIGHP, LOOSE_STORE, .texcoord = 0x1p-16,
               .blends_bytes = true}},
    {"software", SCONCE_PROFILE_SOFTWARE, .measures = true, .explains = true,
     .applies = needs_no_shader,
     .terms = {REALISTIC, EIGHT_BITS, HIGHP, NEAREST_STORE, .texcoord = 0x1p-16,
               .rounds_down = true}},
    {"round-batches", SCONCE_PROFILE_ROUND_BATCHES, .turn = SECOND_TURN, .hides = HIDES_ANYTHING,
     .explains = true,
     .terms = {REALISTIC, EIGHT_BITS, HIGHP, LOOSE_STORE, IN_BATCHES, .texcoord = 0x1p-21}},
    {"tiler", SCONCE_PROFILE_TILER, .contains = SCONCE_PROFILE_ROUND_BATCHES, .turn = SECOND_TURN,
     .hides = HIDES_ANYTHING, .needs_evidence = true, .explains = true,
     .terms = {REALISTIC, FOUR_BITS, MEDIUMP, LOOSE_STORE, IN_BATCHES}},
    {"phone", SCONCE_PROFILE_PHONE, .contains = SCONCE_PROFILE_TILER, .turn = SECOND_TURN,
     .hides = HIDES_ANYTHING, .needs_evidence = true, .explains = true,
     .terms = {REALISTIC, FOUR_BITS, ALL_IN_HALF, LOOSE_STORE, IN_BATCHES}},

    {"spec", SCONCE_PROFILE_SPEC, .family = SCONCE_PROFILE_SPEC, .contains = SCONCE_PROFILE_PHONE,
     .turn = SECOND_TURN,
     .terms = {ANY_DRIVER, HALF_FUNCTIONS, .shader.logarithm = 0x1p-7 + 0x1p-21, IN_BATCHES,
               .srgb = 0.5, .snap = 0x1p-4, .transform = 0x1p-21, .shader.texel = 0x1p-4,
               .texcoord = 0x1p-10, .most_texcoord = SCONCE_MAX_SIDE, .shader.unit = 0x1p-10,
               .pack = 0x1p-10, .store = 0.5, .blend = 1, .sampler = 0x1p-8,
               .shader.sampled = 0x1p-10, .picture = 1, .normal = 0.5}},

    {"forward", SCONCE_PROFILE_FORWARD, .family = SCONCE_PROFILE_FORWARD, .measures = true,
     .explains = true, .terms = {REALISTIC, MEDIUMP, FORWARD}},
    {"forward-filtered", SCONCE_PROFILE_FORWARD_FILTERED, .family = SCONCE_PROFILE_FORWARD,
     .contains = SCONCE_PROFILE_FORWARD, .hides = HIDES_ANYTHING, .measures = true,
     .explains = true, .applies = lights_textures,
     .terms = {REALISTIC, MEDIUMP, FORWARD, GIVEN_PICTURES}},
    {"forward-10-bit", SCONCE_PROFILE_FORWARD_10_BIT, .family = SCONCE_PROFILE_FORWARD,
     .explains = true, .applies = shows_picture,
     .terms = {REAL_SAMPLERS, MEDIUMP, FORWARD, .normal = 0.65, GIVEN_PICTURES,
               .target = TARGET_TEN_BITS}},
    {"forward-10-bit-cut", SCONCE_PROFILE_FORWARD_10_BIT_CUT, .family = SCONCE_PROFILE_FORWARD,
     .hides = HIDES_ANYTHING, .measures = true, .explains = true, .applies = shows_picture,
     .terms = {REAL_SAMPLERS, MEDIUMP, FORWARD, .normal = 0.9, GIVEN_PICTURES,
               .target = TARGET_TEN_BITS_CUT}},
    /* A position is rounded to binary16, and again when it is divided by the screen's size. */
    {"forward-phone", SCONCE_PROFILE_FORWARD_PHONE, .family = SCONCE_PROFILE_FORWARD,
     .contains = SCONCE_PROFILE_FORWARD_FILTERED, .turn = SECOND_TURN, .hides = HIDES_ANYTHING,
     .needs_evidence = true, .explains = true, .applies = has_light_without_picture,
     .terms = {REALISTIC, ALL_IN_HALF, FORWARD, GIVEN_PICTURES,
               .screen_position = LARGEST_POSITION_ERROR}},
};

const profile_row *sconce_row_of(sconce_profile profile) {
    FOR_PROFILES(row) {
        if (row->profile == profile)
            return row;
    }
    return NULL;
}

bool sconce_is_accepted(const profile_row *row, sconce_profile demanded,
                        const prepared_frame *prepared, sconce_stage stage) {
    return row->profile == demanded ||
           (row->family == demanded && (!row->applies || row->applies(prepared, stage)));
}

bool sconce_profile_contains(sconce_profile wider, sconce_profile narrower) {
    while (wider && wider != narrower)
        wider = sconce_row_of(wider)->contains;
    return wider != SCONCE_PROFILE_NONE;
}

void sconce_keep_widest(profile_list *list, sconce_profile profile) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!sconce_profile_contains(profile, list->items[i]))
            list->items[kept++] = list->items[i];
    list->items[kept] = profile;
    list->count = kept + 1;
}

error_terms sconce_narrowed_terms(sconce_profile profile, kept_errors kept) {
    const error_terms *tight = sconce_terms_of(SCONCE_PROFILE_TIGHT);
    error_terms terms = *sconce_terms_of(profile);
    if (kept != KEEP_ALL_ERRORS)
        terms.shader = tight->shader;
    if (kept == KEEP_TIGHT_ERRORS) {
        terms.pack = tight->pack;
        terms.store = tight->store;
    }
    return terms;
}

sconce_profile sconce_profile_at(size_t index) {
    return index < PROFILE_COUNT ? sconce_profile_rows[index].profile : SCONCE_PROFILE_NONE;
}

const char *sconce_profile_name(sconce_profile profile) {
    const profile_row *row = sconce_row_of(profile);
    return row ? row->name : NULL;
}
