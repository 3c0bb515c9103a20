/* What a frame has around its lights: all that a share depends on, besides the light itself. */
#ifndef SCONCE_LIGHT_SURROUNDINGS_H
#define SCONCE_LIGHT_SURROUNDINGS_H

#include "core/coding.h"
#include "light/shadow.h"

/* How a layer shows highlights. All zero is a layer that shows none. */
typedef struct layer_gloss {
    bool is_specular;
    double shininess; /* from 0 to 1 */
    sconce_image map; /* if it has pixels, its red / 255 is the shininess of each of the frame's */
} layer_gloss;

/* At a point of the screen. */
static inline double shininess_at(const layer_gloss *gloss, point at) {
    const sconce_image *map = &gloss->map;
    if (!map->pixels)
        return gloss->shininess;
    const int32_t x = (int32_t)(clamp(at.x, 0, map->width - 1) + TIE_MARGIN);
    const int32_t y = (int32_t)(clamp(at.y, 0, map->height - 1) + TIE_MARGIN);
    return sconce_image_at(map, x, y)[0] / 255.0;
}

typedef struct light_surroundings {
    view eye;
    point pixel; /* the size on screen of one of the light buffer's pixels */
    const edge_tree *edges;
    sconce_image normals; /* no pixels if the surface is flat */
    layer_gloss gloss;
} light_surroundings;

/* The point of the world at which the light buffer's pixel (x, y) is tested for shadows. */
static inline point shadow_target_of_pixel(const light_surroundings *around, int32_t x, int32_t y) {
    return shadow_target(&around->eye, centre_of_pixel(around->pixel, x, y));
}

/* Finds every edge that can hide the source from a box of the light buffer's pixels. */
static inline blocker_search blockers_of_pixels(const light_surroundings *around,
                                                shadow_source source, pixel_box box) {
    const point first = shadow_target_of_pixel(around, box.left, box.top);
    world_box targets = box_of_points(first, first);
    for (int32_t i = 1; i < 4; i++) {
        const point corner = shadow_target_of_pixel(around, i & 1 ? box.right - 1 : box.left,
                                                    i & 2 ? box.bottom - 1 : box.top);
        targets = box_hull(targets, box_of_points(corner, corner));
    }
    return sconce_search_blockers(around->edges, source, targets);
}

#endif
