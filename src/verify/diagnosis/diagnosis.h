/* Finding out why a capture is wrong. This is all that the verdict knows of it. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_DIAGNOSIS_H
#define SCONCE_VERIFY_DIAGNOSIS_DIAGNOSIS_H

#include "verify/diagnosis/request.h"

/* Fills the verdict's cause, and what goes with it, if one explains the whole capture. False only
 * on an error. */
bool sconce_diagnose(const diagnosis_request *request, sconce_verdict *verdict,
                     sconce_error *error);

#endif
