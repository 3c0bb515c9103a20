#include "scene/loader.h"

#include "core/error.h"
#include "core/memory.h"

#include <inttypes.h>

/* Jansson spends up to 100 bytes on a value and 240 on an object, so a tree stays under 1 GB. */
static const struct {
    const char *name, *unit;
    uint64_t most;
} LIMITS[RESOURCE_COUNT] = {
    [RESOURCE_TEXT_BYTES] = {"file size", "bytes of text", 64 << 20},
    [RESOURCE_VALUES] = {"value", "values and keys", 5000000},
    [RESOURCE_CONTAINERS] = {"container", "objects and lists", 1500000},
    [RESOURCE_CELLS] = {"cell", "cells", 1 << 25},
    [RESOURCE_TEXELS] = {"texture", "pixels of images", 96 << 20},
    [RESOURCE_ENGINE_DRAWS] = {"engine draw", "pixels of an engine's draws", 384 << 20},
    [RESOURCE_POINTS] = {"occluder point", "points of shapes", SCONCE_MAX_OCCLUDER_POINTS},
};

uint64_t sconce_limit_of(resource kind) {
    return LIMITS[kind].most;
}

bool sconce_spend(loader *load, resource kind, uint64_t amount) {
    load->spent[kind] += amount;
    return load->spent[kind] <= LIMITS[kind].most ||
           FAIL(load->error, SCONCE_ERROR_LIMIT,
                "%" PRIu64 " %s is past the %s limit of %" PRIu64 " a scene", load->spent[kind],
                LIMITS[kind].unit, LIMITS[kind].name, LIMITS[kind].most);
}

bool sconce_tell_progress(loader *load, const char *activity, size_t done, size_t total) {
    sconce_search_tell(&load->watch, activity, done, total);
    return sconce_search_end(&load->watch, load->error);
}

bool sconce_add_layer(loader *load, const layer *added) {
    sconce_scene *scene = load->scene;
    layer *layers = sconce_grow(scene->layers, &scene->layer_capacity, scene->layer_count + 1,
                                sizeof *layers, load->error);
    if (!layers)
        return false;
    scene->layers = layers;
    layers[scene->layer_count++] = *added;
    return true;
}
