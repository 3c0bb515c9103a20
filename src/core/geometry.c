#include "core/geometry.h"

#include "core/elementary.h"

turn sconce_turn(double degrees) {
    static const turn right_angles[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (degrees == 0)
        return right_angles[0];
    const double angle = fmod(degrees, 360);
    if (fmod(angle, 90) == 0)
        return right_angles[((int32_t)angle / 90 + 4) % 4];
    const double radians = angle * (PI / 180);
    return (turn){real_cos(radians), real_sin(radians)};
}

void sconce_quad_corners(const sconce_quad *quad, point corners[4]) {
    const turn rotation = sconce_turn(quad->rotation);
    const point extent = quad_extent(quad);
    for (int32_t i = 0; i < 4; i++) {
        const point local = {(i & 1 ? extent.x : 0) - quad->origin.x,
                             (i & 2 ? extent.y : 0) - quad->origin.y};
        const point p = turned(rotation, (point){local.x * quad->scale.x, local.y * quad->scale.y});
        corners[i] = (point){quad->position.x + p.x, quad->position.y + p.y};
    }
}

pixel_box sconce_box_of_corners(const point corners[4], double margin, pixel_box within) {
    point low = corners[0], high = corners[0];
    for (int32_t i = 1; i < 4; i++) {
        low = (point){lesser(low.x, corners[i].x), lesser(low.y, corners[i].y)};
        high = (point){greater(high.x, corners[i].x), greater(high.y, corners[i].y)};
    }
    return box_between((point){low.x - margin, low.y - margin},
                       (point){high.x + margin, high.y + margin}, within);
}
