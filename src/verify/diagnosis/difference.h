/* What can be said of a capture that no known mistake explains. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_DIFFERENCE_H
#define SCONCE_VERIFY_DIAGNOSIS_DIFFERENCE_H

#include "verify/diagnosis/search.h"

/* Whether the capture is white nearly everywhere, and mostly should not be. Many mistakes give that
 * if they are large enough, so it is evidence of none. */
bool sconce_is_whited_out(const search *state, int64_t pixels_outside);

/* From the samples, while the search's base has no mistake. */
sconce_difference sconce_find_difference(search *state);

/* Writes the verdict's `detail`, from its `difference` and its bounds. */
void sconce_describe_difference(sconce_verdict *verdict);

#define WHITE_TONE "white"
#define ANY_PLACE "anywhere"

#endif
