/* Bands: runs of one value, along a row or a column, that end in a step one can see. */
#ifndef SCONCE_BANDING_BANDS_H
#define SCONCE_BANDING_BANDS_H

#include "banding/loops.h"

/* A link_row for each of the frame's rows. It is all that is kept of the whole frame. */
typedef struct band_map {
    int32_t width, height;
    link_row first;
} band_map;

/* Free it even if this fails. */
bool sconce_band_map_create(const sconce_frame *frame, band_map *map, sconce_error *error);
void sconce_band_map_free(band_map *map);

link_row sconce_link_row(const band_map *map, int32_t y);

typedef struct band_figures {
    double percent;
    int32_t median_width, widest;
} band_figures;

/* Adds SCONCE_MARK_BAND to the marks. With `whole_stairs_only` a band must lie between a lower
 * value and a higher, with a visible step at both ends, and directions do not matter. The options
 * are a measured_frame's. */
bool sconce_find_bands(const band_map *map, bool whole_stairs_only, const sconce_options *options,
                       band_figures *found, sconce_error *error);

/* A percentile by nearest rank, given how often each value below `size` occurs. It is 0 if none
 * does. */
int32_t sconce_percentile(const int64_t *counts, int32_t size, int32_t percent);

#endif
