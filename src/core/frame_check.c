/* The boundary: past these checks, every number of a frame is finite and within its limit. */
#include "core/frame_check.h"

#include "core/error.h"
#include "core/image.h"
#include "core/light_fields.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void sconce_refuse_number(double value, const bounds *allowed, const char *field,
                          sconce_error *error) {
    /* Unlike a file, a frame can hold an infinity. */
    const bool sounds_endless = allowed->limit || allowed->high == FLT_MAX;
    if (allowed->limit && isfinite(value) && fabs(value) > allowed->high)
        sconce_error_set(error, SCONCE_ERROR_LIMIT, "%s: %.9g is past the %s limit of %.9g", field,
                         value, allowed->limit, allowed->high);
    else
        sconce_error_set(error, SCONCE_ERROR_INPUT, "%s: expected a %s%s, got %g%s", field,
                         sounds_endless ? "finite " : "", allowed->expected + strlen("a "), value,
                         advice_on(allowed, value));
}

static inline bool check_color(sconce_color color, const bounds *allowed, const char *field,
                               sconce_error *error) {
    return check_number(color.r, allowed, field, error) &&
           check_number(color.g, allowed, field, error) &&
           check_number(color.b, allowed, field, error);
}

static bool check_list(const void *items, size_t count, size_t limit, const char *noun,
                       sconce_error *error) {
    if (count > limit)
        return FAIL(error, SCONCE_ERROR_LIMIT, "%ss: %zu is past the %s limit of %zu a frame", noun,
                    count, noun, limit);
    if (count && !items)
        return FAIL(error, SCONCE_ERROR_INPUT, "%ss: expected %zu of them, got NULL", noun, count);
    return true;
}

static bool check_options(const sconce_options *options, sconce_error *error) {
    if (!sconce_isa_name(options->isa))
        return FAIL(error, SCONCE_ERROR_INPUT, "isa: expected a SCONCE_ISA_ value");
    return check_number(options->threads, &NOT_NEGATIVE, "threads", error);
}

bool sconce_check_settings(const sconce_frame *frame, const sconce_options *options,
                           sconce_error *error) {
    if (!frame)
        return FAIL(error, SCONCE_ERROR_INPUT, "expected a frame, got NULL");
    if (!sconce_size_check(frame->width, frame->height, error))
        return FAIL_WITHIN(error, "size: ");
    if (!sconce_format_name(frame->light_buffer.format))
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "light_buffer.format: expected a SCONCE_FORMAT_ value");
    const sconce_camera *camera = &frame->camera;
    return (!options || check_options(options, error)) &&
           check_color(frame->background, &UNIT, "background", error) &&
           check_color(frame->ambient, &NOT_NEGATIVE, "ambient", error) &&
           check_number(frame->light_buffer.scale, &POSITIVE, "light_buffer.scale", error) &&
           check_point(widened(camera->position), &COORDINATE, "camera.position", error) &&
           check_point(widened(camera->offset), &COORDINATE, "camera.offset", error) &&
           check_number(camera->zoom, &POSITIVE, "camera.zoom", error) &&
           check_number(camera->rotation, &FINITE, "camera.rotation", error) &&
           check_list(frame->lights, frame->light_count, SCONCE_MAX_LIGHTS, "light", error) &&
           check_list(frame->quads, drawn_quad_count(frame), SCONCE_MAX_QUADS, "quad", error) &&
           (!frame->diffuse ||
            sconce_image_check_size(frame->diffuse, "diffuse", frame->width, frame->height, error));
}

bool sconce_check_light(const sconce_light *light, sconce_error *error) {
#pragma GCC unroll 32
    for (size_t i = 0; i < LIGHT_FIELD_COUNT; i++) {
        const light_field *key = &LIGHT_FIELDS[i];
#pragma GCC unroll 4
        for (size_t n = 0; n < number_count(key); n++)
            if (!check_number(light_number(light, key, n), key->allowed, key->name, error))
                return false;
    }
    return true;
}

static bool check_source(const sconce_quad *quad, sconce_error *error) {
    if (!sconce_image_check(quad->image, "image", error))
        return false;
    const sconce_rect source = quad->source;
    if (source.x < 0 || source.y < 0 || source.width < 0 || source.height < 0 ||
        source.width > quad->image->width - source.x ||
        source.height > quad->image->height - source.y)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "source: expected a rectangle inside the %dx%d image, got [%d, %d, %d, %d]",
                    quad->image->width, quad->image->height, source.x, source.y, source.width,
                    source.height);
    if (quad->flips > (SCONCE_FLIP_X | SCONCE_FLIP_Y | SCONCE_FLIP_DIAGONAL))
        return FAIL(error, SCONCE_ERROR_INPUT, "flips: expected SCONCE_FLIP_ flags, got %" PRIu32,
                    quad->flips);
    return true;
}

bool sconce_check_quad(const sconce_quad *quad, sconce_error *error) {
    return check_source(quad, error) &&
           check_point(widened(quad->position), &COORDINATE, "position", error) &&
           check_point(widened(quad->origin), &FINITE, "origin", error) &&
           check_point(widened(quad->scale), &FINITE, "scale", error) &&
           check_number(quad->rotation, &FINITE, "rotation", error) &&
           check_color(quad->tint, &UNIT, "tint", error) &&
           check_number(quad->opacity, &UNIT, "opacity", error);
}
