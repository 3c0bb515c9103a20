/* One stage of a frame as an image in memory. */
#ifndef SCONCE_CLI_STAGE_IMAGE_H
#define SCONCE_CLI_STAGE_IMAGE_H

#include "cli/scene_input.h"

/* Renders into a new image, or prints why not. */
bool render_stage(const sconce_frame *frame, const sconce_options *options, sconce_stage stage,
                  sconce_image *image);

/* A scene with lights and nothing for them to fall on gives a black picture, which surprises
 * people. */
void warn_if_diffuse_is_black(const scene_input *input, const sconce_frame *frame);

#endif
