/* The quad that a GPU draws for a light: the square round its footprint. */
#ifndef SCONCE_ADVICE_LIGHT_QUAD_H
#define SCONCE_ADVICE_LIGHT_QUAD_H

#include "prepare/prepared.h"

#include <sconce/lights.h>

/* Fills in a light's corners, covered pixels and edges. `changes` has a number for each of the
 * frame's pixels and one more. It gains 1 where each row enters the quad, and loses 1 where it
 * leaves, so a running sum of it is the overdraw. */
void sconce_measure_quad(const prepared_frame *prepared, sconce_light_cost *cost, int32_t *changes);

/* The smallest part of a light's picture that holds all the texels which have an effect. */
sconce_rect sconce_used_part(const light_shape *shape, bool mixes);

#endif
