/* Estimating mistakes' parameters from the samples. An estimate proves nothing: it only decides
 * what is put to the proof. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_FIT_H
#define SCONCE_VERIFY_DIAGNOSIS_FIT_H

#include "verify/diagnosis/search.h"

/* The next four search coarsely for the values from which a mistake's fit should start. Each
 * supposes the search's base too. */

/* Tries factors from `least` to `most`, both above 0, as the first value. */
void sconce_scan_factor(search *state, mistake *made, double least, double most);

/* Tries offsets on rings of up to `reach` pixels as the first two values, which suits things
 * that change slowly. Returns the loss. */
double sconce_scan_rings(search *state, mistake *made, double reach);

/* Tries every whole offset within `reach` pixels, which suits a texture or an edge. */
void sconce_scan_pixels(search *state, mistake *made, int32_t reach, size_t count);

/* Moves the values from where they stand, as sconce_descend does, which suits things with edges
 * and no slopes. */
void sconce_descend_from(search *state, mistake *made, size_t count, double coarseness);

/* Puts each suspect into the set, which the mistake points to, or takes it out, as fits best.
 * Returns how many of them are in it. */
size_t sconce_choose_members(search *state, const mistake *made, bool *set, index_list suspects);

/* The rest move all the values that are not FIXED, on the first `count` samples, and return the
 * loss. */

/* Fits by least squares, which needs the picture to change smoothly with the values. */
double sconce_refine(search *state, hypothesis *supposed, size_t count);

/* Tries moves in each direction, in ever smaller steps, which needs no slopes. With a
 * `coarseness` of 1 the first step is about a quarter of a pixel. */
double sconce_descend(search *state, hypothesis *supposed, size_t count, double coarseness);

/* Takes the roundest numbers that fit about as well: people's mistakes are round numbers. */
double sconce_prefer_round_numbers(search *state, hypothesis *supposed, size_t count);

/* The share of the capture's variance that is left once brightness, contrast and ambient are
 * fitted too: how far things are from the right places. */
double sconce_misplacement(search *state, const hypothesis *supposed);

#endif
