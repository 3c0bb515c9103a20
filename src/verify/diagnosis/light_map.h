/* Finding where the whole light pass went, however far. The fast renderer draws it once, coarsely
 * and well past the screen's edges, and each placing of that map is correlated with the capture, so
 * a wrong brightness does no harm. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_LIGHT_MAP_H
#define SCONCE_VERIFY_DIAGNOSIS_LIGHT_MAP_H

#include "raster/render.h"
#include "verify/diagnosis/search.h"

enum { MOST_READINGS = 288 };

typedef struct light_map {
    sconce_size screen, cells;
    double cell; /* in pixels */
    sconce_image picture;
    struct map_reading {
        float x, y, light;
        int32_t channel;
    } readings[MOST_READINGS];
    size_t reading_count;
} light_map;

/* Of the search's base. False if there is nothing to go by. Free it even then. */
bool sconce_light_map_draw(search *state, light_map *map);
void sconce_light_map_free(light_map *map);

point sconce_likeliest_offset(const light_map *map);

/* The factors along x and y about a point of the screen, from 1/3 to 3. */
point sconce_likeliest_scale(const light_map *map, point anchor, bool uniform);

#endif
