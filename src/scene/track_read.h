/* Reading numbers, pairs, colours and rectangles, and tracks of them. */
#ifndef SCONCE_SCENE_TRACK_READ_H
#define SCONCE_SCENE_TRACK_READ_H

#include "scene/field.h"

/* Overbright colours such as [4, 2, 1] are meant; a channel above this probably is not. */
enum { BRIGHTEST_LIKELY_COLOR = 16 };
#define BYTE_COLOR_WARNING                                                                         \
    "this looks like a 0-255 colour, but 1 is full; divide by 255 or write \"#rrggbb\""

typedef enum shape {
    SHAPE_NUMBER,
    SHAPE_ROTATION, /* a number that `y_up` negates */
    SHAPE_PAIR,
    SHAPE_POINT,  /* a pair whose y it negates */
    SHAPE_CONE,   /* two angles in order */
    SHAPE_AREA,   /* four numbers, of which it negates y and the height */
    SHAPE_MATRIX, /* two axes; it negates the x of the second and the y of the first */
    SHAPE_SIZE,   /* two whole numbers */
    SHAPE_COLOR,
    SHAPE_TINT,  /* a colour that may have alpha */
    SHAPE_SOURCE /* four whole numbers; its track always steps */
} shape;

bool sconce_read_tuple(field at, shape form, const bounds *allowed, tuple *value);
bool sconce_read_track(field at, shape form, const bounds *allowed, track *values);

/* Six or eight hex digits as channels from 0 to 1, in the order written. Returns how many channels
 * there were, or 0 for any other text. */
size_t sconce_parse_hex_color(const char *digits, tuple *channels);

#endif
