/* Bands that the light buffer has no part in. Those that were drawn as such, in the art, in a
 * light's picture or by a stack of flat shapes, are found as staircases in the picture that they
 * come from. Those of a shadow's filter are jumps in a penumbra that our own shadow lacks. */
#ifndef SCONCE_ADVICE_STAIRCASES_H
#define SCONCE_ADVICE_STAIRCASES_H

#include "advice/lit_layer.h"

/* Each adds its marks to `marks`. */
void sconce_measure_shadow_taps(const lit_layer *layer, uint8_t *marks, band_measure *found);
void sconce_measure_art(const lit_layer *layer, uint8_t *marks, band_measure *found);
bool sconce_measure_shapes(const lit_layer *layer, uint8_t *marks, band_measure *found,
                           sconce_error *error);
bool sconce_measure_coarse_pictures(const lit_layer *layer, uint8_t *marks, band_measure *found,
                                    sconce_error *error);

#endif
