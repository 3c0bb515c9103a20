/* The part of a layer that the camera sees. */
#ifndef SCONCE_SCENE_WINDOW_H
#define SCONCE_SCENE_WINDOW_H

#include "core/geometry.h"

/* Pixels around the frame that count as seen, since diagnosis shifts frames slightly. */
enum { VIEW_MARGIN = 4 };

/* A rectangle at any angle, its corners in order around it. */
typedef struct window {
    point corners[4];
} window;

/* Empty if low > high. */
typedef struct interval {
    double low, high;
} interval;

/* The whole numbers from `first` to `last`. */
typedef struct steps {
    int32_t first, last;
} steps;

/* Relative to `origin` in the world. */
window sconce_window_of(const sconce_frame *frame, point origin);

/* The x values that the window has at these y values, and the other way round. */
interval sconce_window_across(const window *seen, interval y);
interval sconce_window_down(const window *seen, interval x);

/* Each i for which `reach`, moved by i * step, meets `target`. */
steps sconce_steps_meeting(interval reach, double step, interval target);

#endif
