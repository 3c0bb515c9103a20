/* Estimating mistakes' parameters from the samples. An estimate proves nothing: it only decides
 * what is put to the proof. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_FIT_H
#define SCONCE_VERIFY_DIAGNOSIS_FIT_H

#include "verify/diagnosis/search.h"

/* These four look widely for where a mistake's fit should start, with the base before it. */

/* Its first value, from `least` to `most`, both above 0. */
void sconce_scan_factor(search *state, mistake *made, double least, double most);

/* Its first two, as an offset, on rings of up to `reach` pixels: for what changes slowly. Returns
 * the loss. */
double sconce_scan_rings(search *state, mistake *made, double reach);

/* The same, at each whole pixel: for a texture or an edge. */
void sconce_scan_pixels(search *state, mistake *made, int32_t reach, size_t count);

/* From where it stands, as sconce_descend does: for what has edges and no slopes. */
void sconce_feel_for(search *state, mistake *made, size_t count, double coarseness);

/* Puts each suspect into the set, which the mistake points to, or takes it out, as fits best.
 * Returns how many of them are in it. */
size_t sconce_choose_members(search *state, const mistake *made, bool *set, index_list suspects);

/* The rest move all the values that are not FIXED, on the first `count` samples, and return the
 * loss. */

/* Follows the slopes. */
double sconce_refine(search *state, hypothesis *supposed, size_t count);

/* Feels its way in ever smaller steps, which needs no slopes. A `coarseness` of 1 starts at about
 * a quarter of a pixel. */
double sconce_descend(search *state, hypothesis *supposed, size_t count, double coarseness);

/* Takes the roundest numbers that fit about as well: people's mistakes are round numbers. */
double sconce_neaten(search *state, hypothesis *supposed, size_t count);

/* The share of the capture's variance that is left once brightness, contrast and ambient are
 * fitted too: how far things are from the right places. */
double sconce_misplacement(search *state, const hypothesis *supposed);

#endif
