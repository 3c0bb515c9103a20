/* Finding out why a capture is wrong. The verdict needs only this header.
 *
 * Each cause, such as flip-y, proposes mistakes: edits of the frame, with values to be fitted. A
 * hypothesis is one mistake or two. It is tried on a few hundred sampled pixels by the sketch,
 * which estimates what the edited frame draws there. The mean distance from the capture to that
 * estimate, in codes, is its loss. The candidates with the least loss are then put to the proof:
 * a mistake is named only if the whole capture is within the ranges of the edited frame. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_DIAGNOSIS_H
#define SCONCE_VERIFY_DIAGNOSIS_DIAGNOSIS_H

#include "verify/diagnosis/request.h"

/* Fills the verdict's cause, and what goes with it, if one explains the whole capture. False only
 * on an error. */
bool sconce_diagnose(const diagnosis_request *request, sconce_verdict *verdict,
                     sconce_error *error);

#endif
