/* What a verdict vouches for. Being inside every range is not yet a pass: each light must be there,
 * and enough of the lit pixels must have been judged. */
#ifndef SCONCE_VERIFY_VOUCH_WEIGH_H
#define SCONCE_VERIFY_VOUCH_WEIGH_H

#include "verify/verification.h"

/* The last step of every verdict. It may turn a pass into a failure. */
bool sconce_weigh_verdict(const verification *run);

#endif
