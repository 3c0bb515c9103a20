/* The plain model: the definition, a pixel at a time. The scalar kernels, probe and diagnosis all
 * take these steps. */
#ifndef SCONCE_RASTER_MODEL_H
#define SCONCE_RASTER_MODEL_H

#include "light/blend.h"
#include "prepare/prepared.h"
#include "raster/canvas.h"

/* Draws a quad into the normal buffer's pixel (x, y), if it covers that. */
void sconce_blend_normal(const prepared_quad *quad, int32_t x, int32_t y, uint8_t pixel[4]);

/* The normal buffer's pixel (x, y), for a frame that has one, whether or not it has been drawn. */
void sconce_normal_at(const prepared_frame *prepared, int32_t x, int32_t y, uint8_t normal[4]);

/* The normal and the shadows that light number `index` meets at a point. The result may point to
 * `normal`. */
light_surface sconce_surface_at(const prepared_frame *prepared, size_t index, point at,
                                uint8_t normal[4]);

/* Light number `index` at a point of the frame, with the normal and the shadows there. */
light_factors sconce_light_in_frame(const prepared_frame *prepared, size_t index, point at);

/* The same numbers, with sconce_hidden_share_quickly. */
light_factors sconce_light_in_frame_quickly(const prepared_frame *prepared, size_t index, point at);

/* What the buffer is cleared to. */
light_pixel sconce_ambient_pixel(const prepared_frame *prepared);

/* Blends light number `index` into the light buffer's pixel (x, y). */
light_factors sconce_blend_light(const prepared_frame *prepared, size_t index, int32_t x, int32_t y,
                                 light_pixel *pixel);

/* The light buffer's pixel (x, y), with every light in it. */
light_pixel sconce_light_pixel(const prepared_frame *prepared, int32_t x, int32_t y);

/* What the composite reads under the frame's pixel (x, y), in the same units. */
light_pixel sconce_filtered_light(const prepared_frame *prepared, int32_t x, int32_t y);

/* A light-only layer's min(the sum of w, 1), as the composite reads it under that pixel. */
double sconce_filtered_cover(const prepared_frame *prepared, int32_t x, int32_t y);

#endif
