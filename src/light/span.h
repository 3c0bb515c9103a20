/* What any light gives at a span of points. Whoever needs a light's share calls this, and never
 * computes one itself. There are two forms: light_shares gives the exact value, and
 * light_range.h all that a correct GPU may give. */
#ifndef SCONCE_LIGHT_SPAN_H
#define SCONCE_LIGHT_SPAN_H

#include "light/factors/table.h"
#include "light/ranges.h"
#include "light/scratch.h"
#include "light/weight.h"

_Static_assert(sizeof(formula_stack) <= FORMULA_STACK_SIZE, "the scratch holds a formula's stack");

/* Multiplies one factor into the span's product. The first one simply becomes it. */
REAL_INLINE void multiply_by_factor(const light_factor *factor, factor_id id,
                                    const prepared_light *light, bool is_first, lit_span *span) {
    span_row *const rows = is_first ? span->products : span->factor;
    const bool is_given = id == FACTOR_PICTURE && span->picture[0];
    if (!is_given)
        factor->value(light, own_numbers(light, id), span, rows);
    const real *values[3];
    for (int32_t c = 0; c < 3; c++)
        values[c] = is_given ? span->picture[c] : rows[factor->is_colored ? c : 0];
    if (factor->cover != NO_COVER && has_weight(light))
        cover_by(factor->cover == COVERS_BY_ALPHA ? span->alpha : values[0], span);
    for (int32_t c = 0; span->record && c < 3; c++)
        span->record[id][c] = values[c][0];
    /* Red goes last, since the other channels may still share its row. */
    for (int32_t c = 2; c >= 0; c--) {
        const real *const before = span->product[c];
        const bool is_as_red = c > 0 && values[c] == values[0] && before == span->product[0];
        span->product[c] = is_first ? values[c] : span->products[is_as_red ? 0 : c];
        if (!is_first && !is_as_red)
            FOR_SPAN(span) {
                span->products[c][i] = before[i] * values[c][i];
            }
    }
}

/* Finds span->product and, for a light with HAS_WEIGHT, span->weight. The light's share of channel
 * c at real i is light->color[c] times span->product[c][i], to the bit on every CPU. The light is
 * not off. */
static inline void light_shares(const prepared_light *light, lit_span *span) {
    const feature_set features =
        features_on(light, span->around && span->around->gloss.is_specular) &
        ~(feature_set)(span->is_in_open ? HAS_SHADOW : 0);
    span->space = footprint_of(light);
    span->has_distances = false;
    span->product[0] = span->product[1] = span->product[2] = span->products[0];
    for (int32_t i = 0; span->record && i < 3 * FACTOR_COUNT; i++)
        span->record[i / 3][i % 3] = real_of(1);
    if (has_weight(light))
        open_weight(span);
    int32_t done = 0;
#define MULTIPLY(name)                                                                             \
    if (features & HAS_##name && name##_FACTOR.is_colored == colored)                              \
        multiply_by_factor(&name##_FACTOR, FACTOR_##name, light, done++ == 0, span);
#pragma GCC unroll 2
    for (int32_t colored = 0; colored < 2; colored++) {
        EACH_FACTOR(MULTIPLY)
    }
    if (has_weight(light))
        close_weight(light->shape, features, span);
}

#endif
