/* The table of factors. Render, probe, banding, verify and the GPU path all walk it, so a factor
 * that is listed here is in all of them. */
#ifndef SCONCE_LIGHT_FACTORS_TABLE_H
#define SCONCE_LIGHT_FACTORS_TABLE_H

#include "light/factors/cone.h"
#include "light/factors/falloff.h"
#include "light/factors/formula.h"
#include "light/factors/n_dot_l.h"
#include "light/factors/picture.h"
#include "light/factors/shadow.h"
#include "light/factors/specular.h"
#include "light/factors/sun.h"

/* ROW(CONE) lists CONE_FACTOR, and gives it the id FACTOR_CONE and the feature HAS_CONE. The
 * factors that have no colour are multiplied first and then the others, each in this order. The
 * order decides the product's last bit, so keep it. The shadow is last, because a shader adds its
 * colour there. */
#define EACH_FACTOR(ROW)                                                                           \
    ROW(FALLOFF)                                                                                   \
    ROW(FORMULA)                                                                                   \
    ROW(CONE)                                                                                      \
    ROW(N_DOT_L)                                                                                   \
    ROW(PICTURE)                                                                                   \
    ROW(SUN)                                                                                       \
    ROW(SPECULAR)                                                                                  \
    ROW(SHADOW)

#define FACTOR_ID(name) FACTOR_##name,
typedef enum factor_id { EACH_FACTOR(FACTOR_ID) FACTOR_COUNT } factor_id;

#define FACTOR_ADDRESS(name) &name##_FACTOR,
static const light_factor *const FACTORS[FACTOR_COUNT] = {EACH_FACTOR(FACTOR_ADDRESS)};

/* The bits of a feature_set. */
#define FACTOR_FEATURE(name) HAS_##name = 1 << FACTOR_##name,
enum {
    HAS_STRETCH = 1 << FACTOR_COUNT,
    HAS_TURN = 2 << FACTOR_COUNT, /* a light with a shape, whose own axes are not the screen's */
    HAS_OWN_BLEND = 4 << FACTOR_COUNT, /* one that differs from the light buffer's */
    HAS_WEIGHT = 8 << FACTOR_COUNT,    /* it mixes, reaches a light-only layer, or has the next */
    HAS_SHADOW_COLOR = 16 << FACTOR_COUNT,
    HAS_SHEAR = 32 << FACTOR_COUNT,    /* its own axes may not be square to each other */
    HAS_OWN_EDGE = 64 << FACTOR_COUNT, /* its picture's edge is not clamped */
    HAS_PREMULTIPLIED = 128 << FACTOR_COUNT,
    EACH_FACTOR(FACTOR_FEATURE)
};

/* The features of a light that needs no shape. */
enum { ROUND_LIGHT = HAS_FALLOFF };

/* Those that a light has in any frame. */
static inline feature_set features_of_given(const sconce_light *given, bool has_edges) {
    const point stretch = stretch_of(given);
    feature_set found = stretch.x != 1 || stretch.y != 1 || has_matrix(given) ? HAS_STRETCH : 0;
    found |= has_shadow_color(given) ? HAS_SHADOW_COLOR | HAS_WEIGHT : 0;
    found |= given->image && given->edge != SCONCE_EDGE_CLAMP ? HAS_OWN_EDGE : 0;
    found |= given->image && given->premultiplied ? HAS_PREMULTIPLIED : 0;
#define ADD_FEATURE(name) found |= name##_FACTOR.is_in(given, has_edges) ? HAS_##name : 0;
    EACH_FACTOR(ADD_FEATURE)
    return found;
}

static inline feature_set features_of(const prepared_light *light) {
    return light->shape ? light->shape->features : ROUND_LIGHT;
}

/* Its features on one layer. */
static inline feature_set features_on(const prepared_light *light, bool is_specular) {
    const feature_set own = features_of(light);
    return is_specular ? (own & ~(feature_set)HAS_N_DOT_L) | HAS_SPECULAR : own;
}

static inline bool has_factor(const prepared_light *light, factor_id id) {
    return features_of(light) >> id & 1;
}

static inline bool has_weight(const prepared_light *light) {
    return features_of(light) & HAS_WEIGHT;
}

static inline sconce_blend blend_of_light(const prepared_light *light, sconce_blend of_buffer) {
    return features_of(light) & HAS_OWN_BLEND ? light->shape->blend : of_buffer;
}

static inline factor_numbers find_numbers(factor_id id, const sconce_light *given,
                                          const prepared_light *light) {
    return FACTORS[id]->numbers ? FACTORS[id]->numbers(given, light) : (factor_numbers){{0}};
}

/* What find_numbers gave when the light was prepared. A round light keeps none. */
static inline const double *own_numbers(const prepared_light *light, factor_id id) {
    return light->shape ? light->shape->numbers[id].of : NULL;
}

#endif
