/* A mistake is an edit of what the GPU was asked to draw, with its parameters. Edits are made in
 * turn to one draft, so two mistakes are two edits. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_MISTAKE_H
#define SCONCE_VERIFY_DIAGNOSIS_MISTAKE_H

#include "core/light_fields.h"
#include "verify/ranges/pipeline.h"

enum { MOST_VALUES = 44, MOST_ADDED_LIGHTS = 4, WORDS_SIZE = sizeof((sconce_finding *)0)->detail };

typedef struct draft {
    /* What the light pass and the composite are given. This camera moves only the lights and the
     * occluders, since the diffuse and the normal buffer come from `quads`. */
    sconce_frame frame;
    const coverage *quads;
    sconce_light *lights; /* the frame's, to be edited, with room for a few more */
    size_t light_room;
    sconce_layer layers[SCONCE_MAX_LAYERS]; /* likewise */
    sconce_occluder *occluders;             /* see sconce_edit_occluders */
    point occluder_shift; /* of all of them, in the world; see sconce_move_occluders */
    point source_shift;   /* from each light to where it casts shadows from, in the world */
    double shadow_margin; /* pixels, past the user's */
    shadow_doubt doubt;
    int32_t largest[3];    /* the light buffer's codes, if no format has them; else 0 */
    bool mirrors_pictures; /* each light's own y runs the other way */
    color_coding colors;
    pipeline_quirks quirks;
    sconce_stage stage;
    bool impossible; /* the parameters are out of bounds */
} draft;

#define FOR_LIGHTS(light, wrong)                                                                   \
    for (sconce_light * (light) = (wrong)->lights;                                                 \
         (light) < (wrong)->lights + (wrong)->frame.light_count; (light)++)

/* How a parameter is fitted, rounded and reported. */
typedef enum value_kind {
    FIXED,
    PIXELS,
    DEGREES,
    AMOUNT, /* 0 or more */
    FACTOR, /* above 0 */
    SCALE   /* a factor on places, so it is fitted more finely */
} value_kind;

typedef struct search search;

enum {
    IN_DIFFUSE = 1 << SCONCE_STAGE_DIFFUSE,
    IN_LIGHT = 1 << SCONCE_STAGE_LIGHT,
    IN_FINAL = 1 << SCONCE_STAGE_FINAL,
    /* The mistake can hide in the ranges of a binary16 shader. */
    IN_BINARY16 = IN_FINAL << 1,
    /* No error in the lights' positions can be taken for it. */
    UNLIKE_A_SHIFT = IN_FINAL << 2,
    /* It loosens the ranges only if the errors show its pattern, which is evidence in itself. */
    SHOWS_A_PATTERN = IN_FINAL << 3,
    /* The lights lose their indices, so no other mistake can be made after it. */
    REORDERS_LIGHTS = IN_FINAL << 4,
    /* It only widens the ranges, so its loss says nothing, and it is never one of a pair. */
    HAS_NO_PICTURE = IN_FINAL << 8
};

typedef struct cause {
    const char *name;
    /* The IN_ flags of the captures that can show it, and the other flags above. */
    uint32_t traits;
    void (*propose)(search *state);
} cause;

typedef struct mistake mistake;
typedef void draft_edit(draft *wrong, const mistake *made);

/* Each edit reads the parameters that it needs. The search owns what they point to. */
struct mistake {
    draft_edit *edit;
    int32_t variant;
    double values[MOST_VALUES];
    value_kind kinds[MOST_VALUES];
    const bool *lights, *occluders; /* for each of the scene's, whether it is named; or NULL */
    const void *data;
    const cause *cause;
    char words[WORDS_SIZE]; /* with "{}" for each value that is not FIXED */
};

static inline bool has_values(const mistake *made) {
    for (int32_t i = 0; i < MOST_VALUES; i++)
        if (made->kinds[i] != FIXED)
            return true;
    return false;
}

static inline mistake variant_of(draft_edit *edit, int32_t variant) {
    return (mistake){edit, .variant = variant};
}

static inline mistake with_factor(draft_edit *edit, int32_t variant) {
    return (mistake){edit, variant, .values = {1}, .kinds = {FACTOR}};
}

static inline mistake with_offset(draft_edit *edit, int32_t variant) {
    return (mistake){edit, variant, .kinds = {PIXELS, PIXELS}};
}

/* How the sketch assumes that the driver rounds. A good choice makes the estimates closer, but
 * it plays no part in a proof. */
typedef enum assumed_rounding {
    ASSUME_ROUND_EACH,
    ASSUME_ROUND_ONCE,
    /* Each light, each product of a mix and each step of a filter is rounded to 8 bits. A smaller
     * format keeps the top ones of those. */
    ASSUME_BYTES,
    ASSUME_CUT_TEN_BITS, /* the picture is drawn in 10 bits, and the low two are dropped */
    ASSUME_NO_ROUNDING   /* nothing is rounded, not even the picture, so that it has slopes */
} assumed_rounding;

/* All that is supposed of the port: its mistakes, and how it sends colours and rounds. */
typedef struct hypothesis {
    mistake parts[SCONCE_MAX_CAUSES];
    size_t count;
    color_coding colors;
    assumed_rounding rounding;
} hypothesis;

/* Free it even if this fails. */
bool sconce_draft_create(draft *wrong, const pipeline *correct, sconce_error *error);
void sconce_draft_free(draft *wrong);

/* Starts again from the correct pipeline, and makes each mistake. False if that is impossible. */
bool sconce_redraft(draft *wrong, const pipeline *correct, const hypothesis *supposed);

/* The frame's occluders, to be edited. */
sconce_occluder *sconce_edit_occluders(draft *wrong);

/* Puts `occluder_shift` into the frame's occluders. A sketch has a quicker way. */
void sconce_move_occluders(draft *wrong);

/* Applies to the prepared frame those edits of the draft that a frame has no field for. */
void sconce_finish_preparing(const draft *wrong, prepared_frame *prepared);

static inline void add_light(draft *wrong, sconce_light light) {
    if (wrong->frame.light_count < wrong->light_room)
        wrong->lights[wrong->frame.light_count++] = light;
    else
        wrong->impossible = true;
}

static inline sconce_color *ambient_in(draft *wrong, size_t layer) {
    return layer ? &wrong->layers[layer - 1].ambient : &wrong->frame.ambient;
}

/* A movement on screen, in the draft's world. */
static inline point world_step(const draft *wrong, point pixels) {
    const view eye = view_of(&wrong->frame.camera);
    return turned(reversed(eye.to_screen), (point){pixels.x / eye.zoom, pixels.y / eye.zoom});
}

static inline sconce_vec2 narrowed(point p) {
    return (sconce_vec2){(float)p.x, (float)p.y};
}

static inline sconce_vec2 moved_by(sconce_vec2 from, point step) {
    return narrowed((point){from.x + step.x, from.y + step.y});
}

void sconce_describe_mistake(const mistake *made, sconce_finding *finding);

#endif
