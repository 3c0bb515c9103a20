/* What each light with a shape last gave at each point. A search looks at the same few hundred
 * points again and again, and most hypotheses leave most lights as they were, or change only their
 * colours. It saves time, and changes no estimate. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SKETCH_MEMO_H
#define SCONCE_VERIFY_DIAGNOSIS_SKETCH_MEMO_H

#include "light/factors/factor.h"
#include "prepare/prepared.h"
#include "verify/diagnosis/sketch_edges.h"

typedef struct sketch_memo {
    const prepared_frame *placed;
    const sketch_edges *edges;
    struct known_light *lights;
    struct memo_entry *entries;
    view eye;
    uint64_t round, eye_round; /* of hypotheses: the present one, and the last to move the eye */
} sketch_memo;

/* As light_shares finds them. The weight is 0 for a light that has none. */
typedef struct shaded_point {
    double product[3], weight;
} shaded_point;

/* Free it even if this fails. */
bool sconce_memo_create(sketch_memo *memo, const prepared_frame *placed, size_t most_lights,
                        const sketch_edges *edges, sconce_error *error);
void sconce_memo_free(sketch_memo *memo);

/* Call this once the lights have been placed again. */
void sconce_memo_notice_changes(sketch_memo *memo);

/* For a span of one point, whose normal has been looked up. The light is not off. */
shaded_point sconce_remembered_share(const sketch_memo *memo, size_t light, lit_span *span);

#endif
