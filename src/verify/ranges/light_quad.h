/* The square that a GPU draws for a light. Its corners, outside the light's disc, show only in a
 * pipeline that blends wrongly. */
#ifndef SCONCE_VERIFY_RANGES_LIGHT_QUAD_H
#define SCONCE_VERIFY_RANGES_LIGHT_QUAD_H

#include "light/footprint.h"
#include "prepare/prepared.h"
#include "verify/ranges/quirks.h"

/* The light's footprint, with the axes of its quad. Those differ only for a round light, whose quad
 * turns with the camera. The light is not off. */
static inline footprint quad_of_light(const prepared_frame *prepared, const prepared_light *light) {
    footprint print = footprint_of(light);
    if (!light->shape) {
        print.x_axis = turned(prepared->eye.to_screen, print.x_axis);
        print.y_axis = turned(prepared->eye.to_screen, print.y_axis);
    }
    return print;
}

/* For a point in the light's own space. */

REAL_INLINE real_test is_in_disc(real_point u) {
    return is_less(u.x * u.x + u.y * u.y, real_of(1));
}

REAL_INLINE real_test is_in_quad(real_point u) {
    return is_at_most(real_max(u.x * u.x, u.y * u.y), real_of(1));
}

/* The share of the buffer's value that is left when the light is drawn over it. A correct blend
 * leaves all of it. `product` is the light's, for each channel. */
REAL_INLINE real left_under_light(const pipeline_quirks *quirks, const sconce_light *light,
                                  real_point u, const real product[3]) {
    const blend_quirk blend = quirks->blend;
    const real most = real_max(product[0], real_max(product[1], product[2]));
    if (blend == BLEND_LAST_LIT)
        return choose(is_positive(most), real_of(0), real_of(1));
    const double in_disc =
        blend != BLEND_REPLACE && blend != BLEND_REPLACE_DISC && !keeps_only_ambient(blend);
    const real in_corners = choose(is_in_quad(u), real_of(!shows_whole_quads(quirks)), real_of(1));
    const double alpha =
        blend == BLEND_ALPHA_TINTED ? light->intensity : (float)(blend == BLEND_ALPHA);
    return real_max(choose(is_in_disc(u), real_of(in_disc), in_corners) - alpha * most, real_of(0));
}

/* A channel of the light buffer, in its own units. */
typedef struct channel_bounds {
    double ambient; /* what it was cleared to */
    double full;    /* what a share of 1 is */
} channel_bounds;

/* The amount once a light with a quirk is drawn over it. `left` is left_under_light. */
REAL_INLINE real blended_by_quirk(blend_quirk blend, channel_bounds channel, real amount, real left,
                                  real share) {
    if (squares_share(blend)) {
        share = real_min(share, real_of(1));
        const real square = share * share;
        return channel.full * square +
               amount * left * (1.0 - (blend == BLEND_SCREEN_SQUARE ? share : square));
    }
    const double kept = keeps_only_ambient(blend) ? channel.ambient : 0;
    const double gain = blend == BLEND_SUBTRACT ? -channel.full : channel.full;
    return real_max(kept + (amount - kept) * left + gain * share, real_of(0));
}

#endif
