/* Estimating a mistake's size from the sampled pixels. An estimate proves nothing: it only decides
 * what is proposed. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_FIT_H
#define SCONCE_VERIFY_DIAGNOSIS_FIT_H

#include "verify/diagnosis/inquiry.h"

enum { MOST_ESTIMATES = 12 };

/* Distinct values near the best fit, the roundest first: people's mistakes are round numbers. */
typedef struct estimates {
    point values[MOST_ESTIMATES]; /* a number is in x */
    int32_t count;
} estimates;

typedef void number_setter(gpu_port *port, double value);
typedef void offset_setter(gpu_port *port, point offset);

/* Searches from `least` to `most`, both above 0. */
estimates sconce_fit_number(inquiry *state, number_setter *set, double least, double most);
estimates sconce_fit_offset(inquiry *state, offset_setter *set);

#endif
