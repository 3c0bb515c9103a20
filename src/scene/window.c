#include "scene/window.h"

#include <math.h>

/* Further than any cell that is within the coordinate limit. */
enum { FURTHEST_STEP = 1 << 24 };

window sconce_window_of(const sconce_frame *frame, point origin) {
    const view eye = view_of(&frame->camera);
    const double start = -VIEW_MARGIN, right = frame->width + VIEW_MARGIN,
                 bottom = frame->height + VIEW_MARGIN;
    window seen = {{{start, start}, {right, start}, {right, bottom}, {start, bottom}}};
    for (int32_t i = 0; i < 4; i++) {
        const point world = to_world(&eye, seen.corners[i]);
        seen.corners[i] = (point){world.x - origin.x, world.y - origin.y};
    }
    return seen;
}

static axis_range including(axis_range values, double value) {
    return (axis_range){lesser(values.low, value), greater(values.high, value)};
}

/* The extremes lie at corners inside the strip, or where sides cross its edges. */
axis_range sconce_window_across(const window *seen, axis_range y) {
    axis_range x = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < 4; i++) {
        const point a = seen->corners[i], b = seen->corners[(i + 1) % 4];
        if (a.y >= y.low && a.y <= y.high)
            x = including(x, a.x);
        for (int32_t side = 0; side < 2; side++) {
            const double edge = side ? y.high : y.low;
            if ((a.y < edge) != (b.y < edge))
                x = including(x, a.x + (b.x - a.x) * ((edge - a.y) / (b.y - a.y)));
        }
    }
    return x;
}

axis_range sconce_window_down(const window *seen, axis_range x) {
    window transposed;
    for (int32_t i = 0; i < 4; i++)
        transposed.corners[i] = (point){seen->corners[i].y, seen->corners[i].x};
    return sconce_window_across(&transposed, x);
}

steps sconce_steps_meeting(axis_range extent, double step, axis_range target) {
    const double first = ceil((target.low - extent.high) / step);
    const double last = floor((target.high - extent.low) / step);
    return (steps){(int32_t)clamp(first, -FURTHEST_STEP, FURTHEST_STEP),
                   (int32_t)clamp(last, -FURTHEST_STEP, FURTHEST_STEP)};
}
