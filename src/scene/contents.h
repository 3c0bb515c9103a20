/* What a loaded scene holds. The readers fill it and sampling reads it. */
#ifndef SCONCE_SCENE_CONTENTS_H
#define SCONCE_SCENE_CONTENTS_H

#include "core/light_fields.h"
#include "core/pool.h"
#include "scene/grid.h"
#include "scene/track.h"

#include <sconce/scene.h>

enum { MAX_WARNINGS = 20 };

/* A field of a scene's light that changes with time. */
typedef struct light_track {
    const light_field *key;
    track values;
    const struct light_track *next;
} light_track;

typedef struct scene_light {
    sconce_light steady;
    const light_track *tracks;
} scene_light;

/* An entry of a scene's `layers`. */
typedef struct light_layer {
    sconce_layer steady;
    track ambient;
} light_layer;

typedef struct scene_occluder {
    sconce_occluder steady;
    track position, rotation;
} scene_occluder;

typedef struct sprite {
    const sconce_image *image, *normals;
    track source, scale, rotation;
    tuple origin;
} sprite;

/* An image that may repeat without end. */
typedef struct backdrop {
    const sconce_image *image, *normals;
    bool repeats_x, repeats_y;
} backdrop;

typedef struct tile_object {
    tile shown;
    area covered; /* relative to the position, before the rotation */
    float rotation;
} tile_object;

typedef struct light_object {
    map_light source;
    uint32_t seed;
} light_object;

typedef enum layer_kind {
    LAYER_SPRITE,
    LAYER_GRID,
    LAYER_BACKDROP,
    LAYER_TILE_OBJECT,
    LAYER_LIGHT_OBJECT,
    LAYER_OCCLUDER
} layer_kind;

/* An entry of `diffuse`, or a layer or an object of a map. */
typedef struct layer {
    const char *place; /* where it was read, for messages */
    track position, tint;
    point drift, drift_origin; /* parallax: it moves by drift * (the view's centre - origin) */
    layer_kind kind;
    union {
        sprite sprite;
        grid grid;
        backdrop backdrop;
        tile_object tile_object;
        light_object light_object;
        sconce_occluder occluder;
    };
} layer;

struct sconce_scene {
    const char *path;
    sconce_frame settings; /* the fields of a frame that cannot change with time */
    track ambient, camera_position, camera_zoom, camera_rotation;
    layer *layers;
    size_t layer_count, layer_capacity;
    const light_layer *light_layers;
    size_t light_layer_count;
    const scene_light *lights;
    size_t light_count;
    const scene_occluder *occluders;
    size_t occluder_count;
    sconce_verify_options verify;
    sconce_game game; /* but for its engine and what is ignored, which are in `verify` */
    const sconce_image *capture;
    sconce_origin origin;
    const sconce_image *golden_map; /* these two are a golden's alone */
    bool is_unverified_golden;
    const float *golden_times;
    size_t golden_time_count;
    const char *warnings[MAX_WARNINGS];
    size_t warning_count;
    const char **exporter_warnings;
    size_t exporter_warning_count;
    const char **files;
    size_t file_count, file_capacity;
    pool memory; /* all but the arrays of layers and files */
};

static inline sconce_size size_of_frame(const sconce_scene *scene) {
    return (sconce_size){scene->settings.width, scene->settings.height};
}

static inline point sum(point a, point b) {
    return (point){a.x + b.x, a.y + b.y};
}

static inline sconce_vec2 narrowed(point p) {
    return (sconce_vec2){(float)p.x, (float)p.y};
}

static inline sconce_vec2 vec2_of(tuple value) {
    return (sconce_vec2){value.at[0], value.at[1]};
}

static inline sconce_color color_of(tuple value) {
    return (sconce_color){value.at[0], value.at[1], value.at[2]};
}

static inline sconce_rect rect_of(tuple value) {
    return (sconce_rect){(int32_t)value.at[0], (int32_t)value.at[1], (int32_t)value.at[2],
                         (int32_t)value.at[3]};
}

#endif
