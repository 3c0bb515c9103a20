/* Values that may change with time. docs/reference/scene-format.md defines the arithmetic. */
#ifndef SCONCE_SCENE_TRACK_H
#define SCONCE_SCENE_TRACK_H

#include "core/bounds.h"

enum { DEFAULT_FLICKER_RATE = 8 };

/* A number, a pair, a colour or a rectangle. */
typedef struct tuple {
    float at[4];
} tuple;

typedef struct keyframe {
    float time;
    tuple value;
} keyframe;

typedef enum easing { EASE_LINEAR, EASE_STEP, EASE_SMOOTH } easing;

typedef struct motion {
    const keyframe *keys; /* in rising order of time */
    size_t key_count;
    easing ease;
    bool loop;
    float flicker, rate;
    uint32_t seed;
    const bounds *allowed; /* flicker stops at its ends */
} motion;

typedef struct track {
    tuple value;          /* unless the motion has keys */
    const motion *motion; /* NULL for a constant */
} track;

static inline track constant(float a, float b, float c, float d) {
    return (track){.value = {{a, b, c, d}}};
}

tuple sconce_track_at(const track *values, float time);

static inline float number_at(const track *values, float time) {
    return sconce_track_at(values, time).at[0];
}

/* The hash behind flicker. */
uint32_t sconce_mix_bits(uint32_t bits);

#endif
