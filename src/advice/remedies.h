/* Settings that a game could change. One is blamed only if the layer, drawn again with it changed,
 * has lower steps. */
#ifndef SCONCE_ADVICE_REMEDIES_H
#define SCONCE_ADVICE_REMEDIES_H

#include "advice/lit_layer.h"

enum { REMEDY_COUNT = 3 };

typedef struct remedy_list {
    sconce_band_cause causes[REMEDY_COUNT]; /* the one that helps most is first */
    band_measure after[REMEDY_COUNT];       /* each is with those before it */
    size_t count;
    band_measure before; /* of the model as it is */
} remedy_list;

/* Changes the setting that a cause names. `lights` are the frame's own. False if that is no change.
 */
bool sconce_apply_remedy(sconce_band_cause cause, sconce_frame *frame, sconce_light *lights);

bool sconce_try_remedies(const lit_layer *layer, remedy_list *found, sconce_error *error);

#endif
