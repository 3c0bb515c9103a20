/* A frame with one light, whose share of any pixel a test can read unrounded. */
#ifndef SCONCE_TESTS_RASTER_LONE_LIGHT_H
#define SCONCE_TESTS_RASTER_LONE_LIGHT_H

#include "support/support.h"

static sconce_light light;
static sconce_frame frame;

/* Pixel (x, y) is (x - 10, y - 10) tenths of the radius from the light's position. */
static inline void set_up_in_square(int32_t side) {
    light = sconce_light_default();
    light.position = (sconce_vec2){10.5F, 10.5F};
    light.radius = 10;
    frame = sconce_frame_default(side, side);
    frame.light_buffer = (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL, .scale = 1};
    frame.background = (sconce_color){1, 1, 1};
    frame.lights = &light;
    frame.light_count = 1;
}

static inline double share_at(int32_t x, int32_t y, int32_t channel) {
    sconce_trace trace;
    sconce_error error;
    assert_ok(sconce_probe(&frame, x, y, &trace, &error), error);
    const double share = trace.stored[channel];
    sconce_trace_free(&trace);
    return share;
}

#endif
