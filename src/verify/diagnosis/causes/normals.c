/* Normal maps that are missing, upside down, not turned with their quads, or on the wrong ones. */
#include "core/memory.h"
#include "verify/diagnosis/causes/other_maps.h"

static bool uses_normals(const search *state) {
    bool has_highlights = false; /* which need no height */
    for (size_t i = 0; i < state->frame->layer_count; i++)
        has_highlights |= state->frame->layers[i].specular;
    return shows_normals(state) ||
           (stage_of(state) != SCONCE_STAGE_DIFFUSE && prepared_of(state)->has_normals &&
            (has_highlights || any_light(state, has_height)));
}

static bool uses_maps(const search *state) {
    return uses_normals(state) && !state->frame->normals;
}

/* A loss, in codes, that leaves no room for one sample to be plainly wrong. */
static const double NO_LOSS = 0.01;

static void fault_every_quad(draft *wrong, const mistake *made) {
    wrong->quirks.normals.of_all |= (uint32_t)made->variant;
}

/* --- Turns and mirrors --- */

enum {
    TURNS = SKIPS_OWN_TURN | SKIPS_CAMERA_TURN,
    MIRRORS_X = SKIPS_SCALE_X | SKIPS_FLIP_X,
    MIRRORS_Y = SKIPS_SCALE_Y | SKIPS_FLIP_Y,
    SCALES = SKIPS_SCALE_X | SKIPS_SCALE_Y,
    FLIPS = SKIPS_FLIP_X | SKIPS_FLIP_Y | SKIPS_FLIP_DIAGONAL
};

/* Those that move the texels of some quad that is in view and has a map. */
static uint32_t steps_in_view(const search *state) {
    const prepared_frame *prepared = prepared_of(state);
    const bool camera_turns = fmodf(state->frame->camera.rotation, 360) != 0;
    uint32_t steps = 0;
    for (size_t i = 0; i < prepared->quad_count; i++) {
        const sconce_quad *quad = &state->frame->quads[i];
        if (quad->normals && !box_is_empty(prepared->quad_boxes[i]))
            steps |= (fmodf(quad->rotation, 360) != 0 ? SKIPS_OWN_TURN : 0U) |
                     (camera_turns ? SKIPS_CAMERA_TURN : 0U) |
                     (quad->scale.x < 0 ? SKIPS_SCALE_X : 0U) |
                     (quad->scale.y < 0 ? SKIPS_SCALE_Y : 0U) | quad->flips * SKIPS_FLIP_X;
    }
    return steps;
}

enum { MOST_WAYS = 40 };

typedef struct way_list {
    normal_fault items[MOST_WAYS];
    size_t count;
} way_list;

static void add_way(way_list *ways, uint32_t flags) {
    for (size_t i = 0; i < ways->count; i++)
        if (ways->items[i].flags == flags)
            return;
    if (flags)
        ways->items[ways->count++].flags = flags;
}

/* Each way to leave some of these steps out, starting with all of them. */
static way_list ways_to_skip(uint32_t steps) {
    static const uint32_t KINDS[] = {SKIPS_OWN_TURN, SKIPS_CAMERA_TURN, MIRRORS_X, MIRRORS_Y,
                                     SKIPS_FLIP_DIAGONAL};
    way_list ways = {0};
    for (uint32_t chosen = (1U << COUNT_OF(KINDS)) - 1; chosen; chosen--) {
        uint32_t flags = 0;
        for (size_t i = 0; i < COUNT_OF(KINDS); i++)
            flags |= chosen >> i & 1 ? KINDS[i] : 0;
        add_way(&ways, flags & steps);
    }
    /* Sprites and tiles are often drawn by different code. */
    add_way(&ways, steps & FLIPS);
    add_way(&ways, steps & FLIPS ? (steps & FLIPS) | READS_UNFLIPPED : 0);
    add_way(&ways, steps & FLIPS ? steps | READS_UNFLIPPED : 0);
    add_way(&ways, steps & SCALES);
    add_way(&ways, steps & (SCALES | SKIPS_OWN_TURN));
    add_way(&ways, steps & TURNS ? TURNS_BACKWARDS : 0);
    return ways;
}

static const char *words_for_turns(uint32_t flags) {
    if (flags & TURNS_BACKWARDS)
        return "turned the wrong way";
    if ((flags & TURNS) == TURNS)
        return "not turned with the sprite or the camera";
    return flags & SKIPS_OWN_TURN        ? "not turned with the sprite"
           : flags & SKIPS_CAMERA_TURN   ? "not turned with the camera"
           : flags & SKIPS_FLIP_DIAGONAL ? "not turned with the tile"
                                         : "";
}

