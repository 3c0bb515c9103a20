/* What a light does to the picture. The renderer draws the pixels under it with and without it, so
 * the answer holds for every blend, layer and format. */
#ifndef SCONCE_ADVICE_LIGHT_EFFECT_H
#define SCONCE_ADVICE_LIGHT_EFFECT_H

#include "advice/game_frame.h"
#include "prepare/prepared.h"

#include <sconce/lights.h>

/* Fills in its effect, its changed pixels and its largest change. `prepared` is of whole->frame. */
bool sconce_find_effect(const game_frame *whole, const prepared_frame *prepared,
                        sconce_light_cost *cost, sconce_error *error);

#endif
