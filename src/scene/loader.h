/* The state of one sconce_scene_load, across all the files that it reads. */
#ifndef SCONCE_SCENE_LOADER_H
#define SCONCE_SCENE_LOADER_H

#include "core/progress.h"
#include "scene/contents.h"

#include <jansson.h>

enum { MAX_NESTING = 64 };

/* What is limited over all of a scene's files together, so that naming files cannot multiply it. */
typedef enum resource {
    RESOURCE_TEXT_BYTES,
    RESOURCE_VALUES,
    RESOURCE_CONTAINERS,
    RESOURCE_CELLS,
    RESOURCE_TEXELS,
    RESOURCE_ENGINE_DRAWS,
    RESOURCE_POINTS,
    RESOURCE_COUNT
} resource;

typedef struct loader {
    sconce_scene *scene;
    sconce_error *error;  /* never NULL */
    watched_search watch; /* once it is cancelled, that replaces any other error */
    uint64_t spent[RESOURCE_COUNT];
    json_t *documents; /* the tree of each file read so far */
    json_t *file_cache;
    json_t *listed_files; /* the scene's files, as the keys of an object */
    struct texture *first_texture, *last_texture;
    struct pending_picture *pending_pictures;
    const char *last_formula; /* one that parsed, in the scene's memory */
    bool y_up;
    bool map_opts_in; /* the one being read has OPT_IN_PROPERTY */
    pool scratch;     /* released when the load ends */
} loader;

/* Counts an amount against its limit, and fails once that is passed. The caller puts the place in
 * front of the message. */
bool sconce_spend(loader *load, resource kind, uint64_t amount);
uint64_t sconce_limit_of(resource kind);

/* Tells the user's callback how far the load is, and fails once that has cancelled it. */
bool sconce_tell_progress(loader *load, const char *activity, size_t done, size_t total);

static inline bool has_read(loader *load, size_t done, size_t size) {
    return sconce_tell_progress(load, "reading", done, size);
}

bool sconce_add_layer(loader *load, const layer *added);

/* Zeroed memory that lives as long as the scene. */
static inline void *scene_allocate(loader *load, size_t count, size_t size) {
    return sconce_pool_allocate(&load->scene->memory, count, size, load->error);
}

static inline const char *scene_copy(loader *load, const char *text) {
    return sconce_pool_copy(&load->scene->memory, text, load->error);
}

/* Zeroed memory that lives until the load ends. */
static inline void *scratch_allocate(loader *load, size_t count, size_t size) {
    return sconce_pool_allocate(&load->scratch, count, size, load->error);
}

#endif
