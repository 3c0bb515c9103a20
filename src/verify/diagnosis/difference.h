/* What can be said of a capture that no known mistake explains. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_DIFFERENCE_H
#define SCONCE_VERIFY_DIAGNOSIS_DIFFERENCE_H

#include "verify/diagnosis/search.h"

/* From the samples, while the search's base has no mistake. */
sconce_difference sconce_find_difference(search *state);

/* Writes the verdict's `detail`, from its `difference` and its bounds. A blank capture has its
 * detail already, and gets a fix. */
void sconce_describe_difference(sconce_verdict *verdict);

#define BLANK_TONE "blank"
#define ANY_PLACE "anywhere"

#endif
