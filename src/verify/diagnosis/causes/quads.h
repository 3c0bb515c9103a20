/* From a pixel of the capture to the scene's quads that it shows. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_QUADS_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_QUADS_H

#include "verify/diagnosis/causes/causes.h"

#include <string.h>

/* Whether the capture is of the normals stage. */
static inline bool shows_normals(const search *state) {
    return state->request.correct->quirks.shows_normals;
}

/* The frame's row that a row of the capture shows, or the reverse. A pair's first mistake may have
 * turned the picture over. */
static inline int32_t row_of_quads(const search *state, int32_t y) {
    const mistake *first = state->base.parts;
    const bool is_flipped = state->base.count && strcmp(first->cause->name, "flip-y") == 0;
    return is_flipped ? state->capture->height - 1 - y : y;
}

/* Those that may cover a pixel of the frame, in drawing order. */
static inline index_list quads_near(const search *state, int32_t x, int32_t y) {
    return covering(state->request.correct->quads, (point){x, y});
}

#endif
