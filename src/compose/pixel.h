/* How layers make one channel of a pixel. All is in the amounts of core/curves.h:
 *
 *     sum = emitted + what each ordinary layer gives
 *     sum = laid_over(sum, what a light-only layer gives, how much it shows), for each in order
 */
#ifndef SCONCE_COMPOSE_PIXEL_H
#define SCONCE_COMPOSE_PIXEL_H

#include "core/curves.h"

/* D * L * S, for a layer whose diffuse value is the amount `art`. */
REAL_INLINE real lit_amount(real art, real light, double scale) {
    return art * light * scale;
}

/* How much a light-only layer shows, from its picture's alpha code and its lights' cover. */
REAL_INLINE real shown_share(real alpha, real cover) {
    return alpha / 255.0 * cover;
}

/* Both are limited to white first, as a GPU limits what it blends into a picture. */
REAL_INLINE real laid_over(color_curve curve, real under, real over, real shown) {
    const real white = real_of(amount_of_white(curve));
    return mixed(real_min(under, white), real_min(over, white), shown);
}

#endif
