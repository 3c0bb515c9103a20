/* A falloff formula as GLSL. It is printed from the tree, so no user's text reaches a compiler. */
#ifndef SCONCE_GPU_FORMULA_GLSL_H
#define SCONCE_GPU_FORMULA_GLSL_H

#include "gpu/shaders.h"
#include "light/formula.h"

/* Defines this function, and those that it calls:
 *
 *   float falloff(float d, float p, float h, float angle, float n_dot_l) */
void sconce_glsl_add_formula(glsl_text *out, const formula *parsed);

#endif
