/* How much a verdict has judged, and whether that is enough for a pass. */
#ifndef SCONCE_VERIFY_WEIGH_H
#define SCONCE_VERIFY_WEIGH_H

#include "verify/verification.h"

/* Takes a pass away. `fix` is a constant. */
void sconce_be_inconclusive(sconce_verdict *verdict, const char *why, const char *fix);

/* The last step of every verdict. `run->measured` is the pipeline that its figures are against. */
bool sconce_weigh_verdict(verification *run);

#endif
