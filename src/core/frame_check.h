#ifndef SCONCE_CORE_FRAME_CHECK_H
#define SCONCE_CORE_FRAME_CHECK_H

#include "core/bounds.h"
#include "core/geometry.h"

#include <sconce/render.h>

/* Checks all of the frame but its lights and quads. */
bool sconce_check_settings(const sconce_frame *frame, const sconce_options *options,
                           sconce_error *error);

/* These check a light's or a quad's own fields, before the camera moves it. A message starts with
 * the field's name. */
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

static inline bool check_color(sconce_color color, const bounds *allowed, const char *field,
                               sconce_error *error) {
    return check_number(color.r, allowed, field, error) &&
           check_number(color.g, allowed, field, error) &&
           check_number(color.b, allowed, field, error);
}

static inline bool check_point(point p, const bounds *allowed, const char *field,
                               sconce_error *error) {
    return check_number(p.x, allowed, field, error) && check_number(p.y, allowed, field, error);
}

/* These check a point and a length once the camera has put them on screen. */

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
