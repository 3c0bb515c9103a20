#include "gpu/volume.h"

#include "core/memory.h"

#include <math.h>

shadow_volume sconce_whole_volume(point low, point high) {
    return (shadow_volume){{low, {high.x, low.y}, high, {low.x, high.y}}, 4};
}

static void add_corner(shadow_volume *volume, point corner) {
    if (volume->count < (int32_t)COUNT_OF(volume->corners))
        volume->corners[volume->count++] = corner;
}

/* Keeps the points p that have dot(normal, p) >= least. */
static void cut(shadow_volume *volume, point normal, double least) {
    shadow_volume kept = {.count = 0};
    for (int32_t i = 0; i < volume->count; i++) {
        const point from = volume->corners[i], to = volume->corners[(i + 1) % volume->count];
        const double here = dot(normal, from) - least, there = dot(normal, to) - least;
        if (here >= 0)
            add_corner(&kept, from);
        if ((here < 0 && there > 0) || (here > 0 && there < 0)) {
            const double t = here / (here - there);
            add_corner(&kept, (point){from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)});
        }
    }
    *volume = kept;
}

void sconce_cut_to_shadow(shadow_volume *volume, point a, point b) {
    const point away = {b.y - a.y, a.x - b.x};
    cut(volume, (point){-a.y, a.x}, 0);
    cut(volume, (point){b.y, -b.x}, 0);
    cut(volume, away, dot(away, a));
}

/* A line with the source on one side and the edge on the other bounds the penumbra. These are the
 * two that touch the source and one end. */
static void cut_by_tangents(shadow_volume *volume, point end, point other, double radius,
                            double margin) {
    const double square = dot(end, end);
    if (square <= radius * radius)
        return;
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        const double along = radius / square,
                     across = sign * sqrt(square - radius * radius) / square;
        const point normal = {along * end.x - across * end.y, along * end.y + across * end.x};
        if (dot(normal, other) >= radius)
            cut(volume, normal, radius - margin);
    }
}

void sconce_cut_to_penumbra(shadow_volume *volume, point a, point b, double radius, double margin) {
    cut_by_tangents(volume, a, b, radius, margin);
    cut_by_tangents(volume, b, a, radius, margin);
    const point across = {b.y - a.y, a.x - b.x};
    const double length = copysign(sqrt(dot(across, across)), dot(across, a));
    const point away = {across.x / length, across.y / length};
    if (dot(away, a) > radius)
        cut(volume, away, dot(away, a) - margin);
}

void sconce_cut_to_sun_shadow(shadow_volume *volume, point a, point b, sun_rays sun) {
    const point across = square_to(sun.way), back = square_to(difference(b, a));
    cut(volume, across, dot(across, a));
    cut(volume, (point){-across.x, -across.y}, -dot(across, b));
    cut(volume, (point){-back.x, -back.y}, -dot(back, a));
    if (sun.length > 0)
        cut(volume, back, dot(back, moved_along(a, sun.way, sun.length)));
}

/* Keeps all that is no further than `margin` behind both ends, along `normal`. */
static void cut_behind_ends(shadow_volume *volume, point a, point b, point normal, double margin) {
    cut(volume, normal, lesser(dot(normal, a), dot(normal, b)) - margin);
}

void sconce_cut_to_sun_penumbra(shadow_volume *volume, point a, point b, sun_rays sun,
                                double margin) {
    const point across = square_to(sun.way), other_way = {-across.x, -across.y};
    cut_behind_ends(volume, a, b, moved_along(across, sun.way, sun.spread), sun.radius + margin);
    cut_behind_ends(volume, a, b, moved_along(other_way, sun.way, sun.spread), sun.radius + margin);
    cut_behind_ends(volume, a, b, sun.way, margin);
    if (sun.length > 0)
        cut_behind_ends(volume, a, b, (point){-sun.way.x, -sun.way.y}, sun.length + margin);
}

bool sconce_narrow_edge(point *a, point *b, double reach) {
    if (lesser(a->y, b->y) > reach || greater(a->y, b->y) < -reach)
        return false;
    const point along = difference(*b, *a);
    point *ends[] = {a, b};
    for (int32_t i = 0; i < 2; i++)
        if (fabs(ends[i]->y) > reach)
            *ends[i] =
                moved_along(*ends[i], along, (copysign(reach, ends[i]->y) - ends[i]->y) / along.y);
    return true;
}

void sconce_shorten_edge(point *a, point *b, double reach) {
    const double length = hypot(b->x - a->x, b->y - a->y);
    const point along = {(b->x - a->x) / length, (b->y - a->y) / length};
    point *ends[] = {a, b};
    for (int32_t i = 0; i < 2; i++) {
        const double at = dot(*ends[i], along), excess = at - clamp(at, -reach, reach);
        *ends[i] = (point){ends[i]->x - excess * along.x, ends[i]->y - excess * along.y};
    }
}
