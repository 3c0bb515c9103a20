/* A profile is a model of one kind of correct pipeline: a set of bounds on its errors, called its
 * terms. docs/reference/error-terms.md gives the source of each term. */
#ifndef SCONCE_VERIFY_RANGES_PROFILES_H
#define SCONCE_VERIFY_RANGES_PROFILES_H

#include "light/ranges.h"
#include "prepare/prepared.h"

#include <sconce/verify.h>

/* When the sum of the lights is rounded to the buffer's format. */
typedef enum rounding_rule { ROUND_EACH, ROUND_ONCE, ROUND_ANYWHERE } rounding_rule;

/* What the final picture is drawn into, and how that becomes the capture's bytes. */
typedef enum picture_target {
    TARGET_BYTES,
    TARGET_TEN_BITS,    /* rounded to bytes when it is read */
    TARGET_TEN_BITS_CUT /* read by dropping the two low bits */
} picture_target;

typedef struct error_terms {
    double snap;      /* pixels that a vertex may move along each axis */
    double transform; /* and more, relative to the coordinates that place it */
    /* The relative error of a light's and a pixel's screen positions, in a shader that subtracts
     * one from the other. */
    double screen_position;
    double texcoord; /* how far a lookup may miss, relative to the texture's size, up to... */
    double most_texcoord;
    shader_errors shader; /* the light's steps, and any shader's lookups */
    double pack;          /* relative loss of a shader's output on its way to the blender */
    double store;         /* codes past one half by which a store may round either way */
    double low_bit_store; /* the same, in a buffer of under 8 bits */
    double blend;         /* codes lost to one rounding inside the blender */
    double product;       /* codes by which its product of two codes may be off before that */
    double sampler;       /* absolute error of a value that the composite reads */
    double picture; /* codes that a picture's share moves if its colour and alpha round apart */
    double normal;  /* codes by which a given normal may be off */
    double srgb;    /* codes by which a value may be off when it is decoded from sRGB */
    bool cracks;    /* whether a clipped quad may crack; see coverage.h */
    bool forward;   /* whether the picture itself stores the lights, for want of a light buffer */
    bool unrounded_diffuse; /* whether it lights the colour that the diffuse buffer has rounded */
    bool blends_bytes; /* whether the composite rounds the light to 8 bits before it multiplies */
    bool rounds_down;  /* whether every product of two bytes is rounded down */
    bool debands;      /* whether half a code of noise is added before the picture is stored */
    rounding_rule rounding;
    picture_target target;
} error_terms;

/* No profile has a greater `screen_position`. */
#define LARGEST_POSITION_ERROR 0x1p-10

/* The mistakes that are small enough to fit a profile's ranges, and so are searched for in a
 * capture that needs that profile. */
typedef enum hidden_mistakes { HIDES_NOTHING, HIDES_A_SHIFT, HIDES_ANYTHING } hidden_mistakes;

/* Profiles are tried in two turns. Each turn ends by trying its profiles again with debanding
 * noise, so that a narrow profile with noise comes before a wide one that holds noise anyway. */
typedef enum profile_turn { FIRST_TURN, SECOND_TURN, TURN_COUNT } profile_turn;

typedef struct profile_row {
    const char *name;
    sconce_profile profile;
    /* It is accepted when this profile is demanded, and so in the default set if that is NONE. */
    sconce_profile family;
    /* Its ranges hold those of this earlier profile. */
    sconce_profile contains;
    profile_turn turn;
    hidden_mistakes hides;
    /* Failures are measured against the nearest profile that has `measures`. A mistake is named if
     * the capture fits it under any profile that has `explains`. */
    bool measures, explains;
    /* It is so wide that it explains only by mistakes that also halve the capture's error. */
    bool needs_evidence;
    /* Whether its pipeline can draw the frame at all. NULL if it always can. */
    bool (*applies)(const prepared_frame *prepared, sconce_stage stage);
    error_terms terms;
} profile_row;

enum { PROFILE_COUNT = 16 };

/* In the order in which they are tried. */
extern const profile_row sconce_profile_rows[PROFILE_COUNT];

#define FOR_PROFILES(row)                                                                          \
    for (const profile_row *(row) = sconce_profile_rows;                                           \
         (row) < sconce_profile_rows + PROFILE_COUNT; (row)++)

/* NULL for a value that is no profile. */
const profile_row *sconce_row_of(sconce_profile profile);

static inline const error_terms *sconce_terms_of(sconce_profile profile) {
    return &sconce_row_of(profile)->terms;
}

/* Whether a capture of this stage may pass by that profile. `demanded` may be NONE. */
bool sconce_is_accepted(const profile_row *row, sconce_profile demanded,
                        const prepared_frame *prepared, sconce_stage stage);

typedef struct profile_list {
    sconce_profile items[PROFILE_COUNT];
    size_t count;
} profile_list;

/* Adds a profile, in place of any listed one that it contains. */
void sconce_keep_widest(profile_list *list, sconce_profile profile);

/* Whether every range of `wider` holds that of `narrower`, which may be NONE. */
bool sconce_profile_contains(sconce_profile wider, sconce_profile narrower);

static inline hidden_mistakes hidden_by(sconce_profile profile) {
    return profile ? sconce_row_of(profile)->hides : HIDES_NOTHING;
}

static inline bool is_forward_profile(sconce_profile profile) {
    return profile && sconce_terms_of(profile)->forward;
}

/* Which of a profile's errors are kept when it is narrowed. */
typedef enum kept_errors { KEEP_ALL_ERRORS, KEEP_STORE_ERRORS, KEEP_TIGHT_ERRORS } kept_errors;

/* The profile's terms, with the errors that are not kept set to those of `tight`. */
error_terms sconce_narrowed_terms(sconce_profile profile, kept_errors kept);

/* The relative error of the composite, which reads two values and takes two products. */
static inline double composite_error(const error_terms *terms) {
    return 4 * terms->shader.sampled;
}

/* No error at all: ranges shrink to the one picture that a pipeline aims at. */
static inline error_terms exact_terms(rounding_rule rounding) {
    return (error_terms){.rounding = rounding};
}

static inline bool is_exact(const error_terms *terms) {
    return terms->snap == 0;
}

/* Noise is added by a shader, to a final picture of 8 bits. A store that may take either neighbour
 * already holds it. */
static inline bool may_deband(const error_terms *terms, sconce_stage stage) {
    return stage == SCONCE_STAGE_FINAL && !terms->rounds_down && terms->target == TARGET_BYTES &&
           terms->store < 0.5;
}

/* Whether the ranges hold the picture that our own renderer draws. */
static inline bool holds_reference(const error_terms *terms) {
    return terms->rounding != ROUND_ONCE && !terms->blends_bytes && !terms->rounds_down &&
           terms->target != TARGET_TEN_BITS_CUT;
}

#endif
