/* Where in the world a wall could shade the view: in it, and on the way to it from lights outside.
 */
#ifndef SCONCE_SCENE_LIGHT_PATHS_H
#define SCONCE_SCENE_LIGHT_PATHS_H

#include "scene/window.h"

/* Every line from one box to the other. */
typedef struct light_path {
    reach from, to;
} light_path;

/* Lights that lie in about the same direction share a path, so there are never many. */
enum { DIRECTIONS_A_SIDE = 16, MOST_PATHS = 4 * DIRECTIONS_A_SIDE + 1 };

typedef struct light_paths {
    light_path paths[MOST_PATHS];
    size_t count;
    reach bounds;
} light_paths;

/* The view itself always counts, since diagnosis gives shadows to lights that have none. */
void sconce_find_light_paths(const sconce_frame *frame, light_paths *found);

/* The x values that a path has at these y values. */
axis_range sconce_path_across(const light_path *path, axis_range y);

#endif
