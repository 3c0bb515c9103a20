/* A large map has far more walls than can matter to one frame. A wall can shade the view only if it
 * lies in the view, or in the corridor between the view and a light outside it. This finds those
 * corridors, so that a frame need hold no other walls. */
#ifndef SCONCE_SCENE_CORRIDORS_H
#define SCONCE_SCENE_CORRIDORS_H

#include "scene/window.h"

/* All the straight lines from a box that holds some lights to the box of the view that they light.
 */
typedef struct corridor {
    reach from, to;
} corridor;

/* Lights that lie in about the same direction share a corridor, so there are never many. */
enum { DIRECTIONS_A_SIDE = 16, MOST_CORRIDORS = 4 * DIRECTIONS_A_SIDE + 1 };

typedef struct corridor_list {
    corridor items[MOST_CORRIDORS];
    size_t count;
    reach bounds;
} corridor_list;

/* The view is always among them, even if no light casts shadows, because verify's diagnosis tries
 * giving shadows to lights that have none. */
void sconce_find_corridors(const sconce_frame *frame, corridor_list *found);

/* The x values that a corridor has at these y values. */
axis_range sconce_corridor_across(const corridor *way, axis_range y);

#endif
