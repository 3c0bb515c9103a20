/* The part of a layer that the camera sees. */
#ifndef SCONCE_SCENE_WINDOW_H
#define SCONCE_SCENE_WINDOW_H

#include "core/geometry.h"

/* Pixels around the frame that count as seen, since diagnosis shifts frames slightly. */
enum { VIEW_MARGIN = 4 };

/* The camera's view in the world: a rectangle at any angle, with its corners in order around it. */
typedef struct window {
    point corners[4];
} window;

/* Empty if low > high. */
typedef struct axis_range {
    double low, high;
} axis_range;

/* An upright box, such as all that a tile or a light can reach. */
typedef struct reach {
    axis_range x, y;
} reach;

static const reach NOWHERE = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};

static inline bool reaches_anywhere(reach extent) {
    return extent.x.low <= extent.x.high && extent.y.low <= extent.y.high;
}

static inline reach reach_around(point centre, point half) {
    return (reach){{centre.x - half.x, centre.x + half.x}, {centre.y - half.y, centre.y + half.y}};
}

static inline reach reach_of_both(reach a, reach b) {
    return (reach){{lesser(a.x.low, b.x.low), greater(a.x.high, b.x.high)},
                   {lesser(a.y.low, b.y.low), greater(a.y.high, b.y.high)}};
}

/* The whole numbers from `first` to `last`. */
typedef struct steps {
    int32_t first, last;
} steps;

/* The frame's view, with its margin, measured from the point `origin` of the world. */
window sconce_window_of(const sconce_frame *frame, point origin);

/* The x values that the window has at these y values, and the other way round. */
axis_range sconce_window_across(const window *seen, axis_range y);
axis_range sconce_window_down(const window *seen, axis_range x);

/* Each i for which `extent`, moved by i * step, meets `target`. */
steps sconce_steps_meeting(axis_range extent, double step, axis_range target);

#endif
