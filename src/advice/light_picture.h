#ifndef SCONCE_ADVICE_LIGHT_PICTURE_H
#define SCONCE_ADVICE_LIGHT_PICTURE_H

#include <sconce/banding.h>

/* Fills in what a finding says of its light's image, if it has a light with one. */
void sconce_describe_picture(const sconce_frame *frame, sconce_band_finding *finding);

/* Whether a light has an image with far fewer levels than its brightness and its size could hold. */
bool sconce_has_coarse_picture(const sconce_frame *frame, size_t light);

#endif
