/* A frame with all its buffers as finished pictures, so that parts of it can be drawn by
 * themselves.
 */
#ifndef SCONCE_ADVICE_GAME_FRAME_H
#define SCONCE_ADVICE_GAME_FRAME_H

#include <sconce/game.h>
#include <sconce/render.h>

typedef struct game_frame {
    sconce_frame frame; /* it has no quads */
    sconce_options options;
    sconce_game game;
    uint8_t *ignored; /* a flag for each pixel that the frame does not describe; may be NULL */
    sconce_image diffuse, normals; /* those that had to be drawn */
} game_frame;

/* It checks and borrows its arguments, and must not move afterwards. Free it even if this fails. */
bool sconce_game_frame_create(const sconce_frame *frame, const sconce_options *options,
                              const sconce_game *game, game_frame *made, sconce_error *error);
void sconce_game_frame_free(game_frame *made);

static inline bool is_ignored_at(const game_frame *whole, int32_t x, int32_t y) {
    return whole->ignored && whole->ignored[(size_t)y * (size_t)whole->frame.width + (size_t)x];
}

/* The most by which two pixels differ in red, green or blue. */
static inline int32_t codes_between(const uint8_t *a, const uint8_t *b) {
    int32_t most = 0;
    for (int32_t c = 0; c < 3; c++) {
        const int32_t codes = a[c] > b[c] ? a[c] - b[c] : b[c] - a[c];
        most = codes > most ? codes : most;
    }
    return most;
}

#endif
