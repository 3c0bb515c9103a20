/* Finds which quads are drawn wrongly into the normal buffer, and how. The search's samples are too
 * few for that, so each quad is tried at pixels of its own. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_QUAD_FAULTS_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_QUAD_FAULTS_H

#include "verify/diagnosis/causes/quads.h"

/* Where a fault shows: on a quad's texels that are not clear, or on those that are not opaque. */
typedef enum fault_ground { ON_PAINT, ON_CLEAR_TEXELS } fault_ground;

/* One quad, some of whose pixels are outside their ranges, and the best fault for it so far. */
typedef struct quad_trial quad_trial;

/* Keeps the fault if it fits the quad's pixels better than any before it. Returns whether the best
 * one now fits so well that no other need be tried. */
bool sconce_try_fault(quad_trial *trial, normal_fault fault);

/* Calls sconce_try_fault with the faults that quad number `index` may have. `found` holds those
 * that have been found for the quads, which are taken from the last to the first. */
typedef void fault_source(void *context, quad_trial *trial, size_t index,
                          const normal_fault *found);

/* A fault for each of the scene's quads, which lasts as long as the search. It gives NULL, and
 * quickly, unless a fault explains one of the first quads that it looks at. */
const normal_fault *sconce_find_faults(search *state, fault_ground ground, fault_source *source,
                                       void *context);

/* The same, choosing from a list. */
const normal_fault *sconce_choose_faults(search *state, fault_ground ground,
                                         const normal_fault *ways, size_t count);

typedef struct place_words {
    char text[80];
} place_words;

/* Such as "(23, 22), (61, 25) and (98, 23)": the middles of a few quads that show, on that ground,
 * in samples outside their ranges. It is empty if none does. */
place_words sconce_places_of_suspects(const search *state, fault_ground ground);

/* Proposes that some quads "have" what the words say. */
void sconce_propose_faults(search *state, const normal_fault *faults, const char *words);

#endif
