#ifndef SCONCE_CORE_FRAME_CHECK_H
#define SCONCE_CORE_FRAME_CHECK_H

#include "core/bounds.h"
#include "core/geometry.h"

#include <sconce/render.h>

/* All but the lights and quads themselves. */
bool sconce_check_settings(const sconce_frame *frame, const sconce_options *options,
                           sconce_error *error);

/* Their own fields, before any camera. A message starts with the field's name. */
bool sconce_check_light(const sconce_light *light, sconce_error *error);
bool sconce_check_quad(const sconce_quad *quad, sconce_error *error);

__attribute__((cold)) void sconce_refuse_number(double value, const bounds *allowed,
                                                const char *field, sconce_error *error);

static inline bool check_number(double value, const bounds *allowed, const char *field,
                                sconce_error *error) {
    if (admits(allowed, value))
        return true;
    sconce_refuse_number(value, allowed, field, error);
    return false;
}

static inline bool check_point(point p, const bounds *allowed, const char *field,
                               sconce_error *error) {
    return check_number(p.x, allowed, field, error) && check_number(p.y, allowed, field, error);
}

/* For what a camera makes of a position or a corner, and of a radius. */

static inline bool check_coordinates(point p, const char *field, sconce_error *error) {
    return check_point(p, &COORDINATE, field, error);
}

static inline bool check_distance(double distance, const char *field, sconce_error *error) {
    return check_number(distance, &DISTANCE, field, error);
}

/* The quads that the diffuse or the normal pass draws. */
static inline size_t placed_quad_count(const sconce_frame *frame) {
    const bool unused = frame->diffuse && (frame->normals || !sconce_frame_has_normals(frame));
    return unused ? 0 : frame->quad_count;
}

#endif
