/* The sketch's shadows. It asks for millions, so it cannot afford the plain edge test. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_SKETCH_SHADOW_H
#define SCONCE_VERIFY_DIAGNOSIS_SKETCH_SHADOW_H

#include "light/shadow.h"

/* sconce_hidden_share, but for those of a soft source's points that lie on a tie. */
double sconce_sketch_hidden_share(const edge_tree *edges, shadow_source source, point target);

#endif
