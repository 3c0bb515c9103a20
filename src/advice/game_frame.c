#include "advice/game_frame.h"

#include "core/error.h"
#include "verify/ignore.h"

#include <stdlib.h>

static bool finish_buffers(const sconce_frame *frame, game_frame *made, sconce_error *error) {
    if (!frame->diffuse) {
        made->frame.diffuse = &made->diffuse;
        if (!sconce_image_create(frame->width, frame->height, &made->diffuse, error) ||
            !sconce_render(frame, &made->options, SCONCE_STAGE_DIFFUSE, &made->diffuse, error))
            return false;
    }
    if (frame->normals || !sconce_frame_has_normals(frame))
        return true;
    made->frame.normals = &made->normals;
    return sconce_image_create(frame->width, frame->height, &made->normals, error) &&
           sconce_render_normals(frame, &made->options, &made->normals, error);
}

bool sconce_game_frame_create(const sconce_frame *frame, const sconce_options *options,
                              const sconce_game *game, game_frame *made, sconce_error *error) {
    *made = (game_frame){.options = options ? *options : sconce_options_default(),
                         .game = game ? *game : (sconce_game){0}};
    if (!sconce_frame_check(frame, options, error))
        return false;
    if (made->game.item_count && !made->game.items)
        return FAIL(error, SCONCE_ERROR_INPUT, "game: items is NULL, but item_count is not 0");
    made->frame = *frame;
    made->frame.quad_count = 0;
    sconce_verify_options ignoring = sconce_verify_options_default();
    ignoring.ignore = made->game.ignore;
    ignoring.ignore_count = made->game.ignore_count;
    ignoring.ignore_mask = made->game.ignore_mask;
    return sconce_map_ignored(frame, &ignoring, &made->ignored, error) &&
           finish_buffers(frame, made, error);
}

void sconce_game_frame_free(game_frame *made) {
    free(made->ignored);
    sconce_image_free(&made->diffuse);
    sconce_image_free(&made->normals);
}
