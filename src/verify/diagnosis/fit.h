/* Estimating a mistake's size from the sampled pixels. An estimate proves nothing: it only decides
 * what is proposed. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_FIT_H
#define SCONCE_VERIFY_DIAGNOSIS_FIT_H

#include "verify/diagnosis/search.h"

enum { MOST_ESTIMATES = 12 };

/* Distinct values near the best fit, the roundest first: people's mistakes are round numbers. */
typedef struct estimates {
    point values[MOST_ESTIMATES]; /* a number is in x */
    int32_t count;
} estimates;

/* The mistake's `number`, from `least` to `most`, both above 0. */
estimates sconce_fit_number(search *state, mistake made, double least, double most);

/* Its `offset`. */
estimates sconce_fit_offset(search *state, mistake made);

#endif
