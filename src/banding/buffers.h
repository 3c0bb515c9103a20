/* The light buffers that are tried on a frame. They are drawn side by side, a row at a time, so
 * that each light is worked out once and then blended into all of them. */
#ifndef SCONCE_BANDING_BUFFERS_H
#define SCONCE_BANDING_BUFFERS_H

#include "prepare/prepared.h"
#include "raster/canvas.h"

enum {
    MAX_BUFFERS = 48,
    IDEAL_BUFFER = 0, /* every set starts with the ideal one, which the others are held against */
    HIGHEST_WHOLE_SCALE = 16,
    /* The pixels of the widest vector. Rows are padded to whole blocks and have a spare one at each
     * end, so a loop needs no case for their ends. */
    BLOCK = 32
};

typedef struct trial_buffer {
    light_coding coding;
    light_pixel ambient;

    /* The two short cuts. The first, vector/add_codes.h, keeps the buffer in 16-bit codes where
     * the others have doubles. The second, in vector/score_codes.h, takes the output straight from
     * those codes, and so the buffer has no place in a lit row. */
    bool has_short_codes, is_scored_by_codes;

    /* It is ideal too, so it borrows the ideal buffer's rows. At another scale than that one's,
     * only its clipping is its own. */
    bool repeats_ideal;

    size_t stored_at; /* bytes into a stored row */
    size_t lit_at;    /* doubles into a lit row */
} trial_buffer;

/* The buffers' rows are of two kinds. A stored row holds what each buffer stores along one of its
 * own rows. A lit row holds the light L that each gives along one of the frame's rows, after its
 * filter. Both have a plane for each channel, in which the pixel past either end repeats that end.
 */
typedef struct buffer_set {
    const prepared_frame *prepared;
    trial_buffer buffers[MAX_BUFFERS];
    size_t count;
    const trial_buffer *drawn[MAX_BUFFERS + 1]; /* those with rows of their own, and then NULL */
    size_t pitch;                               /* from one plane to the next, in pixels */
    size_t stored_size, lit_size;               /* of a row of each kind, in bytes and in doubles */
} buffer_set;

#define FOR_DRAWN_BUFFERS(name, set)                                                               \
    for (const trial_buffer *const *next_drawn = (set)->drawn, *(name); ((name) = *next_drawn);    \
         next_drawn++)

static inline bool is_small_and_whole(double scale) {
    return scale <= HIGHEST_WHOLE_SCALE && scale == (int32_t)scale;
}

/* Only then can a buffer be dithered. */
static inline bool only_adds(const prepared_frame *prepared) {
    return prepared->coding.blend == SCONCE_BLEND_ADD && all_lights_add(prepared);
}

/* `screen` stops at the scale, so there the scale is part of the ideal picture. */
static inline bool depends_on_scale(const prepared_frame *prepared) {
    return prepared->coding.blend == SCONCE_BLEND_SCREEN ||
           has_blend(prepared, SCONCE_BLEND_SCREEN);
}

/* Starts a set with the ideal buffer. It borrows the frame. */
void sconce_buffers_begin(const prepared_frame *prepared, buffer_set *set);

/* Takes the format, the scale and the dithering from `buffer`, and the rest from the frame. */
trial_buffer *sconce_buffers_add(buffer_set *set, sconce_light_buffer buffer);

/* Says that only its score is wanted of a buffer, and not its light, which may save much work. */
void sconce_buffers_score_only(const buffer_set *set, trial_buffer *buffer);

/* Gives each buffer its place in the rows, once all have been added. */
void sconce_buffers_lay_out(buffer_set *set);

static inline int32_t whole_blocks(int32_t pixels) {
    return (pixels + BLOCK - 1) / BLOCK * BLOCK;
}

/* It is an odd number of blocks, so that the planes do not all want the same places in the cache.
 */
static inline size_t pitch_of(const sconce_frame *frame) {
    return (size_t)((whole_blocks(frame->width) + 2 * BLOCK) | BLOCK);
}

/* One plane of a stored row, for a buffer that has short codes. */
static inline uint16_t *stored_codes(const buffer_set *set, uint8_t *row, const trial_buffer *of,
                                     int32_t channel) {
    return (uint16_t *)(void *)(row + of->stored_at) + (size_t)channel * set->pitch + BLOCK;
}

/* The same for any other buffer. */
static inline double *stored_values(const buffer_set *set, uint8_t *row, const trial_buffer *of,
                                    int32_t channel) {
    return (double *)(void *)(row + of->stored_at) + (size_t)channel * set->pitch + BLOCK;
}

/* The same for either kind. Short codes are first copied into `room`, which has a plane's size. */
static inline const double *stored_as_values(const buffer_set *set, uint8_t *row,
                                             const trial_buffer *of, int32_t channel,
                                             double *room) {
    if (!of->has_short_codes)
        return stored_values(set, row, of, channel);
    const uint16_t *codes = stored_codes(set, row, of, channel);
    for (int32_t x = 0, end = whole_blocks(set->prepared->light_buffer.right); x < end; x++)
        room[x] = codes[x];
    return room;
}

static inline double *lit_values(const buffer_set *set, double *row, const trial_buffer *of,
                                 int32_t channel) {
    return row + of->lit_at + (size_t)channel * set->pitch + BLOCK;
}

#endif
