/* Bands that were drawn as such: in the art, in a light's picture, or by a stack of flat shapes. Ideal light has them too,
 * so they are found as staircases in the picture that they come from. */
#ifndef SCONCE_ADVICE_STAIRCASES_H
#define SCONCE_ADVICE_STAIRCASES_H

#include "advice/lit_layer.h"

/* Each adds its marks to `marks`. */
void sconce_measure_art(const lit_layer *layer, uint8_t *marks, band_measure *found);
bool sconce_measure_shapes(const lit_layer *layer, uint8_t *marks, band_measure *found,
                           sconce_error *error);
bool sconce_measure_coarse_pictures(const lit_layer *layer, uint8_t *marks, band_measure *found, sconce_error *error);

#endif
