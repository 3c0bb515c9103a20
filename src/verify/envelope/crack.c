#include "verify/envelope/crack.h"

#include <math.h>

/* The frame's corners, and both ends of what is left of each side and diagonal. */
enum { MOST_VERTICES = 4 + 2 * 6 };

/* Narrows the part of a segment that lies from 0 to `size` along one axis. */
static void clip_along(double start, double change, double size, double *from, double *to) {
    if (change == 0) {
        *to = start < 0 || start > size ? -1 : *to;
        return;
    }
    const double at_zero = -start / change, at_size = (size - start) / change;
    *from = greater(*from, lesser(at_zero, at_size));
    *to = lesser(*to, greater(at_zero, at_size));
}

static int32_t list_vertices(const point corners[4], pixel_box frame, point *vertices) {
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        vertices[count++] = (point){i & 1 ? frame.right : 0, i & 2 ? frame.bottom : 0};
        for (int32_t j = 0; j < i; j++) {
            const point start = corners[i],
                        change = {corners[j].x - start.x, corners[j].y - start.y};
            double ends[2] = {0, 1};
            clip_along(start.x, change.x, frame.right, &ends[0], &ends[1]);
            clip_along(start.y, change.y, frame.bottom, &ends[0], &ends[1]);
            for (int32_t k = 0; k < 2 && ends[0] <= ends[1]; k++)
                vertices[count++] =
                    (point){start.x + ends[k] * change.x, start.y + ends[k] * change.y};
        }
    }
    return count;
}

bool sconce_is_on_cut(const point corners[4], pixel_box frame, point at, double tolerance) {
    point vertices[MOST_VERTICES];
    const int32_t count = list_vertices(corners, frame, vertices);
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; j < i; j++) {
            const point a = {vertices[i].x - at.x, vertices[i].y - at.y};
            const point b = {vertices[j].x - at.x, vertices[j].y - at.y};
            if (a.x * b.x + a.y * b.y < 0 &&
                fabs(a.x * b.y - a.y * b.x) < tolerance * (fabs(a.x - b.x) + fabs(a.y - b.y)))
                return true;
        }
    return false;
}
