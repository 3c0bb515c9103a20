/* The work limit, for ranges. A light's range costs far more than its value, but only pixels that
 * differ from the reference need one. */
#ifndef SCONCE_VERIFY_WORK_H
#define SCONCE_VERIFY_WORK_H

#include "verify/verification.h"

/* Refuses a capture, once it is open, if its ranges would take too long. */
bool sconce_check_range_work(const verification *run);

#endif
