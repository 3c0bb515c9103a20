/* The boundary: past these checks, every number of a frame is finite and within its limit. */
#include "core/frame_check.h"

#include "core/error.h"
#include "core/image.h"
#include "core/layers.h"
#include "core/light_place.h"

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

static bool check_light_buffer(const sconce_frame *frame, sconce_error *error) {
    const sconce_light_buffer *buffer = &frame->light_buffer;
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    if (!sconce_format_name(buffer->format))
        return FAIL(error, SCONCE_ERROR_INPUT, "format: expected a SCONCE_FORMAT_ value");
    if (!sconce_filter_name(buffer->filter))
        return FAIL(error, SCONCE_ERROR_INPUT, "filter: expected a SCONCE_FILTER_ value");
    if (!sconce_blend_name(buffer->blend))
        return FAIL(error, SCONCE_ERROR_INPUT, "blend: expected a SCONCE_BLEND_ value");
    if (buffer->dither && buffer->blend != SCONCE_BLEND_ADD)
        return FAIL(error, SCONCE_ERROR_INPUT, "dither: needs the blend add, not %s",
                    sconce_blend_name(buffer->blend));
    if (size.width < 1 || size.height < 1 || size.width > frame->width ||
        size.height > frame->height)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "size: expected from 1x1 up to the frame's %dx%d, got %dx%d", frame->width,
                    frame->height, size.width, size.height);
    return check_number(buffer->scale, &POSITIVE, "scale", error);
}

static bool check_ready_buffer(const sconce_image *buffer, const char *role,
                               const sconce_frame *frame, sconce_error *error) {
    return !buffer || sconce_image_check_size(buffer, role, frame->width, frame->height, error);
}

bool sconce_check_settings(const sconce_frame *frame, const sconce_options *options,
                           sconce_error *error) {
    if (!frame)
        return FAIL(error, SCONCE_ERROR_INPUT, "expected a frame, got NULL");
    if (!sconce_size_check(frame->width, frame->height, error))
        return FAIL_WITHIN(error, "size: ");
    if (!check_light_buffer(frame, error))
        return FAIL_WITHIN(error, "light_buffer.");
    const sconce_camera *camera = &frame->camera;
    return (!options || check_options(options, error)) &&
           check_color(frame->background, &UNIT, "background", error) &&
           check_color(frame->ambient, &NOT_NEGATIVE, "ambient", error) &&
           check_point(widened(camera->position), &COORDINATE, "camera.position", error) &&
           check_point(widened(camera->offset), &COORDINATE, "camera.offset", error) &&
           check_number(camera->zoom, &POSITIVE, "camera.zoom", error) &&
           check_number(camera->rotation, &FINITE, "camera.rotation", error) &&
           check_list(frame->lights, frame->light_count, SCONCE_MAX_LIGHTS, "light", error) &&
           check_list(frame->quads, placed_quad_count(frame), SCONCE_MAX_QUADS, "quad", error) &&
           check_list(frame->occluders, frame->occluder_count, SCONCE_MAX_OCCLUDER_POINTS / 2,
                      "occluder", error) &&
           check_ready_buffer(frame->diffuse, "diffuse", frame, error) &&
           check_ready_buffer(frame->normals, "normals", frame, error) &&
           sconce_check_layers(frame, error);
}

static bool check_source(const sconce_image *image, sconce_rect source, sconce_error *error) {
    if (!sconce_image_check(image, "image", error))
        return false;
    if (source.x < 0 || source.y < 0 || source.width < 0 || source.height < 0 ||
        source.width > image->width - source.x || source.height > image->height - source.y)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "source: expected a rectangle inside the %dx%d image, got [%d, %d, %d, %d]",
                    image->width, image->height, source.x, source.y, source.width, source.height);
    return true;
}

static bool check_picture(const sconce_light *light, sconce_error *error) {
    const sconce_rect source = light->source;
    if (!sconce_filter_name(light->filter))
        return FAIL(error, SCONCE_ERROR_INPUT, "filter: expected a SCONCE_FILTER_ value");
    if (!sconce_edge_name(light->edge))
        return FAIL(error, SCONCE_ERROR_INPUT, "edge: expected a SCONCE_EDGE_ value");
    if ((source.x || source.y || source.width || source.height) && !(source.width && source.height))
        return FAIL(error, SCONCE_ERROR_INPUT, "source: expected sides of 1 or more, got %dx%d",
                    source.width, source.height);
    return check_source(light->image, source, error);
}

