#ifndef SCONCE_ADVICE_LIGHT_PICTURE_H
#define SCONCE_ADVICE_LIGHT_PICTURE_H

#include <sconce/banding.h>

/* The longer side, in pixels, of a texel of a light's image; 0 if it has none or is off. */
double sconce_texel_size(const sconce_frame *frame, const sconce_light *light);

/* Fills in what a finding says of its light's image, if it has a light with one. */
void sconce_describe_picture(const sconce_frame *frame, sconce_band_finding *finding);

/* Whether a light has an image with far fewer levels than its brightness and its size could hold.
 */
bool sconce_has_coarse_picture(const sconce_frame *frame, size_t light);

#endif
