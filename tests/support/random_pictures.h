/* Makes a seeded frame's picture one such as games have, which the kernels treat in their own ways.
 */
#ifndef SCONCE_TESTS_RANDOM_PICTURES_H
#define SCONCE_TESTS_RANDOM_PICTURES_H

#include "support/random_frame.h"

/* It may become one colour or grey, and get flat or clear parts. More lights may come to have it,
 * and some are turned. */
void simplify_picture(uint64_t seed, random_frame *made);

#endif