static const char *words_for_mirrors(uint32_t flags) {
    if (flags & MIRRORS_X && flags & MIRRORS_Y)
        return "not mirrored in x or y";
    return flags & MIRRORS_X ? "not mirrored in x" : flags & MIRRORS_Y ? "not mirrored in y" : "";
}

static void unturned_normals(search *state) {
    const way_list ways = ways_to_skip(uses_maps(state) ? steps_in_view(state) : 0);
    uint32_t best = 0;
    double least = state->base_loss;
    for (size_t i = 0; i < ways.count; i++) {
        const mistake made = variant_of(fault_every_quad, (int32_t)ways.items[i].flags);
        const hypothesis supposed = sconce_base_with(state, &made);
        const double loss = sconce_loss_below(state, &supposed, ALL_SAMPLES, least);
        if (loss < least) {
            least = loss;
            best = ways.items[i].flags;
        }
    }
    const char *turns = words_for_turns(best), *mirrors = words_for_mirrors(best);
    const place_words places = sconce_places_of_suspects(state, ON_PAINT);
    if (best && *places.text)
        sconce_propose(state, variant_of(fault_every_quad, (int32_t)best),
                       "%sthe normals are %s%s%s, as at %s",
                       best & READS_UNFLIPPED ? "the maps are read with no flips, so " : "", turns,
                       *turns && *mirrors ? ", and " : "", mirrors, places.text);
    if (least < NO_LOSS && best)
        return;
    const normal_fault *faults = sconce_choose_faults(state, ON_PAINT, ways.items, ways.count);
    if (faults)
        sconce_propose_faults(state, faults,
                              "normals that are not turned or mirrored with the art");
}

/* --- Green, and no normals at all --- */

enum { IN_MAPS, IN_BUFFER };

static void flip_green(draft *wrong, const mistake *made) {
    normal_quirks *quirks = &wrong->quirks.normals;
    *(made->variant == IN_MAPS ? &quirks->flips_maps : &quirks->flips_buffer) = true;
}

/* The two differ only on quads that are turned. */
static void flipped_normals(search *state) {
    static const char WORDS[] =
        "green runs down in the normal %s, so bumps are lit from the wrong side";
    if (uses_maps(state))
        sconce_propose(state, variant_of(flip_green, IN_MAPS), WORDS, "maps");
    if (uses_normals(state) &&
        (!uses_maps(state) || steps_in_view(state) & (TURNS | SKIPS_FLIP_DIAGONAL)))
        sconce_propose(state, variant_of(flip_green, IN_BUFFER), WORDS, "buffer");
}

/* The scene's quads, without their normal buffer. */
typedef struct flat_quads {
    prepared_frame prepared;
    coverage quads;
} flat_quads;

static void flatten(draft *wrong, const mistake *made) {
    wrong->quads = &((const flat_quads *)made->data)->quads;
}

static void missing_normals(search *state) {
    if (shows_normals(state)) {
        sconce_propose(state, variant_of(fault_every_quad, DRAWS_FLAT), "every normal is flat");
        return;
    }
    flat_quads *flat = uses_normals(state) ? sconce_keep(state, 1, sizeof *flat, NULL) : NULL;
    if (!flat)
        return;
    *flat = (flat_quads){*state->request.correct->quads->prepared, *state->request.correct->quads};
    flat->prepared.has_normals = false;
    flat->quads.prepared = &flat->prepared;
    sconce_propose(state, (mistake){flatten, .data = flat},
                   "every surface is lit as if it were flat");
}

/* --- Normals in the wrong place --- */

static void propose_clear_texels(search *state) {
    static const normal_fault WAYS[] = {{.flags = SKIPS_TEXEL_ALPHA},
                                        {.flags = SKIPS_TEXEL_ALPHA | SKIPS_OPACITY}};
    const place_words places = sconce_places_of_suspects(state, ON_CLEAR_TEXELS);
    for (size_t i = 0; *places.text && i < COUNT_OF(WAYS); i++)
        sconce_propose(state, variant_of(fault_every_quad, (int32_t)WAYS[i].flags),
                       "clear texels write their normals over what lies under them, as at %s",
                       places.text);
    const normal_fault *faults = sconce_choose_faults(state, ON_CLEAR_TEXELS, WAYS, COUNT_OF(WAYS));
    if (faults)
        sconce_propose_faults(state, faults,
                              "clear texels that write their normals over what lies under them");
}

static void wrong_normals(search *state) {
    if (!uses_maps(state))
        return;
    propose_clear_texels(state);
    sconce_propose_other_maps(state);
}

const cause sconce_normal_causes[] = {
    {"unturned-normals", ANY_STAGE, unturned_normals},
    {"flipped-normals", ANY_STAGE, flipped_normals},
    {"missing-normals", ANY_STAGE, missing_normals},
    {"wrong-normals", ANY_STAGE, wrong_normals},
    {0},
};
