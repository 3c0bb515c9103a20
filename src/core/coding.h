/* How numbers become codes. */
#ifndef SCONCE_CORE_CODING_H
#define SCONCE_CORE_CODING_H

#include <sconce/frame.h>

#include <math.h>

/* A value this near a tie counts as on it. So exact ties round up, and a pixel on a light's rim
 * stays dark, whatever the last bit of a power is. */
#define TIE_MARGIN 0x1p-30

static inline double round_up_ties(double value) {
    return floor(value + 0.5 + TIE_MARGIN);
}

/* round(255 * c) for c from 0 to 1. */
static inline uint8_t byte_of(double c) {
    return (uint8_t)(255 * c + 0.5 + TIE_MARGIN);
}

static inline void channels_of(sconce_color color, double channels[3]) {
    channels[0] = color.r;
    channels[1] = color.g;
    channels[2] = color.b;
}

/* How a light buffer stores light. */
typedef struct light_coding {
    sconce_format format;
    double scale;
    int32_t largest[3]; /* M; 0 for rgb16f and ideal */
    bool dither;
    sconce_blend blend;
} light_coding;

light_coding sconce_light_coding(const sconce_light_buffer *buffer);

static inline bool has_codes(const light_coding *coding) {
    return coding->largest[0] != 0;
}

/* What a stored value of 1 counts as: M, or 1 in a format without codes. */
static inline double unit_of(const light_coding *coding, int32_t channel) {
    return has_codes(coding) ? coding->largest[channel] : 1;
}

/* An amount of light in codes of one channel, before rounding. */
static inline double exact_codes(const light_coding *coding, int32_t channel, double amount) {
    return coding->largest[channel] * fmin(amount / coding->scale, 1);
}

enum { DITHER_SIDE = 4, DITHER_LEVELS = 16 };

/* Each light turns the pattern differently, so that the errors of overlapping lights cancel. */
static inline int32_t dither_phase(size_t light_index) {
    return (int32_t)(7 * light_index % DITHER_LEVELS);
}

/* What dithering adds before rounding: between -1/2 and 1/2, so a share of 0 still adds nothing. */
static inline double dither_offset(int32_t phase, int32_t x, int32_t y) {
    static const uint8_t bayer[DITHER_SIDE][DITHER_SIDE] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const int32_t level = (bayer[y % DITHER_SIDE][x % DITHER_SIDE] + phase) % DITHER_LEVELS;
    return (level + 0.5) / DITHER_LEVELS - 0.5;
}

#endif
