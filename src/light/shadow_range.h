/* How much of a source a GPU may find hidden: shadow.h over intervals. All is in the world. */
#ifndef SCONCE_LIGHT_SHADOW_RANGE_H
#define SCONCE_LIGHT_SHADOW_RANGE_H

#include "light/interval.h"
#include "light/shadow.h"

/* For any point within `margin` of the target, and a source that is placed to within `drift`: 0 if
 * none of the source is hidden, 1 if all of it is, and otherwise from 0 to 1. The margin and the
 * drift are both above 0. A blur widens the margin by itself. */
interval sconce_hidden_around(const edge_tree *edges, shadow_source source, point target,
                              double margin, double drift);

/* Whether any edge passes within `reach` of the point. */
bool sconce_is_near_edge(const edge_tree *edges, point at, double reach);

#endif