static inline bool check_field(const sconce_light *light, const light_field *key,
                               sconce_error *error) {
#pragma GCC unroll 4
    for (size_t n = 0; n < number_count(key); n++)
        if (!check_number(light_number(light, key, n), key->allowed, key->name, error))
            return false;
    return true;
}

static inline uint32_t bits_of_number(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Most lights leave these alone, and one test of their bits is quicker than all their bounds. */
static inline bool has_default_shape(const sconce_light *light) {
    uint32_t changed = 0;
#pragma GCC unroll 32
    for (size_t i = ROUND_FIELD_COUNT; i < LIGHT_FIELD_COUNT; i++) {
        const light_field *key = &LIGHT_FIELDS[i];
#pragma GCC unroll 4
        for (size_t n = 0; n < number_count(key); n++)
            changed |=
                bits_of_number(light_number(light, key, n)) ^ bits_of_number(key->initial[n]);
    }
    return !changed;
}

/* The first of a sun's keys that only a light with a place can have, or NULL. */
static const char *key_that_needs_a_place(const sconce_light *sun) {
    const point stretch = stretch_of(sun);
    return sun->radius != 0                           ? "radius"
           : sun->falloff                             ? "falloff"
           : sun->image                               ? "image"
           : sun->has_cone                            ? "cone"
           : stretch.x != 1 || stretch.y != 1         ? "stretch"
           : has_matrix(sun)                          ? "matrix"
           : sun->offset.x != 0 || sun->offset.y != 0 ? "offset"
                                                      : NULL;
}

static bool check_kind(const sconce_light *light, sconce_error *error) {
    const char *key = is_sun(light) ? key_that_needs_a_place(light) : NULL;
    if (key)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "%s: a light with a direction is a sun, which shines alike everywhere and has "
                    "no %s",
                    key, key);
    return is_sun(light) || light->shadow_length == 0 || light->radius == 0 ||
           FAIL(error, SCONCE_ERROR_INPUT,
                "shadow_length: only a sun has one, and this light has no direction");
}

static bool check_shape(const sconce_light *light, sconce_error *error) {
#pragma GCC unroll 32
    for (size_t i = ROUND_FIELD_COUNT; i < LIGHT_FIELD_COUNT; i++)
        if (is_in_use(light, &LIGHT_FIELDS[i]) && !check_field(light, &LIGHT_FIELDS[i], error))
            return false;
    return check_kind(light, error);
}

bool sconce_check_light(const sconce_light *light, sconce_error *error) {
#pragma GCC unroll 32
    for (size_t i = 0; i < ROUND_FIELD_COUNT; i++)
        if (!check_field(light, &LIGHT_FIELDS[i], error))
            return false;
    if (light->blend != SCONCE_BLEND_ADD && !sconce_blend_name(light->blend))
        return FAIL(error, SCONCE_ERROR_INPUT, "blend: expected a SCONCE_BLEND_ value");
    return (has_default_shape(light) || check_shape(light, error)) &&
           (!light->image || check_picture(light, error)) &&
           (!light->has_cone || sconce_check_cone(light->cone, error) ||
            FAIL_WITHIN(error, "cone: "));
}

static bool check_texels(const sconce_quad *quad, sconce_error *error) {
    const sconce_image *image = quad->image, *normals = quad->normals;
    if (!check_source(image, quad->source, error) ||
        (normals && !sconce_image_check(normals, "normals", error)))
        return false;
    if (normals && (normals->width != image->width || normals->height != image->height))
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "normals: expected the image's size, %dx%d, got %dx%d", image->width,
                    image->height, normals->width, normals->height);
    if (quad->flips > (SCONCE_FLIP_X | SCONCE_FLIP_Y | SCONCE_FLIP_DIAGONAL))
        return FAIL(error, SCONCE_ERROR_INPUT, "flips: expected SCONCE_FLIP_ flags, got %" PRIu32,
                    quad->flips);
    return true;
}

bool sconce_check_quad(const sconce_quad *quad, sconce_error *error) {
    return check_texels(quad, error) &&
           check_point(widened(quad->position), &COORDINATE, "position", error) &&
           check_point(widened(quad->origin), &FINITE, "origin", error) &&
           check_point(widened(quad->scale), &FINITE, "scale", error) &&
           check_number(quad->rotation, &FINITE, "rotation", error) &&
           check_color(quad->tint, &UNIT, "tint", error) &&
           check_number(quad->opacity, &UNIT, "opacity", error);
}
