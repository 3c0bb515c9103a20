/* The commonest shadow map holds one depth for each of some equal angles round a lamp. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_POLAR_MAP_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_POLAR_MAP_H

#include "verify/diagnosis/search.h"

typedef struct polar_map {
    int32_t angles;
    double phase; /* where in its angle each depth is taken, from 0 to 1 */
    double bias;  /* in pixels */
} polar_map;

/* Looks for a map that errs where the capture does, and hardly anywhere else. The sketch must be
 * the base's. */
bool sconce_find_polar_map(search *state, polar_map *found);

#endif
