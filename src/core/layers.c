#include "core/layers.h"

#include "core/error.h"
#include "core/frame_check.h"
#include "core/image.h"

#include <stdio.h>
#include <string.h>

const char *sconce_layer_name(const sconce_frame *frame, size_t layer) {
    if (!frame || layer > frame->layer_count || (layer > 0 && !frame->layers))
        return NULL;
    return layer == 0 ? SCONCE_MAIN_LAYER : frame->layers[layer - 1].name;
}

bool sconce_find_layer(const sconce_frame *frame, const char *name, size_t *layer,
                       sconce_error *error) {
    if (!REQUIRE(frame, error) || !REQUIRE(name, error) || !REQUIRE(layer, error))
        return false;
    char names[sizeof error->message / 2] = "";
    for (size_t i = 0; sconce_layer_name(frame, i); i++) {
        if (strcmp(sconce_layer_name(frame, i), name) == 0) {
            *layer = i;
            return true;
        }
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s\"%s\"", i ? ", " : "",
                 sconce_layer_name(frame, i));
    }
    return FAIL(error, SCONCE_ERROR_INPUT, "there is no layer \"%s\"; the layers are %s", name,
                names);
}

static bool check_name(const sconce_frame *frame, size_t layer, sconce_error *error) {
    const char *name = sconce_layer_name(frame, layer);
    if (!name || !*name)
        return FAIL(error, SCONCE_ERROR_INPUT, "name: expected a name, got none");
    for (size_t earlier = 0; earlier < layer; earlier++)
        if (strcmp(sconce_layer_name(frame, earlier), name) == 0)
            return FAIL(error, SCONCE_ERROR_INPUT, "name: there is already a layer \"%s\"", name);
    return true;
}

static bool check_picture(const sconce_image *picture, const char *key, const sconce_frame *frame,
                          sconce_error *error) {
    return sconce_image_check_size(picture, key, frame->width, frame->height, error);
}

static bool check_layer(const sconce_frame *frame, size_t number, sconce_error *error) {
    const sconce_layer *layer = &frame->layers[number - 1];
    return check_name(frame, number, error) &&
           check_picture(layer->diffuse, "diffuse", frame, error) &&
           check_color(layer->ambient, &NOT_NEGATIVE, "ambient", error) &&
           check_number(layer->shininess, &UNIT, "shininess", error) &&
           (!layer->shininess_map ||
            check_picture(layer->shininess_map, "shininess", frame, error));
}

static bool check_counts(const sconce_frame *frame, sconce_error *error) {
    const size_t count = frame->layer_count;
    if (count >= SCONCE_MAX_LAYERS)
        return FAIL(error, SCONCE_ERROR_LIMIT,
                    "layers: %zu and main are past the layer limit of %d a frame", count,
                    SCONCE_MAX_LAYERS);
    if (count && !frame->layers)
        return FAIL(error, SCONCE_ERROR_INPUT, "layers: expected %zu of them, got NULL", count);
    if (frame->light_count > SCONCE_MAX_LIGHTS / (count + 1))
        return FAIL(error, SCONCE_ERROR_LIMIT,
                    "lights: %zu, counted once for each of %zu layers, is past the light limit of "
                    "%d a frame",
                    frame->light_count, count + 1, SCONCE_MAX_LIGHTS);
    return true;
}

bool sconce_check_layers(const sconce_frame *frame, sconce_error *error) {
    if (!check_counts(frame, error))
        return false;
    for (size_t i = 0; i < frame->layer_count; i++)
        if (!check_layer(frame, i + 1, error))
            return FAIL_WITHIN(error, "layers[%zu].", i);
    return (!frame->emissive || check_picture(frame->emissive, "emissive", frame, error)) &&
           (frame->gamma == 0 || check_number(frame->gamma, &GAMMA, "gamma", error));
}

bool sconce_check_layer_number(const sconce_frame *frame, size_t layer, sconce_error *error) {
    return layer <= frame->layer_count ||
           FAIL(error, SCONCE_ERROR_INPUT, "layer: expected a number from 0 to %zu, got %zu",
                frame->layer_count, layer);
}
