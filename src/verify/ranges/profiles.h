/* The error terms that make up a profile. docs/verify.md gives the source of each. */
#ifndef SCONCE_VERIFY_RANGES_PROFILES_H
#define SCONCE_VERIFY_RANGES_PROFILES_H

#include "light/twin.h"

#include <sconce/verify.h>

/* When the sum of the lights is rounded to the buffer's format. */
typedef enum rounding_rule { ROUND_EACH, ROUND_ONCE, ROUND_ANYWHERE } rounding_rule;

typedef struct error_terms {
    double snap;      /* pixels that a vertex may move along each axis */
    double transform; /* and more, relative to the coordinates that place it */
    double texcoord;  /* how far a lookup may miss, relative to the texture's size, up to... */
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
    rounding_rule rounding;
} error_terms;

enum { PROFILE_COUNT = SCONCE_PROFILE_SPEC }; /* but for FORWARD */

const error_terms *sconce_terms_of(sconce_profile profile);

/* How much of a profile's slack is kept. */
typedef enum slack { SLACK_ALL, SLACK_OF_STORES, SLACK_NONE } slack;

/* Short of SLACK_ALL the light shader is highp, and with SLACK_NONE stores round to nearest. */
error_terms sconce_terms_with(sconce_profile profile, slack kept);

/* Relative: two reads and two products. */
static inline double composite_error(const error_terms *terms) {
    return 4 * terms->shader.sampled;
}

static inline bool is_binary16(sconce_profile profile) {
    return profile >= SCONCE_PROFILE_MEDIUMP && profile <= SCONCE_PROFILE_ROUND_ONCE;
}

/* No error at all: ranges shrink to the one picture that a pipeline aims at. */
static inline error_terms exact_terms(rounding_rule rounding) {
    return (error_terms){.rounding = rounding};
}

static inline bool is_exact(const error_terms *terms) {
    return terms->snap == 0;
}

#endif
